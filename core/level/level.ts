import { LIMITS } from '../base/limits';
import { memoize } from '../base/memoize';
import { boxShape, FLOOR } from '../collision/shapes';
import { createWorld, type World } from '../collision/world';
import { POSITION, ROTATION } from '../fields/common';
import type { FieldSet, ValuesOf } from '../fields/field';
import type { Mesh, WithMesh } from '../mesh/mesh';
import { placeMesh } from '../mesh/placement';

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

const IN_MESH = { group: 'Mesh', origin: 'assumed' } as const;

const meshFields = {
  file: {
    ...IN_MESH,
    type: 'mesh',
    label: 'File',
    help: 'A glTF or GLB file. Its triangles are solid, or its UCX_ companions where it has them. The game’s simple collision may differ.',
    default: '',
  },
  position: { ...IN_MESH, ...POSITION, label: 'Position', help: 'Where the file’s origin goes.', default: [0, 0, 0] },
  rotation: { ...boxFields.rotation, ...IN_MESH },
  scale: {
    ...IN_MESH,
    type: 'number',
    label: 'Scale',
    help: 'A glTF file is in metres. One that was written in centimetres needs 0.01.',
    default: 1,
    unit: '×',
    limit: [0.001, 1000],
    slider: [0.01, 4],
    step: 0.01,
  },
  seeThrough: { ...boxFields.seeThrough, ...IN_MESH, help: 'Draws the mesh as glass. It is just as solid.' },
  leaveOut: {
    ...IN_MESH,
    type: 'text',
    label: 'Leave Out',
    help: 'The names of the file’s nodes that are neither solid nor drawn, such as a sky, with commas between them.',
    default: '',
  },
  name: {
    ...boxFields.name,
    ...IN_MESH,
    help: 'What the outliner calls this mesh. With none, it goes by its file.',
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
    tuned: true,
  },
  boxes: {
    type: 'list',
    label: 'Boxes',
    itemLabel: 'Box',
    titleKeys: ['name'],
    help: 'The solid blocks of the greybox.',
    group: 'Geometry',
    default: [],
    origin: 'assumed',
    item: boxFields,
  },
  meshes: {
    type: 'list',
    label: 'Meshes',
    itemLabel: 'Mesh',
    titleKeys: ['file'],
    help: 'Your own level, as glTF or GLB. Drop a file on the window to add it.',
    group: 'Meshes',
    default: [],
    origin: 'assumed',
    item: meshFields,
  },
} as const satisfies FieldSet;

export type LevelBox = ValuesOf<typeof boxFields>;

export type LevelMesh = ValuesOf<typeof meshFields> & WithMesh;

export type Level = Omit<ValuesOf<typeof levelFields>, 'meshes'> & { readonly meshes?: readonly LevelMesh[] };

/** Those that have been loaded. */
export const meshesIn = ({ meshes = [] }: Level): (LevelMesh & { readonly mesh: Mesh })[] =>
  meshes.flatMap(({ mesh, ...placement }) => (mesh ? { ...placement, mesh } : []));

export const BARE_FLOOR: Level = { floor: true, boxes: [] };

export const OPEN_AIR: Level = { floor: false, boxes: [] };

export const boxName = ({ name }: LevelBox, index: number): string => name || `Box ${index + 1}`;

export const worldOf = memoize((level: Level): World => {
  const boxes = level.boxes.map((box, index) => boxShape(boxName(box, index), box));
  const meshes = meshesIn(level).map((placed) => placeMesh(placed.mesh, placed.file, placed));
  return createWorld([...boxes, ...meshes], level.floor ? [FLOOR] : []);
});
