import { NONE } from '../../fields/field';
import { tidy } from '../../math/scalar';
import { MIN_STEP } from '../../math/tolerances';
import { type Budget, STEPS } from '../budget';
import { type ActionsSetup, type PlayerAction, TAGS } from './actions-setup';
import type { Grenade } from './fields';
import { canCook } from './fuse';

// A small model of the ability system: an ability owns tags while it runs, and a held tag keeps others from starting.

/** A tag that an action holds. With no `to`, it is held to the end. */
export interface TagSpan {
  readonly tag: string;
  readonly action: PlayerAction;
  readonly from: number;
  to: number | null;
}

/** A grenade's type is its place among those of the scenario: 0 is its own. */
type AbilityOccurrence =
  | { readonly type: 'start'; readonly action: PlayerAction }
  | { readonly type: 'blocked'; readonly action: PlayerAction; readonly tag: string }
  /** `empty` is a throw with none to throw, and `lost` one whose montage ended before the release. */
  | { readonly type: 'press' | 'empty' | 'lost' | 'switch'; readonly grenade: number }
  /** One that can be cooked has burnt for `cookTime`. */
  | { readonly type: 'release'; readonly grenade: number; readonly cookTime?: number }
  | { readonly type: 'pickup' | 'drop'; readonly grenade: number; readonly amount: number }
  | { readonly type: 'left'; readonly grenade: number; readonly reason: 'full' | 'other-type' | 'dead' }
  | { readonly type: 'count'; readonly counts: readonly number[]; readonly active: number };

export type AbilityEvent = AbilityOccurrence & { readonly t: number };

/** As in the engine, a tag also answers to its parents, and the project's prefix may be left off. */
export function matchesTag(held: string, wanted: string): boolean {
  const [have = '', want = ''] = [held, wanted].map((tag) => `${tag.toLowerCase().replace(/^sltags\./, '')}.`);
  return have.startsWith(want);
}

export interface Played {
  readonly events: readonly AbilityEvent[];
  readonly tags: readonly TagSpan[];
}

export type LockSetup = Pick<
  ActionsSetup,
  | `${'throw' | 'fire' | 'melee' | 'equip'}Duration`
  | `${'throw' | 'sidearm'}BlockedBy`
  | 'throwOwnsBusy'
  | 'pickupSwitchesType'
>;

export interface AbilityRules {
  readonly setup: LockSetup;
  readonly types: readonly Grenade[];
  /** So many of `types`, from the first on, are the player's at each spawn. */
  readonly carried: number;
  /** A throw uses none up. */
  readonly isEndless?: boolean;
}

/** A player's abilities, from their spawn at t = 0. What happens is added to its two lists, which a caller may empty. */
export interface Abilities {
  readonly events: AbilityEvent[];
  readonly tags: TagSpan[];
  /** Lets time go on, and releases each throw that is due by then. */
  passTo(time: number): void;
  act(action: Exclude<PlayerAction, 'pickup'>): void;
  /** Presses the throw's button for so many seconds, or until `releaseThrow`. Only a grenade that cooks waits for that. */
  holdThrow(seconds: number): void;
  releaseThrow(): void;
  /** When the fuse of the grenade in the hand was lit. */
  cookingSince(): number | null;
  /** Takes a pickup of a type. False if it is left in the world. */
  collect(grenade: number, amount: number): boolean;
  /** For an ability that is run elsewhere, as a weapon's fire is. One that may not start is told of as blocked. */
  mayStart(action: PlayerAction, blockedBy: readonly string[]): boolean;
  hold(action: PlayerAction, tag: string, duration: number | null): TagSpan;
  /** The tags that are held just now. */
  running(): readonly TagSpan[];
  /** No throw is waiting for its release, and no tag for its end. */
  isIdle(): boolean;
  /** Takes on edited rules. A type whose counts have changed is dealt out again. */
  retune(rules: AbilityRules): void;
}

/** A throw between its press and its release. */
interface WindUp {
  readonly pressedAt: number;
  readonly grenade: Grenade;
  readonly busy: TagSpan | undefined;
  releasedAt: number;
}

