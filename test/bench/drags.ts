import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findBrowser } from '../support/browser.mjs';
import { haveBeenWelcomed, skipPainting } from '../support/in-page';
import { startScript } from '../support/serving';

// The main thread's CPU time for one step of a drag, against one step of an orbit, which only draws again. A step is only
// cheap if the picture keeps up, so it also counts the steps after which a chart had changed.

export const field = (name) => (page) => page.getByRole('spinbutton', { name, exact: true }).first();
export const handle = (name) => (page) => page.getByRole('button', { name: `Drag ${name}`, exact: true });
export const figure = (name) => (page) => page.getByRole('figure', { name }).first();
export const grid = (page) => page.getByRole('grid');

const [WARM_UP, STEPS, WATCHED] = [20, 40, 20];

/** The editor on a folder, which is removed as it closes. */
export async function openEditor(folder) {
  const server = await startScript(join(process.cwd(), 'dist/cli/arcbench.mjs'), 'serve', folder, '--port', '0');
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(haveBeenWelcomed);
  await page.addInitScript(skipPainting);
  await page.goto(server.address);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });

  async function busyMs() {
    const { metrics } = await session.send('Performance.getMetrics');
    const of = (name) => metrics.find((metric) => metric.name === `${name}Duration`).value;
    return 1000 * (of('Script') + of('RecalcStyle') + of('Layout'));
  }

  /** Presses, and returns what makes the next step. */
  async function pressAt(x, y, way = (step) => [step, 0]) {
    await page.mouse.move(x, y);
    await page.mouse.down();
    let step = 0;
    return async (by = 1) => {
      step += by;
      const [right, down] = way(step);
      await page.mouse.move(x + right, y + down);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    };
  }

  async function msPerStep(step) {
    for (let done = 0; done < WARM_UP; done++) await step();
    const start = await busyMs();
    for (let done = 0; done < STEPS; done++) await step();
    return ((await busyMs()) - start) / STEPS;
  }

  /** It goes back in strides, so that each changes the value. Reading the page costs time, so this is apart from the timing. */
  async function shareFollowed(step, watched) {
    const looks = [await watched.innerHTML()];
    for (let done = 0; done < WATCHED; done++) {
      await step(-3);
      looks.push(await watched.innerHTML());
    }
    return looks.filter((look, index) => index > 0 && look !== looks[index - 1]).length / WATCHED;
  }

  /** A row of figures for each case. */
  async function measureDrags(cases) {
    const rows = {};
    for (const { name, asset, tab = 'Charts', before, press, way, watch } of cases) {
      await page.getByRole('searchbox', { name: 'Search Assets' }).fill(asset);
      await page.getByRole('treeitem', { name: asset, exact: true }).click();
      await page.getByRole('tab', { name: tab }).click();
      await before?.(page);
      await page.waitForTimeout(2000);

      const view = await page.locator('canvas').first().boundingBox();
      const turn = await pressAt(view.x + view.width - 70, view.y + 0.12 * view.height);
      const orbit = await msPerStep(turn);
      await turn(-WARM_UP - STEPS);
      await page.mouse.up();

      const box = await press(page).boundingBox();
      const step = await pressAt(box.x + box.width / 2, box.y + box.height / 2, way);
      const drag = await msPerStep(step);
      const followed = watch && (await shareFollowed(step, watch(page)));
      await page.keyboard.press('Escape');
      await page.mouse.up();
      rows[name] = {
        'ms a step': +drag.toFixed(1),
        'to orbit': +orbit.toFixed(1),
        times: +(drag / orbit).toFixed(1),
        ...(typeof followed === 'number' && { 'steps followed': `${Math.round(100 * followed)}%` }),
      };
    }
    return rows;
  }

  async function close() {
    await browser.close();
    await server.stop();
    rmSync(folder, { recursive: true });
  }

  return { page, busyMs, measureDrags, close };
}
