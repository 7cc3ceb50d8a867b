import { expect, test } from 'vitest';
import { openProject, simulate } from '../../../electron/library/index';
import { glbOf } from '../../support/gltf';
import { folderWith } from '../../support/scratch';

/** In glTF's axes and metres. */
const FORWARD = { translation: [0.2, 0, 0], scale: [0.8, 0.1, 0.05] };
const BACKWARD = { ...FORWARD, translation: [-0.2, 0, 0] };
const SIDEWAYS = { translation: [0, 0, 0.2], scale: [0.05, 0.1, 0.8] };

async function held(node, values = {}) {
  const folder = folderWith({
    'Gun.glb': glbOf([node]),
    'Gun.json': { kind: 'equipment', values: { Model: 'Mesh', MeshFile: 'Gun.glb', ...values } },
    'Hold.json': { kind: 'scenario', type: 'hold', assets: { equipment: 'Gun' } },
  });
  const { metrics, diagnostics } = await simulate(await openProject(folder), 'Hold');
  return [metrics.boreError, diagnostics.map(({ field }) => field)];
}

test('a mesh that plainly lies along +X is measured along it', async () => {
  expect(await held(FORWARD)).toEqual([0, []]);
});

test.each([SIDEWAYS, BACKWARD])(
  'any other has no figure until the user says which way it points (%#)',
  async (node) => {
    expect(await held(node)).toEqual([null, ['MeshBarrel']]);
  },
);

test('a sideways barrel is off aim until the sight is turned along it', async () => {
  expect(await held(SIDEWAYS, { MeshBarrel: '+Y' })).toEqual([90, ['ADSSocket']]);
  const ADSSocket = { Translation: { X: 0, Y: 2, Z: 15 }, Rotation: { Pitch: 0, Yaw: 90, Roll: 0 } };
  expect((await held(SIDEWAYS, { MeshBarrel: '+Y', ADSSocket }))[0]).toBe(0);
});
