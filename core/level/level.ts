import { boxShape, FLOOR } from '../collision/shapes';
import { createWorld, type World } from '../collision/world';
import { POSITION, ROTATION } from '../fields/common';
import type { FieldSet, ValuesOf } from '../fields/field';
import { LIMITS } from '../limits';
import { memoize } from '../memoize';

const IN_BOX = { group: 'Box', origin: 'assumed' } as const;

const boxFields = {
  name: {
    ...IN_BOX,
    type: 'text',
    label: 'Name',
    help: 'What the preview calls this box when it stops a grenade or shields a dummy.',
    default: '',
  },
  center: { ...IN_BOX, ...POSITION, label: 'Center', help: 'The middle of the box.', default: [0, 0, 50] },
  size: {
    ...IN_BOX,
    ...POSITION,
    label: 'Size',
    help: 'Full extents, along the box’s own axes.',
    default: [100, 100, 100],
    limit: [0, 2 * LIMITS.coordinate],
    slider: [1, 10_000],
  },
  rotation: {
    ...IN_BOX,
    ...ROTATION,
    label: 'Rotation',
    help: 'Pitch raises the front, yaw turns it right, and roll drops the right side.',
  },
  seeThrough: {
    ...IN_BOX,
    type: 'boolean',
    label: 'See Through',
    help: 'Draws the box as glass, so that a roof does not hide the room. It is just as solid.',
    default: false,
    simulated: false,
  },
} as const satisfies FieldSet;

export const levelFields = {
  floor: {
    type: 'boolean',
    label: 'Floor',
    help: 'An endless plane at Z = 0.',
    group: 'Geometry',
    default: true,
    origin: 'assumed',
  },
  boxes: {
    type: 'list',
    label: 'Boxes',
    itemLabel: 'Box',
    help: 'The solid blocks of the greybox.',
    group: 'Geometry',
    default: [],
    origin: 'assumed',
    item: boxFields,
  },
} as const satisfies FieldSet;

export type Level = ValuesOf<typeof levelFields>;

export const BARE_FLOOR: Level = { floor: true, boxes: [] };

export const OPEN_AIR: Level = { floor: false, boxes: [] };

export const worldOf = memoize(
  ({ floor, boxes }: Level): World =>
    createWorld(
      boxes.map((box, index) => boxShape(box.name || `Box ${index + 1}`, box)),
      floor ? [FLOOR] : [],
    ),
);
