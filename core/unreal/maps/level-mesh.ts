import { Document, WebIO } from '@gltf-transform/core';
import { sum } from 'd3-array';
import { groupBy } from '../../base/group-by';
import { LIMITS } from '../../base/limits';
import { clamp } from '../../math/scalar';
import { distance, lerp, type Vector, ZERO } from '../../math/vector';
import type { Triangles } from '../../mesh/mesh';
import type { MapLayout, Omission, PlacedShapes } from './layout';
import { surfaceOf } from './simple-shapes';

// A map's collision as triangles, and as the GLB that its level keeps.

/** The triangles of one actor, in cm. */
export interface ActorMesh extends Pick<Triangles, 'positions' | 'indices'> {
  readonly name: string;
}

const TOO_MANY = `With all of it, the level would pass the limit of ${LIMITS.triangles / 1e6} million triangles. What is nearest the player start is kept.`;
const TOO_FAR = `It is beyond the limit of ${LIMITS.coordinate / 100_000} km from the origin, or its place is not a number.`;

const surfacesOf = ({ shapes, transform }: PlacedShapes) => shapes.map((shape) => surfaceOf(shape, transform));

/** Those that would take the level past its limit, which are the furthest from a point. */
function overLimit(placed: readonly PlacedShapes[], around: Vector): Set<PlacedShapes> {
  let triangles = 0;
  const range = ({ transform }: PlacedShapes): number => distance(transform.position, around);
  return new Set(
    placed
      .toSorted((a, b) => range(a) - range(b))
      .filter((one) => {
        triangles += sum(surfacesOf(one), ({ corners }) => corners.length / 3);
        return triangles > LIMITS.triangles;
      }),
  );
}

export function meshesOf({ placed, starts }: MapLayout): { meshes: ActorMesh[]; leftOut: Omission[] } {
  // Unreal makes no body for what is scaled to nothing.
  const solid = placed.filter(({ transform }) => transform.scale.some((part) => part !== 0));
  const over = overLimit(solid, starts[0]?.position ?? ZERO);
  const [meshes, leftOut]: [ActorMesh[], Omission[]] = [[], []];
  for (const [{ label }, all] of groupBy(solid, ({ actor }) => actor)) {
    const kept = all.filter((one) => !over.has(one));
    if (kept.length < all.length) leftOut.push({ actor: label, reason: TOO_MANY });
    const [positions, indices]: [number[], number[]] = [[], []];
    for (const { corners, vertices } of kept.flatMap(surfacesOf)) {
      if (corners.length === 0) continue;
      for (const corner of corners) indices.push(positions.length / 3 + corner);
      for (const vertex of vertices()) positions.push(...vertex);
    }
    if (!positions.every((part) => Math.abs(part) < LIMITS.coordinate)) leftOut.push({ actor: label, reason: TOO_FAR });
    else if (indices.length > 0)
      meshes.push({ name: label, positions: Float32Array.from(positions), indices: Uint32Array.from(indices) });
  }
  return { meshes, leftOut };
}

/** Linear red, green and blue of the ground, and of what is so many cm above it. In one grey, a roof looks like the floor. */
const SHADES: Readonly<Record<'low' | 'high', Vector>> = { low: [0.16, 0.18, 0.21], high: [0.62, 0.6, 0.55] };
const SHADED_HEIGHT = 600;

function shadesOf(positions: Float32Array, ground: number): Uint8Array<ArrayBuffer> {
  return Uint8Array.from({ length: (4 * positions.length) / 3 }, (_, at) => {
    const rise = clamp(((positions[3 * (at >> 2) + 2] as number) - ground) / SHADED_HEIGHT, -0.2, 1);
    return 255 * (lerp(SHADES.low, SHADES.high, rise)[at % 4] ?? 1);
  });
}

/** A node for each actor. `ground` is the height at which the player stands. */
export function glbOf(meshes: readonly ActorMesh[], ground: number): Promise<Uint8Array> {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  for (const { name, positions, indices } of meshes) {
    // In metres, with Y and Z changing places.
    const metres = positions.map((_, at) => (positions[at - (at % 3) + ((3 - (at % 3)) % 3)] as number) / 100);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', document.createAccessor('', buffer).setType('VEC3').setArray(metres))
      .setAttribute(
        'COLOR_0',
        document.createAccessor('', buffer).setType('VEC4').setNormalized(true).setArray(shadesOf(positions, ground)),
      )
      .setIndices(document.createAccessor('', buffer).setArray(Uint32Array.from(indices)));
    // A reader would take an actor that is named UCX_Wall or Wall_LOD1 for a part of another.
    const plain = name.replace(/^(U[BCS][XP])_/i, '$1 ').replace(/(LOD)_?(?=\d)/gi, '$1 ');
    scene.addChild(document.createNode(plain).setMesh(document.createMesh().addPrimitive(primitive)));
  }
  return new WebIO().writeBinary(document);
}
