import type { Key } from '../../fields/field';
import { groundBelow } from '../../level/character';
import { worldOf } from '../../level/level';
import { axesOf } from '../../math/rotator';
import { degrees } from '../../math/scalar';
import { add, addScaled, subtract, type Vector, ZERO } from '../../math/vector';
import { withAsset } from '../slots';
import { type Body, bodiesOf, heldIndex, rounded, sizedByMass, slotOfBody } from './bodies';
import { GESTURES, gestureDrag } from './drags';
import type { GrabInput, GrabSetup } from './grab-setup';
import type { Grabbable } from './grabbable';
import { LADDER_METRIC, NOTICEABLE_STEP } from './ladder';
import { boundsOfBody, footprintOf, gripInWorld, gripOf, restingAt } from './placing';

/** cm between neighbours, and from the carrier to the nearest row. */
const GAP = 12;
const NEAREST = 70;
/** Degrees. A row is no wider than this, so that it is seen in one look, unless the objects need the whole circle. */
const WIDEST = 220;
/** The share of the reach along the ground that the furthest row is at. */
const FURTHEST = 0.9;

/** Arcs around the carrier, from left to right. The last objects fill the furthest, and the rest go in nearer ones. */
function spotsFor(widths: readonly number[], reach: number, widest: number): { range: number; yaw: number }[] {
  const spots: { range: number; yaw: number }[] = [];
  let [range, rest] = [reach, widths];
  while (rest.length > 0) {
    const angles = rest.map((width) => degrees(2 * Math.asin(Math.min(1, width / 2 / range))));
    let [count, arc] = [0, 0];
    while (count < rest.length && (count === 0 || arc + (angles.at(-1 - count) ?? 0) <= widest))
      arc += angles.at(-++count) ?? 0;
    let edge = -arc / 2;
    const row = angles.slice(-count).map((angle) => {
      edge += angle;
      return { range, yaw: edge - angle / 2 };
    });
    spots.unshift(...row);
    const nearer = range - (Math.max(...rest.slice(-count)) + Math.max(0, ...rest.slice(0, -count))) / 2;
    rest = rest.slice(0, -count);
    // With no room left inside, the carrier will have to walk.
    range = nearer >= NEAREST && range <= reach ? nearer : Math.max(range, reach) + Math.max(...widths);
  }
  return spots;
}

/** A weight ladder on the bare floor. The cast holds because only grabbables are laid out. */
export function layOutLadder(input: GrabInput, given: readonly { readonly name: string; readonly values: object }[]) {
  const assets = (given as readonly { readonly name: string; readonly values: Grabbable }[])
    .filter(({ values }) => values.GrabMode === 'Free')
    .sort((a, b) => a.values.MassKg - b.values.MassKg);
  const eye: Vector = [0, 0, input.setup.eye[2]];
  const { TraceDistance } = input.assets['grab-handle'];
  const reach = Math.max(NEAREST, FURTHEST * Math.sqrt(Math.max(0, TraceDistance ** 2 - eye[2] ** 2)));
  const shapes = assets.map(({ values }) => sizedByMass(values));
  const widths = shapes.map((shape) => footprintOf(shape) + GAP);
  const inFront = spotsFor(widths, reach, WIDEST);
  const spots = inFront.every(({ range }) => range <= reach) ? inFront : spotsFor(widths, reach, 360);
  const [first, ...props] = shapes.map((shape, index) => {
    const { range, yaw } = spots[index] ?? { range: reach, yaw: 0 };
    return {
      asset: assets[index]?.name ?? '',
      ...restingAt(shape, addScaled(ZERO, axesOf([0, yaw, 0]).forward, range), Math.round(yaw)),
    };
  });
  if (!first || !shapes[0] || props.length === 0) return null;

  const placed = {
    ladder: true,
    eye,
    position: first.position,
    rotation: first.rotation,
    grabPoint: gripOf(shapes[0]),
  };
  const alone = { ...input, setup: { ...input.setup, ...placed, held: 0, props: [] } };
  const lift = GESTURES.find(({ label }) => label === 'Lift') as (typeof GESTURES)[number];
  const { path, duration } = gestureDrag(lift, withAsset(alone, slotOfBody(0), shapes[0]));
  return {
    first: first.asset,
    setup: { ...placed, path, duration, props },
    expect: [{ metric: LADDER_METRIC, min: NOTICEABLE_STEP }],
  };
}

/** The saved drag on another object, alone in the level: the aim and the carrier make the same moves from where it lies. */
export function withDragOn(input: GrabInput, index: number): GrabInput {
  const { setup } = input;
  const { grabbable } = bodiesOf(input)[index] as Body;
  const { position, rotation, value } = index === 0 ? setup : (setup.props[index - 1] as GrabSetup['props'][number]);
  const grabPoint = index === heldIndex(input) ? setup.grabPoint : gripOf(grabbable);
  const alone: GrabInput = {
    level: input.level,
    assets: { grabbable, 'grab-handle': input.assets['grab-handle'] },
    setup: { ...setup, position, rotation, value, grabPoint, ladder: false, held: 0, props: [], ghosts: [] },
  };
  return withDragShifted(alone, subtract(gripInWorld(alone), gripInWorld(input)));
}

function withDragShifted(input: GrabInput, shift: Vector): GrabInput {
  const { setup } = input;
  const shifted = (keys: readonly Key[]): Key[] => keys.map(([t, ...point]) => [t, ...rounded(add(point, shift))]);
  return {
    ...input,
    setup: { ...setup, eye: add(setup.eye, shift), path: shifted(setup.path), eyePath: shifted(setup.eyePath) },
  };
}

/** cm. An object at rest may lie this far into the ground. */
const SUNK = 1;

/** A ladder's box grows with its mass. This stands each on the ground again, and raises the drag with the one that it holds. */
export function clearOfGround(input: GrabInput): GrabInput {
  const { setup, level } = input;
  if (!setup.ladder) return input;
  const rises = bodiesOf(input).map((body): Vector => {
    const ground = body.grabbable.GrabMode === 'Free' ? groundBelow(worldOf(level), body.home.position) : null;
    const depth = (ground ?? -Infinity) - boundsOfBody(body).min[2];
    return depth > SUNK ? [0, 0, depth] : ZERO;
  });
  if (rises.every((rise) => rise === ZERO)) return input;
  const position = add(setup.position, rises[0] ?? ZERO);
  const props = setup.props.map((prop, index) => ({ ...prop, position: add(prop.position, rises[index + 1] ?? ZERO) }));
  return withDragShifted({ ...input, setup: { ...setup, position, props } }, rises[heldIndex(input)] ?? ZERO);
}
