import { LIMITS } from '../../base/limits';
import type { FieldSet, ValuesOf } from '../../fields/field';

const STRUCT = {
  group: 'Pattern',
  origin: 'assumed',
  unreal: { owner: 'The ability’s volley pattern variable', object: 'Ability', withinLink: 'PatternVariable' },
} as const;
const ANGLE = { ...STRUCT, type: 'number', unit: '°', limit: [0, 360], step: 0.5 } as const;
const LENGTH = { ...STRUCT, type: 'number', unit: 'cm', limit: [0, 1_000_000], step: 5 } as const;

const only = <Pattern extends string>(pattern: Pattern) => ({ visibleWhen: { Pattern: [pattern] } }) as const;

/** The highest that the game's 32-bit seed goes. */
export const MAX_SEED = 2 ** 31 - 1;

export const volleyFields = {
  Pattern: {
    ...STRUCT,
    type: 'choice',
    label: 'Pattern',
    help: 'How the extra shots are laid out. Only the fields that it reads are shown; the others keep their values.',
    options: { Fan: 'Fan', Parallel: 'Parallel', Radial: 'Radial', RandomCone: 'Random Cone' },
    default: 'Fan',
    tuned: true,
  },
  Count: {
    ...STRUCT,
    type: 'number',
    label: 'Count',
    help: 'How many shots one volley fires. A single shot flies down the aim. In a fan or a line, an even number leaves the aim empty.',
    default: 3,
    neutral: 1,
    unit: '',
    integer: true,
    limit: [1, LIMITS.count],
    slider: [1, 32],
    step: 1,
    tuned: true,
  },
  SpawnDistance: {
    ...LENGTH,
    label: 'Spawn Distance',
    help: 'How far from the origin each shot starts, along its own heading. For a nova it is the radius of the ring.',
    default: 0,
    slider: [0, 400],
    step: 1,
    tuned: true,
  },
  AnglePerProjectile: {
    ...ANGLE,
    ...only('Fan'),
    label: 'Angle Per Projectile',
    help: 'The angle between neighbours, until the fan reaches Max Arc.',
    default: 10,
    neutral: 0,
    slider: [0, 60],
    tuned: true,
  },
  MaxArc: {
    ...ANGLE,
    ...only('Fan'),
    label: 'Max Arc',
    help: 'The widest that the fan gets. More shots then pack closer. With 360° here, it becomes an even ring only once Angle Per Projectile × (Count − 1) reaches 360° too.',
    default: 90,
    neutral: 360,
    slider: [0, 360],
    step: 1,
    tuned: true,
  },
  SpacingPerProjectile: {
    ...LENGTH,
    ...only('Parallel'),
    label: 'Spacing Per Projectile',
    help: 'The gap between neighbours, until the line reaches Max Width.',
    default: 50,
    neutral: 0,
    slider: [0, 300],
    step: 1,
    tuned: true,
  },
  MaxWidth: {
    ...LENGTH,
    ...only('Parallel'),
    label: 'Max Width',
    help: 'The widest that the line gets. More shots then pack closer.',
    default: 400,
    neutral: 1_000_000,
    slider: [0, 2000],
    tuned: true,
  },
  RadialStartAngle: {
    ...ANGLE,
    ...only('Radial'),
    label: 'Radial Start Angle',
    help: 'Turns the whole ring away from the aim. Half a step puts a second nova in the first one’s gaps.',
    default: 0,
    limit: [-720, 720],
    slider: [-180, 180],
    tuned: true,
  },
  ConeHalfAngle: {
    ...ANGLE,
    ...only('RandomCone'),
    label: 'Cone Half Angle',
    help: 'The furthest that a shot strays from the aim. Shots may overlap.',
    default: 10,
    neutral: 0,
    limit: [0, 180],
    slider: [0, 45],
    step: 0.1,
    tuned: true,
  },
  bConstrainToAimPlane: {
    ...STRUCT,
    ...only('RandomCone'),
    type: 'boolean',
    label: 'Constrain To Aim Plane',
    help: 'Scatters left and right only, which suits a top-down game. When off, the shots fill a cone and crowd its middle.',
    default: true,
    origin: 'documented',
  },
  RandomSeed: {
    ...STRUCT,
    ...only('RandomCone'),
    type: 'number',
    label: 'Random Seed',
    help: 'With a seed, every volley sprays alike. The preview shows the game’s spread, but not its exact shots.',
    default: 0,
    origin: 'documented',
    unit: '',
    integer: true,
    limit: [-MAX_SEED - 1, MAX_SEED],
    slider: [0, 400],
    step: 1,
    sentinel: { value: 0, label: 'New each time' },
  },
} as const satisfies FieldSet;

export type Volley = ValuesOf<typeof volleyFields>;
