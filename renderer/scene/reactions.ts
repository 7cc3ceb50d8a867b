import { yawOf } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import type { Vector } from '#core/math/vector';
import type { FigurePose } from './Figure';

/** s. All of this is for the eye, and changes no result. */
const FLINCH_TIME = 0.4;
const FALL_TIME = 0.55;
const FLASH_TIME = 0.15;

/** One that was down before the run began. */
export const FALLEN = { tilt: { angle: 90, yaw: 0 } };

/** How a figure takes a hit that came `since` seconds ago along `push`: it flinches and recovers, or it falls. */
export function reactionTo(since: number, push: Vector, isFatal: boolean): Pick<FigurePose, 'tilt' | 'flash'> {
  if (!(since > 0)) return {};
  const flinch = Math.min(1, since / FLINCH_TIME);
  const angle = isFatal ? 90 * Math.min(1, since / FALL_TIME) ** 1.6 : 95 * flinch * (1 - flinch) ** 2;
  return { tilt: { angle, yaw: yawOf(push) }, flash: clamp(1 - since / FLASH_TIME, 0, 1) };
}
