import { own } from '../../base/json';
import { type Settings, settingsOrNone, withColumnUnits, withSetting } from '../../document/settings';
import type { NewId, Workspace } from '../../document/workspace';
import type { LeafField } from '../../fields/field';
import { plainName } from '../../fields/suggest';
import { unitNamed } from '../../fields/units';
import type { DecimalMark } from '../../fields/written-number';
import type { AssetKind } from '../../kinds/kind';
import { readHeading } from '../../sheets/headings';
import type { GameColumn } from '../names';
import { destinationsOf } from './destinations';
import { bareAmountIn } from './doubts';
import type { GameSheet } from './game-sheet';
import { meaningOf, namesOf, wordsOf } from './meanings';
import { isComponentName } from './members';

/** From a column to a field. An empty field leaves the column out. */
export type Mapping = ReadonlyMap<string, string>;

/** A sheet, and all that is settled about it. */
export interface Matched {
  readonly sheet: GameSheet;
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
  // A class's key may hold a struct's name or a unit, which `readHeading` takes off.
  return (heading) =>
    [...(kind.class ? [heading] : []), ...readHeading(heading).names]
      .map((name) => known.get(plainName(name)))
      .find(Boolean);
}

/** The user's earlier choices, by the plain name of their heading. */
export function rememberedOf(kind: AssetKind, settings: Settings): Map<string, string> {
  const keys = new Set(['', ...destinationsOf(kind, settings).map(({ key }) => key)]);
  return new Map([...byPlainName(own(settings.columns, kind.id))].filter(([, key]) => keys.has(key)));
}

/** The structs that a column is inside, leaving aside the asset itself and the engine's components. */
function structsAround({ objects }: GameSheet, column: string, { unreal }: LeafField): string[] {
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

/** How many structs hold all of these columns. */
function sharedDepth(columns: readonly string[]): number {
  const [first = [], ...others] = columns.map((column) => readHeading(column).owners);
  const parting = first.findIndex((name, depth) => others.some((owners) => owners[depth] !== name));
  return parting < 0 ? first.length : parting;
}

/** The columns that come in: those that the user has matched, now or before, and those that plainly are a field. */
export function certainMapping(sheet: GameSheet, kind: AssetKind, settings: Settings, chosen?: Mapping): Mapping {
  // A pull says what it holds, under the very keys of the class.
  if (kind.class && sheet.kind === kind.id)
    return new Map(sheet.columns.map((one) => [one, chosen?.get(one) ?? (own(kind.fields, one) ? one : '')]));
  const [find, remembered] = [fieldFinderOf(kind, settings), rememberedOf(kind, settings)];
  const choiceFor = (column: string): string | undefined => chosen?.get(column) ?? remembered.get(plainName(column));
  const named = sheet.columns.flatMap((column) => {
    const found = find(column);
    if (!found) return [];
    const { remarks, names, isGrouped } = readHeading(column);
    // A unit that the user has chosen settles that (min) is one.
    const isPlain =
      column === found.key ||
      (!isGrouped && remarks.every((remark) => unitNamed(sheet.units?.get(column) ?? '') === remark));
    if (!isPlain || (sheet.implied?.has(column) && !found.field.unreal?.component)) return [];
    const isStock = names.some((name) => plainName(name) === plainName(found.field.stockName ?? ''));
    return { ...found, column, isStock };
  });

  // A struct that holds every field is the asset. Beside what may be another field it is something else, such as a cluster.
  const meanings = new Set(destinationsOf(kind, settings).flatMap((column) => [...namesOf(column).meanings]));
  const mayBeField = (column: string): boolean =>
    Boolean(find(column) ?? remembered.get(plainName(column))) ||
    readHeading(column).names.some((name) => meanings.has(meaningOf(name)));
  const holdsNumbers = (column: string): boolean =>
    sheet.rows.some((row) => Number.isFinite(bareAmountIn(row, column)));
  const given = sheet.columns.filter((column) => !sheet.implied?.has(column));
  const aroundFields = sharedDepth(given.filter(mayBeField));
  const aroundNumbers =
    aroundFields && sharedDepth(given.filter((column) => mayBeField(column) || holdsNumbers(column)));
  const direct = named.filter(({ column, key, field, override }) => {
    const structs = structsAround(sheet, column, field);
    // `Stats` and `Grenade` say of themselves that they hold the asset's values.
    const depth = structs.flatMap(wordsOf).length === 0 ? aroundFields : aroundNumbers;
    return column === key || structs.length <= depth || plainName(column) === plainName(override ?? '');
  });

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
export function matchSheet(original: GameSheet, choices: Choices, settings: Settings): Matched {
  const { kind, name, decimal = original.decimal, chosen, units = [] } = choices;
  const recall = (table: ReadonlyMap<string, string>): [string, string][] =>
    original.columns.flatMap((column) => {
      const unit = table.get(plainName(column));
      return unit === undefined ? [] : [[column, unit]];
    });
  const doubt = 'as the project remembers for some kind';
  const sheet: GameSheet = {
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

/** A class is guessed only while the designer has it at hand. A file with a class's columns may be another of the game's tables, whose rows are other assets. */
export const builtInKinds = ({ catalog }: Settings): readonly AssetKind[] => (catalog.builtIn ?? catalog).kinds;

/** The kinds that the file says it holds, or that most of its columns fit. With no fit, there is none. */
export function likelyKinds(sheet: GameSheet, settings: Settings, inspected?: AssetKind): AssetKind[] {
  if (sheet.kind !== undefined) return settings.catalog.kinds.filter(({ id }) => id === sheet.kind);
  const kinds = [...builtInKinds(settings), ...(inspected?.class ? [inspected] : [])];
  const given = new Set(sheet.columns.filter((column) => !sheet.implied?.has(column)));
  // One heading among many may match by chance.
  const least = given.size > 2 ? 2 : 1;
  const bestBy = (columnsOf: (kind: AssetKind) => string[]): AssetKind[] => {
    const fits = kinds.map((kind) => columnsOf(kind).filter((column) => given.has(column)).length);
    return kinds.filter((_, index) => fits[index] === Math.max(least, ...fits));
  };
  const certain = bestBy((kind) =>
    [...certainMapping(sheet, kind, settings)].flatMap(([column, key]) => (key ? column : [])),
  );
  // A field's name in a struct or under a group does not come in unasked, but it does tell the kind.
  return certain.length > 0 ? certain : bestBy((kind) => [...given].filter(fieldFinderOf(kind, settings)));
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
