import { FORMAT } from '#core/document/document';
import { blankAsset, blankScenario, freeName, newFile, pathForNew } from '#core/document/edit/documents';
import { valuesWithMeshes } from '#core/document/meshes';
import { assetsOfKind, entryOf, hasRole } from '#core/document/project';
import { quickPreviewOf } from '#core/document/stage/choose-scenario';
import { entryIn, stageOf } from '#core/document/stage/stage';
import { withFile } from '#core/document/workspace';
import { SCENARIO_TYPES } from '#core/play/catalog';
import { previewOf, projectIn } from './derived';
import { type EditorState, newFileId, useEditor } from './editor';
import { applyEdit } from './edits';
import { select, selectionIn } from './selection';
import { announce, caution, showTab } from './view';

/** More than this cannot all be within reach, or told apart. */
const MOST_RUNGS = 24;

const type = SCENARIO_TYPES.find(({ props }) => props?.ladder);

/** The selected assets that a ladder takes, if there are several, and else all of them. */
export function ladderAssetsIn(state: EditorState) {
  const all = assetsOfKind(projectIn(state), type?.props?.kind ?? '');
  const selected = all.filter(({ id }) => selectionIn(state).includes(id));
  return selected.length > 1 ? selected : all;
}

/** Makes a scenario with those assets around the carrier, in order of weight. */
export function createLadder(): void {
  const state = useEditor.getState();
  const [project, preview, assets, id] = [projectIn(state), previewOf(state), ladderAssetsIn(state), newFileId()];
  const blank = type && entryOf(new Map([[id, quickPreviewOf(type)]]), id);
  if (!type?.props?.ladder || !hasRole('scenario')(blank)) return;
  if (assets.length > MOST_RUNGS) {
    caution(
      `A ladder holds ${MOST_RUNGS} objects at most, and there are ${assets.length}. Select the ones that you want.`,
    );
    return;
  }

  const others = Object.values(type.assets)
    .filter((kind) => kind.id !== type.props?.kind)
    .map((kind) => ({ kind, entry: (preview && entryIn(preview, kind.id)) || assetsOfKind(project, kind.id)[0] }));
  const { input } = stageOf(
    project,
    blank,
    Object.fromEntries(others.flatMap(({ kind, entry }) => (entry ? [[kind.id, entry]] : []))),
  );
  const ladder = type.props.ladder(
    input,
    assets.map(({ document }) => ({ name: document.name, values: valuesWithMeshes(document, state.meshes) })),
  );
  if (!ladder) {
    caution('A ladder needs two or more objects that move freely. Mass does nothing to one on a hinge or a rail.');
    return;
  }

  let workspace = state.history.committed;
  const names = { [type.props.kind]: ladder.first };
  for (const { kind, entry } of others) {
    const name = entry?.document.name ?? freeName(workspace, `New ${kind.label}`);
    if (!entry)
      workspace = withFile(workspace, newFileId(), newFile(pathForNew(workspace, kind.id, name), blankAsset(kind)));
    names[kind.id] = name;
  }
  const name = freeName(workspace, 'Weight Ladder');
  const json = { ...blankScenario(type), format: FORMAT, assets: names, setup: ladder.setup, expect: ladder.expect };
  applyEdit(`New ${name}`, () => withFile(workspace, id, newFile(pathForNew(workspace, 'scenario', name), json)));
  select(id);
  showTab('own-ladder');
  announce('Drag any of them. Keep Drag replays your drag on all.');
}
