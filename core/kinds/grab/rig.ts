import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import { sameData } from '../../base/json';
import { worldOf } from '../../level/level';
import { multiply, type Pose, place } from '../../math/quaternion';
import { addScaled, distance, length, UP, type Vector } from '../../math/vector';
import { type Body, bodiesOf, heldBody, heldIndex, poseAt, valueToward } from './bodies';
import { motionBetween, solveDrive } from './drive';
import { fromXyz, fromXyzw, toXyz, toXyzw } from './engine';
import type { GrabInput } from './grab-setup';
import { type Control, closeHand, followLag, followShare, followSpeed, type Hand, moveHand } from './hand';
import { createLocalFrame } from './local-frame';
import { addBody, keepOutOfWalls, motionOf, resizeBox, setHeld, setMotion, tuneBody } from './physics-bodies';

export interface Placed extends Pose {
  /** On its hinge or rail, in Axis mode. */
  readonly value?: number;
}

/** The end of one tick. The pose is the grabbed object's. */
export interface GrabSample extends Placed, Control {
  readonly t: number;
  readonly point: Vector;
  readonly hand: Vector;
  /** cm. From the hand to the aim, before this tick's step. For an Axis object, along its rail or swing. 0 once let go. */
  readonly handLag: number;
  readonly speed: number;
  /** `dropped` is the break distance's doing, and `released` the player's. */
  readonly state: 'held' | 'dropped' | 'released';
  /** The assumed limit on lift held it back. */
  readonly limited: boolean;
  /** The scenario's grabbable, and then its props. */
  readonly bodies: readonly Placed[];
}

const placed = (body: Body, value: number): Placed =>
  body.grabbable.GrabMode === 'Axis' ? { ...poseAt(body, value), value } : body.home;

/** The moment of the grab. It needs no engine. */
export function firstSample(input: GrabInput): GrabSample {
  const bodies = bodiesOf(input).map((body) => placed(body, body.value));
  const pose = bodies[heldIndex(input)] as Placed;
  const point = place(pose, input.setup.grabPoint);
  return {
    ...pose,
    t: 0,
    point,
    aim: point,
    hand: point,
    handLag: 0,
    eye: input.setup.eye,
    speed: 0,
    state: 'held',
    limited: false,
    bodies,
  };
}

/** How far from the eyes the grab point may get before the object drops. The wheel does not move it. */
export const breakRange = (grab: Pick<GrabSample, 'eye' | 'point'>, { assets }: GrabInput): number =>
  distance(grab.eye, grab.point) + assets['grab-handle'].BreakDistance;

const isSamePose = (a: Pose, b: Pose): boolean =>
  a.position.every((part, axis) => part === b.position[axis]) &&
  a.rotation.every((part, axis) => part === b.rotation[axis]);

const gravityIn = ({ setup }: GrabInput) => toXyz([0, 0, -setup.gravity]);

/**
 * One grab in one world. The live viewport and a replay both call it around each step, and so agree. `onRebuild` is called
 * each time that the level is built again around the held object.
 */
