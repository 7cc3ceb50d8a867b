import { clamp, tidy } from '../math/scalar';
import { isLethal } from './kills';

/** How a blast's damage drops with distance, in hp and cm. */
export interface Falloff {
  readonly damage: number;
  readonly inner: number;
  readonly outer: number;
}

/**
 * The share of full damage, `t` of the way from the inner radius to the outer. It never rises. Every figure, chart and
 * painted patch of ground gets the falloff's shape from here.
 */
export const shareAt = (_falloff: Falloff, t: number): number => 1 - t;

/** The inner radius cannot reach past the outer: beyond that, nothing is even looked for. */
export const fullDamageRadius = ({ inner, outer }: Falloff): number => Math.min(inner, outer);

const rangeAt = (falloff: Falloff, t: number): number =>
  fullDamageRadius(falloff) + t * (falloff.outer - fullDamageRadius(falloff));

export function damageAt(falloff: Falloff, range: number): number {
  const { damage, inner, outer } = falloff;
  if (range >= outer) return 0;
  return range <= inner ? damage : damage * shareAt(falloff, (range - inner) / (outer - inner));
}

/** A drawn falloff is this near the true one, as a share of full damage, unless it needs more halvings than this. */
const DRAWN = { error: 0.002, halvings: 6 };

/** Distance and damage, at enough points to draw the falloff with straight lines. The second is where full damage ends. */
export function falloffPoints(falloff: Falloff): (readonly [distance: number, damage: number])[] {
  function between(from: number, to: number, halvings: number): number[] {
    const middle = (from + to) / 2;
    const error = Math.abs(shareAt(falloff, middle) - (shareAt(falloff, from) + shareAt(falloff, to)) / 2);
    if (halvings === 0 || error <= DRAWN.error) return [];
    return [...between(from, middle, halvings - 1), middle, ...between(middle, to, halvings - 1)];
  }
  const stops = [0, ...between(0, 1, DRAWN.halvings), ...(shareAt(falloff, 1) > 0 ? [1] : [])];
  return [
    [0, falloff.damage],
    ...stops.map((t) => [rangeAt(falloff, t), falloff.damage * shareAt(falloff, t)] as const),
    [falloff.outer, 0],
  ];
}

/** The furthest that a blast hurts, or null if it hurts nobody at any distance. */
export const hurtRadius = ({ damage, outer }: Falloff): number | null => (damage > 0 && outer > 0 ? outer : null);

/** They exhaust a double. */
const HALVINGS = 53;

/** The furthest that a character of this health dies, or null if it survives even a direct hit. */
export function killRadius(falloff: Falloff, health: number): number | null {
  if (!isLethal(falloff.damage, health) || falloff.outer === 0) return null;
  const needed = Math.min(1, health / falloff.damage);
  let [dies, lives] = [0, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (dies + lives) / 2;
    if (shareAt(falloff, middle) >= needed) dies = middle;
    else lives = middle;
  }
  return tidy(rangeAt(falloff, dies));
}

/** The full damage that puts the kill radius at `radius`, or as near as the two radii allow. */
export function damageForKillRadius(falloff: Falloff, health: number, radius: number): number {
  if (falloff.inner >= falloff.outer) return falloff.damage;
  // The kill radius reaches the outer only at infinite damage, so stop at 4 times the health.
  return health / clamp(damageAt({ ...falloff, damage: 1 }, radius), 1 / 4, 1);
}
