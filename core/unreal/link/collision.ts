import { Document, WebIO } from '@gltf-transform/core';
import { groupBy } from '../../base/group-by';
import { fromRotator, place } from '../../math/quaternion';
import type { Vector } from '../../math/vector';
import type { Answer } from './messages';

// The collision that was pulled from a level, as a GLB with a node for each actor.

type CapturedLevel = Answer<'level'>;
type CapturedShape = CapturedLevel['shapes'][string][number];

interface CapturedSurface {
  readonly vertices: readonly Vector[];
  readonly corners: readonly number[];
}

/** Around a capsule, and from each of its poles to its waist. */
const SIDES = 16;
const RINGS = 5;

/** Rings of the same number of points, each joined to the next. */
function lofted(rings: readonly (readonly Vector[])[]): CapturedSurface {
  const sides = rings[0]?.length ?? 0;
  const corners = rings.slice(1).flatMap((ring, below) =>
    ring.flatMap((_, side) => {
      const [a, b] = [below * sides + side, below * sides + ((side + 1) % sides)];
      return [a, b + sides, b, a, a + sides, b + sides];
    }),
  );
  return { vertices: rings.flat(), corners };
}

function boxOf([x, y, z]: Vector): CapturedSurface {
  const square = (height: number): Vector[] => [
    [-x / 2, -y / 2, height],
    [x / 2, -y / 2, height],
    [x / 2, y / 2, height],
    [-x / 2, y / 2, height],
  ];
  const { vertices, corners } = lofted([square(-z / 2), square(z / 2)]);
  return { vertices, corners: [...corners, 0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6] };
}

const capsuleOf = (radius: number, length: number): CapturedSurface =>
  lofted(
    [-1, 1].flatMap((end) =>
      Array.from({ length: RINGS }, (_, ring) => {
        const rise = (Math.PI / 2) * (ring / (RINGS - 1) - Number(end < 0));
        return Array.from({ length: SIDES }, (_, side): Vector => {
          const [around, width] = [(2 * Math.PI * side) / SIDES, radius * Math.cos(rise)];
          return [width * Math.cos(around), width * Math.sin(around), radius * Math.sin(rise) + (end * length) / 2];
        });
      }),
    ),
  );

function surfaceOf(shape: CapturedShape): CapturedSurface {
  if (shape.type === 'triangles') {
    const { vertices: parts, corners } = shape;
    return {
      corners,
      vertices: Array.from(
        { length: parts.length / 3 },
        (_, at) => parts.slice(3 * at, 3 * at + 3) as unknown as Vector,
      ),
    };
  }
  const { vertices, corners } = shape.type === 'box' ? boxOf(shape.size) : capsuleOf(shape.radius, shape.length);
  const pose = { position: shape.center, rotation: fromRotator(shape.rotation) };
  return { corners, vertices: vertices.map((vertex) => place(pose, vertex)) };
}

/** Undefined where there is nothing solid. */
export async function glbOfLevel({ shapes, placements }: CapturedLevel): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const surfaces = new Map(Object.entries(shapes).map(([key, listed]) => [key, listed.map(surfaceOf)]));
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  for (const [name, placed] of groupBy(placements, (placement) => placement.name)) {
    const [metres, indices]: [number[], number[]] = [[], []];
    for (const { shapes: key, scale, ...pose } of placed)
      for (const { vertices, corners } of surfaces.get(key) ?? []) {
        for (const corner of corners) indices.push(metres.length / 3 + corner);
        for (const vertex of vertices) {
          const [x, y, z] = place(pose, [vertex[0] * scale[0], vertex[1] * scale[1], vertex[2] * scale[2]]);
          metres.push(x / 100, z / 100, y / 100);
        }
      }
    if (indices.length === 0) continue;
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', document.createAccessor('', buffer).setType('VEC3').setArray(new Float32Array(metres)))
      .setIndices(document.createAccessor('', buffer).setArray(new Uint32Array(indices)));
    // A reader would take an actor that is named UCX_Wall or Wall_LOD1 for a part of another.
    const plain = name.replace(/^(U[BCS][XP])_/i, '$1 ').replace(/_(LOD\d)/i, ' $1');
    scene.addChild(document.createNode(plain).setMesh(document.createMesh().addPrimitive(primitive)));
  }
  return scene.listChildren().length > 0 ? new WebIO().writeBinary(document) : undefined;
}
