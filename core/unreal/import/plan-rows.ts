import { groupBy } from '../../base/group-by';
import { type Json, type JsonObject, own, sameData } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { type AssetDocument, isOwn, isSet, kindOf } from '../../document/document';
import { legalName } from '../../document/edit/documents';
import { extraColumnsOf, extraText, extraValueOf } from '../../document/extra';
import { assetsOfKind, type Entry, hasRole, projectOf } from '../../document/project';
import { sourcesOf } from '../../document/read/inherit';
import { settingsOrNone } from '../../document/settings';
import type { FileId, Workspace } from '../../document/workspace';
import type { LeafField } from '../../fields/field';
import { listSome, withArticle } from '../../fields/format';
import { formatValue, sameInGame } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { UNCALCULATED } from '../../sheets/read-table';
import type { Row } from '../../sheets/sheet';
import { tableValueOf } from '../export/data-table';
import { isNoRowName, rowNameOf } from '../names';
import type { Matched } from './mapping';
import { addValue, type ReadValue, type RowValues, rowReaderOf } from './read-row';

export interface FieldChange {
  readonly key: string;
  readonly field: LeafField;
  /** Absent where the field is not set. */
  readonly from: Json | undefined;
  /** Absent where a table's blank cell unsets it. */
  readonly to: Json | undefined;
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
  /** Why a value in the row does not come in as it stands. */
  readonly notes: readonly string[];
  /** What the user can say to have a refused row read. */
  readonly question?: 'encoding' | 'role';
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

export const isChanging = (plan: RowPlan): boolean => ['created', 'updated'].includes(outcomeOf(plan));

/** A table drops a name's spaces, and ignores its case. */
export const looseName = (name: string): string => rowNameOf(name).normalize().toLowerCase();

const grouped = <Item>(items: readonly Item[], nameOf: (item: Item) => string): Map<string, Item[]> =>
  groupBy(items, (item) => looseName(nameOf(item)));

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
  return hasRole('asset')(found) && found.document.kind.id === kind.id
    ? succeed(found)
    : fail(`${paths} has that name, and is ${withArticle(kindOf(found.document))}, not ${withArticle(kind.id)}.`);
}

const isBad = ({ findings }: AssetDocument, key: string): boolean =>
  findings.some(({ severity, path }) => severity === 'error' && path[1] === key);

/** What a variant will inherit, once the rows of its ancestors are in too. */
function inheritedAfter(asset: AssetDocument, key: string, rows: ReadonlyMap<FileId, RowValues>): Json | undefined {
  const sources = asset.base ? sourcesOf(asset.base, key) : [];
  const imported = sources.map(({ id }) => rows.get(id)?.get(key)).find((cell) => cell !== undefined);
  if (imported) return imported.value;
  return asset.base && !isBad(asset.base.document, key) ? asset.base.document.values[key] : undefined;
}

/** A row that has been read, before it is compared with its asset. */
interface Draft {
  readonly plan: RowPlan;
  readonly values: RowValues;
  readonly isOfTable: boolean;
}

function changesOf({ plan, values, isOfTable }: Draft, rows: ReadonlyMap<FileId, RowValues>): FieldChange[] {
  const asset = plan.target?.document;
  return [...values].flatMap(([key, { destination, value: to, isImplied }]): FieldChange | [] => {
    const { field } = destination;
    const isSame = (value: Json | undefined): boolean => value !== undefined && sameInGame(field, value, to);
    if (!asset) return isImplied && isSame(field.default) ? [] : { key, field, from: undefined, to };
    const from = isSet(asset, key) && !isBad(asset, key) ? asset.values[key] : undefined;
    const isHeld = isOwn(asset, key);
    if (isHeld && isSame(from)) return [];
    const inherited = inheritedAfter(asset, key, rows);
    if (isSame(inherited)) return isHeld ? { key, field, from, to, reverts: true } : [];
    // A table has a cell for every field, so one that holds what we would export sets nothing.
    const isAsExported = isOfTable && isSame(tableValueOf(asset, destination));
    const staysDefault = !isHeld && (inherited === undefined || sameData(inherited, field.default));
    return staysDefault && (isAsExported || ((isOfTable || isImplied) && isSame(field.default)))
      ? []
      : { key, field, from, to };
  });
}

/** The columns that go to no field: those that are the designer's own already, which an import always fills, and the rest. */
export function unmatchedColumns(workspace: Workspace, { kind, mapping, sheet }: Matched) {
  const ownColumns = new Set(
    extraColumnsOf(assetsOfKind(projectOf(workspace), kind.id).map(({ document }) => document)),
  );
  const unmatched = [...mapping].flatMap(([column, key]) => (key || sheet.implied?.has(column) ? [] : column));
  return {
    own: unmatched.filter((column) => ownColumns.has(column)),
    leftOut: unmatched.filter((column) => !ownColumns.has(column)),
  };
}

const refused = ({ plan }: Pick<Draft, 'plan'>, ...faults: string[]): Draft => ({
  plan: { ...plan, target: undefined, extra: {}, faults },
  values: new Map(),
  isOfTable: false,
});

