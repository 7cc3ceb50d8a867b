import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import type { Group } from 'three';
import { positionAt } from '#core/flight/trace';
import { fullDamageRadius } from '#core/kinds/grenade/blast';
import { feetOf, groundBelow } from '#core/level/character';
import { dummyAt, isMoving, type MovingDummy } from '#core/level/dummies';
import { worldOf } from '#core/level/level';
import { yawOf } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { subtract, type Vector } from '#core/math/vector';
import { toScene } from '../../scene/coordinates';
import { Dots } from '../../scene/Dots';
import { Figure } from '../../scene/Figure';
import { Lines, type Segment, segmentsAlong } from '../../scene/Lines';
import { playhead } from '../../state/playback';
import { useView } from '../../state/view';
import type { Tint } from '../../ui/tint';
import { PlayerFigure } from '../Player';
import { BlastPaint } from './BlastPaint';
import { BlastVolume } from './BlastVolume';
import { NoEscape } from './Counterplay';
import { GrenadeInFlight } from './GrenadeInFlight';
import { drawnPath, markedContacts, OUTCOME_TINTS, roundTimes, stanceOf, type ThrowProps } from './throw-preview';
import { ZoneOutlines } from './Zones';

export function ThrowScene({ preview }: ThrowProps): ReactNode {
  return (
    <>
      <ThrowOutcome preview={preview} />
      <GrenadeInFlight preview={preview} />
    </>
  );
}

/** All of a throw but the grenade itself. Its dummies run from `releasedAt` on. */
export function ThrowOutcome({ preview, releasedAt = 0 }: ThrowProps & { readonly releasedAt?: number }): ReactNode {
  const { assets, setup, level } = preview.input;
  const { trace, metrics } = preview.run;
  const blast = trace.detonation.position;
  const volumes: [Tint, number | null][] = [
    ['outer', assets.grenade.DamageOuterRadius],
    ['kill', metrics.killRadius],
    ['inner', fullDamageRadius(assets.grenade)],
  ];
  // The heat map needs the ground.
  const scattering = useView((view) => view.tab === 'scatter');
  const blockedAt = trace.exposures.flatMap(({ blocker }) => (blocker ? [blocker.position] : []));

  return (
    <>
      <PlayerFigure stance={stanceOf(preview)} />
      {!scattering && <BlastPaint preview={preview} />}
      {!scattering &&
        volumes.map(([tint, radius]) => (
          <BlastVolume key={tint} center={blast} radius={radius ?? 0} tint={tint} floor={level.floor} />
        ))}
      <Arc preview={preview} />
      <Lines segments={blockedAt.map((position) => [blast, position])} tint="dummy" opacity={0.7} throughWalls />
      <Dots points={blockedAt} tint="dummy" size={6} />
      {setup.dummies.map((_, index) => (
        <Dummy key={index} preview={preview} index={index} releasedAt={releasedAt} />
      ))}
      <NoEscape preview={preview} />
      <ZoneOutlines preview={preview} />
    </>
  );
}

/** One that runs leaves a faint figure where it started. */
function Dummy({
  preview: { input, run },
  index,
  releasedAt,
}: ThrowProps & { readonly index: number; readonly releasedAt: number }): ReactNode {
  const figure = useRef<Group>(null);
  const dummy = input.setup.dummies[index] as MovingDummy;
  useFrame(() =>
    figure.current?.position.copy(
      toScene(feetOf(dummyAt(dummy, clamp(playhead() - releasedAt, 0, run.trace.detonation.t)))),
    ),
  );
  const yaw = yawOf(isMoving(dummy) ? dummy.velocity : subtract(input.setup.eye, dummy.position));
  return (
    <>
      <Figure
        ref={figure}
        center={dummy.position}
        yaw={yaw}
        tint={OUTCOME_TINTS[run.trace.exposures[index]?.outcome ?? 'out-of-range']}
      />
      {isMoving(dummy) && <Figure center={dummy.position} yaw={yaw} tint="dummy" faint />}
    </>
  );
}

/** The path, with a tick at even times. A post from each tick to the ground shows its height and its place. */
export function Arc({ preview: { input, run } }: ThrowProps): ReactNode {
  const { trace } = run;
  const path = drawnPath(trace);
  const ticks = roundTimes(trace, 24).map((t) => positionAt(path, t));
  const posts = [...ticks, trace.detonation.position].flatMap((top): Segment[] => {
    const ground = groundBelow(worldOf(input.level), top);
    return ground === null ? [] : [[top, [top[0], top[1], ground]]];
  });
  const contacts = (heard: boolean): Vector[] =>
    markedContacts(trace)
      .filter(({ sound }) => sound === heard)
      .map(({ position }) => position);

  return (
    <>
      <Lines segments={posts} tint="path" opacity={0.2} />
      <Lines segments={segmentsAlong(path.map(({ position }) => position))} tint="path" width={2.2} throughWalls />
      <Dots points={ticks} tint="path" size={6.5} />
      <Dots points={contacts(false)} tint="contact" size={9} hollow />
      <Dots points={contacts(true)} tint="contact" size={11} />
    </>
  );
}
