import { bisectRight, cumsum, pairs, range } from 'd3-array';
import { memo, type ReactNode } from 'react';
import { atMost } from '#core/base/at-most';
import { sameData } from '#core/base/json';
import type { PathPoint } from '#core/flight/trace';
import { positionAt } from '#core/flight/trace';
import { dummiesOf, type PlacedDummy } from '#core/kinds/enemy';
import { asVolley } from '#core/kinds/volley/as-volley';
import type { VolleyTrace } from '#core/kinds/volley/fire';
import { feetOf, groundBelow } from '#core/level/character';
import { dummyAt, isMoving } from '#core/level/dummies';
import { type Level, meshesIn, worldOf } from '#core/level/level';
import type { Vector } from '#core/math/vector';
import { horizontalDistance, subtract } from '#core/math/vector';
import { Dots } from '../../scene/Dots';
import type { FigurePose } from '../../scene/Figure';
import { Lines, type Segment, segmentsAlong } from '../../scene/Lines';
import { reactionTo } from '../../scene/reactions';
import { Shown } from '../../scene/Shown';
import { usePlayback } from '../../state/playback';
import { DummyFigure } from '../DummyFigure';
import { JudgedEnemy } from '../JudgedEnemy';
import { PlayerFigure, useFirstPerson } from '../Player';
import { patternGrips } from './pattern-grips';
import { Glows, ShotsInFlight } from './ShotsInFlight';
import {
  atDummyRange,
  dummyNow,
  ENDINGS,
  endsByReason,
  hitsByDummy,
  isRangeTaken,
  lastEndOf,
  stanceOf,
  type VolleyProps,
} from './volley-preview';
import { Splashes, SpreadCone } from './WeaponMarks';

const linesOf = (paths: readonly (readonly PathPoint[])[]): Segment[] =>
  paths.flatMap((path) => segmentsAlong(path.map(({ position }) => position)));

export function VolleyScene({ preview }: VolleyProps): ReactNode {
  const { setup, assets } = asVolley(preview.input);
  const { trace } = preview.run;
  const firstPerson = useFirstPerson();
  const isParked = usePlayback(isAtOutcome);
  const dummies = dummiesOf(preview.input);
  const runs = dummies
    .filter(isMoving)
    .map(
      (dummy): Segment => [
        feetOf(dummy.position, dummy.capsule),
        feetOf(dummyAt(dummy, lastEndOf(trace)), dummy.capsule),
      ],
    );

  return (
    <>
      <PlayerFigure stance={stanceOf(preview)} arm={() => 85 + setup.pitch} />
      <Shown as="paths">
        <Traces trace={trace} isStriped={!assets.weapon} />
      </Shown>
      <Shown as="dropLines">
        <GroundTracks trace={trace} level={preview.input.level} />
      </Shown>
      <Shown as="guides">
        {!firstPerson &&
          patternGrips(preview.input).map(({ field, tint, guide }) => (
            <Lines key={field} segments={segmentsAlong(guide)} tint={tint} opacity={0.6} />
          ))}
        {!firstPerson && <SpreadCone preview={preview} />}
        <Lines segments={runs} tint="dummy" width={1.5} opacity={0.7} />
        {!isRangeTaken(preview.input) && (
          <JudgedEnemy preview={preview} spot={atDummyRange(preview.input)} facing={setup.origin} faint />
        )}
      </Shown>
      {dummies.map((dummy, index) => (
        <Dummy key={index} preview={preview} index={index} dummy={dummy} />
      ))}
      <Splashes preview={preview} />
      <InFlight
        shots={isParked ? NONE : trace.shots}
        clientPaths={isParked ? NONE : trace.clientPaths}
        radius={assets.projectile.SweepRadius}
      />
    </>
  );
}

const NONE = [] as const;

const isAtOutcome = ({ time }: { readonly time: number | null }): boolean => time === null;

/** Nothing is in the air while the playhead waits, so a drag then renders none of this. */
const InFlight = memo(function InFlight({
  shots,
  clientPaths,
  radius,
}: Pick<VolleyTrace, 'shots' | 'clientPaths'> & { readonly radius: number }): ReactNode {
  const glows = shots.flatMap(({ path, impacts, end }) => [
    ...path.slice(0, 1),
    ...impacts,
    ...(ENDINGS[end.reason].hollow ? [] : [end]),
  ]);
  return (
    <>
      <ShotsInFlight paths={shots.map(({ path }) => path)} radius={radius} tint="path" />
      <ShotsInFlight paths={clientPaths} radius={radius} tint="client" />
      <Glows events={glows} tint="outer" />
    </>
  );
});

