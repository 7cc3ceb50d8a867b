import { type AssetDocument, EXTRA_KEY, isOwn, isSet, kindOf } from '../../document/document';
import { blankAsset, legalName, newFile, pathForNew } from '../../document/edit-documents';
import { setValues } from '../../document/edit-fields';
import { extraChange, extraColumnsOf, extraText, extraValueOf } from '../../document/extra';
import { sourcesOf } from '../../document/inherit';
import { assetsOfKind, type Entry, hasRole, projectOf } from '../../document/project';
import type { NewId } from '../../document/workspace';
import { type FileId, type SourceFile, type Workspace, withFiles } from '../../document/workspace';
import { type LeafField, toStored } from '../../fields/field';
import { fromForeign } from '../../fields/foreign';
import { formatValue, withArticle } from '../../fields/format';
import { sameInGame } from '../../fields/same-in-game';
import { groupBy } from '../../group-by';
import { type Json, type JsonObject, own, sameData } from '../../json';
import type { AssetKind } from '../../kinds/kind';
import { foldedPath, folderOf } from '../../paths';
import { fail, type Result, succeed } from '../../result';
import { rowNameOf } from '../names';
import { doubtedUnit } from './doubts';
import type { Mapping } from './mapping';
import { type Row, type Sheet, unitOfColumn } from './sheet';

export interface FieldChange {
  readonly key: string;
  readonly field: LeafField;
  /** Absent where the field is not set. */
  readonly from: Json | undefined;
  readonly to: Json;
  /** The variant inherits that very value, so its override goes. */
  readonly reverts?: true;
}

/** What an import does with one row. */
export interface RowPlan {
  readonly name: string;
  readonly where: string;
  readonly kind: AssetKind;
  /** Absent for a new asset. */
  readonly target?: Entry<AssetDocument>;
  readonly changes: readonly FieldChange[];
  /** The cells of the designer's own columns that change. */
  readonly extra: JsonObject;
  /** With any of these, the row changes nothing. */
  readonly faults: readonly string[];
}

export type Outcome = 'created' | 'updated' | 'unchanged' | 'refused';

export const outcomeOf = ({ faults, target, changes, extra }: RowPlan): Outcome =>
  faults.length > 0
    ? 'refused'
    : !target
      ? 'created'
      : changes.length + Object.keys(extra).length > 0
        ? 'updated'
        : 'unchanged';

/** A table drops a name's spaces, and ignores its case. */
const looseName = (name: string): string => rowNameOf(name).normalize().toLowerCase();

const grouped = <Item>(items: readonly Item[], nameOf: (item: Item) => string): Map<string, Item[]> =>
  groupBy(items, (item) => looseName(nameOf(item)));

/** How each column's numbers are written. */
const dialectsOf = (sheet: Sheet, { fields }: AssetKind, mapping: Mapping) =>
  new Map(
    [...mapping].flatMap(([column, key]) => {
      const field = own(fields, key);
      if (!field || field.type === 'list') return [];
      return [
        [
          column,
          {
            key,
            field,
            decimal: sheet.decimal,
            unit: unitOfColumn(sheet, column),
            doubt: doubtedUnit(sheet, column, field),
          },
        ] as const,
      ];
    }),
  );

function readRow(row: Row, dialects: ReturnType<typeof dialectsOf>) {
  const values = new Map<string, { field: LeafField; column: string; value: Json }>();
  const faults: string[] = [];
  for (const [column, cell] of row.cells) {
    const dialect = dialects.get(column);
    if (!dialect) continue;
    const { key, field, doubt } = dialect;
    const isUnclear = doubt !== undefined && field.type === 'number' && Boolean(Number(String(cell).replace(',', '.')));
    const readings =
      doubt === '%'
        ? `${cell}% or a share of 1`
        : `in ${doubt}, which the sheet speaks of, or in ${'unit' in field && field.unit}`;
    const read = isUnclear
      ? fail(`${field.label}: under “${column}”, ${cell} could be ${readings}. Choose the column’s unit.`)
      : fromForeign(field, cell, dialect);
    const rival = values.get(key);
    if (!read.ok) faults.push(read.error);
    else if (!rival) values.set(key, { field, column, value: read.value });
    else if (!sameInGame(field, rival.value, read.value)) {
      faults.push(
        `Two columns conflict over ${key}: ${rival.column} is ${formatValue(field, rival.value)}, and ${column} is ${formatValue(field, read.value)}. Leave one of them out.`,
      );
    }
  }
  return { values, faults };
}

