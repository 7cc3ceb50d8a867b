import { BufferUtils, type Document, type GLTF, Logger, PlatformIO } from '@gltf-transform/core';
import { LIMITS } from '../base/limits';
import { resolvePath } from '../base/paths';
import {
  addExtensions,
  DRACO,
  INSTANCING,
  MESHOPT,
  READ_EXTENSIONS,
  VISIBILITY,
  withEarlierMeshoptName,
} from './gltf-extensions';

/** Gives the bytes of a file in the project, or throws why it cannot. */
export type ReadBytes = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** These change only how a surface looks, or nothing that a reader of positions can tell. */
const HARMLESS = /^(KHR_(materials|texture|lights|xmp|mesh_quantization|animation)|EXT_(texture|lights)|MSFT_texture)/;

/** `glTF`, as a little-endian number. */
const GLB_MAGIC = 0x46546c67;
const GLB_HEADER = 12;
const CHUNK_HEADER = 8;

/** The library's reader, with no files of its own: every buffer is handed to it. */
class MemoryIo extends PlatformIO {
  protected readURI(): never {
    throw new Error('A buffer is missing.');
  }
  protected resolve = (_base: string, path: string): string => path;
  protected dirname = (): string => '';
}

const cutOff = (what: string, has: number, needs: number): Error =>
  new Error(`${what} is cut off: it has ${has} of its ${needs} bytes. Export or copy it again.`);

function parseHeader(bytes: Uint8Array): GLTF.IGLTF {
  const text = new TextDecoder().decode(bytes);
  if (text.startsWith('version https://git-lfs')) throw new Error('It is only a Git LFS pointer. Run git lfs pull.');
  if (!text.trimStart().startsWith('{')) throw new Error('It is not a glTF or GLB file.');
  try {
    return withEarlierMeshoptName(JSON.parse(text));
  } catch {
    throw new Error('Its JSON is cut off or damaged. Export or copy it again.');
  }
}

/** The JSON, and a GLB's binary chunk. The library would take a cut-off chunk for a whole one. */
function unpack(bytes: Uint8Array<ArrayBuffer>): { json: GLTF.IGLTF; binary?: Uint8Array<ArrayBuffer> } {
  if (bytes.length === 0) throw new Error('The file is empty.');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordAt = (offset: number): number => (offset + 4 <= bytes.length ? view.getUint32(offset, true) : 0);
  if (wordAt(0) !== GLB_MAGIC) return { json: parseHeader(bytes) };

  const length = Math.max(wordAt(8), GLB_HEADER + CHUNK_HEADER);
  if (bytes.length < length) throw cutOff('The file', bytes.length, length);
  if (wordAt(4) !== 2) throw new Error(`It is GLB version ${wordAt(4)}. Export it as glTF 2.0.`);
  const jsonEnd = GLB_HEADER + CHUNK_HEADER + wordAt(GLB_HEADER);
  return {
    json: parseHeader(bytes.subarray(GLB_HEADER + CHUNK_HEADER, jsonEnd)),
    binary: bytes.subarray(jsonEnd + CHUNK_HEADER, jsonEnd + CHUNK_HEADER + wordAt(jsonEnd)),
  };
}

/** The files that a glTF file keeps its geometry in, from its own folder. */
export function bufferFilesOf(bytes: Uint8Array<ArrayBuffer>): string[] {
  const { buffers = [] } = unpack(bytes).json;
  return buffers.flatMap(({ uri, extensions }) =>
    uri && !uri.startsWith('data:') && !extensions?.[MESHOPT] ? decodeURIComponent(uri) : [],
  );
}

function refuseUnsupported({ asset, extensionsRequired = [], accessors = [], buffers = [] }: GLTF.IGLTF): void {
  if (!asset?.version?.startsWith('2.')) throw new Error('It is not glTF 2.0. Export it as that.');
  const unsupported = extensionsRequired.filter((name) => !HARMLESS.test(name) && !READ_EXTENSIONS.includes(name));
  if (unsupported.length > 0) {
    const names = [...new Set(unsupported)].join(' and ');
    throw new Error(`It needs the extension ${names}, which is not supported. Export it without that.`);
  }
  // Before anything is unpacked: no accessor of a level within the limit is longer.
  if (
    accessors.some(({ count }) => count > 3 * LIMITS.triangles) ||
    buffers.some(({ byteLength }) => byteLength > LIMITS.meshBytes)
  )
    throw tooManyTriangles();
}

const tooManyTriangles = (): Error =>
  new Error(
    `It has more than the limit of 2 million triangles (${LIMITS.triangles.toLocaleString('en-US')}). Export less, or only its collision.`,
  );

const BYTES_PER: Readonly<Record<number, number>> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS: Readonly<Record<string, number>> = { VEC3: 3, VEC4: 4, MAT4: 16 };

