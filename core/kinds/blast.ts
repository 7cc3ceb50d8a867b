import type { World } from '../collision/world';
import { damageAt, type Falloff } from '../damage/falloff';
import { damageTaken } from '../damage/taken';
import { characterShape } from '../level/character';
import { dummyAt } from '../level/dummies';
import { distance, lerp, subtract, type Vector } from '../math/vector';
import { isKilledBy, type PlacedDummy } from './enemy';

/** A grenade's blast, or a shot's splash. */
export interface Blast {
  readonly t: number;
  readonly position: Vector;
  readonly falloff: Falloff;
  readonly measuredTo: 'center' | 'surface';
  readonly shieldMultiplier?: number;
}

/** What a blast did to one character, and why. */
export interface Exposure {
  /** Before its shield has any say. */
  readonly damage: number;
  readonly distance: number;
  /** One that is `down` was dead before the blast. */
  readonly outcome: 'killed' | 'hurt' | 'unhurt' | 'out-of-range' | 'blocked' | 'down';
  /** What cut the line of sight, and where. */
  readonly blocker: { readonly name: string; readonly position: Vector } | null;
}

export function expose(
  { t, position, falloff, measuredTo, shieldMultiplier = 1 }: Blast,
  world: World,
  dummy: PlacedDummy,
): Exposure {
  const center = dummyAt(dummy, t);
  const range =
    measuredTo === 'center'
      ? distance(position, center)
      : Math.max(0, characterShape('', center, dummy.capsule).separation(position).distance);
  if (dummy.isDown || range >= falloff.outer)
    return { damage: 0, distance: range, outcome: dummy.isDown ? 'down' : 'out-of-range', blocker: null };

  const blocker = firstBlocker(world, position, center);
  if (blocker) return { damage: 0, distance: range, outcome: 'blocked', blocker };
  const damage = damageTaken(dummy.enemy, 'blast', damageAt(falloff, range));
  return {
    damage,
    distance: range,
    outcome: isKilledBy(dummy, damage, shieldMultiplier) ? 'killed' : damage > 0 ? 'hurt' : 'unhurt',
    blocker: null,
  };
}

export function firstBlocker(world: World, from: Vector, to: Vector): Exposure['blocker'] {
  const buriedIn = world.overlap(from, 0);
  if (buriedIn) return { name: buriedIn.shape.name, position: from };
  const hit = world.sweep({ from, delta: subtract(to, from), radius: 0 });
  return hit && { name: hit.shape.name, position: lerp(from, to, hit.fraction) };
}
