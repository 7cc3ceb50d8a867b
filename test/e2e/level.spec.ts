import { presets } from '../support/projects';
import { expect, test } from './editor';

test('a room with a door takes four clicks, and its walls are picked together in the scene', async ({ open, page }) => {
  const editor = await open({ ...presets('Range Throw'), 'Yard.json': { format: 1, kind: 'level' } });
  await editor.pick('Yard');
  const selected = page.getByRole('listbox', { name: 'Outliner' }).getByRole('option', { selected: true });
  await editor.button('Room').click();
  await editor.button('Place').click();
  await expect(selected).toHaveCount(5);

  await page.keyboard.press('f');
  await editor.button('Doorway').click();
  await editor.settled();
  const canvas = editor.viewport.locator('canvas').first();
  await canvas.click();
  await expect(selected.last()).toHaveAccessibleName(/^Room 1 \w+ wall lintel$/);

  await page.keyboard.press('ControlOrMeta+z');
  await page.getByRole('option', { name: 'Room 1 ceiling' }).click();
  // The gizmo is in the middle, and a wall below it.
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ modifiers: ['Shift'], position: { x: 0.42 * width, y: 0.62 * height } });
  await expect(selected).toHaveCount(2);
});

test('a pulled level lists what it left out, by reason and actor', async ({ open, page }) => {
  const start = { eye: [0, 0, 152], yaw: 0, ahead: [900, 0, 88] };
  const pulled = { path: '/Game/Yard', start, leftOut: [{ reason: 'It is a brush.', actors: ['Stairs', 'Ramp'] }] };
  const editor = await open({ ...presets('Range Throw'), 'Yard.json': { format: 3, kind: 'level', pulled } });
  await editor.pick('Yard');
  await page.getByText('It is a brush. (2 actors)').click();
  await expect(page.getByText('Stairs and Ramp')).toBeVisible();
});
