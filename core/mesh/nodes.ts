import { memoize } from '../base/memoize';
import { buildMesh } from './build-mesh';
import type { Mesh, MeshNode } from './mesh';

// A level may leave some of a file's nodes out. It names them in one text, with commas between.

/** As a node goes in that text, where it can hold no comma. */
const listedName = (name: string): string => name.replaceAll(',', ' ').trim();

export const namesIn = (leaveOut: string): string[] => leaveOut.split(',').map(listedName).filter(Boolean);

export function withNodeOut(leaveOut: string, node: string, isOut: boolean): string {
  const others = namesIn(leaveOut).filter((name) => name !== listedName(node));
  return [...others, ...(isOut ? [listedName(node)] : [])].join(', ');
}

/** A collider goes with the node that it stands for. */
export const isLeftOut = (
  { name, standsFor }: Pick<MeshNode, 'name' | 'standsFor'>,
  names: readonly string[],
): boolean => names.includes(listedName(name)) || names.includes(listedName(standsFor ?? ''));

export const describeFault = ({ name, fault }: MeshNode): string => `Its node ${name} ${fault}.`;

export function describeRole({ role, standsFor, fault }: MeshNode): string {
  if (fault) return 'too large to load';
  if (role === 'collider') return standsFor === null ? 'a collider of no node' : `the collider of ${standsFor}`;
  return { solid: 'solid', replaced: 'replaced by its collider', lod: 'a lower LOD', hidden: 'hidden in the file' }[
    role
  ];
}

/** The last few, so that going back and forth builds nothing again. */
const REMEMBERED = 3;
const rebuilt = memoize((_mesh: Mesh) => new Map<string, Mesh | undefined>());

/** Undefined where nothing is left. */
export function withoutNodes(mesh: Mesh, names: readonly string[]): Mesh | undefined {
  if (names.length === 0) return mesh;
  const isOut = mesh.parts.map(({ name, node = name }) => isLeftOut({ name: node, standsFor: name }, names));
  if (!isOut.includes(true)) return mesh;
  const [known, key] = [rebuilt(mesh), isOut.map(Number).join('')];
  if (!known.has(key)) {
    const isKept = (triangle: number): boolean => !isOut[mesh.owners[triangle] as number];
    const owners = mesh.owners.filter((_, triangle) => isKept(triangle));
    const indices = mesh.indices.filter((_, corner) => isKept(Math.floor(corner / 3)));
    for (const oldest of [...known.keys()].slice(0, 1 - REMEMBERED)) known.delete(oldest);
    known.set(key, owners.length > 0 ? buildMesh({ ...mesh, indices, owners }) : undefined);
  }
  return known.get(key);
}