export function createRig(world: World, start: GrabInput, onRebuild?: () => void) {
  const { grabPoint, tickRate } = start.setup;
  const step = 1 / tickRate;
  world.gravity = gravityIn(start);
  const solids = worldOf(start.level);
  const grab = firstSample(start);
  let sample = grab;
  // The held body goes in first, so that a drag is the same whether its object is the scenario's own or a prop.
  const heldRigid = addBody(world, heldBody(start));
  const actors = bodiesOf(start).map((body, index) => ({
    body,
    rigid: index === heldIndex(start) ? heldRigid : addBody(world, body),
    value: body.value,
    /** It did not move in the last tick, and will not until something wakes it. */
    isStill: false,
  }));
  const held = actors[heldIndex(start)] as (typeof actors)[number];
  const frame = createLocalFrame(
    world,
    start.level,
    grab.position,
    actors.map(({ body, rigid }) => ({ rigid, position: poseAt(body, body.value).position })),
  );
  let hand = closeHand(held.body.grabbable, { position: sample.point, rotation: sample.rotation }, sample.eye);
  let [input, ticks] = [start, 0];
  let now: Pick<GrabSample, 'aim' | 'eye' | 'state' | 'limited' | 'handLag'> = {
    aim: grab.aim,
    eye: grab.eye,
    state: 'held',
    limited: false,
    handLag: 0,
  };

  function retune(edited: GrabInput): void {
    input = edited;
    world.gravity = gravityIn(edited);
    bodiesOf(edited).forEach(({ grabbable }, index) => {
      const actor = actors[index];
      if (!actor || sameData(grabbable, actor.body.grabbable)) return;
      if (edited.setup.ladder) resizeBox(actor.rigid, actor.body.grabbable, grabbable);
      actor.body = { ...actor.body, grabbable };
      actor.isStill = false;
      tuneBody(actor.rigid, grabbable);
    });
  }

  /** How far the hand has to go. An Axis object's hand can follow only the aim's projection. */
  function handGap({ aim }: Control): number {
    if (held.body.grabbable.GrabMode === 'Free') return distance(hand.position, aim);
    return distance(sample.point, place(poseAt(held.body, valueToward(held.body, grabPoint, aim)), grabPoint));
  }

  function slide({ aim }: Control): void {
    held.value +=
      (valueToward(held.body, grabPoint, aim) - held.value) *
      followShare(input.assets['grab-handle'].InterpolationSpeed, step);
    const { position, rotation } = poseAt(held.body, held.value);
    held.rigid.setNextKinematicTranslation(toXyz(frame.toLocal(position)));
    held.rigid.setNextKinematicRotation(toXyzw(rotation));
  }

  /** The very same pose as in the last sample where it has not moved, so that a long replay stores that once. */
  function poseAfterStep(actor: typeof held, before: Placed): Placed {
    const { body, rigid, value } = actor;
    if (actor.isStill && (rigid.isSleeping() || !rigid.isDynamic())) return before;
    const pose: Placed = rigid.isDynamic()
      ? keepOutOfWalls(rigid, body.grabbable, before, solids, frame)
      : placed(body, value);
    const hasMoved = !isSamePose(pose, before) || pose.value !== before.value;
    actor.isStill = actor !== held && !hasMoved && (!rigid.isDynamic() || rigid.isSleeping());
    return hasMoved ? pose : before;
  }

  return {
    /** With null, the button is up. The input is read afresh, so that an edit applies while holding. */
    beforeStep(control: Control | null, edited: GrabInput): void {
      if (edited !== input) retune(edited);
      if (frame.follow(sample.position)) {
        for (const actor of actors) actor.isStill = false;
        onRebuild?.();
      }
      const state = now.state === 'held' && !control ? 'released' : now.state;
      now = {
        aim: state === 'held' && control ? control.aim : now.aim,
        eye: control?.eye ?? now.eye,
        state,
        limited: false,
        handLag: 0,
      };
      for (const { rigid, isStill } of actors)
        if (!isStill && rigid.isDynamic() && !rigid.isSleeping()) setMotion(rigid, motionOf(rigid), false);
      if (held.rigid.isDynamic()) setHeld(held.rigid, state === 'held', step);
      if (state !== 'held') return;

      const handle = input.assets['grab-handle'];
      now = { ...now, handLag: followLag(handGap(now), followSpeed(handle, held.body.grabbable), step) };
      const moved = moveHand(hand, now, handle, held.body.grabbable, step);
      if (held.rigid.isDynamic())
        now = {
          ...now,
          limited: pull(held.rigid, frame.poseOf(held.rigid), hand, moved, input, held.body.grabbable.MassKg),
        };
      else slide(now);
      hand = moved;
    },

    afterStep(): GrabSample {
      const poses = actors.map((actor, index) => poseAfterStep(actor, sample.bodies[index] ?? actor.body.home));
      const bodies = poses.every((pose, index) => pose === sample.bodies[index]) ? sample.bodies : poses;
      const pose = bodies[actors.indexOf(held)] as Placed;
      const point = place(pose, grabPoint);
      if (now.state === 'held' && distance(now.eye, point) > breakRange(grab, input))
        now = { ...now, state: 'dropped' };
      const speed = held.rigid.isDynamic()
        ? length(motionOf(held.rigid).velocity)
        : distance(point, sample.point) / step;
      sample = { ...pose, ...now, t: ++ticks / tickRate, point, hand: hand.position, speed, bodies };
      return sample;
    },

    isAsleep: () =>
      now.state !== 'held' &&
      actors.every(({ rigid }) => !rigid.isDynamic() || !rigid.isEnabled() || rigid.isSleeping()),
  };
}

export type Rig = ReturnType<typeof createRig>;

/** Drives a body toward the hand for one tick. True if the limit on lift acted. */
function pull(rigid: RigidBody, pose: Pose, from: Hand, to: Hand, { assets, setup }: GrabInput, mass: number): boolean {
  const handle = assets['grab-handle'];
  const step = 1 / setup.tickRate;
  const { velocity, spin } = motionOf(rigid);
  const solved = solveDrive(
    {
      mass,
      inertia: fromXyz(rigid.principalInertia()),
      inertiaRotation: multiply(pose.rotation, fromXyzw(rigid.principalInertiaLocalFrame())),
      centerOfMass: place(pose, fromXyz(rigid.localCom())),
      grip: { ...pose, position: place(pose, setup.grabPoint) },
      velocity: addScaled(velocity, UP, -setup.gravity * step),
      spin,
    },
    {
      hand: from,
      ...motionBetween(from, to, step),
      linear: { stiffness: handle.LinearStiffness, damping: handle.LinearDamping },
      angular: from.upright
        ? { stiffness: handle.UprightAngularStiffness, damping: handle.UprightAngularDamping }
        : { stiffness: handle.AngularStiffness, damping: handle.AngularDamping },
      turnsFar: from.upright,
      maxLift: setup.liftLimitKg > 0 && mass > setup.liftLimitKg ? setup.liftLimitKg * setup.gravity * step : Infinity,
    },
    step,
  );
  setMotion(rigid, solved, true);
  return solved.limited;
}
