import { warning } from '../../fields/finding';
import { countOf } from '../../fields/format';
import type { PathPoint } from '../../flight/trace';
import { worldOf } from '../../level/level';
import { clamp } from '../../math/scalar';
import { distance } from '../../math/vector';
import { createBudget } from '../budget';
import type { Measurement, Simulation, StageFinding } from '../kind';
import { type Launch, launchesOf } from './launches';
import { clientPath, poolSize } from './network';
import { fanArc, isRing, lineWidth } from './pattern';
import { flyToEnd, type Shot, type Surroundings, startShot } from './shot';
import { flyWithSiblings } from './siblings';
import type { Volley } from './volley-fields';
import { hitsMetric, type VolleyMetric } from './volley-metrics';
import type { VolleyInput } from './volley-setup';
import { leastVolleySteps, volleyRemedy } from './volley-work';

export interface VolleyTrace {
  /** Volley by volley. */
  readonly shots: readonly Shot[];
  /** The path of each shot on a client. Empty with no latency. */
  readonly clientPaths: readonly (readonly PathPoint[])[];
}

/** The points that all the curved paths of a run share: enough to draw them, and few enough to leave a worker quickly. */
const PATH_BUDGET = 16_000;

export function surroundingsOf(input: VolleyInput, shotCount: number): Surroundings {
  const { setup, level } = input;
  return {
    budget: createBudget(input, volleyRemedy(input), leastVolleySteps(input)),
    world: worldOf(level),
    dummies: setup.dummies,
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
  { assets: { projectile }, setup }: VolleyInput,
  surroundings: Surroundings,
  onEnd = (shot: Shot): Shot => shot,
): Shot[] {
  if (setup.ignoreSiblings || !projectile.bStopOnWorldBlock) return flyAlone(volleys.flat(), surroundings, onEnd);
  return volleys.flatMap((launches) => {
    const shots = launches.map((launch) => startShot(launch, surroundings));
    return flyWithSiblings(shots, projectile.CollisionRadius, setup.tickRate, surroundings.budget).map(onEnd);
  });
}

export function spreadAngle(volley: Volley): number | null {
  if (volley.Pattern === 'Parallel') return null;
  if (volley.Count === 1) return 0;
  return isRing(volley) ? 360 : volley.Pattern === 'Fan' ? fanArc(volley) : 2 * volley.ConeHalfAngle;
}

const greatest = (values: readonly number[]): number | null =>
  values.reduce<number | null>((most, value) => Math.max(most ?? value, value), null);

/** Without `isTraced`, a shot keeps little but its end. */
function flyAll(input: VolleyInput, isTraced: boolean) {
  const {
    assets: { volley },
    setup,
  } = input;
  const volleys = launchesOf(input);
  const launches = volleys.flat();
  // Aiming and fitting measure the path of the middle shot.
  const drawing = isTraced ? { unthinned: launches[(launches.length - 1) >> 1] } : { pathPoints: 1 };
  const surroundings = { ...surroundingsOf(input, launches.length), ...drawing };
  const hits = setup.dummies.map(() => 0);
  let firstHit = Infinity;

  function countHits(shot: Shot): Shot {
    for (const { t, dummy } of shot.impacts) {
      hits[dummy] = (hits[dummy] ?? 0) + 1;
      firstHit = Math.min(firstHit, t);
    }
    if (isTraced) return shot;
    surroundings.budget.keep(-shot.impacts.length);
    return { ...shot, hits: [], impacts: [] };
  }

  const shots = flyVolleys(volleys, input, surroundings, countHits);
  const clientPaths =
    setup.latency > 0
      ? launches.flatMap((launch, index) =>
          shots[index] ? [clientPath(launch, shots[index], setup.latency, surroundings)] : [],
        )
      : [];

  const pool = poolSize(launches.slice(0, volley.Count), shots.slice(0, volley.Count), setup);
  const clientGap = (gap: (shot: Shot, path: readonly PathPoint[]) => number): number | null =>
    greatest(clientPaths.flatMap((path, index) => (shots[index] ? gap(shots[index], path) : [])));
  return {
    trace: { shots, clientPaths },
    metrics: {
      shotCount: shots.length,
      hitCount: hits.reduce((sum, count) => sum + count, 0),
      targetsHit: hits.filter((count) => count > 0).length,
      firstHitTime: firstHit < Infinity ? firstHit : null,
      spreadAngle: spreadAngle(volley),
      spreadWidth: volley.Pattern === 'Parallel' ? lineWidth(volley) : null,
      flightTime: greatest(shots.map(({ firedAt, end }) => end.t - firedAt)),
      reach: greatest(shots.map(({ end }) => distance(setup.origin, end.position))),
      clientSkip: clientGap(({ origin }, path) => distance(origin, path[0]?.position ?? origin)),
      clientOvershoot: clientGap(({ end }, path) => distance(end.position, path.at(-1)?.position ?? end.position)),
      poolPrewarm: pool.prewarm,
      poolCapacity: pool.capacity,
      ...Object.fromEntries(hits.map((count, dummy) => [hitsMetric(dummy), count])),
    },
    steps: surroundings.budget.spent(),
  };
}

export function fire(input: VolleyInput): Simulation<VolleyTrace, VolleyMetric> {
  const { trace, metrics } = flyAll(input, true);
  return { trace, metrics, findings: runWarnings(trace.shots) };
}

export function measureVolley(input: VolleyInput): Measurement {
  const { trace, metrics, steps } = flyAll(input, false);
  return { metrics, ends: trace.shots.map(({ end }) => end.position), steps };
}

function runWarnings(shots: readonly Shot[]): StageFinding[] {
  const findings: StageFinding[] = [];
  const blocked = shots.filter(({ end }) => end.reason === 'sibling').length;
  if (blocked > 0) {
    const message = `${countOf(blocked, 'shot')} ran into a sibling. In the game, give every shot the rest of its volley as Ignored Actors.`;
    findings.push({ ...warning(['ignoreSiblings'], message), about: 'setup' });
  }
  const stuck = shots.filter(({ firedAt, end }) => end.reason === 'world' && end.t === firedAt);
  if (stuck[0]) {
    const message = `${countOf(stuck.length, 'shot')} ended at the muzzle, in ${stuck[0].end.surface}. Move the origin, or narrow the pattern.`;
    findings.push({ ...warning(['origin'], message), about: 'setup' });
  }
  return findings;
}
