import { logLinesOf } from '../support/analysis';
import { glbOf } from '../support/gltf';
import { grenade, presets, throwOf } from '../support/projects';
import { expect, test } from './editor';

const lands = (bounds) => ({ expect: [{ metric: 'firstContactDistance', ...bounds }] });

test('Solve keeps another scenario’s target until it is unticked', async ({ open }) => {
  const files = {
    'Frag.json': grenade({ ThrowForce: 1800 }),
    'Far.json': throwOf('Frag', lands({ min: 2400, max: 2600 })),
    'Near.json': throwOf('Frag', lands({ max: 1900 })),
    'Failing.json': throwOf('Frag', lands({ max: 100 })),
  };
  const editor = await open(files);
  const { page } = editor;
  await editor.pick('Far');
  await editor.show('Targets', 'Solve');
  await expect(page.getByRole('checkbox', { name: /^Near/ })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: /^Failing/ })).not.toBeChecked();
  await page.getByRole('combobox', { name: /change/i }).selectOption({ label: 'Throw Force' });
  const solution = page.getByRole('region', { name: 'Solution' });
  await expect(solution).toContainText('First contact and First contact in Near together');
  await editor.button('Untick Other Scenarios').click();
  await expect(solution).toContainText('a target fails in Near.');
  await editor.button('Apply').click();
  await expect(editor.metric('First contact')).toHaveText(/^24\./);
});

test('the Engine panel asks which projectile is ours, where no name tells', async ({ open }) => {
  const fall = (speed) =>
    Array.from({ length: 20 }, (_, tick) => ({
      position: [(speed * tick) / 60, 0, 900 - 490 * (tick / 60) ** 2],
      velocity: [speed, 0, (-980 * tick) / 60],
    }));
  const log = [...logLinesOf(fall(900), 60, 'BP_Rocket_C_0'), ...logLinesOf(fall(1500), 60, 'BP_Egg_C_0')];
  const editor = await open({ 'Frag.json': grenade(), 'Lob.json': throwOf('Frag') });
  await editor.pick('Lob');
  await editor.drop({ 'Game.log': log.flat().join('\n') });
  const panel = editor.page.getByRole('region', { name: 'Fit' });
  await expect(panel).toContainText('The log has BP_Rocket and BP_Egg');
  await panel.getByRole('combobox', { name: 'Projectile in the Log' }).selectOption({ label: 'BP_Egg_C_0 (role 3)' });
  await expect(panel).toContainText('never parts');
});

test('the readout names the enemy of its kill figures', async ({ open }) => {
  const editor = await open(presets('Shotgun Range'));
  const readout = editor.page.getByRole('region', { name: 'Metrics' });
  await editor.pick('Shotgun Range');
  await expect(readout).toContainText('Time to kill, 100 hp');
  await editor.page.getByRole('combobox', { name: 'Enemy', exact: true }).first().selectOption({ label: 'Brute' });
  await expect(readout).toContainText('Time to kill, Brute');
});

test('a sideways mesh has no barrel figure until its direction is chosen', async ({ open }) => {
  const files = {
    'Gun.glb': glbOf([{ translation: [0, 0, 0.2], scale: [0.05, 0.1, 0.8] }]),
    'Gun.json': { kind: 'equipment', values: { Model: 'Mesh', MeshFile: 'Gun.glb' } },
  };
  const editor = await open(files);
  await editor.pick('Gun');
  await expect(editor.button('Go to Barrel Points')).toBeVisible();
  await expect(editor.metric('Barrel off aim')).toBeHidden();
  await editor.button('Go to Barrel Points').click();
  await editor.page.getByRole('combobox', { name: 'Barrel Points' }).selectOption('+Y');
  await expect(editor.metric('Barrel off aim')).toHaveText('90°');
});

test('a mistyped list of targets fails, and one click mends it', async ({ open }) => {
  const expects = [{ metric: 'killRadius', min: 100 }];
  const editor = await open({ 'Frag.json': grenade(), 'Lob.json': throwOf('Frag', { expects }) });
  await editor.pick('Lob');
  await editor.show('Targets');
  await editor.button('Rename to expect').click();
  await expect(editor.page.getByRole('listitem', { name: 'Kill radius' })).toContainText('to spare');
});
