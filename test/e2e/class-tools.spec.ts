import { throwables } from '../support/classes';
import { throwOf } from '../support/projects';
import { expect, test } from './editor';

test('the workers sweep and solve for the game’s own property', async ({ open, page }) => {
  const target = { metric: 'firstContactDistance', min: 1495, max: 1505 };
  const editor = await open(
    throwables({ 'Range.json': throwOf('M67', { setup: { eye: [0, 0, 170], pitch: 0 }, expect: [target] }) }),
  );
  await editor.pick('M67');
  await editor.show('Explore', 'Sweep');
  await expect(page.getByRole('img', { name: 'First contact by LaunchSpeed' })).toBeVisible();
  await editor.show('Targets', 'Solve');
  await page.getByRole('combobox', { name: /change/i }).selectOption({ label: 'LaunchSpeed' });
  await expect(page.getByRole('region', { name: 'Solution' })).toContainText('m/s');
  await editor.button('Apply').click();
  await editor.save();
  expect(editor.json('M67.json').values.LaunchSpeed).toBeCloseTo(25.9, 0);
});
