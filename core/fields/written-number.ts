import { fail, type Result, succeed } from '../base/result';
import { tidy } from '../math/scalar';
import { intervalFactor, type Unit, unitFactor } from './units';

// Numbers as tables and the engine write them. Unlike a typed entry they hold no sums: `3-4` is a range, not -1.

/** The decimal mark of a file. With `unknown`, a number that depends on it is refused. */
export type DecimalMark = 'point' | 'comma' | 'unknown';

const WRITTEN = /^([+-]?)\s*([.,]?\d[\d.,'’\s]*?)(e[+-]?\d+)?\s*([a-z°%×][a-z/²]*)?$/i;
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.\d*)?$/;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d*)?$/;
const MAX_LENGTH = 60;

const partsOf = (text: string): readonly (string | undefined)[] =>
  (text.length <= MAX_LENGTH && WRITTEN.exec(text.trim().replace('−', '-'))) || [];

/** The mark that this text proves its file to use, if any: `3,5` does, and `1,800` does not. */
function provenMark(text: string): DecimalMark {
  const digits = partsOf(text)[2] ?? '';
  const [point, comma] = [WITH_POINT.test(digits), WITH_COMMA.test(digits)];
  return point === comma ? 'unknown' : point ? 'point' : 'comma';
}

/** Of a table. A spreadsheet parts its cells with semicolons just where it has decimal commas, but a script may write points between them. */
export function decimalMarkOf(cells: readonly string[], hasSemicolons = false): DecimalMark {
  const proven = new Set(cells.map(provenMark));
  if (proven.has('comma') !== proven.has('point')) return proven.has('comma') ? 'comma' : 'point';
  const unclear = cells.filter((cell) => EITHER_WAY.test(partsOf(cell)[2] ?? ''));
  if (proven.has('comma') || unclear.some((cell) => !hasSemicolons || cell.includes('.'))) return 'unknown';
  return hasSemicolons ? 'comma' : 'point';
}

/** Of what is typed into the editor, which itself shows numbers with a point. */
export const typedMarkOf = (text: string): DecimalMark => (text.includes(',') ? decimalMarkOf([text]) : 'point');

/** `assumedUnit` is the one in its column's heading. */
export function readWrittenNumber(text: string, unit: Unit, mark: DecimalMark, assumedUnit?: string): Result<number> {
  const [, sign = '', digits = '', exponent = '', suffix] = partsOf(text);
  if (digits === '' || !(WITH_POINT.test(digits) || WITH_COMMA.test(digits))) return fail(`“${text}” is not a number.`);
  if (mark === 'unknown' && EITHER_WAY.test(digits)) {
    const [whole, fraction] = [digits.replace(/[.,]/, ''), String(Number(digits.replace(',', '.')))];
    const clear = EITHER_WAY.test(fraction) ? `${whole} or ${fraction}0` : 'one of those';
    return fail(`“${text}” could be ${whole} or ${fraction}. Write ${clear}, or choose the decimal mark.`);
  }
  const proven = provenMark(text);
  const decimal = (proven === 'unknown' ? mark : proven) === 'comma' ? ',' : '.';
  const plain = digits.replace(/\D/g, (character) => (character === decimal ? '.' : ''));
  // Unreal's C++ writes floats as `2.5f`.
  const written = (suffix?.toLowerCase() === 'f' ? undefined : suffix) ?? assumedUnit;
  const factor = written === undefined ? 1 : unitFactor(unit, written);
  const amount = narrow(Number(sign + plain + exponent));
  const seconds = amount * (intervalFactor(unit, written ?? '') ?? 0);
  if (seconds > 0) return succeed(tidy(1 / seconds));
  if (factor === undefined) return fail(`“${text}” is in ${written}, which does not fit here.`);
  return succeed(factor === 1 ? amount : tidy(amount * factor));
}

/** A float that was printed as a double, such as 0.60000002384185791, is the short number that it was typed as. */
export function narrow(value: number): number {
  const float = Math.fround(value);
  if (Number.isInteger(value) || !(Math.abs(float - value) <= Math.abs(value) * 1e-14)) return value + 0;
  // Printing is slow, and one with so few digits, such as 0.25, is short already.
  if (Math.abs(value) < 1000 && Math.round(value * 1000) / 1000 === value) return value;
  const shortest = [6, 7, 8].map((digits) => Number(value.toPrecision(digits))).find((n) => Math.fround(n) === float);
  return shortest ?? value;
}
