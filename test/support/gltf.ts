/** A unit cube around the origin, in glTF's metres. */
export const CUBE = {
  positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5))),
  indices: [1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1],
};

/** Rolling ground of about this many triangles, `size` metres across and centred on the origin. */
export function terrain(triangles, size = 100, height = 0.6) {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const side = cells + 1;
  const positions = new Float32Array(3 * side * side);
  const indices = new Uint32Array(6 * cells * cells);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const [x, z] = [(column / cells - 0.5) * size, (row / cells - 0.5) * size];
      const at = row * side + column;
      positions.set([x, height * Math.sin(x / 3) * Math.cos(z / 4), z], 3 * at);
      if (row < cells && column < cells)
        indices.set([at, at + side, at + 1, at + 1, at + side, at + side + 1], 6 * (row * cells + column));
    }
  }
  return { positions, indices };
}

/** The JSON and the buffer of a file with one shape, which each node shows. */
export function gltfOf(nodes, { positions, indices } = CUBE, more = {}) {
  const [vertices, corners] = [Float32Array.from(positions), Uint32Array.from(indices)];
  const buffer = Buffer.concat([Buffer.from(vertices.buffer), Buffer.from(corners.buffer)]);
  const children = nodes.flatMap((node) => node.children ?? []);
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [...nodes.keys()].filter((index) => !children.includes(index)) }],
    nodes: nodes.map((node) => (node.children ? node : { mesh: 0, ...node })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: vertices.length / 3 },
      { bufferView: 1, componentType: 5125, type: 'SCALAR', count: corners.length },
    ],
    bufferViews: [
      { buffer: 0, byteLength: vertices.byteLength },
      { buffer: 0, byteOffset: vertices.byteLength, byteLength: corners.byteLength },
    ],
    buffers: [{ byteLength: buffer.length }],
    ...more,
  };
  return { json, buffer };
}

export function glbOf(...file) {
  const { json, buffer } = gltfOf(...file);
  const text = Buffer.from(JSON.stringify(json));
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    words(0x46546c67, 2, 28 + padded.length + buffer.length, padded.length, 0x4e4f534a),
    padded,
    words(buffer.length, 0x004e4942),
    buffer,
  ]);
}

/** Its near face is 10 m ahead, and it is 4 m high. */
export const WALL = { name: 'Wall', translation: [10.5, 2, 0], scale: [1, 4, 12] };

/** The same file, compressed with `draco` or `meshopt`. */
export async function compressed(glb, method) {
  const [{ NodeIO }, extensions] = [await import('@gltf-transform/core'), await import('@gltf-transform/extensions')];
  const [{ MeshoptEncoder }, { default: draco }] = [await import('meshoptimizer'), await import('draco3dgltf')];
  await MeshoptEncoder.ready;
  const Extension = method === 'draco' ? extensions.KHRDracoMeshCompression : extensions.EXTMeshoptCompression;
  const io = new NodeIO()
    .registerExtensions([Extension])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
  const document = await io.readBinary(glb);
  document.createExtension(Extension).setRequired(true);
  return Buffer.from(await io.writeBinary(document));
}
