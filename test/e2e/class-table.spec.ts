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
