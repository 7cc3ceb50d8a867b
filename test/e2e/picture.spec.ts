import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cross, max, min, range } from 'd3-array';
import { defaultsOf } from '#core/fields/field';
import { expose } from '#core/kinds/blast';
import { plainDummyAt } from '#core/kinds/enemy';
import { falloffOf } from '#core/kinds/grenade/blast';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { worldOf } from '#core/level/level';
import { holds } from '../../renderer/scene/label-layout';
import { allPresets, grenade, ROOT, throwOf } from '../support/projects';
import { centreOf, expect, handle, test } from './editor';

test.use({ paints: true });

/** The scene's pixels, without what the page lays over it. */
async function pictureOf(page) {
  const clip = await page.locator('.surface').boundingBox();
  const style = '.viewport :not(:has(canvas), canvas) { opacity: 0 !important }';
  const png = await page.screenshot({ clip, style, scale: 'css' });
  const text = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return `${image.width} ${new Uint8Array(canvas.getImageData(0, 0, image.width, image.height).data).toBase64()}`;
  }, png.toString('base64'));
  const [across, bytes] = text.split(' ');
  const data = Buffer.from(bytes, 'base64');
  return {
    ...clip,
    /** At a point of the page. */
    at(x, y) {
      const start = 4 * (Math.floor(y - clip.y) * Number(across) + Math.floor(x - clip.x));
      return [...data.subarray(start, start + 3)];
    },
  };
}

async function expectPaintToAgreeWithCore(open, page) {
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
  const editor = await open({
    'A.json': grenade(values),
    'Cover.json': { kind: 'level', boxes },
    'Test.json': throwOf('A', { level: 'Cover', setup }),
  });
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

  const picture = await pictureOf(page);
  const warmth = pixels.map(([x, y]) => picture.at(x, y)).map(([red, , blue]) => red - blue);
  const blast = {
    t: 0,
    position: [0, 0, 40],
    falloff: falloffOf({ ...defaultsOf(grenadeFields), ...values }),
    measuredTo: 'center',
  };
  const outcomes = spots.map(
    ([x, y]) => expose(blast, worldOf({ floor: true, boxes }), plainDummyAt([x, y, 88])).outcome,
  );
  expect(outcomes).toEqual(['blocked', 'blocked', 'hurt', 'hurt', 'hurt', 'out-of-range']);
  expect(warmth.map((amount) => amount > 20)).toEqual(outcomes.map((outcome) => outcome === 'hurt'));
}

test('the paint on the ground agrees with core about who would be hurt', ({ open, page }) =>
  expectPaintToAgreeWithCore(open, page));

/** Runs in the page. It gives the software renderer another name, and notes the width of each texture. */
function poseAsGraphicsCard() {
  const UNMASKED_RENDERER = 0x9246;
  const gl = WebGL2RenderingContext.prototype;
  const { getParameter, texStorage2D } = gl;
  gl.getParameter = function (name) {
    return name === UNMASKED_RENDERER ? 'A graphics card' : getParameter.call(this, name);
  };
  window.textureWidths = [];
  gl.texStorage2D = function (target, levels, format, width, height) {
    window.textureWidths.push(width);
    texStorage2D.call(this, target, levels, format, width, height);
  };
}

test.describe(() => {
  test.use({ deviceScaleFactor: 2 });

  test('a graphics card draws at High quality, and paints the same ground', async ({ open, page }) => {
    await page.addInitScript(poseAsGraphicsCard);
    await expectPaintToAgreeWithCore(open, page);
    // Only High has this shadow map, and every pixel of a dense screen.
    expect(await page.evaluate(() => window.textureWidths)).toContain(4096);
    const ratio = await page.locator('.surface canvas').evaluate(({ width, clientWidth }) => width / clientWidth);
    expect(ratio).toBeCloseTo(2, 1);
  });
});

