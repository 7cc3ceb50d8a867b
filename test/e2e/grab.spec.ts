import { spawnSync } from 'node:child_process';
import { CLI } from '../support/projects';
import { expect, test } from './editor';

const cube = (values) => ({ kind: 'grabbable', values: { Size: { X: 40, Y: 40, Z: 40 }, ...values } });
const SETUP = {
  position: [0, 0, 20],
  eye: [-150, 0, 20],
  path: [
    [0, 0, 0, 20],
    [1, 250, 0, 20],
  ],
  duration: 1,
};

function endOfLeader(label) {
  const [x, y, length, angle] = ['x', 'y', 'length', 'angle'].map((part) =>
    Number.parseFloat(label.style.getPropertyValue(`--leader-${part}`)),
  );
  const box = label.getBoundingClientRect();
  return { x: box.x + x + length * Math.cos(angle), y: box.y + y + length * Math.sin(angle), width: 0, height: 0 };
}

/** One cube on the bare floor. From the first person, it is in the very middle of the view. */
async function openCube(open, values = {}, setup = {}) {
  const files = {
    'Cube.json': cube(values),
    'Hand.json': { kind: 'grab-handle' },
    'Test.json': {
      kind: 'scenario',
      type: 'grab',
      assets: { grabbable: 'Cube', 'grab-handle': 'Hand' },
      setup: { ...SETUP, ...setup },
    },
  };
  const editor = await open(files);
  await expect(editor.metric('Hand lag')).not.toHaveText('…');
  const { page, viewport } = editor;
  const hand = page.getByRole('status', { name: 'Hand', exact: true });
  const cursor = () => viewport.locator('.surface').evaluate((surface) => getComputedStyle(surface).cursor);

  /** Finds the cube as a person would: at the end of its label's leader, where the cursor is an open hand. */
  async function takeHold(start) {
    await editor.settled();
    const tag = start ?? (await viewport.locator('.callout').first().evaluate(endOfLeader));
    const x = tag.x + tag.width / 2;
    let y = tag.y + tag.height;
    await expect
      .poll(
        async () => {
          y += 14;
          await page.mouse.move(x, y);
          return cursor();
        },
        { intervals: [0] },
      )
      .toBe('grab');
    await page.mouse.down();
    await expect(hand).toContainText(/Lag|Value/);
    return (right, down) => page.mouse.move(x + right, y + down);
  }
  const ownRow = page.getByRole('row', { name: /^Your drag/ }).getByRole('cell');
  return { ...editor, hand, cursor, takeHold, ownRow };
}

test('three masses dragged with the mouse lag in the order of their weight', async ({ open, page }) => {
  const editor = await openCube(open);
  const lags = [];
  for (const mass of [1, 40, 200]) {
    await editor.type('Mass', String(mass));
    await page.keyboard.press('r');
    const moveBy = await editor.takeHold();
    expect(await editor.cursor()).toBe('grabbing');
    for (let step = 1; step <= 6; step++) await moveBy(10 * step, -7 * step);
    await expect.poll(async () => Number(await editor.ownRow.first().textContent())).toBeGreaterThan(0);
    await expect(editor.ownRow.nth(2)).not.toHaveText('–');
    lags.push(Number(await editor.ownRow.first().textContent()));
    await page.mouse.up();
  }
  expect(lags[1]).toBeGreaterThan(1.3 * lags[0]);
  expect(lags[2]).toBeGreaterThan(1.1 * lags[1]);
});

test('a kept drag replays headless to the poses that were live', async ({ open, page }) => {
  // Where the cube is drawn, through the hook that three.js offers to its developer tools.
  await page.addInitScript(() => {
    window.__THREE_DEVTOOLS__ = new EventTarget();
    window.__THREE_DEVTOOLS__.addEventListener(
      'observe',
      ({ detail }) => detail.isScene && Object.assign(window, { scenes: [...(window.scenes ?? []), detail] }),
    );
  });
  const drawnAt = () =>
    page.evaluate(() => {
      const mesh = window.scenes
        .flatMap((scene) => scene.getObjectsByProperty('isMesh', true))
        .find(({ material }) => material.isMeshPhongMaterial);
      const { position, quaternion } = mesh.parent;
      return [
        position.x * 100,
        position.z * 100,
        position.y * 100,
        -quaternion.x,
        -quaternion.z,
        -quaternion.y,
        quaternion.w,
      ];
    });
  const editor = await openCube(open, { MassKg: 12.5, LinearDamping: 1, AngularDamping: 3 });
  const moveBy = await editor.takeHold();
  await moveBy(50, -50);
  await expect(editor.ownRow.nth(2)).not.toHaveText('–');
  await page.mouse.wheel(0, -100);
  await expect(editor.hand).toContainText('drops in 0.85 m');
  await moveBy(90, -30);
  await page.mouse.up();

  // It falls, tumbles and sleeps, and then nothing more is drawn.
  let live = [];
  await expect
    .poll(async () => {
      const before = live;
      await page.evaluate(async () => {
        for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
      });
      live = await drawnAt();
      return JSON.stringify(before) === JSON.stringify(live);
    })
    .toBe(true);
  await editor.button('Keep Drag').click();
  await editor.save();
  spawnSync(process.execPath, [CLI, 'set', editor.folder, 'Test.duration=+=10']);
  const { samples } = JSON.parse(
    spawnSync(process.execPath, [CLI, 'simulate', editor.folder, 'Test', '--json'], { maxBuffer: 2 ** 28 }).stdout,
  );
  const { position, rotation } = samples.at(-1);
  expect(Math.hypot(position[0], position[1])).toBeGreaterThan(20);
  expect([...position, ...rotation]).toEqual(live.map((value) => expect.closeTo(value, 3)));
});

