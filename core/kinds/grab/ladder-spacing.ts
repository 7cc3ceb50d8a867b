import { bisect } from '../../math/bisect';
import { clamp } from '../../math/scalar';
import type { SlotField } from '../kind';
import { assetIn, withAsset } from '../slots';
import { bodiesOf, slotOfBody } from './bodies';
import { grabHandleKind } from './grab-handle';
import type { GrabInput } from './grab-setup';
import { withHandle } from './grab-setup';
import { type Grabbable, grabbableFields } from './grabbable';
import { followingByMass, type HandResponse, type Rung, rungsOf } from './ladder';

// Finds masses that a player can tell apart, and that leave each object what it was: as liftable, and as light or heavy
// among the others.

type Follow = (massKg: number) => HandResponse;

/** kg. Spacing never goes past the masses that a designer has in use, or can drag to. */
const heaviestIn = ({ setup }: GrabInput, rungs: readonly Rung[]): number =>
  Math.max(grabbableFields.MassKg.slider[1], setup.liftLimitKg, rungs.at(-1)?.massKg ?? 0);

const canLift = ({ setup }: GrabInput, massKg: number): boolean =>
  setup.liftLimitKg === 0 || massKg <= setup.liftLimitKg;

/** The objects keep their order and their side of Lift Limit, and none that the drag held is now dropped. */
export function keepsCharacter(before: GrabInput, after: GrabInput): boolean {
  const [rungs, bodies] = [rungsOf(before), bodiesOf(after)];
  const [followed, follows] = [followingByMass(before), followingByMass(after)];
  const massNow = ({ body }: Rung): number => bodies[body]?.grabbable.MassKg ?? 0;
  return rungs.every(
    (rung) =>
      rungs.every((other) => rung.massKg >= other.massKg || massNow(rung) <= massNow(other)) &&
      massNow(rung) <= heaviestIn(before, rungs) &&
      canLift(before, rung.massKg) === canLift(after, massNow(rung)) &&
      (!followed(rung.massKg).isHeld || follows(massNow(rung)).isHeld),
  );
}

const HALVINGS = 24;
/** Steps and bounds are given this much more room than they need, so that rounding the masses does not use it up. */
const ROOM = 1.03;

/** The greatest amount from `low` to `high` for which a test holds, if it holds up to some amount and not beyond. */
const greatest = (low: number, high: number, holds: (amount: number) => boolean): number =>
  holds(high) ? high : bisect(low, high, HALVINGS, holds, (a, b) => Math.sqrt(a * b));

/** The nearest sequence that never falls, by pooling adjacent violators. */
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

/** One rung's choices. Lags are logarithms here, so that a ratio is a difference. */
interface Leeway {
  readonly masses: readonly [lightest: number, heaviest: number];
  readonly lags: readonly [least: number, most: number];
  readonly lag: number;
  /** What moving its lag costs. A heavy object's lag hardly grows any more, so that takes a great change of mass. */
  readonly weight: number;
}

/** The weight of a rung that must stay. */
const IMMOVABLE = 1e9;

function leewayOf(input: GrabInput, follow: Follow, massKg: number, masses: Leeway['masses']): Leeway {
  const lagAt = (kg: number): number => Math.log(follow(kg).lag);
  const felt = Math.max(massKg, input.assets['grab-handle'].ReferenceMassKg);
  const slope = (lagAt(felt * ROOM) - lagAt(felt)) / Math.log(ROOM);
  return {
    masses,
    lags: [lagAt(masses[0]), lagAt(masses[1])],
    lag: lagAt(massKg),
    weight: masses[0] === masses[1] ? IMMOVABLE : Math.min(IMMOVABLE, 1 / slope ** 2),
  };
}

