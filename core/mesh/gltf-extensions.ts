/// <reference path="./draco.d.ts" />
import { BufferUtils, type GLTF, type PlatformIO } from '@gltf-transform/core';

// Compression, instancing and visibility. Each decoder is a part of the program, and is loaded only for a file that needs it.

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const VISIBILITY = 'KHR_node_visibility';
export const READ_EXTENSIONS = [DRACO, MESHOPT, INSTANCING, VISIBILITY];

const KHR_MESHOPT = 'KHR_meshopt_compression';

/** The ratified extension has the same layout and the same decoder, but the library knows only the earlier name. */
export function withEarlierMeshoptName(json: GLTF.IGLTF): GLTF.IGLTF {
  const { extensionsUsed = [], extensionsRequired = [], buffers, bufferViews } = json;
  if (![...extensionsUsed, ...extensionsRequired].includes(KHR_MESHOPT)) return json;
  const rename = (name: string): string => (name === KHR_MESHOPT ? MESHOPT : name);
  const renamedIn = <Holder extends GLTF.IProperty>(holder: Holder): Holder =>
    holder.extensions?.[KHR_MESHOPT]
      ? { ...holder, extensions: { [MESHOPT]: holder.extensions[KHR_MESHOPT] } }
      : holder;
  return {
    ...json,
    extensionsUsed: extensionsUsed.map(rename),
    extensionsRequired: extensionsRequired.map(rename),
    buffers: buffers?.map(renamedIn),
    bufferViews: bufferViews?.map(renamedIn),
  };
}

async function dracoDecoder(): Promise<unknown> {
  const [{ default: create }, { default: wasm }] = await Promise.all([
    import('draco3dgltf/draco_decoder_gltf_nodejs.js'),
    import('draco3dgltf/draco_decoder_gltf.wasm?url&inline'),
  ]);
  return create({ wasmBinary: BufferUtils.createBufferFromDataURI(wasm) });
}

async function meshoptDecoder(): Promise<unknown> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}

export async function addExtensions(io: PlatformIO, { extensionsUsed = [] }: GLTF.IGLTF): Promise<void> {
  if (extensionsUsed.length === 0) return;
  const { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression, KHRNodeVisibility } = await import(
    '@gltf-transform/extensions'
  );
  io.registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression, EXTMeshGPUInstancing, KHRNodeVisibility]);
  if (extensionsUsed.includes(DRACO)) io.registerDependencies({ 'draco3d.decoder': await dracoDecoder() });
  if (extensionsUsed.includes(MESHOPT)) io.registerDependencies({ 'meshopt.decoder': await meshoptDecoder() });
}
