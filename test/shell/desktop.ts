import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { test as base, editorOn, expect } from '../e2e/editor';
import { newFolder, ROOT, readText } from '../support/projects';
import { createStandIn } from './electron-stand-in';
import { buildPackage } from './packaged-app';

export { expect };

export const test = base.extend({
  packagedApp: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const folder = newFolder();
      await use(buildPackage(folder));
      rmSync(folder, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  home: async ({}, use) => {
    const folder = newFolder();
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },

  /**
   * Runs the main script as Electron would, as CommonJS, with the stand-in for its one outside module. It runs the
   * files out of the package, or with `packaged: false` those of this clone, as `npm start` does.
   */
  launch: async ({ context, home, packagedApp }, use) => {
    const launched = [];
    await use(({ args = [], platform = 'win32', packaged = true, hasLock = true } = {}) => {
      const appPath = packaged ? packagedApp.extracted : ROOT;
      const standIn = createStandIn({ context, appPath, home, packaged, hasLock });
      launched.push(standIn);
      const entry = join(appPath, JSON.parse(readText(appPath, 'package.json')).main);
      const nodeRequire = createRequire(entry);
      const require = (name) => (name === 'electron' ? standIn.electron : nodeRequire(name));
      const argv = ['electron', ...(packaged ? [] : [appPath]), ...args];
      const ownProcess = Object.create(process, {
        argv: { value: argv },
        env: { value: { ...process.env, ARCBENCH_STATE: join(home, 'state') } },
        platform: { value: platform },
        resourcesPath: { value: packaged ? packagedApp.resources : home },
      });
      const printed = [];
      const main = compileFunction(readText(entry), ['require', 'process', 'console', 'exports']);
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
