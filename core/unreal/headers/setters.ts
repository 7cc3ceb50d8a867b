/** By an engine method that constructors call, the property that each of its arguments sets, from the object that it is called on. */
export const SETTERS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    InitSphereRadius: ['SphereRadius'],
    SetSphereRadius: ['SphereRadius'],
    InitCapsuleSize: ['CapsuleRadius', 'CapsuleHalfHeight'],
    SetCapsuleSize: ['CapsuleRadius', 'CapsuleHalfHeight'],
    SetCapsuleRadius: ['CapsuleRadius'],
    SetCapsuleHalfHeight: ['CapsuleHalfHeight'],
    InitBoxExtent: ['BoxExtent'],
    SetBoxExtent: ['BoxExtent'],
    SetRelativeLocation: ['RelativeLocation'],
    SetRelativeRotation: ['RelativeRotation'],
    SetRelativeLocationAndRotation: ['RelativeLocation', 'RelativeRotation'],
    SetRelativeScale3D: ['RelativeScale3D'],
    // While an actor is being made, its components are at the origin with no parent.
    SetWorldScale3D: ['RelativeScale3D'],
    SetLifeSpan: ['InitialLifeSpan'],
    SetReplicates: ['bReplicates'],
    SetUpdatedComponent: ['UpdatedComponent'],
    SetStaticMesh: ['StaticMesh'],
    SetSimulatePhysics: ['BodyInstance.bSimulatePhysics'],
    SetEnableGravity: ['BodyInstance.bEnableGravity'],
    SetLinearDamping: ['BodyInstance.LinearDamping'],
    SetAngularDamping: ['BodyInstance.AngularDamping'],
    SetCollisionEnabled: ['BodyInstance.CollisionEnabled'],
    SetCollisionProfileName: ['BodyInstance.CollisionProfileName'],
    SetCollisionResponseToAllChannels: ['BodyInstance.CollisionResponseToAll'],
    // Its first argument is a bone.
    SetMassOverrideInKg: ['', 'BodyInstance.MassInKgOverride', 'BodyInstance.bOverrideMass'],
    SetLinearStiffness: ['LinearStiffness'],
    SetAngularStiffness: ['AngularStiffness'],
    SetInterpolationSpeed: ['InterpolationSpeed'],
  }),
);

/** The arguments that a call may leave out. */
export const SETTER_DEFAULTS: ReadonlyMap<string, boolean> = new Map([['BodyInstance.bOverrideMass', true]]);
