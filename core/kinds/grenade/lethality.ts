import { memoize } from '../../base/memoize';
import type { World } from '../../collision/world';
import { harmfulBands, lethalBands } from '../../damage/falloff';
import { hitsToKill } from '../../damage/kills';
import { damageNeeded, damageTaken, lethalDamage } from '../../damage/taken';
import type { PathPoint } from '../../flight/trace';
import { groundBelow } from '../../level/character';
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
export const blastHealthOf = (grenade: Grenade, enemy: Enemy): number =>
  damageNeeded(enemy, 'blast', lethalDamage(enemy, grenade.ShieldMultiplier));

// Bands are found by halving, and a bulk run asks for them again at every aim.

export const lethalBandsOf = memoize((grenade: Grenade) =>
  memoize((enemy: Enemy) => lethalBands(falloffOf(grenade), blastHealthOf(grenade, enemy))),
);

const harmfulBandsOf = memoize((grenade: Grenade) => harmfulBands(falloffOf(grenade)));

/** Of a dud. */
export const NO_LETHALITY = {
  killRadius: null,
  hitsToKill: null,
  noEscapeRadius: null,
  noEscapeHurtRadius: null,
  escapeMargin: null,
};

export type Lethality = Record<keyof typeof NO_LETHALITY, number | null>;

export function lethalityOf(
  grenade: Grenade,
  setup: ThrowSetup,
  world: World,
  { t, position }: PathPoint,
  firstContactTime: number | null,
): (enemy: Enemy) => Lethality {
  const runTime = t - runStart(grenade, setup, firstContactTime, t);
  let ground: number | null | undefined;
  function heightOfBlast(): number | null {
    if (ground === undefined) ground = groundBelow(world, position);
    return ground === null ? null : position[2] - ground;
  }

  return (enemy) => {
    const { RunSpeed } = enemy;
    const lethal = lethalBandsOf(grenade)(enemy);
    const harmful = damageTaken(enemy, 'blast', 1) > 0 ? harmfulBandsOf(grenade) : [];
    const hurtRadius = harmful.at(-1)?.[1];
    const [run, capsule] = [RunSpeed * Math.max(0, runTime), capsuleOf(enemy)];
    const fullDamage = damageTaken(enemy, 'blast', grenade.BaseDamage);
    return {
      killRadius: lethal.at(-1)?.[1] ?? null,
      hitsToKill:
        hurtRadius === undefined ? null : hitsToKill(lethalDamage(enemy, grenade.ShieldMultiplier), fullDamage),
      noEscapeRadius: noEscapeRadius(heightOfBlast, lethal, run, capsule, setup),
      noEscapeHurtRadius: noEscapeRadius(heightOfBlast, harmful, run, capsule, setup),
      escapeMargin: hurtRadius === undefined ? null : runTime - hurtRadius / RunSpeed,
    };
  };
}
