import { distance, dot, subtract, unit } from '../../math/vector';
import type { GrabSample } from './rig';

/** cm. Within this of where it ends up, an object has settled. */
const SETTLED = 1;
/** s. It must have stayed there this long, or it may only be passing. */
const STAYS = 0.25;

export type Feel = Readonly<
  Record<
    'handLag' | 'contactLag' | 'maxLag' | 'settleTime' | 'overshoot' | 'sag' | 'dropTime' | 'dropDistance',
    number | null
  >
>;

/** cm. The lag that weight alone causes. */
export const handLagOf = ({ handLag }: Pick<GrabSample, 'handLag'>): number => handLag;

/** cm. How far contact, swing and sag keep the grab point from the hand. */
export const contactLagOf = ({ hand, point }: Pick<GrabSample, 'hand' | 'point'>): number => distance(hand, point);

/** cm. The total at a tick's end, whatever its cause. */
const lagOf = ({ aim, point }: Pick<GrabSample, 'aim' | 'point'>): number => distance(aim, point);

/** The samples up to the moment that the hand opens. */
export function whileHeld<Sample extends Pick<GrabSample, 'state'>>(samples: readonly Sample[]): readonly Sample[] {
  const opened = samples.findIndex(({ state }) => state !== 'held');
  return opened < 0 ? samples : samples.slice(0, samples[opened]?.state === 'dropped' ? opened + 1 : opened);
}

/** How a drag felt, in numbers. Settling, overshoot and sag are of the aim's last move, and need it to have ended. */
export function feelOf(samples: readonly GrabSample[]): Feel {
  const held = whileHeld(samples);
  const [first, last] = [held[0], held.at(-1)];
  const dropped = last?.state === 'dropped' ? last : null;
  const widest = (gapOf: (sample: GrabSample) => number): number =>
    held.reduce((most, sample) => Math.max(most, gapOf(sample)), 0);
  const feel = {
    handLag: widest(handLagOf),
    contactLag: widest(contactLagOf),
    maxLag: widest(lagOf),
    dropTime: dropped?.t ?? null,
    dropDistance: dropped && first ? distance(first.point, dropped.point) : null,
    settleTime: null,
    overshoot: null,
    sag: null,
  };
  const lastMove = held.findLastIndex(({ aim }) => last && distance(aim, last.aim) > 0);
  const [from, stop] = [held[lastMove], held[lastMove + 1]];
  if (!last || !stop || dropped) return feel;

  const since = held.slice(lastMove + 1);
  const unsettled = since.findLastIndex(({ point }) => distance(point, last.point) > SETTLED);
  const settledAt = since[unsettled + 1]?.t ?? last.t;
  if (last.t - settledAt < STAYS) return feel;
  const heading = unit(subtract(last.aim, from?.aim ?? last.aim));
  return {
    ...feel,
    settleTime: settledAt - stop.t,
    overshoot: since.reduce((most, { point }) => Math.max(most, dot(subtract(point, last.point), heading)), 0),
    sag: last.value === undefined ? last.aim[2] - last.point[2] : null,
  };
}
