import type { JsonObject } from '#core/base/json';
import { foldedPath } from '#core/base/paths';
import type { Result } from '#core/base/result';
import { fail } from '#core/base/result';
import { whyReserved } from '#core/document/classes/read-class';
import { CLASS_KIND } from '#core/document/document';
import { blankClass, classIn } from '#core/document/edit/classes';
import {
  blankAsset,
  blankLevel,
  checkName,
  copyOf,
  followsName,
  freeName,
  newFile,
  pathForNew,
  renameDocument,
  renamed,
  wireFromName,
} from '#core/document/edit/documents';
import { orphansOf, removeKeepingVariants } from '#core/document/edit/variants';
import { withDistinctPaths } from '#core/document/merge/distinct-paths';
import type { Entry } from '#core/document/project';
import { entriesForSlot, entriesOfKind, entryOf, hasRole, projectOf, usersOf } from '#core/document/project';
import { quickPreviewOf } from '#core/document/stage/choose-scenario';
import { withScenarioOf } from '#core/document/stage/keep-stage';
import { entryIn, metricsOn, stageOf, subjectOf } from '#core/document/stage/stage';
import { type FileId, nameOf, type SourceFile, type Workspace, withFile } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import type { AssetKind, ScenarioType } from '#core/kinds/kind';
import { fileName, type Preview, previewOf, projectIn, savedProjectIn } from './derived';
import { newFileId, useEditor } from './editor';
import { applyEdit } from './edits';
import { applyNewScenario } from './keep-preview';
import { repairSelection, select, selectAll } from './selection';
import { announce, askToConfirm, instruct, useView } from './view';

// New, duplicate, rename and delete are edits like any other: they can be undone, and reach the disk with a save.

const workspace = (): Workspace => useEditor.getState().history.committed;

function offerName(id: FileId): void {
  select(id);
  useView.setState({ renamingId: id });
}

export function addFile(label: string, file: SourceFile): void {
  const id = newFileId();
  applyEdit(label, (current) => wireFromName(withFile(current, id, file), id));
  offerName(id);
}

function create(kind: string, label: string, json: JsonObject): void {
  const name = freeName(workspace(), `New ${label}`);
  addFile(`New ${label}`, newFile(pathForNew(workspace(), kind, name), json));
}

export const createAsset = (kind: AssetKind): void =>
  create(kind.id, kind.label, { ...blankAsset(kind), values: kind.startingValues ?? {} });

/** It starts with the assets that were just made or are on stage, and the level. A quick preview of its type is kept whole. */
export function createScenario(type: ScenarioType): void {
  const preview = previewOf(useEditor.getState());
  const { saved, selectedId } = useEditor.getState();
  const project = projectOf(workspace());
  const onStage = (kind: string): Entry | undefined => (preview ? entryIn(preview, kind) : undefined);
  const isKept = preview?.scenario.document.file.scratch && preview.scenario.document.type === type;
  const assets = Object.keys(type.assets).flatMap((kind) => {
    const ofKind = entriesForSlot(project, kind);
    const justMade = ofKind.findLast(
      ({ id, document }) => !saved.has(id) && usersOf(project, document.name).length === 0,
    );
    const chosen = isKept ? undefined : (ofKind.find(({ id }) => id === selectedId) ?? justMade);
    const entry = chosen ?? onStage(kind) ?? ofKind[0];
    return entry ? [[kind, entry] as const] : [];
  });
  const level = onStage('level');

  const id = newFileId();
  const blank = entryOf(withFile(workspace(), id, quickPreviewOf(type)), id);
  const start = isKept ? preview.scenario : blank;
  if (!hasRole('scenario')(start)) return;
  const stage = stageOf(projectIn(useEditor.getState()), start, {
    ...Object.fromEntries(assets),
    ...(level && { level }),
  });
  const label = `New ${type.label}`;
  applyNewScenario(label, withScenarioOf(workspace(), stage, id, freeName(workspace(), label)), id, stage);
  offerName(id);
}

/** Another scenario like the one on stage. It keeps only the targets that are about the place, such as a zone. */
export function addScenarioFromHere(preview: Preview): void {
  const { id: from, document } = preview.scenario;
  if (document.file.scratch) {
    createScenario(document.type);
    return;
  }
  const id = newFileId();
  const expect = document.targets.flatMap(({ index: _index, ...target }) =>
    metricsOn(preview)[target.metric]?.isMargin ? target : [],
  );
  const changes = [undefined, ...(expect.length > 0 ? [expect] : [])].map((value) => ({
    id: from,
    path: ['expect'],
    value,
  }));
  const name = freeName(workspace(), document.name);
  applyEdit(`Add ${name}`, (current) => withScenarioOf(current, preview, id, name, changes));
  useView.setState({ sameSceneId: id, tab: 'scenarios' });
  select(subjectOf(preview)?.id ?? id, id);
  announce(`Added ${name}, from the same spot. Move or aim it, and the others stay as ghosts.`);
}

/** Everything that New can make. The project's own classes come first. */
export const creators = (
  { kinds, scenarioTypes } = workspace().catalog,
): { readonly label: string; readonly kind: string; create(): void }[] => [
  ...kinds
    .toSorted((a, b) => Number(!a.class) - Number(!b.class))
    .map((kind) => ({
      label: kind.label,
      kind: kind.id,
      create: () => createAsset(kind),
    })),
  ...scenarioTypes.map((type) => ({
    label: `${type.label} Scenario`,
    kind: 'scenario',
    create: () => createScenario(type),
  })),
  { label: 'Level', kind: 'level', create: () => create('level', 'Level', blankLevel()) },
  { label: 'Class', kind: CLASS_KIND, create: () => create(CLASS_KIND, 'Class', blankClass()) },
];

