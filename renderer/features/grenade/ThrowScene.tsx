import type { ReactNode } from 'react';
import { positionAt } from '#core/flight/trace';
import { fullDamageRadius } from '#core/kinds/grenade/blast';
import { groundBelow } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { yawOf } from '#core/math/rotator';
import { subtract, type Vector } from '#core/math/vector';
import type { Tint } from '../../ui/tint';
import { Dots } from '../../viewport/Dots';
import { Figure } from '../../viewport/Figure';
import { Lines, type Segment, segmentsAlong } from '../../viewport/Lines';
import { PlayerFigure } from '../Player';
import { BlastPaint } from './BlastPaint';
import { BlastVolume } from './BlastVolume';
import { GrenadeInFlight } from './GrenadeInFlight';
import { drawnPath, markedContacts, OUTCOME_TINTS, roundTimes, stanceOf, type ThrowProps } from './throw-preview';

export function ThrowScene({ preview }: ThrowProps): ReactNode {
  const { assets, setup, level } = preview.input;
  const { trace, metrics } = preview.run;
  const blast = trace.detonation.position;
  const volumes: [Tint, number | null][] = [
    ['outer', assets.grenade.DamageOuterRadius],
    ['kill', metrics.killRadius],
    ['inner', fullDamageRadius(assets.grenade)],
  ];
  const blockedAt = trace.exposures.flatMap(({ blocker }) => (blocker ? [blocker.position] : []));

  return (
    <>
      <PlayerFigure stance={stanceOf(preview)} />
      <BlastPaint preview={preview} />
      {volumes.map(([tint, radius]) => (
        <BlastVolume key={tint} center={blast} radius={radius ?? 0} tint={tint} floor={level.floor} />
      ))}
      <Arc preview={preview} />
      <Lines segments={blockedAt.map((position) => [blast, position])} tint="dummy" opacity={0.7} throughWalls />
      <Dots points={blockedAt} tint="dummy" size={6} />
      {setup.dummies.map(({ position }, index) => (
        <Figure
          key={index}
          center={position}
          yaw={yawOf(subtract(setup.eye, position))}
          tint={OUTCOME_TINTS[trace.exposures[index]?.outcome ?? 'out-of-range']}
        />
      ))}
      <GrenadeInFlight preview={preview} />
    </>
  );
}

/** The path, with a tick at even times. A post from each tick to the ground shows its height and its place. */
function Arc({ preview: { input, run } }: ThrowProps): ReactNode {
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
