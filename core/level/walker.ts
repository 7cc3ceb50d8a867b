import type { World } from '../collision/world';
import { radians } from '../math/scalar';
import {
  add,
  addScaled,
  alongPlane,
  clampLength,
  cross,
  dot,
  length,
  scale,
  subtract,
  UP,
  unit,
  type Vector,
  ZERO,
} from '../math/vector';
import { type Moved, roomFor, SKIN, sweepCapsule } from './capsule';
import { CHARACTER } from './character';
import type { WalkRules } from './walker-fields';

// A character that walks, climbs steps, slides along walls and falls. It only ever moves by a sweep, so it can never
// get into a solid or through one.

export interface Walker {
  /** Of its capsule. */
  readonly center: Vector;
  readonly velocity: Vector;
  /** The height of the point that it stands on. Null in the air. */
  readonly ground: number | null;
  /** It hangs between steep faces, and may jump out. */
  readonly isWedged?: boolean;
}

/** What the player asks for in one tick. */
export interface Intent {
  /** Along the ground. Its length, up to 1, is the share of the walk speed. */
  readonly heading: Vector;
  readonly jumps: boolean;
}

/** A corner of two walls and a floor takes three slides, and one more ends the move. */
const MOST_SLIDES = 4;
/** cm. Less movement than this is none. */
const LEAST_MOVE = 1e-3;
/** cm. The top of a ledge is looked for this far in from its edge, and this far above and below it. */
const PROBE = { inward: 0.5, reach: 2 };
/** Cosine. An edge that is touched more from the side than this bears no weight. */
const LEAST_PERCH = 0.02;
/** cm/s. The engine's terminal velocity. */
const FASTEST_FALL = 4000;

const flat = (vector: Vector): Vector => [vector[0], vector[1], 0];
const sweep = (world: World, center: Vector, delta: Vector): Moved => sweepCapsule(world, center, delta, CHARACTER);
const isFloor = (normal: Vector, { steepestFloor }: WalkRules): boolean =>
  normal[2] >= Math.cos(radians(steepestFloor)) - 1e-6;

/** The height of what a move came to rest on, if that is a floor or the edge of one. */
function groundOf(world: World, { touch }: Moved, rules: WalkRules): number | null {
  if (!touch || touch.normal[2] < LEAST_PERCH) return null;
  const { normal, point } = touch;
  if (isFloor(normal, rules)) return point[2];
  const from = addScaled(addScaled(point, unit(flat(normal)), -PROBE.inward), UP, PROBE.reach);
  const top = world.overlap(from, 0) ? null : world.sweep({ from, delta: scale(UP, -2 * PROBE.reach), radius: 0 });
  return top && isFloor(top.normal, rules) ? point[2] : null;
}

/** Moves along the ground, up its slopes at full speed. Anything steeper is an upright wall, and is returned. */
function slideAlong(world: World, start: Vector, way: Vector, rules: WalkRules): { center: Vector; walls: Vector[] } {
  const walls: Vector[] = [];
  let [center, left, slope, nudge] = [start, way, UP, ZERO];
  for (let slide = 0; slide < MOST_SLIDES && length(left) > LEAST_MOVE; slide++) {
    const rise = Math.max(0, -dot(left, slope) / slope[2]);
    const { center: reached, share, touch } = sweep(world, center, add(addScaled(left, UP, rise), nudge));
    center = reached;
    if (!touch) break;
    left = scale(left, 1 - share);
    if (isFloor(touch.normal, rules)) slope = touch.normal;
    else walls.push(unit(flat(touch.normal), unit(scale(left, -1))));
    left = besideWalls(left, walls);
    // Without this, rounding may find the same surface again at once.
    nudge = scale(slope === touch.normal ? slope : (walls.at(-1) ?? ZERO), SKIN);
  }
  return { center, walls };
}

/** What is left of a move along the ground once these walls are in its way. In a corner, that is nothing. */
function besideWalls(move: Vector, walls: readonly Vector[]): Vector {
  const isClear = (way: Vector): boolean => walls.every((wall) => dot(way, wall) >= -LEAST_MOVE);
  return [move, ...walls.map((wall) => alongPlane(move, wall))].find(isClear) ?? ZERO;
}

