import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { questionsOf } from '#core/document/merge/outside-changes';
import { loadPage, startProject } from '../../support/page';
import { contentsOf, grenade, readText, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const page = await loadPage();
const { sendExport } = await import('../../../renderer/tools/export/send-export');
let project = null;

beforeEach(async () => {
  localStorage.clear();
  project = startProject({ 'A.json': grenade({ FuseTime: 1, ThrowForce: 1000 }), 'B.json': grenade({ FuseTime: 2 }) });
  await page.open(project);
});

afterEach(() => {
  page.close();
  return project.remove();
});

const send = (more = {}) =>
  sendExport({ choice: { as: 'json', folder: 'Out', onSave: false }, remember: false, ...more });
const exportedA = () => JSON.parse(readText(project.folder, 'Out/A.json'));
const dialog = () => page.useView.getState().dialog;

test('a conflict that was put off is asked about again, and the export then has the colleague’s other changes', async () => {
  page.set('A', ['values', 'FuseTime'], 3);
  writeFiles(project.folder, { 'A.json': grenade({ FuseTime: 4, ThrowForce: 2000 }) });
  await page.reloadQuietly();
  for (const ask of [() => page.openOnceSettled('report'), () => page.openOnceSettled('export'), send]) {
    page.closeDialog();
    await ask();
    expect(dialog().type).toBe('conflict');
  }
  expect(Object.keys(contentsOf(project.folder))).toEqual(['A.json', 'B.json']);

  page.resolveConflicts(
    questionsOf(dialog().changes).map((question) => ({ ...question, keep: 'mine' })),
    dialog(),
  );
  await vi.waitFor(() => expect(dialog().type).toBe('export'));
  await send();
  expect(exportedA()).toEqual({ FuseTime: 3, ThrowForce: 2000 });
});

test('an export has a change that reached the disk while its dialog was open', async () => {
  writeFiles(project.folder, { 'A.json': grenade({ FuseTime: 4 }) });
  await send();
  expect(exportedA()).toEqual({ FuseTime: 4 });
});

test('agreeing to lose one thing is not agreeing to lose what was added since', async () => {
  writeFiles(project.folder, { 'Out/A.json': { Price: 300 } });
  const first = (await send()).value;
  writeFiles(project.folder, { 'Out/A.json': { Price: 300, Tier: 2 } });
  const second = (await send({ replacing: first })).value;
  expect([second[0].why, exportedA().Tier]).toEqual([expect.stringContaining('properties Price and Tier'), 2]);
  expect([(await send({ replacing: second })).value, exportedA().FuseTime]).toEqual([[], 1]);
});

test('a table that a save could not export is told of until a save exports it', async () => {
  writeFiles(project.folder, {
    'arcbench.settings.json': { export: { as: 'datatable-csv', folder: 'Out', onSave: true } },
  });
  await page.save();
  const table = readText(project.folder, 'Out/grenade.csv');
  writeFiles(project.folder, { 'B.json': grenade({ FuseTime: -1 }) });
  page.set('A', ['values', 'FuseTime'], 3);
  await page.save();
  expect([page.losses(), readText(project.folder, 'Out/grenade.csv')]).toEqual([
    [expect.stringMatching(/until B/)],
    table,
  ]);
  await send({ choice: { as: 'datatable-csv', folder: 'Out', onSave: true }, remember: true, only: [] });
  page.set('B', ['values', 'FuseTime'], 5);
  expect(page.losses()).toHaveLength(1);
  await page.save();
  expect([page.losses(), readText(project.folder, 'Out/grenade.csv')]).toEqual([
    [],
    expect.stringContaining('5.000000'),
  ]);
});

test('an edit of a linked document is told at once that it cannot be saved, until it is undone', async () => {
  symlinkSync(join(folderWith({ 'C.json': grenade() }), 'C.json'), join(project.folder, 'C.json'));
  await page.reloadQuietly();
  page.set('C', ['values', 'FuseTime'], 3);
  expect(page.losses()).toEqual([expect.stringContaining('C is behind a symbolic link')]);
  page.undoEdit();
  expect(page.losses()).toEqual([]);
});
