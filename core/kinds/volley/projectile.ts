import { LIMITS } from '../../base/limits';
import { GRAVITY, link, SPEED, TIME } from '../../fields/common';
import type { FieldSet, ValuesOf } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { formatMetres, formatNumber } from '../../fields/format';
import { steadySum } from '../../flight/forces';
import { bounceFields, flightFields, movementOf, projectileLinks } from '../../flight/movement-fields';
import { tidy } from '../../math/scalar';
import { length } from '../../math/vector';
import type { AssetKind } from '../kind';
import { checkSplash, shotDamageFields } from './shot-damage';

const BLUEPRINT = {
  origin: 'assumed',
  unreal: { owner: 'Projectile Blueprint', object: 'ProjectileBlueprint' },
} as const;
const LAUNCH = {
  type: 'number',
  origin: 'documented',
  unreal: { owner: 'Launch parameters, in the ability’s graph', object: 'Ability', inGraph: true },
} as const;
const SECONDS = { ...TIME, group: 'End', slider: [0, 8], step: 0.05 } as const;
const WHILE_BOUNCING = { visibleWhen: { bShouldBounce: [true] } } as const;
const { DamagePerHit, ...damageOptions } = shotDamageFields;

export const projectileFields = {
  Speed: {
    ...LAUNCH,
    ...SPEED,
    label: 'Speed',
    stockName: 'InitialSpeed',
    help: 'Every shot of a volley leaves at this speed.',
    group: 'Flight',
    default: 2000,
    neutral: 0,
    origin: 'assumed',
    slider: [0, 10_000],
    step: 25,
    tuned: true,
  },
  ...flightFields,
  ProjectileGravityScale: {
    ...flightFields.ProjectileGravityScale,
    help: 'Multiplies the game’s gravity. With 0 the shot flies straight.',
    plainHelp: 'Multiplies the world’s 980 cm/s². With 0 the shot flies straight.',
    default: 0,
    origin: 'assumed',
  },
  CollisionRadius: {
    ...flightFields.CollisionRadius,
    unreal: { ...flightFields.CollisionRadius.unreal, componentName: 'CollisionComponent' },
    help: 'The size of the shot against walls and other shots. Against dummies, Sweep Radius is used.',
    default: 10,
    neutral: 5,
  },
  HomingAccelerationMagnitude: {
    type: 'number',
    label: 'Homing Acceleration',
    help: 'Pulls it toward the dummy that the scenario homes on. It also adds speed, so set Max Speed; too little makes it orbit.',
    group: 'Flight',
    default: 0,
    origin: 'engine',
    unreal: { ...flightFields.MaxSpeed.unreal, enabledBy: 'bIsHomingProjectile', whenDisabled: 0 },
    unit: 'cm/s²',
    limit: [0, 1_000_000],
    slider: [0, 20_000],
    step: 50,
    sentinel: { value: 0, label: 'No homing' },
    tuned: true,
  },

  DamagePerHit,
  SweepRadius: {
    ...flightFields.CollisionRadius,
    label: 'Sweep Radius',
    help: 'The size of the shot against dummies. Make it about as large as the shot looks.',
    group: 'Hits',
    default: 10,
    neutral: 5,
    unreal: {
      owner: 'Targeting preset, Actor Sweep task',
      object: 'TargetingPreset',
      within: 'TargetingTaskSet.Tasks[Sweep]',
      property: 'Radius',
    },
    limit: [0, 10_000],
    slider: [0, 100],
    tuned: true,
  },
  MaxPierces: {
    ...BLUEPRINT,
    type: 'number',
    label: 'Max Pierces',
    help: 'How many dummies it passes through. With 0 it stops at the first, and with 1 at the second.',
    group: 'Hits',
    default: -1,
    origin: 'documented',
    unit: '',
    integer: true,
    limit: [-1, 2 ** 31 - 1],
    slider: [-1, 10],
    step: 1,
    sentinel: { value: -1, label: 'Unlimited' },
    tuned: true,
  },
  ...damageOptions,
  DedupPolicy: {
    type: 'choice',
    label: 'Dedup Policy',
    help: 'Once Per Window hits each dummy once. With None, a shot hits again on every tick that it is still inside.',
    group: 'Hits',
    options: { OncePerWindow: 'Once Per Window', None: 'None' },
    default: 'OncePerWindow',
    origin: 'documented',
    unreal: { owner: 'Impact profile', object: 'ImpactProfile' },
  },
  DamageFrom: {
    type: 'choice',
    label: 'Deals Damage In',
    help: 'The event from which your graph applies the damage. It must outlive the ability, as the shot does.',
    group: 'Hits',
    options: { OnImpact: 'On Impact', ProjectileHit: 'The projectile’s hit event', TaskHit: 'The task’s hit pin' },
    default: 'OnImpact',
    origin: 'documented',
    previewOnly: true,
    simulated: false,
  },

  MaxLifetime: {
    ...BLUEPRINT,
    ...SECONDS,
    label: 'Max Lifetime',
    stockName: 'InitialLifeSpan',
    help: 'A shot that has hit nothing disappears after this long.',
    default: 3,
    neutral: 0,
    sentinel: { value: 0, label: 'Forever' },
    tuned: true,
  },
  LifetimeOverride: {
    ...LAUNCH,
    ...SECONDS,
    label: 'Lifetime Override',
    help: 'Replaces Max Lifetime for this launch, whether it is shorter or longer.',
    default: 0,
    sentinel: { value: 0, label: 'None' },
  },
  MaxRange: {
    ...LAUNCH,
    label: 'Max Range',
    help: 'Ends the shot this far from where it started, in a straight line, however long its path was.',
    group: 'End',
    default: 0,
    unit: 'cm',
    limit: [0, LIMITS.coordinate],
    slider: [0, 8000],
    step: 25,
    sentinel: { value: 0, label: 'Unlimited' },
    tuned: true,
  },
  bStopOnWorldBlock: {
    ...BLUEPRINT,
    type: 'boolean',
    label: 'Stop On World Block',
    help: 'Ends the shot at a wall, or when its bouncing stops. When off, a shot that does not bounce goes through walls.',
    group: 'End',
    default: true,
  },

  bShouldBounce: {
    ...bounceFields.bShouldBounce,
    help: 'When on, it rebounds from the level instead of ending there.',
    tuned: true,
  },
  Bounciness: { ...bounceFields.Bounciness, ...WHILE_BOUNCING },
  Friction: { ...bounceFields.Friction, ...WHILE_BOUNCING },
  BounceVelocityStopSimulatingThreshold: { ...bounceFields.BounceVelocityStopSimulatingThreshold, ...WHILE_BOUNCING },
  bBounceAngleAffectsFriction: { ...bounceFields.bBounceAngleAffectsFriction, ...WHILE_BOUNCING },
  MinFrictionFraction: { ...bounceFields.MinFrictionFraction, ...WHILE_BOUNCING },
} as const satisfies FieldSet;

