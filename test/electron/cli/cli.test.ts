import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { arcbench } from '../../support/command';
import { contentsOf, grenade, ROOT, readText, throwOf } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { simulateThrow } from '../../support/throws';

const project = (values = {}, files = {}) =>
  folderWith({ 'Frag.json': grenade(values), 'Test.json': throwOf('Frag'), ...files });

test('init copies the presets, and never over what is there', () => {
  const folder = join(folderWith(), 'new/game');
  expect(arcbench('init', folder).status).toBe(0);
  expect(contentsOf(folder)).toEqual(contentsOf(join(ROOT, 'presets')));
  const occupied = project({ FuseTime: 9 });
  expect(arcbench('init', occupied)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already holds Frag.json'),
  });
  expect(Object.keys(contentsOf(occupied))).toHaveLength(2);
});

test('validate passes with warnings, and fails with an error that names file and field', () => {
  expect(arcbench('validate', project({ StartingCount: 9 }))).toMatchObject({
    status: 0,
    stdout: '2 documents, 0 errors, 1 warning\n',
  });
  expect(arcbench('validate', project({ FuseTime: -1 }))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Frag.json: FuseTime: /),
  });
});

test('a file past the size limit, or in no known encoding, is an error on that file only', () => {
  const folder = project({}, { 'Huge.json': ' '.repeat(2 ** 24 + 1), 'Noise.json': Buffer.from([0xff, 0xfe, 0x7b]) });
  expect(arcbench('validate', folder, '--json').json.diagnostics).toMatchObject([
    { document: 'Huge', message: expect.stringContaining('16 MB') },
    { document: 'Noise', message: expect.stringContaining('encoding') },
  ]);
  expect(arcbench('simulate', folder, 'Test').status).toBe(0);
});

describe('simulate', () => {
  test('prints what core computes', () => {
    const { findings: _none, ...expected } = simulateThrow({ ThrowForce: 900 });
    expect(arcbench('simulate', project({ ThrowForce: 900 }), 'Test', '--json').json).toEqual({
      ...JSON.parse(JSON.stringify(expected)),
      diagnostics: [],
    });
    expect(arcbench('simulate', project(), 'Test').stdout).toMatch(/^killRadius +208.33 cm$/m);
  });

  test('files a warning from the run under the field that causes it', () => {
    const folder = project({}, { 'Test.json': throwOf('Frag', { setup: { eye: [0, 0, 2] } }) });
    expect(arcbench('simulate', folder, 'Test', '--json')).toMatchObject({
      status: 0,
      json: { diagnostics: [{ document: 'Test', field: 'eye' }] },
    });
  });

  test('gives no result from a bad value, or for a name that is not there', () => {
    const bad = arcbench('simulate', project({ FuseTime: 'soon' }), 'Test', '--json');
    expect([bad.status, Object.keys(bad.json)]).toEqual([1, ['diagnostics']]);
    expect(arcbench('simulate', project(), 'Tset')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Did you mean Test?'),
    });
  });
});

describe('set', () => {
  test('writes to assets and scenarios, whose names may hold dots', () => {
    const folder = project({}, { 'Mk 1.5.json': grenade() });
    expect(arcbench('set', folder, 'Mk 1.5.FuseTime=400 ms', 'Test.eye=[1,2,3]', '--json').json.saved).toEqual([
      'Mk 1.5.json',
      'Test.json',
    ]);
    expect(JSON.parse(readText(folder, 'Mk 1.5.json')).values).toEqual({ FuseTime: 0.4 });
    expect(JSON.parse(readText(folder, 'Test.json')).setup).toEqual({ eye: [1, 2, 3] });
  });

  test.each([
    ['Frag.FuseTime=soon', 1, /FuseTime: “soon” is not a number/],
    ['Frag.FuseTme=3', 1, /Did you mean FuseTime/],
    ['Frog.FuseTime=3', 1, /Did you mean Frag/],
    ['Broken.FuseTime=3', 1, /cannot be read/],
    ['FuseTime', 2, /Asset.Field=value/],
  ])('writes nothing when one assignment is %s', (assignment, status, reason) => {
    const folder = project({}, { 'Broken.json': '{' });
    const before = contentsOf(folder);
    expect(arcbench('set', folder, 'Frag.ThrowForce=5', assignment)).toMatchObject({
      status,
      stderr: expect.stringMatching(reason),
    });
    expect(contentsOf(folder)).toEqual(before);
  });

  test('mends a bad value', () => {
    expect(arcbench('set', project({ FuseTime: 'soon' }), 'Frag.FuseTime=3', '--json')).toMatchObject({
      status: 0,
      json: { diagnostics: [] },
    });
  });

  test.each([
    ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ])('keeps every other byte of a hand-edited file in %s', (_encoding, encode) => {
    const text =
      '// Réglé\r\n{"kind": "grenade", "values": {\r\n\t"FuseTime": 2.5, "BaseDamage": 1.20e2, "Ours": [1,],\r\n}}';
    const folder = folderWith({ 'Frag.json': encode(text) });
    arcbench('set', folder, 'Frag.FuseTime=4', 'Frag.BaseDamage=120');
    expect(readFileSync(join(folder, 'Frag.json'))).toEqual(encode(text.replace('2.5', '4')));
  });

  test('escapes what Windows-1252 cannot hold', () => {
    const folder = folderWith({
      'Frag.json': Buffer.from('{"kind":"grenade","values":{"BounceSound":"/é"}}', 'latin1'),
    });
    arcbench('set', folder, 'Frag.BounceSound=/é音');
    expect(readFileSync(join(folder, 'Frag.json'), 'latin1')).toContain('"/é\\u97f3"');
  });
});

test('export writes the sound assets, and fails for one that it had to leave out', () => {
  const out = join(folderWith(), 'new');
  const { status, stderr } = arcbench(
    'export',
    project({ FuseTime: 3 }, { 'Bad.json': grenade({ MaxCount: -1 }) }),
    '--as',
    'json',
    '--out',
    out,
  );
  expect([status, contentsOf(out)]).toEqual([
    1,
    { '.arcbench-export': expect.not.stringContaining('Bad'), 'Frag.json': '{\n  "FuseTime": 3\n}\n' },
  ]);
  expect(stderr).toContain('Bad.json: MaxCount');
});

test.each([
  [['fly']],
  [['simulate', '.']],
  [['validate', 'no/such/folder']],
  [['serve', '--port', 'x']],
  [['export', '.', '--as', 'xml', '--out', 'x']],
])('%j is wrong usage, and --json still prints one value', (args) => {
  expect(arcbench(...args, '--json')).toMatchObject({ status: 2, json: { diagnostics: [{ severity: 'error' }] } });
});
