import type { ReactNode } from 'react';
import {
  Box3,
  BoxGeometry,
  type BufferGeometry,
  CatmullRomCurve3,
  ConeGeometry,
  CylinderGeometry,
  LatheGeometry,
  TorusGeometry,
  TubeGeometry,
  Vector2,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { boxCorners } from '#core/collision/shapes';
import type { ModelName } from '#core/mannequin/poses';
import { SIGHTS } from '#core/mannequin/sights';
import { radians } from '#core/math/scalar';
import { type Vector, ZERO } from '#core/math/vector';
import { colourOf } from '../colours';

// In Unreal's axes and centimetres, with the grip at the origin.

/** `rake` tips its top forward, in degrees. */
const block = (size: Vector, at: Vector, rake = 0): BufferGeometry =>
  new BoxGeometry(...size).rotateY(radians(rake)).translate(...at);
const tube = (radius: number, length: number, at: Vector): BufferGeometry =>
  new CylinderGeometry(radius, radius, length, 16).rotateZ(Math.PI / 2).translate(...at);
const post = (radius: number, length: number, at: Vector): BufferGeometry =>
  new CylinderGeometry(radius, radius, length, 16).rotateX(Math.PI / 2).translate(...at);
/** A sight to look through, along X. */
const ring = (radius: number, at: Vector): BufferGeometry =>
  new TorusGeometry(radius, radius / 7, 8, 24).rotateY(Math.PI / 2).translate(...at);
const hoop = (radius: number, height: number): BufferGeometry =>
  new TorusGeometry(radius, 0.8, 6, 28).translate(0, 0, height);

/** Where a bow's string is tied. */
export const BOW_TIPS: readonly Vector[] = [
  [-16, 0, 62],
  [-16, 0, -58],
];

const LIMBS = [
  [-16, -58],
  [-9, -46],
  [0, -24],
  [1, 2],
  [0, 28],
  [-9, 50],
  [-16, 62],
].map(([x, z]) => new Vector3(x, 0, z));
const STAVES = [
  [0, -34],
  [19, -34],
  [23, -17],
  [24.5, 0],
  [23, 17],
  [19, 34],
  [0, 34],
].map(([radius, height]) => new Vector2(radius, height));

/** By the colour of each part. */
const PARTS: Readonly<Record<ModelName, Readonly<Record<string, readonly BufferGeometry[]>>>> = {
  Rifle: {
    gunmetal: [
      block([32, 4, 7], [5, 0, 8.5]),
      tube(1, 24, [48, 0, 9]),
      block([6, 2.6, 14], [13, 0, -1], -14),
      ring(1.7, SIGHTS.Rifle),
      block([2, 1, 2.4], [2, 0, 13.1]),
      block([1, 0.4, 6.6], [52, 0, 12.6]),
    ],
    wood: [block([4, 3, 11], [-0.5, 0, 0], 16), block([18, 4.6, 6], [29, 0, 8]), block([20, 3.4, 9], [-20, 0, 6], -6)],
  },
  Launcher: {
    olive: [tube(5.5, 90, [8, 6, 14]), tube(7, 9, [56, 6, 14]), tube(7, 9, [-40, 6, 14])],
    gunmetal: [
      block([4, 3, 13], [0, 0, 2], 14),
      block([4, 3, 11], [27, 0, 4]),
      block([34, 7, 2], [13, 2, 9]),
      ring(1.7, SIGHTS.Launcher),
      block([2, 0.8, 8.4], [2, -2, 14.1]),
    ],
  },
  Pistol: {
    gunmetal: [
      block([19, 2.8, 3.4], [5.5, 0, 7]),
      block([0.8, 0.4, 1.3], [14, 0, 9.3]),
      ...[-0.7, 0.7].map((y) => block([0.8, 0.6, 1.3], [-2, y, 9.3])),
      block([5, 1, 0.6], [4.5, 0, 2]),
    ],
    wood: [block([4.4, 3, 11], [-0.5, 0, 0], 14)],
  },
  Bow: {
    wood: [new TubeGeometry(new CatmullRomCurve3(LIMBS), 32, 1.3, 8)],
    gunmetal: [post(1.9, 12, [1, 0, 0]), ring(1.3, SIGHTS.Bow)],
  },
  Torch: {
    wood: [post(1.7, 44, [0, 0, 10])],
    gunmetal: [post(3.2, 8, [0, 0, 33])],
    flame: [new ConeGeometry(4.4, 17, 10).rotateX(Math.PI / 2).translate(0, 0, 45)],
  },
  Binoculars: {
    gunmetal: [-1, 1].flatMap((side) => [tube(2.8, 10, [4, side * 3.6, 0]), tube(1.8, 8, [-5, side * 3.2, 0])]),
    olive: [block([5, 4, 2], [0, 0, 0])],
  },
  Box: {
    wood: [block([36, 39, 32], [2, 0, 4])],
    gunmetal: [-11, 15].map((x) => block([3, 39.6, 32.6], [x, 0, 4])),
  },
  Barrel: {
    paint: [new LatheGeometry(STAVES, 24).rotateX(Math.PI / 2)],
    gunmetal: [hoop(23.2, 17), hoop(23.2, -17), hoop(19.3, 33), hoop(19.3, -33)],
  },
};

const MERGED = new Map(
  Object.entries(PARTS).map(([name, byLook]) => [
    name,
    Object.entries(byLook).map(([look, parts]) => ({ look, geometry: mergeGeometries([...parts]) })),
  ]),
);

/** The corners of the box around a model. */
export function cornersOfModel(model: ModelName): Vector[] {
  const bounds = new Box3();
  for (const { geometry } of MERGED.get(model) ?? []) {
    geometry.computeBoundingBox();
    if (geometry.boundingBox) bounds.union(geometry.boundingBox);
  }
  const [center, size] = [bounds.getCenter(new Vector3()).toArray(), bounds.getSize(new Vector3()).toArray()];
  return boxCorners({ center, size, rotation: ZERO });
}

interface Props {
  readonly model: ModelName;
  /** Not in first person, where there is no body to go with its shadow. */
  readonly castShadow: boolean;
}

export function ItemModel({ model, castShadow }: Props): ReactNode {
  return MERGED.get(model)?.map(({ look, geometry }) => (
    <mesh key={`${model} ${look}`} geometry={geometry} castShadow={castShadow}>
      <meshPhongMaterial
        color={colourOf(`look-${look}`)}
        emissive={look === 'flame' ? colourOf('look-flame') : 'black'}
        shininess={40}
      />
    </mesh>
  ));
}
