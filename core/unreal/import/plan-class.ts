import { type Json, own, sameData } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { OBJECT_LINK, whyReserved } from '../../document/classes/read-class';
import {
  IMPORTED_KEY,
  importedOf,
  KEY_COLUMN,
  ROW_KEY,
  rowOf,
  TABLES_KEY,
  tablesOf,
} from '../../document/classes/tables';
import { CLASS_KIND, kindOf, LINKS_KEY, whyBroken } from '../../document/document';
import { blankClass, classIn, withText } from '../../document/edit/classes';
import { blankAsset, legalName, newFile } from '../../document/edit/documents';
import { replaceInText } from '../../document/edit/text';
import { type AssetEntry, assetsOfKind, projectOf } from '../../document/project';
import { settingsOrNone } from '../../document/settings';
import { breachesOf } from '../../document/stage/breaches';
import { type FileId, type NewId, type Workspace, withFile, withFiles } from '../../document/workspace';
import { isError } from '../../fields/finding';
import { listSome, withArticle } from '../../fields/format';
import type { AssetKind } from '../../kinds/kind';
import { type ClassTable, cellTextOf, classTablesOf, rowNameFor } from '../table/class-tables';
import { headingOf } from '../table/print-table';
import { readRows, recordsOf } from '../table/records';
import type { SourceTable } from '../table/source';
import { amountsIn, oddCellsIn, type PreviewChoices, withPreview, withProperties } from './class-of-table';
import { fillAssets, isCellOf } from './fill-assets';
import { importedAfter, type TunedChoice, type TunedValue, tunedValuesOf, withKept } from './keep-tuned';
import { assetNamesFor, folderForNew, pathFinder, targetsOf } from './place-rows';
import type { RowPlan } from './plan-rows';
import { doubtAbout, suggestPreview } from './suggest-preview';

// An import that makes or extends a class. It takes the whole file or none of it: a row that stayed out would be missing
// from the table that goes back.

export interface ClassChoices extends PreviewChoices {
  readonly className: string;
  /** Which of the class's tables the file is, where its name does not say. */
  readonly table?: string;
  /** The asset that an object's file is for. */
  readonly name?: string;
  /** Without it, each tuned value is kept, and a conflict is for the caller to ask about. */
  readonly tuned?: TunedChoice;
}

export interface ClassPlan {
  /** With all of the import in it. */
  readonly workspace: Workspace;
  readonly classId: FileId;
  readonly kind: AssetKind;
  readonly isNew: boolean;
  readonly table: string;
  readonly added: readonly string[];
  readonly widened: readonly string[];
  readonly rows: readonly (RowPlan & { readonly id: FileId })[];
  readonly tuned: readonly TunedValue[];
  /** What the designer may not expect. */
  readonly notes: readonly string[];
  /** The file is a further table of the class. These are the others. */
  readonly beside: readonly string[];
  /** Most of its rows have the names of another table's, so it may as well be a newer copy of that. */
  readonly mayBeNewer: boolean;
}

export interface Creating {
  readonly newId: NewId;
  /** The paths of the project's JSON that is not in the workspace. */
  readonly otherJson?: readonly string[];
}

function withClass(workspace: Workspace, typed: string, { newId, otherJson }: Creating): Result<[Workspace, FileId]> {
  const name = legalName(typed);
  if (!name.ok) return fail(`The class cannot be named “${typed}”. ${name.error}`);
  const reserved = whyReserved(workspace.catalog.builtIn ?? workspace.catalog, name.value);
  if (reserved) return fail(reserved);
  const found = projectOf(workspace).entries.find(
    ({ document }) => document.name.toLowerCase() === name.value.toLowerCase(),
  );
  if (!found) {
    const [id, folder] = [newId(), folderForNew(workspace, CLASS_KIND, 'classes')];
    const path = pathFinder(workspace, otherJson)(folder, 'classes', name.value);
    return succeed([withFile(workspace, id, newFile(path, blankClass())), id]);
  }
  const { id, document } = found;
  if (document.role === 'broken') return fail(`${document.file.path} must be mended first. ${whyBroken(document)}`);
  if (document.role !== 'class')
    return fail(
      `${document.file.path} has that name, and is ${withArticle(kindOf(document))}. Give the class another.`,
    );
  const fault = document.findings.find((finding) => isError(finding) && !finding.previewOnly);
  return fault ? fail(`${document.file.path} must be mended first. ${fault.message}`) : succeed([workspace, id]);
}

/** Whether the file has each of the table's rows, with the text that an export would write in each of its cells. */
function repeats({ rows, layout }: SourceTable, table: ClassTable): boolean {
  const byName = new Map(rows.map(({ name, cells }) => [name, cells]));
  return table.rows.every(({ document }) => {
    const cells = byName.get(rowNameFor(document));
    return table.columns.every(
      (column) => cellTextOf(table.record, document, column, layout.format) === (cells?.get(column)?.text ?? ''),
    );
  });
}

