import type { Key } from '../../fields/field';
import { warning, warningsFrom } from '../../fields/finding';
import { formatMetres } from '../../fields/format';
import { type PathPoint, tickCount } from '../../flight/trace';
import { axesOf, pitchOf, toWorld, yawOf } from '../../math/rotator';
import { MIN_STEP } from '../../math/tolerances';
import { addScaled, distance, length, subtract, type Vector, ZERO } from '../../math/vector';
import type { Budget } from '../budget';
import type { Measurement, ScenarioType, Simulation, StageFinding, Study } from '../kind';
import { findingsAbout, withAsset } from '../slots';
import { heldBody, heldIndex, slotOfBody } from './bodies';
import { controlsOf, withDrag } from './drags';
import { createPhysicsWorld, isEngineLoaded, loadEngine } from './engine';
import { type Feel, feelOf, whileHeld } from './feel';
import { type GrabMetric, grabMetrics } from './grab-metrics';
import type { GrabSetup } from './grab-setup';
import { type GrabInput, grabAssets, grabSetup, withHandle } from './grab-setup';
import { createMeteredRig, grabBudget, grabWorkFindings, limitTestWeights } from './grab-work';
import { idleGrabFields } from './idle-fields';
import { LADDER_METRIC, ladderMetrics, smallestStep } from './ladder';
import { clearOfGround, withDragOn } from './ladder-layout';
import { keepsCharacter, spacedOut } from './ladder-spacing';
import { type GrabEvent, type Observed, observe, observerLags, ownership } from './observer';
import { grabPlacing, layOut, misplacements } from './placing';
import { breakRange, firstSample, type GrabSample } from './rig';

export interface GrabTrace {
  /** At the grab, and at each tick's end. */
  readonly samples: readonly GrabSample[];
  readonly events: readonly GrabEvent[];
  /** For each sample. */
  readonly observed: readonly Observed[];
}

/** Only a trace shows the props, so only one that `isTraced` keeps their poses. */
function replay(given: GrabInput, budget: Budget, isTraced = false): GrabSample[] {
  const input = clearOfGround(given);
  const { duration, tickRate, releaseTime } = input.setup;
  const first = firstSample(input);
  const ticks = tickCount(duration, tickRate);
  if (ticks === 0) return [first];

  const controlAt = controlsOf(input.setup, first.aim);
  const world = createPhysicsWorld(tickRate);
  try {
    const rig = createMeteredRig(world, input, budget);
    const samples = [first];
    for (let tick = 1; tick <= ticks; tick++) {
      const t = tick / tickRate;

      const sample = rig.step(releaseTime > 0 && t > releaseTime + MIN_STEP ? null : controlAt(t), input);
      samples.push(isTraced ? sample : { ...sample, bodies: first.bodies });
    }
    return samples;
  } finally {
    world.free();
  }
}

/** The held object alone has this mass, even where another prop is the same asset. */
const withMass = (input: GrabInput, MassKg: number): GrabInput =>
  withAsset(input, slotOfBody(heldIndex(input)), { ...heldBody(input).grabbable, MassKg });

export interface WeightRun {
  readonly samples: readonly Pick<GrabSample, 't' | 'position' | 'rotation' | 'point' | 'handLag' | 'state'>[];
  readonly feel: Feel;
  /** The assumed limit on lift acted. */
  readonly limited: boolean;
}

function weighed(input: GrabInput): WeightRun {
  const samples = replay(input, grabBudget(input));
  return {
    samples: samples.map(({ t, position, rotation, point, handLag, state }) => ({
      t,
      position,
      rotation,
      point,
      handLag,
      state,
    })),
    feel: feelOf(samples),
    limited: samples.some(({ limited }) => limited),
  };
}

/** The same drag, with the held object at another mass. */
export const replayAtMass: Study<GrabInput, number, WeightRun> = {
  id: 'replay-at-mass',
  run(input, massKg) {
    limitTestWeights(input);
    return weighed(withMass(input, massKg));
  },
};

/** The same drag, on another of the objects. */
export const replayOnBody: Study<GrabInput, number, WeightRun> = {
  id: 'replay-on-body',
  run: (input, body) => weighed(withDragOn(clearOfGround(input), body)),
};

/** A drop ends the drag, so how far past the break it would have gone needs a replay without one. */
function breakMargin(input: GrabInput, samples: readonly GrabSample[]): number {
  const unbreakable = withHandle(input, { BreakDistance: Infinity });
  const held = whileHeld(
    samples.some(({ state }) => state === 'dropped') ? replay(unbreakable, grabBudget(input)) : samples,
  );
  return (
    breakRange(firstSample(input), input) -
    held.reduce((furthest, { eye, point }) => Math.max(furthest, distance(eye, point)), 0)
  );
}

/** Turns each aimed point about the eyes. */
function withError(input: GrabInput, error: Vector): GrabInput {
  const controlAt = controlsOf(input.setup, ZERO);
  const path = input.setup.path.map(([t, ...aim]): Key => {
    const { eye } = controlAt(t);
    const sight = subtract(aim, eye);
    return [t, ...addScaled(eye, toWorld(axesOf([pitchOf(sight), yawOf(sight), 0]), error), length(sight))];
  });
  return { ...input, setup: { ...input.setup, path } };
}

