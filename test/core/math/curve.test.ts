import { expect, test } from 'vitest';
import { curveAt, curvePoints, withKey } from '#core/math/curve';

const EASED = [
  [0, 1, { mode: 'cubic', arrive: 0, leave: -0.5 }],
  [2, 0, { mode: 'linear', arrive: 0.25 }],
];

test('a curve is straight between its keys, level outside them, and nothing without any', () => {
  const curve = [
    [10, 1],
    [20, 0.5],
    [40, 0],
  ];
  expect([0, 10, 15, 20, 30, 40, 99].map((x) => curveAt(curve, x))).toEqual([1, 1, 0.75, 0.5, 0.25, 0, 0]);
  expect([curveAt([[5, 3]], 0), curveAt([], 0)]).toEqual([3, undefined]);
});

test('a constant key holds its value up to the next key, and is drawn as a step', () => {
  const curve = [
    [1, 1, { mode: 'constant' }],
    [2, 0.5],
  ];
  expect([1.999, 2].map((x) => curveAt(curve, x))).toEqual([1, 0.5]);
  expect(curvePoints(curve, 0, 3)).toEqual([
    [0, 1],
    [1, 1],
    [2, 1],
    [2, 0.5],
    [3, 0.5],
  ]);
});

test('a cubic stretch leaves and arrives at its tangents, which are slopes whatever its width', () => {
  const slopeAt = (x) => (curveAt(EASED, x + 1e-7) - curveAt(EASED, x)) / 1e-7;
  expect(slopeAt(0)).toBeCloseTo(-0.5, 5);
  expect(slopeAt(2 - 1e-6)).toBeCloseTo(0.25, 5);
  // The middle of a Bézier with the heights 1, 2/3, -1/6 and 0.
  expect(curveAt(EASED, 1)).toBeCloseTo((1 + 2 - 0.5) / 8, 12);
});

test.each([
  [
    'linear',
    [
      [0, 1],
      [2, 0],
    ],
  ],
  [
    'constant',
    [
      [0, 1, { mode: 'constant' }],
      [2, 0],
    ],
  ],
  ['cubic', EASED],
])('a key that is added on a %s line changes no value', (_, curve) => {
  for (const at of [-1, 0, 0.7, 3]) {
    const added = withKey(curve, at, curveAt(curve, at));
    expect(added).toHaveLength(at === 0 ? 2 : 3);
    for (let x = -2; x < 4; x += 0.13) expect(curveAt(added, x)).toBeCloseTo(curveAt(curve, x), 5);
  }
});
