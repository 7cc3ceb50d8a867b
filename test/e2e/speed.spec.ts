import { simulateThrow } from '../support/throws';
import { expect, test } from './editor';

// Speed is counted and never timed. The counters sit under the production build, on WebGL and on React's own hook.

/** Records each frame drawn to the screen, with the float buffers that were uploaded for it. */
function watchFrames() {
  const gl = WebGL2RenderingContext.prototype;
  const { clear, bufferData } = gl;
  window.drawn = [];
  gl.clear = function (...args) {
    if (this.getParameter(this.DRAW_FRAMEBUFFER_BINDING) === null)
      window.drawn.push({
        field: document.querySelector('[aria-label="Throw Force"]').value,
        uploads: window.uploads.splice(0),
      });
    return clear.apply(this, args);
  };
  window.uploads = [];
  gl.bufferData = function (...args) {
    if (args[1] instanceof Float32Array && args[1].length > 600 && args[1].length < 1500)
      window.uploads.push([...args[1].slice(-3)]);
    return bufferData.apply(this, args);
  };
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
      element?.closest('.viewport, .charts, .playback, .dock, .inspector, .browser, .app')?.className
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
  await expect(editor.viewport.getByText('Blast at 2.50 s')).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Range by aim pitch' })).toHaveAttribute('aria-busy', 'false');
  await afterAnimationFrames(page, 5);
  return editor;
}

const take = (page, name) => page.evaluate((list) => window[list].splice(0), name);

test('an edit’s new arc is in the very next frame drawn', async ({ open, page }) => {
  await page.addInitScript(watchFrames);
  const editor = await openAtRest(open, page);
  await editor.press(editor.field('Throw Force'));
  const { x, y, width, height } = await editor.field('Throw Force').boundingBox();

  for (const pixels of [-10, -20, -30]) {
    await take(page, 'drawn');
    await page.mouse.move(x + width / 2 + pixels, y + height / 2);
    await afterAnimationFrames(page, 3);
    const [first] = await take(page, 'drawn');
    const ThrowForce = 1800 + pixels * 10;
    const [forward, right, up] = simulateThrow({ ThrowForce }).detonation.position;
    expect(first.field).toBe(String(ThrowForce));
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

test('scrubbing renders the one field and the readouts, and playing renders nothing', async ({ open, page }) => {
  await page.addInitScript(watchRenders);
  const editor = await openAtRest(open, page);
  const moveBy = await editor.press(editor.field('Throw Force'));
  // The first move also brings the marks for unsaved work.
  await moveBy(-10);
  await editor.settled();
  await take(page, 'rendered');
  await moveBy(-30);
  await editor.settled();
  expect(new Set((await take(page, 'rendered')).filter(Boolean))).toEqual(
    new Set(['Throw Force', 'viewport', 'charts', 'playback']),
  );

  await page.mouse.up();
  await page.keyboard.press('l');
  await page.keyboard.press('Space');
  await expect(page.getByRole('figure', { name: 'Range by aim pitch' })).toHaveAttribute('aria-busy', 'false');
  await expect(editor.button('Pause')).toBeVisible();
  await take(page, 'rendered');
  await afterAnimationFrames(page, 5);
  expect(await take(page, 'rendered')).toEqual([]);
});
