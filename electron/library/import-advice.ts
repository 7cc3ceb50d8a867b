import { sampleOf } from '#core/base/text-encoding';
import type { Settings } from '#core/document/settings';
import { listSome } from '#core/fields/format';
import { decimalMarkOf } from '#core/fields/written-number';
import type { Tab } from '#core/sheets/sheet';
import { destinationsOf } from '#core/unreal/import/destinations';
import { doubtAboutUnit } from '#core/unreal/import/doubts';
import type { Matched } from '#core/unreal/import/mapping';
import type { ImportPlan } from '#core/unreal/import/plan-import';
import { suggestMatches } from '#core/unreal/import/suggestions';

/** How each encoding would read a file whose own is in doubt. */
export const encodingAdvice = (tab: Tab | undefined): string[] =>
  Object.entries((tab && 'text' in tab && tab.readings) || {}).map(
    ([name, text]) => `With --encoding ${name}, it reads: ${sampleOf(text)}`,
  );

/** The options that answer what refused rows leave open. */
export function answersTo({ rows, tables }: ImportPlan): string[] {
  return [
    ...(rows.some(({ question }) => question === 'encoding') ? encodingAdvice(tables[0]?.tab) : []),
    ...rows.flatMap(({ question, name }) =>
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
    leftOut.length > 0 &&
      !kind.class &&
      `If this is the game’s own table, give --class NAME --preview-as ${kind.id} instead. Every column then comes in and goes back, and none of Arcbench’s defaults applies.`,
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
