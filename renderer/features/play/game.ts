import { invalidate } from '@react-three/fiber';
import { MENU_SPEED } from '#core/kinds/equipment/switching';
import type { Simulation } from '#core/kinds/kind';
import { wrapAngle } from '#core/math/rotator';
import { clamp, roundTo } from '#core/math/scalar';
import { hasVolley } from '#core/play/gunner';
import { isSameScene, type LivePlay, startLivePlay } from '#core/play/live';
import type { WorldSource } from '#core/play/loot';
import type { PlayCommand, PlayInput } from '#core/play/play-setup';
import type { PlayMetric } from '#core/play/scenario';
import type { Aim, PlayTrace } from '#core/play/trace';
import type { Preview } from '../../state/derived';
import { perProject, projectStore } from '../../ui/project-scope';

// Live play between the player's devices and core. It changes on every frame, and so stays out of React.

import { loadoutOf } from '#core/play/loadout';

export type PlayPreview = Preview<PlayInput, Simulation<PlayTrace, PlayMetric>>;

export interface PlayProps {
  readonly preview: PlayPreview;
}

type Look = Pick<Aim, 'pitch' | 'yaw'>;
type Stick = { readonly forward: number; readonly right: number };
const NO_STICK: Stick = { forward: 0, right: 0 };

export interface RunningGame {
  readonly live: LivePlay;
  input: PlayInput;
  /** Where the player looks just now. The picture follows it at once, and the next tick logs it. */
  look: Look;
  /** What is held down, by device. */
  readonly held: Record<'keys' | 'pad', Stick & { readonly fires: boolean }>;
  /** For the next tick. */
  readonly queue: PlayCommand[];
  /** A type of grenade that is being switched to, and how many more presses that may take. */
  wanted: { readonly type: number; presses: number } | null;
  /** With both in the loadout, the volley is to be fired and not the weapon. */
  wantsVolley: boolean;
  logged: Look & Stick & { readonly fires: boolean; readonly wantsVolley: boolean };
  /** s of play that the display has had and no tick has covered. */
  lag: number;
  /** The time of the last thing that moved or happened. */
  busyAt: number;
}

export const slot = perProject((): { game: RunningGame | null } => ({ game: null }));

/** The switches of live play that are no part of a scenario. */
export const usePlayMode = projectStore(() => ({
  isSlow: false,
  isPointerLocked: false,
  /** While the slot menu is open, the place of its highlighted item. */
  highlight: null as number | null,
}));

const SLOW_MOTION = 0.25;
/** s. A frame that took longer is not caught up on. */
const LONGEST_FRAME = 0.5;
/** s. All that fades on screen has done so by then. */
const AFTERGLOW = 2.5;
/** Degrees. */
const STEEPEST_LOOK = 89;

function beginGame(input: PlayInput, start: Aim, worlds: WorldSource): void {
  const before = slot().game;
  before?.live.close();
  const look = { pitch: start.pitch, yaw: start.yaw };
  slot().game = {
    live: startLivePlay(input, start, worlds),
    input,
    look,
    held: before?.held ?? { keys: { ...NO_STICK, fires: false }, pad: { ...NO_STICK, fires: false } },
    queue: [],
    wanted: null,
    wantsVolley: before?.wantsVolley ?? false,
    logged: { ...look, ...NO_STICK, fires: false, wantsVolley: false },
    lag: 0,
    busyAt: 0,
  };
  invalidate();
}

export function endGame(): void {
  slot().game?.live.close();
  slot().game = null;
}

/** A new play, with dummies, props and counts as they start, from where the player stands. */
export function restart(worlds: WorldSource, input = slot().game?.input): void {
  const { game } = slot();
  if (game && input)
    beginGame(input, (game.live.isOnGround() && game.live.trace.samples.at(-1)) || input.setup, worlds);
}

/** Takes on an edit: at once, or with a restart where the scene itself has changed. */
export function retune(input: PlayInput, worlds: WorldSource): void {
  const { game } = slot();
  if (!game || String(game.input.setup.eye) !== String(input.setup.eye)) beginGame(input, input.setup, worlds);
  else if (!isSameScene(game.input, input)) restart(worlds, input);
  else Object.assign(game, { input, busyAt: Math.max(game.busyAt, game.live.now() - AFTERGLOW + 1e-3) });
  invalidate();
}

export function send(command: PlayCommand): void {
  slot().game?.queue.push(command);
  invalidate();
}

/** Presses Switch Type until this one is in hand. */
export function switchTo(type: number): void {
  const { game } = slot();
  if (game && type !== activeIn(game)) game.wanted = { type, presses: loadoutOf(game.input).types.length };
  invalidate();
}