function draftsOf(workspace: Workspace, matched: Matched, keepsExtra: boolean): Draft[] {
  const { sheet, kind } = matched;
  const documents = grouped(projectOf(workspace).entries, ({ document }) => document.name);
  const unmatched = unmatchedColumns(workspace, matched);
  const ownColumns = new Set([...unmatched.own, ...(keepsExtra ? unmatched.leftOut : [])]);
  const readRow = rowReaderOf(matched, settingsOrNone(workspace));
  const isTaken = (column: string): boolean => Boolean(matched.mapping.get(column)) || ownColumns.has(column);
  const textOf = ({ name, cells }: Row): string =>
    [
      name,
      ...[...cells].flatMap(([column, cell]) => (isTaken(column) ? [cell, ownColumns.has(column) && column] : [])),
    ].join();
  return sheet.rows.map((row): Draft => {
    const blank = { name: row.name, where: row.where, kind, changes: [], extra: {}, faults: [], notes: [] };
    const refuse = (...faults: string[]) => refused({ plan: blank }, ...faults);
    const ask = (question: RowPlan['question'], fault: string) => refused({ plan: { ...blank, question } }, fault);
    if (row.fault) return refuse(row.fault);
    if (sheet.mayBeGarbled && /[^\0-\x7f]/.test(textOf(row)))
      return ask('encoding', 'Its text may be garbled, as the file does not show its encoding. Choose the encoding.');
    if (row.mayBeSummary && !documents.has(looseName(row.name)))
      return ask('role', 'It is named as a summary of the other rows, but may be an asset. Say which it is.');
    if (isNoRowName(looseName(row.name))) return refuse('It has no name.');
    const name = legalName(row.name);
    if (!name.ok) return refuse(name.error);

    const { values, faults, notes } = readRow(row);
    if (faults.length > 0) return refuse(...faults);
    const target = findTarget(name.value, kind, documents.get(looseName(name.value)) ?? []);
    if (!target.ok) return refuse(target.error);

    const ownCells = [...row.cells].filter(([column]) => ownColumns.has(column));
    const [uncalculated] = ownCells.find(([column]) => row.typed?.get(column)?.isUncalculated) ?? [];
    if (uncalculated) return refuse(`The formula under “${uncalculated}” ${UNCALCULATED}`);
    const extra = Object.fromEntries(
      ownCells.map(([column, cell]) => {
        const unit = row.typed?.get(column)?.unit;
        return [column, unit ? `${cell} ${unit}` : extraValueOf(cell, sheet.decimal)];
      }),
    );
    const plan = { ...blank, name: target.value?.document.name ?? name.value, target: target.value, extra, notes };
    return { plan, values, isOfTable: !sheet.isOfObjects };
  });
}

/** An asset that has several rows gets the values of them all, or none if they disagree. */
function merged(drafts: readonly Draft[]): Draft[] {
  const [first, ...others] = drafts;
  if (!first || others.length === 0) return [...drafts];
  const plans = drafts.map(({ plan }) => plan);
  if (plans.some(({ faults }) => faults.length > 0))
    return drafts.map((draft) => (draft.plan.faults.length > 0 ? draft : refused(draft, 'Its other row is refused.')));
  const places = listSome(plans.map(({ where }) => where));
  if (plans.some(({ kind }) => kind !== first.plan.kind))
    return [refused(first, `${places} give that name to different kinds of asset. Rename one.`)];
  const values = new Map<string, ReadValue>();
  const faults = drafts.flatMap(({ plan, values: added }) =>
    [...added.values()].flatMap((one) => addValue(values, { ...one, column: `${one.column} (${plan.where})` }) ?? []),
  );
  const extra = Object.fromEntries(plans.flatMap((plan) => Object.entries(plan.extra)));
  const clashes = plans.flatMap((plan) =>
    Object.keys(plan.extra).filter((one) => !sameData(plan.extra[one], extra[one])),
  );
  const [fault] = [...faults, ...clashes.map((column) => `They disagree about ${column}. Keep one of them.`)];
  const plan = { ...first.plan, where: places, extra, notes: plans.flatMap(({ notes }) => notes) };
  return [
    fault ? refused({ plan }, `These rows have the same name and other values. ${fault}`) : { ...first, plan, values },
  ];
}

/** With `keepsExtra`, the columns that match no field become the designer's own. */
export function planRows(workspace: Workspace, sheets: readonly Matched[], keepsExtra = false): RowPlan[] {
  const apart = sheets.flatMap((matched) => draftsOf(workspace, matched, keepsExtra));
  const drafts = [...grouped(apart, ({ plan }) => plan.name).values()].flatMap(merged);
  const rows = new Map(
    drafts.flatMap(({ plan: { target }, values }) => (target ? [[target.id, values] as const] : [])),
  );
  return drafts.map((draft) => {
    const { target, extra } = draft.plan;
    const changed = Object.entries(extra).filter(
      ([column, value]) => !sameData(own(target?.document.extra ?? {}, column), value),
    );
    return { ...draft.plan, changes: changesOf(draft, rows), extra: Object.fromEntries(changed) };
  });
}

/** `Fuse Time 2.5 s to 3 s` */
function describeChange(change: FieldChange): string {
  const { field, from, to } = change;
  const before = from === undefined || onlyOverride(change) ? '' : `${formatValue(field, from)} to `;
  return `${field.label} ${before}${to === undefined ? 'not set' : formatValue(field, to)}${onlyOverride(change) ?? ''}`;
}

/** Words for a change that leaves a variant's value as it is, and alters only where that comes from. */
export const onlyOverride = ({ field, from, to, reverts }: FieldChange): string | undefined =>
  from !== undefined && to !== undefined && sameInGame(field, from, to)
    ? reverts
      ? ', now inherited'
      : ', now an override'
    : undefined;

export const describeRow = ({ changes, extra }: RowPlan): string[] => [
  ...changes.map(describeChange),
  ...Object.entries(extra).map(([column, value]) => `${column} ${extraText(value)}`),
];
