import { rounded } from '../kinds/grab/bodies';
import { LIMITS } from '../limits';
import { scale, type Vector } from '../math/vector';
import type { Hit } from './crowd';
import { dummyAimedAt, type Firing, startVolley } from './fired';
import type { Arena, Flying } from './flying';
import { grenadeNames, loadoutOf } from './loadout';
import type { PlayInput } from './play-setup';
import { startThrow, type Throw } from './thrown';
import type { Aim, DummyState } from './trace';

/** A throw or a volley as it left, which is all that it takes to repeat it or keep it. */
export type Sent = {
  readonly t: number;
  readonly dummies: readonly DummyState[];
  /** The loadout that it left with. */
  readonly names?: PlayInput['names'];
} & (
  | { readonly type: 'throw'; readonly grenade: number; readonly setup: Throw }
  | { readonly type: 'volley'; readonly setup: Firing }
);

/** Everything that the player has sent flying. */
export interface Strikes {
  throwGrenade(input: PlayInput, t: number, aim: Aim, velocity: Vector, grenade: number): void;
  fire(input: PlayInput, t: number, aim: Aim): void;
  /** The last one again, from the same spot at the same dummies, with today's values and this type of grenade. */
  repeat(input: PlayInput, t: number, grenade: number): void;
  last(): Sent | null;
  /** Flies them all for one tick, and deals their damage. */
  step(): void;
  isOver(): boolean;
}

export function throwOf({ setup }: PlayInput, aim: Aim, inheritedVelocity: Vector): Throw {
  const { spawnOffset, upBiasAxis, renormalize, afterMaxBounces, damageDistance } = setup;
  const { eye, pitch, yaw } = aim;
  return { eye, pitch, yaw, inheritedVelocity, spawnOffset, upBiasAxis, renormalize, afterMaxBounces, damageDistance };
}

const homingTargetOf = ({ assets }: PlayInput, aim: Aim, dummies: readonly DummyState[]): number =>
  (assets.projectile?.HomingAccelerationMagnitude ?? 0) > 0 ? dummyAimedAt(aim, dummies) : 0;

export function createStrikes(arena: Arena): Strikes {
  const { crowd, trace, budget } = arena;
  let flying: Flying[] = [];
  let last: Sent | null = null;
  let [number, volleys] = [0, 0];

  function begin(input: PlayInput, sent: Sent): Flying | undefined {
    const { volley, projectile } = input.assets;
    const start = { number: number + 1, t: sent.t };
    if (sent.type === 'volley')
      return (
        volley &&
        projectile &&
        startVolley(arena, { ...start, name: input.names?.volley ?? 'Volley' }, { volley, projectile }, sent.setup)
      );
    const grenade = loadoutOf(input).types[sent.grenade]?.grenade;
    return (
      grenade && startThrow(arena, { ...start, name: grenadeNames(input)[sent.grenade] ?? '' }, grenade, sent.setup)
    );
  }

  function send(input: PlayInput, sent: Sent): void {
    const begun = begin(input, sent);
    if (!begun) return;
    [last, number] = [{ ...sent, names: input.names }, number + 1];
    flying.push(begun);
    trace.strikes.push(begun.strike);
    budget.keep(begun.strike.paths.length + sent.dummies.length);
    // However fast they come, memory stays bounded: past the limit on shots, the oldest volleys end.
    let shots = flying.reduce((sum, { strike }) => sum + strike.paths.length, 0);
    while (shots > LIMITS.shots) {
      const [{ strike }] = flying.splice(0, 1) as [Flying];
      strike.end = sent.t;
      shots -= strike.paths.length;
    }
  }

  return {
    throwGrenade(input, t, aim, velocity, grenade) {
      const setup = throwOf(input, aim, rounded(scale(velocity, input.setup.inheritedShare)));
      send(input, { type: 'throw', t, grenade, setup, dummies: crowd.statesAt(t) });
    },

    fire(input, t, aim) {
      const { previewSeed, steadyCone } = input.setup;
      const dummies = crowd.statesAt(t);
      const { eye: origin, pitch, yaw } = aim;
      const setup = {
        origin,
        pitch,
        yaw,
        steadyCone,
        // A seed is a 32-bit number, and wraps.
        previewSeed: (previewSeed + volleys++) | 0,
        homingTarget: homingTargetOf(input, aim, dummies),
      };
      send(input, { type: 'volley', t, setup, dummies });
    },

    repeat(input, t, grenade) {
      if (!last) return;
      crowd.restore(last.dummies, t);
      trace.events.push({ t, type: 'rethrow' });
      const now = { t, dummies: crowd.statesAt(t) };
      if (last.type === 'throw')
        return send(input, {
          ...last,
          ...now,
          grenade,
          setup: throwOf(input, last.setup, last.setup.inheritedVelocity),
        });
      const homingTarget = homingTargetOf(input, { ...last.setup, eye: last.setup.origin }, now.dummies);
      send(input, { ...last, ...now, setup: { ...last.setup, homingTarget } });
    },

    last: () => last,

    step() {
      const hits: Hit[] = [];
      for (const one of flying) one.step(hits);
      flying = flying.filter(({ strike }) => strike.end === null);
      budget.keep(2 * hits.length);
      crowd.take(hits);
    },

    isOver: () => flying.length === 0,
  };
}
