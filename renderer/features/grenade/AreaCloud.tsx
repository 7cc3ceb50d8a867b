import { useFrame } from '@react-three/fiber';
import { range } from 'd3-array';
import type { ReactNode } from 'react';
import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
} from 'three';
import { memoize } from '#core/base/memoize';
import { firstBlocker } from '#core/kinds/blast';
import type { Area } from '#core/kinds/grenade/area';
import { CHARACTER, groundBelow } from '#core/level/character';
import { type Level, worldOf } from '#core/level/level';
import { axesOf } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { addScaled, distance, UP, type Vector } from '#core/math/vector';
import { animated } from '../../scene/animated';
import { colourOf } from '../../scene/colours';
import { METRES_PER_CM, toScene } from '../../scene/coordinates';
import { useDisposable } from '../../scene/use-disposable';

/** Flames or puffs in one area, and the areas of each sort that are drawn at once. */
const PIECES = 70;
const MOST_AREAS = 8;
/** s that an area takes to spread, and to die down. It is for the eye: the rule holds for its whole time. */
const FADE = 0.3;

/** The same scatter from 0 to 1 on every frame. Its step is unrelated to the golden angle, by which the pieces turn. */
const jitter = (piece: number): number => (piece * 0.754878) % 1;

/** Spread evenly over its width, where the area covers someone. A flame stands on the ground, and a puff fills the ball. */
const spotsIn = memoize((level: Level) =>
  memoize(({ position, radius, damagePerSecond }: Area): Vector[] => {
    const world = worldOf(level);
    return range(PIECES).flatMap((piece) => {
      const out = Math.sqrt((piece + 0.5) / PIECES);
      const beside = addScaled(position, axesOf([0, 137.5 * piece, 0]).forward, out * radius);
      const ground = damagePerSecond > 0 ? groundBelow(world, addScaled(beside, UP, CHARACTER.halfHeight)) : null;
      const feet: Vector | null = ground === null ? null : [beside[0], beside[1], ground];
      const isCovered = (center: Vector): boolean =>
        distance(position, center) <= radius && !firstBlocker(world, position, center);
      if (feet) return isCovered(addScaled(feet, UP, CHARACTER.halfHeight)) ? [feet] : [];
      // Smoke that the ground or a ceiling shuts out gathers on the other side.
      const rise = (2 * jitter(piece) - 1) * 0.85 * radius * Math.sqrt(1 - out * out);
      return [rise, -rise]
        .map((height) => addScaled(beside, UP, height))
        .filter(isCovered)
        .slice(0, 1);
    });
  }),
);

export interface AreaNow {
  readonly area: Area;
  /** s since it began. Null while the playhead waits, and it is shown at its height. */
  readonly age: number | null;
}

const FLAME = new ConeGeometry(0.5, 1, 5).translate(0, 0.5, 0);
const PUFF = new IcosahedronGeometry(1, 1);

// Scratch.
const [piece, colour] = [new Object3D(), new Color()];

function shapeFlame(index: number, age: number, size: number): void {
  const flicker = 0.5 + 0.5 * Math.sin((7 + 5 * jitter(index)) * age + 9 * index);
  const width = size * (0.65 - 0.15 * flicker);
  piece.scale.set(width, Math.min(1.3, size * 2) * (0.45 + 0.55 * flicker), width);
  piece.rotation.set(0.12 * Math.sin(5 * age + index), index, 0);
  colour.lerpColors(colourOf('inner'), colourOf('fire'), 0.25 + 0.75 * flicker);
}

function shapePuff(index: number, age: number, size: number): void {
  piece.scale.setScalar(size * (1.15 + 0.12 * Math.sin(1.3 * age + 9 * index)));
  piece.rotation.set(0, index + 0.2 * age, 0);
  colour.lerpColors(colourOf('look-smoke'), colourOf('smoke'), jitter(index));
}

function instancesOf(geometry: BufferGeometry, material: Material): InstancedMesh {
  const mesh = new InstancedMesh(geometry, material, PIECES * MOST_AREAS);
  mesh.setColorAt(0, colour);
  mesh.addEventListener('dispose', () => material.dispose());
  return Object.assign(mesh, { frustumCulled: false, renderOrder: 3.7, count: 0 });
}

const SEE_THROUGH = { transparent: true, depthWrite: false };

/** Fire and smoke, wherever they reach. `areas` is asked on every frame. */
export const AreaCloud = animated(function AreaCloud({
  areas,
  level,
}: {
  areas(): readonly AreaNow[];
  readonly level: Level;
}): ReactNode {
  const flames = useDisposable(() => instancesOf(FLAME, new MeshBasicMaterial({ ...SEE_THROUGH, opacity: 0.8 })), []);
  const puffs = useDisposable(
    () => instancesOf(PUFF, new MeshLambertMaterial({ ...SEE_THROUGH, flatShading: true, opacity: 0.45 })),
    [],
  );

  useFrame(() => {
    [flames.count, puffs.count] = [0, 0];
    for (const { area, age } of areas().slice(-MOST_AREAS)) {
      const strength = age === null ? 1 : clamp(Math.min(age, area.to - area.from - age) / FADE, 0, 1);
      const [mesh, shape] = area.damagePerSecond > 0 ? [flames, shapeFlame] : [puffs, shapePuff];
      const size = (2 * area.radius * METRES_PER_CM * Math.sqrt(strength)) / Math.sqrt(PIECES);
      for (const [index, spot] of strength > 0 ? spotsIn(level)(area).entries() : []) {
        shape(index, age ?? 0, size);
        piece.position.copy(toScene(spot));
        piece.updateMatrix();
        mesh.setColorAt(mesh.count, colour);
        mesh.setMatrixAt(mesh.count++, piece.matrix);
      }
    }
    for (const mesh of [flames, puffs]) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = mesh.visible;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = mesh.visible;
    }
  });

  return (
    <>
      <primitive object={flames} />
      <primitive object={puffs} />
    </>
  );
});
