import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import { LIMITS } from '../../base/limits';
import { error } from '../../fields/finding';
import { formatCount } from '../../fields/format';
import { tickCount } from '../../flight/trace';
import { place } from '../../math/quaternion';
import { type Budget, createBudget, LimitError, STEPS, workFindings } from '../budget';
import type { StageFinding } from '../kind';
import { type Body, bodiesOf, partsOf } from './bodies';
import type { GrabInput } from './grab-setup';
import type { Control } from './hand';
import { createRig, type GrabSample } from './rig';

const REMEDY = 'Lower Duration or Tick Rate, or use fewer props or parts.';

const partCount = (bodies: readonly Body[]): number =>
  bodies.reduce((sum, { grabbable }) => sum + partsOf(grabbable).length, 0);

/** Even if every prop lies still. */
function leastSteps({ setup }: GrabInput, bodies: readonly Body[]): number {
  const ticks = tickCount(setup.duration, setup.tickRate);
  const building = ticks > 0 ? partCount(bodies) * STEPS.collider : 0;
  return building + ticks * (STEPS.physicsTick + setup.props.length * STEPS.stillBody);
}

/**
 * The pairs of parts of different free bodies that start in one cell of their own size, and so nearly always overlap.
 * The engine's first step handles all of them at once, and no budget can interrupt that.
 */
function overlapsAtStart(bodies: readonly Body[]): number {
  const counts = new Map<string, number>();
  let pairs = 0;
  for (const { grabbable, home } of bodies) {
    const cells = (grabbable.GrabMode === 'Free' ? partsOf(grabbable) : []).map(({ Offset, Size }) => {
      const size = 2 ** Math.floor(Math.log2(Math.min(...Size)));
      return `${size} ${place(home, Offset).map((value) => Math.floor(value / size))}`;
    });
    for (const cell of cells) pairs += counts.get(cell) ?? 0;
    for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  }
  return pairs;
}

function sizeFindings(input: GrabInput, bodies: readonly Body[]): StageFinding[] {
  if (input.setup.duration === 0) return [];
  const message =
    partCount(bodies) > LIMITS.parts
      ? `The objects have more than the limit of ${formatCount(LIMITS.parts)} parts in all. Use fewer props or parts.`
      : overlapsAtStart(bodies) > LIMITS.overlaps
        ? `More than the limit of ${formatCount(LIMITS.overlaps)} pairs of parts start inside one another. Move the props apart, or use fewer.`
        : null;
  return message ? [{ ...error(['props'], message), about: 'setup' }] : [];
}

/** The limits that a grab is sure to pass. */
export function grabWorkFindings(input: GrabInput): StageFinding[] {
  const bodies = bodiesOf(input);
  return [...sizeFindings(input, bodies), ...workFindings(leastSteps(input, bodies), REMEDY)];
}

export function grabBudget(input: GrabInput): Budget {
  const bodies = bodiesOf(input);
  const budget = createBudget(input, REMEDY, leastSteps(input, bodies));
  const [tooLarge] = sizeFindings(input, bodies);
  if (tooLarge) throw new LimitError(tooLarge.message);
  return budget;
}

/** Every test weight's replay is held at once, to be drawn. */
export function limitTestWeights({ setup }: GrabInput): void {
  const most = Math.floor(LIMITS.testWeightTicks / tickCount(setup.duration, setup.tickRate));
  if (setup.ghosts.length <= most) return;
  throw new LimitError(
    `The test weights pass the limit of ${formatCount(LIMITS.testWeightTicks)} ticks in all. Keep at most ${most}, or lower Duration or Tick Rate.`,
  );
}

/** Ticks. Counting contacts costs about as much as solving them, so one count stands for this many ticks. */
const RECOUNT_EVERY = 16;

/** Returns what to call after each step of a world. It charges for what moved and what touched. */
function meterPhysics(world: World, budget: Budget): () => void {
  let [ticks, perTick] = [0, 0];

  function stepsOf(rigid: RigidBody): number {
    if (!rigid.isDynamic() || !rigid.isEnabled() || rigid.isSleeping()) return STEPS.stillBody;
    let steps = STEPS.movingBody;
    // Two moving bodies each see the pair that they share.
    const touch = (other: Collider): void => {
      steps += other.parent() ? STEPS.touchingPair / 2 : STEPS.touchingPair;
    };
    for (let index = 0; index < rigid.numColliders(); index++) {
      steps += STEPS.movingPart;
      world.contactPairsWith(rigid.collider(index), touch);
    }
    return steps;
  }

  return () => {
    if (ticks++ % RECOUNT_EVERY === 0) {
      perTick = STEPS.physicsTick;
      world.forEachRigidBody((rigid) => {
        perTick += stepsOf(rigid);
      });
    }
    budget.spend(perTick);
  };
}

/** A rig that steps its own world, and charges a budget for the work. */
export function createMeteredRig(world: World, start: GrabInput, budget: Budget) {
  const payForColliders = (): void => budget.spend(world.colliders.len() * STEPS.collider);
  const rig = createRig(world, start, payForColliders);
  payForColliders();
  const payForStep = meterPhysics(world, budget);
  return {
    isAsleep: rig.isAsleep,
    step(control: Control | null, input: GrabInput): GrabSample {
      rig.beforeStep(control, input);
      world.step();
      payForStep();
      return rig.afterStep();
    },
  };
}

export type MeteredRig = ReturnType<typeof createMeteredRig>;
