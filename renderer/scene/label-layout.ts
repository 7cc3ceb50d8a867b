import { clamp } from '#core/math/scalar';
import type { Pixel } from './lens';

export interface Rectangle extends Pixel {
  readonly width: number;
  readonly height: number;
}

/** Where a label goes, and the point on its edge that is nearest to what it names. */
export interface LabelPlacement {
  readonly box: Rectangle;
  readonly tether: Pixel;
}

/** px between a label and anything else. */
const GAP = 2;

/** Directions on screen, in order of preference. */
const AROUND: readonly (readonly [number, number])[] = [
  [0, -1],
  [1, -1],
  [-1, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
];

export const overlaps = (a: Rectangle, b: Rectangle): boolean =>
  a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP && a.y < b.y + b.height + GAP && b.y < a.y + a.height + GAP;

export const holds = ({ x, y, width, height }: Rectangle, point: Pixel): boolean =>
  point.x >= x && point.y >= y && point.x <= x + width && point.y <= y + height;

export function distanceToLine(point: Pixel, from: Pixel, to: Pixel): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const share = clamp(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y || 1), 0, 1);
  return Math.hypot(from.x + share * x - point.x, from.y + share * y - point.y);
}

const fitsIn = (box: Rectangle, frame: Rectangle): boolean =>
  box.x >= frame.x + GAP &&
  box.y >= frame.y + GAP &&
  box.x + box.width <= frame.x + frame.width - GAP &&
  box.y + box.height <= frame.y + frame.height - GAP;

/** The first free place for a label, trying each distance from its point in turn. Null if there is no room. */
export function placeLabel(
  point: Pixel,
  { width, height }: Pick<Rectangle, 'width' | 'height'>,
  options: { readonly distances: readonly number[]; readonly below: boolean },
  taken: readonly Rectangle[],
  frame: Rectangle,
): LabelPlacement | null {
  for (const distance of options.distances) {
    for (const [across, down] of AROUND) {
      const upright = options.below ? -down : down;
      const reach = distance / Math.hypot(across, down);
      const tether = { x: point.x + across * reach, y: point.y + upright * reach };
      const box = {
        x: Math.round(tether.x + ((across - 1) * width) / 2),
        y: Math.round(tether.y + ((upright - 1) * height) / 2),
        width,
        height,
      };
      if (fitsIn(box, frame) && !taken.some((other) => overlaps(box, other))) return { box, tether };
    }
  }
  return null;
}
