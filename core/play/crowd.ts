import type { World } from '../collision/world';
import type { PlacedDummy } from '../kinds/enemy';
import { standingDummies } from '../kinds/grenade/launch';
import { isLethal } from '../kinds/kills';
import { sweepCapsule } from '../level/capsule';
import { dummyAt, isMoving } from '../level/dummies';
import { addScaled, scale, UP, type Vector, ZERO } from '../math/vector';
import { MIN_STEP } from '../tolerances';
import type { DummyState, PlayTrace, Strike } from './trace';

/** A dummy as flights see it. It is changed in place, so that those under way see it stop or fall. */
export type LiveDummy = { -readonly [Key in keyof PlacedDummy]-?: PlacedDummy[Key] };

/** Damage on its way to a dummy. */
export interface Hit {
  readonly t: number;
  readonly dummy: number;
  readonly damage: number;
  readonly push: Vector;
  readonly strike: Strike;
}

/** The dummies of a play: they run, take damage, die and stand up again. */
export interface Crowd {
  readonly dummies: readonly LiveDummy[];
  /** Those that stand still just now, as solids. */
  readonly solids: World;
  /** Takes on edited enemies. */
  retune(placed: readonly PlacedDummy[]): void;
  /** Readies them for the tick from `t` to `end`. With a `respawnTime` of 0, the dead stay down. */
  move(level: World, t: number, end: number, respawnTime: number): void;
  /** A dummy takes no hit after the one that kills it. */
  take(hits: readonly Hit[]): void;
  statesAt(t: number): DummyState[];
  /** Puts them back as they were, with any that were down standing. */
  restore(states: readonly DummyState[], t: number): void;
}

export const centerAt = ({ t: since, position, velocity }: DummyState, t: number): Vector =>
  addScaled(position, velocity, Math.max(0, t - since));

/** The share of its height, from the feet up, at which a runner passes over things. */
const CLEARANCE = 0.25;

export function createCrowd(start: readonly PlacedDummy[], trace: PlayTrace): Crowd {
  let placed = start;
  const dummies = start.map((dummy): LiveDummy => ({ ...dummy, isDown: false }));
  let standing: World | null = null;
  const solids = (): World => {
    standing ??= standingDummies(dummies);
    return standing;
  };
  const stateOf = (index: number): DummyState => trace.dummies[index]?.at(-1) as DummyState;

  function set(index: number, state: DummyState): void {
    const { t, position, velocity, isDown } = state;
    Object.assign(dummies[index] ?? {}, { position: addScaled(position, velocity, -t), velocity, isDown });
    trace.dummies[index] ??= [];
    trace.dummies[index].push(state);
    standing = null;
  }

  function standUp(index: number, t: number): void {
    const { position, velocity } = placed[index] as PlacedDummy;
    set(index, { t, position, velocity, damage: 0, isDown: false, struck: null });
  }

  function stopAtWall(level: World, dummy: LiveDummy, index: number, t: number, end: number): void {
    const { radius, halfHeight } = dummy.capsule;
    const lift = Math.min(CLEARANCE * halfHeight, halfHeight - radius);
    const [from, way] = [dummyAt(dummy, t), scale(dummy.velocity, end - t)];
    const { share, touch } = sweepCapsule(level, addScaled(from, UP, lift), way, {
      radius,
      halfHeight: halfHeight - lift,
    });
    if (touch) set(index, { ...stateOf(index), t, position: addScaled(from, way, share), velocity: ZERO });
  }

  for (const index of start.keys()) standUp(index, 0);

  return {
    dummies,
    solids: { sweep: (sweep) => solids().sweep(sweep), overlap: (center, radius) => solids().overlap(center, radius) },

    retune(edited) {
      placed = edited;
      for (const [index, { enemy, capsule, health }] of edited.entries())
        Object.assign(dummies[index] ?? {}, { enemy, capsule, health });
      standing = null;
    },

    move(level, t, end, respawnTime) {
      dummies.forEach((dummy, index) => {
        if (dummy.isDown && respawnTime > 0 && t + MIN_STEP >= stateOf(index).t + respawnTime) {
          standUp(index, t);
          trace.events.push({ t, type: 'standUp', dummy: index });
        }
        if (isMoving(dummy)) stopAtWall(level, dummy, index, t, end);
      });
    },

    take(hits) {
      for (const { t, dummy: index, damage, push, strike } of hits.toSorted((a, b) => a.t - b.t)) {
        const [dummy, before] = [dummies[index], stateOf(index)];
        if (!dummy || dummy.isDown) continue;
        const total = before.damage + damage;
        const isDown = isLethal(total, dummy.health);
        const velocity = isDown ? ZERO : before.velocity;
        set(index, { t, position: centerAt(before, t), velocity, damage: total, isDown, struck: { t, push } });
        trace.events.push({ t, type: 'hit', dummy: index, damage });
        if (isDown) trace.events.push({ t, type: 'kill', dummy: index });
        strike.damage += damage;
        strike.kills += Number(isDown);
      }
    },

    statesAt: (t) => dummies.map((_, index) => ({ ...stateOf(index), t, position: centerAt(stateOf(index), t) })),

    restore(states, t) {
      for (const [index, state] of states.entries()) {
        if (state.isDown) standUp(index, t);
        else set(index, { ...state, t, struck: null });
      }
    },
  };
}