/** Whether the file has each of the table's rows as it was last imported, whatever has been tuned since. */
function repeatsImport(source: SourceTable, { kind, record, rows }: ClassTable): boolean {
  const byName = new Map(source.rows.map((row) => [row.name, row]));
  const columns = Object.keys(record?.columns ?? {}).filter((column) => column !== KEY_COLUMN);
  return (
    rows.some(({ document }) => importedOf(document.json)) &&
    rows.every(({ document }) => {
      const [row, last] = [byName.get(rowNameFor(document)), importedOf(document.json)];
      return !last || (row && columns.every((column) => isCellOf(source, row, column, kind, last)));
    })
  );
}

/** Whether an export of the table would write this very file, apart from its layout. */
const isExportOf = (source: SourceTable, table: ClassTable): boolean =>
  sameData(source.columns, table.columns) &&
  sameData(
    source.rows.map(({ name }) => name),
    table.rows.map(({ document }) => rowNameFor(document)),
  ) &&
  (own(source.layout.headings ?? {}, KEY_COLUMN) ?? KEY_COLUMN) ===
    headingOf(table, KEY_COLUMN, source.layout.format) &&
  repeats(source, table);

/** What a browser or a file manager adds to the name of a second copy. No asset in Unreal can be named so. */
const COPY_MARK = /(?: ?\(\d+\)|(?: -)? copy(?: \(?\d+\)?)?)$/i;

/** By the name of the table's file, of our export of it, or of a copy of either. */
export function tableNamed(kind: AssetKind, fileName: string): string | undefined {
  const original = fileName.replace(COPY_MARK, '');
  return tableCalled(kind, fileName) ?? tableCalled(kind, original);
}

function tableCalled({ id, class: declared }: AssetKind, fileName: string): string | undefined {
  const names = [...tablesOf(declared?.json ?? {}).keys()];
  const is = (name: string): boolean => name.toLowerCase() === fileName.toLowerCase();
  return names.find(is) ?? names.find((name) => is(`${id}.${name}`)) ?? (is(id) ? (names[0] ?? id) : undefined);
}

/** A file of another name is another table, unless it would change nothing that one of the class's has. */
function tableOf(source: SourceTable, kind: AssetKind, tables: readonly ClassTable[], chosen: string | undefined) {
  const named = chosen === undefined ? tableNamed(kind, source.name) : tableCalled(kind, chosen);
  // Two tables of one row struct may share a row, such as Default, but then they have the same columns.
  const isNewer = (table: ClassTable): boolean =>
    table.rows.length > 0 &&
    (source.rows.length === table.rows.length || source.columns.length > table.columns.length) &&
    (repeats(source, table) || repeatsImport(source, table));
  const repeated = named === undefined && chosen === undefined && tables.find((one) => one.record && isNewer(one));
  const name = named ?? (repeated ? repeated.name : (chosen ?? source.name));
  // The assets of a class that has no table yet become the rows of its first.
  const own = tables.find((one) => one.name === name) ?? (tables.some(({ record }) => record) ? undefined : tables[0]);
  return { name, own };
}

function notesOn(
  source: SourceTable,
  own: ClassTable | undefined,
  targets: readonly (AssetEntry | undefined)[],
): string[] {
  const updated = new Set(targets);
  const rows = (own?.rows ?? []).filter((entry) => !updated.has(entry) && rowOf(entry.document.json));
  const columns = Object.keys(own?.record?.columns ?? {}).filter((one) => !source.columns.includes(one));
  const names = listSome(rows.map(({ document }) => rowNameFor(document)));
  return [
    ...source.skipped.map((line) => `Skipped, as it is above the headings. ${line}`),
    ...(rows.length > 0
      ? [`The file no longer has ${names}. An export still writes such a row until you delete its asset.`]
      : []),
    ...(columns.length > 0
      ? [
          `The file no longer has ${listSome(columns)}. An export still writes such a column until you remove its property.`,
        ]
      : []),
  ];
}

const whyRenamed = (name: string): string =>
  `${legalName(name).ok ? `Something else here is named “${name}”` : `No file can be named “${name}”`}. The export still has the row’s own name.`;

/** The first thing that the import would break, beside the rows that it fills. */
function faultAfter(before: Workspace, after: Workspace, kind: AssetKind): string | undefined {
  const isBad = ({ document }: AssetEntry) =>
    document.findings.find((finding) => isError(finding) && !finding.previewOnly);
  const known = new Set(assetsOfKind(projectOf(before), kind.id).flatMap((entry) => (isBad(entry) ? entry.id : [])));
  const spoiled = assetsOfKind(projectOf(after), kind.id).find((entry) => !known.has(entry.id) && isBad(entry));
  if (spoiled) return `${spoiled.document.name} would have an error. ${isBad(spoiled)?.message}`;
  return breachesOf(before, after)[0]?.fault.message;
}

