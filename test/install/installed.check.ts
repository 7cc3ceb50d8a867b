import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { arcbench as inClone } from '../support/command';
import { contentsOf, newFolder, ROOT, readText, writeFiles } from '../support/projects';
import { startScript } from '../support/serving';

const PRESETS = join(ROOT, 'presets');

/** Through a shell, since npm and its commands are batch files on Windows. */
const shell = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

function tarball(folder) {
  shell(`npm pack --pack-destination "${folder}"`, ROOT);
  const name = readdirSync(folder).find((file) => file.endsWith('.tgz'));
  return join(folder, name);
}

/** A repository of the working tree, so that what is not committed yet is tested too. It holds no build. */
function gitAddress(folder) {
  const repository = join(folder, 'arcbench.git');
  execFileSync('git', ['init', '--quiet', '--bare', repository]);
  const settings = ['user.name=Test', 'user.email=test@arcbench.invalid', 'commit.gpgsign=false'];
  const options = ['--git-dir', repository, '--work-tree', ROOT, ...settings.flatMap((setting) => ['-c', setting])];
  execFileSync('git', [...options, 'add', '--all'], { cwd: ROOT });
  execFileSync('git', [...options, 'commit', '--quiet', '--message', 'The working tree'], { cwd: ROOT });
  return `git+${pathToFileURL(repository)}`;
}

describe.each([
  ['npm pack', tarball],
  ['a git address', gitAddress],
])('installed from %s', (_source, publish) => {
  let [source, folder] = [];
  const installed = (...path) => join(folder, 'node_modules', ...path);
  const arcbench = (...args) =>
    JSON.parse(shell([installed('.bin/arcbench'), ...args, '--json'].map((word) => `"${word}"`).join(' '), folder));

  beforeAll(() => {
    [source, folder] = [newFolder(), writeFiles(newFolder(), { 'package.json': {} })];
    shell(`npm install --prefer-offline --no-audit --no-fund "${publish(source)}"`, folder);
    arcbench('init', 'game');
  });
  afterAll(() => {
    for (const made of [source, folder]) rmSync(made, { recursive: true, force: true });
  });

  test('it is one package, with its licences and no sources', () => {
    expect(readdirSync(installed()).filter((name) => !name.startsWith('.'))).toEqual(['arcbench']);
    expect(readdirSync(installed('arcbench')).sort()).toEqual([
      'LICENSE',
      'README.md',
      'dist',
      'package.json',
      'presets',
    ]);
    expect(readdirSync(installed('arcbench/dist'))).toContain('THIRD-PARTY-NOTICES.md');
  });

  test('init copies the starter project', () => {
    expect(contentsOf(join(folder, 'game'))).toEqual(contentsOf(PRESETS));
  });

  test.each([
    ['simulate', ['Range Throw']],
    ['simulate', ['Loot Test']],
    ['scatter', ['Range Throw', '--count', '200', '--workers', '2']],
  ])('%s %j gives the figures that the clone does', (command, args) => {
    const { metrics } = arcbench(command, 'game', ...args);
    expect(Object.keys(metrics)).not.toEqual([]);
    expect(metrics).toEqual(inClone(command, PRESETS, ...args, '--json').json.metrics);
  });

  test('check finds the starter project’s targets met', () => {
    expect(arcbench('check', 'game')).toMatchObject({
      passed: true,
      targets: expect.arrayContaining([expect.objectContaining({ met: true })]),
    });
  });

  test('the library gives the command’s figures, from worker threads too, and prints nothing', () => {
    const script = `import { openProject, scatter, simulate } from 'arcbench';
      const project = await openProject('game');
      const grab = await simulate(project, 'Loot Test');
      console.log(JSON.stringify([grab.metrics, await scatter(project, 'Loot Test', { count: 4, workers: 2 })]));`;
    const { stdout, stderr } = node(folder, '--input-type=module', '--eval', script);
    expect(stderr).toBe('');
    expect(JSON.parse(stdout)).toEqual([
      arcbench('simulate', 'game', 'Loot Test').metrics,
      arcbench('scatter', 'game', 'Loot Test', '--count', '4'),
    ]);
  });

  test('its library can be required from CommonJS, and no file inside it can', () => {
    expect(node(folder, '--eval', `require('arcbench/dist/cli/arcbench.mjs')`).stderr).toContain(
      'ERR_PACKAGE_PATH_NOT_EXPORTED',
    );
    const script = `console.log(typeof require('arcbench').simulate);`;
    expect(node(folder, '--eval', script).stdout).toBe('function\n');
  });

  test('its types compile with no other package, for each usage example, and catch a wrong call', () => {
    const types = readText(installed('arcbench/dist/library/index.d.mts'));
    const examples = [...types.matchAll(/@example\n(.*?) \*\//gs)].map(([, code]) => code.replace(/^ \*/gm, ''));
    const names = [...types.matchAll(/^export declare \w+ (\w+)/gm)].map(([, name]) => name);
    expect(examples).toHaveLength(names.length);
    writeFiles(folder, {
      'tsconfig.json': { compilerOptions: { strict: true, noEmit: true, module: 'nodenext', types: [] } },
      'use.mts': `import { ${names}, type Project } from 'arcbench';
        declare const project: Project;
        ${examples.map((code) => `{${code}}`).join('\n')}
        // @ts-expect-error
        await exportAssets(project, { as: 'xml' });`,
    });
    expect(node(folder, join(ROOT, 'node_modules/typescript/bin/tsc'))).toMatchObject({ status: 0, stdout: '' });
  });

  test('serve sends the page and its script', async () => {
    const command = installed('arcbench/dist/cli/arcbench.mjs');
    const { address, stop } = await startScript(command, 'serve', join(folder, 'game'), '--port', '0');
    onTestFinished(stop);
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
    const { status, headers } = await fetch(new URL(script, address));
    expect([status, headers.get('content-type')]).toEqual([200, 'text/javascript; charset=utf-8']);
  });
});
