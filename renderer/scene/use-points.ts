import { invalidate } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import type { BufferGeometry } from 'three';
import type { Vector } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { colourOf } from './colours';
import { toSceneArray } from './coordinates';
import { useDisposable } from './use-disposable';

/** One for all, or one for each. */
export type Tints = Tint | readonly Tint[];

interface Holder<Geometry> {
  /** A geometry around these numbers. The colours are filled in where the points have tints. */
  make(positions: Float32Array, colours: Float32Array): Geometry;
  /** Has it draw so many points. */
  limit(geometry: Geometry, count: number): void;
}

function upload(geometry: BufferGeometry, numbers: Float32Array): void {
  for (const attribute of Object.values(geometry.attributes))
    if (attribute.array === numbers) attribute.needsUpdate = true;
  invalidate();
}

/** A geometry that is refilled as its points move, and made anew only when their number doubles or halves. */
export function usePoints<Geometry extends BufferGeometry>(
  points: readonly Vector[],
  holder: Holder<Geometry>,
  tints?: Tints,
): Geometry {
  const room = 2 ** Math.ceil(Math.log2(Math.max(16, points.length)));
  const { positions, colours, geometry } = useDisposable(() => {
    const [positions, colours] = [new Float32Array(3 * room), new Float32Array(3 * room)];
    const geometry = holder.make(positions, colours);
    return { positions, colours, geometry, dispose: () => geometry.dispose() };
  }, [room, holder]);
  useLayoutEffect(() => {
    positions.set(toSceneArray(points));
    holder.limit(geometry, points.length);
    upload(geometry, positions);
  }, [geometry, positions, points, holder]);
  useLayoutEffect(() => {
    if (tints === undefined) return;
    const each = typeof tints === 'string' ? Array<Tint>(room).fill(tints) : tints;
    for (const [index, tint] of each.entries()) colourOf(tint).toArray(colours, 3 * index);
    upload(geometry, colours);
  }, [geometry, colours, tints, room]);
  return geometry;
}
