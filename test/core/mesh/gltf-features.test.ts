import { Document, Node, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadMesh } from '#core/mesh/load-mesh';
import { CUBE, glbOf, gltfOf } from '../../support/gltf';
import { expectNear } from '../../support/throws';

const load = async (bytes) => (await loadMesh('a.glb', async () => bytes)).value;
const rolesIn = async (...file) => (await load(glbOf(...file))).nodes.map(({ role }) => role);
const cornersOf = ({ bounds }) => [...bounds.min, ...bounds.max];

/** A cube under an armature of scale 0.01, as from Mixamo. Its top follows a second joint, which is raised by `lift` m. */
function skinnedCube(lift) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const perVertex = (top, bottom) => [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => (corner & 2 ? top : bottom));
  const primitive = document
    .createPrimitive()
    .setIndices(accessor('SCALAR', Uint16Array.from(CUBE.indices)))
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(CUBE.positions)))
    .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.from(perVertex([0, 1, 0, 0], [0, 0, 0, 0]))))
    .setAttribute('WEIGHTS_0', accessor('VEC4', Float32Array.from(perVertex([0.5, 0.5, 0, 0], [1, 0, 0, 0]))));
  const joints = [0, lift].map((metres) => document.createNode().setTranslation([0, 100 * metres, 0]));
  const inverseBind = [100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1];
  const skin = document
    .createSkin()
    .setInverseBindMatrices(accessor('MAT4', Float32Array.of(...inverseBind, ...inverseBind)));
  const armature = document.createNode().setScale([0.01, 0.01, 0.01]).setTranslation([10, 0, 0]);
  for (const joint of joints) {
    skin.addJoint(joint);
    armature.addChild(joint);
  }
  const body = document.createNode().setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin);
  document.createScene().addChild(armature.addChild(body.setTranslation([0, 0, 999])));
  return document;
}

test.each([
  [0, 50],
  [2, 150],
])('a skinned mesh stands where its joints put it, with one raised by %i m', async (lift, top) => {
  const mesh = await load(await new NodeIO().writeBinary(skinnedCube(lift)));
  expectNear(cornersOf(mesh), [950, -50, -50, 1050, 50, top], 0.01);
});

test('so does one that Draco has compressed', async () => {
  const document = skinnedCube(2);
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  expectNear(cornersOf(await load(await io.writeBinary(document))), [950, -50, -50, 1050, 50, 150], 0.1);
});

test.each([[{ KHR_meshopt_compression: { fallback: true } }], [undefined]])(
  'KHR_meshopt_compression is unpacked, in its newer format, with the fallback buffer marked %j',
  async (extensions) => {
    await MeshoptEncoder.ready;
    const { json, buffer } = gltfOf([{}]);
    const packed = Buffer.from(MeshoptEncoder.encodeVertexBufferLevel(buffer.subarray(0, 96), 8, 12, 2, 1));
    const bytes = Buffer.concat([buffer.subarray(96), packed]);
    const compression = {
      buffer: 0,
      byteOffset: 144,
      byteLength: packed.length,
      byteStride: 12,
      count: 8,
      mode: 'ATTRIBUTES',
    };
    const file = {
      ...json,
      extensionsUsed: ['KHR_meshopt_compression'],
      extensionsRequired: ['KHR_meshopt_compression'],
      bufferViews: [
        { buffer: 1, byteLength: 96, extensions: { KHR_meshopt_compression: compression } },
        { buffer: 0, byteLength: 144 },
      ],
      buffers: [
        { byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` },
        { byteLength: 96, extensions },
      ],
    };
    expectNear(cornersOf(await load(Buffer.from(JSON.stringify(file)))), [-50, -50, -50, 50, 50, 50], 0.01);
  },
);

test('a hidden node and those below it are not solid, but a hidden collider is', async () => {
  const shown = (visible) => ({ extensions: { KHR_node_visibility: { visible } } });
  const nodes = [
    { name: 'Group', children: [1], ...shown(false) },
    { name: 'Below', ...shown(true) },
    { name: 'Rock_LOD0', ...shown(false) },
    { name: 'Rock_LOD1', ...shown(true) },
    { name: 'Wall' },
    { name: 'UCX_Wall', ...shown(false) },
  ];
  const more = { extensionsUsed: ['KHR_node_visibility'], extensionsRequired: ['KHR_node_visibility'] };
  expect(await rolesIn(nodes, CUBE, more)).toEqual(['hidden', 'hidden', 'solid', 'replaced', 'collider']);
});

test.each([
  [0, ['replaced', 'solid', 'collider']],
  [50, ['solid', 'replaced', 'collider']],
])('UCX_W_01 at %i m replaces the nearer of W and W_01', async (x, roles) => {
  const nodes = [
    { name: 'W' },
    { name: 'W_01', translation: [50, 0, 0] },
    { name: 'UCX_W_01', translation: [x, 0, 0] },
  ];
  expect(await rolesIn(nodes)).toEqual(roles);
});

test('a collider does not replace a distant namesake, even the only one', async () => {
  expect(await rolesIn([{ name: 'W_01', translation: [50, 0, 0] }, { name: 'UCX_W_01' }])).toEqual([
    'solid',
    'collider',
  ]);
});

test('a piece at the end of a long wall belongs to that wall, although another’s origin is nearer', async () => {
  const nodes = [
    { name: 'W', scale: [40, 1, 1] },
    { name: 'W_01', translation: [23, 0, 0] },
    { name: 'UCX_W_01', translation: [19, 0, 0] },
  ];
  expect(await rolesIn(nodes)).toEqual(['replaced', 'solid', 'collider']);
});

test('each of many namesakes gets its own collider, and is placed only a few times', async () => {
  const placing = vi.spyOn(Node.prototype, 'getWorldMatrix');
  onTestFinished(() => placing.mockRestore());
  const places = Array.from({ length: 900 }, (_, index) => [index % 30, 0, Math.floor(index / 30)]);
  const walls = places.map((translation) => ({ name: 'Wall', translation }));
  const colliders = places.filter((_, index) => index % 3).map((translation) => ({ name: 'UCX_Wall_01', translation }));
  const roles = await rolesIn([...walls, ...colliders.reverse()]);
  expect(roles.slice(0, 900)).toEqual(places.map((_, index) => (index % 3 ? 'replaced' : 'solid')));
  expect(placing.mock.calls.length).toBeLessThan(3 * roles.length);
});
