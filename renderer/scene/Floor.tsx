import { type ReactNode, useRef } from 'react';
import { BoxGeometry, type BufferGeometry, type Mesh, RingGeometry } from 'three';
import { useShown } from '../state/display';
import { useCameraMode } from '../state/playing';
import { colourOf } from './colours';
import { surfaceMaterial } from './look/surface-material';
import { useDisposable } from './use-disposable';

/** m. The floor has no end; its picture ends out of sight. */
const RADIUS = 2400;
const RINGS = 24;

/**
 * Rings that widen with distance. A huge triangle that passes under the camera is rasterised badly: its depth is off,
 * and with a corner in the camera's own plane it can come out black.
 */
function disc(): BufferGeometry {
  const geometry = new RingGeometry(0, 1, 20, RINGS).rotateX(-Math.PI / 2);
  const position = geometry.getAttribute('position');
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, z] = [position.getX(vertex), position.getZ(vertex)];
    const stretch = RADIUS * 1.5 ** (RINGS * (Math.hypot(x, z) - 1));
    position.setXYZ(vertex, x * stretch, 0, z * stretch);
  }
  return geometry;
}

const DISC = disc();
/** Seen from the side a plane has no thickness, so there the floor is a slab. */
const SLAB = new BoxGeometry(600, 600, 600).translate(0, -300, 0);

export function Floor(): ReactNode {
  const fromSide = useCameraMode() === 'side';
  const grid = useShown('grid') ? 0.42 : 0;
  const material = useDisposable(
    () =>
      Object.assign(surfaceMaterial({ colour: colourOf('scene-floor'), grid }), {
        polygonOffsetFactor: 1.5,
        polygonOffsetUnits: 4,
      }),
    [grid],
  );
  const floor = useRef<Mesh>(null);
  return (
    <mesh
      ref={floor}
      geometry={fromSide ? SLAB : DISC}
      material={material}
      receiveShadow
      renderOrder={2.2}
      frustumCulled={false}
      onBeforeRender={(_renderer, _scene, { position }) =>
        !fromSide && floor.current?.matrixWorld.setPosition(position.x, 0, position.z)
      }
    />
  );
}
