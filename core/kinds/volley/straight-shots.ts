import { LIMITS } from '../../base/limits';
import { NO_HIT, type Opponent, type Touches } from './landings';
import type { Launch } from './launches';
import { lifetimeOf, strongestPull } from './projectile';
import type { VolleyInput } from './volley-setup';

// In open air, a shot with no force on it is a ray, and where that meets a still capsule has a closed form. A sample asks
// this of thousands of shots for each enemy and range, so it is in plain numbers.

/** Whether every shot is such a ray, and hits a dummy at most once. */
export const fliesStraight = ({ assets: { projectile }, setup }: VolleyInput): boolean =>
  strongestPull(projectile, setup.gravity) === 0 &&
  projectile.MaxSpeed === 0 &&
  projectile.DedupPolicy === 'OncePerWindow' &&
  setup.ignoreSiblings;

/** The numbers of one ray: its start, its direction and its length. */
export const RAY_SIZE = 7;

export function writeRay(rays: Float64Array, at: number, { origin, velocity, isInstant, projectile }: Launch): void {
  const speed = Math.sqrt(velocity[0] ** 2 + velocity[1] ** 2 + velocity[2] ** 2);
  const flown = isInstant ? LIMITS.coordinate : speed * Math.min(lifetimeOf(projectile), LIMITS.duration);
  for (const axis of [0, 1, 2] as const) {
    rays[at + axis] = origin[axis];
    rays[at + 3 + axis] = velocity[axis] / (speed || 1);
  }
  rays[at + 6] = Math.min(flown, projectile.MaxRange || Infinity);
}

/** Fills `touches` with where each ray first meets an opponent, for shots of this radius that do or do not explode there. */
export function castRays(
  rays: Float64Array,
  { capsule, range }: Opponent,
  sweepRadius: number,
  explodes: boolean,
  { hits, stops }: Record<keyof Touches, Float64Array>,
): void {
  const radius = capsule.radius + sweepRadius;
  // From the capsule's centre to that of either end.
  const waist = capsule.halfHeight - capsule.radius;
  for (let shot = 0, at = 0; at < rays.length; shot++, at += RAY_SIZE) {
    hits[shot] = NO_HIT;
    stops[shot] = NO_HIT;
    const x = (rays[at] as number) - range;
    const y = rays[at + 1] as number;
    const z = rays[at + 2] as number;
    const alongX = rays[at + 3] as number;
    const alongY = rays[at + 4] as number;
    const alongZ = rays[at + 5] as number;
    // Seen from above, the capsule is a circle.
    const level = alongX * alongX + alongY * alongY;
    const closing = -(x * alongX + y * alongY);
    const outside = x * x + y * y - radius * radius;
    const chord = closing * closing - level * outside;
    if (outside > 0 && (closing <= 0 || chord < 0)) continue;
    let way = outside > 0 ? (closing - Math.sqrt(chord)) / level : 0;

    const height = z + way * alongZ;
    if (Math.abs(height) > waist) {
      const above = z - Math.sign(height) * waist;
      const closingOnEnd = closing - above * alongZ;
      const outsideEnd = outside + above * above;
      const chordOfEnd = closingOnEnd * closingOnEnd - outsideEnd;
      if (outsideEnd > 0 && (closingOnEnd <= 0 || chordOfEnd < 0)) continue;
      way = outsideEnd > 0 ? closingOnEnd - Math.sqrt(chordOfEnd) : 0;
    }
    if (way > (rays[at + 6] as number)) continue;
    const ahead = x + way * alongX;
    const aside = y + way * alongY;
    const up = z + way * alongZ;
    const offAim = aside * aside + up * up;
    hits[shot] = Math.sqrt((ahead + range) * (ahead + range) + offAim);
    if (explodes) stops[shot] = Math.sqrt(ahead * ahead + offAim);
  }
}
