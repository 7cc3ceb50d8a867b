import { own } from '../../base/json';
import { type Settings, settingsOrNone, withColumnUnits, withSetting } from '../../document/settings';
import type { NewId, Workspace } from '../../document/workspace';
import type { LeafField } from '../../fields/field';
import { plainName } from '../../fields/suggest';
import { unitNamed } from '../../fields/units';
import type { DecimalMark } from '../../fields/written-number';
import { ASSET_KINDS } from '../../kinds/catalog';
import type { AssetKind } from '../../kinds/kind';
import type { GameColumn } from '../names';
import { destinationsOf } from './destinations';
import { readHeading } from './headings';
import { isComponentName } from './members';
import type { Sheet } from './sheet';

/** From a column to a field. An empty field leaves the column out. */
export type Mapping = ReadonlyMap<string, string>;

/** A sheet, and all that is settled about it. */
export interface Matched {
  readonly sheet: Sheet;
  readonly kind: AssetKind;
  readonly mapping: Mapping;
}

/** What the user has said about one sheet. */
export interface Choices {
  readonly kind: AssetKind;
  readonly chosen?: Mapping;
  /** By column. Empty is the field's own. */
  readonly units?: ReadonlyMap<string, string>;
  /** The asset that a lone row is for. */
  readonly name?: string;
  readonly decimal?: DecimalMark;
}

const byPlainName = (table: Readonly<Record<string, string>> = {}): Map<string, string> =>
  new Map(Object.entries(table).map(([heading, value]) => [plainName(heading), value]));

/** Finds the field of which a heading has a name, whatever else the heading says. */
export function fieldFinderOf(kind: AssetKind, settings: Settings): (heading: string) => GameColumn | undefined {
  const columns = destinationsOf(kind, settings);
  const spellings: ((column: GameColumn) => (string | undefined)[])[] = [
    ({ key, field }) => [field.stockName, field.label, field.unreal?.property, key.replace(/^b(?=[A-Z])/, '')],
    ({ key }) => [key],
    ({ name }) => [name],
  ];
  // A later spelling wins, so that a label never hides another field's key.
  const known = new Map(
    spellings.flatMap((namesOf) =>
      columns.flatMap((column) =>
        namesOf(column).flatMap((name) => (name ? [[plainName(name), column] as const] : [])),
      ),
    ),
  );
  return (heading) =>
    readHeading(heading)
      .names.map((name) => known.get(plainName(name)))
      .find(Boolean);
}

/** The user's earlier choices, by the plain name of their heading. */
export function rememberedOf(kind: AssetKind, settings: Settings): Map<string, string> {
  const keys = new Set(['', ...destinationsOf(kind, settings).map(({ key }) => key)]);
  return new Map([...byPlainName(own(settings.columns, kind.id))].filter(([, key]) => keys.has(key)));
}

/** The structs that a column is inside, leaving aside the asset itself and the engine's components. */
function structsAround({ objects }: Sheet, column: string, { unreal }: LeafField): string[] {
  // The sweep's Radius has too common a name to be any component's.
  const mayBeOfComponent = !unreal?.within || unreal.component !== undefined;
  const { owners } = readHeading(column);
  const isOwn = (name: string, depth: number): boolean => {
    const role = depth === 0 ? objects?.get(name) : undefined;
    if (role === 'asset') return true;
    if (!mayBeOfComponent) return Boolean(unreal?.within?.includes(`[${name.replace(/Task$/, '')}]`));
    return role === 'component' || isComponentName(name);
  };
  return owners.slice(0, owners.findLastIndex((name, depth) => !isOwn(name, depth)) + 1);
}

