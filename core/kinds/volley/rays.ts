import { LIMITS } from '../../base/limits';
import { length, type Vector } from '../../math/vector';
import { NO_HIT, type Opponent, type Touches } from './landings';
import type { Launch } from './launches';
import { lifetimeOf, strongestPull } from './projectile';
import type { VolleyInput } from './volley-setup';

// A shot's path is one ray or a chain of them, and where a ray meets a still capsule has a closed form. A sample asks this
// of thousands of shots for each enemy and range, so it is in plain numbers.

/** Whether each shot is one ray in open air. */
export const fliesStraight = ({ assets: { projectile }, setup }: VolleyInput): boolean =>
  strongestPull(projectile, setup.gravity) === 0 && projectile.MaxSpeed === 0;

/** The numbers of one ray: its start, its direction, its length, and the index of its shot. */
const RAY_SIZE = 8;

/** Adds a ray that starts at `from` and goes so far `along` a vector of any length. */
export function addRay(rays: number[], shot: number, from: Vector, along: Vector, way: number): void {
  const size = length(along) || 1;
  rays.push(from[0], from[1], from[2], along[0] / size, along[1] / size, along[2] / size, way, shot);
}

/** cm that a straight shot goes. */
export const wayOf = ({ velocity, isInstant, projectile }: Launch): number =>
  Math.min(
    isInstant ? LIMITS.coordinate : length(velocity) * Math.min(lifetimeOf(projectile), LIMITS.duration),
    projectile.MaxRange || Infinity,
  );

/** Fills `touches` with where each shot first meets an opponent, for shots of this radius that do or do not explode there. */
export function castRays(
  rays: readonly number[],
  { capsule, range }: Opponent,
  sweepRadius: number,
  explodes: boolean,
  { hits, stops }: Record<keyof Touches, Float64Array>,
): void {
  const radius = capsule.radius + sweepRadius;
  // From the capsule's centre to that of either end.
  const waist = capsule.halfHeight - capsule.radius;
  hits.fill(NO_HIT);
  stops.fill(NO_HIT);
  for (let at = 0; at < rays.length; at += RAY_SIZE) {
    const shot = (rays[at + 7] as number) | 0;
    if (hits[shot] !== NO_HIT) continue;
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