export type Projectile = ValuesOf<typeof projectileFields>;

/** Infinity where nothing sets one. */
export const lifetimeOf = ({ LifetimeOverride, MaxLifetime }: Projectile): number =>
  LifetimeOverride || MaxLifetime || Infinity;

/** cm/s². The most that its forces and homing can pull together. One that varies has no known bound. */
export function strongestPull(projectile: Projectile, gravity: number): number {
  const steady = steadySum(movementOf(projectile, gravity).forces);
  return (steady ? length(steady) : Infinity) + projectile.HomingAccelerationMagnitude;
}

const cappedSpeed = ({ MaxSpeed }: Projectile, speed: number): number => Math.min(speed, MaxSpeed || Infinity);

/** s. How long a shot that meets nothing stays out. Only on a straight path is a range sure to be reached. */
export function longestFlight(projectile: Projectile, gravity: number): number {
  const { MaxRange, Speed, bShouldBounce } = projectile;
  const straight = strongestPull(projectile, gravity) === 0 && !bShouldBounce;
  return Math.min(
    lifetimeOf(projectile),
    straight && MaxRange > 0 ? MaxRange / cappedSpeed(projectile, Speed) : Infinity,
  );
}

function check(projectile: Projectile): Finding[] {
  const { Speed, MaxRange, MaxSpeed, MaxPierces, DedupPolicy } = projectile;
  const lifetime = lifetimeOf(projectile);
  const furthest =
    lifetime * cappedSpeed(projectile, Speed + (strongestPull(projectile, GRAVITY.default) * lifetime) / 2);
  const needed = Math.ceil(tidy((100 * MaxRange) / cappedSpeed(projectile, Speed))) / 100;
  const ofFlight = warningsFrom<keyof Projectile>([
    [
      lifetime === Infinity,
      'MaxLifetime',
      'There is no finite lifetime, so a shot that misses may fly for ever and never return to its pool. Set Max Lifetime above 0.',
    ],
    [
      MaxRange > tidy(furthest),
      'MaxRange',
      `The lifetime ends a shot within ${formatMetres(furthest)}, so it never reaches its Max Range of ${formatMetres(MaxRange)}. ` +
        `Lower the range, or raise ${Speed > 0 ? `${projectile.LifetimeOverride ? 'Lifetime Override' : 'Max Lifetime'} to ${formatNumber(needed)} s` : 'Speed'}.`,
    ],
    [
      DedupPolicy !== 'OncePerWindow' && MaxPierces !== 0,
      'DedupPolicy',
      'A piercing shot hits one dummy again on each tick that it is inside. Use Once Per Window.',
    ],
    [
      projectile.DamageFrom === 'TaskHit',
      'DamageFrom',
      'The task’s On Projectile Hit ends with the ability, so a shot that is still flying then does no damage. Use On Impact.',
    ],
    [
      MaxSpeed > 0 && MaxSpeed < Speed,
      'MaxSpeed',
      `Max Speed cuts the launch from ${formatNumber(Speed)} to ${formatNumber(MaxSpeed)} cm/s at once. Raise it, or set 0 for no limit.`,
    ],
  ]);
  return [...ofFlight, ...checkSplash(projectile)];
}

export const projectileKind: AssetKind<typeof projectileFields> = {
  id: 'projectile',
  label: 'Projectile',
  plural: 'Projectiles',
  fields: projectileFields,
  links: {
    ...projectileLinks,
    ImpactProfile: link('Impact Profile', 'The data asset with the dedup policy.'),
    TargetingPreset: link('Targeting Preset', 'The impact profile’s preset, with the sweep task.'),
    Ability: link(
      'Ability',
      'The Blueprint that launches it. It is used only for launch parameters kept in variables.',
    ),
  },
  check,
};
