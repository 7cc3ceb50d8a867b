import { execFileSync } from 'node:child_process';
import { CLI, presets, writeFiles } from '../support/projects';
import { expect, FRAG, test } from './editor';

const RANGE = 'scenarios/Range Throw.json';

const tab = (page, name) => page.getByRole('tab', { name });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const cli = (...words) => JSON.parse(execFileSync(process.execPath, [CLI, ...words, '--json'], { encoding: 'utf8' }));

test('a figure becomes a target in one click, and an edit turns targets off stage too', async ({ open, page }) => {
  const editor = await open(presets('Range Throw', 'Through the Window'));
  await editor.pick('Range Throw');
  await editor.button('Target for Apex').click();
  const apex = region(page, 'Targets on stage').getByRole('listitem', { name: 'Apex' });
  await expect(apex.getByRole('img', { name: 'Passes' })).toBeVisible();
  await apex.getByRole('combobox').selectOption('at most');
  await editor.type('Apex At Most', '1.5 m');
  await expect(apex).toContainText('1.98 m, 0.48 m over');
  await editor.type('Apex At Most', '3 m');
  await editor.save();
  expect(editor.json(RANGE).expect.at(-1)).toEqual({ metric: 'apexHeight', max: 300 });

  // With another tab open, so that it is the edit that reruns them.
  await editor.show('Charts');
  await editor.type('Throw Force', '1650');
  await expect(tab(page, 'Targets').getByRole('img', { name: 'Fails' })).toBeVisible();
  await editor.show('Targets');
  await expect(region(page, 'Other scenarios').getByRole('button').first()).toContainText('Through the Window');
  await editor.button('Export').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /targets fail, in .*Through the Window/ })
    .click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('img', { name: 'Fails' })).toHaveCount(0);
});

test('the saved version and a pin are ghosts, and the review tells what an edit did', async ({ open, page }) => {
  const editor = await open();
  await editor.pick('Range Throw');
  await editor.type('Damage Outer Radius', '400');
  await expect(editor.viewport.getByText('Saved', { exact: true })).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Damage by distance' }).locator('[data-ghost="Saved"]')).toHaveCount(1);

  await editor.show('Compare');
  const failing = region(page, 'Review changes').getByRole('row', { name: 'Kill radius Fails' });
  await expect(failing.getByRole('cell')).toHaveText(['2.08 m', '1.92 m', '−0.16 m']);
  await editor.button('Pin This').click();
  await editor.type('Damage Outer Radius', '800');
  await expect(region(page, 'Pins').getByRole('row', { name: 'Kill radius' }).getByRole('cell')).toHaveText([
    '2.58 m',
    '2.08 m',
    '1.92 m',
  ]);
  await expect(region(page, 'Pins').getByRole('row', { name: 'Damage Outer Radius' }).getByRole('cell')).toHaveText([
    '800 cm',
    '500 cm',
    '400 cm',
  ]);
  await editor.button('Unpin Pin 1').click();
  await editor.save();
  await expect(region(page, 'Pins').getByRole('row', { name: 'Kill radius' }).getByRole('cell')).toHaveText(['2.58 m']);
});

test('goals are solved for, previewed, kept as a variant and applied', async ({ open, page }) => {
  const editor = await open(presets('Range Throw', 'Through the Window'));
  await editor.pick('Range Throw');
  await editor.show('Targets', 'Solve');
  await editor.drag(editor.button('Drag First contact Goal'), 30);
  await editor.type('First contact At Most', '20.05 m');
  await editor.type('First contact At Least', '19.95 m');
  await editor.button('Add Goal').click();
  await page.getByRole('menuitem', { name: 'Apex' }).click();
  await page.getByRole('combobox', { name: 'Apex Must Be' }).selectOption('at most');
  await editor.type('Apex At Most', '1 m');
  await expect(region(page, 'Solution')).toContainText('No values were found that meet Apex.');

  await editor.type('Apex At Most', '3 m');
  await expect(region(page, 'Solution')).toContainText('These values meet what is ticked');
  await editor.button('Leave Aim Pitch Alone').click();
  await expect(region(page, 'Solution')).toContainText(/No values were found .* in Through the Window together/);
  await editor.button('Untick Other Scenarios').click();
  await expect(region(page, 'Solution')).toContainText(/With them, a target fails in .*Through the Window/);
  await page.getByRole('combobox', { name: 'Let a field change…' }).selectOption('Aim Pitch');
  await expect(editor.metric('First contact')).toHaveText('16.80 m');
  await editor.button('Keep as Variant').click();
  await expect(editor.field('Throw Force')).toHaveValue('1800');
  await editor.button('Apply').click();
  await expect(editor.metric('First contact')).toHaveText(/^(19\.9[5-9]|20\.0[0-5]) m$/);
  await editor.save();
  const { parent, values } = editor.json('grenades/Frag 2.json');
  expect([parent, values]).toEqual(['Frag', { ThrowForce: editor.json(FRAG).values.ThrowForce }]);
  expect(editor.json('scenarios/Range Throw 2.json').assets).toEqual({ grenade: 'Frag 2' });
});