function findTarget(
  name: string,
  kind: AssetKind,
  similar: readonly Entry[],
): Result<Entry<AssetDocument> | undefined> {
  const exact = similar.filter(({ document }) => document.name.toLowerCase() === name.toLowerCase());
  const candidates =
    exact.length > 0 ? exact : similar.filter(({ document }) => [kind.id, 'broken'].includes(kindOf(document)));
  const [found] = candidates;
  if (!found) return succeed(undefined);
  const paths = candidates.map(({ document }) => document.file.path).join(' or ');
  if (candidates.length > 1) return fail(`It could mean ${paths}. Rename one.`);
  if (found.document.role === 'broken') return fail(`${paths} is left alone: ${found.document.findings[0]?.message}`);
  return hasRole('asset')(found) && found.document.kind === kind
    ? succeed(found)
    : fail(`${paths} has that name, and is ${withArticle(kindOf(found.document))}, not ${withArticle(kind.id)}.`);
}

type RowValues = ReturnType<typeof readRow>['values'];

const isBad = ({ findings }: AssetDocument, key: string): boolean =>
  findings.some(({ severity, path }) => severity === 'error' && path[1] === key);

/** What a variant will inherit, once the rows of its ancestors are in too. */
function inheritedAfter(asset: AssetDocument, key: string, rows: ReadonlyMap<FileId, RowValues>): Json | undefined {
  const sources = asset.base ? sourcesOf(asset.base, key) : [];
  const imported = sources.map(({ id }) => rows.get(id)?.get(key)).find((cell) => cell !== undefined);
  if (imported) return imported.value;
  return asset.base && !isBad(asset.base.document, key) ? asset.base.document.values[key] : undefined;
}

function changesTo(
  asset: AssetDocument | undefined,
  values: RowValues,
  rows: ReadonlyMap<FileId, RowValues>,
): FieldChange[] {
  return [...values].flatMap(([key, { field, value: to }]): FieldChange | [] => {
    const from = asset && isSet(asset, key) && !isBad(asset, key) ? asset.values[key] : undefined;
    const isHeld = asset !== undefined && isOwn(asset, key);
    if (isHeld && from !== undefined && sameInGame(field, from, to)) return [];
    const inherited = asset && inheritedAfter(asset, key, rows);
    if (inherited === undefined || !sameInGame(field, inherited, to)) return { key, field, from, to };
    return isHeld ? { key, field, from, to, reverts: true } : [];
  });
}

/** The designer's own columns that assets of a kind have already. An import always fills these. */
export const ownColumnsOf = (workspace: Workspace, kind: AssetKind): string[] =>
  extraColumnsOf(assetsOfKind(projectOf(workspace), kind.id).map(({ document }) => document));

