import { max, sum, ticks } from 'd3-array';
import { atMost } from '#core/base/at-most';
import { memoize } from '#core/base/memoize';
import { type PathPoint, pathOf, positionAt } from '#core/flight/trace';
import type { Exposure } from '#core/kinds/blast';
import type { Area } from '#core/kinds/grenade/area';
import { type Cause, hasTrigger } from '#core/kinds/grenade/fuse';
import type { ThrowContact, ThrowInput, ThrowTrace } from '#core/kinds/grenade/throw';
import type { ThrowMetric } from '#core/kinds/grenade/throw-metrics';
import type { Simulation } from '#core/kinds/kind';
import { centerFromEye } from '#core/level/character';
import { axesOf } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { addScaled, horizontalDistance, type Vector } from '#core/math/vector';
import { FLASH_TIME } from '../../scene/BlastBurst';
import type { Preview } from '../../state/derived';
import { usePlayback } from '../../state/playback';
import type { Tint } from '../../ui/tint';
import type { PlayerStance } from '../Player';

export type ThrowPreview = Preview<ThrowInput, Simulation<ThrowTrace, ThrowMetric>>;

export interface ThrowProps {
  readonly preview: ThrowPreview;
  /** s on the timeline. By default 0. */
  readonly releasedAt?: number;
}

export const OUTCOME_TINTS: Readonly<Record<Exposure['outcome'], Tint>> = {
  killed: 'kill',
  hurt: 'outer',
  unhurt: 'dummy',
  down: 'dummy',
  blocked: 'dummy',
  'out-of-range': 'dummy',
};

/** s since a throw's blast, at the playhead. Null while the playhead waits, and the whole outcome is shown. */
export function sinceBlast({ end }: ThrowTrace, releasedAt: number): number | null {
  const { time } = usePlayback.getState();
  return time === null ? null : time - releasedAt - end.t;
}

/** More than a screen can tell apart. A long fuse at a high tick rate has far more. */
const MAX_PATH_POINTS = 2000;
const MAX_MARKED_CONTACTS = 100;

/** A slide makes a contact on every tick. Those are marked only where they are heard. */
export const markedContacts = memoize(({ contacts }: ThrowTrace): ThrowContact[] =>
  contacts.filter(({ sliding, sound }) => sound || !sliding).slice(0, MAX_MARKED_CONTACTS),
);

export const drawnPath = memoize((trace: ThrowTrace): PathPoint[] => {
  const moving = trace.samples.filter(({ t }) => trace.ride || t <= (trace.rest?.t ?? Infinity));
  const kept = atMost(MAX_PATH_POINTS, moving);
  return pathOf([...kept, trace.end], trace.contacts.length > MAX_PATH_POINTS ? markedContacts(trace) : trace.contacts);
});

/** About `count` round times, between the release and the end of the motion. */
export function roundTimes({ end, rest }: ThrowTrace, count: number): number[] {
  const last = (rest ?? end).t;
  return ticks(0, last, count).filter((t) => t > 0 && t < last);
}

/** The drawn path, parted where the grenade is armed. One that never is has nothing in its second part. */
export const pathByArming = memoize((trace: ThrowTrace): readonly [unarmed: PathPoint[], armed: PathPoint[]] => {
  const [path, { armedAt }] = [drawnPath(trace), trace];
  if (armedAt === 0) return [[], path];
  if (armedAt === null) return [path, []];
  const arming = { t: armedAt, position: positionAt(path, armedAt) };
  return [
    [...path.filter(({ t }) => t < armedAt), arming],
    [arming, ...path.filter(({ t }) => t > armedAt)],
  ];
});

const CAUSES: Readonly<Record<Cause, string>> = {
  timer: 'Blast by the timer',
  cook: 'Blast in the hand',
  impact: 'Blast on impact',
  pawn: 'Blast on a dummy',
  rest: 'Blast at rest',
};

/** How a throw ends, in a few words. The timer is named only where something else could have set it off. */
export function endingName({ input, run: { trace } }: ThrowPreview): string {
  if (trace.end.isCutShort) return 'Rigid body: not previewed further';
  if (!trace.detonation) return trace.armedAt === null ? 'Dud, never armed' : 'Dud';
  const { airburst, cause } = trace.detonation;
  return airburst ? 'Airburst' : cause === 'timer' && !hasTrigger(input.assets.grenade) ? 'Blast' : CAUSES[cause];
}

export const lookOf = ({ damagePerSecond }: Pick<Area, 'damagePerSecond'>): { name: string; tint: Tint } =>
  damagePerSecond > 0 ? { name: 'Fire', tint: 'fire' } : { name: 'Smoke', tint: 'smoke' };

/** s from the release, until nothing of the throw is left to see. */
export const lastsUntil = ({ end, area }: ThrowTrace): number => Math.max(end.t, area?.to ?? 0) + FLASH_TIME;

/** What a dummy has taken by this time from the release, before its shield has any say. */
export function damageBy({ end, exposures, area }: ThrowTrace, dummy: number, t: number): number {
  const { spans = [], damage = 0 } = area?.burns[dummy] ?? {};
  const timeIn = (until: number): number => sum(spans, ([from, to]) => clamp(until, from, to) - from);
  return t < end.t ? 0 : (exposures[dummy]?.damage ?? 0) + (damage && (damage * timeIn(t)) / timeIn(Infinity));
}

/** What came of a throw for one dummy, and when: the moment of its death, or else of the last harm to it. */
export function fateOf(
  { end, exposures, area }: ThrowTrace,
  dummy: number,
): { t: number; outcome: Exposure['outcome'] } {
  const burn = area?.burns[dummy];
  const outcome = exposures[dummy]?.outcome ?? 'unhurt';
  if (!burn?.damage || outcome === 'killed') return { t: end.t, outcome };
  return { t: burn.killedAt ?? burn.spans.at(-1)?.[1] ?? end.t, outcome: burn.killedAt === null ? 'hurt' : 'killed' };
}

export const stanceOf = ({ input: { setup }, run: { trace } }: ThrowPreview): PlayerStance => ({
  center: centerFromEye(setup.eye),
  aimsFrom: setup.eye,
  pitch: setup.pitch,
  yaw: setup.yaw,
  reach: max(drawnPath(trace), ({ position }) => horizontalDistance(setup.eye, position)) ?? 0,
});

/** cm. An enemy that no blast kills stands this far from it. */
const BESIDE_BLAST = 120;

/** To the thrower's right of the blast, as far out as it kills. */
export const killEdgeOf = ({ input, run }: ThrowPreview): Vector =>
  addScaled(run.trace.end.position, axesOf([0, input.setup.yaw, 0]).right, run.metrics.killRadius ?? BESIDE_BLAST);
