import { readdirSync } from 'node:fs';
import { compressed, glbOf, WALL } from '../support/gltf';
import { contentsOf, grenade, presets, throwOf, writeFiles } from '../support/projects';
import { workbookOf } from '../support/workbook';
import { expect, FRAG, test } from './editor';

test('a dropped table is mapped, previewed, undone as one step, and remembered', async ({ open, page }) => {
  const editor = await open();
  const table = { 'DT.csv': 'ID;FuseTimer;SphereRadius;Mesh\nFrag;3,5;8;x\nSmoke;1;4;y\nBad;soon;1;z' };
  await expect(editor.button('Go to Collision Radius, still assumed')).toBeVisible();
  await editor.drop(table);
  await editor.button('Only Fill Existing Fields').click();
  await editor.button('Use Fuse Time').click();
  await expect(page.getByRole('dialog')).toContainText(/“soon” is not a number.*2.5 s → 3.5 s.*left out: Mesh/s);
  await editor.button('Import 2 assets').click();
  await expect(editor.field('Fuse Time')).toHaveValue('3.5');
  await expect(editor.button('Go to Collision Radius, still assumed')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.button('Saved')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+y');
  await editor.save();
  const saved = contentsOf(editor.folder);
  await editor.drop(table);
  await expect(page.getByRole('dialog')).toContainText('No changes: Frag and Smoke');
  await editor.button('Close').click();
  await editor.save();
  expect(contentsOf(editor.folder)).toEqual(saved);
});

test('a remembered export runs on every save, and a field crosses the clipboard as Unreal’s text', async ({
  open,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const editor = await open(presets('Range Throw', 'Plasma'));
  await editor.button('Export').click();
  await page.getByLabel('DataTable CSV').check();
  await expect(page.getByRole('row', { name: /CollisionRadius/ })).toContainText('assumed');
  await page.getByLabel('Export on every save').check();
  await page.getByRole('button', { name: /^Export \d+ files/ }).click();

  const label = (name) => page.locator(`[data-field="${name}"] .field-label`);
  await label('Throw Arc Up Bias').click({ button: 'right', modifiers: ['Shift'] });
  await expect(editor.notice).toContainText('Copied 300.000000');
  await label('Throw Force').click({ modifiers: ['Shift'] });
  await expect(editor.field('Throw Force')).toHaveValue('300');
  await editor.save();
  await expect(editor.notice).toContainText('and exported');
  expect(editor.text('Export/grenade.csv')).toContain('Frag,300.000000,');

  await page.evaluate(() => navigator.clipboard.writeText('(X=1.000000,Y=2.000000,Z=170.000000)'));
  await editor.button('Thrower').click();
  await editor.field('Eye X').click();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(editor.field('Eye Z')).toHaveValue('170');
});

test('an outside edit merges live, and unsaved work comes back after a crash', async ({ open, page, context }) => {
  const editor = await open();
  const kept = page.waitForResponse((response) => /keepDraft.*FuseTime/.test(response.request().postData() ?? ''));
  await editor.type('Fuse Time', '3');
  await kept;
  writeFiles(editor.folder, { [FRAG]: editor.text(FRAG).replace('1800', '900') });
  await expect(editor.field('Throw Force')).toHaveValue('900');
  await expect(editor.field('Fuse Time')).toHaveValue('3');

  const next = await context.newPage();
  const address = page.url();
  await page.close();
  await next.goto(address);
  await next.getByRole('button', { name: 'Restore' }).click();
  await next.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(next.getByRole('button', { name: 'Saved', exact: true })).toBeVisible();
  expect(editor.json(FRAG).values).toMatchObject({ FuseTime: 3, ThrowForce: 900 });
  await next.close();
});

test('the table sorts, scales a column, and pastes a block', async ({ open, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, index) => [`G${index}.json`, grenade({ ThrowForce: 1000 + index })]),
  );
  const editor = await open(files);
  await editor.show('Roster');
  const grid = page.getByRole('grid');
  for (const _ of [1, 2]) await editor.button('Sort by Throw Force').click();
  await expect(grid.getByRole('row').nth(1)).toContainText('G299');
  expect(await grid.getByRole('row').count()).toBeLessThan(30);

  await grid.getByRole('button', { name: /^Throw Force/ }).click();
  await page.keyboard.type('*0.9');
  await page.keyboard.press('Enter');
  await (await editor.cell('G299', 'Throw Arc')).click();
  await page.evaluate(() => navigator.clipboard.writeText('10\t1,5\r\n20\t\r\n'));
  await page.keyboard.press('ControlOrMeta+v');
  await editor.save();
  expect(['G299', 'G298', 'G0'].map((name) => editor.json(`${name}.json`).values)).toEqual([
    { ThrowForce: 1169.1, ThrowArcUpBias: 10, FuseTime: 1.5 },
    { ThrowForce: 1168.2, ThrowArcUpBias: 20 },
    { ThrowForce: 900 },
  ]);
});

