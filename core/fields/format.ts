import { isList, type Json, quote } from '../base/json';
import { type Unit, withUnit } from './units';

/** For text that is read back. Unreal's floats hold seven digits, so a widened 0.60000002384185791 is the 0.6 that it was. */
export const exactNumber = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));

/** `2.783`, `0.0167`. Up to four decimals are someone's choice, and stay. More are left over from arithmetic. */
export function formatNumber(value: number): string {
  const exact = Number(exactNumber(value));
  if (Number(exact.toFixed(4)) === exact) return String(exact);
  return String(Number(Math.abs(exact) < 0.1 ? exact.toPrecision(3) : exact.toFixed(3)));
}

/** As `toFixed`, but what rounds to zero has no sign. */
export const formatFixed = (value: number, decimals: number): string =>
  value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');

/** `2.5 s`, `45°` */
export const formatAmount = (value: number, unit: Unit): string => withUnit(formatNumber(value), unit);

/** `0, 12.5, 88` */
export const formatAxes = (axes: Json | undefined): string =>
  (isList(axes) ? axes : []).map((axis) => (typeof axis === 'number' ? formatNumber(axis) : quote(axis))).join(', ');

export const formatMetres = (centimetres: number, decimals = 1): string =>
  `${formatFixed(centimetres / 100, decimals)} m`;

/** The decimals of a measure that a designer can use, in its own unit: whole centimetres, and hundredths of a second. */
export function decimalsOf(unit: Unit, small = false): number {
  if (unit === 'cm') return small ? 1 : 0;
  return unit === 's' || unit === '' || unit === '×' ? 2 : 1;
}

/** A measured amount, to the precision that a designer can use, or with `more` decimals than that. */
export function formatMeasure(value: number, unit: Unit, small = false, more = 0): string {
  if (unit === 'cm') {
    const isShort = small || (Math.abs(value) < 10 && value !== 0);
    return isShort ? `${formatFixed(value, 1 + more)} cm` : formatMetres(value, 2 + more);
  }
  const fixed = formatFixed(value, decimalsOf(unit) + more);
  return withUnit(unit === 's' ? fixed : Number(fixed), unit);
}

/** Past this, the difference is the rounding of arithmetic. */
const MOST_SHARE_DECIMALS = 10;

/** A share from 0 to 1 in percent, with no sign. It takes more decimals where it would round to all or to none. */
export function percentOf(share: number, decimals = 1): string {
  for (let places = decimals; places <= MOST_SHARE_DECIMALS; places++) {
    const percent = formatFixed(100 * share, places);
    if (Number(percent) !== 0 && Number(percent) !== 100) return percent;
  }
  return formatFixed(100 * share, decimals);
}

/** `50%`, `99.5%`, `99.995%` */
export const formatShare = (share: number, decimals = 1): string =>
  `${percentOf(share, decimals).replace(/\.0*$|(?<=\.\d*[1-9])0+$/, '')}%`;

/** `1 file`, `2 files` */
export const countOf = (count: number, singular: string, plural = `${singular}s`): string =>
  `${count} ${count === 1 ? singular : plural}`;

/** `a grenade`, `an enemy` */
export const withArticle = (noun: string, article: 'a' | 'A' = 'a'): string =>
  `${article}${/^[aeiou]/i.test(noun) ? 'n' : ''} ${noun}`;

/** `16,384`, `50 million` */
export function formatCount(count: number): string {
  if (count > 0 && count % 1e9 === 0) return `${count / 1e9} billion`;
  return count > 0 && count % 1e6 === 0 ? `${count / 1e6} million` : count.toLocaleString('en-US');
}

const inWords = new Intl.ListFormat('en-GB');

/** `a, b and c`, or `a, b and 7 more` */
export const listSome = (names: readonly string[], most = 8): string =>
  inWords.format(names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names);
