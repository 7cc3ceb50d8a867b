import { solidBetween } from '../../collision/world';
import { warning } from '../../fields/finding';
import { countOf } from '../../fields/format';
import type { PathPoint } from '../../flight/trace';
import { damageMetric } from '../../level/dummies';
import { worldOf } from '../../level/level';
import { tidy } from '../../math/scalar';
import { distance } from '../../math/vector';
import { afterHit, dummiesOf, lossOf, type PlacedDummy } from '../enemy';
import type { Measurement, Metrics, Simulation, StageFinding } from '../kind';
import { asVolley, type FiringInput, gunOf } from './as-volley';
import type { Impact } from './detector';
import { flyVolleys, surroundingsOf } from './fly-volleys';
import { launchesOf } from './launches';
import { clientPath, poolSize } from './network';
import { fanArc, isRing, lineWidth } from './pattern';
import { harmsOf, type Shot, withDamage } from './shot';
import { ownKills, sampleFindings } from './time-to-kill';
import type { Volley } from './volley-fields';
import { hitsMetric, type KillMetric, type VolleyMetric } from './volley-metrics';
import type { VolleyInput } from './volley-setup';

export interface VolleyTrace {
  /** Volley by volley. */
  readonly shots: readonly Shot[];
  /** The path of each shot on a client. Empty with no latency. */
  readonly clientPaths: readonly (readonly PathPoint[])[];
  /** For each dummy, all that it lost, and when that killed it. */
  readonly damage: readonly number[];
  readonly killedAt: readonly (number | null)[];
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
  const [hits, losses] = [setup.dummies.map(() => 0), setup.dummies.map(() => 0)];
  let firstHit = Infinity;

  function countHits(shot: Shot): Shot {
    const harms = harmsOf(shot);
    for (const { dummy, damage } of harms) losses[dummy] = (losses[dummy] ?? 0) + damage;
    for (const { t, dummy } of shot.impacts) {
      hits[dummy] = (hits[dummy] ?? 0) + 1;
      firstHit = Math.min(firstHit, t);
    }
    if (isTraced) return shot;
    surroundings.budget.keep(-harms.length);
    return { ...shot, hits: [], impacts: [], splash: undefined };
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
  const steps = surroundings.budget.spent();
  const { ShieldMultiplier } = gunOf(input);
  const damage = surroundings.dummies.map((dummy, index) => tidy(lossOf(dummy, losses[index] ?? 0, ShieldMultiplier)));
  const ofDummies = damage.flatMap((lost, dummy) => [
    [hitsMetric(dummy), hits[dummy]],
    [damageMetric(dummy), lost],
  ]);
  return {
    trace: { shots, clientPaths, damage },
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
      ...((input.sampled ?? ownKills(input)) as Metrics<KillMetric>),
      ...(Object.fromEntries(ofDummies) as Metrics),
    },
    steps,
  };
}

/** Deals the damage in the order of time, which decides when each dummy dies and which hits meet its shield. */
function settle(input: VolleyInput, shots: readonly Shot[]): Pick<VolleyTrace, 'shots' | 'killedAt'> {
  const { ShieldMultiplier } = gunOf(input);
  const dummies = dummiesOf(input);
  const killedAt = dummies.map((): number | null => null);
  const shielded = new Map<Impact, number>();
  for (const impact of shots.flatMap(harmsOf).sort((a, b) => a.t - b.t)) {
    const before = dummies[impact.dummy] as PlacedDummy;
    if (before.isDown) continue;
    const loss = lossOf(before, impact.damage, ShieldMultiplier);
    if (loss !== impact.damage) shielded.set(impact, loss);
    const after = afterHit(before, impact.t, impact.damage, ShieldMultiplier);
    dummies[impact.dummy] = after;
    if (after.isDown) killedAt[impact.dummy] = impact.t;
  }
  const lossTo = (impact: Impact): number => shielded.get(impact) ?? impact.damage;
  return { shots: shielded.size > 0 ? shots.map((shot) => withDamage(shot, lossTo)) : shots, killedAt };
}

export function fire(given: FiringInput): Simulation<VolleyTrace, VolleyMetric> {
  const input = asVolley(given);
  const { trace, metrics } = flyAll(input, true);
  return {
    trace: { ...trace, ...settle(input, trace.shots) },
    metrics,
    findings: [
      ...spawnWarnings(input, trace.shots),
      ...runWarnings(trace.shots),
      ...(input.sampled ? [] : sampleFindings(input)),
    ],
  };
}

export function measureVolley(input: FiringInput): Measurement {
  const { trace, metrics, steps } = flyAll(asVolley(input), false);
  return { metrics, ends: trace.shots.map(({ end }) => end.position), steps };
}

const endsAtMuzzle = ({ origin, firedAt, end }: Pick<Shot, 'origin' | 'firedAt' | 'end'>): boolean =>
  end.t === firedAt && distance(origin, end.position) === 0;

function spawnWarnings({ setup, level }: VolleyInput, shots: readonly Shot[]): StageFinding[] {
  const walls = shots.flatMap(
    ({ volley, origin, firedAt, end }) =>
      (volley === 0 && !endsAtMuzzle({ origin, firedAt, end }) && solidBetween(worldOf(level), setup.origin, origin)) ||
      [],
  );
  if (walls.length === 0) return [];
  const message = `${countOf(walls.length, 'shot spawns', 'shots spawn')} on the far side of ${walls[0]}, and so would be fired through it. Shorten Spawn Distance, or move the origin.`;
  return [{ ...warning(['origin'], message), about: 'setup' }];
}

function runWarnings(shots: readonly Shot[]): StageFinding[] {
  const findings: StageFinding[] = [];
  const blocked = shots.filter(({ end }) => end.reason === 'sibling').length;
  if (blocked > 0) {
    const message = `${countOf(blocked, 'shot')} ran into a sibling. In the game, give every shot the rest of its volley as Ignored Actors.`;
    findings.push({ ...warning(['ignoreSiblings'], message), about: 'setup' });
  }
  const stuck = shots.filter((shot) => shot.end.reason === 'world' && endsAtMuzzle(shot));
  if (stuck[0]) {
    const message = `${countOf(stuck.length, 'shot')} ended at the muzzle, in ${stuck[0].end.surface}. Move the origin, or narrow the pattern.`;
    findings.push({ ...warning(['origin'], message), about: 'setup' });
  }
  return findings;
}
