import { type JsonObject, sameData } from '#core/base/json';
import { LIMITS } from '#core/base/limits';
import { memoize } from '#core/base/memoize';
import type { FieldSet } from '#core/fields/field';
import { formatMeasure, formatMetres, formatNumber } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import { bodiesOf } from '#core/kinds/grab/bodies';
import { describeEvent } from '#core/kinds/grenade/action-log';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { dummyTitle } from '#core/level/character';
import { clamp, roundTo } from '#core/math/scalar';
import { horizontalDistance } from '#core/math/vector';
import { grenadeNames, loadoutOf } from '#core/play/loadout';
import { propAimedAt } from '#core/play/loot';
import { type PlayInput, playAssets } from '#core/play/play-setup';
import { entryAt, type PlayEvent, type PlayTrace, type Strike, TRAILS } from '#core/play/trace';
import { projectStore } from '../../ui/project-scope';
import type { Tint } from '../../ui/tint';
import { type PlayPreview, slot } from './game';
import { aimOf, cookTimeIn, type Shown, shownOf } from './shown';

// All that React shows of a play, as plain data. It is worked out on every frame, and stored only when it has changed.

export interface Trail {
  readonly number: number;
  readonly name: string;
  readonly isOver: boolean;
  readonly flightTime: number | null;
  /** cm from the thrower to the blast, along the ground. */
  readonly reach: number | null;
  readonly damage: number;
  readonly kills: number;
  /** The values that differ from those of the one before. */
  readonly changes: string;
}

export interface Hud {
  readonly counts: readonly number[];
  readonly active: number;
  readonly item: string;
  /** The one in the hands. `reloaded` is the share of a reload that is done, to the nearest twentieth. */
  readonly weapon: { readonly ammo: number | null; readonly reloaded: number | null } | null;
  /** s. The fuse of the grenade that burns in the hand, and what is left of it to the nearest tenth. */
  readonly cooking: { readonly fuse: number; readonly left: number } | null;
  readonly hand: { readonly state: 'open' | 'closed' | 'barred'; readonly says: string } | null;
  readonly message: { readonly says: string; readonly failed: boolean } | null;
  /** What each dummy has just taken. */
  readonly damage: readonly { readonly dummy: number; readonly amount: number; readonly isKill: boolean }[];
  readonly trails: readonly Trail[];
  /** What Keep would keep. */
  readonly last: 'throw' | 'volley' | 'grab' | null;
  /** The recording has reached the limit on duration. */
  readonly isFull: boolean;
}

export const useHud = projectStore<Hud>(() => ({
  counts: [],
  active: 0,
  item: '',
  weapon: null,
  cooking: null,
  hand: null,
  message: null,
  damage: [],
  trails: [],
  last: null,
  isFull: false,
}));

export const trailTint = (number: number): Tint =>
  (['path', 'pin-1', 'pin-6', 'pin-2', 'outer'] as const)[(number - 1) % 5] ?? 'path';

/** s */
const MESSAGE_TIME = 2;
const DAMAGE_TIME = 1.5;
/** A prop that is up to this many times Trace Distance away is named as too far. */
const SIGHT = 3;

/** An event in words, or null for one that needs none. */
export function sayingOf(input: PlayInput, { tags }: PlayTrace, event: PlayEvent): Hud['message'] {
  const prop = (index: number): string => input.setup.props[index]?.asset || 'The prop';
  switch (event.type) {
    case 'dropped':
      return { says: `${prop(event.prop)} dropped: it passed Break Distance`, failed: true };
    case 'kill': {
      // The pellets of one volley are not a fight.
      if ((event.timeToKill ?? 0) < 1 / input.setup.tickRate) return null;
      const name = dummyTitle(input.setup.dummies[event.dummy] ?? {}, event.dummy);
      return { says: `Killed ${name} in ${formatMeasure(event.timeToKill ?? 0, 's')}`, failed: false };
    }
    case 'fall':
      return { says: 'Fell out of the level, and went back to the start', failed: true };
    case 'blast':
      return event.selfDamage > 0
        ? { says: `Your blast did ${formatNumber(Math.ceil(event.selfDamage))} hp to you`, failed: true }
        : null;
    case 'burn':
      return { says: 'Your own fire is hurting you', failed: true };
    case 'dud':
      return {
        says: event.isCutShort ? 'A rigid body is previewed only until it lands' : 'A dud: nothing set it off',
        failed: true,
      };
    case 'blocked':
    case 'empty':
    case 'lost':
    case 'left':
    case 'pickup':
    case 'switch': {
      const name = ('grenade' in event && grenadeNames(input)[event.grenade]) || '';
      // Live play has no clock on screen, so a time would say nothing.
      const line = describeEvent(slot().game ? [] : tags, name, event);
      return line && { says: line.says, failed: line.failed ?? false };
    }
    default:
      return null;
  }
}

function handOf(preview: PlayPreview, { trace, t }: Shown, held: number | null): Hud['hand'] {
  const { input } = preview;
  const { loot } = loadoutOf(input);
  if (!loot || !slot().game) return null;
  const { TraceDistance } = loot.assets['grab-handle'];
  const aimed =
    held === null
      ? propAimedAt(loot, entryAt(trace.props, t)?.bodies ?? [], aimOf(preview), SIGHT * TraceDistance)
      : null;
  const index = held ?? aimed?.index;
  if (index === undefined) return null;
  const grabbable = bodiesOf(loot)[index]?.grabbable;
  const name = input.setup.props[index]?.asset || `Prop ${index + 1}`;
  if (!input.assets['grab-handle']) return { state: 'barred', says: `Grabbing ${name} takes a grab handle` };
  if (aimed && aimed.range > TraceDistance)
    return { state: 'barred', says: `${name} is past the Trace Distance of ${formatMetres(TraceDistance)}` };
  const mass = grabbable?.GrabMode === 'Free' ? `, ${formatNumber(grabbable.MassKg)} kg` : '';
  return { state: aimed ? 'open' : 'closed', says: `${name}${mass}` };
}

