import { LIMITS } from '../base/limits';
import type { BoundedShape } from '../collision/shape';
import { capsuleShape } from '../collision/shapes';
import type { World } from '../collision/world';
import { assumedIn, POSITION } from '../fields/common';
import type { ListField, NumberField, ValueOf } from '../fields/field';
import { axesOf } from '../math/rotator';
import { roundTo, tidy } from '../math/scalar';
import { addScaled, horizontalDistance, mapVector, UP, type Vector } from '../math/vector';

/** Unreal's default character, in cm. Its position is the centre of its capsule. */
export const CHARACTER = { radius: 34, halfHeight: 88, eyesAboveCenter: 64 } as const;

/** cm */
export interface Capsule {
  readonly radius: number;
  readonly halfHeight: number;
}

export function characterShape(
  name: string,
  center: Vector,
  { radius, halfHeight }: Capsule = CHARACTER,
): BoundedShape {
  const reach = halfHeight - radius;
  return capsuleShape(name, addScaled(center, UP, -reach), addScaled(center, UP, reach), radius);
}

export const feetOf = (center: Vector, { halfHeight }: Capsule = CHARACTER): Vector =>
  addScaled(center, UP, -halfHeight);

export const headOf = (center: Vector, { halfHeight }: Capsule = CHARACTER): Vector =>
  addScaled(center, UP, halfHeight);

export const feetAndHead = (center: Vector, capsule?: Capsule): Vector[] => [
  feetOf(center, capsule),
  headOf(center, capsule),
];

export const centerFromEye = (eye: Vector): Vector => addScaled(eye, UP, -CHARACTER.eyesAboveCenter);

/** The height of the first surface below a point, or null where there is none or the point is inside a solid. */
export function groundBelow(world: World, point: Vector): number | null {
  const depth = 100_000;
  const hit = world.overlap(point, 0) ? null : world.sweep({ from: point, delta: [0, 0, -depth], radius: 0 });
  return hit && point[2] - depth * hit.fraction;
}

/** Stands a character on whatever is under its head. Inside a wall or over a void, it keeps its height. */
export function standAt(world: World, center: Vector): Vector {
  const ground = groundBelow(world, addScaled(center, UP, CHARACTER.halfHeight));
  return ground === null ? center : [center[0], center[1], roundTo(ground + CHARACTER.halfHeight, 0.1)];
}

/** Takes a character to another spot. One that crouches or hovers stays that far from the ground. */
export function movedOverGround(world: World, center: Vector, x: number, y: number): Vector {
  const [, , standing] = standAt(world, center);
  const [, , there] = standAt(world, [x, y, standing]);
  return [x, y, tidy(center[2] + there - standing)];
}

/** Degrees. Steps of the golden angle spread points evenly around a circle, however many are taken. */
export const GOLDEN_ANGLE = 137.5;
const MAX_TRIES = 100;

/** Where a character can stand, about `radius` from a point on the ground: clear of solids, and if it can be, of the others. */
export function findRoom(world: World, around: Vector, radius: number, others: readonly Vector[]): Vector {
  const spots = Array.from({ length: MAX_TRIES }, (_, turn) => {
    const spot = addScaled(around, axesOf([0, 90 + turn * GOLDEN_ANGLE, 0]).forward, radius + turn * 5);
    return standAt(world, mapVector(addScaled(spot, UP, CHARACTER.halfHeight), Math.round));
  });
  const open = spots.filter((spot) => !world.overlap(spot, CHARACTER.radius));
  const isApart = (spot: Vector): boolean =>
    others.every((other) => horizontalDistance(other, spot) > 4 * CHARACTER.radius);
  return open.find(isApart) ?? open[0] ?? addScaled(around, UP, CHARACTER.halfHeight);
}

export const HEALTH = {
  type: 'number',
  default: 100,
  origin: 'assumed',
  unit: 'hp',
  limit: [0.001, 1_000_000_000],
  slider: [1, 500],
  step: 1,
} as const satisfies Partial<NumberField>;

export const DUMMIES = {
  type: 'list',
  label: 'Dummies',
  itemLabel: 'Dummy',
  titleKeys: ['name', 'enemy'],
  help: 'Figures to hit, each a default character or a type of enemy. Drag them in the viewport.',
  group: 'Dummies',
  tuned: true,
  default: [],
  origin: 'assumed',
  item: {
    enemy: {
      ...assumedIn('Dummy'),
      type: 'asset',
      kind: 'enemy',
      label: 'Enemy',
      help: 'Its type, which gives its size, its health and the damage that it takes. With none, it is a default character.',
      default: '',
    },
    position: {
      ...assumedIn('Dummy'),
      ...POSITION,
      label: 'Position',
      help: 'The centre of its capsule. A default character’s is 88 cm above its feet.',
      default: [1000, 0, CHARACTER.halfHeight],
    },
    health: {
      ...HEALTH,
      label: 'Health',
      help: 'This much damage kills it. Until you set it, it is its enemy’s, or 100 with no enemy.',
      group: 'Dummy',
      default: 0,
      limit: [0, HEALTH.limit[1]],
      slider: [0, 500],
      sentinel: { value: 0, label: 'By type' },
    },
    damageTaken: {
      ...HEALTH,
      label: 'Damage Taken',
      help: 'It starts with this much of its health gone. With all of it gone, it is down, and nothing touches it.',
      group: 'Dummy',
      default: 0,
      limit: [0, HEALTH.limit[1]],
      slider: [0, 500],
    },
    velocity: {
      ...assumedIn('Dummy'),
      ...POSITION,
      label: 'Velocity',
      help: 'It runs this way from the start on, until it meets a wall.',
      default: [0, 0, 0],
      unit: 'cm/s',
      limit: [-LIMITS.speed, LIMITS.speed],
      slider: [-1000, 1000],
      step: 5,
    },
    name: {
      ...assumedIn('Dummy'),
      type: 'text',
      label: 'Name',
      help: 'What labels and figures call it.',
      default: '',
      simulated: false,
    },
  },
} as const satisfies ListField;

export const DUMMIES_FALL = {
  ...assumedIn('Dummies'),
  type: 'boolean',
  label: 'Killed Dummies Fall',
  default: false,
} as const;

export type Dummy = ValueOf<typeof DUMMIES>[number];

export const dummyName = (index: number): string => `${DUMMIES.itemLabel} ${index + 1}`;

/** `Boss`, `Brute 2` or `Dummy 3` */
export const dummyTitle = ({ name, enemy }: Partial<Dummy>, index: number): string =>
  name || (enemy ? `${enemy} ${index + 1}` : dummyName(index));
