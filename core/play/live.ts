import { sameData } from '../base/json';
import { LIMITS } from '../base/limits';
import { memoize } from '../base/memoize';
import { NO_BUDGET } from '../kinds/budget';
import { bodiesOf, partsOf } from '../kinds/grab/bodies';
import { tidy } from '../math/scalar';
import { loadoutOf } from './loadout';
import type { WorldSource } from './loot';
import type { PlayCommand, PlayInput, PlaySetup } from './play-setup';
import { createSession, type PlaySession } from './session';
import { type Aim, forgetBefore } from './trace';

/** s. In live play the dead always stand up again. */
const RESPAWN_TIME = 3;
/** s of the past that live play keeps, for whatever is still fading on screen. */
const MEMORY = 4;
/** Logged times are cut to this many parts of a second. They stay within their tick at the highest tick rate. */
const TIME_PARTS = 10_000;

const loggedTime = (t: number): number => Math.floor(tidy(t * TIME_PARTS)) / TIME_PARTS;

/** What turns the scenario that was played into one that replays it. */
export type InputLog = Pick<PlaySetup, 'eye' | 'pitch' | 'yaw' | 'respawnTime' | 'duration'> & {
  readonly inputs: readonly (PlayCommand & { readonly t: number })[];
};

/** A session that logs its inputs up to the limit on duration, and may go on for ever in bounded memory. */
export interface LivePlay extends PlaySession {
  recording(): InputLog;
}

/** What a running play cannot take on. A change to it needs a new one, and any other edit applies at once. */
const structureOf = memoize((input: PlayInput): unknown => {
  const { loot } = loadoutOf(input);
  const { tickRate, dummies, pickups } = input.setup;
  return [
    input.level,
    tickRate,
    dummies.map(({ position, velocity, damageTaken }) => [position, velocity, damageTaken]),
    pickups.length,
    loot && bodiesOf(loot).map(({ grabbable, ...start }) => [start, partsOf(grabbable), grabbable.GrabMode]),
  ];
});

export const isSameScene = (a: PlayInput, b: PlayInput): boolean => sameData(structureOf(a), structureOf(b));

export function startLivePlay(first: PlayInput, { eye, pitch, yaw }: Aim, openWorld: WorldSource): LivePlay {
  const asPlayed = memoize(
    (input: PlayInput): PlayInput => ({
      ...input,
      setup: { ...input.setup, eye, pitch, yaw, inputs: [], respawnTime: input.setup.respawnTime || RESPAWN_TIME },
    }),
  );
  const session = createSession(asPlayed(first), NO_BUDGET, openWorld);
  const inputs: InputLog['inputs'][number][] = [];
  let [latest, forgotAt, duration] = [asPlayed(first), 0, 0];

  return {
    ...session,
    step(commands, input) {
      const t = session.now();
      latest = asPlayed(input);
      session.step(commands, latest);
      if (session.now() <= LIMITS.duration && inputs.length + commands.length <= LIMITS.items) {
        inputs.push(...commands.map((command) => ({ t: loggedTime(t), ...command })));
        duration = session.now();
      }
      if (t < forgotAt + 1) return;
      forgotAt = t;
      forgetBefore(session.trace, t - MEMORY);
    },
    recording: () => ({
      eye,
      pitch,
      yaw,
      respawnTime: latest.setup.respawnTime,
      duration: loggedTime(duration),
      inputs,
    }),
  };
}
