import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { range, sum } from 'd3-array';
import { groupBy } from '../../base/group-by';
import { LIMITS } from '../../base/limits';
import type { Bounds } from '../../collision/shape';
import { boundsOf } from '../../collision/shapes';
import { clamp } from '../../math/scalar';
import { distance, lerp, mapVector, scale, type Vector, ZERO } from '../../math/vector';
import type { Triangles } from '../../mesh/mesh';
import type { MapLayout, Omission, PlacedShapes } from './layout';
import { surfaceOf } from './simple-shapes';

// A map's collision as triangles, and as the GLB that its level keeps.

/** The triangles of one actor, in cm. */
export interface ActorMesh extends Pick<Triangles, 'positions' | 'indices'> {
  readonly name: string;
}

export const boundsOfPositions = (positions: Float32Array): Bounds =>
  boundsOf(range(0, positions.length, 3).map((at) => mapVector(ZERO, (_, axis) => positions[at + axis] as number)));

const TOO_MANY = `With all of it, the level would pass the limit of ${LIMITS.triangles / 1e6} million triangles. What is nearest the player start is kept.`;
const TOO_FAR = `It is beyond the limit of ${LIMITS.coordinate / 100_000} km from the origin, or its place is not a number.`;

const surfacesOf = ({ shapes, transform }: PlacedShapes) => shapes.map((shape) => surfaceOf(shape, transform));

/** Those that would take the level past its limit, which are the furthest from a point. */
function overLimit(placed: readonly PlacedShapes[], around: Vector): Set<PlacedShapes> {
  let triangles = 0;
  const away = ({ transform }: PlacedShapes): number => distance(transform.position, around);
  return new Set(
    placed
      .toSorted((a, b) => away(a) - away(b))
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

function shadesOf(positions: Float32Array, ground: number): Uint8Array {
  const shades = new Uint8Array((4 * positions.length) / 3).fill(255);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const rise = clamp(((positions[3 * vertex + 2] as number) - ground) / SHADED_HEIGHT, -0.2, 1);
    shades.set(scale(lerp(SHADES.low, SHADES.high, rise), 255), 4 * vertex);
  }
  return shades;
}

const [UNSIGNED_BYTE, UNSIGNED_INT, FLOAT] = [5121, 5125, 5126] as const;
const GLB = { magic: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942 };
const SPACE = 0x20;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => new Uint8Array(buffer, byteOffset, byteLength);
const words = (...numbers: number[]): Uint8Array => bytesOf(Uint32Array.from(numbers));

/**
 * A node for each actor. `ground` is the height at which the player stands. The glTF library's own document is not used,
 * since for a large map it takes more memory than all the rest of a pull.
 */
export function glbOf(meshes: readonly ActorMesh[], ground: number): Uint8Array {
  const [parts, bufferViews, accessors]: [Uint8Array[], GLTF.IBufferView[], GLTF.IAccessor[]] = [[], [], []];
  let byteLength = 0;
  function store(array: ArrayBufferView, accessor: GLTF.IAccessor): number {
    parts.push(bytesOf(array));
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength });
    byteLength += array.byteLength;
    return accessors.push({ bufferView: accessors.length, ...accessor }) - 1;
  }
  function primitiveOf({ positions, indices }: ActorMesh): GLTF.IMeshPrimitive {
    // In metres, with Y and Z changing places.
    const metres = positions.map((_, at) => (positions[at - (at % 3) + ((3 - (at % 3)) % 3)] as number) / 100);
    const [count, { min, max }] = [positions.length / 3, boundsOfPositions(metres)];
    const shades = shadesOf(positions, ground);
    return {
      attributes: {
        POSITION: store(metres, { type: 'VEC3', componentType: FLOAT, count, min: [...min], max: [...max] }),
        COLOR_0: store(shades, { type: 'VEC4', componentType: UNSIGNED_BYTE, count, normalized: true }),
      },
      indices: store(indices, { type: 'SCALAR', componentType: UNSIGNED_INT, count: indices.length }),
    };
  }
  const json: GLTF.IGLTF = {
    asset: { version: '2.0', generator: 'Arcbench' },
    scene: 0,
    scenes: [{ nodes: range(meshes.length) }],
    // A reader would take an actor that is named UCX_Wall or Wall_LOD1 for a part of another.
    nodes: meshes.map(({ name }, mesh) => ({
      name: name.replace(/^(U[BCS][XP])_/i, '$1 ').replace(/(LOD)_?(?=\d)/gi, '$1 '),
      mesh,
    })),
    meshes: meshes.map((mesh) => ({ primitives: [primitiveOf(mesh)] })),
    accessors,
    bufferViews,
    buffers: [{ byteLength }],
  };
  const text = BufferUtils.pad(BufferUtils.encodeText(JSON.stringify(json)), SPACE);
  const head = words(GLB.magic, 2, 28 + text.length + byteLength, text.length, GLB.json);
  return BufferUtils.concat([head, text, words(byteLength, GLB.binary), ...parts]);
}
