import { expose } from '#core/kinds/grenade/blast';
import { worldOf } from '#core/level/level';
import { grenade, throwOf } from '../support/projects';
import { expect, FRAG, test } from './editor';

const RANGE = 'scenarios/Range Throw.json';

const handle = (editor, name) => editor.button(`Drag ${name}`);

async function centreOf(locator) {
  await expect(locator).toBeVisible();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test('dummies show their damage, or why they took none', async ({ open }) => {
  const { viewport } = await open();
  for (const verdict of ['118 hp', '65.7 hp', 'Behind Low wall', 'Out of range'])
    await expect(viewport.getByText(verdict)).toBeVisible();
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
    ['Aim Yaw', 0, 10],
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
  await expectMovedThenFrame();

  await page.mouse.down({ button: 'right' });
  await page.keyboard.down('s');
  await expect.poll(place).not.toEqual(framed);
  await page.keyboard.up('s');
  await page.mouse.up({ button: 'right' });
  await expectMovedThenFrame();

  await editor.type('Aim Yaw', '120');
  await page.getByRole('button', { name: 'The blast is out of view' }).click();
  await expect(editor.viewport.getByText('Blast at 2.50 s')).toBeVisible();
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

test('the paint on the ground agrees with core about who would be hurt', async ({ open, page }) => {
  // The thrower and a dummy mark two known points, from which a spot on the ground gives its pixel.
  const values = {
    ThrowForce: 0,
    ThrowArcUpBias: 0,
    ProjectileGravityScale: 0,
    DamageInnerRadius: 20,
    BaseDamage: 50,
    DamageOuterRadius: 600,
  };
  const setup = { eye: [-900, 0, 152], spawnOffset: [900, 0, -112], dummies: [{ position: [900, 0, 88] }] };
  const boxes = [
    { center: [0, 150, 100], size: [160, 10, 200], rotation: [0, 0, 0] },
    { center: [0, -150, 15], size: [160, 10, 30], rotation: [0, 0, 0] },
  ];
  const editor = await open(
    {
      'A.json': grenade(values),
      'Cover.json': { kind: 'level', boxes },
      'Test.json': throwOf('A', { level: 'Cover', setup }),
    },
    { presets: false },
  );
  await page.keyboard.press('2');
  await centreOf(handle(editor, 'Thrower'));
  await editor.settled();
  const [left, right] = [await centreOf(handle(editor, 'Thrower')), await centreOf(handle(editor, 'Dummy 1'))];
  const scale = (right.x - left.x) / 1800;
  const spots = [
    [30, 330],
    [-130, 350],
    [30, -330],
    [-330, 130],
    [350, 230],
    [-550, -450],
  ];
  const pixels = spots.map(([x, y]) => [left.x + (x + 900) * scale, left.y + y * scale]);

  const picture = await page.screenshot({ style: '.label, .handle { display: none }' });
  const warmth = await page.evaluate(
    async ([bytes, points]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      return points.map(([x, y]) => canvas.getImageData(x, y, 1, 1).data).map(([red, , blue]) => red - blue);
    },
    [picture.toString('base64'), pixels],
  );
  const blast = { position: [0, 0, 40], falloff: values, measuredTo: 'center' };
  const outcomes = spots.map(([x, y]) => expose(blast, worldOf({ floor: true, boxes }), [x, y, 88], 100).outcome);
  expect(outcomes).toEqual(['blocked', 'blocked', 'hurt', 'hurt', 'hurt', 'out-of-range']);
  expect(warmth.map((amount) => amount > 20)).toEqual(outcomes.map((outcome) => outcome === 'hurt'));
});

for (const [width, height] of [
  [1280, 720],
  [1920, 1080],
]) {
  test(`no label overlaps or clips at ${width}x${height}`, async ({ open, page }) => {
    await page.setViewportSize({ width, height });
    const editor = await open();
    for (const scenario of [
      'Range Throw',
      'Through the Door',
      'Through the Window',
      'Multishot Range',
      'Shotgun Range',
      'Double Nova',
    ]) {
      await editor.pick(scenario);
      await expect(handle(editor, 'Dummy 1')).toBeVisible();
      await editor.settled();
      const faults = await page.evaluate(() => {
        const boxes = [...document.querySelectorAll('.label, .hud, .timeline text')]
          .filter((element) => element.checkVisibility({ visibilityProperty: true }))
          .map((element) => ({ text: element.textContent, ...element.getBoundingClientRect().toJSON() }));
        const overlapping = boxes.filter((a) =>
          boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
        );
        const clipped = [...document.querySelectorAll('.clip')].filter(
          (element) => element.scrollWidth > element.clientWidth,
        );
        return [...overlapping.map(({ text }) => text), ...clipped.map((element) => element.textContent)];
      });
      expect(faults, scenario).toEqual([]);
    }
  });
}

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
