import { max } from 'd3-array';
import { groupBy } from '#core/base/group-by';
import { memoize } from '#core/base/memoize';
import type { Simulation } from '#core/kinds/kind';
import type { FiringInput } from '#core/kinds/volley/as-volley';
import type { End, EndReason, Impact } from '#core/kinds/volley/detector';
import type { VolleyTrace } from '#core/kinds/volley/fire';
import { harmsOf } from '#core/kinds/volley/shot';
import type { VolleyMetric } from '#core/kinds/volley/volley-metrics';
import type { Weapon } from '#core/kinds/volley/weapon';
import { CHARACTER, groundBelow } from '#core/level/character';
import type { MovingDummy } from '#core/level/dummies';
import { dummyAt } from '#core/level/dummies';
import { worldOf } from '#core/level/level';
import { axesOf } from '#core/math/rotator';
import { addScaled, horizontalDistance, type Vector } from '#core/math/vector';
import type { Preview } from '../../state/derived';
import { usePlayback } from '../../state/playback';
import type { Tint } from '../../ui/tint';
import type { PlayerStance } from '../Player';
import { type AssetEditor, assetEditor } from '../stage-edits';

export type VolleyPreview = Preview<FiringInput, Simulation<VolleyTrace, VolleyMetric>>;

/** Edits the staged volley or projectile, or the weapon that stands for both. */
export const volleyEditor = (
  preview: VolleyPreview,
  part: 'volley' | 'projectile' = 'volley',
): AssetEditor<keyof Weapon> | null =>
  assetEditor<Record<string, Weapon>, string>(
    preview as Preview<never, object>,
    preview.input.assets.weapon ? 'weapon' : part,
  );

export interface VolleyProps {
  readonly preview: VolleyPreview;
}

/** cm. A shot that flies on past this is not followed by the camera or the ruler. */
export const MAX_FRAMED = 4000;

export const ENDINGS: Readonly<
  Record<EndReason, { readonly label: string; readonly tint: Tint; readonly hollow: boolean }>
> = {
  pierces: { label: 'Stopped in a dummy', tint: 'kill', hollow: false },
  world: { label: 'Stopped by the level', tint: 'contact', hollow: false },
  sibling: { label: 'Hit a sibling', tint: 'inner', hollow: false },
  range: { label: 'Max range', tint: 'outer', hollow: true },
  lifetime: { label: 'Lifetime', tint: 'text-soft', hollow: true },
  limit: { label: 'Never ends', tint: 'inner', hollow: true },
};

export const describeEnd = ({ reason, surface }: End): string =>
  surface ? `Stopped by ${surface}` : ENDINGS[reason].label;

/** Where the shots end, by reason. */
export const endsByReason = memoize(({ shots }: VolleyTrace) =>
  Object.entries(ENDINGS).map(([reason, ending]) => ({
    ...ending,
    positions: shots.filter(({ end }) => end.reason === reason).map(({ end }) => end.position),
  })),
);

interface HitTally {
  /** Its hits and the splashes that reached it, in order. */
  readonly impacts: Impact[];
  hits: number;
  headshots: number;
  /** Those that made the hits. */
  shots: number;
}

export const hitsByDummy = memoize(({ shots }: VolleyTrace): ReadonlyMap<number, Readonly<HitTally>> => {
  const tallies = new Map<number, HitTally>();
  for (const shot of shots) {
    for (const [dummy, own] of groupBy(harmsOf(shot), (impact) => impact.dummy)) {
      const tally = tallies.get(dummy) ?? { impacts: [], hits: 0, headshots: 0, shots: 0 };
      tallies.set(dummy, tally);
      for (const impact of own) tally.impacts.push(impact);
      const hits = own.length - Number(shot.splash?.impacts.some((impact) => impact.dummy === dummy) ?? false);
      tally.hits += hits;
      tally.headshots += own.filter(({ isHeadshot }) => isHeadshot).length;
      tally.shots += Math.sign(hits);
    }
  }
  for (const { impacts } of tallies.values()) impacts.sort((a, b) => a.t - b.t);
  return tallies;
});

export const lastEndOf = memoize(({ shots }: VolleyTrace): number => max(shots, ({ end }) => end.t) ?? 0);

/** Where a dummy is at the playhead. While that waits at the outcome, it is where it was last hit. */
export const dummyNow = (trace: VolleyTrace, index: number, dummy: MovingDummy): Vector =>
  dummyAt(dummy, usePlayback.getState().time ?? hitsByDummy(trace).get(index)?.impacts.at(-1)?.t ?? lastEndOf(trace));

/** The caster stands on the ground under the origin, if that is within a body's height. */
export function casterCenter({ setup: { origin }, level }: FiringInput): Vector {
  const ground = groundBelow(worldOf(level), origin);
  return ground !== null && origin[2] - ground <= 2 * CHARACTER.halfHeight
    ? [origin[0], origin[1], ground + CHARACTER.halfHeight]
    : origin;
}

export const stanceOf = ({ input, run }: VolleyPreview): PlayerStance => ({
  center: casterCenter(input),
  aimsFrom: input.setup.origin,
  pitch: input.setup.pitch,
  yaw: input.setup.yaw,
  reach: Math.min(
    MAX_FRAMED,
    max(run.trace.shots, ({ end }) => horizontalDistance(input.setup.origin, end.position)) ?? 0,
  ),
});

export const atDummyRange = ({ setup: { origin, yaw, targetRange } }: FiringInput): Vector =>
  addScaled(origin, axesOf([0, yaw, 0]).forward, targetRange);

/** Whether a dummy of the scenario's enemy stands at Dummy Range. That enemy then needs no figure or label of its own. */
export function isRangeTaken(input: FiringInput): boolean {
  const { dummies, enemy } = input.setup;
  return dummies.some((dummy) => dummy.enemy === enemy && horizontalDistance(dummy.position, atDummyRange(input)) < 1);
}
