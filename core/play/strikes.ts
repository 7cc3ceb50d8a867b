import { LIMITS } from '../base/limits';
import type { Budget } from '../kinds/budget';
import { rounded } from '../kinds/grab/bodies';
import type { Thrower } from '../kinds/grenade/launch';
import type { VolleyInput } from '../kinds/volley/volley-setup';
import { projectileOf } from '../kinds/volley/weapon';
import { worldOf } from '../level/level';
import { axesOf } from '../math/rotator';
import { dot, scale, subtract, unit, type Vector, ZERO } from '../math/vector';
import { type Crowd, createCrowd } from './crowd';
import { type Firing, type Flying, flyingVolley } from './flying';
import { flyingGrenade } from './flying-grenade';
import { grenadeNames, loadoutOf } from './loadout';
import type { PlayInput } from './play-setup';
import type { Aim, DummyState, PlayTrace } from './trace';

type Leaving = { readonly t: number } & (
  | { readonly type: 'throw'; readonly grenade: number; readonly setup: Thrower }
  | { readonly type: 'volley'; readonly isWeapon: boolean; readonly setup: Firing }
);

/** A throw or a volley as it left, which is all that it takes to repeat it or keep it. */
export type Sent = Leaving & {
  /** The loadout that it left with. */
  readonly names?: PlayInput['names'];
  readonly dummies: readonly DummyState[];
  /** By dummy, how it was when this first hit it, or else when this ended. Earlier strikes may land in between. */
  readonly found: (DummyState & { readonly isHit?: true })[];
};

/**
 * The dummies at which a strike would do again what it did. Each is where it was when the strike left, with the damage that
 * it had when the strike found it. One that stood up in between, and was hit, stands where it was hit.
 */
export const dummiesAsFound = ({ dummies, found }: Sent): DummyState[] =>
  dummies.map((left, index) => {
    const met = found[index];
    if (!met || (left.isDown && !met.isHit)) return left;
    if (met.isHit && met.stoodAt > left.stoodAt) return { ...met, velocity: ZERO };
    return { ...left, damage: met.damage, isDown: met.isDown, velocity: met.isDown ? ZERO : left.velocity };
  });

/** A weapon may fire many times in a tick, and each of its shots keeps a path of two points in a list. */
export const RECORDS_PER_SHOT = 4;

const isOver = ({ strike, lingers }: Flying): boolean => strike.end !== null && !lingers?.();

export function throwOf({ setup }: PlayInput, aim: Aim, inheritedVelocity: Vector, cookTime: number): Thrower {
  const { spawnOffset, gravity, upBiasAxis, renormalize, afterMaxBounces, damageDistance } = setup;
  const { eye, pitch, yaw } = aim;
  return {
    eye,
    pitch,
    yaw,
    inheritedVelocity,
    cookTime,
    spawnOffset,
    gravity,
    upBiasAxis,
    renormalize,
    afterMaxBounces,
    damageDistance,
  };
}

/** The loadout's weapon, or else its volley and projectile, as a volley's code takes them. */
function firedAssets({ assets }: PlayInput, isWeapon: boolean): VolleyInput['assets'] | undefined {
  const { weapon, volley, projectile } = assets;
  if (isWeapon) return weapon && { weapon, volley: weapon, projectile: projectileOf(weapon) };
  return volley && projectile && { volley, projectile };
}

/** The number, from 1, of the standing dummy that is nearest to the crosshair. 0 where there is none, or no homing. */
function homingTargetOf(
  fired: VolleyInput['assets'] | undefined,
  { eye, pitch, yaw }: Aim,
  dummies: readonly DummyState[],
): number {
  if (!fired?.projectile.HomingAccelerationMagnitude) return 0;
  const { forward } = axesOf([pitch, yaw, 0]);
  const cosines = dummies.map(({ position, isDown }) =>
    isDown ? -Infinity : dot(unit(subtract(position, eye)), forward),
  );
  const best = cosines.reduce((most, cosine) => Math.max(most, cosine), -Infinity);
  return best === -Infinity ? 0 : cosines.indexOf(best) + 1;
}

