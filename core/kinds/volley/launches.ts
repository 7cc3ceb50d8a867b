import { LIMITS } from '../../base/limits';
import { chance, withinCone } from '../../math/chance';
import { type Axes, axesOf, pitchOf, toLocal, toWorld, yawOf } from '../../math/rotator';
import { scale, type Vector } from '../../math/vector';
import { gunOf } from './as-volley';
import { cadenceOf } from './cadence';
import { buildVolley } from './pattern';
import type { Projectile } from './projectile';
import type { VolleyInput, VolleySetup } from './volley-setup';
import { isHitscan } from './weapon';

/** One shot, ready to fly. */
export interface Launch {
  /** Which volley it is in, from 0. */
  readonly volley: number;
  readonly firedAt: number;
  /** The volley's origin, from which a hit's range is measured. */
  readonly firedFrom: Vector;
  readonly origin: Vector;
  /** Of an instant shot, only its direction. */
  readonly velocity: Vector;
  readonly isInstant: boolean;
  /** With this shot's overrides. */
  readonly projectile: Projectile;
  /** An index into the dummies. There need not be one. */
  readonly homingTarget: number;
  /** For its first hit, its second and so on. Null where that is no headshot. */
  headshotMultiplier(hit: number): number | null;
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

/** The draws of one volley's seed: two for its spread, and then those of each shot's hits. */
const SPREAD_DRAWS = 2;

/** The aim, turned to somewhere in the cone of its spread. */
function spreadAim(aim: Axes, halfAngle: number, [outward, round]: readonly [number, number]): Axes {
  const direction = withinCone(halfAngle, outward, round);
  const { forward, right, up } = axesOf([pitchOf(direction), yawOf(direction), 0]);
  return { forward: toWorld(aim, forward), right: toWorld(aim, right), up: toWorld(aim, up) };
}

/** The shots of one volley, counting from 0. A sample chooses the seed, and where in the spread the aim falls. */
export function volleyLaunches(
  input: VolleyInput,
  volley: number,
  seed = input.setup.previewSeed + volley,
  inSpread?: readonly [number, number],
): Launch[] {
  const { assets, setup } = input;
  const { volley: pattern, projectile, weapon } = assets;
  const gun = gunOf(input);
  const aim =
    gun.Spread > 0 ? spreadAim(aimOf(setup), gun.Spread, inSpread ?? [chance(seed, 0), chance(seed, 1)]) : aimOf(setup);
  const overrides = new Map(setup.overrides.map((override) => [override.shot - 1, override]));
  const halfStep = isInterleaved(input) && volley % 2 === 1 ? 180 / pattern.Count : 0;
  const muzzles = buildVolley(
    halfStep ? { ...pattern, RadialStartAngle: pattern.RadialStartAngle + halfStep } : pattern,
    setup.origin,
    aim,
    pattern.RandomSeed || seed,
    setup.steadyCone,
  );
  const [firedAt, isInstant] = [cadenceOf(gun).firedAt(volley), weapon !== undefined && isHitscan(weapon)];
  const { headshotShare: share = 0 } = setup;
  return muzzles.map(({ origin, direction }, index) => {
    const override = overrides.get(index);
    const own = override ? overridden(projectile, override) : projectile;
    const turn = { pitch: (override?.pitch ?? 0) + own.LaunchPitch, yaw: override?.yaw ?? 0 };
    return {
      volley,
      firedAt,
      firedFrom: setup.origin,
      origin,
      velocity: scale(override || turn.pitch ? redirected(direction, aim, turn) : direction, isInstant ? 1 : own.Speed),
      isInstant,
      projectile: own,
      gravity: setup.gravity,
      homingTarget: (override?.homingTarget || setup.homingTarget) - 1,
      headshotMultiplier: (hit) =>
        share > 0 && chance(seed, SPREAD_DRAWS + index + hit * LIMITS.count) < share ? gun.HeadshotMultiplier : null,
    };
  });
}

/** The shots of each volley, in the order of firing. */
export const launchesOf = (input: VolleyInput): Launch[][] =>
  Array.from({ length: volleysFired(input) }, (_, volley) => volleyLaunches(input, volley));

type ShotOverride = VolleySetup['overrides'][number];

const overridden = (projectile: Projectile, { speedScale, lifetime, maxRange }: ShotOverride): Projectile => ({
  ...projectile,
  Speed: Math.min(speedScale * projectile.Speed, LIMITS.speed),
  LifetimeOverride: lifetime || projectile.LifetimeOverride,
  MaxRange: maxRange || projectile.MaxRange,
});

function redirected(direction: Vector, aim: Axes, { pitch, yaw }: Pick<ShotOverride, 'pitch' | 'yaw'>): Vector {
  const local = toLocal(aim, direction);
  return toWorld(aim, axesOf([pitchOf(local) + pitch, yawOf(local) + yaw, 0]).forward);
}
