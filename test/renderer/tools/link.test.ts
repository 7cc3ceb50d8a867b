import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { assetOf, classOf } from '../../support/classes';
import { loadPage, startProject } from '../../support/page';
import { writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { startUnreal } from '../../support/unreal-editor';

const page = await loadPage();
const LINKS = { DataAsset: '/Game/DA_Frag', ProjectileBlueprint: '/Game/BP_Frag' };
const grenade = (values, unreal = LINKS) => ({ format: 1, kind: 'grenade', values, unreal });
let [project, game, unreal] = [null, null, null];

const soon = (ask) => expect.poll(ask, { timeout: 20_000, interval: 30 });
const place = (key, name = 'Frag') => ({ id: page.idOf(name), path: ['values', key] });
const status = (key, name?) => page.syncStatusAt(page.state(), place(key, name));
const says = (key, name?) => soon(() => status(key, name)?.says);
const look = (pick) => soon(async () => pick(await unreal.order('look')));
const asked = () => JSON.parse(readFileSync(join(game, 'Saved/Arcbench/request.json'), 'utf8'));
const disagreement = (key) => page.disagreementsIn(page.state()).filter(({ claim }) => claim.key === key);

vi.setConfig({ testTimeout: 60_000 });

beforeEach(async () => {
  project = startProject({ 'Frag.json': grenade({ FuseTime: 2.5, BaseDamage: 120, MaxCount: 3 }) });
  game = folderWith({ 'Arena.uproject': '{}' });
  await project.host.dispatch({ name: 'setUpLink', argument: { project: project.folder, game, remove: false } });
  unreal = startUnreal(game);
  await page.open(project);
  page.setLinked(true);
  await says('FuseTime').toBe('Applied in Unreal');
});

afterEach(async () => {
  page.close();
  await unreal.close();
  await project.remove();
});

test('linking overwrites nothing: a difference is shown, and can be overwritten or taken', async () => {
  await says('BaseDamage').toBe('Unreal has 100 hp');
  await says('MaxCount').toBe(
    'Refused: there is no property named MaxCount. Correct it in its class, or under Property Names.',
  );
  await says('CollisionRadius').toBe('Unreal has 8 cm');
  expect(page.canOverwrite(disagreement('CollisionRadius')[0])).toBe(false);
  page.overwrite(disagreement('BaseDamage'));
  await look(({ data, saved }) => [data.base_damage, saved]).toEqual([120, ['DA_Frag']]);
  await soon(() => page.useLinkChoice.getState().kept).toEqual({});

  await unreal.order('edit', 'fuse_time', 0.6);
  await says('FuseTime').toBe('Unreal has 0.6 s');
  page.take(disagreement('FuseTime'));
  expect(page.jsonOf('Frag').values.FuseTime).toBe(0.6);
});

test('an edit is tried through a rename, and goes with an undo or with its asset', async () => {
  page.set('Frag', ['values', 'FuseTime'], 4);
  await says('FuseTime').toContain('until you unlink');
  page.undoEdit();
  await look(({ data }) => data.fuse_time).toBe(2.5);
  page.redoEdit();
  page.rename(page.idOf('Frag'), 'Boom');
  await says('FuseTime', 'Boom').toContain('until you unlink');
  page.remove(page.idOf('Boom'));
  await look(({ data, saved }) => [data.fuse_time, saved]).toEqual([2.5, []]);
});

test('a copy and a change from outside send nothing, and of two edits of one property the inspected one is tried', async () => {
  page.duplicateAll([page.idOf('Frag')]);
  const copy = page.names().find((name) => name !== 'Frag');
  page.set(copy, ['unreal'], { DataAsset: '/Game/DA_Other' });
  expect(page.triedIn(page.state()).size).toBe(0);
  page.set(copy, ['unreal'], LINKS);
  expect(page.triedIn(page.state()).size).toBe(0);
  await page.save();
  writeFiles(project.folder, { 'Frag.json': grenade({ FuseTime: 9 }) });
  await page.reloadQuietly();
  expect([status('FuseTime').says, page.useLinkChoice.getState().kept]).toEqual([
    `Unreal has 2.5 s. ${copy} shares this property`,
    {},
  ]);
  expect(page.canOverwrite(disagreement('FuseTime')[0])).toBe(false);

  page.set('Frag', ['values', 'FuseTime'], 4);
  page.select(page.idOf(copy));
  page.set(copy, ['values', 'FuseTime'], 5);
  await look(({ data }) => data.fuse_time).toBe(5);
  expect(status('FuseTime').says).toContain(`${copy} shares this property`);
});

test('a save that is made while Unreal is away reaches it after both have restarted', async () => {
  await unreal.close();
  await soon(() => page.useLink.getState().state).toBe('notRunning');
  page.set('Frag', ['values', 'FuseTime'], 4);
  await page.save();
  page.close();
  await page.open(project);
  unreal = startUnreal(game);
  await look(({ data, saved }) => [data.fuse_time, saved]).toEqual([4, ['DA_Frag']]);
});

test('a save that waited for Unreal yields to a change made there, which can then be overwritten', async () => {
  await unreal.order('pause');
  await unreal.order('edit', 'fuse_time', 7);
  await soon(() => page.useLink.getState().state).toBe('notRunning');
  page.set('Frag', ['values', 'FuseTime'], 4);
  await page.save();
  await soon(() => asked().kept).not.toEqual({});
  await unreal.order('resume');
  await says('FuseTime').toBe('Unreal has 7 s');
  expect((await unreal.order('look')).saved).toEqual([]);
  page.overwrite(disagreement('FuseTime'));
  await look(({ data, saved }) => [data.fuse_time, saved]).toEqual([4, ['DA_Frag']]);
});

test('a second window is told that the link is in use, and can take it', async () => {
  const second = await loadPage();
  await second.open(project);
  second.setLinked(true);
  await soon(() => second.useLink.getState().state).toBe('taken');
  const first = asked().page;
  second.setLinked(true, true);
  await soon(() => page.useLink.getState().state).toBe('taken');
  expect(asked().page).not.toBe(first);
  second.close();
  await soon(() => page.useLink.getState().state).toBe('running');
});

test('a property of a class has its status, and a difference can be taken', async () => {
  page.remove(page.idOf('Frag'));
  await page.save();
  writeFiles(project.folder, {
    'Throwable.json': { format: 3, kind: 'class', properties: { BaseDamage: { type: 'number', unit: 'points' } } },
    'M67.json': {
      format: 3,
      kind: 'asset',
      class: 'Throwable',
      values: { BaseDamage: 80 },
      unreal: { Object: LINKS.DataAsset },
    },
  });
  await page.reload();
  await says('BaseDamage', 'M67').toBe('Unreal has 100 points');
  page.take(disagreement('BaseDamage'));
  expect(page.jsonOf('M67').values.BaseDamage).toBe(100);
});

test('an edit of a pulled value that has since changed in Unreal waits to be told to overwrite it', async () => {
  page.remove(page.idOf('Frag'));
  await page.save();
  const values = { BaseDamage: 80, FuseTime: 2.5 };
  writeFiles(project.folder, {
    'Throwable.json': classOf({ BaseDamage: { type: 'number' }, FuseTime: { type: 'number' } }),
    'M67.json': assetOf('Throwable', values, { unreal: { Object: LINKS.DataAsset }, pulled: { values } }),
  });
  await page.reload();
  await says('BaseDamage', 'M67').toBe('Unreal has 100');
  page.set('M67', ['values', 'BaseDamage'], 90);
  page.set('M67', ['values', 'FuseTime'], 4);
  await page.save();
  await look(({ data, saved }) => [data.base_damage, data.fuse_time, saved]).toEqual([100, 4, ['DA_Frag']]);
  await says('BaseDamage', 'M67').toBe('Unreal has 100');
  page.overwrite(disagreement('BaseDamage'));
  await look(({ data }) => data.base_damage).toBe(90);
});
