import { type Settings, settingsOrNone, withSetting } from '../../document/settings';
import type { NewId, Workspace } from '../../document/workspace';
import { plainName } from '../../fields/suggest';
import { unitFactor } from '../../fields/units';
import { own } from '../../json';
import { ASSET_KINDS } from '../../kinds/catalog';
import type { AssetKind } from '../../kinds/kind';
import { memoize } from '../../memoize';
import { importColumnsOf } from '../names';
import { readHeading } from './headings';
import type { Sheet } from './sheet';

/** From a column to a field. An empty field leaves the column out. */
export type Mapping = ReadonlyMap<string, string>;

const stockNamesOf = memoize(
  ({ fields }: AssetKind) =>
    new Map(Object.entries(fields).flatMap(([key, { stockName }]) => (stockName ? [[plainName(stockName), key]] : []))),
);

/** Finds the field that a heading names for certain: as remembered, or by one of the field's own names. */
export function matcherOf(kind: AssetKind, settings: Settings): (heading: string) => string | undefined {
  const columns = importColumnsOf(kind, settings);
  const spellings = [
    ...columns.map(({ key, field }) => [key, field.label, field.unreal?.property, key.replace(/^b(?=[A-Z])/, '')]),
    ...columns.map(({ key }) => [key, key]),
    ...columns.map(({ key, name }) => [key, name]),
  ];
  // A later spelling wins, so that a label never hides another field's key.
  const known = new Map(
    spellings.flatMap(([key, ...names]) => names.flatMap((name) => (name ? [[plainName(name), key]] : []))),
  );
  const remembered = new Map(
    Object.entries(own(settings.columns, kind.id) ?? {})
      .filter(([, key]) => key === '' || columns.some((column) => column.key === key))
      .map(([heading, key]) => [plainName(heading), key]),
  );
  const stock = stockNamesOf(kind);
  return (heading) =>
    remembered.get(plainName(heading)) ??
    readHeading(heading)
      .names.map(plainName)
      .map((name) => known.get(name) ?? stock.get(name))
      .find(Boolean);
}

const [LEAST, MOST] = [/[([]\s*min\s*[)\]]/i, /[([]\s*max\s*[)\]]/i];

export function certainMapping(sheet: Sheet, kind: AssetKind, settings: Settings): Mapping {
  const match = matcherOf(kind, settings);
  const matched = sheet.columns.map((column) => [column, match(column) ?? ''] as const);
  const isStock = (column: string): boolean =>
    readHeading(column).names.some((name) => stockNamesOf(kind).has(plainName(name)));
  // A stock property gives way to the field's own column, and where it is all 0, the engine does not use it.
  const givesWay = (column: string, key: string): boolean =>
    isStock(column) &&
    (matched.some(([other, same]) => same === key && !isStock(other)) ||
      sheet.rows.every(({ cells }) => Number(cells.get(column) ?? 0) === 0));
  // `(min)` is minutes only for a time that has no other column. Otherwise it is the least of a range.
  const isLeast = (column: string, key: string): boolean => {
    const field = own(kind.fields, key);
    const isTime = field?.type === 'number' && unitFactor(field.unit, 'min') !== undefined;
    const hasCompany = (other: string): boolean => other !== column && match(other.replace(MOST, '')) === key;
    return LEAST.test(column) && (!isTime || sheet.columns.some(hasCompany));
  };
  return new Map(matched.map(([column, key]) => [column, givesWay(column, key) || isLeast(column, key) ? '' : key]));
}

/** The kinds that the file says it holds, or that most of its columns fit. With no fit, there is none. */
export function likelyKinds(sheet: Sheet, settings: Settings): AssetKind[] {
  if (sheet.kind !== undefined) return ASSET_KINDS.filter(({ id }) => id === sheet.kind);
  const fits = ASSET_KINDS.map((kind) => [...certainMapping(sheet, kind, settings).values()].filter(Boolean).length);
  // One heading among many may match by chance.
  const least = sheet.columns.length > 2 ? 2 : 1;
  return ASSET_KINDS.filter((_, index) => fits[index] === Math.max(least, ...fits));
}

/** Keeps the user's own choices in the project's settings, for the next file with these headings. */
export function rememberMapping(
  workspace: Workspace,
  kind: AssetKind,
  chosen: Mapping,
  { units }: Sheet,
  newId: NewId,
): Workspace {
  const matched = { ...own(settingsOrNone(workspace).columns, kind.id), ...Object.fromEntries(chosen) };
  // A field's own heading is common to many sheets, so its unit is not kept.
  const withUnits = [...(units ?? [])]
    .filter(([column]) => own(matched, column))
    .reduce((kept, [column, unit]) => withSetting(kept, ['units', column], unit || undefined, newId), workspace);
  return [...chosen].reduce(
    (kept, [column, key]) => withSetting(kept, ['columns', kind.id, column], key, newId),
    withUnits,
  );
}
