import { LIMITS } from '../../base/limits';
import { link, POSITION, ROTATION } from '../../fields/common';
import type { FieldSet, ValuesOf } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { levelFields } from '../../level/level';
import type { Hull } from '../../mesh/hulls';
import type { WithMesh } from '../../mesh/mesh';
import type { AssetKind } from '../kind';

const FREE = { visibleWhen: { GrabMode: ['Free'] } } as const;
const BODY_INSTANCE = {
  owner: 'The mesh’s BodyInstance',
  object: 'LootBlueprint',
  component: 'MeshComponent',
  componentName: 'Mesh',
  within: 'BodyInstance',
} as const;
const BODY = { ...FREE, type: 'number', origin: 'engine', unreal: BODY_INSTANCE } as const;
const LOOT = {
  group: 'Upright',
  origin: 'documented',
  unreal: { owner: 'Loot Blueprint, class defaults', object: 'LootBlueprint' },
} as const;
const UPRIGHT = { ...LOOT, visibleWhen: { GrabMode: ['Free'], AlignUpright: [true] } } as const;
const AXIS = {
  group: 'Hinge or rail',
  origin: 'assumed',
  previewOnly: true,
  visibleWhen: { GrabMode: ['Axis'] },
} as const;
const HINGE = { ...AXIS, visibleWhen: { GrabMode: ['Axis'], AxisType: ['Hinge'] } } as const;
const IN_SHAPE = { group: 'Shape', origin: 'assumed' } as const;
const OF_MESH = { ...IN_SHAPE, previewOnly: true, visibleWhen: { Shape: ['Mesh'] } } as const;
const DAMPING = { ...BODY, group: 'Damping', unit: '', limit: [0, LIMITS.gain], slider: [0, 10], step: 0.01 } as const;
const EXTENTS = { ...POSITION, limit: [0.5, 10_000], slider: [1, 500], step: 0.5 } as const;
const PRIMITIVES = { Box: 'Box', Sphere: 'Sphere', Capsule: 'Capsule' } as const;
const SIZE_HELP =
  'Full extents. A sphere takes X as its diameter. A capsule lies along the longest axis, and is as thick as the shortest.';

const partFields = {
  Shape: {
    ...IN_SHAPE,
    type: 'choice',
    label: 'Shape',
    help: 'What this part is.',
    options: PRIMITIVES,
    default: 'Box',
  },
  Size: { ...IN_SHAPE, ...EXTENTS, label: 'Size', help: SIZE_HELP, default: [20, 20, 20] },
  Offset: {
    ...IN_SHAPE,
    ...POSITION,
    label: 'Offset',
    help: 'From the object’s origin to this part’s centre.',
    default: [0, 0, 0],
    limit: [-10_000, 10_000],
    step: 0.5,
  },
} as const satisfies FieldSet;

