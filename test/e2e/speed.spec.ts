import { presets } from '../support/projects';
import { simulateThrow } from '../support/throws';
import { expect, test } from './editor';

// Speed is counted and never timed. The counters sit under the production build, on WebGL and on React's own hook.

/** Records each frame drawn to the screen, with a field's text and the points of each line buffer uploaded for it. */
function watchFrames({ label } = { label: 'Throw Force' }) {
  const gl = WebGL2RenderingContext.prototype;
  const { clear } = gl;
  window.drawn = [];
  gl.clear = function (...args) {
    if (this.getParameter(this.DRAW_FRAMEBUFFER_BINDING) === null)
      window.drawn.push({
        field: document.querySelector(`[aria-label="${label}"]`)?.value,
        uploads: window.uploads.splice(0),
      });
    return clear.apply(this, args);
  };
  window.uploads = [];
  for (const name of ['bufferData', 'bufferSubData']) {
    const upload = gl[name];
    gl[name] = function (...args) {
      const numbers = args.find((one) => one instanceof Float32Array && one.length >= 600 && one.length <= 3072) ?? [];
      for (let at = 0; at < numbers.length; at += 3) window.uploads.push([...numbers.slice(at, at + 3)]);
      return upload.apply(this, args);
    };
  }
}

/** Records, for each component that renders, the place on screen of the first element that it makes. */
function watchRenders() {
  const PERFORMED_WORK = 1;
  window.rendered = [];
  function placeOf(fiber) {
    let host = fiber;
    while (host && !(host.stateNode instanceof Element)) host = host.child;
    const element = host?.stateNode;
    return (
      element?.closest('[data-field]')?.dataset.field ??
      element?.closest('.count, .strip, .viewport, .charts, .playback, .dock, .inspector, .browser, .app')?.className
    );
  }
  function visit(fiber) {
    for (let node = fiber; node; node = node.sibling) {
      if (typeof node.type === 'function' && node.flags & PERFORMED_WORK) window.rendered.push(placeOf(node));
      if (node.child !== node.alternate?.child) visit(node.child);
    }
  }
  window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot: (_id, root) => visit(root.current),
  };
}

const afterAnimationFrames = (page, count) =>
  page.evaluate(async (frames) => {
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
  }, count);

async function openAtRest(open, page) {
  const editor = await open();
  await expect(editor.viewport.getByText('118 hp')).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Range by aim pitch' })).toHaveAttribute('aria-busy', 'false');
  await afterAnimationFrames(page, 5);
  return editor;
}

const take = (page, name) => page.evaluate((list) => window[list].splice(0), name);

/** A ghost that comes back from a worker may draw a frame of its own before the edit. */
const firstFrameShowing = async (page, value) =>
  (await take(page, 'drawn')).find(({ field }) => field === String(value));

test('an edit’s new arc is in the very next frame drawn', async ({ open, page }) => {
  await page.addInitScript(watchFrames);
  const editor = await openAtRest(open, page);
  await editor.press(editor.field('Throw Force'));
  const { x, y, width, height } = await editor.field('Throw Force').boundingBox();

  for (const pixels of [-10, -20, -30]) {
    await take(page, 'drawn');
    await page.mouse.move(x + width / 2 + pixels, y + height / 2);
    await afterAnimationFrames(page, 3);
    const ThrowForce = 1800 + pixels * 10;
    const first = await firstFrameShowing(page, ThrowForce);
    const [forward, right, up] = simulateThrow({ ThrowForce }).detonation.position;
    expect(first.uploads).toContainEqual(
      [forward, up, right].map((centimetres) => expect.closeTo(centimetres / 100, 3)),
    );
  }
});

test('an idle editor draws no frames, before and after playing', async ({ open, page }) => {
  await page.addInitScript(watchFrames);
  const editor = await openAtRest(open, page);
  async function expectIdle() {
    expect((await take(page, 'drawn')).length).toBeGreaterThan(0);
    await editor.field('Fuse Time').hover();
    await page.mouse.move(500, 300);
    await afterAnimationFrames(page, 30);
    expect(await take(page, 'drawn')).toEqual([]);
  }
  await expectIdle();
  await page.keyboard.press('l');
  await page.keyboard.press('Space');
  await afterAnimationFrames(page, 3);
  await editor.button('Pause').click();
  await afterAnimationFrames(page, 5);
  await expectIdle();
});

