import { rmSync } from 'node:fs';
import { newFolder, presets, writeFiles } from '../support/projects';
import { startUnreal } from '../support/unreal-editor';
import { expect, FRAG, test } from './editor';

test('linked to the plugin on the stand-in: scrub, record a throw, fit it, save, and unlink', async ({
  open,
  page,
}) => {
  const game = newFolder();
  writeFiles(game, { 'Arena.uproject': '{}' });
  const files = presets('Range Throw');
  const links = { DataAsset: '/Game/DA_Frag', ProjectileBlueprint: '/Game/BP_Frag' };
  const editor = await open({ ...files, [FRAG]: { ...JSON.parse(files[FRAG]), unreal: links } });
  const linkButton = page.getByRole('button', { name: /^Unreal/ });
  await linkButton.click();
  await page.getByLabel('Unreal project').fill(game);
  await editor.button('Install Plugin').click();
  await editor.button('Link').click();
  await expect(page.getByRole('dialog')).toContainText('Waiting for Unreal to open Arena');

  const unreal = startUnreal(game);
  const look = (pick) => expect.poll(async () => pick(await unreal.order('look')));
  try {
    await expect(page.getByRole('table', { name: 'Differences' })).toContainText('100 hp');
    await editor.button('Close').click();
    await editor.button('Take Frag Base Damage from Unreal').click();
    await expect(editor.field('Base Damage')).toHaveValue('100');

    await unreal.order('play');
    await unreal.order('launch');
    await expect(linkButton).toHaveText(/playing/);
    const move = await editor.press(editor.field('Bounciness'));
    await move(-30);
    await look(({ flying }) => flying[0].bounciness).toBeLessThan(0.55);
    await page.mouse.up();
    await expect(page.locator('[data-field="Bounciness"]').getByRole('img', { name: /^Applied/ })).toBeVisible();
    await page.keyboard.press('ControlOrMeta+z');
    await look(({ flying }) => flying[0].bounciness).toBeCloseTo(0.6);

    await editor.show('Explore', 'Engine');
    await editor.button('Record in Unreal').click();
    await expect(async () => {
      await unreal.order('throw', 1.4);
      await expect(page.getByRole('region', { name: 'Fit' })).toBeVisible({ timeout: 3000 });
    }).toPass();

    await editor.button('Apply Fit').click();
    await expect(editor.field('Gravity Scale')).toHaveValue('1.4');

    await editor.type('Bounciness', '0.25');
    await editor.save();
    await editor.type('Fuse Time', '4');
    await look(({ data, saved }) => [data.fuse_time, saved]).toEqual([4, []]);
    await unreal.order('stop');
    await look(({ saved }) => saved).toContain('BP_Frag');

    await linkButton.click();
    await editor.button('Unlink').click();
    await look(({ data, defaults }) => [
      data.fuse_time,
      defaults.bounciness,
      defaults.projectile_gravity_scale,
    ]).toEqual([2.5, 0.25, 1]);
    expect(editor.json(FRAG).values.ProjectileGravityScale).toBe(1.4);
  } finally {
    await unreal.close();
    rmSync(game, { recursive: true });
  }
});
