import { type Json, own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { SourceJson } from '../../document/classes/read-preview';
import { formatNumber } from '../../fields/format';
import { yawOf } from '../../math/rotator';

// How the engine's own properties give a preview its fields. They mean the same in every game, so nobody is asked.

/** One of the engine's properties that a class has. */
export interface EngineProperty {
  readonly key: string;
  /** As a formula writes it. */
  readonly name: string;
  /** Those that the game's assets of the class are known to have. */
  readonly values: readonly Json[];
}

/** By role, such as `SphereComponent.SphereRadius`. */
export type Engine = (role: string) => EngineProperty | undefined;
type Sources = Readonly<Record<string, SourceJson | undefined>>;

const MOVEMENT = 'ProjectileMovementComponent';
const BODY = 'PrimitiveComponent.BodyInstance';

const from = (property: EngineProperty | undefined): SourceJson | undefined => property && { from: property.key };

/** Undefined unless the class has every property in it. */
const formula = (texts: TemplateStringsArray, ...parts: (EngineProperty | undefined)[]): SourceJson | undefined =>
  parts.every(Boolean) ? { formula: String.raw(texts, ...parts.map((part) => part?.name)) } : undefined;

const alike = (engine: Engine, holder: string, ...names: string[]): Sources =>
  Object.fromEntries(names.map((name) => [name, from(engine(`${holder}.${name}`))]));

const isEver = (property: EngineProperty | undefined): boolean => property?.values.includes(true) ?? false;

const axesOf = (engine: Engine, role: string) => ['X', 'Y', 'Z'].map((axis) => engine(`${role}.${axis}`));
const velocityOf = (engine: Engine) => axesOf(engine, `${MOVEMENT}.Velocity`);

/** At an InitialSpeed of 0 the engine launches with Velocity itself, whose default is only a direction. */
function speedOf(engine: Engine): SourceJson | undefined {
  const speed = engine(`${MOVEMENT}.InitialSpeed`);
  const [x, y, z] = velocityOf(engine);
  const isGiven = [x, y, z].some((axis) => axis?.values.some((value) => Math.abs(Number(value)) > 1));
  if (!speed?.values.includes(0) || !isGiven) return from(speed);
  return formula`${speed} + hypot(${x}, ${y}, ${z}) * (1 - min(${speed}, 1))`;
}

/** A sphere takes the least of its three scales. A capsule or a box is previewed as the largest sphere inside it. */
function radiusOf(engine: Engine): SourceJson | undefined {
  const [x, y, z] = axesOf(engine, 'SceneComponent.RelativeScale3D');
  const [length, width, height] = axesOf(engine, 'BoxComponent.BoxExtent');
  const [sphere, capsule] = [engine('SphereComponent.SphereRadius'), engine('CapsuleComponent.CapsuleRadius')];
  return (
    formula`${sphere} * min(${x}, ${y}, ${z})` ??
    formula`${capsule} * min(${x}, ${y})` ??
    formula`min(${length} * ${x}, ${width} * ${y}, ${height} * ${z})` ??
    from(sphere ?? capsule)
  );
}

/** The movement component only launches a rigid body, which then falls and slows by its own settings. */
function flightOf(engine: Engine): Sources {
  const [x, y, z] = velocityOf(engine);
  const moved = {
    LaunchPitch: z?.values.some((value) => value !== 0) ? formula`pitch(${x}, ${y}, ${z})` : undefined,
    CollisionRadius: radiusOf(engine),
    ...alike(engine, MOVEMENT, 'MaxSpeed', 'ProjectileGravityScale', 'bShouldBounce', 'Bounciness', 'Friction'),
    ...alike(
      engine,
      MOVEMENT,
      'BounceVelocityStopSimulatingThreshold',
      'bBounceAngleAffectsFriction',
      'MinFrictionFraction',
    ),
  };
  if (!isEver(engine(`${BODY}.bSimulatePhysics`))) return moved;
  return {
    ...moved,
    MaxSpeed: { value: 0 },
    bShouldBounce: { value: false },
    ProjectileGravityScale: formula`${engine(`${BODY}.bEnableGravity`)}`,
    LinearDrag: from(engine(`${BODY}.LinearDamping`)),
  };
}

function shotOf(engine: Engine): Sources {
  const life = engine('Actor.InitialLifeSpan');
  const isLong = life?.values.some((value) => Number(value) > LIMITS.duration);
  return {
    Speed: speedOf(engine),
    ...flightOf(engine),
    SweepRadius: radiusOf(engine),
    MaxLifetime: isLong ? { formula: `min(${life?.name}, ${LIMITS.duration})` } : from(life),
    HomingAccelerationMagnitude: formula`${engine(`${MOVEMENT}.HomingAccelerationMagnitude`)} * ${engine(`${MOVEMENT}.bIsHomingProjectile`)}`,
  };
}

/** By the kind that a class is previewed as. */
const SOURCES: Readonly<Record<string, (engine: Engine) => Sources>> = {
  grenade: (engine) => ({
    ThrowForce: speedOf(engine),
    ...flightOf(engine),
    LifeSpan: from(engine('Actor.InitialLifeSpan')),
    bRigidBody: from(engine(`${BODY}.bSimulatePhysics`)),
  }),
  projectile: shotOf,
  // A gun's own shape and life span are not its shots'.
  weapon: (engine) => (engine(`${MOVEMENT}.InitialSpeed`) ? shotOf(engine) : {}),
  grabbable: (engine) => ({
    // Without the override, the engine works the mass out from the mesh.
    MassKg: isEver(engine(`${BODY}.bOverrideMass`)) ? from(engine(`${BODY}.MassInKgOverride`)) : undefined,
    ...alike(engine, BODY, 'LinearDamping', 'AngularDamping'),
  }),
  'grab-handle': (engine) =>
    alike(
      engine,
      'PhysicsHandleComponent',
      'LinearStiffness',
      'LinearDamping',
      'AngularStiffness',
      'AngularDamping',
      'InterpolationSpeed',
    ),
  enemy: (engine) => ({
    ...alike(engine, 'CapsuleComponent', 'CapsuleRadius', 'CapsuleHalfHeight'),
    RunSpeed: from(engine('CharacterMovementComponent.MaxWalkSpeed')),
  }),
};

/** By the key of a simulated field. */
export const engineMapping = (previewAs: string, engine: Engine): Record<string, SourceJson> =>
  Object.fromEntries(
    Object.entries(own(SOURCES, previewAs)?.(engine) ?? {}).flatMap(([key, source]) => (source ? [[key, source]] : [])),
  );

/** What a preview cannot know of one asset's launch. `engine` has that asset's values alone. */
export function launchAdvice(engine: Engine): string | undefined {
  const [speed, x = 1, y = 0, z = 0] = [engine(`${MOVEMENT}.InitialSpeed`), ...velocityOf(engine)].map(
    (one) => one?.values[0] as number | undefined,
  );
  if (speed === 0 && Math.hypot(x, y, z) <= 1)
    return 'saves no speed, so whatever spawns it must give it one. Map its speed to that number.';
  const yaw = Math.round(yawOf([x, y, z]));
  return yaw === 0
    ? undefined
    : `is launched at a yaw of ${formatNumber(yaw)}° to the way that it faces. Add that to a scenario’s aim.`;
}
