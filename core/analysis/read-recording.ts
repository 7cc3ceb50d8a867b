import Papa from 'papaparse';
import { plainName } from '../fields/suggest';
import { decimalMarkOf, readWrittenNumber } from '../fields/written-number';
import type { PathPoint } from '../flight/trace';
import { distance, horizontalDistance, length, type Vector } from '../math/vector';
import { fail, type Result, succeed } from '../result';
import { limitPassedBy } from './recording-limits';

/** One thing's way through the game. */
export interface Recording {
  readonly name: string;
  readonly points: readonly PathPoint[];
  /** At the first point, where the file has it. */
  readonly velocity?: Vector;
  /** Where the file is of whole ticks. */
  readonly tickRate?: number;
}

const EXPECTED =
  'Expected the lines that “log LogProjectileMovement VeryVerbose” prints (Projectile <name>: … sim (Pos X=… Y=… Z=…, Vel …)), or a CSV with the columns t, x, y and z.';
const MIN_POINTS = 3;

const NUMBER = String.raw`([-+]?[\d.]+(?:e[-+]?\d+)?)`;
const VECTOR = `X=${NUMBER},? Y=${NUMBER},? Z=${NUMBER}`;
const STEP_LINE = new RegExp(
  String.raw`Projectile (.+?): \(Role: (\d+), Iteration (\d+), step ${NUMBER}, \[${NUMBER} / ${NUMBER}\] cur/total\) sim \(Pos ${VECTOR}, Vel ${VECTOR}\)`,
  'i',
);

interface Step {
  /** Of the file, from 1. */
  readonly line: number;
  readonly frame: string | undefined;
  readonly iteration: number;
  /** s into its tick, and the tick's length, each to three decimals. */
  readonly elapsed: number;
  readonly total: number;
  readonly position: Vector;
  readonly velocity: Vector;
}

/** cm. A step that starts this much further on than twice its speed could take it belongs to another flight. */
const JUMP = 100;

const follows = (step: Step, before: Step): boolean =>
  distance(before.position, step.position) <=
  JUMP + 2 * Math.max(length(before.velocity), length(step.velocity)) * Math.max(before.total, step.total);

const faultOn = (line: number, fault: string) => fail(`Line ${line}: ${fault}`);

function stepsByProjectile(lines: readonly string[]): Result<Map<string, Step[]>> {
  const flights = new Map<string, Step[]>();
  const latest = new Map<string, { readonly steps: Step[]; readonly count: number }>();
  for (const [index, line] of lines.entries()) {
    const [, name, role, ...rest] = (line.includes(') sim (') && STEP_LINE.exec(line)) || [];
    const [iteration = 0, stepLength = 0, elapsed = 0, total = 0, x = 0, y = 0, z = 0, ...velocity] = rest.map(Number);
    if (name === undefined || rest.some((text) => Number.isNaN(Number(text)))) continue;
    // In one editor, the server's copy and a client's have the same name.
    const key = `${name} (role ${role}`;
    const step = {
      line: index + 1,
      frame: /\]\[\s*(\d+)\]/.exec(line)?.[1],
      iteration,
      elapsed,
      total,
      position: [x, y, z] as const,
      velocity: velocity as unknown as Vector,
    };
    const times = [stepLength, elapsed, total];
    const fault = times.some((time) => time < 0)
      ? 'its time is below 0.'
      : limitPassedBy({ ...step, t: 0, elapsed: Math.max(...times) });
    if (fault) return faultOn(step.line, fault);
    const { steps = [], count = 0 } = latest.get(key) ?? {};
    const before = steps.at(-1);
    if (before && follows(step, before)) {
      steps.push(step);
      continue;
    }
    // A pooled projectile keeps its name, and so does the first of each play session.
    const next = [step];
    latest.set(key, { steps: next, count: count + 1 });
    flights.set(`${key}${count > 0 ? `, flight ${count + 1}` : ''})`, next);
  }
  return succeed(flights);
}

