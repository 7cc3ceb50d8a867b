import { grenade, writeFiles } from '../support/projects';
import { expect, test } from './editor';

const FILES = { 'A.json': grenade({ ThrowForce: 1 }), 'B.json': grenade({ ThrowForce: 2 }) };

test('what is typed survives a save, the arrows, a sort, a change of tab and a change on disk', async ({
  open,
  page,
}) => {
  const editor = await open(FILES);
  const forces = () => ['A.json', 'B.json'].map((path) => editor.json(path).values.ThrowForce);

  const startIn = async (name, text) => {
    await (await editor.cell(name, 'Throw Force')).click();
    await page.keyboard.type(text);
  };
  await editor.show('Roster');
  await startIn('A', '3.6');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('4');
  await editor.save();
  await expect.poll(forces).toEqual([3.6, 4]);

  await startIn('A', '9');
  await editor.button('Sort by Throw Force').click();
  await startIn('B', '7');
  await editor.show('Charts');
  await editor.save();
  await expect.poll(forces).toEqual([9, 7]);

  await editor.field('Throw Force').click();
  await page.keyboard.type('12');
  writeFiles(editor.folder, { 'B.json': grenade({ ThrowForce: 500, FuseTime: 1 }) });
  await expect(editor.field('Fuse Time')).toHaveValue('1');
  await page.keyboard.type('3');
  await editor.save();
  await expect.poll(forces).toEqual([9, 123]);
});

test('a page that loses its server says so, and reloads again once it is back', async ({ open, page }) => {
  const editor = await open(FILES);
  // An answer that is no answer, since a refused connection would be an error in the console.
  await page.route('**/api/host', (route) => route.fulfill({ body: '' }));
  await expect(page.getByRole('alert')).toContainText('Nothing can be saved');
  writeFiles(editor.folder, { 'A.json': grenade({ ThrowForce: 500 }) });
  await page.unroute('**/api/host');
  await expect(editor.field('Throw Force')).toHaveValue('500');
  await expect(page.getByRole('alert')).toBeHidden();
});

test('an export asks before it replaces a file that is not its own', async ({ open, page }) => {
  const editor = await open({ ...FILES, 'Export/A.json': { Price: 300 } });
  await editor.button('Export').click();
  await editor.button('Export 2 files').click();
  await expect(page.getByRole('region', { name: 'Files in the way' })).toContainText(/A.json.*property Price/);
  expect(editor.json('Export/A.json')).toEqual({ Price: 300 });
  await editor.button('Replace and Export').click();
  await expect(editor.notice).toContainText('Exported 2 assets');
  expect(editor.json('Export/A.json')).toEqual({ ThrowForce: 1 });
});
