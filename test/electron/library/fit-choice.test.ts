import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runFit } from '../../../electron/library/fit';
import { openSnapshot } from '../../../electron/library/open-project';
import { logLinesOf } from '../../support/analysis';
import { grenade, throwOf, variant } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { simulateThrow } from '../../support/throws';

const flight = (name, values) => logLinesOf(simulateThrow(values).samples, 60, `${name}_C_0`).flat();
const still = (name) => logLinesOf(Array(900).fill({ position: [9, 9, 9], velocity: [0, 0, 0] }), 60, name).flat();
const OURS = { Bounciness: 0.42, FuseTime: 2 };
const LONGER = { Bounciness: 0.7, FuseTime: 2.5 };

async function bounceFrom(files, lines, options = {}) {
  const folder = folderWith({
    'Frag.json': grenade(),
    'Lob.json': throwOf('Frag'),
    ...files,
    'a.log': lines.join('\n'),
  });
  const vary = ['Frag.Bounciness'];
  const { result } = await runFit(await openSnapshot(folder), 'Lob', join(folder, 'a.log'), { vary, ...options });
  return result.values['Frag.Bounciness'];
}

test.each([
  ['its class', { 'Frag.json': grenade({ ProjectileClass: '/Game/BP_Egg.BP_Egg_C' }) }, 'BP_Egg'],
  ['its link', { 'Frag.json': { ...grenade(), unreal: { ProjectileBlueprint: '/Game/BP_Egg.BP_Egg' } } }, 'BP_Egg'],
  ['its name', {}, 'BP_Frag'],
  ['its parent’s name', { 'Frag.json': variant('Base'), 'Base.json': grenade() }, 'BP_Base'],
  ['the default class', {}, 'BP_SL_GrenadeProjectile_Frag'],
])('the asset’s own flight is taken before a longer one, by %s', async (_how, files, name) => {
  expect(await bounceFrom(files, [...flight('BP_Rocket', LONGER), ...flight(name, OURS)])).toBe(0.42);
});

test('what never moves is no flight, whatever its name', async () => {
  expect(await bounceFrom({}, [...still('BP_Pickup_C_1'), ...flight('BP_Egg', OURS)])).toBe(0.42);
  expect(await bounceFrom({}, [...still('BP_Egg_C_1'), ...flight('BP_Egg', OURS)], { projectile: 'BP_Egg' })).toBe(
    0.42,
  );
  await expect(bounceFrom({}, still('BP_Pickup_C_1'))).rejects.toThrow('Nothing moves in BP_Pickup.');
});

test('an open choice is the user’s', async () => {
  const lines = [...flight('BP_Rocket', LONGER), ...flight('BP_Egg', OURS)];
  await expect(bounceFrom({}, lines)).rejects.toThrow(/BP_Rocket and BP_Egg.*--projectile/);
  expect(await bounceFrom({}, lines, { projectile: 'BP_Egg' })).toBe(0.42);
});

test('another asset’s flight is not taken unasked', async () => {
  await expect(bounceFrom({ 'Smoke.json': grenade() }, flight('BP_Smoke', OURS))).rejects.toThrow(/belongs to Smoke/);
});
