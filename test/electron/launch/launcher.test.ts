import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isInstalled } from '../../../electron/launch/dependencies.mjs';
import { hasDisplay, runDesktop } from '../../../electron/launch/desktop.mjs';
import { downloadRuntime } from '../../../electron/launch/runtime.mjs';
import { ROOT, readText, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { startScript } from '../../support/serving';

const VERSION = '45.0.0';
const ARCHIVE = `electron-v${VERSION}-linux-x64.zip`;

/** Electron's real installer, in a root of its own, and a mirror on loopback that serves a made-up runtime. */
async function installerWithMirror(respond) {
  const archive = Buffer.from(zipSync({ electron: Buffer.from('made up'), version: Buffer.from(VERSION) }));
  const mirror = createServer((_request, response) => respond(response, archive));
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => mirror.close().closeAllConnections());

  const root = folderWith({
    'node_modules/electron/package.json': { version: VERSION },
    'node_modules/electron/checksums.json': { [ARCHIVE]: createHash('sha256').update(archive).digest('hex') },
  });
  const electronPackage = join(root, 'node_modules/electron');
  cpSync(join(ROOT, 'node_modules/electron/install.js'), join(electronPackage, 'install.js'));
  symlinkSync(join(ROOT, 'node_modules'), join(electronPackage, 'node_modules'), 'junction');
  const env = {
    DISPLAY: ':0',
    ELECTRON_MIRROR: `http://127.0.0.1:${mirror.address().port}/`,
    ELECTRON_INSTALL_PLATFORM: 'linux',
    ELECTRON_INSTALL_ARCH: 'x64',
    electron_config_cache: join(root, 'cache'),
  };
  return { root, electronPackage, env };
}

const launch = (options) => runDesktop({ project: 'game', platform: 'linux', say() {}, ...options });

describe('the download', () => {
  test('ends with the runtime’s path', async () => {
    const { electronPackage, env } = await installerWithMirror((response, archive) => response.end(archive));
    const { runtime } = await downloadRuntime(electronPackage, { env, patience: 50_000, onProgress() {} });
    expect(readText(runtime)).toBe('made up');
  });

  test.each([
    ['refuses', (response) => response.writeHead(403).end(), 50_000, '403'],
    ['sends something else', (response) => response.end('a login page'), 50_000, 'checksum'],
    ['never answers', () => undefined, 1000, 'too slow'],
  ])('is given up when the mirror %s', async (_fault, respond, patience, cause) => {
    expect(await launch({ ...(await installerWithMirror(respond)), patience })).toEqual({
      obstacle: expect.stringMatching(`^Electron’s runtime could not be downloaded \\(.*${cause}`),
    });
  });

  test('goes through the user’s proxy', async () => {
    const { electronPackage, env } = await installerWithMirror((response, archive) => response.end(archive));
    const asked = [];
    const refuse = (request, answer) => {
      asked.push(request.url);
      answer.destroy();
    };
    const proxy = createServer(refuse).on('connect', refuse);
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => proxy.close().closeAllConnections());
    const HTTP_PROXY = `http://127.0.0.1:${proxy.address().port}`;
    await downloadRuntime(electronPackage, { env: { ...env, HTTP_PROXY }, patience: 2000, onProgress() {} });
    expect(asked[0]).toContain(new URL(env.ELECTRON_MIRROR).host);
  });
});

describe('with the runtime there', () => {
  // Node stands in for it, and runs the root's main script as Electron would.
  function rootWithRuntime(main) {
    const root = folderWith({
      'index.js': main,
      'node_modules/electron/path.txt': 'electron.exe',
      'node_modules/electron/dist/version': VERSION,
    });
    symlinkSync(process.execPath, join(root, 'node_modules/electron/dist/electron.exe'));
    return root;
  }

  test('it gets the app and the project, and is not told to run as Node', async () => {
    const root = rootWithRuntime(
      "require('fs').writeFileSync(__dirname + '/seen', process.argv[2] + ' ' + process.env.ELECTRON_RUN_AS_NODE)",
    );
    expect(await launch({ root, env: { DISPLAY: ':0', ELECTRON_RUN_AS_NODE: '1' } })).toEqual({ exitCode: 0 });
    expect(readText(root, 'seen')).toBe('game undefined');
  });

  test('a failure to start is an obstacle', async () => {
    expect(await launch({ root: rootWithRuntime('process.exit(133)'), env: { DISPLAY: ':0' } })).toEqual({
      obstacle: 'Electron could not start',
    });
  });
});

test('Windows and macOS have a display unless reached over SSH, and Linux when it names one', () => {
  const cases = [
    ['win32', {}],
    ['darwin', { SSH_CONNECTION: 'x' }],
    ['linux', {}],
    ['linux', { WAYLAND_DISPLAY: 'w' }],
  ];
  expect(cases.map(([platform, env]) => hasDisplay(platform, env))).toEqual([true, false, false, true]);
});

test('dependencies count as installed only at the lock file’s versions', () => {
  const packages = {
    '': {},
    'node_modules/a': { version: '2.0.0' },
    'node_modules/other-system': { version: '1.0.0', optional: true },
  };
  const root = folderWith({ 'package-lock.json': { packages } });
  const withVersion = (version) => isInstalled(writeFiles(root, { 'node_modules/a/package.json': { version } }));
  expect([isInstalled(root), withVersion('1.0.0'), withVersion('2.0.0')]).toEqual([false, false, true]);
});

test.each([
  [[], /^There is no display, so the editor is served/],
  [['--browser'], /^Arcbench is serving/],
])('with no display, npm start %j serves the editor', async (flags, firstLine) => {
  const { address, output, stop } = await startScript(
    join(ROOT, 'electron/launch/start.mjs'),
    folderWith(),
    '--port',
    '0',
    ...flags,
  );
  onTestFinished(stop);
  expect(output).toMatch(firstLine);
  expect(await (await fetch(address)).text()).toContain('<title>Arcbench</title>');
});
