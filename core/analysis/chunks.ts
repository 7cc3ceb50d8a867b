import { isMesh, type Mesh } from '../mesh/mesh';
import { runTask, type Task } from './studies';

// A mesh is far too large to copy with every task, so each worker is sent it once, and keeps it while tasks use it.

/** A task with an id in each mesh's place. */
export interface Chunk {
  readonly task: Task;
  /** By id: the mesh, or null for one that the worker has already. */
  readonly meshes: ReadonlyMap<number, Mesh | null>;
}

interface MeshReference {
  readonly meshId: number;
}

const isMeshReference = (value: object): value is MeshReference => 'meshId' in value;

/** A copy of plain data, with what `swap` returns in place of an object. */
function swapped<Data>(data: Data, swap: (value: object) => object | undefined): Data {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => swapped(item, swap)) as Data;
  return (swap(data) ??
    Object.fromEntries(Object.entries(data).map(([key, value]) => [key, swapped(value, swap)]))) as Data;
}

/** For one worker. */
export function createTaskPacker(): (task: Task) => Chunk {
  let held = new Map<Mesh, number>();
  let nextId = 0;
  return (task) => {
    const used = new Map<Mesh, number>();
    const packed = swapped(task, (value) => {
      if (!isMesh(value)) return undefined;
      used.set(value, used.get(value) ?? held.get(value) ?? nextId++);
      return { meshId: used.get(value) };
    });
    const meshes = new Map([...used].map(([mesh, id]) => [id, held.has(mesh) ? null : mesh]));
    if (used.size > 0) held = used;
    return { task: packed, meshes };
  };
}

/** The worker's end. */
export function createTaskRunner(): (chunk: Chunk) => Promise<unknown> {
  let held = new Map<number, Mesh | undefined>();
  return ({ task, meshes }) => {
    if (meshes.size > 0) held = new Map([...meshes].map(([id, mesh]) => [id, mesh ?? held.get(id)]));
    const unpacked = swapped(task, (value) => (isMeshReference(value) ? held.get(value.meshId) : undefined));
    return runTask(unpacked);
  };
}
