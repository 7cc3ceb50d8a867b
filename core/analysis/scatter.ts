import { limitStudy } from '../kinds/budget';
import type { Measurement, Metrics, ScenarioType, SimulationInput, Study } from '../kinds/kind';
import { chance, withinCone } from '../math/chance';
import type { Vector } from '../math/vector';
import { withAim } from './aim';
import { measureOf } from './measure';

/** Many runs of one scenario. NaN stands for a thing that did not occur. */
export interface Batch {
  /** The number of its first run. */
  readonly from: number;
  readonly count: number;
  readonly metrics: Readonly<Record<string, Float64Array>>;
  /** X, Y and Z of where things ended, and the number of the run, for as many as were asked for. */
  readonly ends: Float32Array;
}

export interface Share {
  readonly from: number;
  readonly count: number;
  /** The runs in all the shares of the study. */
  readonly total?: number;
  /** At most this many ends are kept. */
  readonly ends: number;
}

/** A type gives its metrics in one order, and this walk is far quicker than looking each one up. */
function fillRow(columns: readonly Float64Array[], row: number, metrics: Metrics): void {
  let column = 0;
  for (const name in metrics) (columns[column++] as Float64Array)[row] = metrics[name] ?? Number.NaN;
}

/** It takes only numbers and lists. An object that differs in shape from batch to batch would have V8 compile it for each. */
function fillRows(
  columns: readonly Float64Array[],
  count: number,
  mostEnds: number,
  from: number,
  measure: (run: number) => Measurement,
): number[] {
  const ends: number[] = [];
  for (let row = 0; row < count; row++) {
    const measured = measure(from + row);
    fillRow(columns, row, measured.metrics);
    if (ends.length < 4 * mostEnds) for (const end of measured.ends) ends.push(...end, from + row);
  }
  return ends;
}

function runBatch(
  type: ScenarioType,
  given: SimulationInput,
  share: Share,
  inputOf: (input: SimulationInput, run: number) => SimulationInput,
): Batch {
  const input = type.cost?.sample ? { ...given, sampled: type.cost.sample.run(given) } : given;
  const { from, count, total = count } = share;
  const first = measureOf(type, inputOf(input, from));
  const names = Object.keys(first.metrics);
  // Only the study's very first run decides, so that the outcome does not depend on how it was shared out.
  if (from === 0) limitStudy(total, first.steps ?? 0, names.length, 'the number of runs');
  const columns = names.map(() => new Float64Array(count));
  const ends = fillRows(columns, count, share.ends, from, (run) =>
    run === from ? first : measureOf(type, inputOf(input, run)),
  );
  return {
    from,
    count,
    metrics: Object.fromEntries(names.map((name, index) => [name, columns[index] as Float64Array])),
    ends: Float32Array.from(ends),
  };
}

/** A direction, as forward, right and up of the aim. Every direction within the cone is equally likely. */
export const aimError = (seed: number, run: number, halfAngle: number): Vector =>
  withinCone(halfAngle, chance(seed, 2 * run), chance(seed, 2 * run + 1));

export interface Scattering {
  readonly seed: number;
  /** Degrees from the aim. */
  readonly halfAngle: number;
}

const ROLLS = 2 ** 30;

export const scattering: Study<SimulationInput, Share & Scattering, Batch> = {
  id: 'scatter',
  run(given, part, type) {
    const { seed, halfAngle } = part;
    return runBatch(type, given, part, (input, run) => {
      const rolled = type.scatter?.reroll?.(input, Math.floor(chance(seed, -1 - run) * ROLLS)) ?? input;
      return type.scatter?.withAimError(rolled, aimError(seed, run, halfAngle)) ?? rolled;
    });
  },
};

/** Degrees. Every aim from one spot is this grid. */
export const REACH_GRID = { pitch: [-60, 86], step: 2 } as const;
const YAWS = 360 / REACH_GRID.step;
export const REACH_COUNT = YAWS * ((REACH_GRID.pitch[1] - REACH_GRID.pitch[0]) / REACH_GRID.step + 1);

export const reachAim = (run: number): { pitch: number; yaw: number } => ({
  pitch: REACH_GRID.pitch[0] + REACH_GRID.step * Math.floor(run / YAWS),
  yaw: REACH_GRID.step * (run % YAWS) - 180,
});

export const reaching: Study<SimulationInput, Share, Batch> = {
  id: 'reach',
  run: (given, part, type) =>
    runBatch(type, given, part, (input, run) => withAim(type, input, reachAim(run).pitch, reachAim(run).yaw)),
};

/** Splits `count` runs. The ends that are kept, `ends` in all, are shared out evenly. */
export const sharesOf = (count: number, size: number, ends = 0): Share[] =>
  Array.from({ length: Math.ceil(count / size) }, (_, index) => {
    const runs = Math.min(size, count - index * size);
    return { from: index * size, count: runs, total: count, ends: Math.ceil((ends * runs) / count) };
  });
