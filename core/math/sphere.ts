import { dot, type Vector } from './vector';

/** The times at which a point that moves steadily from `offset` enters and leaves a sphere about the origin. Null if it never does. */
export function timesWithin(radius: number, offset: Vector, velocity: Vector): readonly [number, number] | null {
  const [square, closing, outside] = [
    dot(velocity, velocity),
    -dot(offset, velocity),
    dot(offset, offset) - radius ** 2,
  ];
  if (square === 0) return outside <= 0 ? [-Infinity, Infinity] : null;
  const spread = Math.sqrt(closing ** 2 - square * outside);
  return spread >= 0 ? [(closing - spread) / square, (closing + spread) / square] : null;
}
