import { fail, type Result, succeed } from '#core/base/result';
import { sampleOf } from '#core/base/text-encoding';
import type { Settings } from '#core/document/settings';
import { listSome, withArticle } from '#core/fields/format';
import { didYouMean, plainName } from '#core/fields/suggest';
import { unitNamed } from '#core/fields/units';
import { decimalMarkOf } from '#core/fields/written-number';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { AssetKind } from '#core/kinds/kind';
import { destinationsOf } from '#core/unreal/import/destinations';
import { doubtAboutUnit } from '#core/unreal/import/doubts';
import { UNDER } from '#core/unreal/import/headings';
import { likelyKinds, type Mapping, type Matched } from '#core/unreal/import/mapping';
import type { RowPlan } from '#core/unreal/import/plan-import';
import { namesOfTabs, type ReadOptions, tabsWithTables, whyNoTables } from '#core/unreal/import/read-sheets';
import { type LayoutChoices, ROLES, type Sheet, type Tab } from '#core/unreal/import/sheet';
import { suggestMatches } from '#core/unreal/import/suggestions';
import { UsageError } from './failure';

export type Pair = readonly [column: string, field: string];

export function parsePair(argument: string): Pair {
  const [, column, field = ''] = /^(.+)=(.*)$/s.exec(argument) ?? [];
  if (!column) throw new UsageError(`“${argument}” is not of the form Column=Field.`);
  return [column.trim(), field.trim()];
}

export function kindFor(sheet: Sheet, settings: Settings, asked: string | undefined): AssetKind {
  const [kind, ...rivals] = asked ? ASSET_KINDS.filter(({ id }) => id === asked) : likelyKinds(sheet, settings);
  const choices = (kind ? [kind, ...rivals] : ASSET_KINDS).map(({ id }) => id).join(', ');
  if (!kind || rivals.length > 0)
    throw new UsageError(`The columns do not tell what the rows are. Give --kind, as one of ${choices}.`);
  return kind;
}

/** The tabs that are asked for, or the one that has a table. */
export function tabsFor(
  tabs: readonly Tab[],
  settings: Settings,
  reading: ReadOptions,
  asked: readonly string[],
): Result<readonly Tab[]> {
  const isWorkbook = tabs.some((tab) => 'rows' in tab);
  if (asked.length > 0 && !isWorkbook) throw new UsageError('--sheet is for a workbook.');
  const named = asked.map((wanted) => {
    const found =
      tabs.find(({ name }) => name === wanted) ?? tabs.find(({ name }) => plainName(name) === plainName(wanted));
    if (!found) throw new UsageError(`The workbook has no sheet “${wanted}”. It has ${namesOfTabs(tabs)}.`);
    return found;
  });
  if (named.length > 0) return succeed([...new Set(named)]);
  const found = tabs.length > 1 ? tabsWithTables(tabs, settings, reading) : tabs;
  if (found.length > 1)
    throw new UsageError(`Several sheets have a table: ${namesOfTabs(found)}. Choose one or more with --sheet.`);
  return found.length > 0 ? succeed(found) : fail(whyNoTables(tabs, settings, reading));
}

/** A heading may be given without the unit or the group that the rows around it have added. */
export const columnNamed = ({ columns }: Sheet, heading: string): string | undefined =>
  columns.find((one) => one === heading) ??
  columns.find((one) => plainName(one) === plainName(heading)) ??
  columns.find((one) => plainName(one).startsWith(`${plainName(heading)}(`)) ??
  columns.find((one) => plainName(one).endsWith(plainName(UNDER + heading)));

export function refuseUnknownColumns(sheets: readonly Sheet[], pairs: readonly Pair[]): void {
  const [heading] = pairs.find(([column]) => sheets.every((sheet) => columnNamed(sheet, column) === undefined)) ?? [];
  const all = sheets.flatMap(({ columns }) => columns);
  if (heading === undefined) return;
  const isHidden = sheets.some(({ hidden }) => hidden?.some((name) => plainName(name) === plainName(heading)));
  throw new UsageError(
    isHidden
      ? `The column “${heading}” is hidden. Add --hidden to read it.`
      : `The file has no column “${heading}”.${didYouMean(heading, all)}`,
  );
}

