import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as library from '../../../electron/library/index';
import { arcbench } from '../../support/command';
import { contentsOf, grenade, ROOT, readText, throwOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const { ArcbenchError, check, exportAssets, openProject, scatter, simulate, solve, sweep, validate } = library;

const FAR = { metric: 'firstContactDistance', min: 2000, max: 2100 };
const asset = (kind, values = {}) => ({ format: 1, kind, values });
const scenario = (type, assets, setup) => ({ format: 1, kind: 'scenario', type, assets, setup });
const FILES = {
  'Frag.json': grenade(),
  'Mk 1.5.json': grenade(),
  'Lob.json': throwOf('Frag', { expect: [FAR], setup: { dummies: [{ position: [1700, 0, 88], health: 5 }] } }),
  'Fan.json': asset('volley', { Count: 20 }),
  'Bolt.json': asset('projectile', { MaxLifetime: 0.1 }),
  'Burst.json': scenario('volley', { volley: 'Fan', projectile: 'Bolt' }, { volleys: 200 }),
};
const failureOf = (call) =>
  call.then(
    () => expect.unreachable(),
    (error) => error,
  );

test('the library exports only what it promises', () => {
  expect(Object.keys(library).sort().join(' ')).toBe(
    'ArcbenchError check exportAssets importClass openProject pull report roster scan scatter simulate solve sweep validate',
  );
});

test.each([
  ['validate', [], (project) => validate(project)],
  ['simulate', ['Lob'], (project) => simulate(project, 'Lob')],
  ['check', [], (project) => check(project)],
  ['scatter', ['Lob', '--count', '20'], (project) => scatter(project, 'Lob', { count: 20 })],
  ['sweep', ['Lob'], (project) => sweep(project, 'Lob')],
  ['solve', ['Lob', '--vary', 'Frag.BaseDamage'], (project) => solve(project, 'Lob', { vary: ['Frag.BaseDamage'] })],
])('%s returns what --json prints, a missed target included', async (command, args, call) => {
  const folder = folderWith(FILES);
  expect(await call(await openProject(folder))).toStrictEqual(arcbench(command, folder, ...args, '--json').json);
});

describe('a tried value', () => {
  test('gives what the same value in the file gives, and replaces a list whole', async () => {
    const setup = { eye: [0, 0, 300], dummies: [{ position: [2500, 0, 88] }] };
    const saved = { ...FILES, 'Frag.json': grenade({ FuseTime: 3 }), 'Lob.json': throwOf('Frag', { setup }) };
    const tried = { 'Frag.FuseTime': 3, 'Lob.eye': setup.eye, 'Lob.dummies': setup.dummies };
    expect(await simulate(await openProject(folderWith(FILES)), 'Lob', tried)).toEqual(
      await simulate(await openProject(folderWith(saved)), 'Lob'),
    );
  });

  test('is not saved, and neither it nor a changed result reaches a later call', async () => {
    const folder = folderWith(FILES);
    const [before, project] = [contentsOf(folder), await openProject(folder)];
    const first = await simulate(project, 'Lob');
    const untouched = structuredClone(first);
    first.samples[0].position[2] = 9999;
    await simulate(project, 'Lob', { 'Frag.ThrowForce': 900, 'Lob.dummies[0].health': 50 });
    expect([await simulate(project, 'Lob'), contentsOf(folder)]).toEqual([untouched, before]);
  });

  test('can change a prop’s asset, and a field of the asset that it then names', async () => {
    const project = await openProject(join(ROOT, 'presets'));
    const holding = { 'Loot Test.held': 1, 'Loot Test.props[0].asset': 'Hammer', 'Loot Test.duration': 1 };
    const lagAt = async (mass) => (await simulate(project, 'Loot Test', { ...holding, 'Hammer.MassKg': mass })).metrics;
    expect(await lagAt(30)).not.toEqual(await lagAt(1));
  });

  test.each([
    ['Lob', { 'Frag.FuseTime': -1 }, /must be a number from/],
    ['Lob', { 'Frag.FuseTime': '3' }, /must be a number from/],
    ['Lob', { 'Frag.FuseTime': Number.NaN }, /finite/],
    ['Lob', { 'Frag.FuseTime': undefined }, /JSON file can hold/],
    ['Lob', { 'Frag.FuseTme': 3 }, /Did you mean FuseTime/],
    ['Lob', { 'Frag.constructor': 3 }, /no field/],
    ['Lob', { 'Frog.FuseTime': 3 }, /Did you mean Frag/],
    ['Lob', { FuseTime: 3 }, /Asset.Field/],
    ['Lob', { 'Mk 1.5.FuseTime': 3 }, /Lob does not use Mk 1.5/],
    ['Lob', { 'Lob.eye': [0, 0] }, /three numbers/],
    ['Lob', { 'Lob.dummies[1].health': 1 }, /no dummies\[1\]/],
    ['Burst', { 'Fan.Pattern': 'Spiral' }, /one of Fan/],
    ['Burst', { 'Fan.Count': 100 }, /limit of 16,384 shots/],
  ])('is refused in %s as %o', async (name, tried, cause) => {
    const failure = await failureOf(simulate(await openProject(folderWith(FILES)), name, tried));
    expect(failure).toBeInstanceOf(ArcbenchError);
    expect(failure.diagnostics).toContainEqual(expect.objectContaining({ message: expect.stringMatching(cause) }));
  });
});

test.each([
  [() => openProject('no/such/folder'), /cannot be opened/],
  [() => simulate('game', 'Lob'), /openProject/],
  [(project) => scatter(project, 'Lob', { count: 0 }), /“count” in the scatter options/],
  [(project) => scatter(project, 'Lob', { runs: 5 }), /runs/],
  [(project) => solve(project, [], { vary: ['Frag.FuseTime'] }), /scenarios/],
  [(project) => solve(project, 'Burst', { vary: ['Fan.Count'] }), /nothing to solve/],
  [(project) => exportAssets(project, { as: 'json', out: project.folder }), /is a document/],
])('a failure rejects with its diagnostics (%#)', async (call, cause) => {
  expect(await failureOf(call(await openProject(folderWith(FILES))))).toMatchObject({
    message: expect.stringMatching(cause),
    diagnostics: expect.arrayContaining([expect.objectContaining({ severity: 'error' })]),
  });
});

test('a written solution reaches the open project, and never replaces a later edit', async () => {
  const folder = folderWith(FILES);
  const [project, stale] = [await openProject(folder), await openProject(folder)];
  const options = { vary: ['Frag.ThrowForce'], write: true };
  await solve(project, 'Lob', options);
  expect((await check(project)).passed).toBe(true);
  writeFiles(folder, { 'Frag.json': grenade({ FuseTime: 9 }) });
  expect((await failureOf(solve(stale, 'Lob', options))).message).toMatch(/changed on disk/);
});

describe('a value that would newly break a scenario', () => {
  test('is not saved by set, although one that leaves an old fault is', () => {
    const folder = folderWith(FILES);
    expect(arcbench('set', folder, 'Fan.Count=100', 'Frag.FuseTime=1')).toMatchObject({
      status: 1,
      stdout: 'Nothing was saved.\n',
      stderr: expect.stringMatching(/would break Burst.*limit/),
    });
    writeFiles(folder, { 'Fan.json': asset('volley', { Count: 100 }) });
    expect(arcbench('set', folder, 'Fan.Count=90').status).toBe(0);
  });

  test('refuses its row of an import, and only that row', () => {
    const folder = folderWith({ ...FILES, 't.csv': '---,Count\nFan,100\nRing,100\n' });
    expect(arcbench('import', folder, join(folder, 't.csv'), '--kind', 'volley', '--json')).toMatchObject({
      status: 1,
      json: { refused: ['Fan'], saved: ['Ring.json'] },
    });
    expect(JSON.parse(readText(folder, 'Fan.json')).values.Count).toBe(20);
  });
});
