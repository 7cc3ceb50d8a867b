import { LIMITS } from '../../base/limits';
import { error, type Finding, firstFindings, under, warning } from '../../fields/finding';
import { formatCount, formatNumber } from '../../fields/format';
import { CHARACTER, centerFromEye, DUMMIES } from '../../level/character';
import { pitchOf, yawOf } from '../../math/rotator';
import { tidy } from '../../math/scalar';
import { addScaled, length, roundVector, UP, type Vector } from '../../math/vector';
import { BY_PITCH_AND_YAW, withAimError } from '../aim-error';
import { workFindings } from '../budget';
import type { Combat, LevelStart } from '../capabilities';
import { DUMMY_PROPS, type Enemy, enemyName } from '../enemy';
import type { Metrics, ScenarioType, StageFinding } from '../kind';
import { asVolley, type FiringInput, type WeaponInput, weaponAssets, weaponSetup, withValues } from './as-volley';
import { engagement } from './engagement';
import { fire, measureVolley, type VolleyTrace } from './fire';
import { isCast, isRandom, seedsOf } from './hit-sample';
import { volleysFired } from './launches';
import { hitsByRange, hitsOverSeeds, patternOnWall, runAtDummy } from './lone-dummy';
import { isRing } from './pattern';
import { lifetimeOf, strongestPull } from './projectile';
import { hitSamples } from './range-profile';
import { fliesStraight } from './rays';
import { enemyOf, killsAt, NOT_SAMPLED, notSampled, ownKills } from './time-to-kill';
import {
  dummyMetrics,
  killMetrics,
  type VolleyMetric,
  volleyMetrics,
  weaponKillMetrics,
  weaponMetrics,
} from './volley-metrics';
import { type VolleyInput, volleyAssets, volleySetup } from './volley-setup';
import { leastVolleySteps, volleyRemedy } from './volley-work';

function check(given: FiringInput): StageFinding[] {
  const input = asVolley(given);
  const {
    assets: { volley, projectile },
    setup,
  } = input;
  const findings: StageFinding[] = [];

  const clearance = tidy(CHARACTER.radius + projectile.CollisionRadius);
  if (isRing(volley) && volley.SpawnDistance < clearance) {
    const message = `The nova spawns inside the caster. A Spawn Distance of ${formatNumber(clearance)} cm clears it: the capsule’s ${CHARACTER.radius} cm and the shot’s ${formatNumber(projectile.CollisionRadius)} cm.`;
    findings.push({ ...warning(['SpawnDistance'], message), about: input.assets.weapon ? 'weapon' : 'volley' });
  }
  if (projectile.HomingAccelerationMagnitude > 0 && setup.homingTarget > setup.dummies.length) {
    const message = `There is no Dummy ${setup.homingTarget} to home on, so the shots fly as if they did not home. Add it, or choose another.`;
    findings.push({ ...warning(['homingTarget'], message), about: 'setup' });
  }
  const lastFor = new Map(setup.overrides.map(({ shot }, index) => [shot, index]));
  const idle: Finding[] = [];
  setup.overrides.forEach(({ shot }, index) => {
    const later = lastFor.get(shot) ?? index;
    if (shot <= volley.Count && later === index) return;
    const why = shot > volley.Count ? `Count is only ${volley.Count}` : `Override ${later + 1} replaces it`;
    idle.push(warning([index, 'shot'], `This override does nothing: ${why}. Choose another shot.`));
  });
  findings.push(...under(['overrides'], firstFindings(idle)).map((finding) => ({ ...finding, about: 'setup' })));
  if (volleysFired(input) < setup.volleys) {
    const message = `${setup.volleys} volleys of ${volley.Count} pass the limit of ${formatCount(LIMITS.shots)} shots. Fire at most ${volleysFired(input)}.`;
    findings.push({ ...error(['volleys'], message), about: 'setup' });
  }
  return [...findings, ...workFindings(leastVolleySteps(input), volleyRemedy(input))];
}