/** A bounce adds steps within a tick. */
function tickStarts(steps: readonly Step[]): Step[] {
  const [first] = steps;
  const framed = steps.some(({ frame }) => frame !== first?.frame);
  return steps.filter((step, index) => {
    const previous = steps[index - 1];
    if (!previous || !first) return true;
    return framed && step.frame === previous.frame
      ? false
      : step.iteration <= first.iteration && (first.elapsed > 0 || step.elapsed === 0);
  });
}

/** Half of the last decimal of a printed time. */
const PRINTED = 0.00051;
const USUAL_RATES = [60, 30, 120, 20, 90, 144, 240, 50, 100, 10];

/** The log rounds 1/60 to 0.017. In free flight, distance over speed gives the digits back. */
function lengthOf(step: Step, next: Step): number | undefined {
  const speed = Math.hypot(step.velocity[0], step.velocity[1]);
  const time = horizontalDistance(step.position, next.position) / speed;
  return horizontalDistance(step.velocity, next.velocity) < 0.01 && speed > 50 && Math.abs(time - step.total) <= PRINTED
    ? time
    : undefined;
}

function fromSteps(name: string, all: readonly Step[]): Result<Recording> {
  const steps = tickStarts(all);
  const exact = steps.slice(1).map((next, index) => lengthOf(steps[index] as Step, next));
  const known = exact.filter((time) => time !== undefined).sort((a, b) => a - b);
  const [shortest = 0, middle, longest = 0] = [known[0], known[known.length >> 1], known.at(-1)];
  const usualFor = (total: number): number =>
    USUAL_RATES.find((rate) => Math.abs(1 / rate - total) <= PRINTED) ?? 1 / total;
  const tickRate = Math.round(middle ? 1 / middle : usualFor(steps[0]?.total ?? 0));
  const steady = longest - shortest < 1e-4;

  let t = 0;
  const points = steps.map(({ position, total }, index) => {
    const point = { t, position };
    const onRate = Math.abs(1 / tickRate - total) <= PRINTED;
    t += steady && onRate ? 1 / tickRate : (exact[index] ?? (onRate ? 1 / tickRate : total));
    return point;
  });
  for (const [index, step] of steps.entries()) {
    const fault = limitPassedBy({ ...step, t: 0, elapsed: points[index]?.t ?? 0 });
    if (fault) return faultOn(step.line, fault);
  }
  return succeed({ name, points, velocity: steps[0]?.velocity, tickRate });
}

function fromLog(lines: readonly string[]): Result<Recording[]> {
  const flights = stepsByProjectile(lines);
  if (!flights.ok) return flights;
  const read = [...flights.value].map(([name, steps]) => fromSteps(name, steps));
  return read.find((flight) => !flight.ok) ?? succeed(read.flatMap((flight) => (flight.ok ? flight.value : [])));
}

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
/** A spreadsheet's errors, such as #DIV/0!, are not comments. */
const COMMENT = /^#(?![A-Z/0]+[!?]$|N\/A$|#+$)/;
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

function fromTable(name: string, lines: readonly string[]): Result<Recording[]> {
  const found = findHeadings(lines);
  if (!found) return fail(`It has no usable lines. ${EXPECTED}`);
  const { row, delimiter, columns, width, units } = found;
  const rows = Papa.parse<string[]>(lines.slice(row + 1).join('\n'), { delimiter }).data;
  // A column of positions has no thousands, so a mark that is in doubt is the decimal one.
  const mark = decimalMarkOf(rows.flat(), delimiter === ';');
  const points: PathPoint[] = [];
  let velocity: Vector | undefined;

  for (const [index, cells] of rows.entries()) {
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
  const logged = fromLog(lines);
  const read = logged.ok && logged.value.length === 0 ? fromTable(fileName, lines) : logged;
  if (!read.ok) return read;
  const usable = read.value
    .filter(({ points }) => points.length >= MIN_POINTS)
    .sort((a, b) => b.points.length - a.points.length);
  return usable.length > 0 ? succeed(usable) : fail(`It has fewer than ${MIN_POINTS} usable lines. ${EXPECTED}`);
}
