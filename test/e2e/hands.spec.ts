import { presets } from '../support/projects';
import { expect, test } from './editor';

const EQUIPMENT = ['Barrel', 'Binoculars', 'Bow', 'Box', 'Pistol', 'Rifle', 'Torch', 'Unequip'];

/** A lane's mark, by its tooltip. */
const markOf = (page, lane, says) =>
  page
    .getByRole('figure', { name: lane, exact: true })
    .locator('.lane-mark', { has: page.locator('title', { hasText: says }) })
    .first()
    .locator('circle');

test('the gizmo moves each offset in its own view, as one undo step', async ({ open, page }) => {
  const editor = await open(presets('In the Hands', 'Pistol'));
  await editor.pick('Pistol');
  await editor.button('Side').click();
  await editor.button('Aim').click();
  await editor.button('ADS').click();
  await editor.showAllLabels();
  await editor.settled();

  // The caption stands 6 px over its socket, and the gizmo's Z arrow rises from there.
  const caption = editor.viewport.locator('.label', { hasText: 'ADS' });
  await expect(caption).toBeVisible();
  const { x, y, width, height } = await caption.boundingBox();
  async function dragFrom(left, top, right, down) {
    await page.mouse.move(left, top);
    await page.mouse.down();
    await page.mouse.move(left + right, top + down, { steps: 2 });
    await page.mouse.up();
  }
  const [socketX, socketY] = [x + width / 2, y + height + 6];
  await dragFrom(socketX, socketY - 30, 0, -20);
  const numberIn = async (name) => Number(await editor.field(name).inputValue());
  expect([await numberIn('ADS Socket Location X'), (await numberIn('ADS Socket Location Z')) > 12]).toEqual([-2, true]);
  await expect(editor.metric('Sight to eye line')).toHaveText('0.0 cm');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(editor.field('ADS Socket Location Z')).toHaveValue('10');

  await editor.button('Offset TP').click();
  await editor.settled();
  await dragFrom(socketX + 5, socketY - 5, 0, -40);
  expect(await numberIn('Attach Offset TP Location Z')).toBeGreaterThan(5);

  // Unaimed, the pistol's grip is 11 cm right of the eye and 16 below it, 40 ahead.
  await editor.button('Aim').click();
  await editor.button('Offset FP').click();
  await editor.settled();
  const pane = await page.getByRole('region', { name: 'First person' }).boundingBox();
  const perCm = (0.8 * pane.width) / 2 / 40;
  await dragFrom(pane.x + pane.width / 2 + 11 * perCm, pane.y + pane.height / 2 + 16 * perCm - 30, 0, -20);
  expect(await numberIn('Attach Offset FP Location Z')).toBeGreaterThan(2);
});

test('holding T slows the world and opens the slots, and letting go equips one', async ({ open, page }) => {
  const editor = await open(presets('In the Hands', ...EQUIPMENT));
  await editor.pick('Rifle');
  // The pointer rests where a slot will open under it.
  await editor.button('Slots').click();
  await page.getByRole('region', { name: 'Slot menu' }).getByRole('button', { name: 'Bow' }).hover();
  await page.keyboard.press('Escape');
  await page.keyboard.down('t');
  const menu = page.getByRole('region', { name: 'Slot menu' });
  await expect(menu).toContainText('0.35×');
  await expect(menu.locator('[aria-current=true]')).toHaveText(/Rifle.*in hand/);
  await page.mouse.wheel(0, 100);
  await page.keyboard.press('ArrowDown');
  await expect(menu.getByRole('button', { name: 'Unequip' })).toHaveAttribute('aria-current', 'true');
  await page.keyboard.up('t');
  await expect(page.getByRole('region', { name: 'Switching' })).toContainText(
    /From Rifle to Unequip.*Destroys BP_Equipment_Rifle.*Resets the six/s,
  );
  await expect(editor.button('Replay')).toBeVisible();
});

