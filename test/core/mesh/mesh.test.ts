import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createTaskPacker, createTaskRunner } from '#core/analysis/chunks';
import { createWorld } from '#core/collision/world';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { meshFindings } from '#core/document/meshes';
import { readDocument } from '#core/document/read/read-document';
import { defaultsOf } from '#core/fields/field';
import { partsOf, traceBody } from '#core/kinds/grab/bodies';
import { grabScenario } from '#core/kinds/grab/scenario';
import { sectionOfMesh, sideView } from '#core/level/section';
import { loadMesh } from '#core/mesh/load-mesh';
import { cornersOf, triangleCount } from '#core/mesh/mesh';
import { placer } from '#core/mesh/placement';
import { CUBE, glbOf, gltfOf, terrain, WALL } from '../../support/gltf';
import { sourceFile } from '../../support/scratch';
import {
  anyRotation,
  between,
  expectNear,
  simulateThrow,
  throwInput,
  vectorWithin,
  wallAt,
} from '../../support/throws';
import { meshWorld, triangleShape } from '../../support/triangles';

const loadFrom = (files, path = Object.keys(files)[0]) =>
  loadMesh(path, async (name) => files[name] ?? Promise.reject(new Error(`No ${name}.`)));
const load = (bytes) => loadFrom({ 'a.glb': bytes });
const meshOf = async (...file) => (await load(glbOf(...file))).value;
const placed = (mesh, placement) => ({
  file: 'a.glb',
  position: [0, 0, 0],
  rotation: [0, 0, 0],
  scale: 1,
  mesh,
  ...placement,
});

describe('a glTF file', () => {
  test('comes in Unreal’s axes and centimetres, through its nodes’ transforms', async () => {
    // A quarter turn about glTF's Y takes its +X to its -Z, which is Unreal's -Y.
    const parent = { children: [1], translation: [1, 2, 3], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] };
    const { min, max } = (await meshOf([parent, { translation: [10, 0, 0], scale: [4, 2, 1] }])).bounds;
    expectNear([...min, ...max], [50, -900, 100, 150, -500, 300], 0.01);
  });

  test('keeps a material’s base colour, and has none where it is glTF’s white', async () => {
    const coloured = (baseColorFactor) =>
      meshOf([{}], CUBE, {
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
        materials: [{ pbrMetallicRoughness: { baseColorFactor } }],
      });
    expect([...(await coloured([1, 0.2, 0, 1])).colours.slice(-4)]).toEqual([65535, 13107, 0, 65535]);
    expect((await coloured([1, 1, 1, 1])).colours).toBeNull();
  });

  test('loads with its textures missing, from a buffer beside it or inside it', async () => {
    const looks = {
      images: [{ uri: 'gone.png' }],
      textures: [{ source: 0 }],
      extensionsRequired: ['KHR_texture_basisu'],
    };
    const { json, buffer } = gltfOf([{}], CUBE, looks);
    const withUri = (uri) => Buffer.from(JSON.stringify({ ...json, buffers: [{ uri, byteLength: buffer.length }] }));
    for (const uri of ['../b%20c.bin', `data:application/octet-stream;base64,${buffer.toString('base64')}`]) {
      expect(triangleCount((await loadFrom({ 'in/a.gltf': withUri(uri), 'b c.bin': buffer })).value)).toBe(12);
    }
    expect((await loadFrom({ 'a.gltf': withUri('../b.bin') })).error).toMatch(/outside the project/);
    expect((await loadFrom({ 'a.gltf': withUri('b.bin'), 'b.bin': buffer.subarray(9) })).error).toMatch(
      /b.bin is cut off/,
    );
  });

  test('collides by its UCX_ companions, where a mesh has them', async () => {
    const mesh = await meshOf([
      { name: 'Tree', scale: [9, 9, 9] },
      { name: 'UCX_Tree_01' },
      { name: 'Rock', translation: [2, 0, 0] },
    ]);
    expectNear(mesh.bounds.max, [250, 50, 50], 0.01);
  });

  test.each([[5], [6]])('has the triangles of a strip or a fan (mode %i)', async (mode) => {
    const square = {
      positions: [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1],
      indices: mode === 5 ? [0, 1, 3, 2] : [0, 1, 2, 3],
    };
    const world = meshWorld(
      await meshOf([{}], square, { meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, mode }] }] }),
    );
    for (const [x, y] of [
      [10, 50],
      [90, 50],
      [50, 10],
      [50, 90],
    ]) {
      expect(world.sweep({ from: [x, y, 100], delta: [0, 0, -200], radius: 0 })?.fraction).toBeCloseTo(0.5);
    }
  });

  test.each([
    [glbOf([{}], CUBE, { extensionsRequired: ['EXT_voxels'] }), /EXT_voxels, which is not supported/],
    [glbOf([{}], CUBE, { asset: { version: '1.0' } }), /not glTF 2.0/],
    [glbOf([{}], { ...CUBE, indices: [0, 1, 8] }), /vertex that is not there/],
    [glbOf([{}], { positions: [0, 0, Number.NaN], indices: [0, 0, 0] }), /not a number/],
    [glbOf([]), /no triangles/],
    [glbOf([{}], CUBE, { accessors: [{ count: 7_000_000 }] }), /limit of 2 million triangles/],
    [Buffer.from('version https://git-lfs.github.com/spec/v1'), /Git LFS/],
    [Buffer.from('solid cube'), /not a glTF/],
  ])('is refused with the cause (%#)', async (bytes, cause) => {
    expect((await load(bytes)).error).toMatch(cause);
  });

  test('that is cut off anywhere says so, and one that is damaged never throws', async () => {
    const whole = glbOf([WALL]);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 4, max: whole.length - 1 }), fc.nat(255), async (at, byte) => {
        expect((await load(whole.subarray(0, at))).error).toMatch(/cut off/);
        const damaged = await load(Buffer.from(whole).fill(byte, at, at + 1));
        expect(
          damaged.ok ? [...damaged.value.tree].every(Number.isFinite) : /^a.glb cannot be loaded/.test(damaged.error),
        ).toBe(true);
      }),
    );
  });
});

