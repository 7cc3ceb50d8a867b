import { invalidate } from '@react-three/fiber';
import { useLayoutEffect } from 'react';
import type { BufferGeometry } from 'three';
import type { Vector } from '#core/math/vector';
import { toSceneArray } from './coordinates';
import { useDisposable } from './use-disposable';

interface Holder<Geometry> {
  /** A geometry around these numbers. */
  make(numbers: Float32Array): Geometry;
  /** Has it draw so many points. */
  limit(geometry: Geometry, count: number): void;
}

/** A geometry that is refilled as its points move, and made anew only when their number doubles or halves. */
export function usePoints<Geometry extends BufferGeometry>(
  points: readonly Vector[],
  holder: Holder<Geometry>,
): Geometry {
  const room = 2 ** Math.ceil(Math.log2(Math.max(16, points.length)));
  const held = useDisposable(() => {
    const numbers = new Float32Array(3 * room);
    const geometry = holder.make(numbers);
    return { numbers, geometry, dispose: () => geometry.dispose() };
  }, [room, holder]);
  useLayoutEffect(() => {
    const { numbers, geometry } = held;
    numbers.set(toSceneArray(points));
    holder.limit(geometry, points.length);
    for (const attribute of Object.values(geometry.attributes))
      if (attribute.array === numbers) attribute.needsUpdate = true;
    invalidate();
  }, [held, points, holder]);
  return held.geometry;
}
