import { type ReactNode, useRef } from 'react';
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CylinderGeometry,
  type Mesh,
  SphereGeometry,
  TorusGeometry,
  Vector3,
  Vector4,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { colourOf } from '../../scene/colours';
import { METRES_PER_CM } from '../../scene/coordinates';
import { heightSeenAt } from '../../scene/look/view';
import { useDisposable } from '../../scene/use-disposable';

function painted(look: string, geometry: BufferGeometry): BufferGeometry {
  const colours = Array.from({ length: geometry.getAttribute('position').count }, () =>
    colourOf(`look-${look}`).toArray(),
  );
  return geometry.setAttribute('color', new BufferAttribute(Float32Array.from(colours.flat()), 3));
}

/** With a radius of about 1: a body with a band, a fuse, a lever and a ring. */
const grenade = (): BufferGeometry =>
  mergeGeometries([
    painted('olive', new SphereGeometry(0.88, 10, 7).scale(1, 1.2, 1)),
    painted('gold', new CylinderGeometry(0.7, 0.82, 0.2, 10).translate(0, 0.6, 0)),
    painted('gunmetal', new CylinderGeometry(0.32, 0.36, 0.55, 8).translate(0, 1.22, 0)),
    painted('steel', new BoxGeometry(0.12, 1.6, 0.3).rotateZ(0.42).translate(0.72, 0.78, 0)),
    painted('steel', new TorusGeometry(0.28, 0.055, 4, 10).translate(-0.55, 1.2, 0)),
  ]);

/** Radians a second that a grenade turns in flight. It is for the eye: the simulation has no spin. */
export const TUMBLE = 11;

/** px. However far, it is drawn with this radius. */
const LEAST_RADIUS = 6;

/** A grenade of this many cm in radius. One that is drawn larger than life is raised, so that it still lies on the ground. */
export function GrenadeModel({ radius }: { readonly radius: number }): ReactNode {
  const mesh = useRef<Mesh>(null);
  const geometry = useDisposable(grenade, []);
  return (
    <mesh
      ref={mesh}
      geometry={geometry}
      frustumCulled={false}
      onBeforeRender={(renderer, _scene, camera) => {
        const { matrixWorld, parent } = mesh.current ?? {};
        if (!matrixWorld || !parent) return;
        const real = radius * METRES_PER_CM;
        const pixel = heightSeenAt(camera, parent.position) / renderer.getViewport(new Vector4()).height;
        const size = Math.max(real, LEAST_RADIUS * pixel);
        matrixWorld.compose(
          parent.position.clone().setY(parent.position.y + size - real),
          parent.quaternion,
          new Vector3().setScalar(size),
        );
      }}
    >
      <meshPhongMaterial
        vertexColors
        flatShading
        shininess={50}
        emissive={colourOf('look-olive')}
        emissiveIntensity={0.25}
      />
    </mesh>
  );
}
