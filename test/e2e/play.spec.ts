import { spawnSync } from 'node:child_process';
import { CLI, presets } from '../support/projects';
import { expect, test } from './editor';

const isLocked = (page) => page.evaluate(() => document.pointerLockElement !== null);
const trail = (page, number) => page.getByRole('table', { name: 'Trails' }).getByRole('row').nth(number);
const simulate = (editor, name) =>
  JSON.parse(
    spawnSync(process.execPath, [CLI, 'simulate', editor.folder, name, '--json'], { encoding: 'utf8' }).stdout,
  );

async function play(editor) {
  await editor.button('Play').click();
  await expect(editor.page.getByRole('toolbar', { name: 'Play tools' })).toBeVisible();
  await editor.settled();
}

test('a throw made while walking is thrown again with an edit, and kept, and replays to the same blast', async ({
  open,
  page,
}) => {
  const editor = await open();
  await editor.type('Fuse Time', '1');
  await play(editor);
  await expect.poll(() => isLocked(page)).toBe(true);
  await page.mouse.move(500, 60);
  await page.keyboard.down('w');
  await page.mouse.down({ button: 'right' });
  await page.mouse.up({ button: 'right' });
  await expect(trail(page, 1)).toContainText('hp');
  await page.keyboard.up('w');

  await page.keyboard.press('Escape');
  await expect.poll(() => isLocked(page)).toBe(false);
  await editor.type('Throw Force', '900');
  await page.keyboard.press('r');
  await expect(trail(page, 2)).toContainText(/Throw Force 1800 cm\/s → 900 cm\/s.*hp/);
  const [first, second] = await Promise.all(
    [1, 2].map((row) => trail(page, row).getByRole('cell').nth(1).textContent()),
  );
  expect(Number.parseFloat(second)).toBeLessThan(Number.parseFloat(first));

  await page.keyboard.press('k');
  await editor.button('Save Play').click();
  await editor.save();
  const { setup } = editor.json('scenarios/Frag Throw.json');
  expect([Math.hypot(setup.eye[0], setup.eye[1]) > 10, setup.yaw !== 0]).toEqual([true, true]);
  const kept = simulate(editor, 'Frag Throw');
  expect(`${(kept.metrics.detonationDistance / 100).toFixed(1)} m`).toBe(second);
  expect(simulate(editor, 'New Play').events.findLast(({ type }) => type === 'blast').position).toEqual(
    kept.detonation.position,
  );
});

test('the HUD counts grenades, names the tag that refused an input, and shows damage and equipment', async ({
  open,
  page,
}) => {
  const editor = await open(presets('Playground', 'Torch'));
  await editor.pick('Playground');
  await play(editor);
  await page.keyboard.press('z');
  await page.keyboard.press('g');
  await page.keyboard.press('f');
  await expect(page.getByRole('status', { name: 'Message' })).toHaveText('Fire blocked by Busy');
  await page.keyboard.press('z');
  await expect(page.getByRole('status', { name: 'Frag count' })).toHaveText('1');
  await expect(page.locator('.damage-number').first()).toBeAttached();

  await page.keyboard.down('t');
  await page.mouse.wheel(0, 100);
  await expect(page.getByRole('region', { name: 'Slot menu' }).locator('[aria-current="true"]')).toHaveText('Torch');
  await page.keyboard.up('t');
  await expect
    .poll(async () => {
      await page.keyboard.down('t');
      const inHand = await page
        .getByRole('region', { name: 'Slot menu' })
        .locator('[aria-current="true"]')
        .textContent();
      await page.keyboard.up('t');
      return inHand;
    })
    .toBe('Torch');
});

test('a held trigger fires a weapon until the kill, X reloads it, and a selected volley takes its place', async ({
  open,
  page,
}) => {
  const editor = await open({ ...presets('Rifle Range'), ...presets('Shotgun Range') });
  await editor.pick('Assault Rifle');
  await play(editor);
  const ammunition = page.getByRole('status', { name: 'Ammunition' });
  await expect(ammunition).toHaveText('30 / 30');
  await page.keyboard.down('f');
  await expect(page.getByRole('status', { name: 'Message' })).toHaveText('Killed Guardian 1 in 0.90 s');
  await page.keyboard.up('f');
  await page.keyboard.press('x');
  await expect(page.getByRole('meter', { name: 'Reload' })).toBeVisible();
  await expect(ammunition).toHaveText('30 / 30');

  await page.keyboard.press('Escape');
  await editor.pick('Shotgun');
  await expect(ammunition).toBeHidden();
  await editor.button('Save Play').click();
  await editor.save();
  expect(simulate(editor, 'New Play').events.find(({ type }) => type === 'kill').timeToKill).toBe(0.9);
});

test('with no pointer lock a drag looks around, a gamepad plays, and losing the focus lets go of every key', async ({
  open,
  page,
}) => {
  await page.addInitScript(() => {
    Element.prototype.requestPointerLock = () => Promise.reject(new Error('Refused'));
    window.pad = {
      connected: true,
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
    };
    navigator.getGamepads = () => [window.pad];
  });
  const editor = await open(presets('Range Throw', 'Shotgun Range'));
  await play(editor);
  await editor.drag(editor.viewport, 100);
  await page.keyboard.down('w');
  await page.keyboard.press('f');
  await expect(trail(page, 1)).toContainText('Shotgun');
  await page.evaluate(() => {
    window.dispatchEvent(new Event('blur'));
  });
  await page.keyboard.press('r');
  await expect(trail(page, 2)).toContainText('hp');
  await page.evaluate(() => {
    window.pad.axes[0] = 1;
    window.pad.buttons[6].pressed = true;
  });
  await expect(trail(page, 3)).toContainText('Frag');
  await editor.button('Save Play').click();
  await editor.save();
  const { inputs } = editor.json('scenarios/New Play.json').setup;
  expect(inputs.findLast(({ action }) => action === 'look').yaw).toBeCloseTo(12, 0);
  expect(inputs.flatMap(({ action, forward, right }) => (action === 'move' ? [[forward, right]] : []))).toEqual([
    [1, 0],
    [0, 0],
    [0, 1],
  ]);
});