test('a duplicated weapon is wired by its new name, and its timeline retimes the attach', async ({ open, page }) => {
  const editor = await open(presets('Equip at 100 ms'));
  await editor.pick('AR Equip');
  await page.keyboard.press('ControlOrMeta+d');
  await page.keyboard.type('Launcher Equip');
  await page.keyboard.press('Enter');
  await editor.button('First-person ability').click();
  await expect(page.getByRole('textbox', { name: 'FP Trigger Tag' })).toHaveValue('SLTags.Abilities.EquipFP.Launcher');
  await expect(editor.viewport).toContainText('Observer Too early');

  await editor.drag(markOf(page, 'Server', 'Attach'), 60);
  const time = Number(await editor.field('TP Attach Time').inputValue());
  expect(time).toBeGreaterThan(0.5);
  await expect(editor.metric('Observer sees it early')).toHaveText(`${time.toFixed(2)} s`);
  await editor.type('TP Attach Time', '1.2');
  await expect(markOf(page, 'Owner', 'Never attaches')).toBeVisible();
  await page.getByRole('spinbutton', { name: 'Latency' }).first().click();
  await page.keyboard.type('80');
  await page.keyboard.press('Enter');
  await expect(page.getByText('For milliseconds, type 80 ms.').first()).toBeInViewport();
  await editor.show('Charts', 'Wiring');
  await expect(page.getByRole('region', { name: 'Wiring' })).toContainText('after the montage has ended');
});

test('live keys add inputs, and the timeline names the tag that blocked one', async ({ open, page }) => {
  const editor = await open(presets('Throw Drill'));
  await editor.pick('Throw Drill');
  await editor.button('Clear the Inputs').click();
  await page.keyboard.press('h');
  await page.keyboard.press('g');
  const log = page.getByRole('list', { name: 'What happened' });
  await expect(log).toContainText('Throw blocked by SidearmActive');
  await page.keyboard.press('h');
  await page.keyboard.press('g');
  await expect(editor.metric('Thrown')).toHaveText('1');
  await expect(page.getByRole('region', { name: 'Grenade indicator' })).toContainText('Frag 1/4');

  await editor.drag(markOf(page, 'Inputs', 'blocked by'), 420);
  await expect(editor.metric('Thrown')).toHaveText('2');
  await editor.show('Charts', 'Counterplay');
  await editor.type('Fuse Time', '1.3');
  await expect(editor.viewport).toContainText('Kills a runner');
});

test('a launcher made from the rifle is told of its sight and its actor, and aiming it edits nothing', async ({
  open,
  page,
}) => {
  const editor = await open(presets('In the Hands'));
  await editor.pick('Rifle');
  await page.keyboard.press('ControlOrMeta+d');
  await page.keyboard.type('Launcher');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Switching' })).toContainText('From Rifle to Launcher');
  await expect(page.getByRole('region', { name: 'Advice' })).toContainText('the same actor as Rifle');
  await editor.button('Name Its Own').click();
  await page.keyboard.type('BP_Equipment_Launcher');
  await page.keyboard.press('Enter');
  await editor.button('Show the Launcher').click();
  await expect(page.getByRole('combobox', { name: 'Looks Like' })).toHaveValue('Launcher');
  await expect(editor.metric('Socket to sight')).toHaveText('4.5 cm');
  await editor.button('Move It There').click();
  await expect(editor.metric('Socket to sight')).toHaveText('0.0 cm');
  await expect(page.getByRole('region', { name: 'Advice' })).toBeHidden();
  await editor.save();
  await editor.button('Aim').click();
  await expect(editor.button('Aim')).toHaveAttribute('aria-pressed', 'true');
  await expect(editor.button('Saved')).toBeVisible();
});

test('an asset opens the same whatever was clicked before it', async ({ open, page }) => {
  const editor = await open({
    ...presets('Equip at 100 ms', 'Throw Drill', 'Draw the Bow', 'In the Hands', 'Pistol'),
    'Launcher Equip.json': JSON.stringify({ format: 1, kind: 'weapon-equip', values: {} }),
  });
  const clock = page.getByLabel('Time', { exact: true });
  await editor.pick('Launcher Equip');
  const latencies = editor.field('Latency');
  const shown = () => latencies.evaluateAll((boxes) => boxes.map(({ value }) => value));
  await latencies.first().click();
  await page.keyboard.type('150 ms\n');
  await editor.pick('AR Equip');
  await expect.poll(shown).toEqual(['0.1', '0.1']);
  await editor.pick('Launcher Equip');
  await expect.poll(shown).toEqual(['0.15', '0.15']);

  await editor.pick('Throw Drill');
  await page.getByRole('button', { name: /Melee blocked by Busy/ }).click();
  await expect(page.getByRole('status', { name: 'Refusal' })).toContainText('until 0.80 s');
  await editor.pick('Bow');
  await expect(clock).toHaveText('2.00 s');
  await editor.pick('Pistol');
  await expect(editor.button('Aim')).toHaveAttribute('aria-pressed', 'false');

  await page.getByRole('slider', { name: 'Playhead' }).click();
  await editor.showAllLabels();
  await expect(editor.viewport.locator('.label', { hasText: 'HandIK' })).toBeVisible();
});
