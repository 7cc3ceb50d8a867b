import { tickCount } from '../../flight/trace';
import { MIN_STEP } from '../../math/tolerances';
import { distance, lerp } from '../../math/vector';
import type { Metric } from '../kind';
import { bodiesOf, slotOfBody } from './bodies';
import { controlsOf } from './drags';
import type { GrabInput } from './grab-setup';
import { followLag, followShare, followSpeed } from './hand';
import { gripInWorld } from './placing';
import { breakRange } from './rig';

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

/** How the hand follows the saved drag with some mass in it. */
export interface HandResponse {
  /** cm */
  readonly lag: number;
  /** It stays within Break Distance. */
  readonly isHeld: boolean;
}

/** The hand feels nothing but weight, so this needs no physics. */
export function followingByMass(input: GrabInput): (massKg: number) => HandResponse {
  const { assets, setup } = input;
  const [start, step] = [gripInWorld(input), 1 / setup.tickRate];
  const controlAt = controlsOf(setup, start);
  const heldFor = setup.releaseTime > 0 ? Math.floor((setup.releaseTime + MIN_STEP) * setup.tickRate) : Infinity;
  const ticks = setup.path.length > 0 ? Math.min(heldFor, tickCount(setup.duration, setup.tickRate)) : 0;
  const controls = Array.from({ length: ticks }, (_, tick) => controlAt((tick + 1) * step));
  const range = breakRange({ eye: setup.eye, point: start }, input);
  return (MassKg) => {
    const speed = followSpeed(assets['grab-handle'], { GrabMode: 'Free', MassKg });
    let [hand, widest, isHeld] = [start, 0, true];
    for (const { aim, eye } of controls) {
      widest = Math.max(widest, distance(hand, aim));
      hand = lerp(hand, aim, followShare(speed, step));
      isHeld &&= distance(eye, hand) <= range;
    }
    return { lag: followLag(widest, speed, step), isHeld };
  };
}

export function handLagByMass(input: GrabInput): (massKg: number) => number {
  const follow = followingByMass(input);
  return (massKg) => follow(massKg).lag;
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
