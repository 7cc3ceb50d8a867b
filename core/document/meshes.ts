import { type JsonPath, valueAt } from '../base/json';
import { LIMITS } from '../base/limits';
import { memoize } from '../base/memoize';
import { resolvePath } from '../base/paths';
import { fail, type Result, succeed } from '../base/result';
import { fieldAt, isVisible } from '../fields/field';
import { error, type Finding, warning } from '../fields/finding';
import { listSome } from '../fields/format';
import { valuesOfType } from '../fields/walk';
import { type Mesh, triangleCount } from '../mesh/mesh';
import { describeFault, isLeftOut, namesIn, withoutNodes } from '../mesh/nodes';
import { simulatedValues } from './classes/simulated';
import type { Document, ReadableDocument } from './document';

/** By path from the project's folder. A file that has not been loaded yet is absent. */
export type Meshes = ReadonlyMap<string, Result<Mesh>>;

export const NO_MESHES: Meshes = new Map();

export const isMeshName = (name: string): boolean => /\.(glb|gltf)$/i.test(name);

/** A document naming a mesh file. */
interface MeshUse {
  /** Of the field, from the document's root. */
  readonly path: JsonPath;
  readonly file: Result<string>;
}

const usesIn = memoize((document: ReadableDocument): MeshUse[] =>
  valuesOfType('mesh', document.fields, document.values).flatMap(({ field, path, value, siblings }) => {
    if (!value || !isVisible(field, siblings)) return [];
    const written = String(value);
    const file = resolvePath(document.file.path, written);
    if (file === null) return { path, file: fail(`${written} is outside the project. Copy it in.`) };
    return {
      path,
      file: isMeshName(file) ? succeed(file) : fail(`${written} is not a .glb or .gltf file. Export it as one.`),
    };
  }),
);

/** The files to load for these documents. */
export const meshPathsOf = (documents: readonly Document[]): string[] => [
  ...new Set(
    documents.flatMap((document) =>
      document.role === 'broken' ? [] : usesIn(document).flatMap(({ file }) => (file.ok ? file.value : [])),
    ),
  ),
];

/** A use whose file has been read. */
export interface LoadedMesh {
  readonly path: JsonPath;
  /** All of the file. */
  readonly whole: Result<Mesh>;
  /** The nodes that the document leaves out. Null where it cannot. */
  readonly leftOut: readonly string[] | null;
  /** What is left of it, if anything. */
  readonly mesh?: Mesh;
}

/** The triangles of all of a document's meshes count toward one limit. */
export function loadedMeshes(document: ReadableDocument, meshes: Meshes): LoadedMesh[] {
  let triangles = 0;
  return usesIn(document).flatMap(({ path, file }): LoadedMesh | [] => {
    const whole = file.ok ? meshes.get(file.value) : file;
    const leaveOut = valueAt(document.values, [...path.slice(0, -1), 'leaveOut']);
    const leftOut = typeof leaveOut === 'string' ? namesIn(leaveOut) : null;
    if (!whole) return [];
    const mesh = whole.ok ? withoutNodes(whole.value, leftOut ?? []) : undefined;
    triangles += mesh ? triangleCount(mesh) : 0;
    if (!mesh || triangles <= LIMITS.triangles) return { path, whole, leftOut, mesh };
    return { path, leftOut, whole: fail('With this mesh, the level passes the limit of 2 million triangles.') };
  });
}

function nodeFindings(path: JsonPath, { nodes = [] }: Mesh, leftOut: readonly string[] | null): Finding[] {
  const kept = nodes.filter((node) => !isLeftOut(node, leftOut ?? []));
  const [faulty, ...alsoFaulty] = kept.filter(({ fault }) => fault);
  const orphans = kept.filter(({ standsFor }) => standsFor === null).map(({ name }) => name);
  const unknown = (leftOut ?? []).filter((name) => !nodes.some((node) => isLeftOut(node, [name])));
  const more =
    alsoFaulty.length > 0
      ? ` So it is with ${listSome(
          alsoFaulty.map(({ name }) => name),
          3,
        )}.`
      : '';
  return [
    ...(faulty
      ? [
          error(
            path,
            `${describeFault(faulty)}${more} ${leftOut ? 'Put it under Leave Out' : 'Export the file without it'}.`,
          ),
        ]
      : []),
    ...(orphans.length > 0
      ? [
          warning(
            path,
            `No node matches the collider ${listSome(orphans)}, which is solid and replaces nothing. Check its name.`,
          ),
        ]
      : []),
    ...(unknown.length > 0
      ? [warning([...path.slice(0, -1), 'leaveOut'], `The file has no node ${listSome(unknown)} to leave out.`)]
      : []),
  ];
}

export const meshFindings = (document: ReadableDocument, meshes: Meshes): Finding[] =>
  loadedMeshes(document, meshes).flatMap(({ path, whole, leftOut }) =>
    whole.ok
      ? nodeFindings([...document.root, ...path], whole.value, leftOut)
      : error([...document.root, ...path], whole.error),
  );

function attach(values: unknown, [key, ...rest]: JsonPath, mesh: Mesh): unknown {
  if (key === undefined) return values;
  if (Array.isArray(values)) return values.with(Number(key), attach(values[Number(key)], rest, mesh));
  const holder = values as Record<string, unknown>;
  return rest.length === 0 ? { ...holder, mesh } : { ...holder, [key]: attach(holder[key], rest, mesh) };
}

/** A class's mesh is previewed only where it is mapped. A built-in kind's always is, even one that is only drawn. */
const isPreviewed = (document: ReadableDocument, path: JsonPath): boolean =>
  document.role !== 'asset' || !document.kind.class || fieldAt(document.fields, path)?.simulated !== false;

const attached = memoize((document: ReadableDocument) =>
  memoize((meshes: Meshes) =>
    loadedMeshes(document, meshes).reduce<unknown>(
      (values, { path, mesh }) => (mesh && isPreviewed(document, path) ? attach(values, path, mesh) : values),
      document.role === 'asset' ? simulatedValues(document) : document.values,
    ),
  ),
);

/** A document's values as they are simulated, with each loaded mesh as `mesh` beside the field that names it. */
export const valuesWithMeshes = <Of extends ReadableDocument>(document: Of, meshes: Meshes): Of['values'] =>
  attached(document)(meshes) as Of['values'];
