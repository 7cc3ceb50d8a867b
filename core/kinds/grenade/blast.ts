import type { World } from '../../collision/world';
import { characterShape } from '../../level/character';
import { clamp } from '../../math/scalar';
import { distance, lerp, subtract, type Vector } from '../../math/vector';
import { capsuleOf, DEFAULT_ENEMY } from '../enemy';
import { isLethal } from '../kills';
import type { Grenade } from './fields';
import type { ThrowSetup } from './throw-setup';

export type Falloff = Pick<Grenade, 'BaseDamage' | 'DamageInnerRadius' | 'DamageOuterRadius'>;

export interface Blast {
  readonly position: Vector;
  readonly falloff: Falloff;
  readonly measuredTo: ThrowSetup['damageDistance'];
}

/** What a blast did to one character, and why. */
export interface Exposure {
  readonly damage: number;
  readonly distance: number;
  readonly outcome: 'killed' | 'hurt' | 'unhurt' | 'out-of-range' | 'blocked';
  /** What cut the line of sight, and where. */
  readonly blocker: { readonly name: string; readonly position: Vector } | null;
}

/** The inner radius cannot reach past the outer: beyond that, nothing is even looked for. */
export const fullDamageRadius = (falloff: Falloff): number =>
  Math.min(falloff.DamageInnerRadius, falloff.DamageOuterRadius);

/** Distance and damage, at the corners of the falloff. */
export const falloffPoints = (falloff: Falloff): (readonly [distance: number, damage: number])[] => [
  [0, falloff.BaseDamage],
  [fullDamageRadius(falloff), falloff.BaseDamage],
  [falloff.DamageOuterRadius, 0],
];

export function damageAt(
  { BaseDamage, DamageInnerRadius: inner, DamageOuterRadius: outer }: Falloff,
  range: number,
): number {
  if (range >= outer) return 0;
  return range <= inner ? BaseDamage : (BaseDamage * (outer - range)) / (outer - inner);
}

/** The furthest that a blast hurts, or null if it hurts nobody at any distance. */
export const hurtRadius = ({ BaseDamage, DamageOuterRadius }: Falloff): number | null =>
  BaseDamage > 0 && DamageOuterRadius > 0 ? DamageOuterRadius : null;

/** The furthest that a dummy of this health dies, or null if it survives even a direct hit. */
export function killRadius(falloff: Falloff, health: number): number | null {
  const { BaseDamage, DamageOuterRadius: outer } = falloff;
  if (!isLethal(BaseDamage, health) || outer === 0) return null;
  return outer - ((outer - fullDamageRadius(falloff)) * Math.min(health, BaseDamage)) / BaseDamage;
}

/** The BaseDamage that puts the kill radius at `radius`, or as near as the two radii allow. */
export function damageForKillRadius(falloff: Falloff, health: number, radius: number): number {
  const band = falloff.DamageOuterRadius - fullDamageRadius(falloff);
  if (band === 0) return falloff.BaseDamage;
  // The kill radius reaches the outer only at infinite damage, so stop at 4 times the health.
  return health / clamp((falloff.DamageOuterRadius - radius) / band, 1 / 4, 1);
}

export function expose(blast: Blast, world: World, center: Vector, health: number, enemy = DEFAULT_ENEMY): Exposure {
  const { position, falloff } = blast;
  const range =
    blast.measuredTo === 'center'
      ? distance(position, center)
      : Math.max(0, characterShape('', center, capsuleOf(enemy)).separation(position).distance);
  if (range >= falloff.DamageOuterRadius) return { damage: 0, distance: range, outcome: 'out-of-range', blocker: null };

  const blocker = firstBlocker(world, position, center);
  if (blocker) return { damage: 0, distance: range, outcome: 'blocked', blocker };
  const damage = damageAt(falloff, range) * enemy.BlastMultiplier;
  return {
    damage,
    distance: range,
    outcome: isLethal(damage, health) ? 'killed' : damage > 0 ? 'hurt' : 'unhurt',
    blocker: null,
  };
}

function firstBlocker(world: World, from: Vector, to: Vector): Exposure['blocker'] {
  const buriedIn = world.overlap(from, 0);
  if (buriedIn) return { name: buriedIn.shape.name, position: from };
  const hit = world.sweep({ from, delta: subtract(to, from), radius: 0 });
  return hit && { name: hit.shape.name, position: lerp(from, to, hit.fraction) };
}