/** Counts the draw calls of each frame, in all its passes. */
function watchDrawCalls() {
  const gl = WebGL2RenderingContext.prototype;
  window.calls = [];
  let isInFrame = false;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const original = gl[name];
    gl[name] = function (...args) {
      if (!isInFrame) {
        window.calls.push(0);
        queueMicrotask(() => {
          isInFrame = false;
        });
      }
      isInFrame = true;
      window.calls[window.calls.length - 1]++;
      return original.apply(this, args);
    };
  }
}

/** A frame in which the camera moves has every pass. */
async function callsOfTurning(page) {
  await afterAnimationFrames(page, 3);
  await take(page, 'calls');
  await page.locator('.surface').dispatchEvent('wheel', { deltaY: 1 });
  await afterAnimationFrames(page, 3);
  return Math.max(...(await take(page, 'calls')));
}

test('shadows and contact shade are drawn again only when the camera or a solid has moved', async ({ open, page }) => {
  await page.addInitScript(watchDrawCalls);
  const editor = await open(presets('Double Nova'));
  await editor.pick('Nova');
  async function callsOfScrubbing(label) {
    const moveBy = await editor.press(editor.field(label));
    for (const pixels of [10, 20, 30]) {
      await take(page, 'calls');
      await moveBy(pixels);
      await afterAnimationFrames(page, 3);
    }
    const calls = Math.max(...(await take(page, 'calls')));
    const whole = await callsOfTurning(page);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    return calls < whole;
  }
  expect([await callsOfScrubbing('Spawn Distance'), await callsOfScrubbing('Aim Yaw')]).toEqual([true, false]);
});

test('draw calls do not grow with Count, even with every shot in the air', async ({ open, page }) => {
  await page.addInitScript(watchDrawCalls);
  const editor = await open(presets('Double Nova'));
  await editor.pick('Nova');
  await page.getByRole('slider', { name: 'Playhead' }).click();
  async function callsAt(count) {
    await editor.type('Count', String(count));
    await expect(editor.metric('Shots')).toHaveText(String(2 * count));
    // The saved volley's ghost comes from a worker, and has calls of its own.
    await expect(page.locator('.viewport .label', { hasText: 'Saved' })).toBeAttached();
    return callsOfTurning(page);
  }
  const few = await callsAt(24);
  expect(few).toBeGreaterThan(10);
  // A dead dummy's bar is one call less.
  expect(Math.max(await callsAt(256), await callsAt(1024))).toBeLessThanOrEqual(few);
});

test('256 shots indoors follow a slider in the very next frame', async ({ open, page }) => {
  await page.addInitScript(watchFrames, { label: 'Speed' });
  const editor = await open(presets('Bolts Indoors'));
  await editor.pick('Bolts Indoors');
  await editor.type('Count', '256');
  await editor.button('Inspect Bolt').click();
  await editor.type('Max Lifetime', '0.1');
  await editor.press(editor.field('Speed'));
  const { x, y, width, height } = await editor.field('Speed').boundingBox();

  for (const pixels of [-10, -20]) {
    await afterAnimationFrames(page, 3);
    await take(page, 'drawn');
    await page.mouse.move(x + width / 2 + pixels, y + height / 2);
    await afterAnimationFrames(page, 3);
    const speed = 2000 + 25 * pixels;
    const first = await firstFrameShowing(page, speed);
    // The last shot starts 160 cm ahead and 3 m to the right, and flies for a tenth of a second.
    expect(first.uploads).toContainEqual([1.6 + speed / 1000, 1.2, 3].map((metres) => expect.closeTo(metres, 3)));
  }
});

