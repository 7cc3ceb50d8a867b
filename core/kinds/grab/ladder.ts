import { positionAt, tickCount } from '../../flight/trace';
import { distance, lerp } from '../../math/vector';
import { MIN_STEP } from '../../tolerances';
import type { Metric, SlotField } from '../kind';
import { assetIn, withAsset } from '../slots';
import { bodiesOf, slotOfBody } from './bodies';
import { toPath } from './drags';
import type { GrabInput } from './grab-setup';
import { type Grabbable, grabbableFields } from './grabbable';
import { followLag, followShare, followSpeed } from './hand';
import { gripInWorld } from './placing';

// A weight ladder is the objects of a grab in order of mass, each judged by the lag that it gives the same drag.

/** Neighbours whose lags are nearer than this ratio feel alike. It is our assumption, and a target can set another. */
export const NOTICEABLE_STEP = 1.25;

export const LADDER_METRIC = 'smallestStep';

export const ladderMetrics: Readonly<Record<string, Metric>> = {
  [LADDER_METRIC]: {
    label: 'Smallest step',
    unit: '×',
    help: 'The least ratio between the hand lags of two neighbours in weight. At 1 they feel the same.',
  },
};

/** Gives the hand lag of the saved drag at any mass. The hand feels nothing but weight, so this needs no physics. */
export function handLagByMass(input: GrabInput): (massKg: number) => number {
  const { assets, setup } = input;
  const [start, path, step] = [gripInWorld(input), toPath(setup.path), 1 / setup.tickRate];
  const heldFor = setup.releaseTime > 0 ? Math.floor((setup.releaseTime + MIN_STEP) * setup.tickRate) : Infinity;
  const ticks = path.length > 0 ? Math.min(heldFor, tickCount(setup.duration, setup.tickRate)) : 0;
  const aims = Array.from({ length: ticks }, (_, tick) => positionAt(path, (tick + 1) * step));
  return (MassKg) => {
    const speed = followSpeed(assets['grab-handle'], { GrabMode: 'Free', MassKg });
    let [hand, widest] = [start, 0];
    for (const aim of aims) {
      widest = Math.max(widest, distance(hand, aim));
      hand = lerp(hand, aim, followShare(speed, step));
    }
    return followLag(widest, speed, step);
  };
}

export interface Rung {
  /** The number of its object. */
  readonly body: number;
  readonly name: string;
  readonly massKg: number;
  /** cm */
  readonly lag: number;
  /** Its lag over that of the next lighter. Null for the lightest, and where the drag makes no lag. */
  readonly step: number | null;
}

/** Each asset once, the lightest first. Mass does nothing to an Axis object, so that has no place on it. */
export function rungsOf(input: GrabInput): Rung[] {
  const lagAt = handLagByMass(input);
  const seen = new Set<string>();
  const weighed = bodiesOf(input)
    .flatMap(({ grabbable: { GrabMode, MassKg: massKg } }, body) => {
      const name = input.names?.[slotOfBody(body).name] ?? (body === 0 ? 'Object' : `Prop ${body}`);
      return GrabMode === 'Free' && !seen.has(name) && seen.add(name) ? { body, name, massKg, lag: lagAt(massKg) } : [];
    })
    .sort((a, b) => a.massKg - b.massKg);
  return weighed.map((rung, index) => {
    const below = weighed[index - 1]?.lag;
    return { ...rung, step: below ? rung.lag / below : null };
  });
}

export function smallestStep(input: GrabInput): number | null {
  const steps = rungsOf(input).flatMap(({ step }) => step ?? []);
  return steps.length > 0 ? steps.reduce((least, step) => Math.min(least, step)) : null;
}

/** Whether no object has become heavier than one that it was lighter than. */
export function keepsOrder(before: GrabInput, after: GrabInput): boolean {
  const [rungs, bodies] = [rungsOf(before), bodiesOf(after)];
  const massNow = ({ body }: Rung): number => bodies[body]?.grabbable.MassKg ?? 0;
  return rungs.every((a) => rungs.every((b) => a.massKg >= b.massKg || massNow(a) <= massNow(b)));
}

const HALVINGS = 30;
/** Steps are made this much wider than they must be, so that rounding the masses does not close them again. */
const ROOM = 1.03;

/** The least mass with this much lag, or null where no mass has. */
function massWithLag(lagAt: (massKg: number) => number, lag: number): number | null {
  let [light, heavy]: [number, number] = [...grabbableFields.MassKg.limit];
  if (lagAt(heavy) < lag) return null;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = Math.sqrt(light * heavy);
    if (lagAt(middle) < lag) light = middle;
    else heavy = middle;
  }
  return heavy;
}

/** The nearest sequence that never falls, by pooling adjacent violators. A value that must stay weighs far more. */
function isotonic(values: readonly { readonly value: number; readonly weight: number }[]): number[] {
  const pools: { value: number; weight: number; count: number }[] = [];
  for (const next of values) {
    let pool = { ...next, count: 1 };
    for (let last = pools.at(-1); last && last.value > pool.value; last = pools.at(-1)) {
      const weight = last.weight + pool.weight;
      pool = {
        value: (last.value * last.weight + pool.value * pool.weight) / weight,
        weight,
        count: last.count + pool.count,
      };
      pools.pop();
    }
    pools.push(pool);
  }
  return pools.flatMap(({ value, count }) => Array<number>(count).fill(value));
}

/**
 * Keeps the order of the objects, and changes their lags as little as gives every step this ratio. Where no masses can, the
 * steps are made even and as wide as the usual masses allow.
 */
export function spacedOut(input: GrabInput, wanted: number, isFree: (field: SlotField) => boolean): GrabInput | null {
  const [rungs, lagAt] = [rungsOf(input), handLagByMass(input)];
  const { limit, slider } = grabbableFields.MassKg;
  const least = lagAt(limit[0]);
  if (least === 0) return null;
  const widestUpTo = (lag: number): number => (lag / ROOM / least) ** (1 / (rungs.length - 1)) / ROOM;
  const isInReach = widestUpTo(lagAt(limit[1])) >= wanted;
  const most = lagAt(isInReach ? limit[1] : Math.max(slider[1], rungs.at(-1)?.massKg ?? 0));
  const ratio = Math.min(wanted, widestUpTo(most));
  // By rung, the logarithm of all the steps up to it. One that is wide enough already need not get wider.
  let total = 0;
  const rises = rungs.map(({ step }) => {
    total += step === null ? 0 : Math.log(step >= ratio ? Math.min(step, ratio * ROOM) : ratio * ROOM);
    return total;
  });
  // Less its own rises, the logarithm of each lag need only be in order.
  const levels = isotonic(
    rungs.map(({ lag, body }, index) => ({
      value: Math.log(lag) - (rises[index] ?? 0),
      weight: isFree({ slot: slotOfBody(body).name, key: 'MassKg' }) ? 1 : 1e9,
    })),
  );
  const ceiling = Math.log(most / ROOM) - total;

  let spaced = input;
  for (const [index, { body, lag, massKg }] of rungs.entries()) {
    const spacedLag = Math.exp(Math.max(Math.log(least), Math.min(levels[index] ?? 0, ceiling)) + (rises[index] ?? 0));
    const MassKg = Math.abs(spacedLag / lag - 1) < 1e-6 ? massKg : massWithLag(lagAt, spacedLag);
    if (MassKg === null) return null;
    const slot = slotOfBody(body);
    spaced = withAsset(spaced, slot, { ...(assetIn(input, slot) as Grabbable), MassKg });
  }
  return spaced;
}
