import { expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { meshFindings, valuesWithMeshes } from '#core/document/meshes';
import { readDocument } from '#core/document/read/read-document';
import { loadMesh } from '#core/mesh/load-mesh';
import { triangleCount } from '#core/mesh/mesh';
import { CUBE, glbOf, gltfOf, terrain } from '../../support/gltf';
import { sourceFile } from '../../support/scratch';
import { expectNear } from '../../support/throws';

const load = (...file) => loadMesh('a.glb', async () => glbOf(...file));
const named = (names) => names.map((name, index) => ({ name, translation: [3 * index, 0, 0] }));

test.each([
  [
    ['Wall', 'Wall.001', 'UCX_Wall'],
    ['Wall.001', 'UCX_Wall'],
  ],
  [
    ['Wall', 'Wall_01', 'UCX_Wall_01'],
    ['Wall', 'UCX_Wall_01'],
  ],
  [
    ['Wall', 'UCX_Wall_01', 'UCX_Wall_02'],
    ['UCX_Wall_01', 'UCX_Wall_02'],
  ],
  [
    ['Wall', 'Wall.001', 'UCX_Wall_01.001'],
    ['Wall', 'UCX_Wall_01.001'],
  ],
  [
    ['Wall', 'UCX_Wall.001'],
    ['Wall', 'UCX_Wall.001'],
  ],
  [['Wall_LOD0', 'Wall_LOD1', 'UCX_Wall'], ['UCX_Wall']],
  [['Wall_LOD0', 'Wall_LOD1', 'UCX_Wall_LOD0_01'], ['UCX_Wall_LOD0_01']],
  [
    ['Rock_LOD2', 'Rock_LOD1', 'Rock_LOD0.001', 'Rock_LOD1.001'],
    ['Rock_LOD1', 'Rock_LOD0.001'],
  ],
])('of %j, %j are solid', async (names, solid) => {
  expect((await load(named(names))).value.parts.map(({ node }) => node)).toEqual(solid);
});

test('a collider that is named after a mesh replaces only the nearest node that shows it', async () => {
  const meshes = ['SM_Wall', 'UCX_SM_Wall'].map((name) => ({
    name,
    primitives: [{ attributes: { POSITION: 0 }, indices: 1 }],
  }));
  const nodes = [...named(['Left', 'Right']), { name: 'Hull', mesh: 1, translation: [3, 0, 0] }];
  expect((await load(nodes, CUBE, { meshes })).value.parts.map(({ node }) => node)).toEqual(['Left', 'Hull']);
});

async function inLevel(leaveOut, ...file) {
  const level = readDocument(
    sourceFile('Yard.json', { kind: 'level', meshes: [{ file: 'a.glb', leaveOut }] }),
    BUILT_IN,
  );
  const meshes = new Map([['a.glb', await load(...file)]]);
  return {
    said: meshFindings(level, meshes).map(({ severity, message }) => `${severity}: ${message}`),
    mesh: valuesWithMeshes(level, meshes).meshes[0].mesh,
  };
}

test('a collider of no node is warned of', async () => {
  expect((await inLevel('', named(['Wall', 'UCX_Wal']))).said).toEqual([
    expect.stringMatching(/^warning: .*UCX_Wal\b/),
  ]);
});

test('a node past the limit is named until it is left out, and the rest is loaded either way', async () => {
  const nodes = [{ name: 'Sky, far', scale: [1e7, 1e7, 1e7] }, ...named(['Wall', 'UCX_Wall', 'Rock'])];
  const [kept, left, fewer] = await Promise.all(
    ['', 'Sky  far', 'Sky  far, Wall, Tree'].map((names) => inLevel(names, nodes)),
  );
  expect([kept.said, left.said, fewer.said]).toEqual([
    [expect.stringMatching(/^error: Its node Sky, far .* 100 km/)],
    [],
    [expect.stringMatching(/no node Tree/)],
  ]);
  expect([kept, left, fewer].map(({ mesh }) => triangleCount(mesh))).toEqual([24, 24, 12]);
  expectNear(fewer.mesh.bounds.min, [550, -50, -50], 0.01);
});

test('each instance is placed within its node, and too many are refused by name before any is built', async () => {
  const instanced = {
    name: 'Posts',
    translation: [10, 0, 0],
    scale: [2, 2, 2],
    extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } },
  };
  const more = { extensionsUsed: ['EXT_mesh_gpu_instancing'] };
  const { value: mesh } = await load([instanced], CUBE, more);
  expect(triangleCount(mesh)).toBe(8 * 12);
  expectNear(Object.values(mesh.bounds).flat(), [800, -200, -200, 1200, 200, 200], 0.01);
  expect((await load([instanced], terrain(20_000), more)).error).toMatch(/Posts takes it past the limit/);
});

test.each([
  [{}, 75],
  [{ weights: [1] }, 100],
])('default morph weights apply: %j', async (node, reach) => {
  const meshes = [
    { weights: [0.5], primitives: [{ ...gltfOf([]).json.meshes[0].primitives[0], targets: [{ POSITION: 0 }] }] },
  ];
  expectNear((await load([node], CUBE, { meshes })).value.bounds.max, [reach, reach, reach], 0.01);
});