/** Everything that the player has sent flying, and the dummies that it flies at. */
export function createStrikes(first: PlayInput, trace: PlayTrace, budget: Budget) {
  const level = worldOf(first.level);
  let crowd = createCrowd(level, loadoutOf(first).dummies, trace);
  /** A rethrow starts a new crowd. What is already under way goes on at its own, so neither spoils the other's figures. */
  let flying: (Flying & { readonly crowd: Crowd; readonly sent: Sent })[] = [];
  let last: Sent | null = null;
  let [number, volleys] = [0, 0];

  function begin(input: PlayInput, leaving: Leaving): Flying | undefined {
    const arena = { level, dummies: crowd.dummies, tickRate: first.setup.tickRate, budget };
    const start = (name = '') => ({ number: number + 1, name, t: leaving.t });
    if (leaving.type === 'volley') {
      const [assets, name] = [
        firedAssets(input, leaving.isWeapon),
        input.names?.[leaving.isWeapon ? 'weapon' : 'volley'],
      ];
      return assets && flyingVolley(arena, start(name ?? 'Volley'), assets, leaving.setup);
    }
    const grenade = loadoutOf(input).types[leaving.grenade]?.grenade;
    return grenade && flyingGrenade(arena, start(grenadeNames(input)[leaving.grenade]), grenade, leaving.setup);
  }

  function send(input: PlayInput, leaving: Leaving): void {
    const begun = begin(input, leaving);
    if (!begun) return;
    const sent = { ...leaving, names: input.names, dummies: crowd.statesAt(leaving.t), found: [] };
    [last, number] = [sent, number + 1];
    flying.push({ ...begun, crowd, sent });
    trace.strikes.push(begun.strike);
    const records = leaving.type === 'volley' && leaving.isWeapon ? RECORDS_PER_SHOT : 1;
    budget.keep(records * begun.strike.paths.length + sent.dummies.length);
    // However fast they come, memory stays bounded: past the limit on shots, the oldest volleys end.
    let shots = flying.reduce((sum, { strike }) => sum + strike.paths.length, 0);
    while (shots > LIMITS.shots) {
      const { strike } = flying.shift() as Flying;
      strike.end ??= sent.t;
      shots -= strike.paths.length;
    }
  }

  function sendVolley(input: PlayInput, t: number, aim: Aim, isWeapon: boolean, previewSeed: number): void {
    const { steadyCone, gravity, headshotShare } = input.setup;
    const { eye: origin, pitch, yaw } = aim;
    const homingTarget = homingTargetOf(firedAssets(input, isWeapon), aim, crowd.statesAt(t));
    const setup = { origin, pitch, yaw, steadyCone, gravity, previewSeed, homingTarget };
    send(input, { type: 'volley', t, isWeapon, setup: isWeapon ? { ...setup, headshotShare } : setup });
  }

  return {
    crowd: () => crowd,

    throwGrenade(input: PlayInput, t: number, aim: Aim, velocity: Vector, grenade: number, cookTime: number) {
      const setup = throwOf(input, aim, rounded(scale(velocity, input.setup.inheritedShare)), cookTime);
      send(input, { type: 'throw', t, grenade, setup });
    },

    fire(input: PlayInput, t: number, aim: Aim, isWeapon: boolean) {
      // A seed is a 32-bit number, and wraps.
      sendVolley(input, t, aim, isWeapon, (input.setup.previewSeed + volleys++) | 0);
    },

    /** The last one again, from the same spot at the same dummies, with today's values and this type of grenade. */
    repeat(input: PlayInput, t: number, grenade: number) {
      if (!last) return;
      crowd = crowd.restored(dummiesAsFound(last), t);
      trace.events.push({ t, type: 'rethrow' });
      if (last.type === 'throw')
        return send(input, {
          type: 'throw',
          t,
          grenade,
          setup: throwOf(input, last.setup, last.setup.inheritedVelocity, last.setup.cookTime),
        });
      sendVolley(input, t, { ...last.setup, eye: last.setup.origin }, last.isWeapon, last.setup.previewSeed);
    },

    last: () => last,

    /** Flies them all from `t` to `end`, and deals their damage. `player` is the centre of the player's capsule. */
    step({ setup }: PlayInput, t: number, end: number, player: Vector) {
      for (const one of new Set([crowd, ...flying.map((each) => each.crowd)])) {
        const atIt = flying.filter((each) => each.crowd === one);
        one.respawn(t, setup.respawnTime, (dummy) => atIt.some((each) => each.wouldBurn?.(dummy)));
        const hits = atIt.flatMap((each) => each.step(trace.events, player, end));
        budget.keep(2 * hits.length);
        // Only the last can be kept.
        const newest = atIt.find(({ sent }) => sent === last);
        one.take(hits, end, ({ dummy, strike }, before) => {
          if (strike === newest?.strike) newest.sent.found[dummy] ??= { ...before, isHit: true };
        });
        if (newest && isOver(newest))
          for (const [dummy, state] of one.statesAt(end).entries()) newest.sent.found[dummy] ??= state;
      }
      flying = flying.filter((each) => !isOver(each));
    },

    isOver: () => flying.length === 0,
  };
}
