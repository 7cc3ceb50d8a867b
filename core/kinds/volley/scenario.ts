import { LIMITS } from '../../base/limits';
import { error, type Finding, firstFindings, under, warning } from '../../fields/finding';
import { formatCount, formatNumber } from '../../fields/format';
import { CHARACTER, DUMMIES } from '../../level/character';
import { pitchOf, yawOf } from '../../math/rotator';
import { tidy } from '../../math/scalar';
import { length, type Vector } from '../../math/vector';
import { BY_PITCH_AND_YAW, withAimError } from '../aim-error';
import { workFindings } from '../budget';
import { DUMMY_PROPS, type Enemy, enemyName } from '../enemy';
import type { ScenarioType, StageFinding } from '../kind';
import { fire, measureVolley, type VolleyTrace } from './fire';
import { volleysFired } from './launches';
import { hitsByRange, hitsOverSeeds, patternOnWall, runAtDummy } from './lone-dummy';
import { isRing } from './pattern';
import { lifetimeOf, strongestPull } from './projectile';
import { enemyOf, killTime, NOT_SAMPLED, sampleKills, seedsOf } from './time-to-kill';
import { dummyMetrics, killMetrics, type VolleyMetric, volleyMetrics } from './volley-metrics';
import { type VolleyInput, volleyAssets, volleySetup } from './volley-setup';
import { leastVolleySteps, volleyRemedy } from './volley-work';

function check(input: VolleyInput): StageFinding[] {
  const {
    assets: { volley, projectile },
    setup,
  } = input;
  const findings: StageFinding[] = [];

  const clearance = tidy(CHARACTER.radius + projectile.CollisionRadius);
  if (isRing(volley) && volley.SpawnDistance < clearance) {
    const message = `The nova spawns inside the caster. A Spawn Distance of ${formatNumber(clearance)} cm clears it: the capsule’s ${CHARACTER.radius} cm and the shot’s ${formatNumber(projectile.CollisionRadius)} cm.`;
    findings.push({ ...warning(['SpawnDistance'], message), about: 'volley' });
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

function coarse(input: VolleyInput): VolleyInput | null {
  const {
    assets: { volley, projectile },
    setup,
  } = input;
  if (fitsFrame(input, volley.Count * volleysFired(input))) return null;

  const Count = Math.min(volley.Count, COARSE.shots);
  // Fewer shots, further apart, keep the pattern's outline.
  const stretch = Count > 1 ? (volley.Count - 1) / (Count - 1) : 1;
  return {
    ...input,
    sampled: NOT_SAMPLED,
    assets: {
      ...input.assets,
      volley: {
        ...volley,
        Count,
        AnglePerProjectile: volley.AnglePerProjectile * stretch,
        SpacingPerProjectile: volley.SpacingPerProjectile * stretch,
      },
      projectile:
        ticksOf(input) > 0
          ? { ...projectile, LifetimeOverride: Math.min(lifetimeOf(projectile), COARSE.lifetime) }
          : projectile,
    },
    setup: {
      ...setup,
      volleys: Math.min(setup.volleys, Math.floor(COARSE.shots / Count)),
      tickRate: Math.min(setup.tickRate, COARSE.tickRate),
    },
  };
}

/** s. Less than any tick. */
const MOMENT = 1e-4;

const atStart = ({ assets: { volley, projectile, ...others }, setup, ...rest }: VolleyInput): VolleyInput => ({
  ...rest,
  sampled: NOT_SAMPLED,
  assets: { ...others, volley: { ...volley, Count: 1 }, projectile: { ...projectile, LifetimeOverride: MOMENT } },
  setup: { ...setup, volleys: 1, overrides: [], latency: 0 },
});

function withLaunch(input: VolleyInput, origin: Vector, velocity?: Vector): VolleyInput {
  const { volley, projectile } = input.assets;
  const aim = velocity && { pitch: pitchOf(velocity), yaw: yawOf(velocity) };
  return {
    ...input,
    assets: {
      ...input.assets,
      volley: { ...volley, Pattern: 'Fan', Count: 1, SpawnDistance: 0 },
      projectile: { ...projectile, Speed: velocity ? length(velocity) : projectile.Speed },
    },
    setup: { ...input.setup, ...aim, origin, volleys: 1, overrides: [] },
  };
}

const lasting = (input: VolleyInput, seconds: number): VolleyInput => ({
  ...input,
  assets: {
    ...input.assets,
    projectile: { ...input.assets.projectile, LifetimeOverride: seconds, MaxLifetime: seconds, MaxRange: 0 },
  },
});

export const volleyScenario: ScenarioType<typeof volleyAssets, typeof volleySetup, VolleyTrace, VolleyMetric> = {
  id: 'volley',
  label: 'Volley',
  assets: volleyAssets,
  setup: volleySetup,
  metrics: volleyMetrics,
  startingSetup: { steadyCone: true, dummies: [{ position: DUMMIES.item.position.default }] },
  studies: [hitsByRange, hitsOverSeeds, patternOnWall, runAtDummy, killTime],
  moreMetrics: ({ dummies }) => dummyMetrics(dummies),
  cost: {
    atStart,
    coarse,
    measure: measureVolley,
    sample: {
      absent: NOT_SAMPLED,
      isHeavy: (input) => !fitsFrame(input, input.assets.volley.Count * seedsOf(input)),
      run: (input) => sampleKills(input).metrics,
    },
  },
  props: DUMMY_PROPS,
  headline: ['flightTime'],
  combat: {
    strike: 'volley',
    damage: { slot: 'projectile', key: 'DamagePerHit' },
    metrics: Object.keys(killMetrics),
    enemyName: (input) => enemyName(input, enemyOf(input)),
    against(input, enemies: readonly (Enemy | null)[]) {
      const own = measureVolley({ ...input, sampled: NOT_SAMPLED }).metrics;
      return enemies.map((enemy) => {
        const { metrics, breakpoint } = sampleKills(input, enemy ?? undefined);
        return { metrics: { ...own, ...metrics }, breakpoint };
      });
    },
  },
  paths: ({ shots }) => shots.map(({ path }) => path),
  scatter: {
    withAimError,
    reroll: (input, previewSeed) =>
      input.assets.volley.Pattern === 'RandomCone' && input.assets.volley.RandomSeed === 0
        ? { ...input, setup: { ...input.setup, previewSeed } }
        : null,
  },
  aim: {
    ...BY_PITCH_AND_YAW,
    from: ({ setup }) => setup.origin,
    radius: ({ assets }) => assets.projectile.CollisionRadius,
  },
  replay: { lasting, withLaunch },
  check,
  simulate: fire,
};