export const grabbableFields = {
  MassKg: {
    ...BODY,
    label: 'Mass',
    help: 'This is the weight of this one object. To change all objects, use the handle’s Reference Mass or Interpolation Speed.',
    group: 'Weight',
    default: 5,
    origin: 'assumed',
    unreal: { ...BODY_INSTANCE, property: 'MassInKgOverride', enabledBy: 'bOverrideMass' },
    unit: 'kg',
    limit: LIMITS.mass,
    slider: [0.5, 200],
    step: 0.5,
    tuned: true,
  },
  GrabMode: {
    type: 'choice',
    label: 'Grab Mode',
    help: 'A Free object is a physics body. An Axis object, such as a lever or a door, moves only on one hinge or rail.',
    group: 'Weight',
    options: { Free: 'Free', Axis: 'Axis' },
    default: 'Free',
    origin: 'documented',
    tuned: true,
  },

  AlignUpright: {
    ...LOOT,
    ...FREE,
    type: 'boolean',
    label: 'Align Upright',
    help: 'Stands it up in the hand, where it leans with the carrier’s speed. Otherwise it keeps its rotation.',
    default: false,
    origin: 'assumed',
    tuned: true,
  },
  UprightOffset: {
    ...UPRIGHT,
    ...ROTATION,
    struct: true,
    label: 'Upright Offset',
    help: 'The turn that stands the mesh up. One whose handle points along +X needs a Pitch of -90.',
  },
  MaxLeanAngle: {
    ...UPRIGHT,
    type: 'number',
    label: 'Max Lean Angle',
    help: 'How far its top trails at the handle’s Lean Reference Speed.',
    default: 45,
    unit: '°',
    limit: [0, 180],
    slider: [0, 90],
    step: 1,
    tuned: true,
  },

  AxisType: {
    ...AXIS,
    type: 'choice',
    label: 'Moves On',
    help: 'A rail slides it, and a hinge turns it.',
    options: { Rail: 'Rail', Hinge: 'Hinge' },
    default: 'Rail',
    tuned: true,
  },
  Axis: {
    ...AXIS,
    type: 'choice',
    label: 'Axis',
    help: 'Which of its own axes it slides along, or turns about.',
    options: { X: 'X', Y: 'Y', Z: 'Z' },
    default: 'X',
  },
  RailLength: {
    ...AXIS,
    visibleWhen: { GrabMode: ['Axis'], AxisType: ['Rail'] },
    type: 'number',
    label: 'Rail Length',
    help: 'How far it slides from one end to the other. Negative slides the other way.',
    default: 100,
    unit: 'cm',
    limit: [-10_000, 10_000],
    slider: [-300, 300],
    step: 1,
    tuned: true,
  },
  HingeAngle: {
    ...HINGE,
    type: 'number',
    label: 'Hinge Angle',
    help: 'How far it turns from one end to the other. Negative turns the other way.',
    default: 90,
    unit: '°',
    limit: [-350, 350],
    slider: [-180, 180],
    step: 1,
    tuned: true,
  },
  HingePivot: {
    ...HINGE,
    ...POSITION,
    label: 'Hinge Pivot',
    help: 'A point on the hinge, measured from the object’s origin.',
    default: [0, 0, 0],
    limit: [-10_000, 10_000],
  },

  Shape: {
    ...IN_SHAPE,
    type: 'choice',
    label: 'Shape',
    help: 'Its collision, and its picture. A compound is made of the parts below, and a mesh is your own glTF.',
    options: { ...PRIMITIVES, Compound: 'Compound', Mesh: 'Mesh' },
    default: 'Box',
  },
  Size: {
    ...IN_SHAPE,
    ...EXTENTS,
    struct: true,
    label: 'Size',
    help: SIZE_HELP,
    default: [30, 20, 20],
    visibleWhen: { Shape: ['Box', 'Sphere', 'Capsule'] },
  },
  Parts: {
    ...IN_SHAPE,
    type: 'list',
    label: 'Parts',
    itemLabel: 'Part',
    help: 'The pieces of a compound, all of one density.',
    default: [],
    previewOnly: true,
    visibleWhen: { Shape: ['Compound'] },
    item: partFields,
  },
  MeshFile: {
    ...OF_MESH,
    type: 'mesh',
    label: 'Mesh File',
    help: 'A glTF or GLB file, centred on the object. It collides as a convex hull, or as one for each UCX_ companion.',
    default: '',
  },
  MeshScale: { ...levelFields.meshes.item.scale, ...OF_MESH, label: 'Mesh Scale' },
  Material: {
    ...IN_SHAPE,
    type: 'choice',
    label: 'Looks Like',
    help: 'Its colour in the viewport.',
    options: { steel: 'Steel', wood: 'Wood', gold: 'Gold', paint: 'Red paint' },
    default: 'steel',
    previewOnly: true,
    simulated: false,
  },

  LinearDamping: {
    ...DAMPING,
    label: 'Linear Damping',
    help: 'Slows the object’s movement, whether it is held or not.',
    default: 0.01,
  },
  AngularDamping: {
    ...DAMPING,
    label: 'Angular Damping',
    help: 'Slows its spin, held or not. A little stops it rolling for ever.',
    default: 0,
  },
} as const satisfies FieldSet;

export type Grabbable = ValuesOf<typeof grabbableFields> & WithMesh;
/** A hull is a Box with `corners`, measured from its Offset, and its Size is that of their bounds. */
export type BodyPart = Grabbable['Parts'][number] & Partial<Hull>;

const check = ({ Shape, Parts, MeshFile, GrabMode, AxisType, RailLength, HingeAngle }: Grabbable): Finding[] =>
  warningsFrom<keyof Grabbable>([
    [
      Shape === 'Mesh' && MeshFile === '',
      'MeshFile',
      'No file is chosen, so a box stands in. Drop a GLB on the window.',
    ],
    [Shape === 'Compound' && Parts.length === 0, 'Parts', 'This compound has no parts, so a box stands in. Add one.'],
    [
      GrabMode === 'Axis' && AxisType === 'Rail' && RailLength === 0,
      'RailLength',
      'With no length it cannot move. Give it one.',
    ],
    [
      GrabMode === 'Axis' && AxisType === 'Hinge' && HingeAngle === 0,
      'HingeAngle',
      'With no angle it cannot move. Give it one.',
    ],
  ]);

export const grabbableKind: AssetKind<typeof grabbableFields> = {
  id: 'grabbable',
  label: 'Grabbable',
  plural: 'Grabbables',
  fields: grabbableFields,
  links: { LootBlueprint: link('Loot Blueprint', 'The Blueprint of this object, with its mesh component.') },
  check,
};