test('a clicked spot gives the aim that lands there, or is out of reach', async ({ open, page }) => {
  const editor = await open();
  await editor.pick('Range Throw');
  await editor.button('Top').click();
  await editor.showAllLabels();
  await editor.settled();
  const thrower = await editor.button('Drag Thrower').boundingBox();
  await editor.button('Aim at a Spot').click();
  await page.mouse.click(thrower.x + 120, thrower.y + 40);
  await page.getByRole('button', { name: /^Take Low arc: .* there in/ }).click();
  await expect(editor.field('Aim Yaw')).not.toHaveValue('0');
  await editor.settled();
  const mark = await editor.viewport
    .locator('.label', { has: page.getByRole('img', { name: 'Bounce sound' }) })
    .first()
    .boundingBox();
  expect(Math.hypot(mark.x - thrower.x - 120, mark.y - thrower.y - 40)).toBeLessThan(45);

  await editor.type('Throw Force', '300');
  await editor.button('Aim at a Spot').click();
  await page.mouse.click(thrower.x + 300, thrower.y + 40);
  await expect(editor.viewport.getByText('That spot is out of reach.')).toBeVisible();
});

test('the scatter gives the share that the command line does, and the sweep sets its field', async ({ open, page }) => {
  const editor = await open(presets('Through the Window'));
  await editor.pick('Through the Window');
  await editor.show('Explore', 'Scatter');
  const [{ share }] = cli(
    'scatter',
    editor.folder,
    'Through the Window',
    '--count',
    '1000',
    '--aim-error',
    '2',
    '--seed',
    '1',
  ).shares;
  await expect(region(page, 'Shares').getByRole('heading')).toHaveText('Of 1,000 runs');
  await expect(page.getByLabel('Explodes inside the room', { exact: true })).toHaveText(`${(100 * share).toFixed(1)}%`);
  await editor.type('Error', '0');
  await expect(page.getByLabel('Explodes inside the room', { exact: true })).toHaveText('100.0%');

  await editor.show('Explore', 'Sweep');
  await page.getByRole('combobox', { name: 'Metric to Plot' }).selectOption('First contact');
  await expect(region(page, 'Across tick rates').getByRole('row', { name: '60 Hz' })).toContainText(
    await editor.metric('First contact').innerText(),
  );
  await editor.type('From', '1000');
  await editor.type('To', '1200');
  await page.getByRole('img', { name: 'First contact by Throw Force' }).click();
  await expect(editor.field('Throw Force')).toHaveValue(/^1(0[89]|10)0$/);
});

test('a dropped recording is compared and fitted, and a file that is none says what one is', async ({ open, page }) => {
  const editor = await open();
  const original = editor.text(FRAG);
  cli('set', editor.folder, 'Frag.Bounciness=0.42', 'Frag.Friction=0.33');
  const rows = cli('simulate', editor.folder, 'Range Throw').samples.map(({ t, position }) => [t, ...position].join());
  writeFiles(editor.folder, { [FRAG]: original });
  await page.reload();
  await editor.pick('Range Throw');

  await editor.drop({ 'Game.log': 'LogInit: Display: Running engine' });
  await expect(editor.notice).toContainText('LogProjectileMovement');
  await editor.drop({ 'throw.csv': ['t,x,y,z', ...rows].join('\n') });
  await expect(editor.viewport.getByText(/^Parts at 0\.9\d s$/)).toBeVisible();
  await editor.button('Apply Fit').click();
  await expect(editor.field('Bounciness')).toHaveValue('0.42');
  await expect(editor.field('Friction')).toHaveValue('0.33');
  await expect(editor.button('More for Friction')).toHaveAttribute('title', /^Fitted/);
  await editor.type('Friction', '0.5');
  await expect(editor.button('More for Friction')).toHaveAttribute('title', 'More');
});
