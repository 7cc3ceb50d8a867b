import { link, SPEED } from '../fields/common';
import type { FieldSet, ValuesOf } from '../fields/field';
import { formatMeasure } from '../fields/format';
import { type AirDrag, terminalSpeed } from './drag';
import type { Force } from './forces';
import type { Movement } from './movement';

export const projectileLinks = {
  ProjectileBlueprint: link('Projectile Blueprint', 'The Blueprint with the movement component and collision sphere.'),
};

const COMPONENT = {
  origin: 'engine',
  unreal: {
    owner: 'Projectile Blueprint, ProjectileMovement',
    object: 'ProjectileBlueprint',
    component: 'ProjectileMovementComponent',
    componentName: 'ProjectileMovement',
  },
} as const;
const FRACTION = { type: 'number', unit: '', slider: [0, 1], step: 0.01 } as const;

const OPT_IN = { type: 'number', group: 'Flight', default: 0, origin: 'assumed', optIn: true } as const;

export const flightFields = {
  ProjectileGravityScale: {
    ...COMPONENT,
    type: 'number',
    label: 'Gravity Scale',
    help: 'Multiplies the game’s gravity. Raise it together with the speed to make a floaty arc snappy.',
    plainHelp: 'Multiplies the world’s 980 cm/s². Raise it together with the speed to make a floaty arc snappy.',
    group: 'Flight',
    default: 1,
    unit: '×',
    limit: [-100, 100],
    slider: [0, 4],
    step: 0.05,
    tuned: true,
  },
  MaxSpeed: {
    ...COMPONENT,
    ...SPEED,
    label: 'Max Speed',
    help: 'Caps the speed from the first step on, falling included.',
    group: 'Flight',
    default: 0,
    slider: [0, 5000],
    step: 10,
    sentinel: { value: 0, label: 'No limit' },
  },
  LaunchPitch: {
    ...OPT_IN,
    label: 'Launch Pitch',
    help: 'It leaves this far above the aim, as when the movement component’s Velocity points up.',
    unit: '°',
    limit: [-90, 90],
    slider: [-45, 45],
    step: 0.5,
  },
  LinearDrag: {
    ...OPT_IN,
    label: 'Linear Drag',
    help: 'Slows it in proportion to its speed, as a body’s Linear Damping does. At 0.7, it loses half of its speed each second.',
    unit: '/s',
    limit: [0, 1000],
    slider: [0, 2],
    step: 0.01,
  },
  QuadraticDrag: {
    ...OPT_IN,
    label: 'Quadratic Drag',
    help: 'Slows it by the square of its speed, as air does. At 0.01, it loses 1% of its speed in each metre.',
    unit: '/m',
    limit: [0, 100],
    slider: [0, 0.1],
    step: 0.001,
  },
  CollisionRadius: {
    type: 'number',
    label: 'Collision Radius',
    help: 'The sphere that meets the level. A larger one catches on window frames and door posts.',
    group: 'Flight',
    default: 5,
    origin: 'assumed',
    unreal: {
      owner: 'Projectile Blueprint, collision sphere',
      object: 'ProjectileBlueprint',
      component: 'SphereComponent',
      componentName: 'CollisionComp',
      property: 'SphereRadius',
    },
    unit: 'cm',
    limit: [0.01, 10_000],
    slider: [1, 50],
    step: 0.5,
  },
} as const satisfies FieldSet;

export type FlightValues = ValuesOf<typeof flightFields>;

export const bounceFields = {
  bShouldBounce: {
    ...COMPONENT,
    type: 'boolean',
    label: 'Should Bounce',
    help: 'When off, the first contact stops it dead.',
    group: 'Bounce',
    default: false,
  },
  Bounciness: {
    ...COMPONENT,
    ...FRACTION,
    label: 'Bounciness',
    help: 'The share of its speed into a surface that comes back out. 0 is a beanbag; 1 loses nothing.',
    group: 'Bounce',
    default: 0.6,
    limit: [0, 10],
    tuned: true,
  },
  Friction: {
    ...COMPONENT,
    ...FRACTION,
    label: 'Friction',
    help: 'The share of its speed along a surface that each bounce takes. It also brakes a slide.',
    group: 'Bounce',
    default: 0.2,
    limit: [0, 100],
    tuned: true,
  },
  BounceVelocityStopSimulatingThreshold: {
    ...COMPONENT,
    ...SPEED,
    label: 'Stop Threshold',
    help: 'A contact that leaves it slower than this stops it for good.',
    group: 'Bounce',
    default: 5,
    slider: [0, 500],
    step: 1,
  },
  bBounceAngleAffectsFriction: {
    ...COMPONENT,
    type: 'boolean',
    label: 'Angle Affects Friction',
    help: 'When on, a glancing bounce loses less speed than a steep one, so it skips further.',
    group: 'Bounce',
    default: false,
  },
  MinFrictionFraction: {
    ...COMPONENT,
    ...FRACTION,
    label: 'Min Friction Fraction',
    help: 'The least share of Friction that a glancing bounce or a sliding tick applies. Raise it to end slides sooner.',
    group: 'Bounce',
    default: 0,
    limit: [0, 1],
  },
} as const satisfies FieldSet;

/** Null where there is none. */
export const dragOf = ({ LinearDrag, QuadraticDrag }: FlightValues): AirDrag | null =>
  LinearDrag > 0 || QuadraticDrag > 0 ? { linear: LinearDrag, quadratic: QuadraticDrag / 100 } : null;

function forcesOf(values: FlightValues, gravity: number): Force[] {
  const weight: Force = [0, 0, -gravity * values.ProjectileGravityScale];
  const drag = dragOf(values);
  return drag ? [weight, drag] : [weight];
}

export const movementOf = (values: ValuesOf<typeof flightFields & typeof bounceFields>, gravity: number): Movement => ({
  radius: values.CollisionRadius,
  forces: forcesOf(values, gravity),
  maxSpeed: values.MaxSpeed,
  bounces: values.bShouldBounce,
  bounciness: values.Bounciness,
  friction: values.Friction,
  angleAffectsFriction: values.bBounceAngleAffectsFriction,
  minFrictionFraction: values.MinFrictionFraction,
  stopSpeed: values.BounceVelocityStopSimulatingThreshold,
  maxBounces: 0,
  afterMaxBounces: 'stop',
});

/** For the last field of drag that an asset sets: the speed at which it would end up falling. */
export function dragNote(key: string, values: FlightValues, gravity: number): string | null {
  const drag = dragOf(values);
  if (!drag || key !== (drag.quadratic > 0 ? 'QuadraticDrag' : 'LinearDrag')) return null;
  const speed = terminalSpeed(drag, Math.abs(gravity * values.ProjectileGravityScale));
  if (speed === 0) return 'With no gravity, it slows toward a stop.';
  return `Terminal speed: ${formatMeasure(Math.round(Math.min(speed, values.MaxSpeed || Infinity)), 'cm/s')}`;
}
