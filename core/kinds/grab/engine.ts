import type * as Rapier from '@dimforge/rapier3d-compat';
import type { Quaternion } from '../../math/quaternion';
import type { Vector } from '../../math/vector';

// Rapier runs in Unreal's own axes and centimetres: rigid-body maths does not care which hand the axes are.

let loaded: typeof Rapier | null = null;
let loading: Promise<void> | null = null;

/** Only a grab needs Rapier, so it is loaded on first use, and once. */
export function loadEngine(): Promise<void> {
  loading ??= import('@dimforge/rapier3d-compat').then(async (rapier) => {
    await rapier.init();
    loaded = rapier;
  });
  return loading;
}

export const isEngineLoaded = (): boolean => loaded !== null;

export function engine(): typeof Rapier {
  if (!loaded) throw new Error('The physics engine is not loaded yet.');
  return loaded;
}

/** The one set of settings, for the live world and for replays. These are `<Physics>`'s props. A rig sets the gravity. */
export const WORLD_SETTINGS = {
  gravity: [0, 0, 0] as [number, number, number],
  lengthUnit: 100,
  numSolverIterations: 4,
  numInternalPgsIterations: 2,
  allowedLinearError: 0.001,
  predictionDistance: 0.02,
  minIslandSize: 128,
  maxCcdSubsteps: 1,
  // Hz. At Rapier's own 30, a hard pull presses a held body almost 2 cm into a wall.
  contactNaturalFrequency: 90,
};

export function createPhysicsWorld(tickRate: number): Rapier.World {
  const { gravity, lengthUnit, allowedLinearError, predictionDistance, contactNaturalFrequency, ...sameNames } =
    WORLD_SETTINGS;
  const world = new (engine().World)(toXyz(gravity));
  Object.assign(world, { lengthUnit, timestep: 1 / tickRate });
  Object.assign(world.integrationParameters, sameNames, {
    normalizedAllowedLinearError: allowedLinearError,
    normalizedPredictionDistance: predictionDistance,
    contact_natural_frequency: contactNaturalFrequency,
  });
  return world;
}

/** Unreal's defaults for a body. */
export const SURFACE = { friction: 0.7, restitution: 0.3 };

export const withSurface = (collider: Rapier.ColliderDesc): Rapier.ColliderDesc =>
  collider.setFriction(SURFACE.friction).setRestitution(SURFACE.restitution);

export const toXyz = ([x, y, z]: Vector): Rapier.Vector => ({ x, y, z });
export const fromXyz = ({ x, y, z }: Rapier.Vector): Vector => [x, y, z];
export const toXyzw = ([x, y, z, w]: Quaternion): Rapier.Rotation => ({ x, y, z, w });
export const fromXyzw = ({ x, y, z, w }: Rapier.Rotation): Quaternion => [x, y, z, w];
