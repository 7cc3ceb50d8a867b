import type { Json } from '../../base/json';
import { ENGINE_STRUCTS } from './engine-structs';
import { type About, declared, FROM_ENGINE, type GameValue, plain, structOf } from './value';

// The one table of the engine's classes. Any other class of the engine has only the values that a package saved.
// docs/fidelity.md says how these defaults were checked.

export interface EngineClass {
  readonly parent?: string;
  /** The heading of its properties. */
  readonly group?: string;
  readonly declares?: Readonly<Record<string, GameValue>>;
  /** By variable, the name of its object and its class. The first is the root, and the others are attached to it. */
  readonly components?: Readonly<Record<string, readonly [name: string, className: string]>>;
  /** By dotted path, the inherited values that it changes. */
  readonly sets?: Readonly<Record<string, Json>>;
}

const number = (value: number, unit: string, help: string, about: Partial<About> = { min: 0 }): GameValue => ({
  ...plain('number', value, { ...(unit && { unit }), help, ...about }),
  typeName: 'float',
});
const flag = (value: boolean, help: string): GameValue => plain('boolean', value, { help });
const fixed = (value: GameValue): GameValue => ({ ...value, isTunable: false });

function struct(name: string, value: Json, about: Partial<About> = {}): GameValue {
  return declared(ENGINE_STRUCTS.get(name) ?? plain('json', value), FROM_ENGINE, { value }, about);
}
const vector = (X: number, Y: number, Z: number, about?: Partial<About>): GameValue =>
  struct('Vector', { X, Y, Z }, about);

const children = (parent: string, ...names: string[]): Record<string, EngineClass> =>
  Object.fromEntries(names.map((name) => [name, { parent }]));

const BODY = {
  bSimulatePhysics: flag(false, 'It is a rigid body, which the physics engine moves.'),
  bOverrideMass: flag(false, 'Its mass is given, and not worked out from its volume.'),
  MassInKgOverride: number(100, 'kg', 'Its mass, while Override Mass is on.'),
  LinearDamping: number(0.01, '', 'Drag on its movement.'),
  AngularDamping: number(0, '', 'Drag on its spin.'),
  bEnableGravity: flag(true, 'It falls.'),
  CollisionProfileName: fixed(plain('text', 'BlockAll')),
};

const PROFILE = 'BodyInstance.CollisionProfileName';

