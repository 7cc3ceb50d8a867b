import { createHash } from 'node:crypto';
import { chmodSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXPORT_FORMATS } from '#core/document/settings';
import { keyOf } from '../../../electron/host/state-files';
import { exportAssets, openProject } from '../../../electron/library/index';
import { runSet } from '../../../electron/library/set';
import { contentsOf, grenade, readText, throwOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const MANIFEST = '.arcbench-export';
const PAIR = { 'Frag.json': grenade({ FuseTime: 2 }), 'Smoke.json': grenade({ FuseTime: 1 }) };

const exportTo = async (folder, as, out, options = {}) =>
  exportAssets(await openProject(folder), { as, out, ...options });
const naming = (name) => ({ 'arcbench.settings.json': { names: { grenade: { FuseTime: name } } } });
const allIn = (folder) => Object.values(contentsOf(folder)).join();

/** A project that has been exported once. */
async function exported(as, files = PAIR) {
  const [folder, out] = [folderWith(files), folderWith()];
  await exportTo(folder, as, out);
  return [folder, out];
}

describe.each(EXPORT_FORMATS)('a %s export', (as) => {
  test('is known in a colleague’s checkout, with other line ends and a byte order mark', async () => {
    const theirs = folderWith({ 'Tuning/Frag.json': grenade({ FuseTime: 2 }) });
    await exportTo(join(theirs, 'Tuning'), as, join(theirs, 'Content/Data'));
    const checkedOut = Object.entries(contentsOf(theirs)).map(([name, text]) => [
      name,
      `\ufeff${text.replace(/\r?\n/g, name.endsWith('.csv') ? '\n' : '\r\n')}`,
    ]);
    const mine = folderWith(Object.fromEntries(checkedOut));
    const [folder, out] = [join(mine, 'Tuning'), join(mine, 'Content/Data')];
    expect((await exportTo(folder, as, out, { changed: true })).files).toEqual([]);
    await runSet(folder, ['Frag.FuseTime=3.25']);
    expect((await exportTo(folder, as, out)).leftovers).toEqual([]);
    expect(allIn(out)).toContain('3.25');
  });

  test('is still known after a property is renamed', async () => {
    const [folder, out] = await exported(as, {
      'Frag.json': { ...PAIR['Frag.json'], unreal: { DataAsset: '/Game/DA_Frag' } },
      ...naming('Old'),
    });
    await exportTo(writeFiles(folder, naming('Renamed')), as, out);
    expect(allIn(out)).toContain('Renamed');
  });

  test('is not replaced by another project, even one that first wrote the same text', async () => {
    const [folder, out] = await exported(as);
    const other = folderWith(PAIR);
    await exportTo(other, as, out);
    const before = contentsOf(out);
    await runSet(other, ['Frag.FuseTime=7']);
    await expect(exportTo(other, as, out)).rejects.toThrow(`another project, ${folder}`);
    expect(contentsOf(out)).toEqual(before);
  });

  test('with no manifest is adopted while it holds the same text, and otherwise needs force once', async () => {
    const [folder, out] = await exported(as);
    rmSync(join(out, MANIFEST));
    await exportTo(folder, as, out);
    await runSet(folder, ['Frag.FuseTime=3']);
    await exportTo(folder, as, out);

    rmSync(join(out, MANIFEST));
    await runSet(folder, ['Frag.FuseTime=4']);
    await expect(exportTo(folder, as, out)).rejects.toThrow(/not recorded.*FuseTime = 3/);
    await exportTo(folder, as, out, { force: true });
    await runSet(folder, ['Frag.FuseTime=5.25']);
    await exportTo(folder, as, out);
    expect(allIn(out)).toContain('5.25');
  });

  test('of what changed goes by its own folder and format, and leaves that as a whole export would', async () => {
    const [folder, out] = await exported(as);
    for (const edit of ['Frag.FuseTime=3.25', 'Smoke.FuseTime=4.25']) {
      await runSet(folder, [edit]);
      await exportTo(folder, as === 'json' ? 'datatable-csv' : 'json', folderWith());
      expect((await exportTo(folder, as, out, { changed: true })).files).toHaveLength(1);
    }
    expect((await exportTo(folder, as, out, { changed: true })).files).toEqual([]);
    const [first, whole] = [folderWith(), folderWith()];
    await exportTo(folder, as, first, { changed: true });
    await exportTo(folder, as, whole);
    expect([contentsOf(out), contentsOf(first)]).toEqual([contentsOf(whole), contentsOf(whole)]);
  });

  test('that is in the user’s record from before manifests needs no force, except from another project', async () => {
    const [folder, out] = await exported(as);
    rmSync(join(out, MANIFEST));
    const record = Object.entries(contentsOf(out)).map(([name, text]) => [
      name,
      { hash: createHash('sha256').update(text).digest('hex'), sort: name.endsWith('.h') ? 'row-struct' : as },
    ]);
    writeFiles(process.env.ARCBENCH_STATE, { [`exports/${keyOf(out)}.json`]: record });
    const [other] = await exported(as, { ...PAIR, 'Frag.json': grenade({ FuseTime: 7 }) });
    for (const stranger of [other, folderWith({ 'Frag.json': grenade({ FuseTime: 7 }) })])
      await expect(exportTo(stranger, as, out)).rejects.toThrow('FuseTime = 2');

    await runSet(folder, ['Frag.FuseTime=3.25']);
    renameSync(join(folder, 'Smoke.json'), join(folder, 'Fog.json'));
    const { leftovers } = await exportTo(folder, as, out);
    expect([allIn(out).includes('3.25'), leftovers.length]).toEqual([true, as.startsWith('json') ? 1 : 0]);
  });
});

test('two projects share a folder while their files differ, and neither calls the other’s leftovers', async () => {
  const [folder, out] = await exported('json');
  const other = folderWith({ 'Flash.json': grenade({ FuseTime: 1 }) });
  expect((await exportTo(other, 'json', out)).leftovers).toEqual([]);
  for (const one of [folder, other]) {
    await runSet(one, ['*.FuseTime=6']);
    expect((await exportTo(one, 'json', out)).leftovers).toEqual([]);
  }
});

test('both sides of a merge conflict in the manifest count, and the next export clears it', async () => {
  const [folder, out] = await exported('json');
  const ours = readText(out, MANIFEST);
  await runSet(folder, ['Frag.FuseTime=3']);
  await exportTo(folder, 'json', out);
  writeFiles(out, { [MANIFEST]: `<<<<<<< HEAD\n${ours}=======\n${readText(out, MANIFEST)}>>>>>>> main\n` });
  await runSet(folder, ['Frag.FuseTime=2']);
  await exportTo(folder, 'json', out);
  expect(readText(out, MANIFEST)).toBe(ours);
});

test('a read-only manifest stops only an export that changes it', async () => {
  const [folder, out] = await exported('json');
  chmodSync(join(out, MANIFEST), 0o444);
  await exportTo(folder, 'json', out);
  await runSet(folder, ['Frag.FuseTime=3']);
  await expect(exportTo(folder, 'json', out)).rejects.toThrow(`${MANIFEST} is read-only`);
  expect(readText(out, 'Frag.json')).toContain('2');
});

test.each([
  ['json', 'Frag.json', (text) => text.replace('2', '7'), 'lose the value FuseTime = 7.'],
  ['json', 'Frag.json', (text) => text.replace('{', '{\n  "Price": 300,'), 'lose the property Price.'],
  ['json', 'Frag.json', (text) => `// Tuned by hand\n${text}`, 'was edited'],
  ['json', 'Frag.json', () => '', 'was edited'],
  ['datatable-csv', 'grenade.csv', () => '---;FuseTime\r\nFrag;2\r\nFlash;4\r\n', 'lose the row Flash.'],
  ['datatable-csv', 'grenade.csv', (text) => text.replaceAll('\r\n', ',Notes\r\n'), 'lose the property Notes.'],
  ['datatable-json', 'grenade.json', () => '[{ "Name": "Flash", "Tier": 4 }]', 'the row Flash; the property Tier.'],
  ['datatable-json', 'ArcbenchGrenadeRow.h', () => '#pragma once\n', 'was edited'],
  ['unreal-python', 'arcbench_sync.py', () => 'import unreal\n', 'was edited'],
])('a %s export replaces an edited %s only with force, and names the loss (%#)', async (as, name, rewrite, loss) => {
  const [folder, out] = await exported(as);
  const before = contentsOf(writeFiles(out, { [name]: rewrite(readText(out, name)) }));
  await runSet(folder, ['Smoke.FuseTime=9']);
  const { message } = await exportTo(folder, as, out).catch((problem) => problem);
  expect([message.includes(name), message]).toEqual([true, expect.stringContaining(loss)]);
  expect(contentsOf(out)).toEqual(before);
  await exportTo(folder, as, out, { force: true });
  expect(readText(out, name)).not.toBe(before[name]);
});

describe.each(['datatable-csv', 'datatable-json'])('a %s table', (as) => {
  const table = as.replace('datatable-', 'grenade.');

  test.each([
    ['a bad value', { 'Smoke.json': grenade({ FuseTime: -1 }) }],
    ['merge markers', { 'Smoke.json': '<<<<<<< HEAD' }],
    ['a newer format', { 'Smoke.json': { ...grenade(), format: 99 } }],
    ['a missing parent', { 'Smoke.json': { ...grenade(), format: 2, parent: 'Gone' } }],
    ['a row of the same name', { 'Smo ke.json': grenade() }],
    ['only bad rows', { 'Frag.json': grenade({ FuseTime: -1 }), 'Smoke.json': grenade({ FuseTime: -1 }) }],
  ])('is never written without a row, for %s', async (_fault, files) => {
    const [folder, out] = await exported(as);
    const before = readText(out, table);
    writeFiles(folder, { 'Frag.json': grenade({ FuseTime: 9 }), ...files });
    for (const options of [{}, { force: true }, { changed: true }, { only: ['Frag'] }]) {
      await expect(exportTo(folder, as, out, options)).rejects.toThrow();
      expect(readText(out, table)).toBe(before);
    }
  });

  test('is written whatever is wrong with another kind, or with a scenario', async () => {
    const others = {
      'Bolt.json': { kind: 'projectile', values: { Speed: -1 } },
      'Lob.json': throwOf('Frag', { type: 'x' }),
    };
    const out = folderWith();
    await expect(exportTo(folderWith({ ...PAIR, ...others }), as, out)).rejects.toThrow();
    expect(Object.keys(contentsOf(out)).sort()).toEqual([MANIFEST, 'ArcbenchGrenadeRow.h', table]);
  });
});

test.each([
  ['json', ['Bolt.json', 'Frag.json']],
  ['datatable-json', ['ArcbenchProjectileRow.h', 'projectile.json']],
  ['datatable-csv', ['ArcbenchProjectileRow.h', 'projectile.csv']],
  ['unreal-python', []],
])('the leftovers of %s are its own files for renamed and deleted assets', async (as, leftovers) => {
  const folder = folderWith({
    'Frag.json': grenade({ FuseTime: 2 }),
    'Bolt.json': { kind: 'projectile' },
    ...naming('F'),
  });
  const out = folderWith({ 'Prices.json': { Price: 300 }, 'volley.csv': 'mine' });
  for (const format of [as, 'unreal-python']) await exportTo(folder, format, out);
  renameSync(join(folder, 'Frag.json'), join(folder, 'Smoke.json'));
  rmSync(join(folder, 'Bolt.json'));
  expect((await exportTo(folder, as, out)).leftovers).toEqual(leftovers);
});

test.each([
  ['class', 'Class'],
  ['int32', 'Int32'],
  ['NULL', 'Null'],
  ['Super', 'super'],
  ['2nd fuse', 'Value2ndfuse'],
  ['Größe', 'Größe'],
  ['引信时间', '引信时间'],
  ['_fuse', '_fuse'],
])('a property named %s is the member %s, which Unreal takes for its column', async (name, member) => {
  const [folder, out] = [folderWith({ 'Frag.json': grenade(), ...naming(name) }), folderWith()];
  await exportTo(folder, 'datatable-csv', out);
  expect(readText(out, 'ArcbenchGrenadeRow.h')).toContain(`float ${member} = `);
  expect(readText(out, 'grenade.csv').toLowerCase()).toContain(`,${member.toLowerCase()},`);
});
