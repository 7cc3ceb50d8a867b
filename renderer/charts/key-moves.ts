import { greatest, pairs } from 'd3-array';
import type { CurveAxis, CurveField, Range } from '#core/fields/field';
import type { Curve, CurveKey } from '#core/math/curve';
import { clamp, roundTo, tidy } from '#core/math/scalar';

// Where a curve's keys may go under the pointer and the arrow keys.

export type CurveAxes = Pick<CurveField, 'x' | 'y'>;

/** The step with Shift or Alt held. It is also the least gap that an edit leaves between two keys. */
export const fineStep = ({ step, integer }: CurveAxis): number => (integer ? 1 : step / 10);

/** The x that a key may take without passing its neighbours. */
export function roomOf(axis: CurveAxis, curve: Curve, index: number): Range {
  const [before = -Infinity, own = 0, after = Infinity] = [-1, 0, 1].map((side) => curve[index + side]?.[0]);
  const ends = [tidy(before + fineStep(axis)), tidy(after - fineStep(axis))] as const;
  return [Math.max(axis.limit[0], Math.min(own, ends[0])), Math.min(axis.limit[1], Math.max(own, ends[1]))];
}

/** The key goes as near to x and y as its neighbours and the limits let it, and keeps its interpolation. */
export function moveKey(axes: CurveAxes, curve: Curve, index: number, x: number, y: number): Curve {
  const shape = curve[index]?.[2];
  const at = [clamp(x, ...roomOf(axes.x, curve, index)), clamp(y, ...axes.y.limit)] as const;
  return curve.with(index, shape ? [...at, shape] : at);
}

/** For a key that is added without the pointer: the middle of the gap `after` a key, or else of the widest gap in sight. */
export function freeSpot(axis: CurveAxis, curve: Curve, [from, to]: Range, after?: CurveKey): number | undefined {
  const [low, high] = [Math.max(from, axis.limit[0]), Math.min(to, axis.limit[1])];
  const gaps = pairs([low, ...curve.map(([x]) => x).filter((x) => x > low && x < high), high]).flatMap(
    ([start, end]) => {
      const middles = [axis.step, fineStep(axis)].map((step) => roundTo((start + end) / 2, step));
      const middle = middles.find((x) => x > start && x < end);
      return middle === undefined ? [] : { start, middle, width: end - start };
    },
  );
  return (gaps.find(({ start }) => start === after?.[0]) ?? greatest(gaps, ({ width }) => width))?.middle;
}