export const chosenUnits = (sheet: Sheet, pairs: readonly Pair[]): Map<string, string> =>
  new Map(
    pairs.flatMap(([heading, unit]) => {
      if (unit !== '' && unitNamed(unit) === undefined)
        throw new UsageError(`“${unit}” is no unit that Arcbench knows, as m, m/s, ms and % are.`);
      const column = columnNamed(sheet, heading);
      return column === undefined ? [] : [[column, unit]];
    }),
  );

export const chosenRoles = (said: readonly string[]): LayoutChoices['roles'] =>
  new Map(
    said.map((argument) => {
      const role = ROLES.find((one) => argument.endsWith(`=${one}`));
      if (!role) throw new UsageError(`“${argument}” is not of the form Name=asset or Name=summary.`);
      return [plainName(argument.slice(0, -role.length - 1)), role];
    }),
  );

/** The options that answer what refused rows leave open. */
export function answersTo(plans: readonly RowPlan[], [tab]: readonly Tab[]): string[] {
  const readings = plans.some(({ question }) => question === 'encoding') && tab && 'text' in tab && tab.readings;
  return [
    ...Object.entries(readings || {}).map(([name, text]) => `With --encoding ${name}, it reads: ${sampleOf(text)}`),
    ...plans.flatMap(({ question, name }) =>
      question === 'role' ? `Add --row "${name}=summary" to skip that row, or --row "${name}=asset" to import it.` : [],
    ),
  ];
}

/** What is left out of a sheet, and the options that answer what it leaves open. */
export function adviceOn(matched: Matched, leftOut: readonly string[], settings: Settings): string[] {
  const { sheet, kind, mapping } = matched;
  const maps = [...suggestMatches(matched, settings)].map(([column, key]) => `--map "${column}=${key}"`);
  const fields = new Map(destinationsOf(kind, settings).map(({ key, field }) => [key, field]));
  const numeric = [...mapping.keys()].filter((column) => fields.get(mapping.get(column) ?? '')?.type === 'number');
  const isMarkOpen = (): boolean =>
    decimalMarkOf(
      sheet.rows.flatMap(({ cells }) =>
        numeric.map((column) => cells.get(column)).filter((cell) => typeof cell === 'string'),
      ),
    ) === 'unknown';
  return [
    leftOut.length > 0 && `Columns left out: ${leftOut.join(', ')}.${maps.length > 0 ? ` Try ${maps.join(' ')}` : ''}`,
    sheet.hidden?.length && `Hidden, so left out: ${listSome(sheet.hidden, 20)}. To import them, add --hidden.`,
    ...sheet.skipped.map((line) => `Skipped, as it is no row. ${line}`),
    sheet.summaries?.length && `To import a summary as an asset, add --row "${sheet.summaries[0]}=asset".`,
    ...[...mapping].map(
      ([column, key]) =>
        doubtAboutUnit(sheet, column, fields.get(key)) &&
        `Give the column’s unit with --unit "${column}=UNIT", or --unit "${column}=" for the field’s own.`,
    ),
    sheet.decimal === 'unknown' && isMarkOpen() && 'Give the decimal mark with --decimal point or --decimal comma.',
  ].filter((advice) => typeof advice === 'string');
}

export function chosenMapping(sheet: Sheet, kind: AssetKind, settings: Settings, pairs: readonly Pair[]): Mapping {
  const fields = destinationsOf(kind, settings);
  return new Map(
    pairs.flatMap(([heading, name]) => {
      const column = columnNamed(sheet, heading);
      if (column === undefined) return [];
      const found = fields.find(({ key, field }) => [key, field.label].map(plainName).includes(plainName(name)));
      if (name !== '' && !found) {
        throw new UsageError(
          `${withArticle(kind.id, 'A')} has no field “${name}”.${didYouMean(
            name,
            fields.map(({ key }) => key),
          )}`,
        );
      }
      return [[column, found?.key ?? '']];
    }),
  );
}
