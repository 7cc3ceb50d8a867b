import type { World } from '../collision/world';
import { afterHit, lossOf, type PlacedDummy } from '../kinds/enemy';
import { dummyAt, isMoving, velocityAt } from '../level/dummies';
import { timeToWall } from '../level/running';
import { roundTo } from '../math/scalar';
import { MIN_STEP } from '../math/tolerances';
import { addScaled, type Vector } from '../math/vector';
import type { DummyState, PlayTrace, Strike } from './trace';

/** Damage on its way to a dummy. */
export interface PendingHit {
  readonly t: number;
  readonly dummy: number;
  readonly damage: number;
  readonly shieldMultiplier?: number;
  readonly push: Vector;
  readonly strike: Strike;
}

/** The dummies of a play: they run, take damage, die and stand up again. */
export interface Crowd {
  /** Always the same list, so that flights under way see a dummy fall or stand up. */
  readonly dummies: readonly PlacedDummy[];
  /** Takes on edited enemies. */
  retune(placed: readonly PlacedDummy[], t: number): void;
  /** Stands up those that have been down for this long. With 0, the dead stay down. One that would burn waits. */
  respawn(t: number, respawnTime: number, wouldBurn: (dummy: PlacedDummy) => boolean): void;
  /** Deals the hits of the tick that ends at `end`, and tells of each first. A dummy takes none after the one that kills it. */
  take(hits: readonly PendingHit[], end: number, onHit: (hit: PendingHit, before: DummyState) => void): void;
  statesAt(t: number): DummyState[];
  /**
   * A new crowd that is as these states say. It takes this one's place in the trace, and this one
   * goes on unseen for what is still flying at it.
   */
  restored(states: readonly DummyState[], t: number): Crowd;
}

export const centerAt = ({ t: since, position, velocity }: DummyState, t: number): Vector =>
  addScaled(position, velocity, Math.max(0, t - since));

type Log = Pick<PlayTrace, 'dummies' | 'events'>;

/** `position` is where it is at `t`. */
function runningFrom(level: World, dummy: PlacedDummy, t: number): PlacedDummy {
  const { position, velocity, capsule } = dummy;
  const stopsAt = t + timeToWall(level, position, velocity, capsule);
  return { ...dummy, position: addScaled(position, velocity, -t), stopsAt };
}

export function createCrowd(level: World, start: readonly PlacedDummy[], trace: Log, first = start, since = 0): Crowd {
  let [placed, log]: [readonly PlacedDummy[], Log | null] = [start, trace];
  const dummies: PlacedDummy[] = [];
  const states: DummyState[] = [];
  /** By dummy, when it was last hit while unhurt. */
  const firstHits: number[] = [];

  function stateAt(index: number, t: number): DummyState {
    const dummy = dummies[index] as PlacedDummy;
    const { stoodAt = t, struck = null } = states[index] ?? {};
    const { damage, isDown } = dummy;
    return { t, position: dummyAt(dummy, t), velocity: velocityAt(dummy, t), stoodAt, damage, isDown, struck };
  }

  function set(index: number, dummy: PlacedDummy, t: number, news?: Partial<DummyState>): void {
    dummies[index] = dummy;
    states[index] = { ...stateAt(index, t), ...news };
    if (log) log.dummies[index] ??= [];
    log?.dummies[index]?.push(states[index]);
  }

  const standing = (index: number, t: number): PlacedDummy =>
    runningFrom(level, { ...(placed[index] as PlacedDummy), damage: 0, isDown: false }, t);

  for (const [index, dummy] of first.entries()) set(index, dummy, since);

  return {
    dummies,

    retune(edited, t) {
      placed = edited;
      for (const [index, { enemy, capsule, health }] of edited.entries()) {
        const [was, { position, velocity }] = [dummies[index] as PlacedDummy, stateAt(index, t)];
        const now = { ...was, enemy, capsule, health };
        dummies[index] = capsule === was.capsule ? now : runningFrom(level, { ...now, position, velocity }, t);
      }
    },

    respawn(t, respawnTime, wouldBurn) {
      for (const [index, state] of states.entries()) {
        if (!state.isDown || respawnTime === 0 || t + MIN_STEP < state.t + respawnTime) continue;
        const risen = standing(index, t);
        if (wouldBurn(risen)) continue;
        set(index, risen, t, { stoodAt: t, struck: null });
        log?.events.push({ t, type: 'standUp', dummy: index });
      }
    },

    take(hits, end, onHit) {
      for (const hit of hits.toSorted((a, b) => a.t - b.t)) {
        const { t, dummy: index, shieldMultiplier = 1, push, strike } = hit;
        if (dummies[index]?.isDown !== false) continue;
        onHit(hit, stateAt(index, t));
        if (dummies[index].damage === 0) firstHits[index] = t;
        const damage = lossOf(dummies[index], hit.damage, shieldMultiplier);
        const hurt = afterHit(dummies[index], t, hit.damage, shieldMultiplier);
        set(index, hurt, t, { struck: { t, push } });
        log?.events.push({ t, type: 'hit', dummy: index, damage });
        const timeToKill = t - (firstHits[index] ?? t);
        if (hurt.isDown)
          log?.events.push({
            t,
            type: 'kill',
            dummy: index,
            ...(timeToKill > 0 && { timeToKill: roundTo(timeToKill, MIN_STEP / 1000) }),
          });
        strike.damage += damage;
        strike.kills += Number(hurt.isDown);
      }
      dummies.forEach((dummy, index) => {
        const state = states[index] as DummyState;
        if (dummy.stopsAt <= end && isMoving(state)) set(index, dummy, dummy.stopsAt);
      });
    },

    statesAt: (t) => dummies.map((_, index) => stateAt(index, t)),

    restored(earlier, t) {
      log = null;
      const back = earlier.map(({ position, velocity, damage, isDown }, index) =>
        runningFrom(level, { ...(placed[index] as PlacedDummy), position, velocity, damage, isDown }, t),
      );
      return createCrowd(level, placed, trace, back, t);
    },
  };
}
