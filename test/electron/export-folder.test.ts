import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXPORT_FORMATS } from '#core/document/settings';
import { exportAssets, openProject } from '../../electron/library/index';
import { runSet } from '../../electron/library/set';
import { contentsOf, copyPresets, grenade, readText, writeFiles } from '../support/projects';
import { folderWith } from '../support/scratch';

const exportTo = async (folder, as, out, force) => exportAssets(await openProject(folder), { as, out, force });
const naming = (name) => ({ 'arcbench.settings.json': { names: { grenade: { FuseTime: name } } } });

test.each(EXPORT_FORMATS)('a colleague’s %s export is known by its text alone, with any line ends', async (as) => {
  const [folder, theirs] = [writeFiles(copyPresets(folderWith()), naming('Fuse')), folderWith()];
  await exportTo(folder, as, theirs);
  const checkedOut = Object.entries(contentsOf(theirs)).map(([name, text]) => [name, text.replace(/\r?\n/g, '\r\n')]);
  const out = folderWith(Object.fromEntries(checkedOut));
  await runSet(folder, ['Frag.FuseTime=3.25']);
  expect((await exportTo(folder, as, out)).leftovers).toEqual([]);
  expect(Object.values(contentsOf(out)).join()).toContain('3.25');
});

test.each(['json', 'datatable-json', 'datatable-csv'])(
  'a %s export is still known after a property is renamed',
  async (as) => {
    const [folder, out] = [folderWith({ 'Frag.json': grenade({ FuseTime: 2 }), ...naming('Old') }), folderWith()];
    await exportTo(folder, as, out);
    await exportTo(writeFiles(folder, naming('Renamed')), as, out);
    expect(Object.values(contentsOf(out)).join()).toContain('Renamed');
  },
);

test('a table of another version is known by the header beside it', async () => {
  const [folder, theirs, out] = [folderWith({ 'Frag.json': grenade(), ...naming('Old') }), folderWith(), folderWith()];
  await exportTo(folder, 'datatable-csv', theirs);
  cpSync(theirs, out, { recursive: true });
  await expect(exportTo(writeFiles(folder, naming('New')), 'datatable-csv', out)).resolves.toBeDefined();
});

test.each([
  ['json', 'Frag.json', () => '{"FuseTime": 4}'],
  ['json', 'Frag.json', (text) => text.replace('{', '{\n  "Price": 300,')],
  ['json', 'Frag.json', (text) => `// Tuned by hand\n${text}`],
  ['json', 'Frag.json', () => ''],
  ['datatable-csv', 'grenade.csv', () => '---,FuseTime\r\nSmoke,4.000000\r\n'],
  ['datatable-csv', 'grenade.csv', (text) => `${text}Smoke,4\r\n`],
  ['datatable-csv', 'grenade.csv', (text) => text.replaceAll('\r\n', ',Notes\r\n')],
  ['datatable-json', 'grenade.json', () => '[\n  { "Name": "Smoke", "FuseTime": 4 }\n]\n'],
  ['datatable-json', 'ArcbenchGrenadeRow.h', () => '#pragma once\n'],
  ['unreal-python', 'arcbench_sync.py', () => 'import unreal\n'],
])('a %s export replaces a hand-written %s only with force (%#)', async (as, name, rewrite) => {
  const [folder, out] = [folderWith({ 'Frag.json': grenade({ FuseTime: 2 }), 'Smoke.json': grenade() }), folderWith()];
  await exportTo(folder, as, out);
  const before = contentsOf(writeFiles(out, { [name]: rewrite(readText(out, name)) }));
  await runSet(folder, ['Smoke.FuseTime=9']);
  await expect(exportTo(folder, as, out)).rejects.toThrow(name);
  expect(contentsOf(out)).toEqual(before);
  await exportTo(folder, as, out, true);
  expect(readText(out, name)).not.toBe(before[name]);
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
])('a property named %s is the member %s, which Unreal takes for its column', async (name, member) => {
  const [folder, out] = [folderWith({ 'Frag.json': grenade(), ...naming(name) }), folderWith()];
  await exportTo(folder, 'datatable-csv', out);
  expect(readText(out, 'ArcbenchGrenadeRow.h')).toContain(`float ${member} = `);
  expect(readText(out, 'grenade.csv').toLowerCase()).toContain(`,${member.toLowerCase()},`);
});

test.each(['{\n  "FuseTime": 9\n}\n', '{}\n'])(
  '%j is laid out as an export, but has too little of the asset to be one',
  async (text) => {
    const [folder, out] = [copyPresets(folderWith()), folderWith({ 'Frag.json': text })];
    await expect(exportTo(folder, 'json', out)).rejects.toThrow('Frag.json');
    expect(contentsOf(out)).toEqual({ 'Frag.json': text });
  },
);
