import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { followRows } from '../../../renderer/tools/roster/selection';
import { loadPage, startProject } from '../../support/page';
import { contentsOf, grenade, readText, throwOf, writeFiles } from '../../support/projects';

const [page, second] = [await loadPage(), await loadPage()];
const FUSE = ['values', 'FuseTime'];
const FILES = {
  'A.json': grenade({ FuseTime: 1 }),
  'B.json': grenade({ FuseTime: 2 }),
  'Lob.json': throwOf('A', { setup: { dummies: [{ health: 10 }, { health: 20 }] } }),
};
let project = null;

beforeEach(async () => {
  localStorage.clear();
  project = startProject(FILES);
  await page.open(project);
});

afterEach(() => {
  vi.useRealTimers();
  for (const one of [page, second]) one.close();
  return project.remove();
});

const onDisk = (name) => JSON.parse(readText(project.folder, `${name}.json`));
const offered = (by) => by.useAbandoned.getState().copies;

async function changeOutside(files) {
  writeFiles(project.folder, files);
  await page.reloadQuietly();
}

describe('two documents never share a path', () => {
  test('one that is restored after another took its name comes back under a free one', async () => {
    const deleted = page.idOf('A');
    page.remove(deleted);
    page.rename(page.idOf('B'), 'A');
    page.revert(deleted);
    page.set('A 2', FUSE, 5);
    expect(await page.save()).toBe(true);
    expect([onDisk('A'), onDisk('A 2')].map(({ values }) => values.FuseTime)).toEqual([2, 5]);
  });

  test('an unsaved name gives way to a file that appears on disk, and its scenarios follow', async () => {
    page.rename(page.idOf('A'), 'C');
    await changeOutside({ 'c.json': grenade({ FuseTime: 9 }) });
    expect([page.notice(), page.jsonOf('Lob').assets.grenade]).toEqual([
      expect.stringContaining('yours is now C 2'),
      'C 2',
    ]);
  });

  test('an undo that needs a path which is taken is refused', async () => {
    page.rename(page.idOf('A'), 'C');
    await page.save();
    await changeOutside({ 'A.json': grenade() });
    page.undoEdit();
    expect([page.notice(), page.names()]).toEqual([
      expect.stringMatching(/^Cannot undo Rename A: another file/),
      ['A', 'B', 'C', 'Lob'],
    ]);
  });
});

describe('after an outside edit, undo', () => {
  test('takes a whole rename back, and keeps the edit', async () => {
    page.rename(page.idOf('A'), 'C');
    await page.save();
    await changeOutside({ 'Lob.json': { ...onDisk('Lob'), setup: { pitch: 9 } }, 'New.json': throwOf('C') });
    page.undoEdit();
    expect(page.jsonOf('Lob')).toMatchObject({ assets: { grenade: 'A' }, setup: { pitch: 9 } });
    expect(page.diagnosticsIn(page.state())).toEqual([]);
    page.redoEdit();
    expect(page.unsavedIn(page.state())).toEqual([]);
  });

  test('refuses a step that it cannot take whole, says why, and goes on to the one before', async () => {
    page.set('Lob', ['setup', 'pitch'], 5);
    const edits = ['A', 'B'].map((name) => page.setting({ id: page.idOf(name), path: FUSE }, 7));
    page.applyEdit('Set 2 cells', (workspace) => edits[1](edits[0](workspace)));
    await page.save();
    await changeOutside({ 'B.json': grenade({ FuseTime: 8 }) });
    page.undoEdit();
    expect([page.notice(), page.unsavedIn(page.state())]).toEqual([
      expect.stringContaining('B’s Fuse Time has been changed on disk'),
      [],
    ]);
    page.undoEdit();
    expect(page.unsavedNames(page.state())).toEqual(['Lob']);
  });
});

test.each([['moved/A.json'], ['Renamed.json']])(
  'a file with unsaved edits that goes to %s takes them along',
  async (path) => {
    page.set('A', FUSE, 5);
    mkdirSync(join(project.folder, 'moved'));
    renameSync(join(project.folder, 'A.json'), join(project.folder, path));
    expect(await page.save()).toBe(true);
    expect(Object.keys(contentsOf(project.folder)).sort()).toEqual(['B.json', 'Lob.json', path].sort());
    expect(onDisk(path.slice(0, -5)).values.FuseTime).toBe(5);
  },
);

describe('a pending entry', () => {
  function typeHealth(index, typed) {
    const place = page.lastingPlace(page.state().history.present, {
      id: page.idOf('Lob'),
      path: ['setup', 'dummies', index, 'health'],
    });
    const enter = (text) => (Number(text) ? (page.enterAt(place, 'Health', Number(text)) ?? null) : 'Not a number.');
    page.keepPending('health', { label: 'Health', typed, enter, whose: () => page.documentAt(place) });
  }

  test('is saved, and reaches its own dummy although the list changed on disk', async () => {
    typeHealth(1, '55');
    await changeOutside({ 'Lob.json': throwOf('A', { setup: { dummies: [{ health: 20 }] } }) });
    await page.save();
    expect(onDisk('Lob').setup.dummies).toEqual([{ health: 55 }]);
  });

  test('that is refused stays, is named, and does not hold back the rest of a save', async () => {
    page.set('A', FUSE, 5);
    typeHealth(0, 'lots');
    expect(await page.save()).toBe(false);
    expect([onDisk('A').values.FuseTime, page.notice()]).toEqual([5, expect.stringMatching(/“lots”.*Lob’s Health/)]);
  });

  test('that is refused is in nobody’s way once its document is deleted', async () => {
    typeHealth(0, 'lots');
    page.remove(page.idOf('Lob'));
    expect([await page.save(), page.isAnyRefused()]).toEqual([true, false]);
  });

  test('in the table stays on its assets when the rows are sorted', () => {
    const [rows, spot] = [(...ids) => ids.map((id) => ({ id })), (row) => ({ row, column: 1 })];
    const two = { anchor: spot(0), end: spot(1) };
    expect(followRows(two, [7, 8], rows(9, 7, 8))).toEqual({ anchor: spot(1), end: spot(2) });
    expect(followRows(two, [7, 8], rows(8, 9, 7))).toEqual({ anchor: spot(2), end: spot(2) });
  });
});

