import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { memo, useMemo } from 'react';
import { GreaterDepth, LessEqualDepth } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { sameData } from '#core/base/json';
import { axesOf } from '#core/math/rotator';
import type { Vector } from '#core/math/vector';
import { addScaled } from '#core/math/vector';
import { useDisposable } from './use-disposable';
import { type Tints, usePoints } from './use-points';

export type Segment = readonly [from: Vector, to: Vector];

export const segmentsAlong = (points: readonly Vector[]): Segment[] =>
  points.slice(1).map((to, index) => [points[index] ?? to, to]);

/** The points of a level circle, from the heading `yaw` all the way round to it again. */
export const circleAround = (center: Vector, radius: number, pieces: number, yaw = 0): Vector[] =>
  range(pieces + 1).map((piece) => addScaled(center, axesOf([0, yaw + (360 * piece) / pieces, 0]).forward, radius));

interface Props {
  readonly segments: readonly Segment[];
  readonly tint: Tints;
  /** px */
  readonly width?: number;
  readonly opacity?: number;
  /** Where a solid hides it, it still shows faintly. */
  readonly throughWalls?: boolean;
  /** Other lines cover it where they coincide. */
  readonly beneath?: boolean;
}

/** `segments.flat()` gives the same, and is many times slower. */
function endsOf(segments: readonly Segment[]): Vector[] {
  const ends: Vector[] = [];
  for (const segment of segments) ends.push(segment[0], segment[1]);
  return ends;
}

const SEGMENTS = {
  make: (positions: Float32Array, colours: Float32Array) =>
    new LineSegmentsGeometry().setPositions(positions).setColors(colours),
  limit: (geometry: LineSegmentsGeometry, count: number) => Object.assign(geometry, { instanceCount: count / 2 }),
};

/** Any number of line segments, of a constant width on screen, in one draw call. */
export const Lines = memo(function Lines({
  segments,
  tint,
  width = 1,
  opacity = 1,
  throughWalls,
  beneath = false,
}: Props): ReactNode {
  const geometry = usePoints(
    endsOf(segments),
    SEGMENTS,
    typeof tint === 'string' ? tint : tint.flatMap((one) => [one, one]),
  );
  return (
    <>
      <Stroke geometry={geometry} beneath={beneath} width={width} opacity={opacity} hidden={false} />
      {throughWalls && (
        <Stroke geometry={geometry} beneath={beneath} width={width * 0.75} opacity={opacity * 0.4} hidden />
      )}
    </>
  );
}, sameData);

const Stroke = memo(function Stroke(
  props: Required<Pick<Props, 'width' | 'opacity' | 'beneath'>> & {
    geometry: LineSegmentsGeometry;
    hidden: boolean;
  },
): ReactNode {
  const { geometry, width, opacity, beneath, hidden } = props;
  const material = useDisposable(
    () => new LineMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
    [],
  );
  const line = useMemo(() => new LineSegments2(geometry, material), [geometry, material]);
  return (
    <primitive
      object={line}
      renderOrder={beneath ? 2.5 : 3}
      frustumCulled={false}
      material-linewidth={width}
      material-opacity={opacity}
      material-depthFunc={hidden ? GreaterDepth : LessEqualDepth}
    />
  );
});
