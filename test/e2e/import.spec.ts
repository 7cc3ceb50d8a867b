import { grenade } from '../support/projects';
import { workbookOf } from '../support/workbook';
import { expect, test } from './editor';

test('sheets that were worked on are imported together, as one step, without what is hidden', async ({
  open,
  page,
}) => {
  const editor = await open({ 'Frag.json': grenade() });
  const grenades = [
    ['Name', 'Fuse Time', 'ExplosionRadius', 'Base Damage (headshot)'],
    ['Frag', 3, 4.5, 240],
    ['Cut', 1, 2, 10],
    ['Heavy', { formula: 'B2*2' }, 6, 400],
  ];
  const bolts = [
    ['Name', 'MuzzleVelocity', 'Max Lifetime'],
    ['Bolt', 3000, 2],
  ];
  await editor.drop({
    'Balance.xlsx': workbookOf({
      Old: { rows: [grenades[0], ['Frag', 9, 9, 9]], isHidden: true },
      Grenades: { rows: grenades, hiddenRows: [3] },
      Projectiles: bolts,
    }),
  });
  const dialog = page.getByRole('dialog');
  await editor.button('Use Damage Outer Radius').click();
  await page.getByRole('combobox', { name: 'Unit of ExplosionRadius' }).selectOption('m');
  await expect(dialog).toContainText(/=B2\*2 was never calculated.*Hidden, so left out: Cut/s);
  await page.getByRole('checkbox', { name: 'Include Hidden' }).check();
  await expect(editor.button('Import 2 assets')).toBeVisible();
  await page.getByRole('checkbox', { name: 'Include Hidden' }).uncheck();

  await page.getByRole('radio', { name: 'Projectiles' }).check();
  await editor.button('Use Speed').click();
  await page.getByRole('radio', { name: 'Old (hidden)' }).check();
  await expect(page.getByRole('checkbox', { name: 'Import Old' })).not.toBeChecked();
  await editor.button('Import 2 assets').click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.button('Saved')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+y');
  await editor.save();
  expect([editor.json('Frag.json').values, editor.json('Bolt.json').values]).toEqual([
    { FuseTime: 3, DamageOuterRadius: 450 },
    { Speed: 3000, MaxLifetime: 2 },
  ]);
  expect(editor.json('arcbench.settings.json').units).toEqual({ grenade: { ExplosionRadius: 'm' } });
});

test('what looks like a curve table comes in only once its orientation is chosen', async ({ open, page }) => {
  const editor = await open({ 'Frag.json': grenade() });
  await editor.drop({ 'Curves.csv': 'Name,1,2,3\nBaseDamage,100,120,150' });
  await expect(page.getByRole('dialog')).toContainText('curve table');
  await page.getByRole('combobox', { name: 'Each asset is' }).selectOption('columns');
  await expect(editor.button('Import 3 assets')).toBeEnabled();
});

test('showing another sheet changes no tick', async ({ open, page }) => {
  const editor = await open({ 'Frag.json': grenade() });
  const sheetOf = (name) => [
    ['Name', 'Fuse Time'],
    [name, 3],
  ];
  await editor.drop({ 'Balance.xlsx': workbookOf({ Live: sheetOf('Frag'), Ideas: sheetOf('Smoke') }) });
  await page.getByRole('radio', { name: 'Ideas' }).check();
  await expect(page.getByRole('checkbox', { name: 'Import Live' })).toBeChecked();
  await expect(page.getByRole('dialog')).toContainText('Tick “Ideas” to import its rows.');
  await page.getByRole('checkbox', { name: 'Import Ideas' }).check();
  await expect(editor.button('Import 2 assets')).toBeEnabled();
});
