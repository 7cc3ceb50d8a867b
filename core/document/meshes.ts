import { type FieldSet, isVisible } from '../fields/field';
import { error, type Finding } from '../fields/finding';
import { isList, type Json, type JsonObject, type JsonPath, valueAt } from '../json';
import { LIMITS } from '../limits';
import { memoize } from '../memoize';
import { type Mesh, triangleCount } from '../mesh/mesh';
import { resolvePath } from '../paths';
import { fail, type Result, succeed } from '../result';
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

const leadingToMeshes = memoize((fields: FieldSet) =>
  Object.entries(fields).filter(([, { type }]) => type === 'list' || type === 'mesh'),
);

function namedIn(fields: FieldSet, values: Json, at: JsonPath): (readonly [JsonPath, string])[] {
  return leadingToMeshes(fields).flatMap(([key, field]) => {
    const value = valueAt(values, [key]);
    if (field.type === 'list')
      return isList(value) ? value.flatMap((item, index) => namedIn(field.item, item, [...at, key, index])) : [];
    return value && isVisible(field, values) ? [[[...at, key], String(value)] as const] : [];
  });
}

const usesIn = memoize((document: ReadableDocument): MeshUse[] =>
  namedIn(document.fields, document.values as JsonObject, []).map(([path, written]) => {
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

/** Each use with its mesh, or why it has none. The triangles of all of a document's meshes count toward one limit. */
function resolve(document: ReadableDocument, meshes: Meshes): { path: JsonPath; mesh: Result<Mesh> }[] {
  let triangles = 0;
  return usesIn(document).flatMap(({ path, file }) => {
    const mesh = file.ok ? meshes.get(file.value) : file;
    triangles += mesh?.ok ? triangleCount(mesh.value) : 0;
    const tooMany = mesh?.ok && triangles > LIMITS.triangles;
    return mesh
      ? { path, mesh: tooMany ? fail('With this mesh, the level passes the limit of 2 million triangles.') : mesh }
      : [];
  });
}

export const meshFindings = (document: ReadableDocument, meshes: Meshes): Finding[] =>
  resolve(document, meshes).flatMap(({ path, mesh }) =>
    mesh.ok ? [] : error([...document.root, ...path], mesh.error),
  );

function attach(values: unknown, [key, ...rest]: JsonPath, mesh: Mesh): unknown {
  if (key === undefined) return values;
  if (Array.isArray(values)) return values.with(Number(key), attach(values[Number(key)], rest, mesh));
  const holder = values as Record<string, unknown>;
  return rest.length === 0 ? { ...holder, mesh } : { ...holder, [key]: attach(holder[key], rest, mesh) };
}

const attached = memoize((document: ReadableDocument) =>
  memoize((meshes: Meshes) =>
    resolve(document, meshes).reduce<unknown>(
      (values, { path, mesh }) => (mesh.ok ? attach(values, path, mesh.value) : values),
      document.values,
    ),
  ),
);

/** A document's values, with each loaded mesh as `mesh` beside the field that names it. */
export const valuesWithMeshes = <Of extends ReadableDocument>(document: Of, meshes: Meshes): Of['values'] =>
  attached(document)(meshes) as Of['values'];
