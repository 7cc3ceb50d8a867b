import type { Accessor, Document, Node, Primitive } from '@gltf-transform/core';
import { LIMITS } from '../base/limits';
import { fail, messageOf, type Result, succeed } from '../base/result';
import type { Bounds } from '../collision/shape';
import { hasColour, writeColours } from './base-colours';
import { buildMesh } from './build-mesh';
import { openGltf, type ReadBytes } from './gltf-file';
import type { Mesh, MeshNode, Triangles } from './mesh';
import { copiesOf, countTriangles, placesOf, writeIndices, writePositions } from './node-geometry';
import { describeFault } from './nodes';
import { type MeshPart, partsOf } from './solid-nodes';

interface Sized extends MeshPart {
  readonly pieces: readonly { readonly primitive: Primitive; readonly source: Accessor; readonly count: number }[];
  /** Of all its copies. */
  readonly triangles: number;
  readonly vertices: number;
}

function nodesOf(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const all: Node[] = scene ? [] : root.listNodes();
  scene?.traverse((node) => all.push(node));
  return all.filter((node) => node.getMesh());
}

function sized(part: MeshPart): Sized {
  const pieces = (part.node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
    const [source, count] = [primitive.getAttribute('POSITION'), countTriangles(primitive)];
    return source && count > 0 ? { primitive, source, count } : [];
  });
  const sum = (of: (piece: Sized['pieces'][number]) => number): number =>
    copiesOf(part.node) * pieces.reduce((all, piece) => all + of(piece), 0);
  return { ...part, pieces, triangles: sum(({ count }) => count), vertices: sum(({ source }) => source.getCount()) };
}

/** The smallest solids that are within the limit together, so that one huge node does not cost the rest. */
function withinLimit(solids: readonly Sized[]): Set<Sized> {
  let [triangles, vertices] = [0, 0];
  return new Set(
    solids
      .toSorted((a, b) => a.triangles - b.triangles)
      .filter((solid) => {
        triangles += solid.triangles;
        vertices += solid.vertices;
        return triangles <= LIMITS.triangles && vertices <= 10 * LIMITS.triangles;
      }),
  );
}

/** Null if some number is none. */
function boundsIn(positions: Float32Array): Bounds | null {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < positions.length; at++) {
    min[at % 3] = Math.min(min[at % 3] as number, positions[at] as number);
    max[at % 3] = Math.max(max[at % 3] as number, positions[at] as number);
  }
  return [...min, ...max].every(Number.isFinite) ? { min, max } : null;
}

const TOO_MANY = `takes it past the limit of 2 million triangles (${LIMITS.triangles.toLocaleString('en-US')})`;
const TOO_FAR = `has a vertex that is not a number, or is beyond the limit of ${LIMITS.coordinate / 100_000} km from the origin`;

function trianglesOf(document: Document): Triangles {
  const all = partsOf(nodesOf(document))
    .map(sized)
    .filter(({ triangles }) => triangles > 0);
  if (all.length === 0) throw new Error('It holds no triangles.');
  const isSolid = ({ role }: MeshPart): boolean => role === 'solid' || role === 'collider';
  if (!all.some(isSolid)) throw new Error('All of its nodes are hidden, or are replaced by empty ones.');
  const loaded = withinLimit(all.filter(isSolid));
  const total = (of: 'triangles' | 'vertices'): number => [...loaded].reduce((sum, solid) => sum + solid[of], 0);
  const [positions, indices] = [new Float32Array(3 * total('vertices')), new Uint32Array(3 * total('triangles'))];
  const owners = new Uint32Array(total('triangles'));
  const isColoured = [...loaded].some(({ pieces }) => pieces.some(({ primitive }) => hasColour(primitive)));
  const colours = isColoured ? new Uint16Array(4 * total('vertices')) : null;
  const parts: Triangles['parts'][number][] = [];
  let [vertex, triangle] = [0, 0];

  const nodes = all.map((part): MeshNode => {
    const { node, name, role, standsFor, pieces, triangles } = part;
    const listed = { name, role, triangles, ...(standsFor !== undefined && { standsFor }) };
    if (!loaded.has(part)) return { ...listed, bounds: null, ...(isSolid(part) && { fault: TOO_MANY }) };
    const [firstVertex, firstTriangle] = [vertex, triangle];
    for (const matrix of placesOf(node)) {
      for (const { primitive, source, count } of pieces) {
        writePositions(node, primitive, source, matrix, positions.subarray(3 * vertex));
        writeIndices(primitive, source.getCount(), vertex, indices.subarray(3 * triangle, 3 * (triangle + count)));
        if (colours && hasColour(primitive)) writeColours(primitive, source.getCount(), colours.subarray(4 * vertex));
        vertex += source.getCount();
        triangle += count;
      }
    }
    const bounds = boundsIn(positions.subarray(3 * firstVertex, 3 * vertex));
    if (!bounds || [...bounds.min, ...bounds.max].some((value) => Math.abs(value) > LIMITS.coordinate)) {
      colours?.fill(0, 4 * firstVertex, 4 * vertex);
      [vertex, triangle] = [firstVertex, firstTriangle];
      return { ...listed, bounds, fault: TOO_FAR };
    }
    owners.fill(parts.length, firstTriangle, triangle);
    const isNamed = node.getName() !== '' || node.getMesh()?.getName() !== '';
    parts.push({ name: standsFor ?? (isNamed ? name : ''), convex: role === 'collider', node: name });
    return { ...listed, bounds };
  });

  const faulty = nodes.find(({ fault }) => fault);
  if (triangle === 0 && faulty) throw new Error(describeFault(faulty));
  if (!faulty) return { positions, colours, indices, owners, parts, nodes };
  return {
    positions: positions.slice(0, 3 * vertex),
    colours: colours?.slice(0, 4 * vertex) ?? null,
    indices: indices.slice(0, 3 * triangle),
    owners: owners.slice(0, triangle),
    parts,
    nodes,
  };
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
