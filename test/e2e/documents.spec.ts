import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { contentsOf, grenade, presets, ROOT, writeFiles } from '../support/projects';
import { expect, FRAG, test } from './editor';

test('duplicate, rename with references following, search and delete', async ({ open, page }) => {
  const editor = await open(presets('Range Throw', 'Through the Door', 'Through the Window', 'Frag PvP'));
  await page.keyboard.press('ControlOrMeta+d');
  await page.getByRole('textbox', { name: 'Name' }).fill('frag');
  await expect(page.getByRole('alert')).toContainText('already has that name');
  await page.getByRole('textbox', { name: 'Name' }).fill('Lob');
  await page.keyboard.press('Enter');
  await editor.type('Throw Force', '900');
  await expect(editor.metric('First contact')).toHaveText('8.40 m');

  await editor.pick('Frag');
  await expect(editor.metric('First contact')).toHaveText('16.80 m');
  await page.keyboard.press('F2');
  await page.keyboard.type('M67');
  await page.keyboard.press('Enter');

  await page.getByRole('searchbox').fill('wind');
  await expect(editor.row('Lob')).toBeHidden();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Delete');
  await editor.save();
  expect(
    Object.keys(contentsOf(editor.folder))
      .filter((path) => /Lob|M67|Frag|Range Throw|Through/.test(path))
      .sort(),
  ).toEqual([
    'grenades/Frag PvP.json',
    'grenades/Lob.json',
    'grenades/M67.json',
    'scenarios/Range Throw.json',
    'scenarios/Through the Door.json',
  ]);
  expect(editor.json('scenarios/Range Throw.json').assets).toEqual({ grenade: 'M67' });
  expect(editor.json('grenades/Frag PvP.json').parent).toBe('M67');

  // Undo reaches back through a save.
  await editor.button('Undo Delete Through the Window').click();
  await editor.save();
  expect(editor.json('scenarios/Through the Window.json').assets).toEqual({ grenade: 'M67' });
});

test('deleting what scenarios use asks first', async ({ open, page }) => {
  const editor = await open();
  await editor.pick('Range Throw');
  await editor.pick('Firing Range');
  await editor.row('Firing Range').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByRole('dialog')).toContainText(/It is used by .*Range Throw/);
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('searchbox').fill('range');
  await expect(editor.row('Range Throw').getByLabel('error')).toBeVisible();
  await editor.button('Restore Firing Range').click();
  await expect(editor.button('Saved')).toBeVisible();
});

test('an empty project teaches, and a new asset is previewed at once', async ({ open, page }) => {
  const editor = await open({});
  await editor.button('New Grenade').click();
  await page.keyboard.press('Enter');
  await expect(editor.metric('First contact')).toHaveText('16.80 m');
  await editor.type('Aim Pitch', '45');
  await expect(editor.viewport).toContainText('Airburst');
  await editor.save();
  expect(Object.keys(contentsOf(editor.folder))).toEqual(['New Grenade.json']);

  await editor.button('Keep as Scenario').click();
  await page.keyboard.press('Enter');
  await editor.save();
  expect(editor.json('New Throw.json')).toMatchObject({ assets: { grenade: 'New Grenade' }, setup: { pitch: 45 } });
});

test('problems name their file, lead to their field, and lose nothing', async ({ open, page }) => {
  const odd = '{"kind": "grenade", "values": {"MaxCount": "lots", "FuseTme": 3.0, "Ours": [1]}}';
  const editor = await open({ ...presets('Range Throw'), 'Odd.json': odd, 'Cut.json': '{"kind": "gren' });
  await editor.show('Problems');
  const problems = page.getByRole('list', { name: 'Problems' }).getByRole('button');
  await expect(problems).toHaveText([
    /ends too early.*Cut.json/,
    /Max Count must be.*Odd.json/,
    /Did you mean FuseTime/,
    /Ours/,
  ]);

  await problems.nth(1).click();
  await expect(editor.field('Max Count')).toBeFocused();
  await expect(editor.field('Max Count')).toHaveValue('"lots"');
  await editor.button('Rename to FuseTime').click();
  await editor.save();
  expect(editor.text('Odd.json')).toBe(odd.replace('FuseTme', 'FuseTime'));
  expect(editor.text('Cut.json')).toBe('{"kind": "gren');

  await editor.button('Throw').click();
  await editor.type('Throw Release Time', '200 ms');
  await expect(problems.filter({ hasText: 'Raise it to 0.3 s' })).toBeVisible();
});

