import { randomStream } from '../../math/random-stream';
import { type Axes, toWorld } from '../../math/rotator';
import { radians } from '../../math/scalar';
import { addScaled, type Vector } from '../../math/vector';
import { foldedAngle, steadyAngle } from './cone';
import type { Volley } from './volley-fields';

// The volley builder. It is pure geometry, and knows nothing of projectiles or flight.

export interface Muzzle {
  readonly origin: Vector;
  /** A unit vector. */
  readonly direction: Vector;
}

export const fanArc = ({ AnglePerProjectile, Count, MaxArc }: Volley): number =>
  Math.min(AnglePerProjectile * (Count - 1), MaxArc);

export const lineWidth = ({ SpacingPerProjectile, Count, MaxWidth }: Volley): number =>
  Math.min(SpacingPerProjectile * (Count - 1), MaxWidth);

/** The shots go all the way round. */
export const isRing = (volley: Volley): boolean =>
  volley.Count > 1 && (volley.Pattern === 'Radial' || (volley.Pattern === 'Fan' && fanArc(volley) >= 360));

/** The aim, turned to the right about its own up axis. */
export const turned = (aim: Axes, angle: number): Vector =>
  toWorld(aim, [Math.cos(radians(angle)), Math.sin(radians(angle)), 0]);

/** Where each shot starts and which way it flies. A Fan and a Parallel list them from left to right. */
export function buildVolley(volley: Volley, origin: Vector, aim: Axes, seed: number, steady = false): Muzzle[] {
  const { Pattern, Count, SpawnDistance } = volley;
  const random = randomStream(seed);
  const from = (start: Vector, direction: Vector): Muzzle => ({
    origin: addScaled(start, direction, SpawnDistance),
    direction,
  });
  if (Count === 1) return [from(origin, aim.forward)];

  return Array.from({ length: Count }, (_, index) => {
    const across = index / (Count - 1) - 0.5;
    const around = (360 * index) / Count;
    switch (Pattern) {
      case 'Fan':
        return from(origin, turned(aim, isRing(volley) ? around : across * fanArc(volley)));
      case 'Parallel':
        return from(addScaled(origin, aim.right, across * lineWidth(volley)), aim.forward);
      case 'Radial':
        return from(origin, turned(aim, volley.RadialStartAngle + around));
      default:
        return from(origin, scatter(volley, aim, random, steady));
    }
  });
}

function scatter(
  { ConeHalfAngle, bConstrainToAimPlane }: Volley,
  aim: Axes,
  random: () => number,
  steady: boolean,
): Vector {
  if (bConstrainToAimPlane) return turned(aim, (2 * random() - 1) * ConeHalfAngle);
  if (ConeHalfAngle === 0) return aim.forward;
  const bearing = 2 * Math.PI * random();
  const offAim = (steady ? steadyAngle : foldedAngle)(random(), radians(ConeHalfAngle));
  return toWorld(aim, [Math.cos(offAim), Math.sin(offAim) * Math.sin(bearing), -Math.sin(offAim) * Math.cos(bearing)]);
}
