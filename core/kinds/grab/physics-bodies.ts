import type { ColliderDesc, RigidBody, World } from '@dimforge/rapier3d-compat';
import { sameData } from '../../base/json';
import type { World as Solids } from '../../collision/world';
import { fromTurn, type Pose, place } from '../../math/quaternion';
import {
  addScaled,
  alongPlane,
  clampLength,
  cross,
  dot,
  length,
  scale,
  subtract,
  unit,
  type Vector,
  ZERO,
} from '../../math/vector';
import { type Body, partsOf, poseAt, roundedForm, volumeOf } from './bodies';
import type { Motion } from './drive';
import { engine, fromXyz, SURFACE, toXyz, toXyzw, withSurface } from './engine';
import type { BodyPart, Grabbable } from './grabbable';
import type { LocalFrame } from './local-frame';

/** cm. A thinner hull is flat. */
const MIN_THICKNESS = 0.1;
/** cm/s and radians a second. Past these a contact is no longer resolved; the second is also the engine's own cap. */
const MAX_SPEED = 10_000;
const MAX_SPIN = 20 * Math.PI;

/** Null for corners that enclose nothing, as a flat mesh's do. Their bounds then stand in. */
function hullOf(corners: readonly Vector[]): ColliderDesc | null {
  const distinct = [...new Map(corners.map((corner) => [String(corner), corner])).values()];
  const [origin = ZERO, ...others] = distinct;
  const spokes = others.map((corner) => subtract(corner, origin));
  const [first = ZERO] = spokes;
  const normal = unit(
    spokes.map((spoke) => cross(first, spoke)).reduce((a, b) => (length(b) > length(a) ? b : a), ZERO),
  );
  if (spokes.every((spoke) => Math.abs(dot(spoke, normal)) < MIN_THICKNESS)) return null;
  const hull = engine().ColliderDesc.convexHull(Float32Array.from(distinct.flat()));
  // Rapier tells of a hull that it cannot make only when that is built.
  const built = hull?.shape.intoRaw();
  built?.free();
  return built ? hull : null;
}

function colliderOf(part: BodyPart): ColliderDesc {
  const { ColliderDesc: Describe } = engine();
  const hull = part.corners && hullOf(part.corners);
  if (hull) return hull;
  if (part.Shape === 'Box') return Describe.cuboid(...scale(part.Size, 0.5));
  const { radius, reach } = roundedForm(part);
  const halfLength = Math.max(...reach);
  if (halfLength === 0) return Describe.ball(radius);
  // Rapier's capsule lies along Y.
  return Describe.capsule(halfLength, radius).setRotation(
    toXyzw(fromTurn(scale(cross([0, 1, 0], unit(reach)), Math.PI / 2))),
  );
}

/** At the origin, until the local frame places it. */
export function addBody(world: World, body: Body): RigidBody {
  const { RigidBodyDesc } = engine();
  const { rotation } = poseAt(body, body.value);
  const described =
    body.grabbable.GrabMode === 'Free'
      ? RigidBodyDesc.dynamic().setCcdEnabled(true)
      : RigidBodyDesc.kinematicPositionBased();
  const rigid = world.createRigidBody(described.setRotation(toXyzw(rotation)));
  for (const part of partsOf(body.grabbable))
    world.createCollider(withSurface(colliderOf(part).setTranslation(...part.Offset)), rigid);
  tuneBody(rigid, body.grabbable);
  return rigid;
}

/** In a ladder a box's size follows its mass, which can be edited while it is held. */
export function resizeBox(rigid: RigidBody, from: Grabbable, to: Grabbable): void {
  if (from.Shape !== 'Box' || to.Shape !== 'Box' || sameData(from.Size, to.Size)) return;
  rigid.collider(0).setHalfExtents(toXyz(scale(to.Size, 0.5)));
  rigid.wakeUp();
}

/** What can change while a body is in the world. */
export function tuneBody(rigid: RigidBody, grabbable: Grabbable): void {
  const volumes = partsOf(grabbable).map((part, index) =>
    part.corners && index < rigid.numColliders() ? rigid.collider(index).volume() : volumeOf(part),
  );
  const density = grabbable.MassKg / volumes.reduce((sum, volume) => sum + volume, 0);
  for (let index = 0; index < rigid.numColliders(); index++) rigid.collider(index).setDensity(density);
  rigid.recomputeMassPropertiesFromColliders();
  rigid.setLinearDamping(grabbable.LinearDamping);
  rigid.setAngularDamping(grabbable.AngularDamping);
}

/**
 * The drive sets a held body's velocity anew in each tick, even into a wall. So it looks for contacts along all of a
 * tick's travel, or it would sink in and be thrown out again. And it does not bounce, or it would do so in every tick.
 */
export function setHeld(rigid: RigidBody, held: boolean, step: number): void {
  const { Average, Min } = engine().CoefficientCombineRule;
  // The drive adds the held body's gravity itself, so that it can answer it within the tick.
  rigid.setGravityScale(held ? 0 : 1, false);
  rigid.setSoftCcdPrediction(held ? MAX_SPEED * step : 0);
  for (let index = 0; index < rigid.numColliders(); index++) {
    rigid.collider(index).setRestitution(held ? 0 : SURFACE.restitution);
    rigid.collider(index).setRestitutionCombineRule(held ? Min : Average);
  }
}

export const motionOf = (rigid: RigidBody): Motion => ({
  velocity: fromXyz(rigid.linvel()),
  spin: fromXyz(rigid.angvel()),
});

export function setMotion(rigid: RigidBody, { velocity, spin }: Motion, wake: boolean): void {
  rigid.setLinvel(toXyz(clampLength(velocity, MAX_SPEED)), wake);
  rigid.setAngvel(toXyz(clampLength(spin, MAX_SPIN)), wake);
}

/**
 * Rapier's contacts are soft, and a hard enough drive presses a body through them. So the middle of its largest part
 * is also swept through the level by our own exact collision, and put back if it went in.
 */
export function keepOutOfWalls(
  rigid: RigidBody,
  grabbable: Grabbable,
  before: Pose,
  solids: Solids,
  frame: LocalFrame,
): Pose {
  const core = partsOf(grabbable).reduce((largest, part) => (volumeOf(part) > volumeOf(largest) ? part : largest));
  const after = frame.poseOf(rigid);
  const from = place(before, core.Offset);
  const delta = subtract(place(after, core.Offset), from);
  const hit = solids.sweep({ from, delta, radius: Math.min(...core.Size) / 4 });
  if (!hit) return after;
  rigid.setTranslation(toXyz(frame.toLocal(addScaled(after.position, delta, hit.fraction - 1))), true);
  rigid.setLinvel(toXyz(alongPlane(motionOf(rigid).velocity, hit.normal)), true);
  return frame.poseOf(rigid);
}
