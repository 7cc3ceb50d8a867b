import { solidBetween } from '../../collision/world';
import { nextBreakpoint } from '../../damage/kills';
import { warning } from '../../fields/finding';
import { formatMetres } from '../../fields/format';
import type { Contact, Flight, Rest } from '../../flight/flight';
import { clockOf } from '../../flight/fly';
import { type PathPoint, pathOf, type Sample } from '../../flight/trace';
import { centerFromEye } from '../../level/character';
import { damageMetric } from '../../level/dummies';
import { worldOf } from '../../level/level';
import { GROUND_COSINE } from '../../math/tolerances';
import { horizontalDistance, type Vector, ZERO } from '../../math/vector';
import { BY_PITCH_AND_YAW, withAimError } from '../aim-error';
import { type Budget, createBudget, STEPS } from '../budget';
import type { Matchup } from '../capabilities';
import { DUMMY_PROPS, dummiesOf, type Enemy, enemyName } from '../enemy';
import type { ScenarioType, Simulation, SimulationInput, StageFinding } from '../kind';
import type { Exposure } from './blast';
import { grenadeKind } from './grenade';
import { spawnPoint } from './launch';
import { enemyOf, lethalityOf } from './lethality';
import { moreThrowMetrics, type ThrowMetric, throwMetrics, zoneMetric } from './throw-metrics';
import { throwSetup } from './throw-setup';
import { explode, flyOn, type Ride, release, soundsOf } from './thrown';
import { zoneMargin } from './zones';

const assets = { grenade: grenadeKind };

export type ThrowInput = SimulationInput<typeof assets, typeof throwSetup>;

export interface ThrowContact extends Contact {
  /** It plays the bounce sound. */
  readonly sound: boolean;
}

export interface ThrowTrace {
  /** At the spawn, and at each tick's end. */
  readonly samples: readonly Sample[];
  readonly contacts: readonly ThrowContact[];
  readonly rest: Rest | null;
  /** Where it stuck to a moving dummy, which then carried it. */
  readonly ride: Ride | null;
  /** An airburst is a blast before any contact. */
  readonly detonation: PathPoint & { readonly airburst: boolean };
  /** For each dummy. */
  readonly damage: readonly number[];
  readonly exposures: readonly Exposure[];
}

const REMEDY = 'Lower Fuse Time or Tick Rate, or use fewer dummies or a simpler level.';

function outcomeOf(input: ThrowInput, budget: Budget, isSampled = false) {
  const {
    assets: { grenade },
    setup,
  } = input;
  const world = worldOf(input.level);
  const spawn = spawnPoint(setup);
  const thrown = release(grenade, setup, { level: world, dummies: dummiesOf(input), tickRate: setup.tickRate, budget });
  const samples = flyOn(thrown, Infinity, isSampled);
  const { flight, ride, highest } = thrown;
  const { position, rest, contacts } = flight;
  const { exposures, selfDamage } = explode(thrown, centerFromEye(setup.eye));
  budget.spend(STEPS.launch + setup.zones.length * STEPS.metric);
  const firstContact = contacts[0];
  const contactTime = firstContact?.t ?? null;
  const against = lethalityOf(grenade, setup, world, position, contactTime);
  const kills = against(enemyOf(input));

  const metrics: Record<ThrowMetric, number | null> & Record<string, number | null> = {
    firstContactTime: contactTime,
    firstContactDistance: firstContact ? horizontalDistance(spawn, firstContact.position) : null,
    detonationDistance: horizontalDistance(spawn, position),
    detonationHeight: position[2],
    apexHeight: contacts.reduce((apex, contact) => Math.max(apex, contact.position[2]), highest),
    killRadius: kills.killRadius,
    hitsToKill: kills.hitsToKill,
    selfDamage,
    pressToDetonation: grenade.ThrowReleaseTime + grenade.FuseTime,
    restTime: rest?.t ?? null,
    bounceSounds: soundsOf(thrown),
    noEscapeRadius: kills.noEscapeRadius,
    noEscapeHurtRadius: kills.noEscapeHurtRadius,
    escapeMargin: kills.escapeMargin,
  };
  for (const [index, { damage }] of exposures.entries()) metrics[damageMetric(index)] = damage;
  for (const [index, zone] of setup.zones.entries()) metrics[zoneMetric(index)] = zoneMargin(zone, position);
  return { flight, ride, samples, exposures, metrics, against };
}

function throwAgainst(input: ThrowInput, enemies: readonly (Enemy | null)[]): Matchup[] {
  const { metrics, against } = outcomeOf(input, createBudget(input, REMEDY));
  return enemies.map((given) => {
    const enemy = given ?? enemyOf(input);
    const kills = against(enemy);
    return {
      metrics: { ...metrics, ...kills },
      breakpoint: kills.hitsToKill === null ? null : nextBreakpoint(enemy, 'blast', input.assets.grenade.BaseDamage),
    };
  });
}

