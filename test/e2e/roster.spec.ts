import { readFileSync } from 'node:fs';
import { presets } from '../support/projects';
import { expect, test } from './editor';

test('a variant follows its parent, shows its overrides, and saves only those', async ({ open }) => {
  const editor = await open();
  await editor.pick('Frag');
  await editor.page.keyboard.press('ControlOrMeta+Shift+D');
  await editor.page.keyboard.type('Ranked');
  await editor.page.keyboard.press('Enter');
  await editor.type('Fuse Time', '4');
  await editor.type('Throw Force', '1500');
  await editor.button('Revert Fuse Time to Frag').click();
  await editor.save();
  expect(editor.json('grenades/Ranked.json')).toEqual({
    format: 3,
    kind: 'grenade',
    parent: 'Frag',
    values: { ThrowForce: 1500 },
  });

  await editor.button('Apply Throw Force to Parent').click();
  await editor.save();
  expect(editor.json('grenades/Frag.json').values.ThrowForce).toBe(1500);
  expect(editor.json('grenades/Ranked.json').values).toEqual({});
});

test('a breakpoint names the damage that is missing, and adding it gains the step', async ({ open }) => {
  const editor = await open(presets('Range Throw', 'Grunt', 'Runner', 'Brute'));
  await editor.pick('Frag');
  await editor.show('Roster', 'Breakpoints');
  const cell = editor.page.getByRole('row', { name: 'Frag', exact: true }).getByRole('cell').last();
  await cell.getByRole('button').click();
  const next = editor.page.getByRole('status', { name: 'Next breakpoint' });
  await expect(next).toContainText('more damage kills a Brute in');
  const [, blasts] = /in (\d+) blasts/.exec(await next.textContent());
  await editor.button('Add to Frag').click();
  await expect(cell).toContainText(`${blasts} blasts`);
});

test('the report holds an unsaved edit and a note, as text', async ({ open }) => {
  const editor = await open(presets('Range Throw', 'Frag PvP'));
  await editor.pick('Frag');
  await editor.type('Throw Force', '1725');
  await editor.page.getByRole('textbox', { name: 'Notes' }).fill('<b>Longer</b> throw');
  await editor.page.keyboard.press('ControlOrMeta+k');
  await editor.page.keyboard.type('Report the Changes');
  await editor.page.keyboard.press('Enter');
  const download = editor.page.waitForEvent('download');
  await editor.button('Save Report').click();
  const page = readFileSync(await (await download).path(), 'utf8');
  expect(page).toMatch(/1,?725/);
  expect(page).toContain('Frag PvP');
  expect(page).not.toContain('<b>Longer');
  expect(page).toContain('Longer');
});

test('a checkpoint is deleted only once that is confirmed', async ({ open, page }) => {
  const editor = await open();
  await editor.show('Compare');
  await editor.button('Baseline: Last Save').click();
  await page.getByRole('menuitem', { name: 'New Checkpoint…' }).click();
  await editor.button('Create').click();
  for (const answer of ['Cancel', 'Delete']) {
    await editor.button('Baseline: Checkpoint 1').click();
    await page.getByRole('menuitem', { name: 'Delete Checkpoint 1…' }).click();
    await page.getByRole('dialog').getByRole('button', { name: answer }).click();
  }
  await expect(editor.button('Baseline: Last Save')).toBeVisible();
});
