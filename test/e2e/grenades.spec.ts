import { presets } from '../support/projects';
import { expect, test } from './editor';

test('a choice reveals its own fields, which stay in sight when their group is folded', async ({ open }) => {
  const editor = await open();
  const { page, field, button } = editor;
  const tick = (name) => page.getByRole('checkbox', { name, exact: true });
  await button('Throw').click();
  await expect(field('Arming Distance')).toBeHidden();
  await tick('Detonate On Impact').check();
  await button('Throw').click();
  await expect(tick('Detonate At Rest')).toBeHidden();
  await expect(page.getByRole('slider', { name: 'Playhead' })).toContainText('Blast on impact');

  await editor.type('Arming Distance', '20 m');
  await expect(editor.viewport).toContainText('Armed');
  await tick('Detonate On Impact').uncheck();
  await expect(field('Arming Distance')).toBeHidden();
  await expect(tick('Detonate On Impact')).toBeVisible();

  await button('Throw').click();
  await tick('Timed Fuse').uncheck();
  await expect(editor.metric('Blast distance')).toHaveText('Dud');
});

test('a fire has its chart, its time and its terminal speed, and turns to smoke with no damage', async ({ open }) => {
  const editor = await open(presets('Deny the Door'));
  const timeline = editor.page.getByRole('slider', { name: 'Playhead' });
  await expect(timeline).toContainText('Fire ends');
  await expect(editor.page.getByText('Damage in the fire')).toBeVisible();
  await expect(editor.page.getByRole('note').filter({ hasText: 'Terminal speed' })).toContainText('3130 cm/s');
  await editor.type('Area DPS', '0');
  await expect(timeline).toContainText('Smoke ends');
});