test('scrubbing renders the one field, the viewport and the dock, and playing renders nothing', async ({
  open,
  page,
}) => {
  await page.addInitScript(watchRenders);
  const editor = await openAtRest(open, page);
  const moveBy = await editor.press(editor.field('Throw Force'));
  // The first move also brings the marks for unsaved work.
  await moveBy(-10);
  await editor.settled();
  await take(page, 'rendered');
  await moveBy(-30);
  await editor.settled();
  // The verdicts wait for a worker, and the timeline moves only if an event does.
  const places = (await take(page, 'rendered')).filter((place) => place && !/\b(count|strip|playback)\b/.test(place));
  expect(new Set(places)).toEqual(new Set(['Throw Force', 'viewport', 'charts']));

  await page.mouse.up();
  await page.keyboard.press('l');
  await page.keyboard.press('Space');
  await expect(page.getByRole('figure', { name: 'Range by aim pitch' })).toHaveAttribute('aria-busy', 'false');
  await expect(editor.button('Pause')).toBeVisible();
  await expect.poll(() => afterAnimationFrames(page, 5).then(() => take(page, 'rendered'))).toEqual([]);
  await expect(editor.button('Pause')).toBeVisible();
});

/** React keeps on each element the props that it was last rendered with. */
const propsOf = (elements) =>
  elements.map((element) => element[Object.keys(element).find((key) => key.startsWith('__reactProps'))]);

/** How many of the elements that match a selector are rendered while `act` is done. */
async function countRendered(page, selector, act) {
  const elements = await page.evaluateHandle((wanted) => [...document.querySelectorAll(wanted)], selector);
  expect(await elements.evaluate(({ length }) => length)).toBeGreaterThan(0);
  const before = await elements.evaluateHandle(propsOf);
  await act();
  const after = await elements.evaluateHandle(propsOf);
  return before.evaluate((was, now) => was.filter((props, index) => props !== now[index]).length, after);
}

for (const [field, chart] of [
  ['Throw Force', 'Trajectory from the side'],
  ['Damage Inner Radius', 'Damage by distance'],
]) {
  test(`a step renders the marks of ${chart}, and not its frame`, async ({ open, page }) => {
    const editor = await openAtRest(open, page);
    const moveBy = await editor.press(editor.field(field));
    await moveBy(-6);
    await editor.settled();
    const curves = await curvesOf(page, chart);
    const frames = await countRendered(page, `figure[aria-label="${chart}"]`, async () => {
      await moveBy(-8);
      await expect.poll(() => curvesOf(page, chart)).not.toBe(curves);
    });
    expect(frames).toBe(0);
  });
}

test('a dragged chart’s cursor is rendered with the step, and not after it', async ({ open, page }) => {
  const editor = await openAtRest(open, page);
  const chart = page.getByRole('figure', { name: 'Range by aim pitch' });
  const moveBy = await editor.press(chart);
  await moveBy(10);
  await editor.settled();
  await chart.evaluate((figure) => {
    window.batches = 0;
    new MutationObserver(() => window.batches++).observe(figure, { subtree: true, attributeFilter: ['d', 'x1'] });
  });
  await moveBy(30);
  await editor.settled();
  // The pointer comes in two moves.
  expect([1, 2]).toContain(await page.evaluate(() => window.batches));
});

test('a step renders only the roster’s cells that change, and none of its tools', async ({ open, page }) => {
  const editor = await openAtRest(open, page);
  await editor.show('Roster');
  const moveBy = await editor.press(editor.field('Throw Force'));
  await moveBy(-10);
  await expect(page.locator('[role="gridcell"][aria-busy="true"]')).toHaveCount(0);
  const stepTo = (pixels) => () => moveBy(pixels).then(editor.settled);
  expect(await countRendered(page, '.table-tools *', stepTo(-20))).toBe(0);
  expect(await countRendered(page, '[role="gridcell"][data-type="number"]', stepTo(-30))).toBe(1);
});

/** What the browser does to style and lay out the page, once `change` has been made to an element. */
async function workAfter(page, element, change) {
  const browser = page.context().browser();
  await afterAnimationFrames(page, 3);
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await element.evaluate(change);
  await afterAnimationFrames(page, 2);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const argsOf = (wanted) => traceEvents.filter(({ name }) => name === wanted).map(({ args }) => args);
  return {
    restyled: Math.max(0, ...argsOf('UpdateLayoutTree').map(({ elementCount }) => elementCount)),
    layouts: argsOf('Layout').map(({ beginData }) => (beginData.partialLayout ? 'part' : 'page')),
  };
}

