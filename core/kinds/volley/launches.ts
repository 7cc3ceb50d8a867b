import { LIMITS } from '../../base/limits';
import { type Axes, axesOf, pitchOf, toLocal, toWorld, yawOf } from '../../math/rotator';
import { scale, type Vector } from '../../math/vector';
import { buildVolley } from './pattern';
import type { Projectile } from './projectile';
import type { VolleyInput, VolleySetup } from './volley-setup';

/** One shot, ready to fly. */
export interface Launch {
  /** Which volley it is in, from 0. */
  readonly volley: number;
  readonly firedAt: number;
  readonly origin: Vector;
  readonly velocity: Vector;
  /** With this shot's overrides. */
  readonly projectile: Projectile;
  /** An index into the dummies. There need not be one. */
  readonly homingTarget: number;
  /** cm/s², downward. */
  readonly gravity: number;
}

export const aimOf = ({ pitch, yaw, roll }: VolleySetup): Axes => axesOf([pitch, yaw, roll]);

/** As many volleys as the limit on shots allows. */
export const volleysFired = ({ assets, setup }: VolleyInput): number =>
  Math.min(setup.volleys, Math.floor(LIMITS.shots / assets.volley.Count));

/** Every second ring is turned by half the gap between its shots. */
export const isInterleaved = ({ assets, setup }: VolleyInput): boolean =>
  setup.interleave && assets.volley.Pattern === 'Radial';

/** The shots of each volley, in the order of firing. */
export function launchesOf(input: VolleyInput): Launch[][] {
  const {
    assets: { volley: pattern, projectile },
    setup,
  } = input;
  const aim = aimOf(setup);
  const overrides = new Map(setup.overrides.map((override) => [override.shot - 1, override]));

  return Array.from({ length: volleysFired(input) }, (_, volley) => {
    const halfStep = isInterleaved(input) && volley % 2 === 1 ? 180 / pattern.Count : 0;
    const seed = pattern.RandomSeed || setup.previewSeed + volley;
    const muzzles = buildVolley(
      { ...pattern, RadialStartAngle: pattern.RadialStartAngle + halfStep },
      setup.origin,
      aim,
      seed,
      setup.steadyCone,
    );
    return muzzles.map(({ origin, direction }, index) => {
      const override = overrides.get(index);
      const own = override ? overridden(projectile, override) : projectile;
      return {
        volley,
        firedAt: volley / setup.fireRate,
        origin,
        velocity: scale(override ? redirected(direction, aim, override) : direction, own.Speed),
        projectile: own,
        homingTarget: (override?.homingTarget || setup.homingTarget) - 1,
        gravity: setup.gravity,
      };
    });
  });
}

type ShotOverride = VolleySetup['overrides'][number];

const overridden = (projectile: Projectile, { speedScale, lifetime, maxRange }: ShotOverride): Projectile => ({
  ...projectile,
  Speed: Math.min(speedScale * projectile.Speed, LIMITS.speed),
  LifetimeOverride: lifetime || projectile.LifetimeOverride,
  MaxRange: maxRange || projectile.MaxRange,
});

function redirected(direction: Vector, aim: Axes, { pitch, yaw }: ShotOverride): Vector {
  const local = toLocal(aim, direction);
  return toWorld(aim, axesOf([pitchOf(local) + pitch, yawOf(local) + yaw, 0]).forward);
}
