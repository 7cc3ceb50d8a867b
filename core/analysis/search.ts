import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Quantity } from '../fields/field';
import { allowed } from '../fields/field';
import { bisect } from '../math/bisect';
import { clamp } from '../math/scalar';

// Least squares over a few fields at once, by Levenberg and Marquardt's method. A step is measured in each field's own
// slider range. A bounce makes the error jump, so a step that makes it worse is never taken.

export interface SearchPoint {
  readonly values: readonly number[];
  readonly residuals: readonly number[];
  /** The sum of their squares. */
  readonly cost: number;
}

export interface Search {
  readonly fields: readonly Quantity[];
  residualsAt(values: readonly number[]): readonly number[];
}

export const spanOf = ({ slider }: Quantity): number => slider[1] - slider[0];

/** The same quantity, with a slider that goes well past a value that is beyond it. */
export function stretchedTo<Of extends Quantity>(field: Of, value: number): Of {
  const [low, high] = field.slider;
  if (value >= low && value <= high) return field;
  return {
    ...field,
    slider: [clamp(Math.min(low, 2 * value), ...field.limit), clamp(Math.max(high, 2 * value), ...field.limit)],
  };
}

export function attempt({ fields, residualsAt }: Search, wanted: readonly number[]): SearchPoint {
  const values = fields.map((field, index) => allowed(field, wanted[index] ?? 0));
  const residuals = residualsAt(values);
  return { values, residuals, cost: residuals.reduce((sum, residual) => sum + residual * residual, 0) };
}

/** Of a slider's range. It is wide enough to see the trend over the small jumps that ticks make. */
const PROBE = 2e-4;
const MAX_STEPS = 30;
const MAX_RETRIES = 7;
/** A step that gains less than this share of the cost is the last. */
const STALLED = 1e-4;

/** A row for each field: how each residual changes over its slider's range. */
function slopesAt(search: Search, at: SearchPoint): Matrix {
  const rows = search.fields.map((field, index) => {
    const value = at.values[index] ?? 0;
    const nudge = field.integer ? 1 : spanOf(field) * PROBE;
    const step = value + nudge > field.limit[1] ? -nudge : nudge;
    const { residuals } = attempt(search, at.values.with(index, value + step));
    return residuals.map((residual, which) => ((residual - (at.residuals[which] ?? 0)) / step) * spanOf(field));
  });
  return new Matrix(rows);
}

/** Goes downhill from a trial, on all of the fields together, until it is `done` or gains no more. */
export function descend(search: Search, start: SearchPoint, done: (trial: SearchPoint) => boolean): SearchPoint {
  let [best, damping] = [start, 1e-4];
  for (let steps = 0; steps < MAX_STEPS && !done(best); steps++) {
    const slopes = slopesAt(search, best);
    const curvature = slopes.mmul(slopes.transpose());
    const gradient = slopes.mmul(Matrix.columnVector([...best.residuals]));
    const steepest = Math.max(...curvature.diag());
    if (!(steepest > 0 && Number.isFinite(steepest))) break;

    const from = best;
    for (let retries = 0; retries < MAX_RETRIES && best === from; retries++) {
      const damped = Matrix.add(curvature, Matrix.eye(curvature.rows).mul(damping * steepest));
      const step = new CholeskyDecomposition(damped.add(damped.transpose()).div(2)).solve(gradient).to1DArray();
      const trial = attempt(
        search,
        search.fields.map((field, index) => (from.values[index] ?? 0) - (step[index] ?? 0) * spanOf(field)),
      );
      if (trial.cost < from.cost) best = trial;
      damping = best === from ? damping * 10 : Math.max(1e-9, damping / 10);
    }
    if (from.cost - best.cost <= STALLED * from.cost) break;
  }
  return best;
}

/** Goes straight from a trial that is `fine` toward some values, as far as it stays so. */
export function furthestToward(
  search: Search,
  from: SearchPoint,
  to: readonly number[],
  halvings: number,
  fine: (trial: SearchPoint) => boolean,
): SearchPoint {
  let furthest = from;
  bisect(0, 1, halvings, (share) => {
    const values = from.values.map((value, index) => value + ((to[index] ?? value) - value) * share);
    const trial = attempt(search, values);
    if (fine(trial)) furthest = trial;
    return furthest === trial;
  });
  return furthest;
}

/** Points that fill the sliders' ranges evenly, however many are taken: the R sequence of Roberts. */
export function spreadOver(fields: readonly Quantity[], count: number): number[][] {
  let ratio = 2;
  for (let round = 0; round < 20; round++) ratio = (1 + ratio) ** (1 / (fields.length + 1));
  return Array.from({ length: count }, (_, point) =>
    fields.map((field, axis) => field.slider[0] + ((0.5 + point / ratio ** (axis + 1)) % 1) * spanOf(field)),
  );
}

/** The fewest digits, field by field, that are still `fine`. */
export function roundedOff(search: Search, exact: SearchPoint, fine: (trial: SearchPoint) => boolean): SearchPoint {
  return search.fields.reduce((best, { step }, index) => {
    const value = best.values[index] ?? 0;
    for (let decimals = -Math.floor(Math.log10(step)); decimals <= 6; decimals++) {
      const scaled = value * 10 ** decimals;
      const candidates = [Math.round(scaled), Math.floor(scaled) + Math.ceil(scaled) - Math.round(scaled)];
      for (const candidate of candidates) {
        const trial = attempt(search, best.values.with(index, Number((candidate / 10 ** decimals).toPrecision(12))));
        if (fine(trial)) return trial;
      }
    }
    return best;
  }, exact);
}
