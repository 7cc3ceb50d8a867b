import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { sameData } from '#core/base/json';
import type { LevelBox } from '#core/level/level';
import { currentLens } from '../../scene/anchors';
import { BoxOutline } from '../../scene/BoxOutline';
import type { Pixel, Ray } from '../../scene/lens';
import { useSceneClick } from '../../scene/use-scene-click';
import { useListener } from '../../ui/use-listener';
import { currentOutlook } from './outlook';
import { imprintOf, placeStamp, type StampId, useStamping } from './stamping';

const place = (ray: Ray): void => placeStamp(currentOutlook(ray));

/** Outlines where the held stamp would land: under the pointer, or else in the middle of the view. A click places it. */
export function StampGhost({ stamp }: { readonly stamp: StampId }): ReactNode {
  const canvas = useThree((three) => three.gl.domElement);
  const extent = useStamping(({ extents }) => extents[stamp]);
  const pointer = useRef<Pixel>(null);
  const [boxes, setBoxes] = useState<readonly LevelBox[]>([]);
  useSceneClick(place);

  function follow(): void {
    const ray = pointer.current ? currentLens()?.ray(pointer.current) : undefined;
    const imprint = imprintOf(stamp, extent, currentOutlook(ray));
    const next = imprint.ok ? imprint.value.boxes : [];
    setBoxes((shown) => (sameData(shown, next) ? shown : next));
  }
  // The camera may have moved.
  useFrame(follow);
  useEffect(follow);
  useListener(window, ['pointermove'], ({ target, offsetX: x, offsetY: y }) => {
    pointer.current = target === canvas ? { x, y } : null;
    follow();
  });

  return <BoxOutline tint="accent" width={2} boxes={boxes} />;
}
