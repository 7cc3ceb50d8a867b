import type { Abilities } from '../kinds/grenade/abilities';
import { characterShape } from '../level/character';
import { MIN_STEP } from '../math/tolerances';
import type { Vector } from '../math/vector';
import { loadoutOf } from './loadout';
import type { PlayInput } from './play-setup';

/** cm. We assume that a pickup is taken from this far outside the player's capsule. */
const REACH = 40;

/** The grenades that lie in the level. As with an overlap in the game, each is offered once as the player comes to it. */
export function createPickups(abilities: Abilities) {
  const near = new Set<number>();
  /** By pickup, when it was taken. */
  const gone = new Map<number, number>();
  return {
    step(input: PlayInput, t: number, center: Vector): void {
      const { pickups, respawnTime } = input.setup;
      const { types, typeOf } = loadoutOf(input);
      if (pickups.length === 0 || types.length === 0) return;
      const player = characterShape('', center);
      pickups.forEach(({ position, grenade, amount }, index) => {
        if (respawnTime > 0 && t + MIN_STEP >= (gone.get(index) ?? Infinity) + respawnTime) gone.delete(index);
        if (gone.has(index) || player.separation(position).distance > REACH) near.delete(index);
        else if (!near.has(index) && near.add(index) && abilities.collect(typeOf(grenade), amount)) gone.set(index, t);
      });
    },
    taken: (): number[] => [...gone.keys()],
  };
}
