import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isSearchedFolder } from '../../../electron/host/list-project';
import { readProject } from '../../../electron/host/read-project';
import { saveChanges } from '../../../electron/host/save';
import { check, openProject } from '../../../electron/library/index';
import { asText, grenade, throwOf } from '../../support/projects';
import { folderWith, sourceFile } from '../../support/scratch';

const GAME = { 'Game.uproject': '{}', 'Data/Frag.json': grenade(), 'Data/Lob.json': throwOf('Frag') };
const pathsIn = async (folder) => (await readProject(folder)).files.map(({ path }) => path);
const PRESET = asText(grenade({ FuseTime: 2 }));

test('the engine’s folders are skipped beside a .uproject or a .uplugin, and nowhere else', async () => {
  const skipped = ['Saved', 'Intermediate', 'Binaries', 'DerivedDataCache', 'Plugins/P/Intermediate'];
  const searched = ['Data/Saved', 'Plugins/P/Saved'];
  const files = Object.fromEntries([...skipped, ...searched].map((folder) => [`${folder}/A.json`, PRESET]));
  const folder = folderWith({ ...files, 'Game.uproject': '{}', 'Plugins/P/P.uplugin': '{}' });
  expect(await pathsIn(folder)).toEqual(searched.map((path) => `${path}/A.json`));
  // The watcher asks this.
  expect([...skipped, ...searched].filter((path) => isSearchedFolder(join(folder, path)))).toEqual(searched);
  const changes = [{ before: null, after: sourceFile('Saved/B.json', PRESET) }];
  await expect(saveChanges(folder, changes)).rejects.toThrow(/not a place/);
});

test.each([
  ['plain JSON', '{"Price":300}'],
  ['JSON with a kind further in', '{"items":[{"kind":"grenade"}]}'],
  ['a game’s own row', '{"Kind":"Grenade","Damage":5}'],
  ['another tool’s values', '{"values":{"volume":1}}'],
  ['the editor script’s data', '{"format":1,"assets":[{"kind":"grenade","values":{}}]}'],
  ['JSON lines', '{"a":1}\n{"a":2}\n'],
  ['JSON lines with a kind', '{"kind":"grenade","t":1}\r\n{"kind":"level","t":2}\r\n'],
  ['another tool’s broken JSON', '{"name": "x", "path": "C:\\Game"'],
  ['JSON nested past the limit', '['.repeat(100) + ']'.repeat(100)],
])('%s is neither kept nor reported, even among the documents', async (_what, text) => {
  expect(await readProject(folderWith({ ...GAME, 'Data/Other.json': text }))).toMatchObject({
    files: { length: 2 },
    otherJson: ['Data/Other.json'],
  });
});

test('a huge file is an error only if it is a document', async () => {
  const folder = folderWith({ ...GAME, 'compile_commands.json': '[{"file":"a"}', 'Tools/Big.json': PRESET });
  for (const path of ['compile_commands.json', 'Tools/Big.json']) truncateSync(join(folder, path), 17 * 2 ** 20);
  expect(await pathsIn(folder)).toEqual(['Data/Frag.json', 'Data/Lob.json', 'Tools/Big.json']);
});

test('a preset among the documents is reported wherever it is cut off', async () => {
  const cuts = [...PRESET.trimEnd()].map((_, length) => [`Data/Cut ${length}.json`, PRESET.slice(0, length)]);
  expect((await readProject(folderWith({ ...GAME, ...Object.fromEntries(cuts) }))).otherJson).toEqual([]);
});

test.each([
  ['merge markers', `<<<<<<< HEAD\n${PRESET}=======\n${PRESET}>>>>>>> theirs\n`],
  ['half a character', Buffer.from(`\ufeff${PRESET}`, 'utf16le').subarray(0, -1)],
  ['single quotes', "{'kind': 'grenade'}"],
])('a preset with %s is reported wherever it lies', async (_damage, body) => {
  expect(await pathsIn(folderWith({ ...GAME, 'Tools/Smoke.json': body }))).toContain('Tools/Smoke.json');
});

test('an empty file apart from the documents is an error only if a scenario names it', async () => {
  const folder = folderWith({ ...GAME, 'Tools/empty.json': '', 'Else/Smoke.json': '', 'Test.json': throwOf('Smoke') });
  expect(await readProject(folder)).toMatchObject({ otherJson: ['Tools/empty.json'] });
});

test('the only scenario in its folder is reported when it has been emptied', async () => {
  expect(await pathsIn(folderWith({ ...GAME, 'scenarios/Only.json': '' }))).toContain('scenarios/Only.json');
});

test('an empty file among the documents fails a check, even beside the .uproject', async () => {
  const folder = folderWith({ ...GAME, 'Smoke.json': PRESET, 'Flash.json': '' });
  expect(await check(await openProject(folder))).toMatchObject({
    passed: false,
    diagnostics: [{ file: 'Flash.json', severity: 'error' }],
  });
});

test('a kind that is not ours is another tool’s, unless its layout or its folder is a document’s', async () => {
  const foreign = '{"kind":"codemodel","paths":{}}';
  const files = {
    'Source/Lib/model.json': foreign,
    'Data/Typo.json': '{"kind":"grenad"}',
    'Tools/New.json': '{"kind":"mine","values":{}}',
  };
  expect(await pathsIn(folderWith({ ...GAME, ...files }))).toEqual([
    'Data/Frag.json',
    'Data/Lob.json',
    'Data/Typo.json',
    'Tools/New.json',
  ]);
});

test.each([
  [{ format: 1, Kind: 'grenade', values: { FuseTime: 2 } }, '“Kind” must be written “kind”'],
  [{ KIND: 'Grenade', Values: {} }, '“KIND” must be written “kind”'],
  [{ format: 1, 'kind ': 'enemy' }, '“kind ” must be written “kind”'],
  [{ format: 1, knid: 'grenade', values: {} }, 'has no “kind”'],
  [{ floor: true, format: 1, boxes: [] }, 'has no “kind”'],
  [{ type: 'throw', assets: { grenade: 'Frag' }, expect: [] }, 'has no “kind”'],
])('%j has lost its kind, and fails a check wherever it lies', async (body, cause) => {
  expect(await check(await openProject(folderWith({ ...GAME, 'Tools/Lost.json': body })))).toMatchObject({
    passed: false,
    diagnostics: [{ file: 'Tools/Lost.json', message: expect.stringContaining(cause) }],
  });
});

test('values with neither a kind nor a format are an error among the documents, and another tool’s elsewhere', async () => {
  const bare = { values: { FuseTime: 2 } };
  const folder = folderWith({ ...GAME, 'Data/Bare.json': bare, 'Tools/Bare too.json': bare });
  expect(await pathsIn(folder)).toEqual(['Data/Bare.json', 'Data/Frag.json', 'Data/Lob.json']);
});
