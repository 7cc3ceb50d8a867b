import { sameData } from '../base/json';
import { type Budget, STEPS } from '../kinds/budget';
import { type AbilityEvent, createAbilities } from '../kinds/grenade/abilities';
import { TAGS } from '../kinds/grenade/actions-setup';
import { runsAt } from '../level/dummies';
import { tidy } from '../math/scalar';
import { MIN_STEP } from '../math/tolerances';
import { createGunner } from './gunner';
import { loadoutOf } from './loadout';
import { createLoot, type WorldSource } from './loot';
import { createPickups } from './pickups';
import { type PlayCommand, type PlayInput, STEERING } from './play-setup';
import { createPlayer } from './player';
import { createStrikes } from './strikes';
import { emptyTrace, type PlayStatus } from './trace';

/** One play, a tick at a time. Live play and a replay both run this, and so agree. */
export function createSession(start: PlayInput, budget: Budget, openWorld: WorldSource) {
  const { tickRate } = start.setup;
  const trace = emptyTrace();
  let [input, loadout, t, ticks] = [start, loadoutOf(start), 0, 0];
  const player = createPlayer(start, trace);
  const abilities = createAbilities(loadout.rules, budget);
  const pickups = createPickups(abilities);
  const strikes = createStrikes(start, trace, budget);
  const gunner = createGunner(abilities, trace, (at) => strikes.fire(input, at, player.aim(), true));
  const loot = loadout.loot && createLoot(loadout.loot, trace, budget, openWorld);
  let carried: Pick<PlayStatus, 'counts' | 'active' | 'item'> = { counts: [], active: 0, item: '' };
  /** The item that an equip is about to put in the hands. */
  let drawing: { readonly t: number; readonly item: string } | null = null;
  /** Events of the abilities whose time has not come. */
  let waiting: AbilityEvent[] = [];

  function follow(event: AbilityEvent): void {
    if (event.type === 'count') carried = { ...carried, counts: event.counts, active: event.active };
    else trace.events.push({ ...event, t });
    if (event.type === 'release') {
      // It leaves at the start of a tick, and its fuse burns until then.
      const cookTime = event.cookTime === undefined ? 0 : tidy(event.cookTime + t - event.t);
      strikes.throwGrenade(input, t, player.aim(), player.walker().velocity, event.grenade, cookTime);
    }
    if (event.type !== 'start') return;
    if (event.action === 'respawn') player.returnToStart(input);
    if (event.action === 'respawn') gunner.rearm(t);
    if (event.action === 'die') loot?.letGo(t);
    if (event.action === 'fire') strikes.fire(input, t, player.aim(), false);
  }

  /** Acts on what the abilities have done, and returns that. */
  function followAbilities(): AbilityEvent[] {
    trace.tags.push(...abilities.tags.splice(0));
    const all = [...waiting, ...abilities.events.splice(0)];
    const due = all.filter((event) => event.t <= t + MIN_STEP);
    waiting = all.filter((event) => !due.includes(event));
    due.forEach(follow);
    return due;
  }

  const tickEnd = (): number => tidy((ticks + 1) / tickRate);
  const isDead = (): boolean => abilities.running().some(({ tag }) => tag === TAGS.dead);

  function equip(item: string): void {
    abilities.act('equip');
    if (followAbilities().some(({ type }) => type === 'start'))
      drawing = { t: t + loadout.inHandTime, item: item || carried.item };
  }

  /** An action whose asset is missing is absent: it does nothing, and holds no tag. */
  function act({ action, grenade = '', amount = 0, item = '', notches = 1 }: PlayCommand): void {
    const { assets } = input;
    const props = assets['grab-handle'] && !isDead() ? loadout.loot : null;
    switch (action) {
      case 'move':
      case 'look':
      case 'jump':
        break;
      case 'rethrow':
        strikes.repeat(input, t, carried.active);
        break;
      case 'holdThrow':
        if (assets.grenade) abilities.holdThrow(Infinity);
        break;
      case 'releaseThrow':
        abilities.releaseThrow();
        break;
      case 'grab':
        if (props) loot?.grab(props, t, player.aim());
        break;
      case 'push':
        if (props) loot?.push(props, notches);
        break;
      case 'letGo':
        loot?.letGo(t);
        break;
      case 'equip':
        equip(item);
        break;
      case 'pickup':
        if (assets.grenade) abilities.collect(loadout.typeOf(grenade), amount);
        break;
      case 'fire':
      case 'holdFire':
      case 'releaseFire':
      case 'reload':
      case 'switchGun':
        gunner.act(action, input, t, tickEnd());
        break;
      default:
        if (assets.grenade || action !== 'throw') abilities.act(action);
    }
    followAbilities();
  }

  function retune(edited: PlayInput): void {
    if (edited.names?.equipment !== input.names?.equipment) carried = { ...carried, item: '' };
    if (edited.names?.weapon !== input.names?.weapon) gunner.rearm(t);
    [input, loadout] = [edited, loadoutOf(edited)];
    abilities.retune(loadout.rules);
    strikes.crowd().retune(loadout.dummies, t);
  }

  function noteStatus(): void {
    const before = trace.statuses.at(-1);
    const status = {
      ...carried,
      held: loot?.held() ?? null,
      taken: pickups.taken(),
      cookingSince: abilities.cookingSince(),
      ...gunner.status(input),
    };
    if (!sameData({ ...status, t: before?.t }, before)) trace.statuses.push({ t, ...status });
  }

  followAbilities();
  noteStatus();
  trace.samples.push({ t, ...player.aim() });

  return {
    trace,
    /** s. The end of the last tick. */
    now: () => t,

    /** The commands act at the tick's start. `input` may have edited values, but the same level, dummies and props. */
    step(commands: readonly PlayCommand[], edited: PlayInput) {
      if (edited !== input) retune(edited);
      // The aim comes first, so that whatever leaves in this tick follows it, whichever was logged first.
      for (const command of commands) if (STEERING.includes(command.action)) player.steer(command);
      abilities.passTo(t);
      followAbilities();
      commands.forEach(act);
      const end = tickEnd();
      gunner.step(input, t, end);
      pickups.step(input, t, player.walker().center);
      followAbilities();
      if (drawing && drawing.t <= t + MIN_STEP) {
        carried = { ...carried, item: drawing.item };
        trace.events.push({ t, type: 'equipped', item: drawing.item });
        drawing = null;
      }
      noteStatus();

      player.step(input, t, end, isDead());
      strikes.step(input, t, end, player.walker().center);
      if (loadout.loot) loot?.step(loadout.loot, end, player.aim());
      [t, ticks] = [end, ticks + 1];
      trace.samples.push({ t, ...player.aim() });
      budget.spend((loadout.dummies.length + input.setup.pickups.length) * STEPS.boundsTest);
      budget.keep(1);
    },

    /** The last throw, volley or drag. */
    last() {
      const [sent, dragged] = [strikes.last(), loot?.last()];
      return dragged && dragged.controls.length > 0 && dragged.t >= (sent?.t ?? 0) ? dragged : sent;
    },

    /** Some action holds a tag. */
    isLocked: () => trace.tags.some(({ to }) => to === null || to > t + MIN_STEP),
    isOnGround: () => player.walker().ground !== null,

    /** Nothing will change until the player does something. */
    isAtRest: () =>
      player.isStill() &&
      strikes.isOver() &&
      (loot?.isStill() ?? true) &&
      !drawing &&
      gunner.isIdle(input) &&
      abilities.isIdle() &&
      pickups.taken().length === 0 &&
      strikes.crowd().dummies.every((dummy) => !dummy.isDown && !runsAt(dummy, t)),

    /** Frees the physics world. */
    close: () => loot?.close(),
  };
}

export type PlaySession = ReturnType<typeof createSession>;
