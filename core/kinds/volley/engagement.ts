import { OPEN_AIR } from '../../level/level';
import { tidy } from '../../math/scalar';
import { ZERO } from '../../math/vector';
import { LimitError, withinLimits } from '../budget';
import { afterHit, type Enemy, leftOf, plainDummyAt } from '../enemy';
import type { Study } from '../kind';
import { asVolley, type FiringInput, gunOf } from './as-volley';
import { cadenceOf } from './cadence';
import { flyVolleys, surroundingsOf } from './fly-volleys';
import { inTheOpen, isPast, SAMPLE_STEPS } from './hit-sample';
import { volleyLaunches } from './launches';
import { harmsOf } from './shot';
import { enemyOf } from './time-to-kill';

/** What an enemy has left. */
interface Left {
  readonly shield: number;
  readonly health: number;
}

/** One fight, with the trigger held, against a lone and still enemy at Dummy Range. Flight time is left out. */
export interface Engagement extends Left {
  /** With what each took from shield and health together, and what it left. */
  readonly volleys: readonly (Left & {
    readonly t: number;
    readonly hits: number;
    readonly headshots: number;
    readonly damage: number;
  })[];
  readonly reloads: readonly { readonly from: number; readonly to: number }[];
  /** Null where the enemy outlasts all the volleys that are followed. */
  readonly killedAt: number | null;
}

/** More than a timeline can tell apart. */
const MOST_VOLLEYS = 300;

/** It is one roll of the spread and the headshots, from Preview Seed. The time to kill is the mean of all such. */
export function engagementOf(given: FiringInput, enemy: Enemy = enemyOf(given)): Engagement {
  const real = asVolley(given);
  const { overrides, homingTarget } = inTheOpen(real).setup;
  const setup = { ...real.setup, origin: ZERO, yaw: 0, overrides, homingTarget, dummies: [], dummiesFall: false };
  const input = {
    ...real,
    setup: { ...setup, volleys: 1, latency: 0 },
    level: OPEN_AIR,
    stepLimit: given.stepLimit ?? SAMPLE_STEPS,
  };
  const gun = gunOf(input);
  const { firedAt } = cadenceOf(gun);
  const unhurt = plainDummyAt([setup.targetRange, 0, 0], enemy);
  const volleys: Engagement['volleys'][number][] = [];
  const reloads: Engagement['reloads'][number][] = [];
  let dummy = unhurt;

  const outcome = withinLimits(() => {
    const isOver = isPast([unhurt], input.assets.projectile.SweepRadius);
    const surroundings = { ...surroundingsOf(input, 1), dummies: [unhurt], pathPoints: 1, isOver };
    for (let volley = 0; volley < MOST_VOLLEYS && !dummy.isDown; volley++) {
      const t = tidy(firedAt(volley));
      const shots = flyVolleys([volleyLaunches(input, volley)], input, surroundings);
      const [before, hits] = [dummy.damage, shots.flatMap(({ impacts }) => impacts)];
      for (const { damage } of shots.flatMap(harmsOf)) dummy = afterHit(dummy, t, damage, gun.ShieldMultiplier);
      const last = volleys.at(-1);
      if (last && volley % gun.MagazineSize === 0) reloads.push({ from: last.t, to: t });
      volleys.push({
        t,
        hits: hits.length,
        headshots: hits.filter(({ isHeadshot }) => isHeadshot).length,
        damage: tidy(dummy.damage - before),
        ...leftOf(dummy, dummy.isDown ? Infinity : dummy.damage),
      });
    }
  });
  // A caller with a limit of its own takes the work elsewhere. Past ours, the fight is given as far as it got.
  if (outcome instanceof LimitError && given.stepLimit) throw outcome;
  return { ...leftOf(unhurt, 0), volleys, reloads, killedAt: dummy.isDown ? (volleys.at(-1)?.t ?? null) : null };
}

export const engagement: Study<FiringInput, unknown, Engagement> = {
  id: 'engagement',
  run: (input) => engagementOf(input),
};
