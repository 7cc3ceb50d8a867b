import type { PathPoint } from '../flight/trace';
import { indexAt } from '../flight/trace';
import type { Placed } from '../kinds/grab/rig';
import type { AbilityEvent, TagSpan } from '../kinds/grenade/abilities';
import type { Area } from '../kinds/grenade/area';
import type { Splash } from '../kinds/volley/splash';
import type { Reload } from '../kinds/volley/trigger';
import { distance, lerp, type Vector } from '../math/vector';

// All that has happened in a play, by time. A replay keeps the whole of it and live play the last few seconds, so the
// same code draws both.

export interface Aim {
  readonly eye: Vector;
  readonly pitch: number;
  readonly yaw: number;
}

export interface PlaySample extends Aim {
  readonly t: number;
}

/** What the player has, from `t` on. */
export interface PlayStatus {
  readonly t: number;
  /** By type of grenade. */
  readonly counts: readonly number[];
  readonly active: number;
  /** The equipment in the hands. Empty for the scenario's own. */
  readonly item: string;
  /** The prop in the hand, from 0. */
  readonly held: number | null;
  /** The pickups that are gone. */
  readonly taken: readonly number[];
  /** When the fuse of the grenade in the hand was lit. */
  readonly cookingSince: number | null;
  /** While one is in the hands. Its `ammo` is null where the magazine is endless. */
  readonly weapon?: { readonly ammo: number | null; readonly reload: Reload | null };
}

/** A dummy from `t` on. */
export interface DummyState {
  readonly t: number;
  readonly position: Vector;
  readonly velocity: Vector;
  /** When it last stood up. */
  readonly stoodAt: number;
  /** Since then. */
  readonly damage: number;
  readonly isDown: boolean;
  /** The last hit, and the way that it went. */
  readonly struck: { readonly t: number; readonly push: Vector } | null;
}

/** One throw or volley. It is filled in as it flies. */
export interface Strike {
  /** From 1, in the order of leaving. */
  readonly number: number;
  readonly type: 'throw' | 'volley';
  /** Of its grenade or volley. */
  readonly name: string;
  readonly t: number;
  /** cm. The size of what flies. */
  readonly radius: number;
  /** Of the grenade, or of each shot. */
  readonly paths: PathPoint[][];
  /** s. A grenade's time to its first contact, or a volley's to its first hit. */
  flightTime: number | null;
  /** When the grenade went off or was given up as a dud, or the last shot ended. Null while it is under way. */
  end: number | null;
  blast: { readonly position: Vector; readonly inner: number; readonly outer: number } | null;
  /** Where each of a volley's shots exploded, if any did. */
  splashes?: Omit<Splash, 'impacts'>[];
  /** What the blast left behind. */
  area: Area | null;
  damage: number;
  kills: number;
}

/** When it has done all that it does. Infinite while it flies. */
export const spentAt = ({ end, area }: Strike): number => area?.to ?? end ?? Infinity;

type PlayOccurrence =
  | { readonly type: 'jump' | 'fall' | 'rethrow' }
  /** A contact that plays the bounce sound. */
  | { readonly type: 'bounce'; readonly position: Vector }
  | { readonly type: 'blast'; readonly position: Vector; readonly selfDamage: number }
  | { readonly type: 'reload'; readonly until: number }
  | { readonly type: 'dud'; readonly position: Vector; readonly isCutShort?: true }
  /** What the player has just taken from a fire of their own. */
  | { readonly type: 'burn'; readonly selfDamage: number }
  | { readonly type: 'hit'; readonly dummy: number; readonly damage: number }
  /** `timeToKill` runs from the first hit on it unhurt, and is absent where that hit killed. */
  | { readonly type: 'kill'; readonly dummy: number; readonly timeToKill?: number }
  | { readonly type: 'standUp'; readonly dummy: number }
  /** `dropped` is the break distance's doing. */
  | { readonly type: 'grab' | 'letGo' | 'dropped'; readonly prop: number }
  | { readonly type: 'equipped'; readonly item: string };

export type PlayEvent = AbilityEvent | (PlayOccurrence & { readonly t: number });

export interface PlayTrace {
  /** At t = 0, and at each tick's end. */
  readonly samples: PlaySample[];
  readonly events: PlayEvent[];
  readonly tags: TagSpan[];
  readonly statuses: PlayStatus[];
  readonly strikes: Strike[];
  /** For each dummy, every change. */
  readonly dummies: DummyState[][];
  /** Each tick's end at which some prop had moved. */
  readonly props: { readonly t: number; readonly bodies: readonly Placed[] }[];
}

export const emptyTrace = (): PlayTrace => ({
  samples: [],
  events: [],
  tags: [],
  statuses: [],
  strikes: [],
  dummies: [],
  props: [],
});

export const entryAt = <Entry extends { readonly t: number }>(
  entries: readonly Entry[],
  t: number,
): Entry | undefined => entries[indexAt(entries, t)];

/** cm. A path may cut a curve by about this much. */
const PATH_TOLERANCE = 0.5;

/** Adds a point to a path, in place of the last one where the way goes on as it did. */
export function extendPath(path: PathPoint[], point: PathPoint): void {
  const last = path[path.length - 1];
  // An instant shot ends at the time at which it starts.
  if (last && point.t <= last.t && (path.length > 1 || distance(point.position, last.position) === 0)) return;
  const before = path.length > 1 ? path[path.length - 2] : undefined;
  if (before && last) {
    const share = (point.t - last.t) / (point.t - before.t);
    if (distance(last.position, lerp(point.position, before.position, share)) < PATH_TOLERANCE * share) {
      path[path.length - 1] = point;
      return;
    }
  }
  path.push(point);
}

/** So many throws and volleys stay to be seen after they have ended. */
export const TRAILS = 4;

function keepOnly<Entry>(entries: Entry[], isKept: (entry: Entry, index: number) => boolean): void {
  let kept = 0;
  for (const entry of entries.filter(isKept)) entries[kept++] = entry;
  entries.length = kept;
}

/** Drops all that is not needed to show a play from this time on. */
export function forgetBefore({ samples, events, tags, statuses, strikes, dummies, props }: PlayTrace, t: number): void {
  for (const states of [samples, statuses, props, ...dummies]) states.splice(0, indexAt(states, t));
  keepOnly(events, (event) => event.t >= t);
  keepOnly(tags, ({ to }) => to === null || to >= t);
  keepOnly(strikes, (strike, index) => spentAt(strike) >= t || index >= strikes.length - TRAILS);
}
