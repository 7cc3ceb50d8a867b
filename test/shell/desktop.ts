import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { test as base, editorOn, expect } from '../e2e/editor';
import { newFolder, ROOT } from '../support/projects';
import { createStandIn } from './electron-stand-in';

export { expect };

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  home: async ({}, use) => {
    const folder = newFolder();
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },

  /** Runs the built main script as Electron would, as CommonJS, with the stand-in for its one outside module. */
  launch: async ({ context, home }, use) => {
    const launched = [];
    await use(({ args = [], platform = 'win32', appPath = ROOT, packaged = false, hasLock = true } = {}) => {
      const standIn = createStandIn({ context, appPath, home, packaged, hasLock });
      launched.push(standIn);
      const nodeRequire = createRequire(import.meta.url);
      const require = (name) => (name === 'electron' ? standIn.electron : nodeRequire(name));
      const argv = ['electron', ...(packaged ? [] : [appPath]), ...args];
      const ownProcess = Object.create(process, {
        argv: { value: argv },
        platform: { value: platform },
        resourcesPath: { value: ROOT },
      });
      const printed = [];
      const main = compileFunction(readFileSync(join(ROOT, 'dist/electron/main.cjs'), 'utf8'), [
        'require',
        'process',
        'console',
        'exports',
      ]);
      main(require, ownProcess, { log: (line) => printed.push(line) }, {});

      const { seen } = standIn;
      const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);
      const window = () => seen.windows.at(-1);
      return {
        ...standIn,
        printed,
        window,
        menuItems: () => flatten(seen.menu),
        choose: (label) =>
          flatten(seen.menu)
            .find((item) => item.label === label)
            .click(),
        async editor(folder) {
          await expect.poll(() => window()?.shown && !window().destroyed).toBe(true);
          await expect(window().page.getByRole('navigation')).toBeVisible();
          return editorOn(window().page, folder);
        },
      };
    });
    for (const standIn of launched) await standIn.shutDown();
  },
});
