import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readTabs } from '../../../electron/host/encoding';
import { arcbench } from '../../support/command';
import { read } from '../../support/imports';
import { folderWith } from '../../support/scratch';
import { workbookOf } from '../../support/workbook';

const imported = async (sheet, parts, options) =>
  read((await readTabs(workbookOf({ Tab: sheet }, parts), 'a'))[0], options);
const fileOf = (tabs) => join(folderWith({ 'b.xlsx': workbookOf(tabs) }), 'b.xlsx');

test.each([
  ['General" ms"', 'Fuse Time', 2500, 2.5],
  ['0\\ \\m\\s', 'Fuse Time', 2500, 2.5],
  ['[Blue]#,##0" ms"_);[Red]-0', 'Fuse Time (s)', 2500, 2.5],
  ['0.0," s"', 'Fuse Time', 2500, 2.5],
  ['0.0 "m/s"', 'Throw Force', 18, 1800],
  ['0%', 'Bounciness', 0.35, 0.35],
  ['0"%"', 'Bounciness', 35, 0.35],
  ['0.00', 'Bounciness %', 0.35, 0.35],
  ['0.000', 'Throw Force', 1.125, 1.125],
  ['0" frames"', 'Fuse Time', 90, undefined],
  ['mm:ss.0', 'Fuse Time', 0.00003, undefined],
  ['d-mmm', 'Fuse Time', 45_000, undefined],
])('a number in the format %s under %s, %d, is %s', async (format, heading, value, expected) => {
  const code = format.replaceAll('"', '&quot;');
  const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${code}"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>`;
  const rows = [
    ['Name', heading],
    ['Frag', { style: 1, value }],
  ];
  const { assets, faults } = await imported(rows, { 'xl/styles.xml': styles });
  expect([Object.values(assets.Frag ?? {})[0], faults.length]).toEqual([expected, Number(expected === undefined)]);
});

test('shared text, styled text, booleans and errors are read as they show', async () => {
  const strings =
    '<x:sst xmlns:x="x"><x:si><x:r><x:t>R&amp;D </x:t></x:r><x:r><x:t>Fum&#233;e</x:t></x:r></x:si></x:sst>';
  const rows = [
    ['Name', 'Stick On Hit', 'Fuse Time'],
    [{ type: 's', value: 0 }, { type: 'b', value: 1 }, 2],
    ['Bad', '', { type: 'e', value: '#DIV/0!' }],
  ];
  expect(await imported(rows, { 'xl/sharedStrings.xml': strings })).toMatchObject({
    assets: { 'R&D Fumée': { bStickOnHit: true, FuseTime: 2 } },
    faults: [expect.stringContaining('#DIV/0!')],
  });
});

describe('a formula', () => {
  const tableOf = (cell, heading = 'Fuse Time') => [
    ['Name', 'Base Damage', heading],
    ['Frag', 90, cell],
  ];

  test.each([
    ['no result', { formula: 'A1*2' }, false],
    ['an empty result', { formula: 'A1*2', value: '' }, false],
    ['the 0 that a script leaves', { formula: 'A1*2', value: 0 }, true],
  ])('with %s refuses its row', async (_result, cell, awaitsCalculation) => {
    expect((await imported({ rows: tableOf(cell), awaitsCalculation })).faults).toEqual([
      expect.stringContaining('=A1*2 was never calculated'),
    ]);
  });

  test('that gave 0 or empty text is a value or a blank, and one that is left out does no harm', async () => {
    expect((await imported(tableOf({ formula: 'A1', value: 0 }))).assets.Frag.FuseTime).toBe(0);
    for (const table of [tableOf({ formula: 'A1', type: 'str', value: '' }), tableOf({ formula: 'A1' }, 'DPS')])
      expect((await imported(table)).assets).toEqual({ Frag: { BaseDamage: 90 } });
  });
});

describe('a merged cell', () => {
  const BIG = { Big: { DamageInnerRadius: 1000, DamageOuterRadius: 3000, BaseDamage: 300, CollisionRadius: 8 } };
  const HEADINGS = ['Name', 'Damage Inner Radius', 'Damage Outer Radius', 'Base Damage', 'Collision Radius'];
  const ROWS = [['', 'Blast (m)', '', '', ''], HEADINGS, ['Big', 10, 30, 300, 8]];

  test('over the headings gives its unit to those of its columns that can take it', async () => {
    expect((await imported({ rows: ROWS, merges: ['B1:D1'] })).assets).toEqual(BIG);
  });

  test('beside the labels of a sideways sheet does the same', async () => {
    const rows = HEADINGS.map((_, column) => ROWS.map((row) => row[column]));
    expect((await imported({ rows, merges: ['A2:A4'] })).assets).toEqual(BIG);
  });

  test('gives its value to each row', async () => {
    const rows = [
      ['Name', 'Fuse Time', 'Stick On Hit', 'Max Count'],
      ['A', 2, 'yes', 1],
      ['B', '', '', 3],
    ];
    expect((await imported({ rows, merges: ['B2:B3', 'C2:C3'] })).assets.B).toEqual({
      FuseTime: 2,
      bStickOnHit: true,
      MaxCount: 3,
    });
  });
});

describe('what is hidden', () => {
  const rows = [
    ['Name', 'Fuse Time', 'Base Damage'],
    ['', 'ms', ''],
    ['Frag', 2500, 90],
    ['Cut', 1000, 10],
  ];
  const sheet = { rows, hiddenRows: [2, 4], hiddenColumns: [3] };

  test('is left out and listed until it is asked for, though its units hold', async () => {
    const { assets, sheet: found } = await imported(sheet);
    expect([assets, found.hidden]).toEqual([{ Frag: { FuseTime: 2.5 } }, ['Cut', 'Base Damage']]);
    expect((await imported(sheet, {}, { hidden: true })).assets.Cut).toEqual({ FuseTime: 1, BaseDamage: 10 });
  });

  test('is left out of a sideways sheet too', async () => {
    const sideways = [
      ['Field', 'Frag', 'Cut'],
      ['Fuse Time', 2, 1],
      ['Base Damage', 90, 10],
    ];
    const { assets } = await imported({ rows: sideways, hiddenRows: [3], hiddenColumns: [3] });
    expect(assets).toEqual({ Frag: { FuseTime: 2 } });
  });

  test('as a sheet is imported only by name', () => {
    const file = fileOf({
      Old: { rows, isHidden: true },
      Live: [
        ['Name', 'Fuse Time'],
        ['Smoke', 1],
      ],
    });
    const created = (...flags) => arcbench('import', folderWith(), file, '--json', ...flags).json.created;
    expect([created(), created('--sheet', 'Old')]).toEqual([['Smoke'], ['Frag', 'Cut']]);
  });
});

test('several sheets are one import, in which an asset gets the values of each, or none where they disagree', () => {
  const file = fileOf({
    Timing: [
      ['Name', 'Fuse Time'],
      ['Frag', 2],
      ['Smoke', 1],
    ],
    Damage: [
      ['Name', 'Base Damage', 'Fuse Time'],
      ['Frag', 90, 2],
      ['Smoke', 0, 4],
    ],
  });
  const { stdout, stderr } = arcbench('import', folderWith(), file, '--sheet', 'Timing', '--sheet', 'Damage');
  expect(stdout).toMatch(/Frag: Fuse Time 2 s; Base Damage 90 hp\n.*1 created, 0 updated, 0 unchanged, 1 refused/s);
  expect(stderr).toContain('Fuse Time (Row 3 of Timing) is 1 s, and Fuse Time (Row 3 of Damage) is 4 s');
});