describe('unsaved work', () => {
  async function leave(by, path, value) {
    by.set('A', path, value);
    await by.keepOwnCopy();
  }

  test('of a page that is open is not offered to a second, until that page is gone', async () => {
    await leave(page, FUSE, 5);
    await second.open(project);
    expect(offered(second)).toEqual([]);
    page.close();
    await new Promise(setImmediate);
    await second.findRecoveryCopies();
    expect(offered(second)).toHaveLength(1);
  });

  test('of a page in another browser is offered once the host has stopped hearing from it', async () => {
    await leave(page, FUSE, 5);
    localStorage.clear();
    await second.open(project);
    expect(offered(second)).toEqual([]);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 6000 });
    await project.host.dispatch({ name: 'revision', argument: { project: project.folder, page: page.pageId() } });
    await second.findRecoveryCopies();
    expect(offered(second)).toEqual([]);
    vi.setSystemTime(Date.now() + 6000);
    await second.findRecoveryCopies();
    expect(offered(second)).toHaveLength(1);
  });

  test('that was made after the server stopped is offered at the next launch', async () => {
    page.disconnect();
    await leave(page, FUSE, 5);
    await second.open(project);
    await second.restoreCopies(offered(second));
    expect(second.jsonOf('A').values.FuseTime).toBe(5);
  });

  test.each([
    ['are merged where they agree', ['values', 'ThrowForce'], { A: { FuseTime: 5, ThrowForce: 6 } }],
    ['both come back where they disagree', FUSE, { A: { FuseTime: 6 }, 'A restored': { FuseTime: 5 } }],
  ])('two copies of one file %s', async (_rule, path, expected) => {
    await second.open(project);
    await leave(page, FUSE, 5);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1000 });
    await leave(second, path, 6);
    second.close();
    await page.open(project);
    await page.restoreCopies(offered(page));
    expect(Object.fromEntries(page.unsavedNames(page.state()).map((name) => [name, page.jsonOf(name).values]))).toEqual(
      expected,
    );
    expect(page.state().history.past).toHaveLength(1);
  });

  test.each(['Moved/A.json', 'Renamed.json'])('follows a file that has become %s meanwhile', async (path) => {
    await leave(page, FUSE, 5);
    mkdirSync(join(project.folder, 'Moved'));
    renameSync(join(project.folder, 'A.json'), join(project.folder, path));
    await page.open(project);
    await page.restoreCopies(offered(page));
    expect(await page.save()).toBe(true);
    expect(Object.keys(contentsOf(project.folder)).sort()).toEqual(['B.json', 'Lob.json', path].sort());
    expect(JSON.parse(readText(project.folder, path)).values.FuseTime).toBe(5);
  });

  test('that renamed an asset keeps the new name when it clashes, since its scenarios use that', async () => {
    page.set('A', FUSE, 5);
    page.rename(page.idOf('A'), 'Boom');
    await page.keepOwnCopy();
    await page.open(project);
    page.set('A', FUSE, 6);
    await page.restoreCopies(offered(page));
    expect(['A', 'Boom'].map((name) => page.jsonOf(name).values.FuseTime)).toEqual([6, 5]);
    expect(page.jsonOf('Lob').assets.grenade).toBe('Boom');
  });

  test('is not left behind again by its own page, once another has restored it', async () => {
    page.disconnect();
    page.set('A', FUSE, 5);
    await page.keepOwnCopy();
    await second.open(project);
    await second.restoreCopies(offered(second));
    second.set('A', FUSE, 6);
    await second.save();
    page.keepInBrowserNow();
    await second.findRecoveryCopies();
    expect(offered(second)).toEqual([]);
  });

  test('stays on offer after Later, and then does not replace newer edits', async () => {
    await leave(page, FUSE, 5);
    await page.open(project);
    page.closeDialog();
    page.set('A', ['values', 'ThrowForce'], 900);
    await page.restoreCopies(offered(page));
    expect([page.jsonOf('A').values, offered(page)]).toEqual([{ FuseTime: 5, ThrowForce: 900 }, []]);
  });
});

test('an export on save names the file that a renamed asset left behind', async () => {
  await changeOutside({ 'arcbench.settings.json': { export: { as: 'json', folder: 'Export', onSave: true } } });
  await page.save();
  page.rename(page.idOf('B'), 'C');
  await page.save();
  expect(page.notice()).toContain('Still there from an earlier export: B.json');
});

test('a document cannot be named after other JSON in its folder', async () => {
  await changeOutside({ 'Prices.json': { Frag: 300 } });
  expect(page.checkNewName(page.idOf('B'), 'prices')).toMatchObject({
    ok: false,
    error: expect.stringContaining('Prices.json'),
  });
});
