import { warning } from '../../fields/finding';
import { countOf } from '../../fields/format';
import type { PathPoint } from '../../flight/trace';
import { worldOf } from '../../level/level';
import { clamp } from '../../math/scalar';
import { distance } from '../../math/vector';
import type { Simulation, StageFinding } from '../kind';
import { type Launch, launchesOf } from './launches';
import { clientPath, poolSize } from './network';
import { fanArc, isRing, lineWidth } from './pattern';
import { flyToEnd, type Shot, type Surroundings, startShot } from './shot';
import { flyWithSiblings } from './siblings';
import type { Volley } from './volley-fields';
import type { VolleyMetric } from './volley-metrics';
import type { VolleyInput } from './volley-setup';

export interface VolleyTrace {
  /** Volley by volley. */
  readonly shots: readonly Shot[];
  /** The path of each shot on a client. Empty with no latency. */
  readonly clientPaths: readonly (readonly PathPoint[])[];
}

/** The points that all the curved paths of a run share: enough to draw them, and few enough to leave a worker quickly. */
const PATH_BUDGET = 16_000;

export function surroundingsOf({ setup, level }: VolleyInput, shotCount: number): Surroundings {
  return {
    world: worldOf(level),
    dummies: setup.dummies,
    tickRate: setup.tickRate,
    pathPoints: clamp(PATH_BUDGET / shotCount, 16, 2000),
  };
}

export function flyVolley(
  launches: readonly Launch[],
  { assets: { projectile }, setup }: VolleyInput,
  surroundings: Surroundings,
): Shot[] {
  if (setup.ignoreSiblings || !projectile.bStopOnWorldBlock)
    return launches.map((launch) => flyToEnd(startShot(launch, surroundings)));
  const shots = launches.map((launch) => startShot(launch, surroundings));
  return flyWithSiblings(shots, projectile.CollisionRadius, setup.tickRate);
}

export function spreadAngle(volley: Volley): number | null {
  if (volley.Pattern === 'Parallel') return null;
  if (volley.Count === 1) return 0;
  return isRing(volley) ? 360 : volley.Pattern === 'Fan' ? fanArc(volley) : 2 * volley.ConeHalfAngle;
}

const greatest = (values: readonly number[]): number | null =>
  values.reduce<number | null>((most, value) => Math.max(most ?? value, value), null);

export function fire(input: VolleyInput): Simulation<VolleyTrace, VolleyMetric> {
  const {
    assets: { volley },
    setup,
  } = input;
  const volleys = launchesOf(input);
  const launches = volleys.flat();
  // Aiming and fitting measure the path of the middle shot.
  const surroundings = { ...surroundingsOf(input, launches.length), unthinned: launches[(launches.length - 1) >> 1] };
  const shots = volleys.flatMap((each) => flyVolley(each, input, surroundings));
  const clientPaths =
    setup.latency > 0
      ? launches.flatMap((launch, index) =>
          shots[index] ? [clientPath(launch, shots[index], setup.latency, surroundings)] : [],
        )
      : [];

  const impacts = shots.flatMap((shot) => shot.impacts);
  const pool = poolSize(launches.slice(0, volley.Count), shots.slice(0, volley.Count), setup);
  const clientGap = (gap: (shot: Shot, path: readonly PathPoint[]) => number): number | null =>
    greatest(clientPaths.flatMap((path, index) => (shots[index] ? gap(shots[index], path) : [])));
  return {
    trace: { shots, clientPaths },
    metrics: {
      shotCount: shots.length,
      hitCount: impacts.length,
      targetsHit: new Set(impacts.map(({ dummy }) => dummy)).size,
      firstHitTime: impacts.length > 0 ? impacts.reduce((first, { t }) => Math.min(first, t), Infinity) : null,
      spreadAngle: spreadAngle(volley),
      spreadWidth: volley.Pattern === 'Parallel' ? lineWidth(volley) : null,
      flightTime: greatest(shots.map(({ firedAt, end }) => end.t - firedAt)),
      reach: greatest(shots.map(({ end }) => distance(setup.origin, end.position))),
      clientSkip: clientGap(({ origin }, path) => distance(origin, path[0]?.position ?? origin)),
      clientOvershoot: clientGap(({ end }, path) => distance(end.position, path.at(-1)?.position ?? end.position)),
      poolPrewarm: pool.prewarm,
      poolCapacity: pool.capacity,
    },
    findings: runWarnings(shots),
  };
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
