import { join } from 'node:path';
import { buildAll } from '../electron/launch/bundles.mjs';
import { ensureDependencies } from '../electron/launch/dependencies.mjs';
import { ROOT, run, script } from '../electron/launch/processes.mjs';
import { ensureBrowser } from './support/browser.mjs';

const tool = (path, ...args) => run(process.execPath, [join(ROOT, 'node_modules', path), ...args], { cwd: ROOT });

await script(async () => {
  await ensureDependencies();
  await ensureBrowser();
  await buildAll();
  const codes = [await tool('vitest/vitest.mjs', 'run'), await tool('@playwright/test/cli.js', 'test')];
  return Math.max(...codes);
});
