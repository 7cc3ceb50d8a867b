import { solidBetween } from '../../collision/world';
import { nextBreakpoint } from '../../damage/kills';
import { warning } from '../../fields/finding';
import { formatMetres } from '../../fields/format';
import type { Contact, Flight, Rest } from '../../flight/flight';
import { type PathPoint, pathOf, type Sample, tickCount } from '../../flight/trace';
import { centerFromEye } from '../../level/character';
import { damageMetric } from '../../level/dummies';
import { worldOf } from '../../level/level';
import { GROUND_COSINE } from '../../math/tolerances';
import { horizontalDistance, type Vector, ZERO } from '../../math/vector';
import { BY_PITCH_AND_YAW, withAimError } from '../aim-error';
import type { Exposure } from '../blast';
import { type Budget, createBudget, STEPS } from '../budget';
import type { Matchup } from '../capabilities';
import { afterHit, DUMMY_PROPS, dummiesOf, type Enemy, enemyName, lossOf } from '../enemy';
import type { ScenarioType, Simulation, SimulationInput, StageFinding } from '../kind';
import { type Area, areaOf, type Burn, burn, throwerAt, undying } from './area';
import type { Grenade } from './fields';
import { type Cause, type Ending, isTimerOnly, longestFuse, windUpOf } from './fuse';
import { grenadeKind } from './grenade';
import { spawnPoint } from './launch';
import { enemyOf, type Lethality, lethalityOf, NO_LETHALITY } from './lethality';
import { moreThrowMetrics, type ThrowMetric, throwMetrics, zoneMetric } from './throw-metrics';
import { throwSetup } from './throw-setup';
import { explode, flyOn, type Ride, release, soundsOf, type Thrown } from './thrown';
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
  /** From then on, more than its timer could set it off. Null if it was never armed. */
  readonly armedAt: number | null;
  /** Where it went off, where a dud was given up, or where a rigid body first touched anything. */
  readonly end: Omit<Ending, 'cause'>;
  /** Null for a dud. An airburst is a blast in flight, before any contact. */
  readonly detonation: (PathPoint & { readonly airburst: boolean; readonly cause: Cause }) | null;
  /** With what it did to each dummy. */
  readonly area: (Area & { readonly burns: readonly Burn[] }) | null;
  /** For each dummy, what its shield and health lost to the blast and the area. */
  readonly damage: readonly number[];
  /** For each dummy, of the blast alone. A dud has none. */
  readonly exposures: readonly Exposure[];
}

const REMEDY = 'Lower Fuse Time or Tick Rate, or use fewer dummies or a simpler level.';

/** What the blast and its area do to the dummies, and to a thrower who stands still. */
function harmOf(thrown: Thrown, blast: PathPoint | null, thrower: Vector, dummiesFall: boolean) {
  const { grenade, arena } = thrown;
  const { dummies } = arena;
  if (!blast) return { exposures: [], area: null, damage: dummies.map(() => 0), selfDamage: 0 };
  const { ShieldMultiplier, bDamageSelf } = grenade;
  const { exposures, selfDamage } = explode(thrown, blast, thrower);
  const fromBlast = (dummy: number): number => exposures[dummy]?.damage ?? 0;
  const left = areaOf(grenade, blast);
  const area = left && {
    ...left,
    burns: dummies.map((dummy, index) => {
      const inLife = burn(left, arena, afterHit(dummy, blast.t, fromBlast(index), ShieldMultiplier), ShieldMultiplier);
      return dummiesFall ? inLife : { ...burn(left, arena, undying(dummy), 1), killedAt: inLife.killedAt };
    }),
  };
  return {
    exposures,
    area,
    damage: dummies.map((dummy, index) =>
      lossOf(dummy, fromBlast(index) + (area?.burns[index]?.damage ?? 0), ShieldMultiplier),
    ),
    selfDamage: selfDamage + (left && bDamageSelf ? burn(left, arena, throwerAt(thrower), 1).damage : 0),
  };
}

/** The figures that are known by the first contact. */
const OF_FLIGHT: readonly string[] = ['firstContactTime', 'firstContactDistance', 'apexHeight'] satisfies ThrowMetric[];