/** With `keepsExtra`, the other columns that match no field become the designer's own too. */
export function planImport(
  workspace: Workspace,
  sheet: Sheet,
  kind: AssetKind,
  mapping: Mapping,
  keepsExtra = false,
): RowPlan[] {
  const documents = grouped(projectOf(workspace).entries, ({ document }) => document.name);
  const ownColumns = ownColumnsOf(workspace, kind);
  const dialects = dialectsOf(sheet, kind, mapping);
  const namesakes = grouped(sheet.rows, ({ name }) => name);
  const read = sheet.rows.flatMap((row): { plan: RowPlan; values?: RowValues } | [] => {
    const blank = { name: row.name, where: row.where, kind, changes: [], extra: {} };
    const refuse = (...faults: string[]) => ({ plan: { ...blank, faults } });
    if (row.fault) return refuse(row.fault);
    if (/^(none)?$/i.test(looseName(row.name))) return refuse('It has no name.');
    const name = legalName(row.name);
    if (!name.ok) return refuse(name.error);

    const twins = namesakes.get(looseName(row.name)) ?? [];
    const differing = twins.find(({ cells }) => !sameData([...cells], [...row.cells]));
    if (differing) return refuse(`${differing.where} has the same name and other values. Keep one of them.`);
    if (twins[0] !== row) return [];

    const { values, faults } = readRow(row, dialects);
    if (faults.length > 0) return refuse(...faults);
    const target = findTarget(name.value, kind, documents.get(looseName(name.value)) ?? []);
    if (!target.ok) return refuse(target.error);

    const asset = target.value?.document;
    const extra = [...row.cells]
      .filter(([column]) => (keepsExtra || ownColumns.includes(column)) && !mapping.get(column))
      .map(([column, cell]) => [column, extraValueOf(cell, sheet.decimal)] as const)
      .filter(([column, value]) => !sameData(own(asset?.extra ?? {}, column), value));
    const plan = {
      ...blank,
      name: asset?.name ?? name.value,
      target: target.value,
      extra: Object.fromEntries(extra),
      faults: [],
    };
    return { plan, values };
  });

  const rows = new Map(
    read.flatMap(({ plan: { target }, values }) => (target && values ? [[target.id, values] as const] : [])),
  );
  return read.map(({ plan, values }) =>
    values ? { ...plan, changes: changesTo(plan.target?.document, values, rows) } : plan,
  );
}

/** `otherJson` holds the paths of the project's JSON that is not in the workspace. */
export function applyImport(
  workspace: Workspace,
  plans: readonly RowPlan[],
  newId: NewId,
  otherJson: readonly string[] = [],
): Workspace {
  const occupied = new Set([...[...workspace.values()].map(({ path }) => path), ...otherJson].map(foldedPath));
  const kinds = new Set(plans.map(({ kind }) => kind));
  const folders = new Map([...kinds].map((kind) => [kind, folderOf(pathForNew(workspace, kind.id, ''))]));

  const created = plans
    .filter((plan) => outcomeOf(plan) === 'created')
    .map(({ name, kind, changes, extra }): [FileId, SourceFile] => {
      // Other JSON may have the name already: the very file that is being imported, for one.
      let folder = folders.get(kind) ?? '';
      while (occupied.has(foldedPath(`${folder}${name}.json`))) folder += `${kind.id}s/`;
      const values = Object.fromEntries(changes.map(({ key, field, to }) => [key, toStored(field, to)]));
      return [
        newId(),
        newFile(`${folder}${name}.json`, {
          ...blankAsset(kind),
          values,
          ...(Object.keys(extra).length > 0 && { [EXTRA_KEY]: extra }),
        }),
      ];
    });
  const updates = plans.flatMap(({ target, changes, extra }) =>
    target
      ? [
          ...changes.map(({ key, to, reverts }) => ({
            id: target.id,
            path: [...target.document.root, key],
            value: reverts ? undefined : to,
          })),
          ...Object.entries(extra).map(([column, value]) => extraChange(target.id, column, value)),
        ]
      : [],
  );
  return withFiles(setValues(workspace, updates), created);
}

/** `Fuse Time 2.5 s to 3 s` */
const describeChange = ({ field, from, to }: FieldChange): string =>
  `${field.label} ${from === undefined ? '' : `${formatValue(field, from)} to `}${formatValue(field, to)}`;

export const describeRow = ({ changes, extra }: RowPlan): string[] => [
  ...changes.map(describeChange),
  ...Object.entries(extra).map(([column, value]) => `${column} ${extraText(value)}`),
];