/** In one step. The copies become the selection, and a lone one offers its name. */
export function duplicateAll(ids: readonly FileId[]): void {
  const copies = ids.flatMap((id) => workspace().get(id) ?? []).map((file) => ({ file, id: newFileId() }));
  applyEdit(`Duplicate ${describeFiles(ids)}`, (start) =>
    copies.reduce(
      (current, { file, id }) =>
        wireFromName(withFile(current, id, copyOf(file, freeName(current, nameOf(file.path)))), id),
      start,
    ),
  );
  const [first, ...others] = copies.map(({ id }) => id);
  if (first === undefined) return;
  if (others.length === 0) offerName(first);
  else selectAll([first, ...others]);
}

export const duplicate = (id: FileId): void => duplicateAll([id]);

export function rename(id: FileId, name: string): void {
  const entry = entryOf(workspace(), id);
  // Once it has been saved, the game may know it by the tags that it has.
  const rewires = hasRole('asset')(entry) && !useEditor.getState().saved.has(id) && followsName(entry.document);
  applyEdit(`Rename ${fileName(useEditor.getState(), id)}`, (current) => {
    const changed = renameDocument(current, id, name);
    return rewires ? wireFromName(changed, id) : changed;
  });
  select(id, useEditor.getState().scenarioId);
}

/** `Frag`, or `3 documents` */
export const describeFiles = ([first, ...others]: readonly FileId[]): string =>
  first !== undefined && others.length === 0
    ? fileName(useEditor.getState(), first)
    : countOf(others.length + 1, 'document');

/** In one step. A variant that stays takes over the values that it inherited. */
export function remove(...ids: readonly FileId[]): void {
  const what = describeFiles(ids);
  applyEdit(`Delete ${what}`, (current) => removeKeepingVariants(current, ids));
  repairSelection();
  announce(`Deleted ${what}. Undo brings ${ids.length === 1 ? 'it' : 'them'} back.`);
}

/** The names of the scenarios that would be left without one of these. */
export function leftWithout(ids: readonly FileId[]): string[] {
  const going = new Set(ids);
  const { entries } = projectOf(workspace());
  const names = new Set<string | null>(
    entries
      .filter(({ id, document }) => going.has(id) && document.role !== 'scenario')
      .map(({ document }) => document.name),
  );
  return entries
    .filter(hasRole('scenario'))
    .filter(({ id, document }) => !going.has(id) && document.slots.some(({ name }) => names.has(name)))
    .map(({ document }) => document.name);
}

/** Asks first if scenarios or variants would be left without one. A class takes its assets with it. */
export function requestRemove(chosen: readonly FileId[]): void {
  const members = chosen
    .flatMap((id) => classIn(workspace(), id) ?? [])
    .flatMap(({ name }) => entriesOfKind(projectOf(workspace()), name));
  const ids = [...new Set([...chosen, ...members.map(({ id }) => id)])];
  const scenarios = leftWithout(ids);
  const orphans = orphansOf(projectOf(workspace()), new Set(ids)).map(({ document }) => document.name);
  const [they, their, another] = ids.length === 1 ? ['It is', 'its', 'another'] : ['They are', 'their', 'others'];
  const consequences = [
    ids.length > chosen.length &&
      `An asset cannot do without its class, so this deletes ${listSome(members.map(({ document }) => document.name))} too.`,
    scenarios.length > 0 && `${they} used by ${listSome(scenarios)}, which will need ${another} in ${their} place.`,
    orphans.length > 0 &&
      `${listSome(orphans)} ${orphans.length === 1 ? 'inherits' : 'inherit'} ${their} values. Those will be copied in, so that nothing changes.`,
  ].filter(Boolean);
  const label = orphans.length > 0 ? 'Copy Values and Delete' : 'Delete';
  if (consequences.length === 0) remove(...ids);
  else askToConfirm(`Delete ${describeFiles(chosen)}?`, consequences.join(' '), label, () => remove(...ids));
}

/** Back to what is on disk. A rename is taken back in the references too, unless another document has that name by now. */
export function revert(id: FileId): void {
  const state = useEditor.getState();
  const [saved, current] = [state.saved.get(id), state.history.committed];
  if (!saved) return;
  const wanted = nameOf(saved.path);
  const isFree =
    nameOf(current.get(id)?.path ?? '') === wanted ||
    checkName(current, wanted, id).ok ||
    (savedProjectIn(state).byName.get(wanted)?.length ?? 0) > 1;
  const name = isFree ? wanted : current.has(id) ? fileName(state, id) : freeName(current, wanted);
  applyEdit(`Revert ${fileName(state, id)}`, () =>
    withDistinctPaths(withFile(renameDocument(current, id, name), id, isFree ? saved : renamed(saved, name)), current),
  );
  repairSelection();
  if (!isFree) instruct(`Another document is named ${wanted} now, so this one is back as ${name}.`);
}

/** A name that a document can take: legal, unused, and not that of other JSON in its folder. */
export function checkNewName(id: FileId, typed: string): Result<string> {
  const { history, otherJson } = useEditor.getState();
  const [checked, file] = [checkName(history.present, typed, id), history.present.get(id)];
  const reserved = checked.ok && classIn(history.present, id) && whyReserved(history.present.catalog, checked.value);
  if (reserved) return fail(reserved);
  const wanted = checked.ok && file && foldedPath(renamed(file, checked.value).path);
  const taken = otherJson.find((path) => foldedPath(path) === wanted);
  return taken === undefined ? checked : fail(`${taken} is another file, and not one of Arcbench’s.`);
}
