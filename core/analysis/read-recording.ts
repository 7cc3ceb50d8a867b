import Papa from 'papaparse';
import { fail, type Result, succeed } from '../base/result';
import { plainName } from '../fields/suggest';
import { unitNamed } from '../fields/units';
import { decimalMarkOf, readWrittenNumber } from '../fields/written-number';
import type { PathPoint } from '../flight/trace';
import type { Vector } from '../math/vector';
import { createLogReader, faultOn, MIN_POINTS, type Recording } from './engine-log';
import { limitPassedBy } from './recording-limits';

export type { Recording };

const EXPECTED =
  'Expected the lines that “log LogProjectileMovement VeryVerbose” prints (Projectile <name>: … sim (Pos X=… Y=… Z=…, Vel …)), or a CSV with the columns t, x, y and z.';

const HEADINGS = [
  /^(t|time|times|seconds)$/,
  /^(pos|position|loc|location)?x$/,
  /^(pos|position|loc|location)?y$/,
  /^(pos|position|loc|location)?z$/,
  /^(v|vel|velocity)x$/,
  /^(v|vel|velocity)y$/,
  /^(v|vel|velocity)z$/,
];
const UNITS = ['s', 'cm', 'cm', 'cm', 'cm/s', 'cm/s', 'cm/s'] as const;
const UNIT = /\s*[([](.*)[)\]]\s*$/;
/** A comment, or the code fence of text from a chat. A spreadsheet's errors, such as #DIV/0!, are not comments. */
const COMMENT = /^(```|#(?![A-Z/0]+[!?]$|N\/A$|#+$))/;
/** The headings are looked for among this many lines. */
const HEAD = 50;

function findHeadings(lines: readonly string[]) {
  const candidates = lines.slice(0, HEAD).flatMap((line, row) =>
    [',', ';', '\t'].map((delimiter) => {
      const cells = Papa.parse<string[]>(line, { delimiter }).data[0] ?? [];
      const columns = HEADINGS.map((heading) =>
        cells.findIndex((cell) => heading.test(plainName(cell.replace(UNIT, '')).replaceAll('.', ''))),
      );
      return {
        row,
        delimiter,
        columns,
        width: cells.length,
        units: columns.map((column) => UNIT.exec(cells[column] ?? '')?.[1]),
      };
    }),
  );
  return candidates.find(({ columns }) => columns.slice(0, 4).every((column) => column >= 0));
}

/** By column, the units in a row such as `s,(m),m,-`. Undefined where the row holds anything else. */
function unitsInRow(cells: readonly string[], columns: readonly number[]): (string | undefined)[] | undefined {
  const units = columns.map((column) => cells[column]?.trim().replace(/^[-–—]$|^[([]|[)\]]$/g, '') || undefined);
  return units.every((unit) => unit === undefined || unitNamed(unit) !== undefined) ? units : undefined;
}

function fromTable(name: string, lines: readonly string[]): Result<Recording[]> {
  const found = findHeadings(lines);
  if (!found) return fail(`It has no usable lines. ${EXPECTED}`);
  const { row, delimiter, columns, width } = found;
  const rows = Papa.parse<string[]>(lines.slice(row + 1).join('\n'), { delimiter }).data;
  const under = unitsInRow(rows[0] ?? [], columns);
  const units = found.units.map((unit, which) => unit ?? under?.[which]);
  const clash = under?.findIndex((unit, which) => unit && unitNamed(unit) !== unitNamed(units[which] ?? '')) ?? -1;
  if (clash >= 0)
    return faultOn(row + 2, `it says ${under?.[clash]}, under a heading that says ${units[clash]}. Keep one.`);
  // A column of positions has no thousands, so a mark that is in doubt is the decimal one.
  const mark = decimalMarkOf(rows.flat(), delimiter === ';');
  const points: PathPoint[] = [];
  let velocity: Vector | undefined;

  for (const [index, cells] of rows.entries()) {
    if (index === 0 && under) continue;
    if (cells.every((cell) => cell.trim() === '') || COMMENT.test(cells[0] ?? '')) continue;
    const faultHere = (fault: string) => faultOn(row + index + 2, fault);
    if (cells.slice(width).some((cell) => cell.trim() !== ''))
      return faultHere(
        `it has ${cells.length} cells under ${width} headings. A number with a comma needs quotes, or semicolons between the cells.`,
      );
    const missing = columns.slice(0, 4).findIndex((column) => !cells[column]?.trim());
    if (missing >= 0) return faultHere(`it has no ${'txyz'[missing]}.`);
    const read = columns.map((column, which) => {
      const text = cells[column] ?? '';
      return readWrittenNumber(
        text,
        UNITS[which] ?? '',
        mark !== 'unknown' ? mark : text.includes(',') ? 'comma' : 'point',
        units[which],
      );
    });
    const fault = read.slice(0, 4).find((cell) => !cell.ok);
    if (fault) return faultHere(fault.error);
    const [t = 0, x = 0, y = 0, z = 0, ...speeds] = read.map((cell) => (cell.ok ? cell.value : Number.NaN));
    const passed = limitPassedBy({ position: [x, y, z], velocity: speeds, t, elapsed: t - (points[0]?.t ?? t) });
    if (passed) return faultHere(passed);
    if (t < (points.at(-1)?.t ?? -Infinity))
      return faultHere('its time is earlier than the one before. Keep one flight in a file, in order.');
    if (points.length === 0 && speeds.every(Number.isFinite)) velocity = speeds as unknown as Vector;
    points.push({ t, position: [x, y, z] });
  }
  return succeed([{ name, points, ...(velocity && { velocity }) }]);
}

/** Text that was pasted from a chat or a web page has no-break spaces. */
const linesOf = (text: string): string[] => text.replaceAll('\u00a0', ' ').split(/\r\n|\r|\n/);

export const looksLikeRecording = (text: string): boolean =>
  text.includes(') sim (Pos') || findHeadings(linesOf(text.slice(0, 20_000))) !== undefined;

/** Each projectile of an engine log, the longest first, or the one flight of a CSV. */
export function readRecordings(text: string, fileName: string): Result<Recording[]> {
  const lines = linesOf(text);
  const log = createLogReader();
  for (const line of lines) log.add(line);
  const logged = log.flights();
  return longestFirst(logged.ok && logged.value.length === 0 ? fromTable(fileName, lines) : logged);
}

/** Characters. No line of a flight is nearly so long, and a file with no line breaks must not fill the memory. */
const LONGEST_LINE = 10_000;

/** The same for a log of any size, a piece at a time. */
export async function readLog(pieces: AsyncIterable<string>, projectile?: string): Promise<Result<Recording[]>> {
  const log = createLogReader(projectile);
  let rest = '';
  for await (const piece of pieces) {
    const lines = (rest + piece).split('\n');
    rest = lines.pop()?.slice(-LONGEST_LINE) ?? '';
    for (const line of lines) log.add(line);
  }
  log.add(rest);
  const read = log.flights();
  const isAbsent = projectile !== undefined && read.ok && read.value.length === 0;
  return isAbsent ? fail(`It has no projectile “${projectile}”.`) : longestFirst(read);
}

function longestFirst(read: Result<Recording[]>): Result<Recording[]> {
  if (!read.ok) return read;
  const usable = read.value
    .filter(({ points }) => points.length >= MIN_POINTS)
    .sort((a, b) => b.points.length - a.points.length);
  return usable.length > 0 ? succeed(usable) : fail(`It has fewer than ${MIN_POINTS} usable lines. ${EXPECTED}`);
}