/** Takes the volley or the weapon in hand, or with no choice the other one. */
export function switchGun(toVolley?: boolean): void {
  const { game } = slot();
  if (game) game.wantsVolley = toVolley ?? !game.wantsVolley;
  invalidate();
}

const hasBothGuns = ({ input }: RunningGame): boolean => Boolean(input.assets.weapon) && hasVolley(input);

const activeIn = ({ live }: RunningGame): number => live.trace.statuses.at(-1)?.active ?? 0;

export function turn(pitch: number, yaw: number): void {
  const { game } = slot();
  if (!game) return;
  game.look = {
    pitch: clamp(game.look.pitch + pitch, -STEEPEST_LOOK, STEEPEST_LOOK),
    yaw: wrapAngle(game.look.yaw + yaw),
  };
  invalidate();
}

/** The commands of a tick that has `ticksLeft` - 1 more after it in this frame. */
function commandsFor(game: RunningGame, ticksLeft: number): PlayCommand[] {
  const { look, logged, held, live } = game;
  // The mouse is read once a frame. Its move is shared among the frame's ticks, or a slow display would read as lag.
  const pitch = roundTo(logged.pitch + (look.pitch - logged.pitch) / ticksLeft, 0.01);
  const yaw = roundTo(wrapAngle(logged.yaw + wrapAngle(look.yaw - logged.yaw) / ticksLeft), 0.01);
  const [forward = 0, right = 0] = (['forward', 'right'] as const).map((axis) =>
    roundTo(clamp(held.keys[axis] + held.pad[axis], -1, 1), 0.05),
  );
  // The button is held from its press on, which waits for the frame's last tick.
  const isPressWaiting = ticksLeft > 1 && !logged.fires && game.queue.some(({ action }) => action === 'fire');
  const fires = (held.keys.fires || held.pad.fires) && !isPressWaiting;
  const wantsVolley = hasBothGuns(game) ? game.wantsVolley : logged.wantsVolley;
  game.logged = { pitch, yaw, forward, right, fires, wantsVolley };
  const commands: PlayCommand[] = [];
  if (wantsVolley !== logged.wantsVolley) commands.push({ action: 'switchGun' });
  if (fires !== logged.fires) commands.push({ action: fires ? 'holdFire' : 'releaseFire' });
  if (pitch !== logged.pitch || yaw !== logged.yaw) commands.push({ action: 'look', pitch, yaw });
  if (forward !== logged.forward || right !== logged.right) commands.push({ action: 'move', forward, right });
  if (game.wanted && (game.wanted.type === activeIn(game) || game.wanted.presses === 0)) game.wanted = null;
  if (game.wanted && !live.isLocked()) {
    game.wanted.presses--;
    commands.push({ action: 'switchType' });
  }
  // A press waits for the last tick, whose aim is the one that was on screen.
  if (ticksLeft === 1) commands.push(...game.queue.splice(0));
  return commands;
}

/** Time stands still while nothing happens, so that a pause at the inspector draws and records nothing. */
export function isResting(game: RunningGame): boolean {
  const { live, queue, held, look, logged, busyAt } = game;
  const wanted = game.wanted || logged.fires || (hasBothGuns(game) && game.wantsVolley !== logged.wantsVolley);
  const isHeld = Object.values(held).some(({ forward, right, fires }) => forward !== 0 || right !== 0 || fires);
  const hasTurned = Math.abs(look.pitch - logged.pitch) + Math.abs(wrapAngle(look.yaw - logged.yaw)) > 0.02;
  return !isHeld && !hasTurned && queue.length === 0 && !wanted && live.isAtRest() && live.now() >= busyAt + AFTERGLOW;
}

/** Runs the ticks that these seconds of the display hold. */
export function advanceGame(game: RunningGame, seconds: number): void {
  const { isSlow, highlight } = usePlayMode.getState();
  const { live, input } = game;
  game.lag += Math.min(seconds, LONGEST_FRAME) * (isSlow ? SLOW_MOTION : 1) * (highlight === null ? 1 : MENU_SPEED);
  // The first tick takes a physics world and so does a grab, but a frame has only one to give.
  const ticks = Math.min(Math.floor(game.lag * input.setup.tickRate), live.now() === 0 ? 1 : Infinity);
  game.lag -= ticks / input.setup.tickRate;
  for (let left = ticks; left > 0; left--) {
    const lastEvent = live.trace.events.at(-1);
    live.step(commandsFor(game, left), input);
    if (live.trace.events.at(-1) !== lastEvent) game.busyAt = live.now();
  }
}
