import { formatCount } from '#core/fields/format';
import { describeRole } from '#core/mesh/nodes';
import type { Nodes } from '../library/nodes';
import { describeSave } from './describe-files';
import { printTable } from './table';

const corner = (point: readonly number[] | undefined): string =>
  point?.map((value) => Math.round(value) + 0).join(', ') ?? '';

export function describeNodes({ result: { meshes }, saved }: Nodes): string[] {
  if (meshes.length === 0) return ['The level has no mesh.'];
  const listed = meshes.flatMap(({ file, nodes }) => [
    file,
    ...printTable([
      ['node', 'triangles', 'from, cm', 'to, cm', ''],
      ...nodes.map((node) => [
        node.name,
        formatCount(node.triangles),
        corner(node.bounds?.min),
        corner(node.bounds?.max),
        node.leftOut ? 'left out' : describeRole(node),
      ]),
    ]),
  ]);
  return [...listed, ...describeSave(saved)];
}