/** Several throws of one run share its budget. */
export function traceThrow(input: ThrowInput, budget: Budget): Simulation<ThrowTrace, ThrowMetric> {
  const { ticks } = clockOf(input.assets.grenade.FuseTime, input.setup.tickRate);
  budget.spend(ticks * STEPS.flightTick);
  budget.keep(ticks + input.setup.dummies.length + input.setup.zones.length);
  const { flight, ride, samples, exposures, metrics } = outcomeOf(input, budget, true);
  const { position, rest, contacts } = flight;
  budget.keep(contacts.length);
  return {
    trace: {
      samples,
      contacts: contacts.map(({ t, position, normal, surface, sliding }, index) => ({
        t,
        position,
        normal,
        surface,
        sliding,
        sound: index < (metrics.bounceSounds ?? 0),
      })),
      rest,
      ride,
      detonation: { t: input.assets.grenade.FuseTime, position, airburst: contacts.length === 0 && !rest },
      damage: exposures.map(({ damage }) => damage),
      exposures,
    },
    metrics,
    findings: [...spawnWarnings(input, flight), ...flightWarnings(flight)],
  };
}

export function measureThrow(input: ThrowInput, budget: Budget) {
  const { metrics, flight } = outcomeOf(input, budget);
  return { metrics, ends: [flight.position], steps: budget.spent() };
}

const lasting = <Input extends ThrowInput>(input: Input, FuseTime: number): Input => ({
  ...input,
  assets: { ...input.assets, grenade: { ...input.assets.grenade, FuseTime } },
});

export const throwAtStart = <Input extends ThrowInput>(input: Input): Input => lasting(input, 0);

function withLaunch(input: ThrowInput, position: Vector, velocity?: Vector): ThrowInput {
  const setup = { ...input.setup, eye: position, spawnOffset: ZERO };
  if (!velocity) return { ...input, setup };
  return {
    ...input,
    assets: { ...input.assets, grenade: { ...input.assets.grenade, ThrowForce: 0, ThrowArcUpBias: 0 } },
    setup: { ...setup, pitch: 0, yaw: 0, inheritedVelocity: velocity },
  };
}

function spawnWarnings({ setup, level }: ThrowInput, { startedInside }: Flight): StageFinding[] {
  const wall = startedInside === null ? solidBetween(worldOf(level), setup.eye, spawnPoint(setup)) : undefined;
  if (wall === undefined) return [];
  const message = `The grenade spawns on the far side of ${wall}, so it is thrown through it. Shorten Spawn Offset, or move the thrower.`;
  return [{ ...warning(['spawnOffset'], message), about: 'setup' }];
}

function flightWarnings({ startedInside, rest, contacts, position }: Flight): StageFinding[] {
  const findings: StageFinding[] = [];
  if (startedInside !== null) {
    const fate = rest?.t === 0 ? 'cannot move' : 'is pushed out';
    const message = `The grenade spawns inside ${startedInside} and ${fate}. Move the thrower, or change Spawn Offset.`;
    findings.push({ ...warning(['eye'], message), about: 'setup' });
  }
  const last = contacts.at(-1);
  if (rest?.reason === 'max-bounces' && last && last.normal[2] < GROUND_COSINE) {
    const message = `Max Bounces leaves the grenade hanging off the ground, on ${last.surface} at a height of ${formatMetres(position[2])}. Raise it, or set 0 for unlimited.`;
    findings.push({ ...warning(['MaxBounces'], message), about: grenadeKind.id });
  }
  return findings;
}

export const throwScenario: ScenarioType<typeof assets, typeof throwSetup, ThrowTrace, ThrowMetric> = {
  id: 'throw',
  label: 'Throw',
  assets,
  setup: throwSetup,
  metrics: throwMetrics,
  moreMetrics: moreThrowMetrics,
  cost: { pace: 'quick', atStart: throwAtStart, measure: (input) => measureThrow(input, createBudget(input, REMEDY)) },
  props: DUMMY_PROPS,
  headline: ['detonationDistance', 'pressToDetonation'],
  combat: {
    strike: 'blast',
    damage: { slot: grenadeKind.id, key: 'BaseDamage' },
    metrics: ['killRadius', 'hitsToKill', 'noEscapeRadius', 'noEscapeHurtRadius', 'escapeMargin'],
    enemyName: (input) => enemyName(input, enemyOf(input)),
    against: throwAgainst,
  },
  paths: ({ samples, contacts }) => [pathOf(samples, contacts)],
  scatter: { withAimError },
  aim: {
    ...BY_PITCH_AND_YAW,
    from: ({ setup }) => setup.eye,
    radius: ({ assets }) => assets.grenade.CollisionRadius,
  },
  replay: { lasting, withLaunch },
  simulate: (input) => traceThrow(input, createBudget(input, REMEDY)),
};
