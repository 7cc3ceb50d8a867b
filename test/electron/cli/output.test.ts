import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { toJunit } from '../../../electron/cli/junit';
import { CLI, grenade, throwOf } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const project = (files) => folderWith({ 'Frag.json': grenade(), 'Lob.json': throwOf('Frag'), ...files });

test.runIf(process.platform === 'linux').each([
  ['a disk that fills half way', 'ulimit -f 1; "$0" "$1" simulate . Lob --json > out.txt'],
  ['a full disk', '"$0" "$1" simulate . Lob > /dev/full'],
  ['a full disk, for the help too', '"$0" "$1" --help > /dev/full'],
])('output that is cut short by %s is a failure', (_cause, script) => {
  expect(spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd: project(), encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cut short'),
  });
});

test('a reader that closes the pipe early leaves the exit code as it is', async () => {
  const folder = project({ 'Far.json': throwOf('Frag', { expect: [{ metric: 'killRadius', min: 9999 }] }) });
  const codes = ['validate', 'check'].map(async (command) => {
    const child = spawn(process.execPath, [CLI, command, folder, '--json'], { stdio: ['ignore', 'pipe', 'ignore'] });
    child.stdout.destroy();
    return (await once(child, 'exit'))[0];
  });
  expect(await Promise.all(codes)).toEqual([0, 1]);
});

test('a long command shows its progress on a terminal, while it keeps its own thread busy', async () => {
  const folder = project({ 'terminal.mjs': 'process.stderr.isTTY = true;' });
  const scatter = ['scatter', folder, 'Lob', '--count', '5000000', '--workers', '1'];
  const child = spawn(process.execPath, [
    '--import',
    pathToFileURL(join(folder, 'terminal.mjs')).href,
    CLI,
    ...scatter,
  ]);
  let shown = '';
  for await (const chunk of child.stderr) {
    shown += chunk;
    if (shown.includes('%')) break;
  }
  child.kill();
  expect(shown).toMatch(/\rWorking: \d+%, \d+ s/);
});

test('a JUnit file holds no character that XML forbids', () => {
  const name = 'a\0\u001b\ud800\ufffe\uffff<💣';
  expect(toJunit([{ suite: name, name, failure: name }]).match(/"a.*?"/g)).toEqual(Array(4).fill('"a     &#60;💣"'));
});
