import { type FileHandle, open, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '#core/base/limits';
import { isMeshName } from '#core/document/meshes';
import type { HostReplies, MeshFile } from '#core/protocol/host';
import { confine } from './confine';
import { causeOf, nullIfMissing } from './disk-errors';
import { isSearchedPath } from './list-project';
import { writeFiles } from './write-files';

/** Bytes. It divides by three, so that each piece is whole in base64. */
const PIECE = 3 * 2 ** 20;

/** A mesh, or the buffer of one. */
export const isMeshFileName = (name: string): boolean => isMeshName(name) || /\.bin$/i.test(name);

export async function stampMeshFiles(project: string, paths: readonly string[]): Promise<MeshFile[]> {
  const stamped = paths.filter(isMeshFileName).map(async (path) => {
    const stats = await stat(join(project, path)).catch(() => null);
    return { path, stamp: `${stats?.size} ${stats?.mtimeMs}` };
  });
  return Promise.all(stamped);
}

async function reading<Value>(
  project: string,
  path: string,
  read: (file: FileHandle, size: number) => Promise<Value>,
): Promise<Value> {
  const location = await confine(project, path);
  if (!isMeshFileName(location)) throw new Error(`${path} is not a .glb, .gltf or .bin file.`);
  const file = await open(location).catch((problem: unknown) => {
    throw new Error(`${path} cannot be read: ${causeOf(problem)}.`);
  });
  try {
    const { size } = await file.stat();
    if (size > LIMITS.meshBytes)
      throw new Error(`${path} is larger than the limit of ${LIMITS.meshBytes / 2 ** 30} GB.`);
    return await read(file, size);
  } finally {
    await file.close();
  }
}

export const readMeshFile = (project: string, path: string): Promise<Uint8Array<ArrayBuffer>> =>
  reading(project, path, async (file) => (await file.readFile()) as Uint8Array<ArrayBuffer>);

export const readMeshPiece = (project: string, path: string, position: number): Promise<HostReplies['readMesh']> =>
  reading(project, path, async (file, size) => {
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(Math.min(PIECE, size)), position });
    return { base64: buffer.toString('base64', 0, bytesRead), size };
  });

/** Writes all of the files or none. Unless it may replace them, it returns those that are in the way. */
export async function addMeshFiles(
  project: string,
  files: readonly { readonly path: string; readonly bytes: Buffer }[],
  replace: boolean,
): Promise<string[]> {
  const writes = [];
  for (const { path, bytes } of files) {
    const location = await confine(project, path);
    if (!isMeshFileName(location) || !isSearchedPath(path)) throw new Error(`${path} is not a place for a mesh.`);
    const existing = await readFile(location).catch(nullIfMissing);
    if (!existing?.equals(bytes)) writes.push({ path, location, bytes, exists: existing !== null });
  }
  const inTheWay = replace ? [] : writes.filter(({ exists }) => exists).map(({ path }) => path);
  if (inTheWay.length > 0) return inTheWay;
  await writeFiles(writes);
  return [];
}
