import { tidy } from './scalar';

export type Interpolation = 'linear' | 'cubic' | 'constant';

/** How the curve runs from a key to the next. The tangents are slopes, in y for each x, and only a cubic stretch uses them. */
export type KeyShape = { readonly mode: Interpolation; readonly arrive?: number; readonly leave?: number };

export type CurveKey = readonly [x: number, y: number] | readonly [x: number, y: number, shape: KeyShape];

/** In rising x. */
export type Curve = readonly CurveKey[];

export const modeOf = (key: CurveKey): Interpolation => key[2]?.mode ?? 'linear';

/** The curve's y at `x`. It is level outside its keys, and undefined with none. A cubic stretch may overshoot its keys. */
export function curveAt(curve: Curve, x: number): number | undefined {
  let next = 0;
  while (next < curve.length && (curve[next] as CurveKey)[0] <= x) next++;
  const from = next > 0 ? curve[next - 1] : undefined;
  const to = curve[next];
  if (!from || !to) return (from ?? to)?.[1];
  const mode = modeOf(from);
  if (mode === 'constant') return from[1];
  const width = to[0] - from[0];
  const t = (x - from[0]) / width;
  const rise = to[1] - from[1];
  if (mode === 'linear') return from[1] + rise * t;
  const [first, second, third] = cubicOf(from, to);
  return from[1] + t * (first + t * (second + t * third));
}

/** The factors of t, t² and t³, where t runs from 0 at one key to 1 at the next. */
function cubicOf(from: CurveKey, to: CurveKey): readonly [number, number, number] {
  const [width, rise] = [to[0] - from[0], to[1] - from[1]];
  const leave = (from[2]?.leave ?? 0) * width;
  const arrive = (to[2]?.arrive ?? 0) * width;
  return [leave, 3 * rise - 2 * leave - arrive, leave + arrive - 2 * rise];
}

/** In rising x: each key, and each peak or dip between two. From one to the next, the curve only rises or only falls. */
export const turningPoints = (curve: Curve): number[] =>
  curve.flatMap((from, index) => {
    const to = curve[index + 1];
    if (!to || modeOf(from) !== 'cubic') return from[0];
    const [first, second, third] = cubicOf(from, to);
    // The zeros of its slope, in the form that still holds where the cubic is a parabola.
    const half = -(second + (second < 0 ? -1 : 1) * Math.sqrt(second ** 2 - 3 * third * first));
    const within = [first / half, half / (3 * third)].filter((t) => t > 0 && t < 1).sort((a, b) => a - b);
    return [from[0], ...within.map((t) => from[0] + t * (to[0] - from[0]))];
  });

/** Straight pieces in the drawing of a cubic stretch. */
const CUBIC_PIECES = 16;

/** The corners of its line, which runs level out to `from` and `to`. */
export function curvePoints(curve: Curve, from = Infinity, to = -Infinity): (readonly [x: number, y: number])[] {
  const [first, last] = [curve[0], curve.at(-1)];
  if (!first || !last) return [];
  const inner = curve.flatMap((key, index): [number, number][] => {
    const [[x, y], next, mode] = [key, curve[index + 1], modeOf(key)];
    if (!next || mode === 'linear') return [[x, y]];
    if (mode === 'constant') return [x, next[0]].map((end) => [end, y]);
    return Array.from({ length: CUBIC_PIECES }, (_, piece) => {
      const at = x + ((next[0] - x) * piece) / CUBIC_PIECES;
      return [at, curveAt([key, next], at) ?? y];
    });
  });
  return [
    ...(from < first[0] ? [[from, first[1]] as const] : []),
    ...inner,
    ...(to > last[0] ? [[to, last[1]] as const] : []),
  ];
}

/** A plain pair, unless the key has more to keep. Only a cubic stretch reads the tangents at its two ends. */
export const plainest = (curve: Curve): Curve =>
  curve.map((key, index): CurveKey => {
    const [x, y, { arrive = 0, leave = 0 } = {}] = key;
    const mode = modeOf(key);
    if (mode === 'cubic') return [x, y, { mode, arrive, leave }];
    if (arrive !== 0 && curve[index - 1]?.[2]?.mode === 'cubic') return [x, y, { mode, arrive }];
    return mode === 'linear' ? [x, y] : [x, y, { mode }];
  });

/** With one more key, or with the one at `x` moved. A new key takes the manner and the slope of the stretch that it splits. */
export function withKey(curve: Curve, x: number, y: number): Curve {
  const [before, after] = [curve.filter(([at]) => at < x), curve.filter(([at]) => at > x)];
  const [from, to] = [before.at(-1), after[0]];
  const reach = from && to ? 1e-4 * Math.min(x - from[0], to[0] - x) : 1;
  const slope = ((curveAt(curve, x + reach) ?? 0) - (curveAt(curve, x - reach) ?? 0)) / (2 * reach);
  const tangent = from && to ? tidy(Number(slope.toPrecision(6))) : 0;
  const mode = from ? modeOf(from) : 'linear';
  const shape = curve.find(([at]) => at === x)?.[2] ?? { mode, arrive: tangent, leave: tangent };
  return plainest([...before, [x, y, shape], ...after]);
}