test('a new figure lays out only its chart or table, and a new mark restyles little else', async ({ open, page }) => {
  const editor = await openAtRest(open, page);
  const lengthen = (element) => element.firstChild.appendData('0');
  const repeat = (element) => element.after(element.cloneNode());
  expect((await workAfter(page, page.locator('figcaption span').first(), lengthen)).layouts).toEqual(['part']);
  for (const mark of ['.label', '.chart-marker'])
    expect((await workAfter(page, page.locator(mark).first(), repeat)).restyled).toBeLessThan(12);

  await editor.show('Roster');
  const cell = page.locator('[role="gridcell"][aria-busy="false"]').first();
  await expect(cell).toBeVisible();
  expect((await workAfter(page, cell, lengthen)).layouts).toEqual(['part']);
});

const curvesOf = (page, name) =>
  page
    .getByRole('figure', { name })
    .locator('path')
    .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')).join());

for (const [control, chart, pressed] of [
  ['a field', 'Damage by distance', (editor) => editor.field('Damage Outer Radius')],
  ['a handle', 'Damage by distance', (editor) => editor.button('Drag Outer Radius')],
  ['a chart', 'Trajectory from the side', ({ page }) => page.getByRole('figure', { name: 'Range by aim pitch' })],
]) {
  test(`a chart follows every step while ${control} is dragged, and Escape undoes them all`, async ({ open, page }) => {
    const editor = await openAtRest(open, page);
    const seen = [await curvesOf(page, chart)];
    const moveBy = await editor.press(pressed(editor));
    for (const pixels of [6, 12, 18, 24]) {
      await moveBy(pixels);
      await editor.settled();
      seen.push(await curvesOf(page, chart));
    }
    expect(new Set(seen).size).toBe(seen.length);

    await page.keyboard.press('Escape');
    await moveBy(30);
    await page.mouse.up();
    await expect.poll(() => curvesOf(page, chart)).toBe(seen[0]);
    await expect(page.getByRole('button', { name: /^Undo/ })).toBeDisabled();
  });
}

test('a chart that needs a worker is busy from the step on, and shows its result before the release', async ({
  open,
  page,
}) => {
  const editor = await openAtRest(open, page);
  const name = 'Range by aim pitch';
  const [chart, before] = [page.getByRole('figure', { name }), await curvesOf(page, name)];
  const moveBy = await editor.press(editor.field('Throw Force'));
  await chart.evaluate((figure) => {
    window.busy = [];
    new MutationObserver(() => window.busy.push(figure.ariaBusy)).observe(figure, { attributeFilter: ['aria-busy'] });
  });
  await moveBy(-20);
  await expect.poll(() => page.evaluate(() => [window.busy[0], window.busy.at(-1)])).toEqual(['true', 'false']);
  expect(await curvesOf(page, name)).not.toBe(before);
});

test('walking and looking in Play render nothing in React, and standing still draws nothing', async ({
  open,
  page,
}) => {
  await page.addInitScript(watchFrames);
  await page.addInitScript(watchRenders);
  const editor = await openAtRest(open, page);
  await editor.button('Play').click();
  await expect(editor.button('Save Play')).toBeVisible();
  await expect(page.getByLabel('Keys', { exact: true })).toContainText('Escape');
  const framesIn = async (count) => {
    await page.evaluate(() => window.drawn.splice(0));
    await afterAnimationFrames(page, count);
    return page.evaluate(() => window.drawn.length);
  };
  await expect.poll(() => framesIn(10)).toBe(0);
  await page.evaluate(() => window.rendered.splice(0));
  await page.keyboard.down('w');
  await page.mouse.move(600, 300, { steps: 5 });
  expect(await framesIn(20)).toBeGreaterThan(15);
  expect(await page.evaluate(() => window.rendered)).toEqual([]);
});
