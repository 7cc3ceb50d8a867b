import { groupBy } from '../../base/group-by';
import { type Json, orderedObject, own, sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import { fail, type Result, succeed } from '../../base/result';
import { classPullOf, PULLED_KEY, pullOf } from '../../document/classes/pulled';
import { OBJECT_LINK } from '../../document/classes/read-class';
import { KEY_COLUMN, ROW_KEY, rowOf, TABLES_KEY, tablesOf } from '../../document/classes/tables';
import { CLASS_KEY, CLASS_KIND, LINKS_KEY, PARENT_KEY } from '../../document/document';
import { blankClass, classIn, withText } from '../../document/edit/classes';
import { blankAsset, newFile } from '../../document/edit/documents';
import { type Change, setValues } from '../../document/edit/fields';
import { removeFromText, setBlockInText } from '../../document/edit/text';
import { changesToParent, descendantsOf } from '../../document/edit/variants';
import { type AssetEntry, assetsOfKind, entryOf, hasRole, projectOf } from '../../document/project';
import { type FileId, type SourceFile, type Workspace, withFile, withFiles } from '../../document/workspace';
import { isError } from '../../fields/finding';
import type { AssetKind } from '../../kinds/kind';
import { nameIn } from '../game/config';
import { assetNamesFor, folderForNew, pathFinder, targetsOf } from '../import/place-rows';
import type { Creating } from '../import/plan-class';
import { tableNameFor } from '../table/class-tables';
import { isTuned, packageBehind, parentInGame, pulledAssets } from './pulled-assets';
import type { GameReading, ReadObject, ReadPackage } from './reading';

// Which class and which assets of the project a package is. Nothing here changes a value.

export const assetIn = (workspace: Workspace, id: FileId) => entryOf(workspace, id) as AssetEntry;

const linkTo = (path: string): string => `${path}.${nameIn(path)}`;

/** By the path of a package. */
export const linkedAssets = memoize((workspace: Workspace) =>
  groupBy(
    projectOf(workspace)
      .entries.filter(hasRole('asset'))
      .filter(({ document }) => document.kind.class),
    ({ document }) => packageBehind(document).toLowerCase(),
  ),
);

/** Follows the packages that the game has moved: by their redirectors, or else by a name that has turned up elsewhere. */
export function withLinksMoved(workspace: Workspace, { moved, packages }: GameReading): Workspace {
  const linked = linkedAssets(workspace);
  const arrivals = groupBy(
    packages.filter(({ path }) => !linked.has(path.toLowerCase())),
    ({ name }) => name,
  );
  function destinationOf(path: string): string | undefined {
    const to = own(moved, path);
    const [namesake, other] = arrivals.get(nameIn(path)) ?? [];
    return to === null && !other ? namesake?.path : (to ?? undefined);
  }
  const changes = pulledAssets(workspace).flatMap(({ id, document }): Change[] => {
    const [to, parent] = [packageBehind(document), pullOf(document)?.parent ?? ''].map(destinationOf);
    return [
      ...(to ? [{ id, path: [LINKS_KEY, OBJECT_LINK], value: linkTo(to) }] : []),
      ...(parent ? [{ id, path: [PULLED_KEY, 'parent'], value: parent }] : []),
    ];
  });
  return setValues(workspace, changes);
}

/** The class for packages of one class in the game. A new one starts as a copy of any that their assets had, to keep its mapping. */
export function withClassFor(
  workspace: Workspace,
  packages: readonly ReadPackage[],
  { moved }: GameReading,
  { newId, otherJson }: Creating,
): Result<readonly [Workspace, FileId]> {
  const path = packages[0]?.classPath ?? '';
  const classes = projectOf(workspace).entries.filter(hasRole('class'));
  const pathOf = ({ document }: (typeof classes)[number]) => classPullOf(document.declares)?.path;
  const linked = linkedAssets(workspace);
  const [held] = packages.flatMap((one) => linked.get(one.path.toLowerCase()) ?? []);
  const former = classes.find(({ document }) => document.declares === held?.document.kind);
  const isFree = (one: (typeof classes)[number]): boolean => Object.hasOwn(moved, pathOf(one) ?? '') || !pathOf(one);
  const found =
    classes.find((one) => pathOf(one) === path) ??
    classes.find((one) => (one === former || one.document.name === nameIn(path)) && isFree(one));
  const fault = (found ?? former)?.document.findings.find((finding) => isError(finding) && !finding.previewOnly);
  if (fault) return fail(`${(found ?? former)?.document.file.path} must be mended first. ${fault.message}`);
  if (found) return succeed([workspace, found.id]);

  const isReserved = workspace.catalog.kinds.some((kind) => kind.id === nameIn(path));
  const [name = ''] = assetNamesFor(workspace, 'Class', [isReserved ? `Class ${nameIn(path)}` : nameIn(path)]);
  const place = pathFinder(workspace, otherJson)(folderForNew(workspace, CLASS_KIND, 'classes'), 'classes', name);
  const blank = newFile(place, blankClass());
  const id = newId();
  return succeed([
    withFile(workspace, id, {
      ...blank,
      text: former ? removeFromText(former.document.file.text, [TABLES_KEY]) : blank.text,
    }),
    id,
  ]);
}

/** An object of the game, and its asset. */
export interface PlacedObject {
  readonly id: FileId;
  readonly isNew: boolean;
  readonly from: ReadPackage;
  readonly read: ReadObject;
}

export interface PlacedPackage {
  readonly workspace: Workspace;
  readonly placed: readonly PlacedObject[];
  /** The game's rows whose assets the designer has deleted. */
  readonly deleted: readonly string[];
  /** The assets of the rows that the game no longer has. */
  readonly orphans: readonly FileId[];
}

/** Gives an asset the class and the parent that it has in the game. It keeps the designer's values, and its variants go with it. */
function withAssetIn(
  workspace: Workspace,
  id: FileId,
  kind: AssetKind,
  parent: string | undefined,
  from: ReadPackage,
): Workspace {
  const entry = assetIn(workspace, id);
  const { document } = entry;
  const isAsPulled =
    document.parent === null ? pullOf(document)?.parent === undefined : parentInGame(document) !== undefined;
  const isMoved = document.kind.id !== kind.id;
  if (!isMoved && (!isAsPulled || pullOf(document)?.parent === from.parent)) return workspace;
  const dropped = Object.keys(document.fields).filter(
    (key) => !Object.hasOwn(kind.fields, key) && !isTuned(document, key),
  );
  const family = isMoved ? [entry, ...descendantsOf(projectOf(workspace), entry)] : [];
  return setValues(workspace, [
    ...changesToParent(entry, null, true).filter(({ path }) => path[0] === PARENT_KEY || document.base),
    { id, path: [PARENT_KEY], value: parent },
    ...dropped.map((key) => ({ id, path: [...document.root, key], value: undefined })),
    ...family.map((one) => ({ id: one.id, path: [CLASS_KEY], value: kind.id })),
  ]);
}

/** The name under which its class records a table. Two of the game's can have the same. */
function tableNameOf(from: ReadPackage, ours: readonly AssetEntry[], all: readonly AssetEntry[]): string {
  const isTaken = all.some(
    ({ document }) => rowOf(document.json)?.table === from.name && packageBehind(document) !== '',
  );
  return ours.map(({ document }) => rowOf(document.json)?.table).find(Boolean) ?? (isTaken ? from.path : from.name);
}

function withTable(
  workspace: Workspace,
  classId: FileId,
  table: string,
  { properties, objects, keyField }: ReadPackage,
): Workspace {
  const before = tablesOf(classIn(workspace, classId)?.json ?? {}).get(table);
  const columns = [KEY_COLUMN, ...properties.map(({ path }) => path[0] ?? '')];
  const record = {
    format: 'json',
    ...before,
    ...(keyField && { headings: { ...before?.headings, [KEY_COLUMN]: keyField } }),
    columns: orderedObject(columns.map((column) => [column, own(before?.columns ?? {}, column) ?? ''])),
    rows: objects.map(({ row = '' }) => row),
  };
  return sameData(record, before)
    ? workspace
    : withText(workspace, classId, (text) => setBlockInText(text, [TABLES_KEY, table], record as Json));
}

/** Finds or makes the assets of a package. Unless it `isPicked`, an asset that the designer has deleted is not made again. */
export function placePackage(
  given: Workspace,
  classId: FileId,
  from: ReadPackage,
  isPicked: boolean,
  creating: Creating,
): PlacedPackage {
  const kind = classIn(given, classId)?.declares as AssetKind;
  const linked = linkedAssets(given);
  const [ours = [], [parent] = []] = [from.path, from.parent ?? '\0'].map((path) => linked.get(path.toLowerCase()));
  const all = assetsOfKind(projectOf(given), kind.id);
  const table = from.isTable ? tableNameOf(from, ours, all) : undefined;
  // A row that was made or imported here is the game's own once the game has it.
  const unlinked = all.filter(({ document }) => packageBehind(document) === '' && tableNameFor(document) === table);
  const targets =
    table === undefined
      ? [ours.find(({ document }) => pullOf(document)) ?? ours[0]]
      : targetsOf(
          from.objects.map(({ row = '' }) => ({ name: row })),
          [...ours, ...unlinked],
        );

  const lastRows = new Set(ours.length > 0 ? tablesOf(kind.class?.json ?? {}).get(table ?? '')?.rows : []);
  const wasDeleted = ({ row }: ReadObject): boolean =>
    !isPicked &&
    (row === undefined ? all.some(({ document }) => pullOf(document)?.parent === from.path) : lastRows.has(row));
  const fresh = from.objects.filter((read, at) => !targets[at] && !wasDeleted(read));
  const names = assetNamesFor(
    given,
    table === undefined ? nameIn(from.path.slice(0, -from.name.length - 1)) : from.name,
    fresh.map(({ row }) => row ?? from.name),
  );
  const [pathFor, folder] = [pathFinder(given, creating.otherJson), folderForNew(given, kind.id, kind.id)];
  const rowRecord = ({ row = '' }: ReadObject) => (table === undefined ? undefined : { table, name: row });

  const made = fresh.map((read, at): [PlacedObject, SourceFile] => {
    const { values = {}, ...head } = blankAsset(kind);
    const row = rowRecord(read);
    const json = {
      ...head,
      ...(parent && { [PARENT_KEY]: parent.document.name }),
      [LINKS_KEY]: { [OBJECT_LINK]: linkTo(from.path) },
      ...(row && { [ROW_KEY]: row }),
      values,
    };
    return [
      { id: creating.newId(), isNew: true, from, read },
      newFile(pathFor(folder, kind.id, names[at] ?? ''), json),
    ];
  });
  const found = from.objects.flatMap((read, at): PlacedObject[] =>
    targets[at] ? [{ id: targets[at].id, isNew: false, from, read }] : [],
  );
  const ties = found.flatMap(({ id, read }): Change[] => {
    const { document } = assetIn(given, id);
    const row = rowRecord(read);
    return [
      ...(packageBehind(document) === from.path
        ? []
        : [{ id, path: [LINKS_KEY, OBJECT_LINK], value: linkTo(from.path) }]),
      ...(row && rowOf(document.json)?.name !== row.name ? [{ id, path: [ROW_KEY], value: row }] : []),
    ];
  });
  const moved = found.reduce(
    (now, { id }) => withAssetIn(now, id, kind, parent?.document.name, from),
    setValues(given, ties),
  );
  const workspace = withFiles(
    table === undefined ? moved : withTable(moved, classId, table, from),
    made.map(([{ id }, file]) => [id, file]),
  );
  const matched = new Set(targets);
  return {
    workspace,
    placed: [...found, ...made.map(([placed]) => placed)],
    deleted: from.objects.flatMap((read, at) => (!targets[at] && wasDeleted(read) ? (read.row ?? []) : [])),
    orphans:
      table === undefined
        ? []
        : ours.filter((entry) => !matched.has(entry) && pullOf(entry.document)).map(({ id }) => id),
  };
}
