import type { World } from '../../collision/world';
import { groundBelow } from '../../level/character';
import type { Vector } from '../../math/vector';
import { memoize } from '../../memoize';
import { capsuleOf, DEFAULT_ENEMY, ENEMY_SLOT, type Enemy } from '../enemy';
import { hitsToKill } from '../kills';
import { assetIn } from '../slots';
import { hurtRadius, killRadius } from './blast';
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
export const blastHealthOf = ({ Health, BlastMultiplier }: Enemy): number => Health / BlastMultiplier;

export function lethalityOf(
  grenade: Grenade,
  setup: ThrowSetup,
  world: World,
  blast: Vector,
  firstContactTime: number | null,
) {
  const runTime = grenade.FuseTime - runStart(grenade, setup, firstContactTime);
  let ground: number | null | undefined;
  function heightOfBlast(): number | null {
    if (ground === undefined) ground = groundBelow(world, blast);
    return ground === null ? null : blast[2] - ground;
  }

  return (enemy: Enemy) => {
    const { Health, BlastMultiplier, RunSpeed } = enemy;
    const lethal = killRadius(grenade, blastHealthOf(enemy));
    const harmful = BlastMultiplier > 0 ? hurtRadius(grenade) : null;
    const [run, capsule] = [RunSpeed * Math.max(0, runTime), capsuleOf(enemy)];
    return {
      killRadius: lethal,
      hitsToKill: harmful === null ? null : hitsToKill(Health, grenade.BaseDamage * BlastMultiplier),
      noEscapeRadius: noEscapeRadius(heightOfBlast, lethal, run, capsule, setup),
      noEscapeHurtRadius: noEscapeRadius(heightOfBlast, harmful, run, capsule, setup),
      escapeMargin: harmful === null ? null : runTime - harmful / RunSpeed,
    };
  };
}
