import type { Node } from '@gltf-transform/core';
import { groupBy } from '../group-by';

// Which nodes of a file collide. A companion replaces only the node that it belongs to, with that node's other LODs.

/** Unreal's names for a mesh's simple collision: convex, box, sphere and capsule. */
const COLLIDER = /^U(?:CX|BX|SP|CP)_(.+)$/i;
const LOD = /[_. -]?LOD_?(\d+)(?=(_\d+)?(\.\d+)?$)/i;
/** The `_01` of a collider's piece, before the `.001` of one of Blender's copies. */
const PIECE = /_\d+(?=(\.\d{3,})?$)/;

export interface Part {
  readonly node: Node;
  /** Its own, or else its mesh's. */
  readonly name: string;
  /** `collider` is solid too. `replaced` has a collider, and `lod` a more detailed version. */
  readonly role: 'solid' | 'collider' | 'replaced' | 'lod';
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

function apart(a: Node, b: Node): number {
  const [from, to] = [a.getWorldTranslation(), b.getWorldTranslation()];
  return Math.hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]);
}

const nearest = (to: Node, nodes: readonly Node[]): Node | undefined =>
  nodes.length > 1 ? nodes.reduce((best, node) => (apart(node, to) < apart(best, to) ? node : best)) : nodes[0];

/** An exact name wins over a numbered one, and a node's name over its mesh's. Of several alike, it is the nearest. */
export function partsOf(nodes: readonly Node[]): Part[] {
  const drawn = nodes.filter((node) => targetOf(node) === undefined);
  const lodName = (node: Node): string => namesOf(node).find((name) => LOD.test(name)) ?? namesOf(node)[0] ?? '';
  const levelOf = (node: Node): number => Number(LOD.exec(lodName(node))?.[1] ?? 0);
  const lods = new Set(
    [...grouped(drawn, (node) => stemOf(lodName(node))).values()].flatMap((chain) => {
      const top = chain.reduce((least, node) => Math.min(least, levelOf(node)), Infinity);
      return chain.filter((node) => levelOf(node) > top);
    }),
  );
  const tops = drawn.filter((node) => !lods.has(node));
  const indexes = [
    grouped(tops, (node) => stemOf(node.getName())),
    grouped(tops, (node) => stemOf(node.getMesh()?.getName() ?? '')),
  ];
  const owners = new Map(
    nodes.flatMap((node) => {
      const target = targetOf(node);
      if (target === undefined) return [];
      const stems = [stemOf(target), stemOf(target.replace(PIECE, ''))];
      const matches = indexes.flatMap((index) => stems.map((stem) => index.get(stem))).find(Boolean) ?? [];
      return [[node, nearest(node, matches)] as const];
    }),
  );
  const replaced = new Set(owners.values());
  return nodes.map((node, index) => {
    const name = namesOf(node)[0] ?? `Node ${index + 1}`;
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