function walkOn(world: World, from: Walker, stoodAt: number, velocity: Vector, rules: WalkRules, step: number): Walker {
  const way = scale(add(from.velocity, velocity), step / 2);
  /** Goes up by `lift`, along, and down again to whatever is no more than a step below. */
  function stride(lift: number): Walker & { readonly isHindered: boolean } {
    const raised = lift > 0 ? sweep(world, from.center, scale(UP, lift)).center : from.center;
    const { center, walls } = slideAlong(world, raised, way, rules);
    const drop = raised[2] - from.center[2] + Math.max(rules.stepHeight, 1);
    const landed = sweep(world, center, scale(UP, -drop));
    const ground = groundOf(world, landed, rules);
    return {
      center: ground === null ? center : landed.center,
      velocity: besideWalls(velocity, walls),
      ground,
      isHindered: walls.length > 0,
    };
  }
  const level = stride(0);
  if (!level.isHindered) return level;
  const stepped = stride(rules.stepHeight);
  const gain = dot(subtract(stepped.center, level.center), unit(way));
  const isStep = stepped.ground !== null && stepped.ground - stoodAt <= rules.stepHeight + SKIN;
  return isStep && gain > LEAST_MOVE ? stepped : level;
}

/** A move in the air, turned along a surface. A steep face gives no lift, or it could be climbed. */
function deflect(move: Vector, normal: Vector): Vector {
  if (dot(move, normal) >= 0) return move;
  const slid = alongPlane(move, normal);
  if (normal[2] <= 0 || slid[2] <= Math.max(move[2], 0)) return slid;
  const beside = alongPlane(move, unit(flat(normal)));
  return dot(beside, normal) < 0 ? alongPlane(beside, normal) : beside;
}

/** Between two surfaces, only the crease that they share is left. */
function deflectAll(move: Vector, normal: Vector, earlier: readonly Vector[]): Vector {
  const slid = deflect(move, normal);
  const other = earlier.find((before) => dot(slid, before) < -LEAST_MOVE);
  if (!other) return slid;
  const crease = unit(cross(normal, other));
  return scale(crease, dot(move, crease));
}

function fall(world: World, from: Walker, steered: Vector, rules: WalkRules, step: number): Walker {
  let velocity: Vector = [steered[0], steered[1], Math.max(-FASTEST_FALL, from.velocity[2] - rules.gravity * step)];
  let [center, left] = [from.center, scale(add(from.velocity, velocity), step / 2)];
  const met: Vector[] = [];
  for (let slide = 0; slide < MOST_SLIDES && length(left) > LEAST_MOVE; slide++) {
    const moved = sweep(world, center, addScaled(left, met.at(-1) ?? ZERO, SKIN));
    center = moved.center;
    if (!moved.touch) break;
    const { normal } = moved.touch;
    const ground = velocity[2] <= 0 || isFloor(normal, rules) ? groundOf(world, moved, rules) : null;
    if (ground !== null) return { center, velocity: flat(velocity), ground };
    left = deflectAll(scale(left, 1 - moved.share), normal, met);
    velocity = deflectAll(velocity, normal, met);
    met.push(normal);
  }
  const isWedged = met.length > 1 && from.center[2] - center[2] < SKIN && from.velocity[2] <= 0;
  return { center, velocity, ground: null, isWedged };
}

/** A walker at rest. One that would be inside a solid is put beside it. */
export function placeWalker(world: World, wanted: Vector, rules: WalkRules): Walker {
  const center = roomFor(world, wanted, CHARACTER) ?? wanted;
  return { center, velocity: ZERO, ground: groundOf(world, sweep(world, center, scale(UP, -4 * SKIN)), rules) };
}

export const isAtRest = ({ velocity, ground }: Walker): boolean => ground !== null && length(velocity) === 0;

/** One tick, of `step` seconds. */
export function walk(world: World, walker: Walker, { heading, jumps }: Intent, rules: WalkRules, step: number): Walker {
  const isSteering = length(heading) > 0;
  if (!isSteering && !jumps && isAtRest(walker)) return walker;
  const { ground, velocity, isWedged } = walker;
  const onFoot = isSteering ? rules.acceleration : rules.braking;
  const rate = ground !== null ? onFoot : Number(isSteering) * rules.acceleration * rules.airControl;
  const wanted = scale(clampLength(heading, 1), rules.walkSpeed);
  const steered = add(flat(velocity), clampLength(subtract(wanted, flat(velocity)), rate * step));
  if (jumps && (ground !== null || isWedged))
    return fall(world, { ...walker, velocity: addScaled(flat(velocity), UP, rules.jumpSpeed) }, steered, rules, step);
  return ground === null
    ? fall(world, walker, steered, rules, step)
    : walkOn(world, walker, ground, steered, rules, step);
}
