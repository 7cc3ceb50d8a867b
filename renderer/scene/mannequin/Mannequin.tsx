import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  type Group,
  type Object3D,
  SphereGeometry,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { ARM, CHEST, EYE, type Posture, SIDES } from '#core/mannequin/skeleton';
import type { Pose } from '#core/math/quaternion';
import { radians } from '#core/math/scalar';
import { add, type Vector, ZERO } from '#core/math/vector';
import type { Tint } from '../../ui/tint';
import { colourOf } from '../colours';
import { matrixToScene } from '../coordinates';

// Everything in here is in Unreal's axes and centimetres. `InUnreal` takes it to the scene.

export const InUnreal = ({
  at = ZERO,
  children,
}: {
  readonly at?: Vector;
  readonly children: ReactNode;
}): ReactNode => (
  <group matrix={matrixToScene((point) => add(point, at))} matrixAutoUpdate={false} matrixWorldNeedsUpdate>
    {children}
  </group>
);

export function putAt(object: Object3D, { position, rotation }: Pose): void {
  object.position.set(...position);
  object.quaternion.set(...rotation);
}

const ball = (radius: number): BufferGeometry => new SphereGeometry(radius, 16, 12);
const upright = (radius: number, length: number): BufferGeometry =>
  new CapsuleGeometry(radius, length, 6, 14).rotateX(Math.PI / 2);

/** From a joint, along +Y. */
const bone = (joint: number, end: number, length: number): BufferGeometry =>
  mergeGeometries([ball(joint), new CylinderGeometry(end, joint * 0.82, length, 14).translate(0, length / 2, 0)]);

const LEGS = mergeGeometries([
  upright(11, 4).scale(0.95, 1.5, 1).translate(0, 0, 97),
  ...[-1, 1].flatMap((side) => [
    upright(7.6, 34).translate(0, side * 9.5, 72),
    ball(6).translate(1, side * 10, 50),
    upright(5.4, 34).translate(0, side * 10.5, 27),
    new BoxGeometry(24, 9, 6).translate(6, side * 11, 3),
  ]),
]);
const TORSO = mergeGeometries([
  upright(10, 12).scale(0.95, 1.3, 1).translate(0, 0, 113),
  upright(12, 9)
    .scale(0.9, 1.45, 1)
    .translate(0, 0, CHEST[2] - 10),
]);
const HEAD = mergeGeometries([
  upright(4.4, 8).translate(0, 0, 152),
  ball(9.6)
    .scale(1, 0.86, 1.18)
    .translate(0, 0, EYE[2] + 0.6),
]);
const VISOR = new BoxGeometry(4, 12, 3.2).translate(EYE[0] - 0.8, 0, EYE[2]);
const UPPER_ARM = bone(5.6, 3.9, ARM.upper);
const FOREARM = bone(4.4, 2.6, ARM.fore - 3);
const HAND = ball(3.6).scale(1.3, 0.9, 1.15);
const ALONG_BONE = new Vector3(0, 1, 0);

function stretch(object: Object3D | undefined, from: Vector, to: Vector): void {
  object?.position.set(...from);
  object?.quaternion.setFromUnitVectors(ALONG_BONE, new Vector3(...to).sub(object.position).normalize());
}

interface Props {
  /** Asked on every frame. */
  posture(): Posture;
  readonly tint: Tint;
  readonly armsOnly?: boolean;
}

/** A jointed figure. It goes inside `InUnreal`. */
export function Mannequin({ posture, tint, armsOnly }: Props): ReactNode {
  const torso = useRef<Group>(null);
  const arms = useRef<Group>(null);

  useFrame(() => {
    const now = posture();
    torso.current?.rotation.set(0, 0, radians(now.twist));
    SIDES.forEach((side, index) => {
      const [upper, fore, hand] = arms.current?.children[index]?.children ?? [];
      stretch(upper, now[side].shoulder, now[side].elbow);
      stretch(fore, now[side].elbow, now[side].hand.position);
      if (hand) putAt(hand, now[side].hand);
    });
  });

  const part = (geometry: BufferGeometry, colour = colourOf(tint)): ReactNode => (
    <mesh geometry={geometry} castShadow={!armsOnly} receiveShadow={!armsOnly}>
      <meshLambertMaterial color={colour} />
    </mesh>
  );
  return (
    <>
      {!armsOnly && (
        <>
          {part(LEGS)}
          <group ref={torso}>{part(TORSO)}</group>
          {part(HEAD)}
          {part(VISOR, colourOf('surface-sunken'))}
        </>
      )}
      <group ref={arms}>
        {SIDES.map((side) => (
          <group key={side}>
            {part(UPPER_ARM)}
            {part(FOREARM)}
            {part(HAND)}
          </group>
        ))}
      </group>
    </>
  );
}