const pathOfPoint = ({ samples }: GrabTrace): PathPoint[] => samples.map(({ t, point }) => ({ t, position: point }));

function serverMargin(input: GrabInput): number {
  const { TraceDistance, ServerDistanceTolerance } = input.assets['grab-handle'];
  const { eye, point } = firstSample(input);
  return TraceDistance * ServerDistanceTolerance - distance(eye, point);
}

function outcomeOf(input: GrabInput, samples: readonly GrabSample[]): Simulation<GrabTrace, GrabMetric> {
  const events = ownership(samples, input);
  const observed = observe(samples, input);
  const assumption = 'The hand could not lift it, because of Lift Limit. That is our assumption, and 0 turns it off.';
  return {
    trace: { samples, events, observed },
    metrics: {
      ...feelOf(samples),
      breakMargin: breakMargin(input, samples),
      handBackTime: events.find(({ type }) => type === 'rested' || type === 'too-far')?.t ?? null,
      observerLag: observerLags(samples, observed).reduce((most, [, lag]) => Math.max(most, lag), 0),
      observerStarved: observed.filter(({ starved }) => starved).length / input.setup.tickRate,
      serverMargin: serverMargin(input),
      ...(input.setup.ladder && { [LADDER_METRIC]: smallestStep(input) }),
    },
    findings: findingsAbout(
      'setup',
      samples.some(({ limited }) => limited) ? [warning(['liftLimitKg'], assumption)] : [],
    ),
  };
}

function measure(input: GrabInput): Measurement {
  const budget = grabBudget(input);
  const samples = replay(input, budget);
  const { metrics } = outcomeOf(input, samples);
  return { metrics, ends: samples.slice(-1).map(({ point }) => point), steps: budget.spent() };
}

function check(input: GrabInput): StageFinding[] {
  const { eye, point } = firstSample(input);
  const { TraceDistance } = input.assets['grab-handle'];
  const refuser = serverMargin(input) < 0 ? 'the trace or the server' : 'the trace';
  const warnings = warningsFrom<keyof GrabSetup>([
    [
      distance(eye, point) > TraceDistance,
      'eye',
      `This drag starts ${formatMetres(distance(eye, point), 2)} from the eyes, which ${refuser} would not allow. Move the eye within ${formatMetres(TraceDistance, 2)}.`,
    ],
    [
      heldIndex(input) !== input.setup.held,
      'held',
      `There is no Prop ${input.setup.held}, so the drag holds the scenario’s grabbable.`,
    ],
  ]);
  return [...findingsAbout('setup', [...warnings, ...misplacements(input)]), ...grabWorkFindings(input)];
}

/** The replay that one frame has room for. */
const FRAME_TICKS = 400;
const FRAME_PROPS = 50;

/** Just the moment of the grab, which needs no engine. */
const atStart = (input: GrabInput): GrabInput => ({ ...input, setup: { ...input.setup, duration: 0 } });

function coarse(input: GrabInput): GrabInput | null {
  const { duration, tickRate, props } = input.setup;
  const isLight = duration * tickRate <= FRAME_TICKS && props.length <= FRAME_PROPS;
  return isEngineLoaded() && isLight ? null : atStart(input);
}

export const grabScenario: ScenarioType<typeof grabAssets, typeof grabSetup, GrabTrace, GrabMetric> = {
  id: 'grab',
  label: 'Grab',
  assets: grabAssets,
  setup: grabSetup,
  metrics: grabMetrics,
  startingSetup: { ghosts: [1, 12.5, 50, 180].map((massKg) => ({ massKg })) },
  moreMetrics: ({ ladder }) => (ladder ? ladderMetrics : {}),
  headline: ['handLag', 'maxLag', 'settleTime', 'dropTime'],
  tuning: {
    idleFields: idleGrabFields,
    forbids: (from, to, targets) => targets.some(({ metric }) => metric === LADDER_METRIC) && !keepsCharacter(from, to),
    propose(input, targets, isFree) {
      const ratio = targets.find(({ metric }) => metric === LADDER_METRIC)?.min;
      return ratio === undefined ? null : spacedOut(input, ratio, isFree);
    },
  },
  studies: [replayAtMass, replayOnBody],
  prepare: loadEngine,
  paths: (trace) => [pathOfPoint(trace)],
  cost: { pace: 'slow', atStart, coarse, measure },
  scatter: { withAimError: withError },
  replay: {
    lasting: (input, duration) => ({ ...input, setup: { ...input.setup, duration } }),
    withDrag,
    tracks: (trace) => [pathOfPoint(trace), trace.samples],
  },
  placing: grabPlacing,
  props: { kind: 'grabbable', list: 'props', layOut },
  check,
  simulate: (input) => outcomeOf(input, replay(input, grabBudget(input), true)),
};
