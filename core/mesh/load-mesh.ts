import { type Accessor, type Document, type mat4, type Node, Primitive } from '@gltf-transform/core';
import { LIMITS } from '../limits';
import { fail, messageOf, type Result, succeed } from '../result';
import { hasColour, writeColours } from './base-colours';
import { buildMesh } from './build-mesh';
import { openGltf, type ReadBytes, tooManyTriangles } from './gltf-file';
import type { Mesh, Triangles } from './mesh';

const CM_PER_METRE = 100;

/** Unreal's names for a mesh's simple collision: convex, box, sphere and capsule. */
const COLLIDER = /^U(?:CX|BX|SP|CP)_(.+)$/i;

const namesOf = (node: Node): string[] => [node.getName(), node.getMesh()?.getName() ?? ''].filter(Boolean);

/** The name of the mesh that a node is the collision of. */
const companionOf = (node: Node): string | undefined =>
  namesOf(node)
    .map((name) => COLLIDER.exec(name)?.[1])
    .find(Boolean);

/** The nodes that collide: a mesh's `UCX_` companions where it has some, and itself where it has none. */
function solidNodes(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const all: Node[] = scene ? [] : root.listNodes();
  scene?.traverse((node) => all.push(node));
  const nodes = all.filter((node) => node.getMesh());
  // `UCX_Wall_01` is a piece of the collision of `Wall`, or all of that of `Wall_01`.
  const replaced = new Set(
    nodes.flatMap((node) => companionOf(node) ?? []).flatMap((name) => [name, name.replace(/[_.]\d+$/, '')]),
  );
  return nodes.filter((node) => companionOf(node) || !namesOf(node).some((name) => replaced.has(name)));
}

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

function countTriangles(primitive: Primitive): number {
  const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

/** From glTF's metres with Y up to Unreal's centimetres with Z up. */
function writePositions(source: Accessor, matrix: mat4, into: Float32Array): void {
  const point = [0, 0, 0];
  for (let vertex = 0; vertex < source.getCount(); vertex++) {
    source.getElement(vertex, point);
    for (let axis = 0; axis < 3; axis++) {
      const row = (3 - axis) % 3;
      let metres = matrix[12 + row] as number;
      for (let column = 0; column < 3; column++)
        metres += (matrix[4 * column + row] as number) * (point[column] as number);
      if (!(Math.abs(metres) * CM_PER_METRE <= LIMITS.coordinate)) {
        throw new Error(
          `A vertex is not a number, or is beyond the limit of ${LIMITS.coordinate / 100_000} km from the origin.`,
        );
      }
      into[3 * vertex + axis] = metres * CM_PER_METRE;
    }
  }
}

function writeIndices(primitive: Primitive, vertices: number, base: number, into: Uint32Array): void {
  const listed = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  for (let at = 0; at < into.length; at++) {
    const corner = at % 3;
    const place = mode === TRIANGLES ? at : mode === TRIANGLE_FAN && corner === 0 ? 0 : (at - corner) / 3 + corner;
    const vertex = listed ? (listed[place] as number) : place;
    if (!(vertex >= 0 && vertex < vertices))
      throw new Error('It is damaged: a triangle refers to a vertex that is not there.');
    into[at] = base + vertex;
  }
}

function trianglesOf(document: Document): Triangles {
  const nodes = solidNodes(document);
  const pieces = nodes.flatMap((node, owner) =>
    (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
      const [source, count] = [primitive.getAttribute('POSITION'), countTriangles(primitive)];
      return source && count > 0 ? { node, owner, primitive, source, count } : [];
    }),
  );
  const total = pieces.reduce((sum, { count }) => sum + count, 0);
  const vertices = pieces.reduce((sum, { source }) => sum + source.getCount(), 0);
  if (total === 0) throw new Error('It holds no triangles.');
  if (total > LIMITS.triangles || vertices > 10 * LIMITS.triangles) throw tooManyTriangles();

  const [positions, indices, owners] = [
    new Float32Array(3 * vertices),
    new Uint32Array(3 * total),
    new Uint32Array(total),
  ];
  const colours = pieces.some(({ primitive }) => hasColour(primitive)) ? new Uint16Array(4 * vertices) : null;
  let [vertex, triangle] = [0, 0];
  for (const { node, owner, primitive, source, count } of pieces) {
    writePositions(source, node.getWorldMatrix(), positions.subarray(3 * vertex));
    writeIndices(primitive, source.getCount(), vertex, indices.subarray(3 * triangle, 3 * (triangle + count)));
    if (colours && hasColour(primitive)) writeColours(primitive, source.getCount(), colours.subarray(4 * vertex));
    owners.fill(owner, triangle, triangle + count);
    vertex += source.getCount();
    triangle += count;
  }
  const parts = nodes.map((node) => ({
    name: companionOf(node) ?? namesOf(node)[0] ?? '',
    convex: companionOf(node) !== undefined,
  }));
  return { positions, colours, indices, owners, parts };
}

/** `path` starts at the project's folder. */
export async function loadMesh(path: string, read: ReadBytes): Promise<Result<Mesh>> {
  try {
    return succeed(buildMesh(trianglesOf(await openGltf(path, read))));
  } catch (problem) {
    const damaged = problem instanceof TypeError || problem instanceof RangeError || problem instanceof URIError;
    return fail(`${path} cannot be loaded. ${damaged ? 'It is damaged, or is not glTF 2.0.' : messageOf(problem)}`);
  }
}