/** The nearest lags that are each this ratio above the last, or null where the rungs have no room for them. */
function lagsWithStep(leeways: readonly Leeway[], ratio: number): number[] | null {
  // By rung, all the steps up to it. One that is wide enough already need not get wider.
  let total = 0;
  const rungs = leeways.map((leeway, index) => {
    const step = leeway.lag - (leeways[index - 1]?.lag ?? leeway.lag);
    if (index > 0) total += Math.min(step >= Math.log(ratio) ? step : Infinity, Math.log(ratio * ROOM));
    return { ...leeway, rise: total };
  });
  // Less its own rise, each lag need only be in order.
  const levels = isotonic(rungs.map(({ lag, rise, weight }) => ({ value: lag - rise, weight })));
  const lags = rungs.flatMap(({ rise }, index) => {
    const floor = Math.max(...rungs.slice(0, index + 1).map((below) => below.lags[0] - below.rise));
    const ceiling = Math.min(...rungs.slice(index).map((above) => above.lags[1] - above.rise));
    return floor <= ceiling + 1e-9 ? clamp(levels[index] ?? 0, floor, ceiling) + rise : [];
  });
  return lags.length === rungs.length ? lags : null;
}

interface Spacing {
  readonly input: GrabInput;
  /** The step that it gives. */
  readonly ratio: number;
  /** The sum of the squared logarithms of each change. */
  readonly cost: number;
}

function spacingAt(before: GrabInput, ReferenceMassKg: number, wanted: number, isFree: (field: SlotField) => boolean) {
  const handle = before.assets['grab-handle'];
  const input = withHandle(before, { ReferenceMassKg });
  const [rungs, followed, follow] = [rungsOf(before), followingByMass(before), followingByMass(input)];
  const [[lightest], heaviest] = [grabbableFields.MassKg.limit, heaviestIn(before, rungs)];
  const { liftLimitKg } = before.setup;
  const heaviestHeld = greatest(lightest, heaviest, (massKg) => follow(massKg * ROOM).isHeld);

  const leeways = rungs.map(({ body, massKg }) => {
    if (!isFree({ slot: slotOfBody(body).name, key: 'MassKg' }))
      return leewayOf(input, follow, massKg, [massKg, massKg]);
    const [least, most] = canLift(before, massKg)
      ? [lightest, liftLimitKg || heaviest]
      : [Math.min(massKg, liftLimitKg * ROOM), heaviest];
    return leewayOf(input, follow, massKg, [least, followed(massKg).isHeld ? Math.min(most, heaviestHeld) : most]);
  });
  const ratio = greatest(1, wanted, (step) => lagsWithStep(leeways, step) !== null);
  const lags = lagsWithStep(leeways, ratio);
  if (!lags) return null;

  let spacing: Spacing = { input, ratio, cost: Math.log(ReferenceMassKg / handle.ReferenceMassKg) ** 2 };
  for (const [index, { body, massKg }] of rungs.entries()) {
    const [{ lag, masses }, spacedLag, slot] = [leeways[index] as Leeway, lags[index] ?? 0, slotOfBody(body)];
    if (Math.abs(spacedLag - lag) < 1e-6) continue;
    const MassKg = greatest(...masses, (kg) => Math.log(follow(kg).lag) <= spacedLag + 1e-9);
    spacing = {
      input: withAsset(spacing.input, slot, { ...(assetIn(input, slot) as Grabbable), MassKg }),
      ratio,
      cost: spacing.cost + Math.log(MassKg / massKg) ** 2,
    };
  }
  return keepsCharacter(before, spacing.input) ? spacing : null;
}

/** Reference Mass is tried at these multiples of itself. */
const MULTIPLES = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.2, 1.5, 2, 3, 5, 10];

/**
 * Changes the masses, and Reference Mass if that is free, as little as gives every step this ratio. Where nothing can, the
 * steps are made as wide as they can be.
 */
export function spacedOut(input: GrabInput, wanted: number, isFree: (field: SlotField) => boolean): GrabInput | null {
  if (rungsOf(input).some(({ lag }) => lag === 0)) return null;
  const { ReferenceMassKg } = input.assets['grab-handle'];
  const others = isFree({ slot: grabHandleKind.id, key: 'ReferenceMassKg' })
    ? MULTIPLES.map((times) => clamp(ReferenceMassKg * times, ...grabHandleKind.fields.ReferenceMassKg.limit))
    : [];
  const [best] = [ReferenceMassKg, ...others]
    .flatMap((massKg) => spacingAt(input, massKg, wanted, isFree) ?? [])
    .sort((a, b) => b.ratio - a.ratio || a.cost - b.cost);
  return best?.input ?? null;
}
