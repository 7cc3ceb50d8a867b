import { presets } from '../support/projects';
import { centreOf, expect, test } from './editor';

const RIFLE = 'weapons/Assault Rifle.json';
const chart = (page, name) => page.getByRole('figure', { name });

async function openOnRifle(open, ...others) {
  const editor = await open(presets('Rifle Range', ...others));
  await editor.pick('Assault Rifle');
  async function keys() {
    await editor.save();
    return editor.json(RIFLE).values.DamageByRange;
  }
  return { ...editor, keys, key: (number) => editor.button(`Damage By Range Key ${number}`) };
}

test('a key is dragged on its chart, the other charts follow, and the drag is one step of undo', async ({
  open,
  page,
}) => {
  const editor = await openOnRifle(open);
  const times = chart(page, 'Time to kill Guardian');
  await expect(times).toHaveAttribute('aria-busy', 'false');
  const line = times.locator('.chart-line').first();
  const [before, start] = [await line.getAttribute('d'), await centreOf(editor.key(2))];
  const move = await editor.press(editor.key(2));
  await move(0, 10);
  await expect(line).not.toHaveAttribute('d', before);
  await move(0, 25);
  expect(Math.abs((await centreOf(editor.key(2))).y - start.y - 25)).toBeLessThan(2);
  await page.mouse.up();
  const [first, [range, share]] = await editor.keys();
  expect([first, range, share < 0.6]).toEqual([[2000, 1], 4000, true]);
  await expect(editor.field('Dummy Range')).toHaveValue('2000');

  await page.keyboard.press('ControlOrMeta+z');
  expect(await editor.keys()).toEqual([
    [2000, 1],
    [4000, 0.7],
  ]);
});

test('pressing the line adds a key, which the keyboard moves, types and removes', async ({ open, page }) => {
  const editor = await openOnRifle(open);
  const [from, to] = [await centreOf(editor.key(1)), await centreOf(editor.key(2))];
  await page.mouse.click((from.x + to.x) / 2, (from.y + to.y) / 2);
  await expect(editor.key(2)).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(editor.field('Damage By Range Key 2 Range')).toBeFocused();
  await page.keyboard.type('25');
  await page.keyboard.press('Tab');
  await page.keyboard.type('80%');
  await editor.key(2).focus();
  await page.keyboard.press('ArrowUp');
  await page.getByRole('combobox', { name: 'Damage By Range Key 2 Interpolation' }).selectOption('constant');
  expect((await editor.keys())[1]).toEqual([2500, 0.81, { mode: 'constant' }]);

  await editor.key(1).focus();
  for (const _ of [1, 2, 3]) await page.keyboard.press('Delete');
  expect(await editor.keys()).toEqual([]);
  await expect(editor.button('Add a Key to Damage By Range')).toBeFocused();
});

test('the inspector edits a curve on a chart of its own, and as text', async ({ open, page }) => {
  const editor = await openOnRifle(open);
  await editor.show('Targets');
  await editor.button('Damage By Range').click();
  const text = page.getByRole('textbox', { name: 'Damage By Range as Text' });
  await text.fill('10 m: 1, 30 m: 0.5');
  await text.press('Enter');
  await editor.key(1).focus();
  await page.keyboard.press('Insert');
  expect(await editor.keys()).toEqual([
    [1000, 1],
    [2000, 0.75],
    [3000, 0.5],
  ]);
});

test('each selected weapon has a named line, and the roster shows four ranges in a small window', async ({
  open,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const editor = await openOnRifle(open, 'Sniper Rifle');
  await editor.row('Sniper Rifle').click({ modifiers: ['ControlOrMeta'] });
  await expect(chart(page, 'Time to kill Guardian').getByRole('listitem')).toHaveText([
    'Assault Rifle',
    'Sniper Rifle',
    'Dummy Range',
    'Overtakes',
  ]);
  await expect(chart(page, 'One fight at 20 m').getByRole('listitem')).toHaveText(['Health', 'Shield', 'Hit']);

  await editor.show('Roster');
  const furthest = await editor.cell('Sniper Rifle', 'Time to kill s at 40 m');
  await expect(furthest).toBeInViewport({ ratio: 1 });
  await expect(furthest).toHaveAttribute('title', 'Rank 1 of 2. It has overtaken Assault Rifle.');
});