function outcomeOf(input: ThrowInput, budget: Budget, isSampled = false) {
  const {
    assets: { grenade },
    setup,
  } = input;
  const world = worldOf(input.level);
  const thrown = release(grenade, setup, { level: world, dummies: dummiesOf(input), tickRate: setup.tickRate, budget });
  const samples = flyOn(thrown, Infinity, isSampled);
  const { flight, spawn, highest } = thrown;
  const { rest, contacts } = flight;
  const blast = thrown.end?.cause ? thrown.end : null;
  const harm = harmOf(thrown, blast, centerFromEye(setup.eye), setup.dummiesFall);
  budget.spend(STEPS.launch + setup.zones.length * STEPS.metric);
  const firstContact = contacts[0];
  const contactTime = firstContact?.t ?? null;
  const against = blast ? lethalityOf(grenade, setup, world, blast, contactTime) : (): Lethality => NO_LETHALITY;
  const kills = against(enemyOf(input));

  const metrics: Record<ThrowMetric, number | null> & Record<string, number | null> = {
    firstContactTime: contactTime,
    firstContactDistance: firstContact ? horizontalDistance(spawn, firstContact.position) : null,
    detonationDistance: blast && horizontalDistance(spawn, blast.position),
    detonationHeight: blast ? blast.position[2] : null,
    detonationTime: blast ? blast.t : null,
    apexHeight: contacts.reduce((apex, contact) => Math.max(apex, contact.position[2]), highest),
    killRadius: kills.killRadius,
    hitsToKill: kills.hitsToKill,
    selfDamage: harm.selfDamage,
    pressToDetonation: blast && windUpOf(grenade, setup.cookTime) + blast.t,
    restTime: rest?.t ?? null,
    bounceSounds: soundsOf(thrown),
    noEscapeRadius: kills.noEscapeRadius,
    noEscapeHurtRadius: kills.noEscapeHurtRadius,
    escapeMargin: kills.escapeMargin,
  };
  for (const [index, damage] of harm.damage.entries()) metrics[damageMetric(index)] = damage;
  for (const [index, zone] of setup.zones.entries())
    metrics[zoneMetric(index)] = blast && zoneMargin(zone, blast.position);
  if (thrown.end?.isCutShort) for (const key of Object.keys(metrics)) if (!OF_FLIGHT.includes(key)) metrics[key] = null;
  return { thrown, samples, harm, metrics, against };
}

function throwAgainst(input: ThrowInput, enemies: readonly (Enemy | null)[]): Matchup[] {
  const { metrics, against } = outcomeOf(input, createBudget(input, REMEDY));
  const { BaseDamage, ShieldMultiplier: shieldMultiplier } = input.assets.grenade;
  return enemies.map((given) => {
    const enemy = given ?? enemyOf(input);
    const kills = against(enemy);
    return {
      metrics: { ...metrics, ...kills },
      breakpoint:
        kills.hitsToKill === null ? null : nextBreakpoint(enemy, 'blast', BaseDamage, undefined, { shieldMultiplier }),
    };
  });
}

/** Several throws of one run share its budget. */
export function traceThrow(input: ThrowInput, budget: Budget): Simulation<ThrowTrace, ThrowMetric> {
  const { assets, setup } = input;
  // A flight that may end sooner counts its ticks as it goes.
  const sureTicks = isTimerOnly(assets.grenade)
    ? tickCount(longestFuse(assets.grenade, setup.cookTime), setup.tickRate)
    : 0;
  budget.spend(sureTicks * STEPS.flightTick);
  const { thrown, samples, harm, metrics } = outcomeOf(input, budget, true);
  const { flight, ride, armedAt } = thrown;
  const { rest, contacts } = flight;
  const { t, position, cause, isCutShort } = thrown.end as Ending;
  budget.keep(samples.length + contacts.length + setup.dummies.length + setup.zones.length);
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
      armedAt: armedAt !== null && armedAt <= t ? armedAt : null,
      end: { t, position, ...(isCutShort && { isCutShort }) },
      detonation: cause && { t, position, airburst: contacts.length === 0 && !rest && cause !== 'cook', cause },
      area: harm.area,
      damage: harm.damage,
      exposures: harm.exposures,
    },
    metrics,
    findings: [...spawnWarnings(input, flight), ...flightWarnings(flight), ...(isCutShort ? [CUT_SHORT] : [])],
  };
}

export function measureThrow(input: ThrowInput, budget: Budget) {
  const { metrics, thrown } = outcomeOf(input, budget);
  return { metrics, ends: [thrown.flight.position], steps: budget.spent() };
}

/** Nothing but its timer ends its flight, and it leaves nothing behind. */
const PLAIN: Partial<Grenade> = {
  bTimedFuse: true,
  bCanCook: false,
  bDetonateOnImpact: false,
  bDetonateOnPawn: false,
  bDetonateAtRest: false,
  LifeSpan: 0,
  AreaRadius: 0,
};

const lasting = <Input extends ThrowInput>(input: Input, FuseTime: number): Input => ({
  ...input,
  assets: { ...input.assets, grenade: { ...input.assets.grenade, ...PLAIN, FuseTime } },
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

const CUT_SHORT: StageFinding = {
  ...warning(
    ['bRigidBody'],
    'It is a rigid body, whose bounces depend on the game’s physics engine. The preview ends at its first contact, and has no later figures.',
  ),
  about: grenadeKind.id,
};

/** s. In the open nothing ends a flight that has no timer, and no throw that is aimed takes longer than this. */
const LONGEST_AIMED = 20;

const unobstructed = (input: ThrowInput): ThrowInput =>
  BY_PITCH_AND_YAW.unobstructed(input.assets.grenade.bTimedFuse ? input : lasting(input, LONGEST_AIMED));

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
  startAt: ({ eye, yaw }) => ({ eye, yaw }),
  aim: {
    ...BY_PITCH_AND_YAW,
    unobstructed,
    from: ({ setup }) => setup.eye,
    radius: ({ assets }) => assets.grenade.CollisionRadius,
  },
  replay: { lasting, withLaunch },
  simulate: (input) => traceThrow(input, createBudget(input, REMEDY)),
};