/** What one frame has room for: this many shots, and this many ticks of all their curved flight. */
const FRAME_SHOTS = 512;
const FRAME_TICKS = 256 * 200;
/** Of a sample's straight shots. */
const FRAME_RAYS = 1024;
const COARSE = { shots: 96, lifetime: 3, tickRate: 60 };

/** Those that a shot flies one by one. A straight one skips them all. */
function ticksOf({ assets: { projectile }, setup }: VolleyInput): number {
  const everyTick =
    strongestPull(projectile, setup.gravity) > 0 ||
    projectile.bShouldBounce ||
    projectile.DedupPolicy !== 'OncePerWindow' ||
    !setup.ignoreSiblings;
  return everyTick ? Math.min(lifetimeOf(projectile), LIMITS.duration) * setup.tickRate : 0;
}

const fitsFrame = (input: VolleyInput, shots: number): boolean =>
  shots <= FRAME_SHOTS && shots * ticksOf(input) <= FRAME_TICKS;

function coarse<Input extends FiringInput>(given: Input): Input | null {
  const input = asVolley(given);
  const { volley, projectile } = input.assets;
  const { setup } = given;
  if (fitsFrame(input, volley.Count * volleysFired(input))) return null;

  const Count = Math.min(volley.Count, COARSE.shots);
  // Fewer shots, further apart, keep the pattern's outline.
  const stretch = Count > 1 ? (volley.Count - 1) / (Count - 1) : 1;
  const pattern = {
    Count,
    AnglePerProjectile: volley.AnglePerProjectile * stretch,
    SpacingPerProjectile: volley.SpacingPerProjectile * stretch,
  };
  const flight = ticksOf(input) > 0 ? { LifetimeOverride: Math.min(lifetimeOf(projectile), COARSE.lifetime) } : {};
  return {
    ...withValues(given, pattern, flight),
    sampled: notSampled(given),
    setup: {
      ...setup,
      volleys: Math.min(setup.volleys, Math.floor(COARSE.shots / Count)),
      tickRate: Math.min(setup.tickRate, COARSE.tickRate),
    },
  };
}

/** s. Less than any tick. */
const MOMENT = 1e-4;

const atStart = <Input extends FiringInput>(input: Input): Input => ({
  ...withValues(input, { Count: 1 }, { LifetimeOverride: MOMENT }),
  sampled: notSampled(input),
  setup: { ...input.setup, volleys: 1, overrides: [], latency: 0 },
});

function withLaunch<Input extends FiringInput>(input: Input, origin: Vector, velocity?: Vector): Input {
  const aim = velocity && { pitch: pitchOf(velocity), yaw: yawOf(velocity) };
  const flight = velocity ? { Speed: length(velocity) } : {};
  return {
    ...withValues(input, { Pattern: 'Fan', Count: 1, SpawnDistance: 0 }, flight, { Spread: 0 }),
    setup: { ...input.setup, ...aim, origin, volleys: 1, overrides: [] },
  };
}

const lasting = <Input extends FiringInput>(input: Input, seconds: number): Input =>
  withValues(input, {}, { LifetimeOverride: seconds, MaxLifetime: seconds, MaxRange: 0 });

/** One volley, straight down the aim. */
const steadied = (input: WeaponInput): WeaponInput => ({
  ...withValues(input, {}, {}, { Spread: 0 }),
  setup: { ...input.setup, volleys: 1 },
});

function reroll<Input extends FiringInput>(given: Input, previewSeed: number): Input | null {
  const { assets, setup } = asVolley(given);
  const isRolled =
    (isRandom(asVolley(given)) && (assets.volley.RandomSeed === 0 || Boolean(assets.weapon?.Spread))) ||
    Boolean(setup.headshotShare);
  return isRolled ? { ...given, setup: { ...given.setup, previewSeed } } : null;
}

