import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT, run } from '../../electron/launch/processes.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** A Chromium on PATH. With undefined, Playwright uses its own. */
export function findBrowser(path = process.env.PATH ?? '') {
  return NAMES.flatMap((name) => path.split(delimiter).map((folder) => join(folder, name))).find((file) =>
    existsSync(file),
  );
}

export async function ensureBrowser() {
  if (findBrowser()) return;
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    console.log('Installing Debian’s chromium…');
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    await run('apt-get update -qq; apt-get install -y -qq --no-install-recommends chromium', [], { shell: true, env });
    if (findBrowser()) return;
  }
  const code = await run(process.execPath, [
    join(ROOT, 'node_modules/@playwright/test/cli.js'),
    'install',
    '--only-shell',
    'chromium',
  ]);
  if (code !== 0)
    throw new Error('No browser could be installed, so the tests cannot run. Put Chromium or Chrome on PATH.');
}
