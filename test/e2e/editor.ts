import { rmSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { haveBeenWelcomed, skipPainting } from '../support/in-page';
import { CLI, newFolder, presets, readText, writeFiles } from '../support/projects';
import { startScript } from '../support/serving';

export { expect, haveBeenWelcomed };

export const FRAG = 'grenades/Frag.json';

/** The editor as a designer meets it: by roles, labels, the mouse and the keyboard. */
export function editorOn(page, folder) {
  const field = (name) => page.getByRole('spinbutton', { name, exact: true });
  const button = (name) => page.getByRole('button', { name, exact: true });

  const row = (name) => page.getByRole('treeitem', { name, exact: true });
  async function press(target) {
    await expect(target).toBeVisible();
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const start = { x: x + width / 2, y: y + height / 2 };
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    return (right, down = 0) => page.mouse.move(start.x + right, start.y + down, { steps: 2 });
  }

  return {
    page,
    folder,
    field,
    button,
    press,
    metric: (name) => page.getByRole('region', { name: 'Metrics' }).getByLabel(name, { exact: true }),
    row,
    /** Clicks a document's row, and searches for it first if that is out of sight. The row keeps the focus. */
    async pick(name) {
      if (await row(name).isVisible()) return row(name).last().click();
      const search = page.getByRole('searchbox', { name: 'Search Assets' });
      await search.fill(name);
      await search.press('Enter');
      await search.fill('');
      await row(name).focus();
    },
    /** One of the six tabs, or a panel under one. */
    async show(tab, panel = undefined) {
      await page.getByRole('tab', { name: tab }).click();
      if (panel) await page.getByRole('radio', { name: panel, exact: true }).check();
    },
    /** A cell of the roster's table. */
    async cell(name, heading) {
      const headings = await page.getByRole('columnheader').allTextContents();
      const cells = page.getByRole('row', { name, exact: true }).getByRole('gridcell');
      return cells.nth(headings.findIndex((text) => text.startsWith(heading)));
    },
    async showAllLabels() {
      await button('Show').click();
      await page.getByRole('menuitemcheckbox', { name: 'All Labels' }).click();
      await page.keyboard.press('Escape');
    },
    viewport: page.getByRole('region', { name: 'Viewport' }),
    text: (path) => readText(folder, path),
    json: (path) => JSON.parse(readText(folder, path)),
    /** Once whatever has been asked for has been drawn. */
    settled: () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),
    async drag(target, right, down = 0) {
      await (await press(target))(right, down);
      await page.mouse.up();
    },
    async type(name, text) {
      await field(name).click();
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    },
    /** As the system drops files on the window. */
    drop: (files) =>
      page.evaluate(
        (named) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of named) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
        },
        Object.entries(files).map(([name, body]) => [name, [...Buffer.from(body)]]),
      ),
    notice: page.getByRole('status', { name: 'Notices' }),
    async save() {
      await page.keyboard.press('ControlOrMeta+s');
      await expect(button('Saved')).toBeVisible();
    },
  };
}

export const handle = (editor, name) => editor.button(`Drag ${name}`);

export async function centreOf(locator) {
  await expect(locator).toBeVisible();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Every test fails on a console error, which a broken content security policy is, and on a request off loopback. */
export const test = base.extend({
  /** On for tests that look at pixels. */
  paints: [false, { option: true }],

  context: async ({ context, paints }, use) => {
    if (!paints) await context.addInitScript(skipPainting);
    const faults = [];
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(error.error().message));
    context.on(
      'request',
      (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
    );
    await use(context);
    expect(faults).toEqual([]);
  },

  /** Serves the built editor on a folder of these files. Each scenario among them is run again after an edit. */
  open: async ({ page }, use) => {
    const folder = newFolder();
    let server = null;
    await use(async (files = presets('Range Throw'), { command = [CLI, 'serve'], firstLaunch = false } = {}) => {
      if (!firstLaunch) await page.addInitScript(haveBeenWelcomed);
      writeFiles(folder, files);
      server = await startScript(...command, folder, '--port', '0');
      await page.goto(server.address);
      await expect(page.getByRole('navigation')).toBeVisible();
      return { ...editorOn(page, folder), stopServer: server.stop };
    });
    await page.close();
    await server?.stop();
    rmSync(folder, { recursive: true, force: true });
  },
});
