// biome-ignore-all lint/style/noDefaultExport: the package's and the bundler's own forms

/** The decoder alone. The package's main file would bring the encoder too. */
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function create(options: { wasmBinary: Uint8Array }): Promise<unknown>;
}

/** The bundler hands over the file as a data: address. */
declare module '*.wasm?url&inline' {
  const address: string;
  export default address;
}