test('a placed mesh is hit just where its triangles are, one by one', async () => {
  // The far speck leaves the hills only a few cells of the first grid.
  const mesh = await meshOf([{}, { translation: [9000, 0, 0], scale: [0.01, 0.01, 0.01] }], terrain(200, 10, 2));
  let hits = 0;
  fc.assert(
    fc.property(
      vectorWithin(-300, 300),
      vectorWithin(-900, 900),
      between(0, 30),
      anyRotation,
      between(0.5, 2),
      (from, delta, radius, rotation, scale) => {
        const placement = { position: [10, 20, 30], rotation, scale };
        const shapes = Array.from({ length: triangleCount(mesh) }, (_, index) =>
          triangleShape('', ...cornersOf(mesh, index).map(placer(placement))),
        );
        const [fast, plain] = [meshWorld(mesh, placement), createWorld(shapes)];
        const sweep = { from, delta, radius };
        expect(fast.sweep(sweep)?.fraction ?? 2).toBeCloseTo(plain.sweep(sweep)?.fraction ?? 2, 6);
        expect(fast.overlap(from, radius)?.depth ?? 0).toBeCloseTo(plain.overlap(from, radius)?.depth ?? 0, 6);
        hits += Number(plain.sweep(sweep) !== null);
      },
    ),
  );
  expect(hits).toBeGreaterThan(30);
});

