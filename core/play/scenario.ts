import { warning } from '../fields/finding';
import { tickCount } from '../flight/trace';
import { createBudget, STEPS, workFindings } from '../kinds/budget';
import { damageTo } from '../kinds/dummy-metrics';
import { DUMMY_PROPS } from '../kinds/enemy';
import { isEngineLoaded, loadEngine } from '../kinds/grab/engine';
import { grabBudget } from '../kinds/grab/grab-work';
import { actionsScenario } from '../kinds/grenade/actions';
import type { Metric, Metrics, ScenarioType, Simulation, StageFinding } from '../kinds/kind';
import { damageMetric } from '../level/dummies';
import { tidy } from '../math/scalar';
import { MIN_STEP } from '../math/tolerances';
import { canFire, heldShots } from './gunner';
import { loadoutOf } from './loadout';
import { ownWorlds } from './loot';
import { type PlayCommand, type PlayInput, type PlaySetup, playAssets, playSetup } from './play-setup';
import { createSession } from './session';
import { RECORDS_PER_SHOT } from './strikes';
import type { PlayEvent, PlayTrace } from './trace';

const playMetrics = {
  thrown: { label: 'Thrown', unit: '', help: 'How many grenades left the hand. A rethrow is not counted.' },
  fired: { label: 'Fired', unit: '', help: 'How many volleys were fired. A rethrow is not counted.' },
  grenadeCount: actionsScenario.metrics.grenadeCount,
  kills: { label: 'Kills', unit: '', help: 'How many times a dummy died.' },
  firstKillTime: { label: 'First kill at', unit: 's', help: 'The time from the start until a dummy first dies.' },
  selfDamage: {
    label: 'Self damage',
    unit: 'hp',
    help: 'All the damage that the player’s own blasts and fires did to them.',
  },
  blockedCount: actionsScenario.metrics.blockedCount,
  dropCount: { label: 'Loot dropped', unit: '', help: 'How many times a held prop passed Break Distance.' },
} as const satisfies Record<string, Metric>;

export type PlayMetric = keyof typeof playMetrics;

const moreMetrics = ({ dummies }: PlaySetup): Record<string, Metric> =>
  Object.fromEntries(
    dummies.map((dummy, index) => [
      damageMetric(index),
      damageTo(dummy, index, 'All the damage that this dummy took. It takes none while it is dead.'),
    ]),
  );

function metricsOf({ events, statuses, dummies }: PlayTrace): Metrics<PlayMetric> {
  const count = (wanted: PlayEvent['type']): number => events.filter(({ type }) => type === wanted).length;
  const status = statuses.at(-1);
  const damage = dummies.map(() => 0);
  for (const event of events) if (event.type === 'hit') damage[event.dummy] = (damage[event.dummy] ?? 0) + event.damage;
  return {
    thrown: count('release'),
    fired: events.filter((event) => event.type === 'start' && event.action === 'fire').length,
    grenadeCount: status?.counts[status.active] ?? 0,
    kills: count('kill'),
    firstKillTime: events.find(({ type }) => type === 'kill')?.t ?? null,
    selfDamage: events.reduce((sum, event) => sum + ('selfDamage' in event ? event.selfDamage : 0), 0),
    blockedCount: count('blocked'),
    dropCount: count('dropped'),
    ...Object.fromEntries(damage.map((sum, index) => [damageMetric(index), tidy(sum)])),
  };
}

const REMEDY = 'Lower Duration or Tick Rate, or use fewer dummies, props or shots.';

const HELD_REMEDY = 'Lower the weapon’s Fire Rate or Count, or hold the trigger for less time.';

const leastSteps = ({ setup }: PlayInput): number =>
  tickCount(setup.duration, setup.tickRate) * (STEPS.launch + setup.dummies.length * STEPS.boundsTest);

/** An input between two ticks acts at the start of the next, as the game would read it. */
function simulate(input: PlayInput): Simulation<PlayTrace, PlayMetric> {
  const { duration, tickRate, inputs } = input.setup;
  const { loot } = loadoutOf(input);
  // It refuses loot that is too much for the engine's first step.
  if (loot && duration > 0) grabBudget({ ...loot, setup: { ...loot.setup, duration: 1 / tickRate } });
  // It refuses a held trigger that is sure to overfill the trace, before any of it is fired.
  createBudget(input, HELD_REMEDY).keep(RECORDS_PER_SHOT * heldShots(input));
  const session = createSession(input, createBudget(input, REMEDY, leastSteps(input)), ownWorlds);
  const queue = inputs.toSorted((a, b) => a.t - b.t).reverse();
  try {
    for (let tick = tickCount(duration, tickRate); tick > 0; tick--) {
      const due: PlayCommand[] = [];
      while ((queue.at(-1)?.t ?? Infinity) <= session.now() + MIN_STEP) due.push(queue.pop() as PlayCommand);
      session.step(due, input);
    }
  } finally {
    session.close();
  }
  session.trace.events.sort((a, b) => a.t - b.t);
  return { trace: session.trace, metrics: metricsOf(session.trace), findings: [] };
}

const GUN = 'a weapon, or a volley and a projectile';

function check(input: PlayInput): StageFinding[] {
  const { assets, setup } = input;
  const NEEDS = [
    ['throw', assets.grenade, 'a grenade'],
    ['holdThrow', assets.grenade, 'a grenade'],
    ['fire', canFire(input), GUN],
    ['holdFire', canFire(input), GUN],
    ['reload', assets.weapon, 'a weapon'],
    ['grab', assets['grab-handle'], 'a grab handle'],
  ] as const;
  const absent = NEEDS.flatMap(([action, asset, needed]) => {
    const index = asset ? -1 : setup.inputs.findIndex((logged) => logged.action === action);
    const message = `This ${action} does nothing, since it takes ${needed}. Choose that for the scenario.`;
    return index < 0 ? [] : { ...warning(['inputs', index, 'action'], message), about: 'setup' };
  });
  return [...absent, ...workFindings(leastSteps(input), REMEDY)];
}

const atStart = <Input extends PlayInput>(input: Input): Input => ({
  ...input,
  setup: { ...input.setup, duration: 0 },
});

export const playScenario: ScenarioType<typeof playAssets, typeof playSetup, PlayTrace, PlayMetric> = {
  id: 'play',
  label: 'Play',
  assets: playAssets,
  isMixed: true,
  startAt: ({ eye, yaw }) => ({ eye, yaw }),
  setup: playSetup,
  metrics: playMetrics,
  moreMetrics,
  headline: ['kills', 'firstKillTime', 'selfDamage'],
  props: DUMMY_PROPS,
  prepare: loadEngine,
  check,
  cost: {
    pace: 'slow',
    coarse: (input) =>
      input.setup.props.length > 0 && input.setup.duration > 0 && !isEngineLoaded() ? atStart(input) : null,
    atStart,
  },
  simulate,
};
