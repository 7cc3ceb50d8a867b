import { fail, type Result, succeed } from '#core/base/result';
import type { Settings } from '#core/document/settings';
import { withArticle } from '#core/fields/format';
import { didYouMean, plainName } from '#core/fields/suggest';
import { unitNamed } from '#core/fields/units';
import type { DecimalMark } from '#core/fields/written-number';
import type { AssetKind } from '#core/kinds/kind';
import { UNDER } from '#core/sheets/headings';
import { type LayoutChoices, ROLES, type Sheet, type Tab } from '#core/sheets/sheet';
import { destinationsOf } from '#core/unreal/import/destinations';
import type { TunedChoice } from '#core/unreal/import/keep-tuned';
import type { Mapping } from '#core/unreal/import/mapping';
import { namesOfTabs, type ReadOptions, tabsWithTables, whyNoTables } from '#core/unreal/import/read-sheets';
import { UsageError } from './failure';

export interface ImportOptions extends LayoutChoices {
  /** A workbook's tabs. */
  readonly sheet?: readonly string[];
  readonly row?: readonly string[];
  readonly unit?: readonly string[];
  readonly kind?: string;
  readonly class?: string;
  readonly previewAs?: string;
  readonly table?: string;
  readonly tuned?: TunedChoice;
  readonly map: readonly string[];
  readonly name?: string;
  readonly decimal?: DecimalMark;
  readonly remember?: boolean;
  readonly keepExtra?: boolean;
  readonly dryRun?: boolean;
}

export type Pair = readonly [column: string, field: string];

export function parsePair(argument: string): Pair {
  const [, column, field = ''] = /^(.+)=(.*)$/s.exec(argument) ?? [];
  if (!column) throw new UsageError(`“${argument}” is not of the form Column=Field.`);
  return [column.trim(), field.trim()];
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
