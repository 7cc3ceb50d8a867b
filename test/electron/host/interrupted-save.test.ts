import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { readProject } from '../../../electron/host/read-project';
import { saveChanges } from '../../../electron/host/save';
import { asText, contentsOf, grenade, writeFiles } from '../../support/projects';
import { folderWith, sourceFile } from '../../support/scratch';

/** `before` runs ahead of each file operation of the host, and throws to fail it. */
const disk = vi.hoisted(() => ({ before: null }));

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const guarded =
    (name, act) =>
    async (...args) => {
      disk.before?.(name, ...args);
      return act(...args);
    };
  const open = async (...args) => {
    const file = await real.open(...args);
    return {
      writeFile: guarded('write', (bytes) => file.writeFile(bytes)),
      chmod: guarded('chmod', (mode) => file.chmod(mode)),
      // No power is cut here, and a real flush would take most of the time.
      sync: guarded('sync', () => undefined),
      close: () => file.close().then(guarded('close', () => undefined)),
    };
  };
  const all = Object.entries({ ...real, open });
  return Object.fromEntries(all.map(([name, act]) => [name, typeof act === 'function' ? guarded(name, act) : act]));
});

vi.mock('node:fs', async (original) => {
  const real = await original();
  const guarded =
    (name) =>
    (...args) => {
      if (/\.(json|tmp)$/.test(args[0])) disk.before?.(name, ...args);
      return real[name](...args);
    };
  return { ...real, lstatSync: guarded('lstatSync'), readFileSync: guarded('readFileSync') };
});

const fuse = (FuseTime) => asText(grenade({ FuseTime }));
const OLD = { 'A.json': fuse(1), 'B.json': fuse(2), 'Gone.json': fuse(3), 'From.json': fuse(4), 'case.json': fuse(5) };
const NEW = {
  'A.json': fuse(6),
  'B.json': fuse(7),
  'new/in/Made.json': fuse(8),
  'To.json': fuse(4),
  'CASE.json': fuse(5),
};
const CHANGES = [
  ['A.json', 'A.json'],
  ['B.json', 'B.json'],
  ['Gone.json', null],
  [null, 'new/in/Made.json'],
  ['From.json', 'To.json'],
  ['case.json', 'CASE.json'],
].map(([from, to]) => ({ before: from && sourceFile(from, OLD[from]), after: to && sourceFile(to, NEW[to]) }));

const ioError = (code = 'EIO') => Object.assign(new Error('The disk failed'), { code });

/** Whether `act` resolved, with `before` in force. */
async function under(before, act) {
  disk.before = before;
  const worked = await act().then(
    () => true,
    () => false,
  );
  disk.before = null;
  return worked;
}

/** Calls `attempt` with a fault at the first operation, then at the second, until one runs to its end without. */
async function atEachOperation(fails, attempt) {
  for (let at = 0; ; at++) {
    let count = 0;
    await attempt(() => {
      if (fails(count++, at)) throw ioError();
    });
    if (count <= at) return at;
  }
}
const once = (count, at) => count === at;
/** A process that has crashed makes no further operation, not even to clear up. */
const forGood = (count, at) => count >= at;

/** Folders count too, so that an empty one that was left behind shows. */
const treeOf = (folder) => ({ files: contentsOf(folder), names: readdirSync(folder, { recursive: true }).sort() });
const treeWith = (files) => treeOf(folderWith(files));

async function afterNextOpen(folder) {
  const { files } = await readProject(folder);
  const tree = treeOf(folder);
  expect(Object.fromEntries(files.map(({ path, text }) => [path, text]))).toEqual(tree.files);
  return tree;
}

/** A project whose save crashed just before it swapped this file in. */
async function crashedBefore(path) {
  const folder = folderWith(OLD);
  let crashed = false;
  const crash = (name, _from, to) => {
    crashed ||= name === 'rename' && to === join(folder, path);
    if (crashed) throw ioError();
  };
  await under(crash, () => saveChanges(folder, CHANGES));
  return folder;
}

test('an error at any file operation of a save leaves all of it or none, as the save reported', async () => {
  const [none, all] = [treeWith(OLD), treeWith(NEW)];
  const operations = await atEachOperation(once, async (fault) => {
    const folder = folderWith(OLD);
    const saved = await under(fault, () => saveChanges(folder, CHANGES));
    expect(contentsOf(folder)).toMatchObject(saved ? NEW : OLD);
    expect(await afterNextOpen(folder)).toEqual(saved ? all : none);
  });
  expect(operations).toBeGreaterThan(100);
});

test('after a crash at any file operation of a save, the next open finds all of it or none, and no litter', async () => {
  const [none, all] = [treeWith(OLD), treeWith(NEW)];
  await atEachOperation(forGood, async (fault) => {
    const folder = folderWith(OLD);
    const saved = await under(fault, () => saveChanges(folder, CHANGES));
    expect(saved ? [all] : [none, all]).toContainEqual(await afterNextOpen(folder));
  });
});