export const ENGINE_CLASSES: ReadonlyMap<string, EngineClass> = new Map(
  Object.entries<EngineClass>({
    Object: {},
    TableRowBase: {},
    ...children('Object', 'ActorComponent', 'DataAsset', 'DamageType'),
    ...children('DataAsset', 'PrimaryDataAsset'),

    Actor: {
      parent: 'Object',
      group: 'Actor',
      declares: { InitialLifeSpan: number(0, 's', 'It is removed after this long. 0 is never.') },
    },
    ...children('Actor', 'Pawn', 'LevelInstance', 'InstancedFoliageActor'),
    ...children('LevelInstance', 'PackedLevelActor'),
    Character: {
      parent: 'Pawn',
      components: {
        CapsuleComponent: ['CollisionCylinder', 'CapsuleComponent'],
        Mesh: ['CharacterMesh0', 'SkeletalMeshComponent'],
        CharacterMovement: ['CharMoveComp', 'CharacterMovementComponent'],
      },
      sets: {
        'CapsuleComponent.CapsuleRadius': 34,
        'CapsuleComponent.CapsuleHalfHeight': 88,
        [`CapsuleComponent.${PROFILE}`]: 'Pawn',
        [`Mesh.${PROFILE}`]: 'CharacterMesh',
      },
    },
    StaticMeshActor: {
      parent: 'Actor',
      components: { StaticMeshComponent: ['StaticMeshComponent0', 'StaticMeshComponent'] },
      sets: { [`StaticMeshComponent.${PROFILE}`]: 'BlockAll', 'StaticMeshComponent.bUseDefaultCollision': true },
    },
    PlayerStart: {
      parent: 'Actor',
      components: { CapsuleComponent: ['CollisionCapsule', 'CapsuleComponent'] },
      sets: { 'CapsuleComponent.CapsuleRadius': 40, 'CapsuleComponent.CapsuleHalfHeight': 92 },
    },

    SceneComponent: {
      parent: 'ActorComponent',
      group: 'Transform',
      declares: {
        RelativeLocation: fixed(vector(0, 0, 0, { unit: 'cm' })),
        RelativeRotation: fixed(struct('Rotator', { Pitch: 0, Yaw: 0, Roll: 0 })),
        RelativeScale3D: vector(1, 1, 1, { label: 'Scale', help: 'It scales the collision too.', slider: [0, 5] }),
      },
    },
    ...children(
      'SceneComponent',
      ...[
        'Arrow',
        'Audio',
        'Billboard',
        'Camera',
        'ChildActor',
        'Decal',
        'LevelInstance',
        'Niagara',
        'ParticleSystem',
        'PointLight',
        'RectLight',
        'Spline',
        'SpotLight',
        'SpringArm',
        'TextRender',
        'Widget',
      ].map((name) => `${name}Component`),
    ),
    PrimitiveComponent: {
      parent: 'SceneComponent',
      group: 'Physics',
      declares: { BodyInstance: structOf(new Map(Object.entries(BODY)), 'kept', 'BodyInstance') },
    },
    ShapeComponent: { parent: 'PrimitiveComponent', sets: { [PROFILE]: 'OverlapAllDynamic' } },
    SphereComponent: {
      parent: 'ShapeComponent',
      group: 'Shape',
      declares: { SphereRadius: number(32, 'cm', 'Before its scale.') },
    },
    CapsuleComponent: {
      parent: 'ShapeComponent',
      group: 'Shape',
      declares: {
        CapsuleRadius: number(22, 'cm', 'Before its scale.'),
        CapsuleHalfHeight: number(44, 'cm', 'From its centre to its top, before its scale.'),
      },
    },
    BoxComponent: {
      parent: 'ShapeComponent',
      group: 'Shape',
      declares: { BoxExtent: vector(32, 32, 32, { unit: 'cm', min: 0, help: 'Half its size, before its scale.' }) },
    },
    ...children('PrimitiveComponent', 'MeshComponent'),
    SkeletalMeshComponent: { parent: 'MeshComponent', sets: { [PROFILE]: 'NoCollision' } },
    StaticMeshComponent: {
      parent: 'MeshComponent',
      declares: { StaticMesh: fixed(plain('reference', 'None')), bUseDefaultCollision: fixed(plain('boolean', false)) },
      sets: { [PROFILE]: 'BlockAllDynamic' },
    },
    SplineMeshComponent: { parent: 'StaticMeshComponent', sets: { [PROFILE]: 'NoCollision' } },
    ...children('StaticMeshComponent', 'InstancedStaticMeshComponent'),
    ...children('InstancedStaticMeshComponent', 'HierarchicalInstancedStaticMeshComponent'),
    ...children('HierarchicalInstancedStaticMeshComponent', 'FoliageInstancedStaticMeshComponent'),

    RadialForceComponent: {
      parent: 'SceneComponent',
      group: 'Radial Force',
      declares: {
        Radius: number(200, 'cm', 'How far it reaches.'),
        ImpulseStrength: number(1000, '', 'Of the push when it is fired.', {}),
        ForceStrength: number(10, '', 'Of the steady push while it is active.', {}),
        bImpulseVelChange: flag(false, 'The impulse ignores mass.'),
      },
    },
    ...children('ActorComponent', 'MovementComponent'),
    ...children('MovementComponent', 'RotatingMovementComponent'),
    ProjectileMovementComponent: {
      parent: 'MovementComponent',
      group: 'Projectile',
      declares: {
        InitialSpeed: number(0, 'cm/s', 'Its speed at launch. At 0, the length of Velocity is used.', {
          slider: [0, 10_000],
        }),
        MaxSpeed: number(0, 'cm/s', 'It never goes faster. 0 is no limit.', { slider: [0, 10_000] }),
        Velocity: vector(1, 0, 0, { unit: 'cm/s', help: 'Its direction at launch.' }),
        bInitialVelocityInLocalSpace: flag(true, 'Velocity turns with the actor.'),
        ProjectileGravityScale: number(1, '×', 'Times the world’s gravity.', { slider: [0, 3] }),
        bRotationFollowsVelocity: flag(false, 'It points the way that it flies.'),
        bShouldBounce: flag(false, 'It bounces, and does not stop at its first contact.'),
        Bounciness: number(0.6, '', 'The share of its speed into a surface that a bounce keeps.', {
          min: 0,
          slider: [0, 1],
        }),
        Friction: number(0.2, '', 'The share of its speed along a surface that a bounce takes.', {
          min: 0,
          slider: [0, 1],
        }),
        bBounceAngleAffectsFriction: flag(false, 'A glancing bounce has less friction.'),
        MinFrictionFraction: number(0, '', 'The least share of Friction that a glancing bounce has.', {
          min: 0,
          max: 1,
        }),
        BounceVelocityStopSimulatingThreshold: number(
          5,
          'cm/s',
          'It stops after a bounce that leaves it slower than this.',
        ),
        bIsHomingProjectile: flag(false, 'It steers towards a target.'),
        HomingAccelerationMagnitude: number(0, 'cm/s²', 'How hard it steers.', { slider: [0, 20_000] }),
        bForceSubStepping: flag(false, 'A long frame is split into steps even where it flies straight.'),
        MaxSimulationTimeStep: number(0.05, 's', 'The longest of those steps.'),
      },
    },
    CharacterMovementComponent: {
      parent: 'MovementComponent',
      group: 'Character Movement',
      declares: {
        MaxWalkSpeed: number(600, 'cm/s', 'Its top speed on the ground.'),
        MaxAcceleration: number(2048, 'cm/s²', 'How fast it gains speed.'),
        JumpZVelocity: number(420, 'cm/s', 'Its upward speed as it jumps.'),
        AirControl: number(0.05, '', 'The share of its acceleration that it has in the air.', {
          min: 0,
          slider: [0, 1],
        }),
        GravityScale: number(1, '×', 'Times the world’s gravity.', { slider: [0, 3] }),
        Mass: number(100, 'kg', 'What an impulse has to move.'),
      },
    },
    PhysicsHandleComponent: {
      parent: 'ActorComponent',
      group: 'Physics Handle',
      declares: {
        LinearStiffness: number(750, '', 'How hard it pulls a body to its target.'),
        LinearDamping: number(200, '', 'How much it resists that movement.'),
        AngularStiffness: number(1500, '', 'How hard it turns a body to its target.'),
        AngularDamping: number(500, '', 'How much it resists that turn.'),
        InterpolationSpeed: number(50, '', 'How fast its target follows the one that it is given.'),
        bInterpolateTarget: flag(true, 'Its target follows, and does not jump.'),
        bSoftLinearConstraint: flag(true, 'It pulls like a spring, and is not rigid.'),
        bSoftAngularConstraint: flag(true, 'It turns like a spring, and is not rigid.'),
      },
    },
  }),
);

/** The engine's modules whose classes are common in a game's content. Nothing of theirs is the game's own to tune. */
const ENGINE_MODULE =
  /^\/Script\/(Engine|EngineCameras|CoreUObject|UnrealEd|ActorSequence|LearningAgents|Mass(Actors|Spawner)|MovieScene|AIModule|Blutility|Chooser|CinematicCamera|CommonInput|CommonUI|ControlRig|EnhancedInput|FieldSystemEngine|Foliage|GameFeatures|GameplayAbilities|GameplayCameras|GameplayStateTreeModule|GameplayTags|GeometryCollectionEngine|HeadMountedDisplay|IKRig|Landscape|LevelSequence|NavigationSystem|Niagara|Paper2D|PCG|PoseSearch|SmartObjectsModule|StateTreeModule|UMG|CableComponent)\./;

export const isEngines = (classPath: string): boolean => ENGINE_MODULE.test(classPath);
