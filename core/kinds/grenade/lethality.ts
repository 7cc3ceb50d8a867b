import { memoize } from '../../base/memoize';
import type { World } from '../../collision/world';
import { hurtRadius, killRadius } from '../../damage/falloff';
import { hitsToKill } from '../../damage/kills';
import { damageNeeded, damageTaken } from '../../damage/taken';
import { groundBelow } from '../../level/character';
import type { Vector } from '../../math/vector';
import { capsuleOf, DEFAULT_ENEMY, ENEMY_SLOT, type Enemy } from '../enemy';
import { assetIn } from '../slots';
import { falloffOf } from './blast';
import { noEscapeRadius, runStart } from './escape';
import type { Grenade } from './fields';
import type { ThrowSetup } from './throw-setup';

// What a blast does to one type of enemy. None of it changes the flight, so one flight serves any number of them.

const plainEnemy = memoize(
  ({ health, runSpeed }: ThrowSetup): Enemy => ({ ...DEFAULT_ENEMY, Health: health, RunSpeed: runSpeed }),
);

/** The one that a throw's kill figures are about: its Enemy, or else a character of its Kill Health and Run Speed. */
export function enemyOf(input: {
  readonly assets: Readonly<Record<string, object>>;
  readonly setup: ThrowSetup;
}): Enemy {
  const { setup } = input;
  const isUsual = setup.health === DEFAULT_ENEMY.Health && setup.runSpeed === DEFAULT_ENEMY.RunSpeed;
  return assetIn(input, ENEMY_SLOT) ?? (isUsual ? DEFAULT_ENEMY : plainEnemy(setup));
}

/** The damage, before its multiplier, that kills it. */
export const blastHealthOf = (enemy: Enemy): number => damageNeeded(enemy, 'blast', enemy.Health);

/** It is found by halving, and a bulk run asks for it again at every aim. */
export const killRadiiOf = memoize((grenade: Grenade) =>
  memoize((enemy: Enemy) => killRadius(falloffOf(grenade), blastHealthOf(enemy))),
);

export function lethalityOf(
  grenade: Grenade,
  setup: ThrowSetup,
  world: World,
  blast: Vector,
  firstContactTime: number | null,
) {
  const runTime = grenade.FuseTime - runStart(grenade, setup, firstContactTime);
  const falloff = falloffOf(grenade);
  let ground: number | null | undefined;
  function heightOfBlast(): number | null {
    if (ground === undefined) ground = groundBelow(world, blast);
    return ground === null ? null : blast[2] - ground;
  }

  return (enemy: Enemy) => {
    const { Health, RunSpeed } = enemy;
    const fullDamage = damageTaken(enemy, 'blast', falloff.damage);
    const lethal = killRadiiOf(grenade)(enemy);
    const harmful = fullDamage > 0 ? hurtRadius(falloff) : null;
    const [run, capsule] = [RunSpeed * Math.max(0, runTime), capsuleOf(enemy)];
    return {
      killRadius: lethal,
      hitsToKill: harmful === null ? null : hitsToKill(Health, fullDamage),
      noEscapeRadius: noEscapeRadius(heightOfBlast, lethal, run, capsule, setup),
      noEscapeHurtRadius: noEscapeRadius(heightOfBlast, harmful, run, capsule, setup),
      escapeMargin: harmful === null ? null : runTime - harmful / RunSpeed,
    };
  };
}
