import type { Json } from '#core/base/json';
import { sameData } from '#core/base/json';
import { blankAsset, freeName, newFile, pathForNew } from '#core/document/edit/documents';
import type { Change } from '#core/document/edit/fields';
import { withScenarioOf } from '#core/document/stage/keep-stage';
import { entryIn } from '#core/document/stage/stage';
import { withFile } from '#core/document/workspace';
import { bodiesOf, heldIndex } from '#core/kinds/grab/bodies';
import { recordedDrag } from '#core/kinds/grab/drags';
import { grabHandleKind } from '#core/kinds/grab/grab-handle';
import type { GrabSetup } from '#core/kinds/grab/grab-setup';
import { grabbableKind } from '#core/kinds/grab/grabbable';
import type { EditorState } from '../../state/editor';
import { newFileId, useEditor } from '../../state/editor';
import { applyChanges } from '../../state/edits';
import { applyNewScenario } from '../../state/keep-preview';
import { seek } from '../../state/playback';
import { inspectedId, select } from '../../state/selection';
import { announce, instruct, useView } from '../../state/view';
import { setupPlace } from '../stage-edits';
import type { GrabPreview } from './live';
import { entryOfBody, forgetDrag, lastDragIn, namesOf, useLive } from './live';

// A drag belongs to the object that was dragged. It replaces the saved drag only where that is the same object's, in the
// scenario's own run, or in a weight ladder, where it is everyone's. Any other gets a scenario of its own, so that nobody's drag or target is disturbed.

function isHomeOf({ scenario: { document }, tried, input }: GrabPreview, held: number): boolean {
  const isUnclaimed = input.setup.path.length === 0 && document.targets.length === 0;
  return (
    !document.file.scratch && tried.length === 0 && (held === heldIndex(input) || isUnclaimed || input.setup.ladder)
  );
}

/** The same scene with the held prop as the scenario's own grabbable, which becomes the first prop. */
function swapIn(preview: GrabPreview, setup: GrabSetup): Partial<GrabSetup> {
  const { position, rotation, value, held } = setup;
  const bodies = [{ position, rotation, value }, ...setup.props].map((body, index) => ({
    ...body,
    asset: entryOfBody(preview, index)?.document.name ?? '',
  }));
  const { asset: _asset, ...placement } = bodies[held] ?? { asset: '' };
  return { ...placement, held: 0, props: bodies.filter((_, index) => index !== held) };
}

/** A default is written only over another value, so that the file says no more than it must. */
const changesFor = (preview: GrabPreview, values: Partial<GrabSetup>): Change[] =>
  Object.entries(values).flatMap(([key, value]) => {
    const name = key as keyof GrabSetup;
    return sameData(value, preview.input.setup[name]) ? [] : { ...setupPlace(preview, [name]), value: value as Json };
  });

function keepInPlace(preview: GrabPreview, label: string, values: Partial<GrabSetup>): void {
  const changes = changesFor(preview, values);
  applyChanges(label, changes);
  if (changes.length > 0 && preview.input.setup.path.length > 0)
    instruct(`${label} replaced the drag that ${preview.scenario.document.name} had. Undo brings it back.`);
}

function keepInNewScenario(preview: GrabPreview, label: string, values: Partial<GrabSetup>): void {
  const setup = { ...preview.input.setup, ...values };
  const entry = entryOfBody(preview, setup.held);
  const { id: from, document } = preview.scenario;
  const id = newFileId();
  let workspace = useEditor.getState().history.committed;
  const name = freeName(workspace, `${namesOf(preview)[setup.held]} Drag`);

  const changes: Change[] = [
    ...changesFor(preview, entry && setup.held > 0 ? { ...values, ...swapIn(preview, setup) } : values),
    ...(entry ? [{ id: from, path: ['assets', grabbableKind.id], value: entry.document.name }] : []),
    ...(document.file.scratch ? [] : [{ id: from, path: ['expect'], value: undefined }]),
  ];
  // The drag was made with the default handle, and a scenario has to name one.
  if (!entryIn(preview, grabHandleKind.id)) {
    const handle = freeName(workspace, 'Player Hand');
    workspace = withFile(
      workspace,
      newFileId(),
      newFile(pathForNew(workspace, grabHandleKind.id, handle), blankAsset(grabHandleKind)),
    );
    changes.push({ id: from, path: ['assets', grabHandleKind.id], value: handle });
  }
  applyNewScenario(label, withScenarioOf(workspace, preview, id, name, changes), id, preview);
  useView.setState({ sameSceneId: id });
  select(entry?.id ?? id, id);
  announce(`Kept in a new scenario, ${name}.${document.file.scratch ? '' : ` ${document.name} is unchanged.`}`);
}

/** Saves a drag, which `values` describe, and leaves the playhead at its start. */
export function keepDrag(preview: GrabPreview, label: string, values: Partial<GrabSetup>): void {
  if (isHomeOf(preview, values.held ?? heldIndex(preview.input))) keepInPlace(preview, label, values);
  else keepInNewScenario(preview, label, { held: heldIndex(preview.input), ...values });
  forgetDrag();
  seek(0);
}

export function keepLastDrag(preview: GrabPreview): void {
  const take = lastDragIn(useLive.getState());
  if (!take?.start) return;
  const { setup } = preview.input;
  // A prop may have been renamed since.
  const props = take.start.props.map((prop, index) => ({
    ...prop,
    asset: entryOfBody(preview, index + 1)?.document.name ?? prop.asset,
  }));
  keepDrag(preview, 'Keep Drag', {
    ...take.start,
    props,
    ...recordedDrag(take.controls, take.samples, setup.tickRate),
  });
}

/** The object that a gesture moves: the one in the inspector, else the selected one, else the one that the saved drag holds. */
export function gestureSubject(state: EditorState, preview: GrabPreview): number {
  const held = heldIndex(preview.input);
  const bodies = [held, ...bodiesOf(preview.input).keys()];
  const [found = held] = [inspectedId(state), state.selectedId].flatMap((id) =>
    bodies.filter((index) => entryOfBody(preview, index)?.id === id),
  );
  return found;
}
