import { type Curve, curveAt, turningPoints } from '../math/curve';
import { clamp, roundTo, tidy } from '../math/scalar';
import { isLethal } from './kills';

/** How a blast's damage changes with distance, in hp and cm. These are the parameters of Unreal's radial damage. */
export interface Falloff {
  /** Within the inner radius. */
  readonly damage: number;
  readonly inner: number;
  readonly outer: number;
  /** Just inside the outer radius. */
  readonly minimum: number;
  readonly exponent: number;
  /** With keys, it takes the place of the exponent. It need not fall all the way, or only fall. */
  readonly curve?: Curve;
}

/** `t` of the way from the inner radius to the outer: 1 stands for full damage, and 0 for the minimum. */
const shareAt = ({ exponent, curve }: Falloff, t: number): number =>
  (curve && curveAt(curve, t)) ?? (exponent === 1 ? 1 - t : (1 - t) ** exponent);

/** From 0 to 1. Between one and the next, the share only rises or only falls. */
const turnsOf = ({ curve = [] }: Falloff): number[] => [0, ...turningPoints(curve).filter((t) => t > 0 && t < 1), 1];

/** The damage `t` of the way from the inner radius to the outer. Every figure, chart and painted patch of ground gets it here. */
export const damageBetween = (falloff: Falloff, t: number): number =>
  Math.max(0, falloff.minimum + (falloff.damage - falloff.minimum) * shareAt(falloff, t));

/** The inner radius cannot reach past the outer: beyond that, nothing is even looked for. */
export const fullDamageRadius = ({ inner, outer }: Falloff): number => Math.min(inner, outer);

const rangeAt = (falloff: Falloff, t: number): number =>
  fullDamageRadius(falloff) + t * (falloff.outer - fullDamageRadius(falloff));

export function damageAt(falloff: Falloff, range: number): number {
  const { damage, inner, outer } = falloff;
  if (range >= outer) return 0;
  return range <= inner ? damage : damageBetween(falloff, (range - inner) / (outer - inner));
}

/** The same blast, for someone who takes this multiple of all damage. */
export const scaledFalloff = (falloff: Falloff, multiple: number): Falloff => ({
  ...falloff,
  damage: falloff.damage * multiple,
  minimum: falloff.minimum * multiple,
});

/** A drawn falloff is this near the true one, as a share of full damage, unless it needs more halvings than this. */
const DRAWN = { error: 0.002, halvings: 8 };

/** Distance and damage, at enough points to draw the falloff with straight lines. The second is where full damage ends. */
export function falloffPoints(falloff: Falloff): (readonly [distance: number, damage: number])[] {
  const allowed = DRAWN.error * Math.max(falloff.damage, falloff.minimum);
  function between(from: number, to: number, halvings: number): number[] {
    const [start, end, middle] = [damageBetween(falloff, from), damageBetween(falloff, to), (from + to) / 2];
    // An S-shaped stretch passes through its own middle, and one that is cut off at 0 may turn anywhere.
    const isStraight = [0.05, 0.3, 0.5, 0.7, 0.95].every(
      (part) => Math.abs(damageBetween(falloff, from + (to - from) * part) - (start + (end - start) * part)) <= allowed,
    );
    if (halvings === 0 || isStraight) return [];
    return [...between(from, middle, halvings - 1), middle, ...between(middle, to, halvings - 1)];
  }
  const stops = turnsOf(falloff).flatMap((t, index, turns) => [
    ...between(turns[index - 1] ?? t, t, DRAWN.halvings),
    t,
  ]);
  const fading = falloff.inner < falloff.outer ? stops : [];
  const points = [
    [fullDamageRadius(falloff), falloff.damage] as const,
    ...fading.map((t) => [rangeAt(falloff, t), damageBetween(falloff, t)] as const),
    [falloff.outer, 0] as const,
  ];
  return [
    [0, falloff.damage],
    ...points.filter(([x, y], at) => x !== points[at - 1]?.[0] || y !== points[at - 1]?.[1]),
  ];
}