test('the first person is Play, where Trace Distance applies and a kept drag replays to its drop', async ({
  open,
  page,
}) => {
  const editor = await openCube(open, { MassKg: 1 }, { eye: [-400, 0, 152] });
  await page.keyboard.press('4');
  await editor.viewport.click();
  await expect(editor.hand).toContainText('past the Trace Distance');
  await page.keyboard.press('Escape');
  await editor.button('Inspect Hand').click();
  await editor.type('Trace Distance', '5 m');
  await expect(editor.hand).toHaveText('Cube, 1 kg');
  await page.keyboard.down('e');
  await expect(editor.hand).toHaveAttribute('data-state', 'closed');
  await editor.viewport.hover();
  for (let notch = 0; notch < 9; notch++) await page.mouse.wheel(0, -100);
  await expect(page.getByRole('status', { name: 'Message' })).toContainText('passed Break Distance');
  await page.keyboard.up('e');
  await page.keyboard.press('k');
  await editor.save();
  const { stdout } = spawnSync(process.execPath, [CLI, 'simulate', editor.folder, 'Cube Drag', '--json'], {
    encoding: 'utf8',
  });
  const { dropTime } = JSON.parse(stdout).metrics;
  expect(dropTime).toBeGreaterThan(0);
  // The drag goes on until the key is let go.
  expect(dropTime).toBeLessThan(editor.json('Cube Drag.json').setup.releaseTime + 1e-5);
});

test('an edit applies while holding', async ({ open, page }) => {
  const editor = await openCube(open);
  await editor.button('Inspect Hand').click();
  await editor.field('Break Distance').click();
  await (await editor.takeHold())(0, -60);
  await page.mouse.wheel(0, -100);
  await expect(editor.hand).toContainText(/drops in 0\.8/);
  for (const _ of [1, 2]) await page.keyboard.press('Shift+ArrowDown');
  await expect(editor.hand).toContainText('Dropped');
});

test('a gesture replays at each weight, the lift limit owns up, and a still scene draws nothing', async ({
  open,
  page,
}) => {
  await page.addInitScript(() => {
    const { clear } = WebGL2RenderingContext.prototype;
    window.frameCount = 0;
    WebGL2RenderingContext.prototype.clear = function (...args) {
      window.frameCount++;
      return clear.apply(this, args);
    };
  });
  const editor = await openCube(open, { MassKg: 180 }, { ghosts: [{ massKg: 1 }, { massKg: 50 }] });
  const framesDrawn = () =>
    page.evaluate(async () => {
      const before = window.frameCount;
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return window.frameCount - before;
    });
  await expect.poll(framesDrawn).toBe(0);

  await page.keyboard.press('l');
  await editor.button('Gesture').click();
  await page.getByRole('menuitem', { name: 'Lift' }).click();
  await expect(editor.viewport.getByText('50 kg')).toBeVisible();
  await expect(editor.viewport).toContainText('Assumption: the hand lifts at most 175 kg');
  await editor.button('Turn Off').click();
  await expect(editor.viewport).not.toContainText('Assumption');
  await expect(page.getByRole('table').getByRole('row')).toHaveText([
    /Lag/,
    /^Cube/,
    /^Saved/,
    /^1 kg.*1\.3–$/,
    /^50 kg.*1\.3–$/,
  ]);
});

test('in a ladder, a mass that is nudged while the object is held keeps the hold and the drag', async ({
  open,
  page,
}) => {
  const editor = await openCube(open, { Size: undefined, MassKg: 12 }, { ladder: true });
  await editor.field('Mass').click();
  const moveBy = await editor.takeHold();
  for (let step = 1; step <= 4; step++) await moveBy(8 * step, -8 * step);
  await page.keyboard.press('Shift+ArrowUp');
  await expect(editor.field('Mass')).toHaveValue('17');
  await moveBy(40, -40);
  await editor.settled();
  await expect(editor.hand).toContainText('Lag');
  await page.mouse.up();
  await page.keyboard.press('ArrowUp');
  await expect(editor.field('Mass')).toHaveValue('17.5');
  await expect(editor.button('Keep Drag')).toBeEnabled();
});
