import { memoize } from '../../base/memoize';
import { tidy } from '../../math/scalar';
import { unitOf } from '../headings';
import type { Cell } from '../sheet';
import { attributeOf, type Element, elementsAt, textOf } from './xml';

// What one cell of a workbook holds, by its type, its formula and its number format.

/** How a number is shown: as a date, or multiplied and in a unit. */
type NumberFormat = 'date' | { readonly unit: string; readonly times: number } | undefined;

/** What the cells of every sheet refer to. */
export interface Shared {
  readonly strings: readonly string[];
  /** By style. */
  readonly formats: readonly NumberFormat[];
  /** A script wrote the file, and left its formulas for Excel to work out. */
  readonly awaitsCalculation: boolean;
}

const PERCENT = { unit: '%', times: 100 };
const STOCK_PERCENTAGES = /^(9|10)$/;
const STOCK_DATES = /^(1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/;
/** Text in quotes, or one escaped character. */
const LITERAL = /"([^"]*)"|\\(.)/g;

function formatOf(code: string): NumberFormat {
  // The first section is for positive numbers. Colours, conditions and padding show nothing.
  const [section = ''] = code.replace(/\[(?![hms]+\])[^\]]*\]|[_*]./gi, '').split(';');
  const pattern = section.replace(LITERAL, '').replace(/General/i, '0');
  if (pattern.includes('%')) return PERCENT;
  if (!/[0#?]/.test(pattern.replace(/s\.0+/i, 's')) && /[ymdhs]/i.test(pattern)) return 'date';
  const unit = unitOf(
    section.replace(/"([^"]*)"|\\(.)|General|[0#?.,]/gi, (_, quoted = '', escaped = '') => quoted + escaped).trim(),
  );
  // Each comma after the digits shows thousands.
  const thousands = /[0#](,+)(?![0#,])/.exec(pattern)?.[1]?.length ?? 0;
  return unit === undefined ? undefined : { unit, times: 1000 ** -thousands };
}

export function formatsOf(styles: Element): NumberFormat[] {
  const codes = new Map(
    elementsAt(styles, 'styleSheet', 'numFmts', 'numFmt').map((format) => [
      attributeOf(format, 'numFmtId'),
      formatOf(attributeOf(format, 'formatCode') ?? ''),
    ]),
  );
  return elementsAt(styles, 'styleSheet', 'cellXfs', 'xf').map((style) => {
    const id = attributeOf(style, 'numFmtId') ?? '';
    if (codes.has(id)) return codes.get(id);
    return STOCK_PERCENTAGES.test(id) ? PERCENT : STOCK_DATES.test(id) ? 'date' : undefined;
  });
}

/** Text that has several styles comes in runs. A control character is written as `_x000D_`. */
export const stringOf = (item: Element | undefined): string =>
  [...elementsAt(item, 't'), ...elementsAt(item, 'r', 't')]
    .map(textOf)
    .join('')
    .replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** Days from Excel's day 0 to 1970. */
const EPOCH = 25_569;
const LAST_DAY = 2_958_465;
const CLOCK = { hour: '2-digit', minute: '2-digit', second: '2-digit', fractionalSecondDigits: 3 } as const;
/** Swedish writes days and times as ISO 8601 does. Each is made on first use, as that is slow. */
const isoFormat = memoize((parts: object) => new Intl.DateTimeFormat('sv', { timeZone: 'UTC', ...parts }));
const DAY = { dateStyle: 'short' };

function numberCell(amount: number, format: NumberFormat): Cell {
  // Excel keeps 15 digits, and what lies beyond is the noise of its sums.
  const value = Number(amount.toPrecision(15));
  if (format !== 'date') return format ? { value: tidy(value * format.times), unit: format.unit } : { value };
  if (!(value >= 0 && value <= LAST_DAY)) return { value: '#####' };
  return {
    value: isoFormat(value < 1 ? CLOCK : DAY)
      .format(Math.round((value - EPOCH) * 86_400_000))
      .replace(',', '.'),
  };
}

/** Null for a blank. `formula` is that of the cell, or of the array that it is part of. */
export function cellOf(element: Element, formula: Element | undefined, shared: Shared): Cell | null {
  const [type, written] = [attributeOf(element, 't') ?? 'n', textOf(elementsAt(element, 'v')[0])];
  const isMissing = written === '' && !(type === 'str' && 'v' in element) && type !== 'inlineStr';
  // Such a script stores 0 where it has no result.
  if (formula && (isMissing || (shared.awaitsCalculation && written === '0')))
    return { value: `=${textOf(formula) || '…'}`, isUncalculated: true };
  if (type === 'inlineStr') return { value: stringOf(elementsAt(element, 'is')[0]) };
  if (written === '') return null;
  if (type === 's') return { value: shared.strings[Number(written)] ?? '' };
  if (type === 'b') return { value: written === '1' };
  return type === 'n' && Number.isFinite(Number(written))
    ? numberCell(Number(written), shared.formats[Number(attributeOf(element, 's') ?? 0)])
    : { value: written };
}