export function createAbilities(rules: AbilityRules, budget: Budget): Abilities {
  const events: AbilityEvent[] = [];
  const tags: TagSpan[] = [];
  const releases: WindUp[] = [];
  let { setup, types, carried, isEndless } = rules;
  let known = new Set(types.slice(0, carried).keys());
  let [t, active, counts] = [0, 0, types.map(() => 0)];
  /** The spans that had not ended when they were last looked at. Time only goes on, so no other can be running. */
  let open: TagSpan[] = [];
  let drop: { grenade: number; amount: number } | null = null;

  const say = (happening: AbilityOccurrence): unknown => events.push({ t, ...happening });
  const isDead = (): boolean => running().some(({ tag }) => tag === TAGS.dead);
  const current = (): Grenade => types[active] as Grenade;
  const hasOne = (): boolean => isEndless || Boolean(counts[active]);

  function running(): TagSpan[] {
    budget.spend(open.length * STEPS.tagTest);
    open = open.filter(({ to }) => to === null || to > t + MIN_STEP);
    return open;
  }

  function setCounts(wanted: readonly number[]): void {
    budget.spend(wanted.length);
    counts = wanted.map((count, type) => Math.min(count, types[type]?.MaxCount ?? 0));
    say({ type: 'count', counts, active });
  }

  function spawn(): void {
    active = 0;
    setCounts(types.map(({ StartingCount }, type) => (type < carried ? StartingCount : 0)));
  }

  function mayStart(action: PlayerAction, blockedBy: readonly string[]): boolean {
    budget.spend(blockedBy.length * STEPS.tagTest);
    const [tag] = blockedBy.flatMap((wanted) => running().find((span) => matchesTag(span.tag, wanted))?.tag ?? []);
    if (tag) say({ type: 'blocked', action, tag });
    return tag === undefined;
  }

  function hold(action: PlayerAction, tag: string, duration: number | null): TagSpan {
    const span = { tag, action, from: t, to: duration === null ? null : tidy(t + duration) };
    tags.push(span);
    open.push(span);
    return span;
  }

  function activate(action: PlayerAction, blockedBy: readonly string[], tag: string, duration: number | null): boolean {
    if (!mayStart(action, blockedBy)) return false;
    say({ type: 'start', action });
    hold(action, tag, duration);
    return true;
  }

  function letGo(action: PlayerAction, ...ended: string[]): void {
    const spans = running().filter(({ tag }) => ended.includes(tag));
    for (const span of spans) span.to = t;
    if (spans.length > 0) say({ type: 'start', action });
  }

  function holdThrow(seconds: number): void {
    if (!mayStart('throw', setup.throwBlockedBy)) return;
    say({ type: hasOne() ? 'press' : 'empty', grenade: active });
    if (!hasOne()) return;
    const busy = setup.throwOwnsBusy ? hold('throw', TAGS.busy, setup.throwDuration) : undefined;
    const grenade = current();
    // The ability's end takes its Delay with it.
    if (grenade.ThrowReleaseTime > setup.throwDuration)
      return void events.push({ t: tidy(t + setup.throwDuration), type: 'lost', grenade: active });
    const windUp = { pressedAt: t, grenade, busy, releasedAt: tidy(t + grenade.ThrowReleaseTime) };
    releases.push(windUp);
    if (canCook(grenade)) cookFor(windUp, seconds);
  }

  /** The montage waits at its release while the button is down, or until the fuse runs out in the hand. */
  function cookFor(windUp: WindUp, seconds: number): void {
    const { pressedAt, grenade, busy } = windUp;
    const cookTime = Math.min(Math.max(seconds, grenade.ThrowReleaseTime), grenade.FuseTime);
    windUp.releasedAt = tidy(pressedAt + cookTime);
    if (busy) busy.to = tidy(pressedAt + setup.throwDuration + Math.max(0, cookTime - grenade.ThrowReleaseTime));
  }

  const cooking = (): WindUp[] => releases.filter(({ grenade }) => canCook(grenade));

  function releaseThrow(): void {
    for (const windUp of cooking()) cookFor(windUp, Math.min(t, windUp.releasedAt) - windUp.pressedAt);
    passTo(t);
  }

  /** It throws whichever type is active by then, if one of those is left. */
  function release({ pressedAt, grenade }: WindUp): void {
    const cooked = canCook(grenade) && { cookTime: tidy(t - pressedAt) };
    say(hasOne() ? { type: 'release', grenade: active, ...cooked } : { type: 'empty', grenade: active });
    if (hasOne() && !isEndless) setCounts(counts.map((count, type) => count - Number(type === active)));
  }

  function collect(grenade: number, amount: number): boolean {
    const [count = 0, most = 0] = [counts[grenade], types[grenade]?.MaxCount];
    const reason = isDead()
      ? 'dead'
      : grenade !== active && !setup.pickupSwitchesType
        ? 'other-type'
        : count >= most
          ? 'full'
          : null;
    if (reason) {
      say({ type: 'left', grenade, reason });
      return false;
    }
    say({ type: 'pickup', grenade, amount: Math.min(amount, most - count) });
    if (grenade !== active) say({ type: 'switch', grenade });
    active = grenade;
    known.add(grenade);
    setCounts(counts.with(grenade, count + amount));
    return true;
  }

  function die(): void {
    if (cooking().length > 0) releaseThrow();
    const amount = counts[active] ?? 0;
    if (!activate('die', [TAGS.dead], TAGS.dead, null) || amount === 0 || current().DroppedPickupClass === NONE) return;
    drop = { grenade: active, amount };
    say({ type: 'drop', ...drop });
    setCounts(counts.with(active, 0));
  }

  function switchType(): void {
    const order = [...known];
    if (!mayStart('switchType', [TAGS.dead, TAGS.busy]) || order.length < 2) return;
    active = order[(order.indexOf(active) + 1) % order.length] ?? 0;
    say({ type: 'switch', grenade: active });
    setCounts(counts);
  }

  function respawn(): void {
    if (!isDead()) return;
    // It is a new pawn, so nothing of the old one runs on.
    letGo('respawn', ...Object.values(TAGS));
    releases.length = 0;
    spawn();
  }

  const exclusive = [TAGS.dead, TAGS.busy, TAGS.refireLock];
  const handlers: Readonly<Record<Exclude<PlayerAction, 'pickup'>, () => unknown>> = {
    throw: () => holdThrow(0),
    fire: () => activate('fire', exclusive, TAGS.refireLock, setup.fireDuration),
    melee: () => activate('melee', [TAGS.dead, TAGS.busy], TAGS.busy, setup.meleeDuration),
    equip: () => activate('equip', exclusive, TAGS.busy, setup.equipDuration),
    drawSidearm: () => activate('drawSidearm', [...setup.sidearmBlockedBy, TAGS.sidearm], TAGS.sidearm, null),
    holsterSidearm: () => letGo('holsterSidearm', TAGS.sidearm),
    switchType,
    die,
    respawn,
    collectDrop() {
      if (drop && collect(drop.grenade, drop.amount)) drop = null;
    },
  };

  function passTo(time: number): void {
    budget.spend(STEPS.launch + releases.length * STEPS.boundsTest);
    releases.sort((a, b) => a.releasedAt - b.releasedAt);
    while (releases[0] && releases[0].releasedAt <= time + MIN_STEP) {
      t = Math.min(time, releases[0].releasedAt);
      release(releases.shift() as WindUp);
    }
    t = time;
  }

  function retune(edited: AbilityRules): void {
    const [before, carriedBefore] = [types, carried];
    ({ setup, types, carried, isEndless } = edited);
    const isAsBefore = ({ StartingCount, MaxCount }: Grenade, type: number): boolean =>
      before[type]?.StartingCount === StartingCount &&
      before[type].MaxCount === MaxCount &&
      type < carried === type < carriedBefore;
    if (types.length === before.length && types.every(isAsBefore)) return;
    known = new Set([...types.keys()].filter((type) => type < carried || known.has(type)));
    if (!known.has(active)) active = 0;
    setCounts(
      types.map((grenade, type) =>
        isAsBefore(grenade, type) ? (counts[type] ?? 0) : type < carried ? grenade.StartingCount : 0,
      ),
    );
  }

  spawn();
  return {
    events,
    tags,
    passTo,
    act: (action) => void handlers[action](),
    holdThrow,
    releaseThrow,
    cookingSince: () => cooking()[0]?.pressedAt ?? null,
    collect,
    mayStart,
    hold,
    running,
    retune,
    isIdle: () => releases.length === 0 && running().every(({ to }) => to === null),
  };
}
