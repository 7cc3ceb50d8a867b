import { max } from 'd3-array';
import type { Simulation } from '#core/kinds/kind';
import type { End, EndReason } from '#core/kinds/volley/detector';
import type { VolleyTrace } from '#core/kinds/volley/fire';
import type { VolleyMetric } from '#core/kinds/volley/volley-metrics';
import type { VolleyInput } from '#core/kinds/volley/volley-setup';
import { CHARACTER, groundBelow } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { horizontalDistance, type Vector } from '#core/math/vector';
import { memoize } from '#core/memoize';
import type { Preview } from '../../state/derived';
import type { Tint } from '../../ui/tint';
import type { Stance } from '../Player';

export type VolleyPreview = Preview<VolleyInput, Simulation<VolleyTrace, VolleyMetric>>;

export interface VolleyProps {
  readonly preview: VolleyPreview;
}

/** cm. A shot that flies on past this is not followed by the camera or the ruler. */
export const MAX_FRAMED = 4000;

export const ENDINGS: Readonly<
  Record<EndReason, { readonly label: string; readonly tint: Tint; readonly hollow: boolean }>
> = {
  pierces: { label: 'Out of pierces', tint: 'kill', hollow: false },
  world: { label: 'Blocked', tint: 'contact', hollow: false },
  sibling: { label: 'Hit a sibling', tint: 'inner', hollow: false },
  range: { label: 'Max range', tint: 'outer', hollow: true },
  lifetime: { label: 'Lifetime', tint: 'text-soft', hollow: true },
  limit: { label: 'Never ends', tint: 'inner', hollow: true },
};

export const describeEnd = ({ reason, surface }: End): string =>
  surface ? `${ENDINGS[reason].label} by ${surface}` : ENDINGS[reason].label;

/** Where the shots end, for each reason that any does. */
export const endsByReason = memoize(({ shots }: VolleyTrace) =>
  Object.entries(ENDINGS).map(([reason, ending]) => ({
    ...ending,
    positions: shots.filter(({ end }) => end.reason === reason).map(({ end }) => end.position),
  })),
);

export const hitsByDummy = memoize(
  ({ shots }: VolleyTrace): ReadonlyMap<number, { readonly hits: number; readonly shots: number }> => {
    const tally = new Map<number, { hits: number; shots: number }>();
    for (const { hits } of shots) {
      hits.forEach((dummy, index) => {
        const before = tally.get(dummy) ?? { hits: 0, shots: 0 };
        tally.set(dummy, { hits: before.hits + 1, shots: before.shots + Number(hits.indexOf(dummy) === index) });
      });
    }
    return tally;
  },
);

/** The caster stands on the ground under the origin, if that is within a body's height. */
export function casterCenter({ setup: { origin }, level }: VolleyInput): Vector {
  const ground = groundBelow(worldOf(level), origin);
  return ground !== null && origin[2] - ground <= 2 * CHARACTER.halfHeight
    ? [origin[0], origin[1], ground + CHARACTER.halfHeight]
    : origin;
}

export const stanceOf = ({ input, run }: VolleyPreview): Stance => ({
  center: casterCenter(input),
  aimsFrom: input.setup.origin,
  pitch: input.setup.pitch,
  yaw: input.setup.yaw,
  reach: Math.min(
    MAX_FRAMED,
    max(run.trace.shots, ({ end }) => horizontalDistance(input.setup.origin, end.position)) ?? 0,
  ),
});
