import { isList, valueAt } from '#core/base/json';
import type { Result } from '#core/base/result';
import { fail, succeed } from '#core/base/result';
import type { AssetDocument } from '#core/document/document';
import { slotKindOf } from '#core/document/document';
import type { Change } from '#core/document/edit/fields';
import { valuesWithMeshes } from '#core/document/meshes';
import type { Entry } from '#core/document/project';
import { entryOf, findEntry, hasRole } from '#core/document/project';
import { changesToKeep } from '#core/document/stage/keep-stage';
import { slotFor, stageOf } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import type { Vector } from '#core/math/vector';
import type { Preview } from '../state/derived';
import { previewOf, projectIn, selectedEntry } from '../state/derived';
import type { EditorState } from '../state/editor';
import { applyChanges } from '../state/edits';
import { select } from '../state/selection';
import { announce } from '../state/view';
import { projectStore } from '../ui/project-scope';
// What becomes of documents that are dragged from the browser into the scene.

/** The documents that are being dragged. */
export const useDragged = projectStore<{ readonly ids: readonly FileId[] }>(() => ({ ids: [] }));

/** Where the pointer meets the level, and the level direction that runs to the right on screen. */
export interface Landing {
  readonly spot: Vector;
  readonly right: Vector;
}

export interface Drop {
  /** What letting go will do. */
  readonly says: string;
  /** Returns why it was refused, or null. */
  apply(landing: Landing | null): string | null;
}

const namesOf = (entries: readonly Entry[]): string =>
  listSome(
    entries.map(({ document }) => document.name),
    3,
  );

/** Fails with why these documents have no place in the scenario on stage. */
export function planDrop(state: EditorState, ids: readonly FileId[]): Result<Drop> {
  const preview = previewOf(state);
  const entries = ids.flatMap((id) => entryOf(state.history.committed, id) ?? []);
  const [first] = entries;
  if (!preview || !first) return fail('There is no scene to drop it into.');
  const broken = entries.find(hasRole('broken'));
  if (broken) return fail(`${broken.document.name} cannot be read. Problems says why.`);
  if (entries.some(hasRole('scenario'))) {
    if (entries.length > 1) return fail('A scenario takes the whole stage, so drag it alone.');
    return succeed({
      says: `Put ${first.document.name} on stage`,
      apply() {
        select(first.id);
        return null;
      },
    });
  }
  const namesake = entries.map(({ document }) => findEntry(projectIn(state), document.name)).find(({ ok }) => !ok);
  if (namesake?.ok === false) return namesake;

  const scenario = preview.scenario.document;
  const props = entries
    .filter(hasRole('asset'))
    .filter(({ document }) => slotKindOf(document) === scenario.type.props?.kind);
  const slotted = new Map<string, Entry>();
  for (const entry of entries.filter(({ id }) => !props.some((prop) => prop.id === id))) {
    const slot = slotFor(scenario, entry.document);
    if (slot === undefined) {
      const taken = [...Object.values(scenario.type.assets).map(({ plural }) => plural.toLowerCase()), 'levels'];
      return fail(`${scenario.name} has no place for ${entry.document.name}. It takes ${listSome(taken)}.`);
    }
    const rival = slotted.get(slot);
    if (rival) return fail(`${scenario.name} has room for only one of ${namesOf([rival, entry])}.`);
    slotted.set(slot, entry);
  }
  return scenario.file.scratch && slotted.size > 0
    ? planTrial(preview, entries)
    : planEdit(state, preview, slotted, props);
}

/** A quick preview names no documents. It shows the selected one. */
function planTrial({ scenario }: Preview, [entry, ...others]: readonly Entry[]): Result<Drop> {
  if (!entry || others.length > 0) return fail('A quick preview takes one at a time. Keep it as a scenario first.');
  return succeed({
    says: `Preview ${entry.document.name} here`,
    apply() {
      select(entry.id, scenario.id);
      return null;
    },
  });
}

function planEdit(
  state: EditorState,
  { scenario }: Preview,
  slotted: ReadonlyMap<string, Entry>,
  props: readonly Entry<AssetDocument>[],
): Result<Drop> {
  const { id, document } = scenario;
  const stage = stageOf(projectIn(state), scenario, Object.fromEntries(slotted));
  const used = stage.tried.flatMap(({ entry }) => entry ?? []);
  if (used.length + props.length === 0) return fail(`${document.name} already uses ${namesOf([...slotted.values()])}.`);
  const replaced = stage.tried.flatMap(({ name }) => name ?? []);
  const says = [
    ...(used.length > 0
      ? [`Use ${namesOf(used)} in ${document.name}${replaced.length > 0 ? `, in place of ${listSome(replaced)}` : ''}`]
      : []),
    ...(props.length > 0 ? [`Put ${namesOf(props)} down here`] : []),
  ].join('. ');

  function additions({ spot, right }: Landing): Change[] {
    const { list = '', layOut } = document.type.props ?? {};
    const assets = props.map(({ document: asset }) => ({
      name: asset.name,
      values: valuesWithMeshes(asset, state.meshes),
    }));
    // A quick preview's level is only tried, and so is in the preview alone.
    const { level } = (slotted.size > 0 ? stage : (previewOf(state) ?? stage)).input;
    const present = valueAt(document.json, [...document.root, list]);
    return (layOut?.(level, assets, spot, right) ?? []).map((value, index) => ({
      id,
      path: [...document.root, list, (isList(present) ? present.length : 0) + index],
      value,
    }));
  }

  function apply(landing: Landing | null): string | null {
    if (props.length > 0 && !landing) return `There is no ground there. Drop ${namesOf(props)} on the level.`;
    const changes = [...(used.length > 0 ? changesToKeep(stage) : []), ...(landing ? additions(landing) : [])];
    const label = used.length > 0 ? `Use ${namesOf([...used, ...props])}` : `Place ${namesOf(props)}`;
    applyChanges(label, changes);
    // A selected document that has lost its slot would go on being tried there, and hide the drop or its undo.
    const selected = selectedEntry(state);
    const heir = used.find((entry) => selected && slotKindOf(entry.document) === slotKindOf(selected.document));
    if (heir) select(id);
    announce(
      used.length > 0 ? `${document.name} now uses ${namesOf([...used, ...props])}` : `Placed ${namesOf(props)}`,
    );
    return null;
  }
  return succeed({ says, apply });
}