test('first person sees a lit floor in a room, from the default eye', async ({ open, page }) => {
  const wall = (center, size) => ({ center, size });
  const boxes = [wall([900, 0, 150], [20, 900, 300]), ...[-450, 450].map((y) => wall([450, y, 150], [900, 20, 300]))];
  const editor = await open({
    'A.json': grenade(),
    'Room.json': { kind: 'level', boxes },
    'Test.json': throwOf('A', { level: 'Room' }),
  });
  await centreOf(handle(editor, 'Thrower'));
  await page.keyboard.press('4');
  await page.keyboard.press('g');
  await editor.settled();
  const { x, y, width, height, at } = await pictureOf(page);
  const floor = [0.3, 0.4, 0.6, 0.7].map((share) => at(x + share * width, y + 0.95 * height));
  expect(Math.min(...floor.flat())).toBeGreaterThan(30);
});

/** Runs in the page: the text of whatever overlaps another thing, or is cut short. */
function findCrowding() {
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
}

/** The level, the floor and the sky are nearly grey, so what is strongly coloured is the action. */
async function actionIn(page) {
  const { x, y, width, height, at } = await pictureOf(page);
  const panels = await page
    .locator('.hud:visible')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const points = cross(range(x + 1, x + width - 1, 2), range(y + 1, y + height - 1, 2)).filter((point) => {
    const colour = at(...point);
    return Math.max(...colour) - Math.min(...colour) > 75;
  });
  const inner = { x: x + 4, y: y + 4, width: width - 8, height: height - 8 };
  const isLost = ([left, top]) =>
    !holds(inner, { x: left, y: top }) || panels.some((panel) => holds(panel, { x: left, y: top }));
  const spanOn = (axis) => max(points, (point) => point[axis]) - min(points, (point) => point[axis]);
  return { span: Math.max(spanOn(0) / width, spanOn(1) / height), lost: points.filter(isLost).length / points.length };
}

const STARTERS = readdirSync(join(ROOT, 'presets/scenarios')).map((file) => file.replace('.json', ''));

test('every starter scenario opens with its action in frame, and no label overlaps or clips', async ({
  open,
  page,
}) => {
  const editor = await open(allPresets());
  for (const scenario of STARTERS) {
    await editor.pick(scenario);
    await expect(page.getByRole('region', { name: 'Metrics' })).toContainText(scenario);
    await editor.settled();
    const { span, lost } = await actionIn(page);

    // A carrier is drawn faintly and is not counted, so a short drag spans less.
    expect.soft(span, scenario).toBeGreaterThan(scenario === 'Lever Pull' ? 0.15 : 0.3);
    expect.soft(lost, scenario).toBeLessThan(0.03);
    expect.soft(await page.evaluate(findCrowding), scenario).toEqual([]);
    await expect(page.locator('.out-of-view')).toBeHidden();
  }
});

test.describe(() => {
  test.use({ paints: false, viewport: { width: 1920, height: 1080 } });

  test('no label overlaps or clips at 1920x1080, even with all of them on', async ({ open, page }) => {
    const editor = await open(allPresets());
    await editor.showAllLabels();
    for (const scenario of STARTERS) {
      await editor.pick(scenario);
      await expect(page.getByRole('region', { name: 'Metrics' })).toContainText(scenario);
      await editor.settled();
      expect.soft(await page.evaluate(findCrowding), scenario).toEqual([]);
    }
  });
});

test('a scrub leaves the picture that its value gives, with the grenade at the blast', async ({ open, page }) => {
  // With no ghost, nothing but the scrub asks for a frame.
  await page.addInitScript(() => {
    if (location.protocol !== 'about:')
      localStorage['arcbench.display'] = JSON.stringify({ state: { shown: { ghosts: false } }, version: 0 });
  });
  const editor = await open({ 'Frag.json': grenade({ FuseTime: 0.5 }), 'Lob.json': throwOf('Frag') });
  async function pixels() {
    await editor.settled();
    const { x, y, width, height, at } = await pictureOf(page);
    return cross(range(x + 1, x + width - 1, 2), range(y + 1, y + height - 1, 2), (...point) => at(...point).join());
  }

  await editor.drag(editor.field('Fuse Time'), -10);
  await expect(editor.field('Fuse Time')).toHaveValue('0.35');
  const scrubbed = await pixels();
  await page.keyboard.press('ControlOrMeta+z');
  await editor.settled();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(editor.field('Fuse Time')).toHaveValue('0.35');
  expect((await pixels()).filter((pixel, index) => pixel !== scrubbed[index])).toHaveLength(0);
});