/** The library reads on past the end of a view, into whatever lies there. */
function refuseOverruns({ accessors = [], bufferViews = [], buffers = [] }: GLTF.IGLTF): void {
  const overrun =
    bufferViews.some(
      ({ buffer, byteOffset = 0, byteLength }) => !(byteOffset + byteLength <= (buffers[buffer]?.byteLength ?? 0)),
    ) ||
    accessors.some(({ bufferView, byteOffset = 0, count, componentType, type }) => {
      const view = bufferView === undefined ? undefined : bufferViews[bufferView];
      const size = (BYTES_PER[componentType] ?? 0) * (COMPONENTS[type] ?? 1);
      return view && byteOffset + (count - 1) * (view.byteStride ?? size) + size > view.byteLength;
    });
  if (overrun) throw new Error('It is damaged: some of its data lies past the end of its buffer.');
}

const picked = <Value>(from: Record<string, Value> | undefined, isKept: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(from ?? {}).filter(([key]) => isKept(key)));

/** Only what makes a solid and its base colour, so that a missing texture cannot keep a level from loading. */
function geometryOf(json: GLTF.IGLTF, buffers: GLTF.IBuffer[]): GLTF.IGLTF {
  const { scene, scenes, accessors, bufferViews, skins } = json;
  // A colour that is damaged is left out, since the solid does not need it.
  const materials = (Array.isArray(json.materials) ? json.materials : []).map((material) => {
    const factor = material?.pbrMetallicRoughness?.baseColorFactor;
    return { pbrMetallicRoughness: Array.isArray(factor) ? { baseColorFactor: factor } : {} };
  });
  return {
    asset: { version: '2.0' },
    extensionsUsed: [...new Set([...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? [])])].filter((name) =>
      READ_EXTENSIONS.includes(name),
    ),
    scene,
    scenes,
    accessors,
    bufferViews,
    buffers,
    materials,
    skins,
    nodes: json.nodes?.map(({ camera: _camera, extensions, ...node }) => ({
      ...node,
      extensions: picked(extensions, (name) => name === INSTANCING || name === VISIBILITY),
    })),
    meshes: json.meshes?.map(({ name, weights, primitives }) => ({
      name,
      weights,
      primitives: primitives.flatMap(
        ({ attributes: { POSITION, COLOR_0 = -1, ...others }, indices, mode, material = -1, targets, extensions }) =>
          POSITION === undefined
            ? []
            : {
                attributes: {
                  POSITION,
                  ...(accessors?.[COLOR_0] && { COLOR_0 }),
                  ...picked(others, (name) => /^(JOINTS|WEIGHTS)_/.test(name)),
                },
                indices,
                mode,
                material: materials[material] && material,
                targets: targets?.map(
                  (target): Record<string, number> =>
                    target.POSITION === undefined ? {} : { POSITION: target.POSITION },
                ),
                extensions: picked(extensions, (name) => name === DRACO),
              },
      ),
    })),
  };
}

export async function openGltf(path: string, read: ReadBytes): Promise<Document> {
  const { json, binary } = unpack(await read(path));
  refuseUnsupported(json);
  refuseOverruns(json);

  const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  const buffers: GLTF.IBuffer[] = [];
  for (const { uri, byteLength, extensions } of json.buffers ?? []) {
    // It has no bytes of its own: the decoder fills it. A file need not mark it so.
    const isUnmarked = uri === undefined && buffers.length > 0 && json.extensionsRequired?.includes(MESHOPT);
    if (isUnmarked || (extensions?.[MESHOPT] as { fallback?: boolean } | undefined)?.fallback) {
      buffers.push({ byteLength, extensions: { [MESHOPT]: { fallback: true } } });
      continue;
    }
    const bytes = uri === undefined ? binary : await readBuffer(path, uri, read);
    const what = uri === undefined || uri.startsWith('data:') ? 'Its buffer' : decodeURIComponent(uri);
    if (!bytes || bytes.length < byteLength) throw cutOff(what, bytes?.length ?? 0, byteLength);
    const name = `${buffers.length}.bin`;
    resources[name] = bytes;
    buffers.push({ uri: name, byteLength });
  }

  const io = new MemoryIo().setLogger(new Logger(Logger.Verbosity.SILENT));
  const geometry = geometryOf(json, buffers);
  await addExtensions(io, geometry);
  return io.readJSON({ json: geometry, resources }).catch(() => {
    throw new Error('It is damaged: one of its parts cannot be unpacked, or refers to another that is not there.');
  });
}

function readBuffer(from: string, uri: string, read: ReadBytes): ReturnType<ReadBytes> {
  if (uri.startsWith('data:')) return Promise.resolve(BufferUtils.createBufferFromDataURI(uri));
  const path = /^[a-z]+:/i.test(uri) ? null : resolvePath(from, decodeURIComponent(uri));
  if (path === null) throw new Error(`Its buffer ${uri} is outside the project.`);
  return read(path);
}
