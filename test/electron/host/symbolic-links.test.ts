import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyOf, newFile, pathForNew } from '#core/document/edit/documents';
import { variantOf } from '#core/document/edit/variants';
import { entryOf } from '#core/document/project';
import { workspaceOf } from '#core/document/workspace';
import { findCommit, withCommit } from '../../../electron/host/git';
import { readProject, readProjectFiles } from '../../../electron/host/read-project';
import { saveChanges } from '../../../electron/host/save';
import { watchProject } from '../../../electron/host/watch';
import { check, openProject } from '../../../electron/library/index';
import { runSet } from '../../../electron/library/set';
import { contentsOf, grenade, readText, throwOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

/** A folder named `project`, and what lies around it. Links are given from the project, as they would be typed. */
function projectWith(files, links) {
  const project = join(writeFiles(folderWith(), { 'project/notes.txt': '', ...files }), 'project');
  for (const [path, destination] of Object.entries(links)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    symlinkSync(destination, join(project, path));
  }
  return project;
}

const FRAG = { 'project/Frag.json': grenade({ FuseTime: 2 }) };
const MISSED = { ...throwOf('Frag'), expect: [{ metric: 'firstContactDistance', max: 1 }] };
const pathsIn = async (project) => (await readProjectFiles(project)).map(({ path }) => path);
const checked = async (project) => check(await openProject(project));

test.each([
  ['folder', { scenarios: '../shared' }],
  ['file', { 'Lob.json': '../shared/Lob.json' }],
])('a scenario behind a link to a %s is checked', async (_what, links) => {
  expect(await checked(projectWith({ ...FRAG, 'shared/Lob.json': MISSED }, links))).toMatchObject({
    passed: false,
    targets: [{ scenario: 'Lob', met: false }],
  });
});

test('an export on save keeps the row of a linked asset, under linked settings', async () => {
  const settings = { format: 1, export: { as: 'datatable-csv', folder: 'Out', onSave: true } };
  const project = projectWith(
    { ...FRAG, 'shared/Smoke.json': grenade(), 'shared/settings.json': settings },
    { 'Smoke.json': '../shared/Smoke.json', 'arcbench.settings.json': '../shared/settings.json' },
  );
  await runSet(project, ['Frag.FuseTime=3']);
  const [[, table]] = Object.entries(contentsOf(join(project, 'Out'))).filter(([name]) => name.endsWith('.csv'));
  expect(table).toMatch(/Frag.*\n.*Smoke/s);
});

test('a file that is reached in several ways is read once, and circles end', async () => {
  const project = projectWith(
    { 'project/data/Frag.json': grenade(), 'shared/Smoke.json': grenade(), 'neighbour/Other.json': grenade() },
    {
      again: 'data',
      'Frag.json': 'data/Frag.json',
      'data/up': '..',
      above: '..',
      one: '../shared',
      two: '../shared',
      '../shared/back': '../project',
      '../shared/self': '.',
    },
  );
  expect(await pathsIn(project)).toEqual(['data/Frag.json', 'one/Smoke.json']);
});

test.each([
  ['Smoke.json', '../shared/Smoke.json', 'Smoke.json'],
  ['Shared', '../shared', 'Shared/Smoke.json'],
])('a save through the link %s is refused whole, and says where the file is', async (link, destination, path) => {
  const project = projectWith({ ...FRAG, 'shared/Smoke.json': grenade() }, { [link]: destination });
  const texts = () => [readText(project, 'Frag.json'), readText(project, path)];
  const before = texts();
  await expect(runSet(project, ['*.FuseTime=9'])).rejects.toThrow(/behind a symbolic link.*shared.Smoke\.json/);
  expect([texts(), lstatSync(join(project, link)).isSymbolicLink()]).toEqual([before, true]);
});

test('a new document, a copy and a variant go into the project, not behind a link', async () => {
  const project = projectWith({ 'shared/Smoke.json': grenade() }, { Shared: '../shared' });
  const workspace = workspaceOf(await readProjectFiles(project));
  const made = [
    newFile(pathForNew(workspace, 'grenade', 'New'), grenade()),
    copyOf(workspace.get(0), 'Copy'),
    variantOf(entryOf(workspace, 0).document, 'Variant'),
  ];
  await saveChanges(
    project,
    made.map((after) => ({ before: null, after })),
  );
  expect(await pathsIn(project)).toEqual(['Copy.json', 'New.json', 'Shared/Smoke.json', 'Variant.json']);
});

test.each([
  ['scenarios', '../gone'],
  ['Tests', '../gone'],
  ['Smoke.json', '../gone.json'],
  ['Loop.json', 'Loop.json'],
])('the dead link %s fails a check', async (link, destination) => {
  expect(await checked(projectWith(FRAG, { [link]: destination }))).toMatchObject({
    passed: false,
    diagnostics: [{ file: link, message: expect.stringContaining(destination) }],
  });
});

test.each([
  ['in a game', { 'project/Game.uproject': '{}' }],
  ['in a project of its own', {}],
])('links that plainly hold no documents fail nothing %s', async (_where, game) => {
  const junk = { 'content/empty.json': '', 'content/a/cut.json': '{"', 'content/Row.json': '{"Damage":1}' };
  const links = { Content: '../content', 'Plugins/Gone': '../../gone', Source: '../gone', 'libgame.so': 'gone.so' };
  expect(await checked(projectWith({ ...FRAG, ...game, ...junk }, links))).toMatchObject({
    passed: true,
    diagnostics: [],
  });
});

test('the text behind a link is withheld unless it is a document’s', async () => {
  const links = { 'Smoke.json': '../diary.txt', 'arcbench.settings.json': '../diary.txt' };
  const files = await readProjectFiles(projectWith({ ...FRAG, 'diary.txt': 'private' }, links));
  expect(files.filter(({ unreadable }) => unreadable)).toHaveLength(2);
  expect(JSON.stringify(files)).not.toContain('private');
});

test('a mesh is listed by each of its paths, unless it lies outside the project', async () => {
  const links = { Meshes: 'art', 'Same.glb': 'art/Yard.glb', Shared: '../shared' };
  const { paths } = await readProject(projectWith({ 'project/art/Yard.glb': '', 'shared/Far.glb': '' }, links));
  expect(paths.filter((path) => path.endsWith('.glb'))).toEqual(['Meshes/Yard.glb', 'Same.glb', 'art/Yard.glb']);
});

test('a change behind a link is noticed', async () => {
  const project = projectWith({ 'shared/Smoke.json': grenade() }, { Shared: '../shared' });
  const watcher = watchProject(project);
  onTestFinished(watcher.close);
  const first = watcher.revision();
  await expect.poll(watcher.revision).not.toBe(first);
  const ready = watcher.revision();
  let fuse = 0;
  const afterEdit = () => {
    writeFiles(project, { '../shared/Smoke.json': grenade({ FuseTime: ++fuse }) });
    return watcher.revision();
  };
  await expect.poll(afterEdit, { interval: 300, timeout: 10_000 }).not.toBe(ready);
});

test('in a commit, a link leads to what Git held then, or else to what is there now', async () => {
  const elsewhere = folderWith({ 'Flash.json': grenade({ FuseTime: 7 }) });
  const project = projectWith(
    { ...FRAG, 'shared/Smoke.json': grenade({ FuseTime: 1 }) },
    { Shared: '../shared', Vendor: elsewhere, above: '..' },
  );
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: dirname(project),
    });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message', 'First');
  writeFiles(project, { '../shared/Smoke.json': grenade({ FuseTime: 5 }) });
  const files = await withCommit(project, (await findCommit(project, 'HEAD')).value, /\.json$/, readProjectFiles);
  expect(files.map(({ path, text }) => [path, JSON.parse(text).values.FuseTime])).toEqual([
    ['Frag.json', 2],
    ['Shared/Smoke.json', 1],
    ['Vendor/Flash.json', 7],
  ]);
});
