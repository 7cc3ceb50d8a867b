import { addScaled, scale, type Vector } from '../math/vector';

/** It adds an acceleration of -(linear + quadratic × |v|) × v. */
export interface AirDrag {
  /** Per s. */
  readonly linear: number;
  /** Per cm. */
  readonly quadratic: number;
}

// A step under drag is v' = (v + pull × gain) × kept. That is right to the second order, and exact for quadratic drag
// alone. Adding drag × step, as for any other force, would reverse a fast shot in thick air.

/** Per s, for the velocity that the other forces would give half way through a step. */
export const dragRate = ({ linear, quadratic }: AirDrag, x: number, y: number, z: number): number =>
  linear + quadratic * Math.sqrt(x * x + y * y + z * z);

export const gainOf = (rate: number, step: number): number => step * (1 + (rate * step) / 2);

export const keptOf = ({ linear }: AirDrag, rate: number, step: number): number =>
  1 / (1 + rate * gainOf(linear, step));

/** The velocity after a step under drag, and under `pull`, which is the sum of the other forces. */
export function velocityAfter(velocity: Vector, pull: Vector, drag: AirDrag | null, step: number): Vector {
  if (!drag) return addScaled(velocity, pull, step);
  const halfWay = addScaled(velocity, pull, step / 2);
  const rate = dragRate(drag, halfWay[0], halfWay[1], halfWay[2]);
  return scale(addScaled(velocity, pull, gainOf(rate, step)), keptOf(drag, rate, step));
}

/** cm/s. The speed at which drag balances a pull of this many cm/s². */
export const terminalSpeed = ({ linear, quadratic }: AirDrag, pull: number): number =>
  pull === 0 ? 0 : (2 * pull) / (linear + Math.sqrt(linear ** 2 + 4 * quadratic * pull));
