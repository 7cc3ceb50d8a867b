import AxeBuilder from '@axe-core/playwright';
import { expect, handle, test } from './editor';

const box = ({ page }, name) => page.getByLabel(name, { exact: true });

async function enter(editor, name, text) {
  await box(editor, name).fill(text);
  await editor.page.keyboard.press('Enter');
}

const THROWABLE = {
  'Throwable.json': {
    format: 3,
    kind: 'class',
    previewAs: 'grenade',
    properties: {
      Speed: { type: 'number', unit: 'm/s', default: 17 },
      Blast: { type: 'struct', properties: { Base: { type: 'number' }, Outer: { type: 'number', unit: 'm' } } },
      Drops: { type: 'list', item: { type: 'struct', properties: { Odds: { type: 'number', max: 1 } } } },
      Stats: { type: 'map', item: { type: 'integer' } },
      Loot: { type: 'json' },
    },
    preview: {
      ThrowForce: { from: 'Speed' },
      FuseTime: { value: 2 },
      BaseDamage: { from: 'Blast.Base' },
      DamageOuterRadius: { from: 'Blast.Outer' },
    },
  },
  'M67.json': { format: 3, kind: 'asset', class: 'Throwable', values: { Blast: { Base: 200, Outer: 6 } } },
  'PvP.json': { format: 3, kind: 'asset', class: 'Throwable', parent: 'M67', values: { Blast: { Base: 90 } } },
};

test('a class is made by hand and mapped, and a renamed property takes its values and its formula along', async ({
  open,
  page,
}) => {
  const editor = await open({});
  await editor.button('New').click();
  await page.getByRole('menuitem', { name: 'Class', exact: true }).click();
  await enter(editor, 'Name', 'Throwable');
  for (const [name, unit] of [
    ['Speed', 'm/s'],
    ['Fuse Frames', 'frames'],
  ]) {
    await editor.button('Add Property').click();
    await enter(editor, 'Name of NewProperty', name);
    await enter(editor, `Unit of ${name}`, unit);
  }
  await enter(editor, 'Name of Fuse Frames', 'Speed');
  await expect(page.getByRole('alert')).toHaveText('Throwable already has Speed.');
  await page.keyboard.press('Escape');

  await editor.button('New Asset').click();
  await enter(editor, 'Name', 'M67');
  await editor.type('Speed', '1700 cm/s');
  await editor.type('Fuse Frames', '120');
  await editor.button('Preview As…').click();
  await page.getByRole('menuitem', { name: 'Grenade' }).click();
  await editor.button('Map Speed to Throw Force').click();
  await box(editor, 'Source of Fuse Time').selectOption({ label: 'Fuse Frames' });
  await page.keyboard.type(' / 60');
  await page.keyboard.press('Enter');
  await expect(editor.metric('Press to blast')).toHaveText('2.00 s');
  await expect(box(editor, 'Mapped Throw Force')).toHaveText('1700 cm/s in M67');

  await editor.button('Fuse Frames').click();
  await enter(editor, 'Name of Fuse Frames', 'Ticks');
  await expect(box(editor, 'Formula for Fuse Time')).toHaveValue('Ticks / 60');
  expect((await new AxeBuilder({ page }).include('.class-panel').include('.assumptions').analyze()).violations).toEqual(
    [],
  );
  await editor.save();
  expect(editor.json('M67.json').values).toEqual({ Speed: 17, Ticks: 120 });
});

test('a variant overrides one member by its handle, and lists, maps and JSON are edited in place', async ({
  open,
  page,
}) => {
  const editor = await open(THROWABLE);
  await editor.pick('PvP');
  await editor.drag(handle(editor, 'Outer Radius'), 20, -20);
  await expect(editor.field('Blast.Outer')).not.toHaveValue('6');
  await editor.button('Revert Blast.Base to M67').click();

  await editor.button('Add to Drops').click();
  await editor.type('Drops 1 Odds', '2');
  await expect(page.getByRole('alert')).toContainText('at most 1');
  await enter(editor, 'Drops 1 Odds', '0.5');
  await editor.button('Add to Stats').click();
  await enter(editor, 'Key of Stats NewKey', 'Crit');
  await editor.type('Stats Crit', '3');
  await enter(editor, 'Loot', '[{"Tier": "Rare"}]');
  await editor.save();
  expect(editor.json('PvP.json').values).toEqual({
    Blast: { Outer: expect.any(Number) },
    Drops: [{ Odds: 0.5 }],
    Stats: { Crit: 3 },
    Loot: [{ Tier: 'Rare' }],
  });

  await page
    .getByRole('region', { name: 'What the preview assumes' })
    .getByRole('button', { name: /^Throw Arc/ })
    .click();
  await expect(box(editor, 'Source of Throw Arc Up Bias')).toBeFocused();
});

test('a rule moves the preview, and a scenario lists it only while it overrides it', async ({ open, page }) => {
  const editor = await open();
  const before = await editor.metric('Air time').textContent();
  await editor.button('Game Rules').click();
  await editor.type('Gravity Rule', '1960');
  await expect(editor.metric('Air time')).not.toHaveText(before);
  await expect(editor.field('Gravity')).toHaveCount(0);

  await editor.button('Override a Rule').click();
  await page.getByRole('menuitem', { name: 'Gravity' }).click();
  await enter(editor, 'Gravity', '980');
  await expect(editor.metric('Air time')).toHaveText(before);
  await editor.button('Revert Gravity to Game Rules').click();
  await expect(editor.field('Gravity')).toHaveCount(0);
  await editor.save();
  expect(editor.json('arcbench.settings.json').rules).toEqual({ gravity: 1960 });
});

test('a dropped table is mapped, with a rate that is a period, and a tuned row is its only change', async ({
  open,
  page,
}) => {
  const editor = await open({});
  const table = 'Name,Damage,FireRate,Note\nPistol,25,0.25,N/A\nRifle,22,0.1,Loud\n';
  await editor.drop({ 'DT_Guns.csv': table });
  await page.getByRole('radio', { name: 'A weapon' }).check();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Import/ })
    .click();
  await editor.button('Accept All').click();
  await box(editor, 'Unit of FireRate').selectOption({ label: 'from seconds between' });
  await expect(box(editor, 'Mapped Fire Rate')).toHaveText('4/s in Pistol');

  await editor.pick('Rifle');
  await editor.type('Damage', '30');
  await editor.button('Export').click();
  await page.getByRole('radio', { name: 'DataTable CSV' }).check();
  await editor.button('Export 1 file').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(editor.text('Export/Guns.csv').replaceAll('\r', '')).toBe(table.replace('22', '30'));
});