test('a save takes in other files’ changes, asks before it overwrites one, and keeps the edit if it fails', async ({
  open,
  page,
}) => {
  const editor = await open();
  await editor.type('Fuse Time', '3');
  writeFiles(editor.folder, { [FRAG]: grenade({ FuseTime: 9 }), 'Smoke.json': grenade() });
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('dialog')).toContainText('Frag: Fuse Time');
  expect(editor.json(FRAG).values.FuseTime).toBe(9);
  await page.getByRole('radio', { name: '9 s' }).check();
  await page.getByRole('button', { name: /^Merge/ }).click();
  await expect(editor.field('Fuse Time')).toHaveValue('9');
  await expect(editor.row('Smoke')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.field('Fuse Time')).toHaveValue('3');

  chmodSync(join(editor.folder, FRAG), 0o444);
  await editor.button('Save').click();
  await expect(page.getByRole('status', { name: 'Notices' })).toContainText('Frag.json is read-only');
  chmodSync(join(editor.folder, FRAG), 0o644);
  await editor.save();
  expect(editor.json(FRAG).values.FuseTime).toBe(3);
});

test('closing the tab with unsaved work asks first', async ({ open, page }) => {
  await (await open()).type('Fuse Time', '3');
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
});

test('export writes what it previews, never over a preset, and shows what it will not send of the disk', async ({
  open,
  page,
}) => {
  const editor = await open(presets('Range Throw', 'Plasma'));
  await editor.type('Fuse Time', '3');
  await editor.button('Export').click();
  const previewed = await page.getByRole('region', { name: 'Frag.json' }).textContent();
  await page.getByLabel('Folder').fill('grenades');
  await editor.page.getByRole('button', { name: /^Export \d+ files/ }).click();
  await expect(page.getByRole('alert')).toContainText('never overwrites');
  await page.getByLabel('Folder').fill('Game');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(editor.text('Game/Frag.json')).toBe(previewed);
  expect(JSON.parse(previewed)).toEqual({ ...editor.json(FRAG).values, FuseTime: 3 });

  await editor.save();
  writeFiles(editor.folder, { [FRAG]: grenade({ FuseTime: 4.4, ThrowFroce: 1 }) });
  await editor.button('Export').click();
  await expect(page.getByRole('dialog')).toContainText(/"FuseTime": 4.4.*Did you mean ThrowForce/s);
});

test('a new level is previewed with the project’s own grenade', async ({ open, page }) => {
  const editor = await open();
  await editor.type('Throw Force', '900');
  await editor.button('New').click();
  await page.getByRole('menuitem', { name: 'Level' }).click();
  await page.getByRole('textbox', { name: 'Name' }).press('Enter');
  await editor.button('Add Box').click();
  await expect(editor.field('Box 1 Center X')).toHaveValue('800');
  await expect(editor.metric('First contact')).toHaveText('8.40 m');
});

test('npm run dev serves the same editor, with hot reload connected', async ({ open, page }) => {
  // Vite's first start bundles every dependency, which on a busy machine outlasts the usual waits.
  test.slow();
  page.setDefaultTimeout(0);
  const connected = page.waitForEvent('console', (message) => message.text().includes('[vite] connected'));
  const editor = await open(presets('Range Throw'), { command: [join(ROOT, 'electron/launch/dev.mjs')] });
  await connected;
  await editor.type('Fuse Time', '3');
  await editor.save();
  expect(editor.json(FRAG).values.FuseTime).toBe(3);
});
