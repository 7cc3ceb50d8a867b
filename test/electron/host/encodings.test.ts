import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readTabs } from '../../../electron/host/encoding';
import { arcbench } from '../../support/command';
import { folderWith } from '../../support/scratch';

const tableOf = (names) => ['Name,Throw Force,Fuse Time', ...names.map((name) => `${name},1800,2.5`)].join('\r\n');
const survives = (text, encoding) =>
  expect(readTabs(iconv.encode(text, encoding), 't')).toEqual([
    { name: 't', text, hasMark: encoding === 'utf8' ? false : undefined },
  ]);

const SCRIPTS = {
  gbk: ['破片手榴弹', '烟雾弹', '闪光弹', '燃烧瓶'],
  shift_jis: ['手榴弾', 'スモーク', '閃光弾', '火炎瓶'],
  'euc-kr': ['수류탄', '연막탄', '섬광탄', '화염병'],
  windows1251: ['Осколочная', 'Дымовая', 'Световая', 'Молотов'],
};
const WESTERN = ['Fumée', 'Größe', 'Señal', 'Éclair', 'Röksprängare', 'Fumaça', 'Bob’s', 'Ægir', 'Røg', 'Città', 'Þór'];

test.each(Object.entries(SCRIPTS))('a table in %s keeps its names under English headings', (encoding, names) =>
  survives(tableOf(names), encoding),
);

test('names that are all kanji need no answer', () =>
  survives(tableOf(['手榴弾', '閃光弾', '発煙弾', '焼夷弾']), 'shift_jis'));

const importing = (text, encoding, ...options) =>
  arcbench('import', folderWith({}), join(folderWith({ 't.csv': iconv.encode(text, encoding) }), 't.csv'), ...options);

test.each([
  ['gbk', 'M67雷'],
  ['windows-1250', 'Odłamkowy'],
])('a name in %s that cannot be told is refused until its encoding is given', (encoding, name) => {
  const { status, stderr } = importing(tableOf([name]), encoding);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`--encoding ${encoding}, it reads: ${name}`)]);
  expect(importing(tableOf([name]), encoding, '--encoding', encoding).stdout).toContain(`${name}.json`);
});

test('unclear text is a question only in a cell that is imported', () => {
  const text = 'Name;Throw Force;Fuse Time;Notes\nFrag;1800;3;нерф';
  expect([importing(text, 'windows1251').status, importing(text, 'windows1251', '--keep-extra').status]).toEqual([
    0, 1,
  ]);
});

test.each(['windows1252', 'utf8', 'utf16le', 'utf16be'])('one or two accented names stay right in %s', (encoding) => {
  for (const name of WESTERN) {
    survives(tableOf([name]), encoding);
    for (const other of WESTERN) survives(tableOf([name, other]), encoding);
  }
});

test('UTF-8 is read as that, however little of it is not ASCII and however late that comes', () => {
  for (const name of [...Object.values(SCRIPTS).flat(), '烟', 'я', '💣']) survives(tableOf([name]), 'utf8');
  survives(tableOf([...Array(50_000).fill('Frag'), 'Fumée']), 'utf8');
});

test.each([
  ['windows1252', ''],
  ['utf16le', '\ufeff'],
])('a document in %s is saved with no other byte changed', (encoding, mark) => {
  const stored = (fuse) =>
    iconv.encode(`${mark}{ "kind": "grenade", "notes": "Çà et là – ÀÉ", "values": { "FuseTime": ${fuse} } }`, encoding);
  const folder = folderWith({ 'Frag.json': stored(2) });
  arcbench('import', folder, join(folderWith({ 't.csv': 'Name,FuseTime\nFrag,3' }), 't.csv'));
  expect(readFileSync(join(folder, 'Frag.json'))).toEqual(stored(3));
});
