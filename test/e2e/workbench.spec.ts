import { allPresets, grenade, presets } from '../support/projects';
import { expect, test } from './editor';

const selected = (page) => page.getByRole('treeitem', { selected: true });

test('among 2,000 assets, the mouse and the keys select several, which go and come back in one step', async ({
  open,
  page,
}) => {
  const files = Object.fromEntries(
    Array.from({ length: 2000 }, (_, index) => [`${index < 1990 ? '' : 'pvp/'}G${index}.json`, grenade()]),
  );
  const editor = await open(files);
  await editor.row('pvp').click();
  await expect(editor.row('G1990')).toBeHidden();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(50);

  await editor.row('G1').click();
  await editor.row('G3').click({ modifiers: ['Shift'] });
  await editor.row('G5').click({ modifiers: ['ControlOrMeta'] });
  await page.keyboard.press('Shift+ArrowDown');
  await expect(selected(page)).toHaveText(['G1', 'G2', 'G3', 'G5', 'G6']);
  await expect(editor.row('G6')).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(editor.row('G4')).toHaveAttribute('aria-posinset', '3');
  await editor.button('Undo Delete 5 documents').click();

  await editor.row('G1').click();
  await page.keyboard.press('End');
  await expect(editor.row('G1989')).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await expect(selected(page)).toHaveText(['G1988']);
});

test('a dragged asset says what it will do, and lands under the pointer', async ({ open, page }) => {
  const editor = await open(presets('Loot Test', 'Plasma'));
  await editor.pick('Loot Test');
  await page.keyboard.press('2');
  async function dragIn(name, right) {
    await page.getByRole('searchbox').fill(name);
    await editor.press(editor.row(name));
    const { x, y, width, height } = await editor.viewport.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    await page.mouse.move(x + width / 2 + right, y + height / 2, { steps: 2 });
  }
  for (const right of [-100, 100]) {
    await dragIn('Bat', right);
    await expect(page.getByText('Put Bat down here')).toBeVisible();
    await page.mouse.up();
  }
  await editor.save();
  const [left, right] = editor.json('scenarios/Loot Test.json').setup.props.slice(-2);
  expect([left.asset, right.asset]).toEqual(['Bat', 'Bat']);
  expect(Math.hypot(right.position[0] - left.position[0], right.position[1] - left.position[1])).toBeGreaterThan(50);

  await dragIn('Plasma', 0);
  await page.mouse.up();
  await expect(editor.notice).toContainText('Loot Test has no place for Plasma');
  await expect(editor.button('Saved')).toBeVisible();
});

test('the strip gives each scenario’s verdict, and a reload brings the workbench back', async ({ open, page }) => {
  const editor = await open(allPresets());
  const strip = page.getByRole('region', { name: 'Scenarios of Frag' });
  await editor.type('Throw Force', '1500');
  await expect(strip.getByRole('button', { name: 'No targets Throw Drill' })).toBeVisible();
  await strip.getByRole('button', { name: 'Fails Through the Window' }).click();
  await expect(selected(page)).toHaveText(['Frag']);
  await editor.save();
  await editor.row('Levels').click();
  await editor.show('Roster');
  await editor.button('Sort by Throw Force').click();
  await editor.button('Sort by Throw Force').click();
  await editor.show('Explore', 'Scatter');
  await editor.type('Runs', '200');
  await editor.button('Enlarge the Dock').click();

  await page.reload();
  await expect(editor.field('Runs')).toHaveValue('200');
  await expect(editor.viewport).toBeHidden();
  await expect(strip.getByRole('button', { name: 'Through the Window' })).toHaveAttribute('aria-current', 'true');
  await expect(editor.row('Firing Range')).toBeVisible();
  await editor.show('Roster');
  await expect(page.getByRole('grid').getByRole('row').nth(1)).toContainText('Impact');
  await page.keyboard.press('Shift+Space');
  await expect(editor.viewport).toBeVisible();
});

test('every kind has the same six tabs, and no panel cuts off a figure at 1100x680', async ({ open, page }) => {
  await page.setViewportSize({ width: 1100, height: 680 });
  const editor = await open(allPresets());
  const cutOff = () =>
    page
      .locator('.top-bar, .tab-bar, .charts, .charts :is(input, section, .chart, .clip)')
      .evaluateAll((all) =>
        all
          .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
          .map((one) => one.value ?? one.textContent),
      );
  await editor.type('Throw Force', '1500');
  for (const [name, tabs] of [
    ['Frag', ['Targets', 'Compare', 'Explore', 'Charts']],
    ['Shotgun', ['Charts']],
    ['Bat', ['Charts']],
    ['Rifle', ['Charts']],
  ]) {
    await editor.pick(name);
    await expect(page.getByRole('tablist', { name: 'Dock' }).getByRole('tab')).toHaveText([
      /^Charts/,
      /^Roster/,
      /^Targets/,
      /^Compare/,
      /^Explore/,
      /^Problems/,
    ]);
    for (const tab of tabs) {
      await editor.show(tab);
      const panels = await page.getByRole('radiogroup', { name: 'Panels of' }).getByRole('radio').all();
      for (const panel of panels.length > 0 ? panels : [null]) {
        await panel?.check();
        await expect.poll(cutOff, { message: `${tab} of ${name}` }).toEqual([]);
      }
    }
  }
});
