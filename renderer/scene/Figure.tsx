import type { ReactNode, Ref } from 'react';
import { type BufferGeometry, CapsuleGeometry, GreaterDepth, type Group, RingGeometry, SphereGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { CHARACTER, feetOf } from '#core/level/character';
import type { Vector } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { colourOf } from './colours';
import { METRES_PER_CM, toScene, yawToScene } from './coordinates';

const limb = (radius: number, length: number): BufferGeometry => new CapsuleGeometry(radius, length, 4, 10);

/** In metres, standing on the origin and facing +X. It fits within the character's capsule. */
const BODY = mergeGeometries([
  new SphereGeometry(0.115, 14, 10).scale(1, 1.15, 0.95).translate(0.01, 1.625, 0),
  limb(0.185, 0.3).scale(0.68, 1, 1.05).translate(0, 1.16, 0),
  ...[-1, 1].flatMap((side) => [
    limb(0.085, 0.8).translate(0, 0.485, side * 0.1),
    limb(0.058, 0.56)
      .rotateX(side * -0.1)
      .translate(0, 1.1, side * 0.255),
  ]),
]);

const FOOTPRINT = new RingGeometry(CHARACTER.radius * METRES_PER_CM - 0.035, CHARACTER.radius * METRES_PER_CM, 28)
  .rotateX(-Math.PI / 2)
  .translate(0, 0.01, 0);

interface Props {
  /** Of its capsule. */
  readonly center: Vector;
  readonly yaw: number;
  readonly tint: Tint;
  readonly faint?: boolean;
  readonly ref?: Ref<Group>;
}

/** A person, for scale and as a dummy. Behind a wall it shows as a faint silhouette. */
export function Figure({ center, yaw, tint, faint, ref }: Props): ReactNode {
  const colour = colourOf(tint);
  return (
    <group ref={ref} position={toScene(feetOf(center))} rotation-y={yawToScene(yaw)}>
      <mesh geometry={BODY} renderOrder={3}>
        <meshBasicMaterial color={colour} transparent opacity={0.22} depthFunc={GreaterDepth} depthWrite={false} />
      </mesh>
      {/* Drawn after the silhouette, or its own limbs would count as walls. */}
      <mesh geometry={BODY} renderOrder={3.5}>
        <meshLambertMaterial color={colour} transparent opacity={faint ? 0.35 : 1} />
      </mesh>
      <mesh geometry={FOOTPRINT} renderOrder={2}>
        <meshBasicMaterial color={colour} transparent opacity={0.6} depthWrite={false} />
      </mesh>
    </group>
  );
}