/** Each sort of mark is one draw call, whatever the Count. */
const Traces = memo(function Traces({
  trace,
  isStriped,
}: {
  readonly trace: VolleyTrace;
  /** Every second volley has another colour. */
  readonly isStriped: boolean;
}): ReactNode {
  const { shots, clientPaths } = trace;
  // Many lines are drawn thinner and fainter, so that their density shows.
  const crowd = Math.min(1, 5 / Math.sqrt(shots.length));
  const isParked = usePlayback(isAtOutcome);
  const opacity = (isParked ? 0.9 : 0.2) * crowd ** 1.3;
  const dot = (size: number): number => (shots.length > 64 ? 0.45 * size : size);
  const ofVolleys = (parity: number): Segment[] =>
    linesOf(shots.filter(({ volley }) => (isStriped ? volley % 2 : 0) === parity).map(({ path }) => path));
  const pierces = shots.flatMap(({ impacts, end }) => (end.reason === 'pierces' ? impacts.slice(0, -1) : impacts));
  const appearances = clientPaths.flatMap((path) => path.slice(0, 1));
  return (
    <>
      <Lines segments={linesOf(clientPaths)} tint="client" width={1 + crowd} beneath opacity={opacity} throughWalls />
      <Lines segments={ofVolleys(0)} tint="path" width={1 + crowd} opacity={opacity} throughWalls />
      <Lines segments={ofVolleys(1)} tint="dummy" width={1 + crowd} opacity={opacity} throughWalls />
      <group visible={isParked}>
        <Dots points={shots.map(({ origin }) => origin)} tint="blast" size={dot(5)} />
        <Dots points={appearances.map(({ position }) => position)} tint="client" size={dot(9)} hollow />
        <Dots points={pierces.map(({ position }) => position)} tint="kill" size={dot(9)} hollow />
        {endsByReason(trace).map(({ label, tint, hollow, positions }) => (
          <Dots key={label} points={positions} tint={tint} size={dot(8)} hollow={hollow} />
        ))}
      </group>
    </>
  );
});

/** More shots than this would only darken the whole ground. */
const MOST_TRACKS = 48;
const TRACK_POINTS = 16;
/** cm */
const TRACK_LIFT = 1;

/** The shadow of each path on the ground below it, and a post under its end. */
const GroundTracks = memo(function GroundTracks({
  trace,
  level,
}: {
  readonly trace: VolleyTrace;
  readonly level: Level;
}): ReactNode {
  const world = worldOf(level);
  const below = (point: Vector): Vector | null => {
    const ground = groundBelow(world, point);
    return ground === null ? null : [point[0], point[1], ground + TRACK_LIFT];
  };
  const shots = atMost(MOST_TRACKS, trace.shots);
  const tracks = shots.flatMap(({ path, firedAt, end }) => {
    // Over nothing but floor, the path's own points are enough.
    const isPlain = path.length <= TRACK_POINTS && level.boxes.length + meshesIn(level).length === 0;
    const spots = isPlain
      ? path.map(({ position }) => below(position))
      : range(TRACK_POINTS + 1).map((step) =>
          below(positionAt(path, firedAt + ((end.t - firedAt) * step) / TRACK_POINTS)),
        );
    // A track breaks where the ground steps up or down.
    return pairs(spots).flatMap(([from, to]): Segment[] =>
      from && to && Math.abs(from[2] - to[2]) < 0.3 * horizontalDistance(from, to) ? [[from, to]] : [],
    );
  });
  const posts = shots.map(({ end: { position } }): Segment => [position, below(position) ?? position]);
  return (
    <>
      <Lines segments={tracks} tint="surface-sunken" width={1.5} opacity={0.3} beneath />
      <Lines segments={posts} tint="path" opacity={0.35} />
    </>
  );
});

type DummyProps = VolleyProps & { readonly index: number; readonly dummy: PlacedDummy };

/** What a dummy's figure shows. A runner's goes by the whole run. */
const fateOf = ({ preview: { input, run }, index, dummy }: DummyProps): unknown => [
  dummy,
  input.setup.origin,
  isMoving(dummy) ? run.trace : [run.trace.killedAt[index], hitsByDummy(run.trace).get(index)],
];

/** It flinches at each hit. */
const Dummy = memo(
  function Dummy({ preview, index, dummy }: DummyProps): ReactNode {
    const { trace } = preview.run;
    const { origin } = preview.input.setup;

    const impacts = hitsByDummy(trace).get(index)?.impacts ?? [];
    const [times, losses] = [impacts.map(({ t }) => t), cumsum(impacts, ({ damage }) => damage)];
    const diesAt = trace.killedAt[index] ?? Infinity;
    const hitsSoFar = (): number => bisectRight(times, usePlayback.getState().time ?? Infinity);

    function pose(): Omit<FigurePose, 'yaw'> {
      const { time } = usePlayback.getState();
      const lastHit = times[hitsSoFar() - 1];
      const center = dummyNow(trace, index, dummy);
      if (lastHit === undefined) return { center, tint: 'dummy' };
      // A killed dummy may go on stopping shots, so the figure falls only after the last hit.
      const isDead = diesAt <= lastHit;
      const reaction =
        time !== null && reactionTo(time - lastHit, subtract(center, origin), isDead && lastHit === times.at(-1));
      return { center, tint: isDead ? 'kill' : 'outer', ...reaction };
    }

    return <DummyFigure dummy={dummy} attacker={origin} pose={pose} damage={() => losses[hitsSoFar() - 1] ?? 0} />;
  },
  (before, now) => sameData(fateOf(before), fateOf(now)),
);
