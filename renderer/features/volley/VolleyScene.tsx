import { useFrame } from '@react-three/fiber';
import { memo, type ReactNode, useMemo, useRef } from 'react';
import type { Group } from 'three';
import type { PathPoint } from '#core/flight/trace';
import type { VolleyTrace } from '#core/kinds/volley/fire';
import { feetOf } from '#core/level/character';
import type { MovingDummy } from '#core/level/dummies';
import { dummyAt } from '#core/level/dummies';
import { yawOf } from '#core/math/rotator';
import { length, subtract } from '#core/math/vector';
import { toScene } from '../../scene/coordinates';
import { Dots } from '../../scene/Dots';
import { Figure } from '../../scene/Figure';
import { Lines, type Segment, segmentsAlong } from '../../scene/Lines';
import { PlayerFigure, useFirstPerson } from '../Player';
import { patternGrips } from './pattern-grips';
import { ShotsInFlight } from './ShotsInFlight';
import { dummyNow, endsByReason, hitsByDummy, lastEndOf, stanceOf, type VolleyProps } from './volley-preview';

const linesOf = (paths: readonly (readonly PathPoint[])[]): Segment[] =>
  paths.flatMap((path) => segmentsAlong(path.map(({ position }) => position)));

export function VolleyScene({ preview }: VolleyProps): ReactNode {
  const { setup, assets } = preview.input;
  const { trace } = preview.run;
  const firstPerson = useFirstPerson();
  const paths = useMemo(() => trace.shots.map(({ path }) => path), [trace]);
  const runs = setup.dummies
    .filter(({ velocity }) => length(velocity) > 0)
    .map((dummy): Segment => [feetOf(dummy.position), feetOf(dummyAt(dummy, lastEndOf(trace)))]);

  return (
    <>
      <PlayerFigure stance={stanceOf(preview)} />
      <Traces trace={trace} />
      {!firstPerson &&
        patternGrips(preview.input).map(({ field, tint, guide }) => (
          <Lines key={field} segments={segmentsAlong(guide)} tint={tint} opacity={0.6} />
        ))}
      <Lines segments={runs} tint="dummy" width={1.5} opacity={0.7} />
      {setup.dummies.map((dummy, index) => (
        <Dummy key={index} preview={preview} index={index} dummy={dummy} />
      ))}
      <ShotsInFlight paths={paths} radius={assets.projectile.SweepRadius} tint="blast" />
      <ShotsInFlight paths={trace.clientPaths} radius={assets.projectile.SweepRadius} tint="client" ghost />
    </>
  );
}

/** Each sort of mark is one draw call, whatever the Count. */
const Traces = memo(function Traces({ trace }: { readonly trace: VolleyTrace }): ReactNode {
  const { shots, clientPaths } = trace;
  // Many lines are drawn thinner and fainter, so that their density shows.
  const crowd = Math.min(1, 5 / Math.sqrt(shots.length));
  const dot = (size: number): number => (shots.length > 64 ? 0.45 * size : size);
  const ofVolleys = (parity: number): Segment[] =>
    linesOf(shots.filter(({ volley }) => volley % 2 === parity).map(({ path }) => path));
  const pierces = shots.flatMap(({ impacts, end }) => (end.reason === 'pierces' ? impacts.slice(0, -1) : impacts));
  const appearances = clientPaths.flatMap((path) => path.slice(0, 1));
  return (
    <>
      <Lines
        segments={linesOf(clientPaths)}
        tint="client"
        width={1 + crowd}
        beneath
        opacity={0.9 * crowd ** 1.3}
        throughWalls
      />
      <Lines segments={ofVolleys(0)} tint="path" width={1 + crowd} opacity={0.9 * crowd ** 1.3} throughWalls />
      <Lines segments={ofVolleys(1)} tint="dummy" width={1 + crowd} opacity={0.8 * crowd ** 1.3} throughWalls />
      <Dots points={shots.map(({ origin }) => origin)} tint="blast" size={dot(6)} />
      <Dots points={appearances.map(({ position }) => position)} tint="client" size={dot(9)} hollow />
      <Dots points={pierces.map(({ position }) => position)} tint="kill" size={dot(11)} hollow />
      {endsByReason(trace).map(({ label, tint, hollow, positions }) => (
        <Dots key={label} points={positions} tint={tint} size={dot(10)} hollow={hollow} />
      ))}
    </>
  );
});

/** One that moves is drawn where it is at the playhead, and faintly where it starts, under its handle. */
function Dummy({
  preview,
  index,
  dummy,
}: VolleyProps & { readonly index: number; readonly dummy: MovingDummy }): ReactNode {
  const { trace } = preview.run;
  const figure = useRef<Group>(null);
  useFrame(() => figure.current?.position.copy(toScene(feetOf(dummyNow(trace, index, dummy)))));
  const moves = length(dummy.velocity) > 0;
  const yaw = yawOf(moves ? dummy.velocity : subtract(preview.input.setup.origin, dummy.position));
  return (
    <>
      <Figure ref={figure} center={dummy.position} yaw={yaw} tint={hitsByDummy(trace).has(index) ? 'kill' : 'dummy'} />
      {moves && <Figure center={dummy.position} yaw={yaw} tint="dummy" faint />}
    </>
  );
}