/** The columns that come in: those that the user has matched, now or before, and those that plainly are a field. */
export function certainMapping(sheet: Sheet, kind: AssetKind, settings: Settings, chosen?: Mapping): Mapping {
  const [find, remembered] = [fieldFinderOf(kind, settings), rememberedOf(kind, settings)];
  const choiceFor = (column: string): string | undefined => chosen?.get(column) ?? remembered.get(plainName(column));
  const named = sheet.columns.flatMap((column) => {
    const found = find(column);
    if (!found) return [];
    const { remarks, owners, names } = readHeading(column);
    // A unit that the user has chosen settles that (min) is one.
    const isPlain = remarks.every((remark) => unitNamed(sheet.units?.get(column) ?? '') === remark);
    if (!isPlain || (sheet.implied?.has(column) && !found.field.unreal?.component)) return [];
    const isStock = names.some((name) => plainName(name) === plainName(found.field.stockName ?? ''));
    return { ...found, column, owners, isStock };
  });

  // A struct that holds every field is the asset. Beside other fields it is something else, such as a cluster.
  const paths = [
    ...named.filter(({ column }) => !sheet.implied?.has(column)).map(({ owners }) => owners),
    ...sheet.columns.filter(choiceFor).map((column) => readHeading(column).owners),
  ];
  const [first = []] = paths;
  const common = first.findIndex((name, depth) => paths.some((owners) => owners[depth] !== name));
  const depth = common < 0 ? first.length : common;
  const direct = named.filter(
    ({ column, field, override }) =>
      structsAround(sheet, column, field).length <= depth || plainName(column) === plainName(override ?? ''),
  );

  // A stock property gives way to the field's own column, and where it is all 0, the engine does not use it.
  const ownKeys = new Set(direct.filter(({ isStock }) => !isStock).map(({ key }) => key));
  const certain = new Map(
    direct
      .filter(
        ({ column, key, isStock }) =>
          !isStock || (!ownKeys.has(key) && sheet.rows.some(({ cells }) => Number(cells.get(column) ?? 0) !== 0)),
      )
      .map(({ column, key }) => [column, key]),
  );
  return new Map(
    sheet.columns
      .filter((column) => certain.has(column) || !sheet.implied?.has(column))
      .map((column) => [column, choiceFor(column) ?? certain.get(column) ?? '']),
  );
}

/** A sheet as one kind, with what the project remembers of its columns, and over that the user's choices. */
export function matchSheet(original: Sheet, choices: Choices, settings: Settings): Matched {
  const { kind, name, decimal = original.decimal, chosen, units = [] } = choices;
  const recall = (table: ReadonlyMap<string, string>): [string, string][] =>
    original.columns.flatMap((column) => {
      const unit = table.get(plainName(column));
      return unit === undefined ? [] : [[column, unit]];
    });
  const doubt = 'as the project remembers for some kind';
  const sheet: Sheet = {
    ...original,
    decimal,
    rows: name === undefined ? original.rows : original.rows.map((row) => ({ ...row, name })),
    units: new Map([...(original.units ?? []), ...recall(byPlainName(own(settings.units, kind.id))), ...units]),
    sharedUnits: new Map([
      ...recall(byPlainName(settings.unclaimedUnits)).map(([column, unit]) => [column, { unit, doubt }] as const),
      ...(original.sharedUnits ?? []),
    ]),
  };
  return { sheet, kind, mapping: certainMapping(sheet, kind, settings, chosen) };
}

/** The kinds that the file says it holds, or that most of its columns fit. With no fit, there is none. */
export function likelyKinds(sheet: Sheet, settings: Settings): AssetKind[] {
  if (sheet.kind !== undefined) return ASSET_KINDS.filter(({ id }) => id === sheet.kind);
  const isGiven = (column: string): boolean => !sheet.implied?.has(column);
  const fits = ASSET_KINDS.map(
    (kind) => [...certainMapping(sheet, kind, settings)].filter(([column, key]) => key && isGiven(column)).length,
  );
  // One heading among many may match by chance.
  const least = sheet.columns.filter(isGiven).length > 2 ? 2 : 1;
  return ASSET_KINDS.filter((_, index) => fits[index] === Math.max(least, ...fits));
}

/** Keeps the user's own choices in the project's settings, for the next file of this kind with these headings. */
export function rememberChoices(
  workspace: Workspace,
  { kind, chosen = new Map(), units = new Map() }: Choices,
  newId: NewId,
): Workspace {
  const remembered = rememberedOf(kind, settingsOrNone(workspace));
  // A field's own heading is common to many sheets, so its unit is not kept.
  const kept = [...units].filter(([column]) => chosen.get(column) ?? remembered.get(plainName(column)));
  if (chosen.size === 0 && kept.length === 0) return workspace;
  return [...chosen].reduce(
    (edited, [column, key]) => withSetting(edited, ['columns', kind.id, column], key, newId),
    withColumnUnits(workspace, kind.id, kept, newId),
  );
}