const combatOf = (slot: string, metrics: object, usualRanges: readonly number[] = []): Combat<FiringInput> => ({
  strike: 'volley',
  damage: { slot, key: 'DamagePerHit' },
  metrics: Object.keys(metrics),
  enemyName: (input) => enemyName(input, enemyOf(input)),
  ranges: usualRanges,
  against(input, enemies: readonly (Enemy | null)[], ranges = usualRanges) {
    const own = measureVolley({ ...input, sampled: notSampled(input) }).metrics;
    const given = enemies.map((enemy) => enemy ?? enemyOf(input));
    const distinct = [...new Set([input.setup.targetRange, ...ranges])];
    const kills = killsAt(input, given, distinct);
    return (kills[0] ?? []).map(({ metrics: atOwnRange, breakpoint }, enemy) => ({
      metrics: { ...own, ...atOwnRange },
      breakpoint,
      ...(ranges.length > 0 && {
        byRange: ranges.map((range) => kills[distinct.indexOf(range)]?.[enemy]?.metrics ?? {}),
      }),
    }));
  },
});

const costOf = (absent: Metrics) => ({
  atStart,
  coarse,
  measure: measureVolley,
  sample: {
    absent,
    isHeavy(given: FiringInput): boolean {
      const input = asVolley(given);
      const shots = input.assets.volley.Count * seedsOf(input);
      return isCast(input) && fliesStraight(input) ? shots > FRAME_RAYS : !fitsFrame(input, shots);
    },
    run: ownKills,
  },
});

/** All that a volley's scenario and a weapon's have in common. */
const FIRING = {
  startingSetup: { steadyCone: true, dummies: [{ position: DUMMIES.item.position.default }] },
  startAt: ({ eye, yaw, ahead }: LevelStart) => ({
    origin: roundVector(addScaled(centerFromEye(eye), UP, volleySetup.origin.default[2] - CHARACTER.halfHeight), 0.1),
    yaw,
    dummies: [{ position: ahead }],
  }),
  studies: [hitsByRange, hitsOverSeeds, patternOnWall, runAtDummy, hitSamples, engagement],
  moreMetrics: ({ dummies }: FiringInput['setup']) => dummyMetrics(dummies),
  props: DUMMY_PROPS,
  paths: ({ shots }: VolleyTrace) => shots.map(({ path }) => path),
  scatter: { withAimError, reroll },
  aim: {
    ...BY_PITCH_AND_YAW,
    from: ({ setup }: FiringInput) => setup.origin,
    radius: (input: FiringInput) => asVolley(input).assets.projectile.CollisionRadius,
  },
  replay: { lasting, withLaunch },
  check,
};

export const volleyScenario: ScenarioType<typeof volleyAssets, typeof volleySetup, VolleyTrace, VolleyMetric> = {
  ...FIRING,
  id: 'volley',
  label: 'Volley',
  assets: volleyAssets,
  setup: volleySetup,
  metrics: volleyMetrics,
  headline: ['flightTime'],
  cost: costOf(NOT_SAMPLED.volley),
  combat: combatOf('projectile', killMetrics),
  simulate: fire,
};

export const weaponScenario: ScenarioType<typeof weaponAssets, typeof weaponSetup, VolleyTrace> = {
  ...FIRING,
  id: 'weapon',
  label: 'Weapon',
  assets: weaponAssets,
  setup: weaponSetup,
  metrics: weaponMetrics,
  headline: ['sustainedDps'],
  startingSetup: { ...FIRING.startingSetup, volleys: 5 },
  aim: { ...FIRING.aim, steadied },
  replay: { withLaunch, lasting: (input, seconds) => lasting(steadied(input), seconds) },
  cost: costOf(NOT_SAMPLED.weapon),
  combat: combatOf('weapon', weaponKillMetrics, [500, 1000, 2000, 4000]),
  simulate: fire,
};