test('a throw meets a mesh wall as it meets a box, and slides over seams as on the floor', async () => {
  const [wall, flat] = [await meshOf([WALL]), await meshOf([{}], terrain(5000, 120, 0))];
  const onMesh = simulateThrow({}, {}, { meshes: [placed(wall)] });
  expect(onMesh.contacts[0].surface).toBe('Wall');
  expectNear(onMesh.detonation.position, simulateThrow({}, {}, { boxes: [wallAt(1000)] }).detonation.position, 1e-3);
  const slide = (level) => simulateThrow({ FuseTime: 8 }, { yaw: 20 }, level).detonation.position;
  expectNear(slide({ floor: false, meshes: [placed(flat)] }), slide({}), 1e-3);
  const cut = sectionOfMesh(placed(wall), sideView([0, 1, 0], 0), [0, 2000]).flat();
  expect([0, 1].map((axis) => Math.max(...cut.map((point) => point[axis])))).toEqual([1100, 400]);
});

describe('a mesh grabbable', () => {
  const assets = Object.fromEntries(
    Object.values(grabScenario.assets).map(({ id, fields }) => [id, defaultsOf(fields)]),
  );
  const shaped = async (...file) => ({ ...assets.grabbable, Shape: 'Mesh', MeshScale: 2, mesh: await meshOf(...file) });
  const LUMP = [{ translation: [5, 5, 5], scale: [0.4, 0.2, 0.4] }];

  test('is centred, and has its own size', async () => {
    const grabbable = await shaped(LUMP);
    expectNear(partsOf(grabbable)[0].Size, [80, 80, 40], 0.1);
    expectNear(
      traceBody(grabbable, { position: [0, 0, 0], rotation: [0, 0, 0, 1] }, [-100, 0, 0], [0, 0, 0], 0),
      0.6,
      0.001,
    );
  });

  test.each([
    ['a block', [LUMP], 70],
    ['a flat sheet', [[{}], terrain(8, 0.4, 0)], 50.25],
    [
      'two convex pieces',
      [[-1, 1].map((side) => ({ name: `UCX_A_${side + 1}`, translation: [side / 4, 0, 0], scale: [0.1, 0.1, 0.3] }))],
      60,
    ],
  ])('of %s comes to rest on a mesh level', async (_shape, file, height) => {
    await grabScenario.prepare();
    const setup = { ...defaultsOf(grabScenario.setup), position: [0, 0, 100], releaseTime: 0.1, duration: 3 };
    const level = { floor: true, boxes: [], meshes: [placed(await meshOf([{ scale: [3, 1, 3] }]))] };
    const { trace } = grabScenario.simulate({ assets: { ...assets, grabbable: await shaped(...file) }, setup, level });
    expectNear(trace.samples.at(-1).position[2], height, 0.5);
  });
});

test('a worker is sent each mesh once', async () => {
  const task = {
    type: 'throw',
    study: 'run',
    part: null,
    input: throwInput({}, {}, { meshes: [placed(await meshOf([WALL]))] }),
  };
  const [pack, run] = [createTaskPacker(), createTaskRunner()];
  for (const sent of [1, 0]) {
    const chunk = structuredClone(pack(task));
    expect([...chunk.meshes.values()].filter(Boolean)).toHaveLength(sent);
    expect((await run(chunk)).trace.contacts[0].surface).toBe('Wall');
  }
});

test('a level’s meshes stay inside the project, and within the limit together', () => {
  const large = { ok: true, value: { indices: { length: 3 * 1_500_000 } } };
  const files = ['../a.glb', '..\\a.glb', '../../a.glb', 'a.fbx'];
  const level = readDocument(
    sourceFile('levels/Yard.json', { kind: 'level', meshes: files.map((file) => ({ file })) }),
    BUILT_IN,
  );
  expect(meshFindings(level, new Map([['a.glb', large]])).map(({ path, message }) => `${path[1]} ${message}`)).toEqual([
    expect.stringMatching(/^1 .*limit of 2 million/),
    expect.stringMatching(/^2 .*outside the project/),
    expect.stringMatching(/^3 .*not a .glb/),
  ]);
});
