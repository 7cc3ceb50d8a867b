import { valueAt } from '#core/base/json';
import { setValues } from '#core/document/edit/fields';
import { loadedMeshes } from '#core/document/meshes';
import { findEntry, hasRole, projectOf } from '#core/document/project';
import { formatCount } from '#core/fields/format';
import { didYouMean } from '#core/fields/suggest';
import type { MeshNode } from '#core/mesh/mesh';
import { describeRole, isLeftOut, namesIn, withNodeOut } from '#core/mesh/nodes';
import { orUsageError, refusal, UsageError } from './failure';
import { openSnapshot, type Snapshot, withMeshes } from './open-project';
import { editProject, saveEdits, UNSAVED } from './save-edits';
import { printTable } from './table';

export interface NodesOptions {
  readonly leaveOut: readonly string[];
  readonly putBack: readonly string[];
}

const corner = (point: readonly number[] | undefined): string =>
  point?.map((value) => Math.round(value) + 0).join(', ') ?? '';

const tableOf = (nodes: readonly (MeshNode & { readonly leftOut: boolean })[]): string[] =>
  printTable([
    ['node', 'triangles', 'from, cm', 'to, cm', ''],
    ...nodes.map((node) => [
      node.name,
      formatCount(node.triangles),
      corner(node.bounds?.min),
      corner(node.bounds?.max),
      node.leftOut ? 'left out' : describeRole(node),
    ]),
  ]);

async function nodesIn(snapshot: Snapshot, name: string, { leaveOut, putBack }: NodesOptions) {
  const level = orUsageError(findEntry(projectOf(snapshot.workspace), name, 'level'));
  if (!hasRole('level')(level)) throw new Error(`${name} cannot be read. ${level.document.findings[0]?.message}`);
  const { meshes } = await withMeshes(snapshot, projectOf(snapshot.workspace), [level]);

  const uses = loadedMeshes(level.document, meshes).map(({ path, whole, leftOut }) => {
    const nodes = whole.ok ? (whole.value.nodes ?? []) : [];
    const here = leaveOut.filter((one) => nodes.some((node) => isLeftOut(node, namesIn(one))));
    const before = (leftOut ?? []).join(', ');
    const after = [...here, ...putBack].reduce((text, one) => withNodeOut(text, one, here.includes(one)), before);
    return { path, whole, nodes, here, before, after };
  });
  const all = uses.flatMap(({ nodes }) => nodes.map((node) => node.name));
  const [unknown] = [
    ...leaveOut.filter((one) => uses.every(({ here }) => !here.includes(one))),
    ...putBack.filter((one) => !all.includes(one) && uses.every(({ before }) => !namesIn(before).includes(one))),
  ];
  if (unknown !== undefined) throw new UsageError(`${name} has no node “${unknown}”.${didYouMean(unknown, all)}`);

  const changes = uses.flatMap(({ path, before, after }) =>
    before === after ? [] : { id: level.id, path: [...path.slice(0, -1), 'leaveOut'], value: after || undefined },
  );
  const saved = changes.length > 0 ? await saveEdits(snapshot, setValues(snapshot.workspace, changes)) : UNSAVED;

  const result = {
    meshes: uses.map(({ path, nodes, after }) => ({
      file: String(valueAt(level.document.values, path)),
      nodes: nodes.map((node) => ({ ...node, leftOut: isLeftOut(node, namesIn(after)) })),
    })),
    saved: saved.paths,
    diagnostics: [
      ...uses.flatMap(({ whole }) => (whole.ok ? [] : refusal(whole.error, { file: level.document.file.path }))),
      ...saved.diagnostics,
      ...snapshot.notices,
    ],
  };
  const listing = () => [...result.meshes.flatMap(({ file, nodes }) => [file, ...tableOf(nodes)]), ...saved.lines];
  return { result, describe: () => (uses.length > 0 ? listing() : ['The level has no mesh.']) };
}

export const runNodes = async (folder: string, level: string, options: NodesOptions) =>
  options.leaveOut.length + options.putBack.length > 0
    ? editProject(folder, (snapshot) => nodesIn(snapshot, level, options))
    : nodesIn(await openSnapshot(folder), level, options);
