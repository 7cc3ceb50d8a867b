import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { BufferAttribute, BufferGeometry, DoubleSide } from 'three';
import { atMost } from '#core/base/at-most';
import { positionAt } from '#core/flight/trace';
import { groundBelow } from '#core/level/character';
import type { Level } from '#core/level/level';
import { worldOf } from '#core/level/level';
import { distance, type Vector } from '#core/math/vector';
import { colourOf } from '../../scene/colours';
import { Dots } from '../../scene/Dots';
import { Lines, type Segment, segmentsAlong } from '../../scene/Lines';
import { Shown } from '../../scene/Shown';
import { usePoints } from '../../scene/use-points';
import { usePlayback } from '../../state/playback';
import { drawnPath, markedContacts, pathByArming, roundTimes, type ThrowProps } from './throw-preview';

/** The path and its contacts. It is dim while the grenade flies along it. */
export function Arc({ preview }: ThrowProps): ReactNode {
  const { trace } = preview.run;
  const isPlaying = usePlayback(({ playing }) => playing);
  const [unarmed = [], armed = []] = pathByArming(trace).map((part) => part.map(({ position }) => position));
  const contacts = (heard: boolean): Vector[] =>
    markedContacts(trace)
      .filter(({ sound }) => sound === heard)
      .map(({ position }) => position);

  return (
    <>
      <Shown as="dropLines">
        <Curtain preview={preview} />
      </Shown>
      <Shown as="paths">
        <Lines
          segments={segmentsAlong(armed)}
          tint="path"
          width={isPlaying ? 1.2 : 2.6}
          opacity={isPlaying ? 0.4 : 1}
          throughWalls
        />
        {unarmed.length > 0 && (
          <Lines segments={dashesAlong(unarmed)} tint="path" width={isPlaying ? 1.2 : 2.6} throughWalls />
        )}
        <group visible={!isPlaying}>
          {unarmed.length > 0 && <Dots points={armed.slice(0, 1)} tint="path" size={9} />}
          <Dots points={contacts(false)} tint="contact" size={7} hollow />
          <Dots points={contacts(true)} tint="contact" size={9} />
        </group>
      </Shown>
    </>
  );
}

/** cm of one dash and its gap, and the most that a path has. */
const DASH = { length: 40, most: 200 };

function dashesAlong(points: readonly Vector[]): Segment[] {
  let length = 0;
  // Distance stands in for time, so that the dashes are even.
  const path = points.map((position, index) => {
    length += distance(points[index - 1] ?? position, position);
    return { t: length, position };
  });
  const step = Math.max(DASH.length, length / DASH.most);
  return range(0, length, step).map((start) => [positionAt(path, start), positionAt(path, start + 0.55 * step)]);
}

const MOST_PLEATS = 120;
/** The opacity just under the path, and at the ground. */
const FADE = [0.3, 0.05] as const;

/** Each pleat is two points: one on the path, and one on the ground. */
const PLEATS = {
  make(positions: Float32Array) {
    const pleats = range(positions.length / 6);
    const colours = pleats.flatMap(() => FADE.flatMap((opacity) => [1, 1, 1, opacity]));
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('color', new BufferAttribute(Float32Array.from(colours), 4))
      .setIndex(pleats.slice(1).flatMap((_, pleat) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * pleat + corner)));
  },
  limit: (geometry: BufferGeometry, count: number) => geometry.setDrawRange(0, 3 * Math.max(0, count - 2)),
};

const postAt = (level: Level, top: Vector): Segment => [
  top,
  [top[0], top[1], groundBelow(worldOf(level), top) ?? top[2]],
];

/** A veil from the path down to the ground, with a post at even times. It shows the height, the speed and what lies below. */
function Curtain({ preview: { input, run } }: ThrowProps): ReactNode {
  const path = drawnPath(run.trace);
  const { level } = input;
  const geometry = usePoints(
    atMost(MOST_PLEATS, path).flatMap(({ position }) => postAt(level, position)),
    PLEATS,
  );
  const tops = [...roundTimes(run.trace, 24).map((t) => positionAt(path, t)), run.trace.end.position];

  return (
    <>
      <mesh geometry={geometry} renderOrder={2.6} frustumCulled={false}>
        <meshBasicMaterial
          color={colourOf('path')}
          vertexColors
          transparent
          depthWrite={false}
          side={DoubleSide}
          forceSinglePass
        />
      </mesh>
      <Lines segments={tops.map((top) => postAt(level, top))} tint="path" opacity={0.3} />
    </>
  );
}