export function planClass(
  workspace: Workspace,
  source: SourceTable,
  choices: ClassChoices,
  creating: Creating,
): Result<ClassPlan, readonly string[]> {
  const opened = withClass(workspace, choices.className, creating);
  if (!opened.ok) return fail([opened.error]);
  const [start, classId] = opened.value;
  const kindIn = (now: Workspace): AssetKind => classIn(now, classId)?.declares as AssetKind;
  const assets = assetsOfKind(projectOf(start), kindIn(start).id);
  const tables = source.isObject ? [] : classTablesOf(kindIn(start), assets);
  const { name: table, own: ownTable } = tableOf(source, kindIn(start), tables, choices.table);
  const isOurExport = ownTable !== undefined && isExportOf(source, ownTable);

  const { workspace: extended, ...grown } = isOurExport
    ? { workspace: start, added: [], widened: [] }
    : withProperties(start, classId, source);
  const [classFault] = classIn(extended, classId)?.findings.filter((one) => isError(one) && !one.previewOnly) ?? [];
  const mapped = classFault ? fail(classFault.message) : withPreview(extended, classId, grown.added, choices, source);
  if (!mapped.ok) return fail([mapped.error]);
  const kind = kindIn(mapped.value);
  const named = source.isObject ? source.rows.map((row) => ({ ...row, name: choices.name ?? row.name })) : source.rows;
  const rows = isOurExport
    ? named.map((row) => ({ ...row, values: {}, faults: [] }))
    : readRows({ ...source, rows: named }, kind);
  const faults = rows.flatMap((row) => row.faults);
  if (faults.length > 0) return fail(faults);

  const targets = targetsOf(
    rows,
    source.isObject ? assets.filter(({ document }) => !rowOf(document.json)) : (ownTable?.rows ?? []),
  );
  const records = source.isObject || isOurExport ? undefined : recordsOf(source, kind, rows, table, ownTable?.record);
  const recorded =
    records && JSON.stringify(records.record) !== JSON.stringify(ownTable?.record)
      ? withText(mapped.value, classId, (text) => replaceInText(text, [TABLES_KEY, table], records.record as Json))
      : mapped.value;
  const updates = rows.flatMap((row, at) => {
    const target = targets[at];
    if (!target || isOurExport) return [];
    const tuned = tunedValuesOf(source, kind, row, target.document, ownTable?.record !== undefined, choices.tuned);
    const imported = importedAfter(source, row, target.document);
    return { row: withKept(kind, row, tuned), target, record: records?.rowRecordOf(row), imported, tuned };
  });
  const { workspace: filled, changes } = fillAssets(recorded, source, updates);

  const fresh = rows.filter((_, at) => !targets[at]);
  const names = assetNamesFor(
    start,
    source.isObject ? kind.id : table,
    fresh.map(({ title, name }) => title || name),
  );
  const [pathFor, folder] = [pathFinder(start, creating.otherJson), folderForNew(workspace, kind.id, kind.id)];
  const created = new Map(
    fresh.map((row, at) => {
      const name = names[at] ?? '';
      const file = newFile(pathFor(folder, kind.id, name), {
        ...blankAsset(kind),
        values: row.values,
        ...(records && { [ROW_KEY]: records.rowRecordOf(row) as Json }),
        ...(source.isObject && source.path !== undefined && { [LINKS_KEY]: { [OBJECT_LINK]: source.path } }),
        [IMPORTED_KEY]: row.values,
      });
      return [row, { id: creating.newId(), name, file }];
    }),
  );
  const after = withFiles(
    filled,
    [...created.values()].map(({ id, file }) => [id, file]),
  );
  const fault = faultAfter(workspace, after, kind);
  if (fault) return fail([fault]);

  return succeed({
    workspace: after,
    classId,
    kind: kindIn(after),
    isNew: start !== workspace,
    table,
    ...grown,
    rows: rows.map((row, at) => {
      const target = targets[at];
      const { id = -1, name = '' } = target ? { id: target.id, name: target.document.name } : (created.get(row) ?? {});
      const notes =
        !target && name !== (row.title || row.name).trim().normalize() ? [whyRenamed(row.title || row.name)] : [];
      return { id, name, where: row.where, kind, target, changes: changes.get(id) ?? [], extra: {}, faults: [], notes };
    }),
    tuned: updates.flatMap(({ tuned }) => tuned),
    notes: [
      ...notesOn(source, ownTable, targets),
      ...oddCellsIn(source, kind, grown.added),
      ...suggestPreview(kind, settingsOrNone(after)).flatMap((match) => {
        const doubt = doubtAbout(kind, match, amountsIn(source));
        return doubt ? `${doubt} Give it a unit when you map it.` : [];
      }),
    ],
    beside: ownTable || source.isObject ? [] : tables.map(({ name }) => name),
    mayBeNewer:
      !ownTable && tables.some((other) => 2 * targetsOf(rows, other.rows).filter(Boolean).length > rows.length),
  });
}