test.each([
  ['undoing', {}, OLD],
  ['finishing', { 'A.json': fuse(9) }, NEW],
])('a second crash, at any operation of %s the save, changes nothing about the outcome', async (_way, edits, end) => {
  const [crashed, expected] = [writeFiles(await crashedBefore('CASE.json'), edits), treeWith({ ...end, ...edits })];
  await atEachOperation(forGood, async (fault) => {
    const folder = folderWith();
    cpSync(crashed, folder, { recursive: true });
    await under(fault, () => readProject(folder));
    expect(await afterNextOpen(folder)).toEqual(expected);
  });
});

describe('an edit made after a crash is kept', () => {
  test.each([
    ['in a file that was not reached, by undoing', { 'B.json': fuse(9) }, OLD, /undone\.$/],
    ['in a file that was written, by finishing', { 'A.json': fuse(9) }, NEW, /finished/],
    ['at a path that was to be created, by undoing', { 'To.json': fuse(9) }, OLD, /undone\.$/],
    ['at a path that was deleted, by finishing', { 'Gone.json': fuse(9) }, NEW, /finished/],
    ['in files of both sorts, and named', { 'A.json': fuse(9), 'B.json': fuse(9) }, OLD, /except in A.json/],
  ])('%s', async (_case, edits, end, notice) => {
    const folder = writeFiles(await crashedBefore('B.json'), edits);
    expect((await readProject(folder)).recovered).toMatch(notice);
    expect(contentsOf(folder)).toEqual({ ...end, ...edits });
  });

  test('together with a renamed document whose old name it took', async () => {
    const folder = writeFiles(await crashedBefore('B.json'), { 'From.json': fuse(9), 'B.json': fuse(9) });
    await readProject(folder);
    expect(Object.values(contentsOf(folder))).toContain(OLD['From.json']);
  });
});

test('a save whose temporary files were deleted by hand is not reported as finished', async () => {
  const folder = await crashedBefore('B.json');
  for (const name of readdirSync(folder).filter((one) => one.endsWith('.tmp'))) rmSync(join(folder, name));
  expect((await readProject(folder)).recovered).toMatch(/undone, except in A.json/);
});

test.each([
  ['while the save is being staged', 'link', 'A.json'],
  ['after other files were swapped in', 'rename', 'A.json'],
  ['between the last check and the swap', 'rename', 'B.json'],
])('an outside write %s stops the save, and stays', async (_moment, operation, path) => {
  const folder = folderWith(OLD);
  const write = (name, ...paths) => {
    if (name !== operation || !paths.includes(join(folder, path))) return;
    disk.before = null;
    writeFiles(folder, { 'B.json': fuse(9) });
  };
  expect(await under(write, () => saveChanges(folder, CHANGES))).toBe(false);
  expect(treeOf(folder)).toEqual(treeWith({ ...OLD, 'B.json': fuse(9) }));
});

test('a disk without hard links can undo a save too', async () => {
  const folder = folderWith(OLD);
  const fault = (name, _from, to) => {
    if (name === 'link' || to === join(folder, 'To.json')) throw ioError();
  };
  await under(fault, () => saveChanges(folder, CHANGES));
  expect(treeOf(folder)).toEqual(treeWith(OLD));
});

test('a read that overlaps a whole save sees none of the old files', async () => {
  const folder = folderWith(OLD);
  let reads = 0;
  disk.before = (name, path) => {
    // The check for a journal follows the first pass over the files.
    if (name !== 'lstat' || !path.endsWith('.arcbench-save') || reads++ > 0) return;
    writeFiles(folder, { 'A.json': fuse(60), 'New.json': fuse(70) });
  };
  const { files } = await readProject(folder);
  disk.before = null;
  expect(files.map(({ text }) => text)).toEqual(expect.arrayContaining([fuse(60), fuse(70)]));
});

test('a read-only project is read, even with a dead lock, but half of a save in it is refused', async () => {
  const readOnly = (name) => {
    if (['mkdir', 'writeFile', 'rename', 'rm', 'rmdir', 'open'].includes(name)) throw ioError('EROFS');
  };
  const [locked, halfSaved] = [
    folderWith({ ...OLD, '.arcbench-save/journal.idle': '' }),
    await crashedBefore('B.json'),
  ];
  for (const [folder, opens] of [
    [folderWith(OLD), true],
    [locked, true],
    [halfSaved, false],
  ])
    expect(await under(readOnly, () => readProject(folder))).toBe(opens);
});

test('a journal that names a file outside the project is not followed', async () => {
  const steps = [{ path: '../Other.json', before: null, after: 'hash' }];
  const folder = folderWith({ '.arcbench-save/journal.applying': { id: crypto.randomUUID(), folders: [], steps } });
  await expect(readProject(folder)).rejects.toThrow(/damaged/);
});

test.each(['A.json', 'journal.applying'])('a save outwaits a scanner that holds %s for ten seconds', async (name) => {
  const folder = folderWith(OLD);
  let seconds = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => 1000 * seconds);
  const scanner = (operation, _from, to) => {
    if (operation !== 'rename' || !to.endsWith(name) || seconds >= 10) return;
    seconds += 2.5;
    throw ioError('EPERM');
  };
  const worked = await under(scanner, () => saveChanges(folder, CHANGES));
  clock.mockRestore();
  expect([worked, seconds, contentsOf(folder)]).toEqual([true, 10, NEW]);
});
