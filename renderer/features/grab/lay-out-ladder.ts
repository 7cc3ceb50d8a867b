import { ChartNoAxesColumnIncreasing } from 'lucide-react';
import { blankAsset, blankScenario, freeName, newFile, pathForNew } from '#core/document/edit/documents';
import { valuesWithMeshes } from '#core/document/meshes';
import { entryOf, hasRole } from '#core/document/project';
import { quickPreviewOf } from '#core/document/stage/choose-scenario';
import { entryIn, stageOf } from '#core/document/stage/stage';
import { withFile } from '#core/document/workspace';
import { grabHandleKind } from '#core/kinds/grab/grab-handle';
import type { GrabInput } from '#core/kinds/grab/grab-setup';
import { grabbableKind } from '#core/kinds/grab/grabbable';
import { layOutLadder } from '#core/kinds/grab/ladder-layout';
import { grabScenario } from '#core/kinds/grab/scenario';
import { assetsForSlot } from '../../state/classes';
import { previewOf, projectIn } from '../../state/derived';
import { type EditorState, newFileId, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { select, selectionIn } from '../../state/selection';
import { announce, caution, showTab } from '../../state/view';
import type { AssetAction } from '../feature';

/** More than this cannot all be within reach, or told apart. */
const MOST_RUNGS = 24;

/** The selected grabbables, if there are several, and else all of them. */
function ladderAssetsIn(state: EditorState) {
  const all = assetsForSlot(projectIn(state), grabbableKind.id);
  const selected = all.filter(({ id }) => selectionIn(state).includes(id));
  return selected.length > 1 ? selected : all;
}

/** Makes a scenario with those assets around the carrier, in order of weight. */
export function createLadder(): void {
  const state = useEditor.getState();
  const [project, preview, assets, id] = [projectIn(state), previewOf(state), ladderAssetsIn(state), newFileId()];
  const blank = entryOf(withFile(state.history.present, id, quickPreviewOf(grabScenario)), id);
  if (!hasRole('scenario')(blank)) return;
  if (assets.length > MOST_RUNGS) {
    caution(
      `A ladder holds ${MOST_RUNGS} objects at most, and there are ${assets.length}. Select the ones that you want.`,
    );
    return;
  }

  const slot = grabHandleKind.id;
  const handle = (preview && entryIn(preview, slot)) || assetsForSlot(project, slot)[0];
  const ladder = layOutLadder(
    stageOf(project, blank, handle ? { [slot]: handle } : {}).input as GrabInput,
    assets.map(({ document }) => ({ name: document.name, values: valuesWithMeshes(document, state.meshes) })),
  );
  if (!ladder) {
    caution('A ladder needs two or more objects that move freely. Mass does nothing to one on a hinge or a rail.');
    return;
  }

  const before = state.history.committed;
  const handleName = handle?.document.name ?? freeName(before, `New ${grabHandleKind.label}`);
  const workspace = handle
    ? before
    : withFile(before, newFileId(), newFile(pathForNew(before, slot, handleName), blankAsset(grabHandleKind)));
  const name = freeName(workspace, 'Weight Ladder');
  const { first, setup, expect } = ladder;
  const json = {
    ...blankScenario(grabScenario),
    assets: { [grabbableKind.id]: first, [slot]: handleName },
    setup,
    expect,
  };
  applyEdit(`New ${name}`, () => withFile(workspace, id, newFile(pathForNew(workspace, 'scenario', name), json)));
  select(id);
  showTab('own-ladder');
  announce('Drag any of them. Keep Drag replays your drag on all.');
}

export const ladderAction: AssetAction = {
  kind: grabbableKind.id,
  icon: ChartNoAxesColumnIncreasing,
  enabled: (state) => ladderAssetsIn(state).length > 1,
  run: createLadder,
};
