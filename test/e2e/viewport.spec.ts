import { centreOf, expect, FRAG, handle, test } from './editor';

const RANGE = 'scenarios/Range Throw.json';

test('dummies show their damage, and under the pointer why they took none', async ({ open, page }) => {
  const editor = await open();
  const label = (text) => editor.viewport.getByText(text);
  for (const damage of ['118 hp', '65.7 hp']) await expect(label(damage)).toBeVisible();
  await expect(label('Behind Low wall')).toBeHidden();
  await handle(editor, 'Dummy 3').hover();
  await expect(label('Behind Low wall')).toBeVisible();

  await editor.showAllLabels();
  await expect(label('Blast at 2.50 s')).toBeVisible();
  await page.keyboard.press('g');
  await expect(page.locator('.label, .handle')).toHaveCount(0);
  await page.keyboard.press('g');
  await expect(label('118 hp')).toBeVisible();
});

test('a dummy is added clear of the others, and Delete removes it', async ({ open, page }) => {
  const editor = await open();
  await editor.viewport.getByRole('button', { name: 'Add Dummy' }).click();
  await editor.save();
  const [added, ...others] = editor
    .json(RANGE)
    .setup.dummies.map(({ position }) => position)
    .reverse();
  expect(Math.min(...others.map(([x, y]) => Math.hypot(x - added[0], y - added[1])))).toBeGreaterThan(130);
  await handle(editor, 'Dummy 5').focus();
  await page.keyboard.press('Delete');
  await expect(handle(editor, 'Dummy 5')).toHaveCount(0);
});

test('aim, thrower, dummies and radii follow the mouse, each in one undo step, and the camera stays', async ({
  open,
  page,
}) => {
  const editor = await open();
  const landmark = await centreOf(handle(editor, 'Dummy 4'));
  const before = editor.json(RANGE).setup;
  const drags = [
    ['Outer Radius', 12, -14],
    ['Inner Radius', -10, 0],
    ['Kill Radius', 20, 0],
    ['Dummy 2', -40, 30],
    ['Aim Pitch', 0, -12],
    ['Aim Yaw', 10, 6],
    ['Thrower', 30, 20],
  ];
  for (const [name, right, down] of drags) {
    await editor.settled();
    const from = await centreOf(handle(editor, name));
    await editor.drag(handle(editor, name), right, down);
    await expect(editor.button(`Undo ${name}`)).toBeEnabled();
    await editor.settled();
    const to = await centreOf(handle(editor, name));
    expect(Math.hypot(to.x - from.x - right, to.y - from.y - down), name).toBeLessThan(7);
  }
  expect(await centreOf(handle(editor, 'Dummy 4'))).toEqual(landmark);

  await editor.save();
  const { setup } = editor.json(RANGE);
  const { values } = editor.json(FRAG);
  expect([setup.pitch > 0, setup.yaw > 0, setup.eye[1] > 0, setup.eye[2]]).toEqual([true, true, true, 152]);
  expect([values.DamageOuterRadius > 500, values.DamageInnerRadius > 150, values.BaseDamage > 120]).toEqual([
    true,
    true,
    true,
  ]);
  for (const _ of drags) await page.keyboard.press('ControlOrMeta+z');
  await editor.save();
  expect(editor.json(RANGE).setup).toEqual(before);
});

test('the camera orbits, flies and frames, and offers the way back to a blast that left the view', async ({
  open,
  page,
}) => {
  const editor = await open();
  const place = async () => editor.settled().then(() => centreOf(handle(editor, 'Dummy 2')));
  const framed = await place();
  async function expectMovedThenFrame() {
    expect(await place()).not.toEqual(framed);
    await page.keyboard.press('f');
    expect(await place()).toEqual(framed);
  }

  await page.mouse.move(500, 400);
  await page.mouse.down();
  await page.mouse.move(520, 400);
  await page.mouse.up();
  const orbited = await place();
  await page.reload();
  await expect.poll(place).toEqual(orbited);
  await expectMovedThenFrame();

  await page.mouse.down({ button: 'right' });
  await page.keyboard.down('s');
  await expect.poll(place).not.toEqual(framed);
  await page.keyboard.up('s');
  await page.mouse.up({ button: 'right' });
  await expectMovedThenFrame();

  await editor.type('Aim Yaw', '120');
  await page.getByRole('button', { name: 'The blast is out of view' }).click();
  await expect(page.getByRole('button', { name: 'The blast is out of view' })).toBeHidden();
});

test('the first-person view and the range chart both aim', async ({ open, page }) => {
  const editor = await open();
  await page.keyboard.press('4');
  await page.mouse.move(400, 350);
  await page.mouse.down();
  await page.mouse.move(450, 250);
  await page.mouse.up();
  await expect(editor.field('Aim Pitch')).toHaveValue('10');
  await expect(editor.field('Aim Yaw')).toHaveValue('5');

  const chart = page.getByRole('img', { name: 'Range by aim pitch' });
  await chart.click({ position: { x: (await chart.boundingBox()).width - 4, y: 40 } });
  await expect(editor.field('Aim Pitch')).toHaveValue('90');
});

test('with no WebGL, the viewport says why, and the rest works', async ({ open, page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  const editor = await open();
  await expect(editor.viewport).toContainText('needs WebGL 2');
  await editor.type('Throw Force', '900');
  await expect(editor.metric('First contact')).toHaveText('8.40 m');
  await expect(page.getByRole('figure', { name: 'Range by aim pitch' })).toHaveAttribute('aria-busy', 'false');
  await expect(page.getByRole('figure')).toHaveCount(3);
});