test('a dropped GLB becomes a level, which follows its file', async ({ open, page }) => {
  const editor = await open({ 'Frag.json': grenade() });
  await editor.drop({ 'Yard.glb': glbOf([WALL]) });
  await expect(editor.metric('First contact')).toHaveText('9.94 m');
  await expect(page.getByRole('figure', { name: 'Range by aim pitch' })).toHaveAttribute('aria-busy', 'false');
  expect(readdirSync(editor.folder).sort()).toEqual(['Frag.json', 'Yard.glb']);
  writeFiles(editor.folder, { 'Yard.glb': glbOf([{ ...WALL, translation: [6.5, 2, 0] }]) });
  await expect(editor.metric('First contact')).toHaveText('5.94 m');
  writeFiles(editor.folder, { 'Yard.glb': glbOf([WALL]).subarray(0, 500) });
  await expect(page.getByRole('region', { name: 'Fields' })).toContainText('cut off');
});

test('a box is picked, sized, moved and turned in the viewport, each as one step', async ({ open, page }) => {
  const yard = { kind: 'level', boxes: [{ center: [1500, 800, 100], size: [800, 800, 200] }] };
  const editor = await open({
    'Frag.json': grenade(),
    'Yard.json': yard,
    'Test.json': throwOf('Frag', { level: 'Yard' }),
  });
  await editor.pick('Yard');
  await editor.button('Top').click();
  await page.getByRole('option', { name: 'Box 1' }).click();
  await page.keyboard.press('r');
  const grip = editor.button('Drag Front Face');
  await editor.drag(grip, 30);
  const middle = await editor.button('Drag Top Face').boundingBox();
  const [x, y] = [middle.x + middle.width / 2, middle.y + middle.height / 2];

  await page.keyboard.press('Escape');
  await expect(grip).toBeHidden();
  await page.mouse.click(x, y);
  await expect(grip).toBeVisible();
  for (const [key, from, to] of [
    ['e', [46, -46], [65, 0]],
    ['w', [40, 0], [90, 20]],
  ]) {
    await page.keyboard.press(key);
    await editor.settled();
    await page.mouse.move(x + from[0], y + from[1]);
    await page.mouse.down();
    await page.mouse.move(x + to[0], y + to[1], { steps: 2 });
    await page.mouse.up();
  }
  await editor.save();
  const [{ center, size, rotation }] = editor.json('Yard.json').boxes;
  expect([size[0] > 800, size[1], center[0] - size[0] / 2 > 1100, center[1]]).toEqual([true, 800, true, 800]);
  expect([rotation[0], rotation[1] > 0, rotation[1] % 5, rotation[2]]).toEqual([0, true, 0, 0]);
  for (const _ of [1, 2, 3]) await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.button('Undo')).toBeDisabled();
});

test('a workbook’s sheet, name column and units are chosen in the import', async ({ open, page }) => {
  const editor = await open({ 'Frag.json': grenade() });
  const live = [
    ['Key', 'Title', 'Fuse Time', 'Throw Force'],
    ['', '', '', 'm/s'],
    ['G1', 'Frag', 1500, 12],
    ['Avg', '', 1500, 12],
  ];
  await editor.drop({
    'Balance.xlsx': workbookOf({
      Old: [
        ['Name', 'Fuse Time'],
        ['Frag', 9],
      ],
      Live: live,
    }),
  });
  await page.getByRole('radio', { name: 'Live' }).check();
  await page.getByRole('combobox', { name: 'Names' }).selectOption('Title');
  await page.getByRole('combobox', { name: 'Unit of Fuse Time' }).selectOption('ms');
  await page.getByRole('checkbox', { name: 'Import Old' }).uncheck();
  // A look at another sheet loses nothing.
  for (const name of ['Old', 'Live']) await page.getByRole('radio', { name }).check();
  await editor.button('Import 1 asset').click();
  await editor.save();
  expect(editor.json('Frag.json').values).toEqual({ FuseTime: 1.5, ThrowForce: 1200 });
});

test('a Draco level loads under the content security policy, and a node can be left out of it', async ({
  open,
  page,
}) => {
  const editor = await open({ 'Frag.json': grenade() });
  await editor.drop({ 'Yard.glb': await compressed(glbOf([WALL, { name: 'Rock', translation: [0, 0, 9] }]), 'draco') });
  await expect(editor.metric('First contact')).toHaveText('9.94 m');
  await page
    .getByRole('option', { name: /Yard/ })
    .or(page.getByRole('treeitem', { name: /Yard\.glb/ }))
    .last()
    .click();
  await page.getByRole('checkbox', { name: 'Wall' }).uncheck();
  await expect(editor.metric('First contact')).toHaveText('16.80 m');
});
