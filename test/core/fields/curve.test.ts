import { describe, expect, test } from 'vitest';
import { cellText, fillCells } from '#core/document/edit/cells';
import {
  checkValue,
  formatValue,
  fromForeign,
  parseEntry,
  sameInGame,
  toGame,
  toPropertyText,
} from '#core/fields/values';

const FIELD = {
  type: 'curve',
  label: 'Damage By Range',
  default: [],
  x: { label: 'Range', unit: 'cm', limit: [0, 100_000], slider: [0, 5000], step: 50 },
  y: { label: 'Multiplier', unit: '×', limit: [0, 10], slider: [0, 1], step: 0.01 },
};
const RIFLE = [
  [2500, 1],
  [3500, 0.6],
];
const MIXED = [
  [0, 0, { mode: 'constant' }],
  [1000, 1, { mode: 'cubic', arrive: 0, leave: -0.00025 }],
  [3000, 0.5, { mode: 'linear', arrive: -0.0001 }],
  [4000, 0.25],
];

test.each([
  [
    'falling x',
    [
      [3500, 0.6],
      [2500, 1],
    ],
  ],
  [
    'two keys at one x',
    [
      [1, 1],
      [1, 0],
    ],
  ],
  ['a y past its limit', [[1, -1]]],
  ['half a key', [[1]]],
  ['an unknown mode', [[1, 1, { mode: 'bezier' }]]],
  ['too many keys', Array.from({ length: 257 }, (_, x) => [x, 1])],
])('a curve with %s is an error that names the field', (_, stored) => {
  expect(checkValue(FIELD, stored).error).toMatch(
    /^Damage By Range must be a list of up to 256 \[x, y\] keys in rising x/,
  );
});

describe('a typed curve', () => {
  test.each([
    '2500: 1, 3500: 0.6',
    '2500:1,3500:0.6',
    '25 m: 100%, 35m: 60%',
    '2500: 1; 3500: 0,6',
    '[[2500, 1], [3500, 0.6]]',
    '((2500,1),(3500,0.6))',
  ])('may be written as %s', (text) => {
    expect([parseEntry(FIELD, text).value, fromForeign(FIELD, text).value]).toEqual([RIFLE, RIFLE]);
  });

  test.each([[[]], [RIFLE], [MIXED]])('is what it is shown as: %j', (curve) => {
    expect(parseEntry(FIELD, formatValue(FIELD, curve)).value).toEqual(curve);
  });

  test('takes a factor for every y and tangent, and a term for every y', () => {
    expect(parseEntry(FIELD, '*2', MIXED).value[1]).toEqual([1000, 2, { mode: 'cubic', arrive: 0, leave: -0.0005 }]);
    expect(parseEntry(FIELD, '+=0.1', RIFLE).value).toEqual([
      [2500, 1.1],
      [3500, 0.7],
    ]);
  });

  test.each([
    ['2500', 'is not a key'],
    ['3500: 1, 2500: 1', 'in rising x'],
    ['2500: 99', 'Multiplier: Must be from 0 to 10'],
    ['*2', 'no keys to change'],
  ])('refuses %s, and says why', (text, cause) => {
    expect(parseEntry(FIELD, text, []).error).toContain(cause);
  });
});

test('a table’s cell shows a curve as it is typed, and takes a change to all of its keys', () => {
  const asset = { id: 1, document: { name: 'Rifle', root: ['values'], values: { DamageByRange: RIFLE } } };
  const cell = { asset, key: 'DamageByRange', field: FIELD };
  expect(cellText(cell)).toBe('2500 cm: 1×, 3500 cm: 0.6×');
  expect(fillCells([[cell, '/2']]).value[0].value.flat()).toEqual([2500, 0.5, 3500, 0.3]);
});

test('a heading’s unit goes to the axis that it fits', () => {
  const under = (unit, cell) => fromForeign(FIELD, cell, { decimal: 'point', unit }).value;
  expect([under('m', '25: 1, 35: 0.6'), under('%', '2500: 100, 3500: 60')]).toEqual([RIFLE, RIFLE]);
});

describe('the game’s curve', () => {
  test.each([[[]], [RIFLE], [MIXED]])('comes back as it went, as JSON and as text: %j', (curve) => {
    expect(fromForeign(FIELD, toGame(FIELD, curve)).value).toEqual(curve);
    expect(fromForeign(FIELD, toPropertyText(FIELD, curve)).value).toEqual(curve);
  });

  test('leaves out what is at its default, and keeps tangents that no stretch uses', () => {
    const text =
      '(EditorCurveData=(Keys=((),(Time=1.000000,Value=0.600000,ArriveTangent=3.000000)),DefaultValue=340282346638528859811704183484516925440.000000,PreInfinityExtrap=RCCE_Constant),ExternalCurve=None)';
    expect(fromForeign(FIELD, text).value).toEqual([
      [0, 0],
      [1, 0.6],
    ]);
    expect(fromForeign(FIELD, '()').value).toEqual([]);
  });

  test('is level at its default value where it has one and no keys', () => {
    const withDefault = (DefaultValue) => fromForeign(FIELD, { EditorCurveData: { Keys: [], DefaultValue } }).value;
    expect([withDefault(0.5), withDefault(3.4028234663852886e38)]).toEqual([[[0, 0.5]], []]);
  });

  test('is no change for having been through the game’s floats', () => {
    expect(
      sameInGame(FIELD, RIFLE, [
        [2500, 1],
        [3500, Math.fround(0.6)],
      ]),
    ).toBe(true);
    expect(sameInGame(FIELD, RIFLE, [[2500, 1, { mode: 'constant' }], RIFLE[1]])).toBe(false);
  });

  test.each([
    [{ ExternalCurve: '/Game/C.C' }, 'curve asset'],
    [{ Keys: [{ InterpMode: 'RCIM_Cubic', TangentWeightMode: 'RCTWM_WeightedBoth' }] }, 'weighted tangents'],
    [{ Keys: [{}, { Time: 1 }], PostInfinityExtrap: 'RCCE_Linear' }, 'outside its keys'],
  ])('is refused where its values would differ here: %j', (foreign, cause) => {
    expect(fromForeign(FIELD, foreign).error).toContain(cause);
  });
});
