import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findBrowser } from '../support/browser.mjs';
import { haveBeenWelcomed, skipPainting } from '../support/in-page';
import { newFolder } from '../support/projects';
import { startScript } from '../support/serving';

// The main thread's CPU time for one step of a scrub, against one step of an orbit, which only draws again.

const CASES = [
  ['Frag', 'Throw Force'],
  ['Shotgun', 'Cone Half Angle'],
  ['Bat', 'Mass'],
];
const [WARM_UP, STEPS] = [10, 40];

const folder = newFolder();
cpSync(join(process.cwd(), 'presets'), folder, { recursive: true });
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

async function msPerStep(x, y) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  let start = 0;
  for (let step = 1; step <= WARM_UP + STEPS; step++) {
    await page.mouse.move(x + step, y);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    if (step === WARM_UP) start = await busyMs();
  }
  const spent = (await busyMs()) - start;
  await page.mouse.up();
  return spent / STEPS;
}

const rows = {};
for (const [asset, field] of CASES) {
  const search = page.getByRole('searchbox', { name: 'Search Assets' });
  await search.fill(asset);
  await page.getByRole('treeitem', { name: asset, exact: true }).click();
  await page.waitForTimeout(3000);
  const view = await page.locator('canvas').first().boundingBox();
  const box = await page.getByRole('spinbutton', { name: field, exact: true }).first().boundingBox();
  const orbit = await msPerStep(view.x + view.width - 70, view.y + 0.12 * view.height);
  const scrub = await msPerStep(box.x + 20, box.y + 8);
  rows[`${asset}: ${field}`] = {
    'ms a step': +scrub.toFixed(1),
    'to orbit': +orbit.toFixed(1),
    times: +(scrub / orbit).toFixed(1),
  };
}
console.log('Script, style and layout in the starter project, by CPU time. No pixel is filled.');
console.table(rows);
await browser.close();
await server.stop();
rmSync(folder, { recursive: true });
