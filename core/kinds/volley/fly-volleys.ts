import { worldOf } from '../../level/level';
import { clamp } from '../../math/scalar';
import { createBudget } from '../budget';
import { dummiesOf } from '../enemy';
import type { Launch } from './launches';
import { flyAtMortals } from './lockstep';
import { flyToEnd, type Shot, type Surroundings, startShot } from './shot';
import { flyWithSiblings } from './siblings';
import type { VolleyInput } from './volley-setup';
import { leastVolleySteps, volleyRemedy } from './volley-work';

/** The points that all the curved paths of a run share: enough to draw them, and few enough to leave a worker quickly. */
const PATH_BUDGET = 16_000;

export function surroundingsOf(input: VolleyInput, shotCount: number): Surroundings {
  const { setup, level } = input;
  return {
    budget: createBudget(input, volleyRemedy(input), leastVolleySteps(input)),
    level: worldOf(level),
    dummies: dummiesOf(input),
    tickRate: setup.tickRate,
    pathPoints: clamp(PATH_BUDGET / shotCount, 16, 2000),
  };
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The order does not change any shot. In this one, those flown so far are always an even sample of them all. */
function flyAlone(launches: readonly Launch[], surroundings: Surroundings, onEnd: (shot: Shot) => Shot): Shot[] {
  const turnOf = (index: number): number => (index * GOLDEN_RATIO) % 1;
  const shots = new Array<Shot>(launches.length);
  [...launches.entries()]
    .sort(([a], [b]) => turnOf(a) - turnOf(b))
    .forEach(([index, launch], done) => {
      surroundings.budget.forecast(done, launches.length);
      shots[index] = onEnd(flyToEnd(startShot(launch, surroundings)));
    });
  return shots;
}

/** `onEnd` gets each shot as soon as it is known, and returns what to keep of it. */
export function flyVolleys(
  volleys: readonly (readonly Launch[])[],
  { assets: { projectile, weapon }, setup }: VolleyInput,
  surroundings: Surroundings,
  onEnd = (shot: Shot): Shot => shot,
): Shot[] {
  if (setup.ignoreSiblings && setup.dummiesFall)
    return flyAtMortals(volleys, surroundings, weapon?.ShieldMultiplier ?? 1).map(onEnd);
  if (setup.ignoreSiblings || !projectile.bStopOnWorldBlock) return flyAlone(volleys.flat(), surroundings, onEnd);
  return volleys.flatMap((launches) => {
    const shots = launches.map((launch) => startShot(launch, surroundings));
    return flyWithSiblings(shots, projectile.CollisionRadius, setup.tickRate, surroundings.budget).map(onEnd);
  });
}
