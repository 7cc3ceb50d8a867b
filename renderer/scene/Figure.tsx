import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  GreaterDepth,
  type Group,
  LatheGeometry,
  type Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  SphereGeometry,
  Vector2,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { type Capsule, CHARACTER, feetOf } from '#core/level/character';
import { axesOf } from '#core/math/rotator';
import { radians } from '#core/math/scalar';
import type { Vector } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { animated } from './animated';
import { colourOf } from './colours';
import { directionToScene, toScene, yawToScene } from './coordinates';
import { useDisposable } from './use-disposable';

// In metres, standing on the origin and facing +X. It fits within the character's capsule.

const limb = (radius: number, length: number): BufferGeometry => new CapsuleGeometry(radius, length, 3, 10);

/** Radius and height, from the hips to the neck. */
const TRUNK = [
  [0, 0.84],
  [0.15, 0.87],
  [0.175, 0.96],
  [0.15, 1.08],
  [0.2, 1.28],
  [0.205, 1.38],
  [0.15, 1.46],
  [0.055, 1.5],
  [0.05, 1.56],
] as const;
const SHOULDER = [0, 1.39, 0.235] as const;

/** It hangs from the origin. */
const arm = (side: number): BufferGeometry =>
  limb(0.055, 0.58)
    .translate(0, -0.29, 0)
    .rotateX(side * -0.09);

const RIGHT_ARM = arm(1);
const BODY = mergeGeometries([
  new SphereGeometry(0.108, 14, 10).scale(1, 1.15, 0.92).translate(0.01, 1.635, 0),
  new LatheGeometry(
    TRUNK.map((point) => new Vector2(...point)),
    14,
  ).scale(0.66, 1, 1),
  arm(-1).translate(0, SHOULDER[1], -SHOULDER[2]),
  ...[-1, 1].flatMap((side) => [
    limb(0.085, 0.34).translate(0, 0.7, side * 0.092),
    limb(0.066, 0.38).translate(0, 0.27, side * 0.105),
    new BoxGeometry(0.24, 0.07, 0.1).translate(0.05, 0.035, side * 0.11),
  ]),
]);

/** m. Half of its thickness, so that it lies on the ground and not in it. */
const BACK = 0.13;

export interface FigurePose {
  /** Of its capsule. */
  readonly center: Vector;
  readonly yaw: number;
  readonly tint: Tint;
  /** Degrees that it has tipped over on its feet, and the heading that it tips toward. */
  readonly tilt?: { readonly angle: number; readonly yaw: number };
  /** From 0 to 1: how white it is, just after a hit. */
  readonly flash?: number;
  /** Degrees that its right arm has swung forward from hanging. */
  readonly arm?: number;
}

interface Props {
  /** Asked on every frame. */
  pose(): FigurePose;
  readonly faint?: boolean;
  /** Without one, it is a default character. */
  readonly capsule?: Capsule;
}

/** A person, for scale and as a dummy. Behind a wall it shows as a faint silhouette. */
export const Figure = animated(function Figure({ pose, faint = false, capsule = CHARACTER }: Props): ReactNode {
  const figure = useRef<Group>(null);
  const rightArm = useRef<Mesh>(null);
  const skin = useDisposable(() => new MeshLambertMaterial({ transparent: true, opacity: faint ? 0.3 : 1 }), [faint]);
  const silhouette = useDisposable(
    () => new MeshBasicMaterial({ transparent: true, opacity: 0.25, depthFunc: GreaterDepth, depthWrite: false }),
    [],
  );

  const girth = capsule.radius / CHARACTER.radius;

  useFrame(() => {
    if (!figure.current) return;
    const { center, yaw, tint, tilt, flash = 0, arm: swing = 0 } = pose();
    const angle = radians(tilt?.angle ?? 0);
    figure.current.position.copy(toScene(feetOf(center, capsule))).y += BACK * girth * Math.sin(angle) ** 2;
    figure.current.rotation.set(0, yawToScene(yaw), 0);
    figure.current.rotateOnWorldAxis(directionToScene(axesOf([0, tilt?.yaw ?? 0, 0]).right), -angle);
    rightArm.current?.rotation.set(0, 0, radians(swing));
    skin.color.copy(colourOf(tint));
    skin.emissive.setScalar(flash);
    silhouette.color.copy(colourOf(tint));
  });

  return (
    <group ref={figure} scale={[girth, capsule.halfHeight / CHARACTER.halfHeight, girth]}>
      {!faint && <mesh geometry={BODY} material={silhouette} renderOrder={3} />}
      {/* Drawn after the silhouette, or its own limbs would count as walls. */}
      <mesh geometry={BODY} material={skin} renderOrder={3.5} castShadow={!faint} />
      <mesh
        ref={rightArm}
        geometry={RIGHT_ARM}
        material={skin}
        position={SHOULDER}
        renderOrder={3.5}
        castShadow={!faint}
      />
    </group>
  );
});