/** A few keys that follow a power closely, for a curve to start from. They are even in their share, or else in their distance. */
export function keysOfPower(exponent: number): Curve {
  const steps = exponent === 1 || exponent === 0 ? [0, 1] : [0, 0.25, 0.5, 0.75, 0.9, 1];
  const stops = steps.map((step) => roundTo(exponent > 1 ? 1 - (1 - step) ** (1 / exponent) : step, 0.01));
  return [...new Set(stops)].map((t) => [t, roundTo((1 - t) ** exponent, 0.01)]);
}

/** cm from a blast. */
export type Band = readonly [from: number, to: number];

/** They exhaust a double. */
const HALVINGS = 53;

/** The stretches of distance over which the damage passes a test that more damage would pass too, nearest first. */
function bandsOf(falloff: Falloff, isFullEnough: boolean, isEnough: (t: number) => boolean): Band[] {
  if (falloff.outer === 0) return [];
  const bands: [number, number][] = isFullEnough ? [[0, tidy(fullDamageRadius(falloff))]] : [];
  const turns = falloff.inner < falloff.outer ? turnsOf(falloff) : [];
  for (const [index, far] of turns.slice(1).entries()) {
    const near = turns[index] as number;
    const [isNearIn, isFarIn] = [isEnough(near), isEnough(far)];
    if (!isNearIn && !isFarIn) continue;
    let [inside, outside] = isNearIn ? [near, far] : [far, near];
    for (let halving = 0; halving < HALVINGS && isNearIn !== isFarIn; halving++) {
      const middle = (inside + outside) / 2;
      if (isEnough(middle)) inside = middle;
      else outside = middle;
    }
    const [from, to] = [
      tidy(rangeAt(falloff, isNearIn ? near : inside)),
      tidy(rangeAt(falloff, isFarIn ? far : inside)),
    ];
    const last = bands.at(-1);
    if (last?.[1] === from) last[1] = to;
    else bands.push([from, to]);
  }
  return bands;
}

/** Where a character of this health dies. A falloff that dips and rises again gives more than one band. */
export function lethalBands(falloff: Falloff, health: number): Band[] {
  // An amount that is lethal only to within rounding is the one to reach.
  const needed = [falloff.damage, falloff.minimum].reduce(
    (least, damage) => (isLethal(damage, health) ? Math.min(least, damage) : least),
    health,
  );
  return bandsOf(falloff, falloff.damage >= needed, (t) => damageBetween(falloff, t) >= needed);
}

/** Where a blast does any damage. */
export function harmfulBands(falloff: Falloff): Band[] {
  // A high power reaches as far as a straight line does, but rounds to 0 before that.
  const straight = { ...falloff, exponent: Math.sign(falloff.exponent) };
  return bandsOf(straight, falloff.damage > 0, (t) => damageBetween(straight, t) > 0);
}

/** The furthest that a blast hurts, or null if it hurts nobody at any distance. */
export const hurtRadius = (falloff: Falloff): number | null => harmfulBands(falloff).at(-1)?.[1] ?? null;

/** The furthest that a character of this health dies, or null if it survives at any distance. */
export const killRadius = (falloff: Falloff, health: number): number | null =>
  lethalBands(falloff, health).at(-1)?.[1] ?? null;

/** The full damage that puts the kill radius at `radius`, or as near as the two radii allow. */
export function damageForKillRadius(falloff: Falloff, health: number, radius: number): number {
  const { damage, inner, outer, minimum } = falloff;
  if (inner >= outer || isLethal(minimum, health)) return damage;
  const t = clamp((radius - inner) / (outer - inner), 0, 1);
  const beyond = [t, ...turnsOf(falloff).filter((turn) => turn > t)].map((at) => shareAt(falloff, at));
  // The kill radius reaches the outer only at infinite damage, so stop three quarters of the way there.
  const least = clamp(shareAt(falloff, 3 / 4), 1 / 100, 1 / 4);
  return minimum + (health - minimum) / Math.max(least, radius <= inner ? 1 : 0, ...beyond);
}
