import { defaultsOf, isVisible } from '#core/fields/field';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { allPresets, presets } from '../support/projects';
import { expect, FRAG, test } from './editor';

test('open the frag, scrub, undo, redo, save, and read the file back', async ({ open, page }) => {
  const editor = await open();
  const original = editor.text(FRAG);
  await editor.pick('Frag');
  await expect(editor.metric('First contact')).toHaveText('16.80 m');

  const moveBy = await editor.press(editor.field('Throw Force'));
  await moveBy(10);
  await expect(editor.metric('First contact')).toHaveText('17.73 m');
  await moveBy(20);
  await page.mouse.up();
  await expect(editor.field('Throw Force')).toHaveValue('2000');
  await expect(editor.row('Frag').getByLabel('Unsaved')).toBeVisible();
  expect(editor.text(FRAG)).toBe(original);

  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.field('Throw Force')).toHaveValue('1800');
  await expect(editor.button('Undo')).toBeDisabled();
  await expect(editor.row('Frag').getByLabel('Unsaved')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+Shift+z');
  await editor.save();
  expect(editor.text(FRAG)).toBe(original.replace('1800', '2000'));
  await page.reload();
  await expect(editor.field('Throw Force')).toHaveValue('2000');
});

test('every field has a control under its own label, unless a choice hides it', async ({ open, page }) => {
  await open();
  const panel = page.getByRole('region', { name: 'Fields' });
  const folded = panel.getByRole('heading').getByRole('button', { expanded: false });
  while ((await folded.count()) > 0) await folded.first().click();
  for (const field of Object.values(grenadeFields))
    await expect(panel.getByLabel(field.label, { exact: true })).toHaveCount(
      Number(isVisible(field, defaultsOf(grenadeFields))),
    );
});

test('a refused entry keeps its message while another box of its field is entered', async ({ open, page }) => {
  const editor = await open(presets('In the Hands'));
  await editor.pick('Rifle');
  const boxOf = (part) => page.getByRole('spinbutton', { name: new RegExp(`Attach Offset TP.*${part} Y`) });
  for (const [part, text] of [
    ['Location', 'abc'],
    ['Scale', '1.1'],
  ]) {
    await boxOf(part).click();
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
  }
  await expect(boxOf('Scale')).toHaveAttribute('data-settled', 'true');
  await expect(boxOf('Rotation')).toHaveValue('0');
  await expect(page.getByRole('alert')).toHaveText('“abc” is not a number or a sum.');
});

test('numbers are typed with sums and units, nudged, refused with a reason, and cancelled', async ({ open, page }) => {
  const editor = await open();
  await editor.type('Damage Outer Radius', '6,5 m');
  await expect(editor.field('Damage Outer Radius')).toHaveValue('650');
  // Enter has left the field, so a digit is a view and not a value.
  await page.keyboard.press('2');
  await expect(editor.button('Top')).toHaveAttribute('aria-pressed', 'true');
  await editor.field('Damage Outer Radius').click();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Shift+ArrowDown');
  await expect(editor.field('Damage Outer Radius')).toHaveValue('605');

  await editor.button('Inventory').click();
  await editor.type('Max Count', '2.5');
  await expect(page.getByRole('alert')).toHaveText('Must be a whole number, not 2.5.');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('status', { name: 'Notices' })).toContainText('Mend the entry in Frag’s Max Count');
  await page.keyboard.press('Escape');
  await expect(editor.field('Max Count')).toHaveValue('4');
  await editor.type('Max Count', '*1');
  await expect(page.getByRole('alert')).toBeHidden();

  await (await editor.press(editor.field('Fuse Time')))(40);
  await expect(editor.field('Fuse Time')).not.toHaveValue('2.5');
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect(editor.field('Fuse Time')).toHaveValue('2.5');

  await editor.field('Fuse Time').click();
  await page.keyboard.down('ArrowUp');
  await expect(editor.field('Fuse Time')).toHaveValue('2.55');
  await page.keyboard.press('Escape');
  await page.keyboard.up('ArrowUp');
  await expect(editor.field('Fuse Time')).toHaveValue('2.5');

  // Past the slider, and saved without Enter.
  await editor.field('Throw Force').click();
  await page.keyboard.type('9000');
  await editor.save();
  await expect
    .poll(() => editor.json(FRAG).values)
    .toMatchObject({ ThrowForce: 9000, DamageOuterRadius: 605, FuseTime: 2.5, MaxCount: 4 });
});

test('a reset writes the default, and unsetting takes the key away again', async ({ open, page }) => {
  const editor = await open();
  const original = editor.text(FRAG);
  await editor.type('Bounciness', '0.3');
  await expect(page.getByRole('complementary', { name: 'Help' })).toContainText(
    'Default 0.6, the engine’s own. Not set in the saved file.',
  );
  await editor.button('Reset Bounciness').click();
  await editor.save();
  expect(editor.json(FRAG).values.Bounciness).toBe(0.6);

  await editor.button('More for Bounciness').click();
  await page.getByRole('menuitem', { name: 'Unset' }).click();
  await expect(editor.button('Save')).toBeVisible();
  await editor.save();
  expect(editor.text(FRAG)).toBe(original);
});

test('a box that is ticked and unticked leaves no diff, and fields that cannot act are hidden', async ({
  open,
  page,
}) => {
  const editor = await open();
  const sticky = page.getByRole('checkbox', { name: 'Stick On Hit' });
  await sticky.click();
  await expect(editor.metric('Blast distance')).toHaveText('16.80 m');
  await expect(editor.field('Bounciness')).toBeHidden();
  await sticky.click();
  await expect(editor.button('Saved')).toBeVisible();
});

test('the palette finds commands, documents and fields', async ({ open, page }) => {
  const editor = await open(allPresets());
  async function choose(query) {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('combobox', { name: 'Command Palette' }).fill(query);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await choose('top view');
  await expect(editor.button('Top')).toHaveAttribute('aria-pressed', 'true');
  await choose('window');
  await expect(editor.row('Through the Window')).toHaveAttribute('aria-selected', 'true');
  await choose('starting count');
  await expect(editor.field('Starting Count')).toBeFocused();
});

test('the timeline plays to the end, steps by ticks and scrubs', async ({ open, page }) => {
  const editor = await open();
  const clock = page.getByLabel('Time', { exact: true });
  const timeline = page.getByRole('slider', { name: 'Playhead' });
  for (const event of ['Press', 'Release', 'First contact', 'Blast']) await expect(timeline).toContainText(event);

  await page.keyboard.press('Home');
  await expect(clock).toHaveText('-0.40 s');
  for (let tick = 0; tick < 3; tick++) await page.keyboard.press('.');
  await expect(clock).toHaveText('-0.35 s');
  await timeline.click();
  await expect(clock).toHaveText(/^1\.4\d s$/);
  await page.keyboard.press('Space');
  await expect(clock).toHaveText('2.50 s');
  await expect(editor.button('Replay')).toBeVisible();
});
