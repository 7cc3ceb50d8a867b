import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { acquireLock } from '../../../electron/host/lock';
import { scopeOf } from '../../../electron/host/lock-claims';
import { readProjectFiles } from '../../../electron/host/read-project';
import { runSet } from '../../../electron/library/set';
import { CLI, grenade, readText, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const fuseIn = (text) => JSON.parse(text).values.FuseTime;

/** The claim of another process. */
function claim(folder, pid, { scope = scopeOf(statSync(folder).ino), began = '' } = {}) {
  const path = `.arcbench-save/lock-${scope}-${pid}-${began}-0-0`;
  return join(writeFiles(folder, { [path]: '' }), path);
}

/** With no patience, it succeeds only if nothing makes it wait. */
const takeAtOnce = async (folder) => (await acquireLock(folder, 0)).release();

test('relative edits from several processes at once all count', async () => {
  const folder = folderWith({ 'G.json': grenade({ FuseTime: 1 }) });
  await Promise.all(
    [1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [CLI, 'set', folder, 'G.FuseTime=*2'])),
  );
  expect([fuseIn(readText(folder, 'G.json')), readdirSync(folder)]).toEqual([16, ['G.json']]);
});

test('reads among many saves never see half of one', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `G${index}.json`);
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, grenade({ FuseTime: 1 })])));
  let saving = true;
  const saves = Promise.all([1, 2, 3, 4, 5].map(() => runSet(folder, ['*.FuseTime=+=1']))).finally(() => {
    saving = false;
  });
  while (saving) expect(new Set((await readProjectFiles(folder)).map(({ text }) => fuseIn(text))).size).toBe(1);
  await saves;
  expect(fuseIn(readText(folder, 'G0.json'))).toBe(6);
});

test('a lock blocks while its process lives, and not a moment longer', async () => {
  const folder = folderWith();
  const holder = spawn(process.execPath, ['--eval', 'process.stdin.resume()']);
  onTestFinished(() => holder.kill());
  claim(folder, holder.pid);
  await expect(takeAtOnce(folder)).rejects.toThrow(`process ${holder.pid}`);
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  await takeAtOnce(folder);
  expect(readdirSync(folder)).toEqual([]);
});

test.runIf(process.platform === 'linux')('a later process with a dead holder’s id does not keep its lock', async () => {
  const folder = folderWith();
  claim(folder, process.ppid, { began: '999999999999' });
  await takeAtOnce(folder);
});

test.each([-3600, -30, 30])(
  'another machine’s lock blocks while it is renewed, with its clock %i s off',
  async (off) => {
    const folder = folderWith();
    const location = claim(folder, 1, { scope: 'abc' });
    let seconds = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => 1000 * seconds);
    onTestFinished(() => clock.mockRestore());
    for (; seconds < 50; seconds += 10) {
      utimesSync(location, 0, Date.now() / 1000 + off + seconds);
      await expect(takeAtOnce(folder)).rejects.toThrow(/another machine/);
    }
    await expect(takeAtOnce(folder)).rejects.toThrow(/another machine/);
    seconds += 10;
    await takeAtOnce(folder);
  },
);
