import type { Node } from '@gltf-transform/core';
import type { Visibility } from '@gltf-transform/extensions';
import { groupBy } from '../base/group-by';
import { memoize } from '../base/memoize';
import { VISIBILITY } from './gltf-extensions';
import type { MeshNode } from './mesh';
import { isBeside, nearestAmong } from './nearest-node';

// Which nodes of a file collide. A companion replaces only the node that it belongs to, with that node's other LODs.

/** Unreal's names for a mesh's simple collision: convex, box, sphere and capsule. */
const COLLIDER = /^U(?:CX|BX|SP|CP)_(.+)$/i;
const LOD = /[_. -]?LOD_?(\d+)(?=(_\d+)?(\.\d+)?$)/i;
/** The `_01` of a collider's piece, before the `.001` of one of Blender's copies. */
const PIECE = /_\d+(?=(\.\d{3,})?$)/;

const NONE: readonly Node[] = [];

export interface MeshPart {
  readonly node: Node;
  /** Its own, or else its mesh's. */
  readonly name: string;
  readonly role: MeshNode['role'];
  /** For a collider, the name of the node that it stands for. Null if there is none. */
  readonly standsFor?: string | null;
}

const namesOf = (node: Node): string[] => [node.getName(), node.getMesh()?.getName() ?? ''].filter(Boolean);
const targetOf = (node: Node): string | undefined =>
  namesOf(node)
    .map((name) => COLLIDER.exec(name)?.[1])
    .find(Boolean);
/** Unreal's names ignore case. */
const stemOf = (name: string): string => name.replace(LOD, '').toLowerCase();

function grouped(nodes: readonly Node[], keyOf: (node: Node) => string): Map<string, Node[]> {
  const groups = groupBy(nodes, keyOf);
  groups.delete('');
  return groups;
}

/** A node hides all that is below it. */
function isHidden(node: Node): boolean {
  for (let above: Node | null = node; above; above = above.getParentNode())
    if (above.getExtension<Visibility>(VISIBILITY)?.getVisible() === false) return true;
  return false;
}

/** `UCX_W_01` belongs to the nearest `W_01` or `W`. A node's name wins over its mesh's. */
export function partsOf(nodes: readonly Node[]): MeshPart[] {
  const drawn = nodes.filter((node) => targetOf(node) === undefined);
  const lodName = (node: Node): string => namesOf(node).find((name) => LOD.test(name)) ?? namesOf(node)[0] ?? '';
  const levelOf = (node: Node): number => Number(LOD.exec(lodName(node))?.[1] ?? 0);
  const hidden = new Set(drawn.filter(isHidden));
  const shown = drawn.filter((node) => !hidden.has(node));
  const lods = new Set(
    [...grouped(shown, (node) => stemOf(lodName(node))).values()].flatMap((chain) => {
      const top = chain.reduce((least, node) => Math.min(least, levelOf(node)), Infinity);
      return chain.filter((node) => levelOf(node) > top);
    }),
  );
  const tops = drawn.filter((node) => !lods.has(node));
  const indexes = [
    grouped(tops, (node) => stemOf(node.getName())),
    grouped(tops, (node) => stemOf(node.getMesh()?.getName() ?? '')),
  ];
  const finderOf = memoize(nearestAmong);
  const owners = new Map(
    nodes.flatMap((node) => {
      const target = targetOf(node);
      if (target === undefined) return [];
      const stems = [stemOf(target), stemOf(target.replace(PIECE, ''))];
      const index = indexes.find((names) => stems.some((stem) => names.has(stem)));
      const [namesake, whole] = stems.map((stem) => finderOf(index?.get(stem) ?? NONE)(node));
      // It may be a piece of a `W` that is not in the file, so only its place can tie it to a `W_01`.
      const matches = [namesake && (whole || isBeside(node, namesake)) ? namesake : [], whole ?? []].flat();
      return [[node, nearestAmong([...new Set(matches)])(node)] as const];
    }),
  );
  const replaced = new Set(owners.values());
  return nodes.map((node, index) => {
    const name = namesOf(node)[0] ?? `Node ${index + 1}`;
    if (hidden.has(node) && !replaced.has(node)) return { node, name, role: 'hidden' };
    if (!owners.has(node))
      return { node, name, role: lods.has(node) ? 'lod' : replaced.has(node) ? 'replaced' : 'solid' };
    const owner = owners.get(node);
    // A file of nothing but collision has no nodes to match.
    return {
      node,
      name,
      role: 'collider',
      standsFor: owner ? (namesOf(owner)[0] ?? '') : drawn.length === 0 ? (targetOf(node) ?? '') : null,
    };
  });
}
