import { rmSync } from 'node:fs';
import { blueprint, gameContents } from '../support/games';
import { newFolder, writeFiles } from '../support/projects';
import { expect, test } from './editor';

const gameWith = (InitialSpeed) =>
  gameContents(
    [
      blueprint('/Game/BP_Grenade', {
        parent: '/Script/Shooter.Bomb',
        components: { Movement: { class: 'ProjectileMovementComponent', values: { InitialSpeed } } },
      }),
    ],
    {
      'Content/Torn.uasset': 'not a package',
      'Source/Bomb.h':
        'UCLASS() class ABomb : public AActor { GENERATED_BODY() UPROPERTY(EditAnywhere) float Fuse = Roll(); };',
    },
  );

test('a dropped package leads to its game, whose grenade is tuned and merged with a colleague’s change', async ({
  open,
  page,
}) => {
  const game = writeFiles(newFolder(), gameWith(1500));
  try {
    const editor = await open({});
    await expect(editor.button('Open Unreal Project…')).toBeVisible();
    await editor.drop({ 'BP_Grenade.uasset': '' });
    await page.getByRole('textbox', { name: 'Unreal project' }).fill(`"${game}/Shooter.uproject"`);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('checkbox', { name: 'BP_Grenade' })).toBeChecked();
    await page.getByText('1 package skipped').click();
    await expect(page.getByText('Content/Torn.uasset')).toBeVisible();
    await editor.button('Pull 1').click();

    const speed = editor.field('Movement.Initial Speed');
    await speed.hover();
    await expect(page.getByRole('complementary', { name: 'Help' })).toContainText('Saved in BP_Grenade.');
    await editor.type('Movement.Initial Speed', '1800');
    await expect(page.getByText('Unreal has 1500 cm/s')).toBeVisible();

    writeFiles(game, gameWith(2000));
    await editor.button('Pull').click();
    await page.getByRole('radio', { name: '2000 cm/s' }).check();
    await page.getByRole('dialog').getByRole('button', { name: 'Pull' }).click();
    await expect(speed).toHaveValue('2000');

    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type('BP_Grenade Fuse');
    await page.keyboard.press('Enter');
    await expect(editor.field('Fuse')).toHaveValue('Unknown');
    await editor.type('Fuse', '0');
    await expect(editor.field('Fuse')).toHaveValue('0');
    await editor.button('Unreal').click();
    await expect(page.getByRole('dialog')).toContainText('Nothing differs.');
  } finally {
    rmSync(game, { recursive: true });
  }
});
