import { join } from 'node:path';
import Ajv from 'ajv';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { jsonSchemaOf } from '#core/fields/values';
import { weaponFields } from '#core/kinds/volley/weapon';
import { arcbench } from '../../support/command';
import { enemy, readText, variant, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const weapon = (values) => ({ format: 3, kind: 'weapon', values });
const KEYS = [
  [1500, 1],
  [3000, 0.25],
];
const FILES = {
  'Rifle.json': weapon({ DamagePerHit: 50, FireRate: 10, DamageByRange: KEYS }),
  'Sniper.json': weapon({ DamagePerHit: 100, FireRate: 1 }),
  'Tank.json': enemy({ Health: 120, Shield: 80 }),
  'Range.json': { format: 3, kind: 'scenario', type: 'weapon', assets: { weapon: 'Rifle' }, setup: { enemy: 'Tank' } },
};
const curveIn = (folder, name) => JSON.parse(readText(folder, `${name}.json`)).values.DamageByRange;

describe('a roster of weapons', () => {
  test('ranks each at its own rate at four ranges, and says where one overtakes another', () => {
    const folder = folderWith(FILES);
    const { rows } = arcbench('roster', folder, 'Range', '--json', '--csv', join(folder, 'out.csv')).json;
    const placesOf = ({ ranges }) =>
      ranges.map(({ range, metrics, rank, overtakes }) => [range, metrics.timeToKill, rank, overtakes]);
    expect(rows.map(placesOf)).toEqual([
      [
        [500, 0.3, 1, null],
        [1000, 0.3, 1, null],
        [2000, 0.5, 1, null],
        [4000, 1.5, 2, null],
      ],
      [
        [500, 1, 2, null],
        [1000, 1, 2, null],
        [2000, 1, 2, null],
        [4000, 1, 1, 'Rifle'],
      ],
    ]);
    expect(Papa.parse(readText(folder, 'out.csv'), { header: true }).data[1]).toMatchObject({
      'timeToKill at 40 m': '1',
      'rank at 40 m': '1',
      'overtakes at 40 m': 'Rifle',
    });
    expect(arcbench('roster', folder, 'Range').stdout).toMatch(/^Sniper .* 1\.00 #1 +overtakes Rifle by 40 m$/m);
  });

  test('takes other ranges in any order, and refuses one that is impossible', () => {
    const folder = folderWith(FILES);
    const { rows } = arcbench('roster', folder, 'Range', '--json', '--ranges', '5000,100').json;
    expect(rows[0].ranges.map(({ range }) => range)).toEqual([100, 5000]);
    expect(arcbench('roster', folder, 'Range', '--ranges', '5,10')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('from 50 to 100,000 cm'),
    });
  });
});

describe('a curve', () => {
  test('is set from the command line, whole in a variant, and is what diff and the report tell of', () => {
    const files = { ...FILES, 'Carbine.json': variant('Rifle', {}, 'weapon') };
    const [before, folder] = [folderWith(files), folderWith(files)];
    expect(
      arcbench('set', folder, 'Carbine.DamageByRange=*2', 'Sniper.DamageByRange=10 m: 100%, 20 m: 50%').status,
    ).toBe(0);
    expect(['Rifle', 'Carbine', 'Sniper'].map((name) => curveIn(folder, name))).toEqual([
      KEYS,
      [
        [1500, 2],
        [3000, 0.5],
      ],
      [
        [1000, 1],
        [2000, 0.5],
      ],
    ]);
    expect(arcbench('diff', before, folder).stdout).toContain(
      '1500 cm: 1×, 3000 cm: 0.25× to 1500 cm: 2×, 3000 cm: 0.5×',
    );

    arcbench('report', folder, '--since', before, '--out', join(folder, 'report.html'));
    const page = readText(folder, 'report.html');
    expect(page).toContain('aria-label="Damage by range"');
    expect(page).toContain('Time to kill Tank, in Range');
    expect(page).toContain('<td>#3 · 3.00 s<small>It was #1 · 1.00 s</small></td>');
  });

  test.each([
    ['json', 'Rifle.json'],
    ['datatable-json', 'weapon.json'],
    ['datatable-csv', 'weapon.csv'],
  ])('comes back from an export as %s with its interpolation', (format, file) => {
    const keys = [
      [0, 1, { mode: 'constant' }],
      [1000, 0.8, { mode: 'cubic', arrive: 0, leave: -0.0005 }],
      [3000, 0.25],
    ];
    const [folder, out, other] = [
      folderWith({ 'Rifle.json': weapon({ DamageByRange: keys }) }),
      folderWith(),
      folderWith(),
    ];
    expect(arcbench('export', folder, '--as', format, '--out', out).status).toBe(0);
    if (format !== 'json')
      expect(readText(out, 'ArcbenchWeaponRow.h')).toMatch(
        /"Curves\/CurveFloat.h"[\s\S]*FRuntimeFloatCurve DamageByRange;/,
      );
    expect(arcbench('import', other, join(out, file), '--kind', 'weapon').status).toBe(0);
    expect(curveIn(other, 'Rifle')).toEqual(keys);
  });

  test('comes from a sheet’s cell, in the unit of its heading', () => {
    const folder = folderWith();
    const sheet = writeFiles(folderWith(), {
      'guns.csv': 'Name,Damage Per Hit,Damage By Range (m)\nRifle,30,"15: 1, 30: 0.25"\nBow,50,\n',
    });
    expect(arcbench('import', folder, join(sheet, 'guns.csv'), '--kind', 'weapon').status).toBe(0);
    expect([curveIn(folder, 'Rifle'), curveIn(folder, 'Bow')]).toEqual([KEYS, undefined]);
  });

  test('has a JSON Schema that takes its keys and refuses others', () => {
    const isValid = new Ajv({ strict: false }).compile(jsonSchemaOf(weaponFields.DamageByRange));
    const curves = [KEYS, [[0, 1, { mode: 'constant' }]], [[0]], [[0, -1]], [[0, 1, { mode: 'smooth' }]]];
    expect(curves.map((curve) => isValid(curve))).toEqual([true, true, false, false, false]);
  });
});
