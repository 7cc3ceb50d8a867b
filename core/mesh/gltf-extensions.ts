/// <reference path="./draco.d.ts" />
import { BufferUtils, type GLTF, type PlatformIO } from '@gltf-transform/core';

// Compression and instancing. Each decoder is a part of the program, and is loaded only for a file that needs it.

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const READ_EXTENSIONS = [DRACO, MESHOPT, INSTANCING];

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
  const { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression } = await import(
    '@gltf-transform/extensions'
  );
  io.registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression, EXTMeshGPUInstancing]);
  if (extensionsUsed.includes(DRACO)) io.registerDependencies({ 'draco3d.decoder': await dracoDecoder() });
  if (extensionsUsed.includes(MESHOPT)) io.registerDependencies({ 'meshopt.decoder': await meshoptDecoder() });
}