function weaponOf({ trace, t }: Shown): Hud['weapon'] {
  const weapon = entryAt(trace.statuses, t)?.weapon;
  if (!weapon) return null;
  const { ammo, reload } = weapon;
  return { ammo, reloaded: reload && roundTo(clamp((t - reload.from) / (reload.to - reload.from), 0, 1), 0.05) };
}

/** The values that a live strike left with, and how they differ from the last of its type. It is noted when first seen. */
const notes = memoize((_trace: PlayTrace) => ({
  byStrike: new WeakMap<Strike, string>(),
  last: new Map<string, JsonObject>(),
}));

function changesOf(input: PlayInput, trace: PlayTrace, strike: Strike): string {
  const { byStrike, last } = notes(trace);
  const known = byStrike.get(strike);
  if (known !== undefined || !slot().game) return known ?? '';
  const isThrow = strike.type === 'throw';
  const grenade = loadoutOf(input).types[grenadeNames(input).indexOf(strike.name)]?.grenade;
  const { weapon, volley, projectile } = input.assets;
  const fired = strike.name === input.names?.weapon ? weapon : { ...volley, ...projectile };
  const values = { ...(isThrow ? grenade : fired) } as JsonObject;
  const before = last.get(strike.type) ?? values;
  const changed = Object.entries((isThrow ? grenadeFields : playAssets.weapon.fields) as FieldSet).filter(
    ([key]) => !sameData(values[key], before[key]),
  );
  const says = changed.map(([key, field]) => {
    const from = changed.length === 1 ? `${formatValue(field, before[key] ?? null)} → ` : '';
    return `${field.label} ${from}${formatValue(field, values[key] ?? null)}`;
  });
  // More than a few is another asset, whose name says enough.
  const note = says.length > 3 ? '' : says.join(', ');
  last.set(strike.type, values);
  byStrike.set(strike, note);
  return note;
}

function trailOf(input: PlayInput, { trace, t }: Shown, strike: Strike): Trail {
  const { number, name, end, paths, flightTime } = strike;
  const blast = strike.blast ?? strike.splashes?.[0];
  const isOver = end !== null && end <= t;
  const from = paths[0]?.[0]?.position;
  return {
    number,
    name,
    isOver,
    flightTime: flightTime !== null && strike.t + flightTime <= t ? flightTime : null,
    reach: isOver && blast && from ? horizontalDistance(from, blast.position) : null,
    damage: isOver ? strike.damage : 0,
    kills: isOver ? strike.kills : 0,
    changes: changesOf(input, trace, strike),
  };
}

/** For each dummy that was just hit, what it has taken since the last lull. */
function damageOf({ trace, t }: Shown): Hud['damage'] {
  const runs = new Map<number, { amount: number; isKill: boolean; last: number }>();
  for (const event of trace.events) {
    if (event.t > t) continue;
    if (event.type === 'rethrow') runs.clear();
    if (event.type !== 'hit' && event.type !== 'kill') continue;
    const before = runs.get(event.dummy);
    const sofar = before && !before.isKill && event.t - before.last <= DAMAGE_TIME ? before.amount : 0;
    const amount = sofar + (event.type === 'hit' ? event.damage : 0);
    runs.set(event.dummy, { amount, isKill: event.type === 'kill', last: event.t });
  }
  return [...runs].flatMap(([dummy, { amount, isKill, last }]) =>
    last < t - DAMAGE_TIME ? [] : { dummy, amount, isKill },
  );
}

function hudOf(preview: PlayPreview): Hud {
  const { input } = preview;
  const shown = shownOf(preview);
  const { trace, t } = shown;
  const { counts = [], active = 0, item = '', held = null } = entryAt(trace.statuses, t) ?? {};
  const recent = trace.events.filter((event) => event.t <= t && event.t > t - MESSAGE_TIME);
  const [heldFor, fuse] = [cookTimeIn(shown), loadoutOf(input).types[active]?.grenade.FuseTime ?? 0];
  const live = slot().game?.live;
  return {
    counts,
    active,
    item,
    weapon: weaponOf(shown),
    cooking: heldFor === null ? null : { fuse, left: roundTo(Math.max(0, fuse - heldFor), 0.1) },
    hand: handOf(preview, shown, held),
    message: recent.map((event) => sayingOf(input, trace, event)).findLast((said) => said !== null) ?? null,
    damage: damageOf(shown),
    trails: trace.strikes
      .filter((strike) => strike.t <= t)
      .slice(-TRAILS)
      .map((strike) => trailOf(input, shown, strike)),
    last: live?.last()?.type ?? null,
    isFull: (live?.now() ?? 0) > LIMITS.duration,
  };
}

export function updateHud(preview: PlayPreview): void {
  const before = useHud.getState();
  const changed = Object.entries(hudOf(preview)).filter(([key, value]) => !sameData(value, before[key as keyof Hud]));
  if (changed.length > 0) useHud.setState(Object.fromEntries(changed));
}
