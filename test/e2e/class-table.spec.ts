import { expect, test } from './editor';

const tableWith = (speed, title = 'Smoke') =>
  `---,Title,LaunchSpeed,FuseTime,Blast\r\nFrag,"Frag","${speed}","3.000000","(Base=160,Tier=Rare)"\r\nAN/M8,"${title}","1400.000000","1.500000","(Base=0)"\r\n`;

test('a dropped table is mapped, tuned and handed back with one cell changed', async ({ open, page }) => {
  const editor = await open();
  await editor.drop({ 'DT_Throwables.csv': tableWith('1700.000000') });
  await expect(page.getByRole('radio', { name: 'A grenade' })).toBeChecked();
  await editor.button('Import 2 assets').click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.button('Saved')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+y');

  await page
    .getByRole('button', { name: /^Accept/ })
    .first()
    .click();
  await editor.pick('DT_Throwables Frag');
  await editor.type('LaunchSpeed', '1650.5');
  await editor.button('Export').click();
  await editor.button('Export 1 file').click();
  await expect(editor.notice).toContainText('Exported 2 assets');
  expect(editor.text('Export/Throwables.csv')).toBe(tableWith('1650.500000'));
});

test('a CSV with a text that would run as a formula gives way to DataTable JSON', async ({ open, page }) => {
  const editor = await open();
  await editor.drop({ 'DT_Throwables.csv': tableWith('1700.000000', '=Smoke') });
  await editor.button('Import 2 assets').click();
  await editor.button('Export').click();
  await expect(page.getByRole('dialog')).toContainText('Title “=Smoke” looks like a formula');
  await editor.button('Use DataTable JSON').click();
  await editor.button('Export 1 file').click();
  await expect(editor.notice).toContainText('Exported 2 assets');
  expect(editor.json('Export/Throwables.json')[1]).toMatchObject({ Name: 'AN/M8', Title: '=Smoke' });
});

test('a doubtful unit is asked for, a whole number takes a fraction, and a new import asks before it overwrites', async ({
  open,
  page,
}) => {
  const guns = (damage) => `---,Damage,FireRate,MagazineSize,Tier\nSidearm,25,0.25,12,1\nCarbine,${damage},0.09,30,2\n`;
  const editor = await open();
  await editor.drop({ 'DT_Weapons.csv': guns(22) });
  await editor.button('Import 2 assets').click();
  await editor.button('Accept All').click();
  await page.getByLabel('Unit of FireRate').selectOption({ label: 'from seconds between' });
  await expect(page.getByLabel('Mapped Fire Rate')).toContainText('4/s');

  await editor.pick('Carbine');
  await editor.type('Damage', '22.5');
  await editor.button('Allow fractions in Damage').click();
  await editor.drop({ 'DT_Weapons (1).csv': guns(24) });
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await page.getByRole('combobox', { name: 'Tuned values' }).selectOption('keep');
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();

  await editor.button('Export').click();
  await expect(page.getByRole('dialog')).toContainText('1 change since the last importCarbine: Damage 24 → 22.5');
  await editor.button('Export 1 file').click();
  await expect(editor.notice).toContainText('Exported 2 assets');
  expect(editor.text('Export/Weapons.csv')).toBe(guns(22.5));
});
