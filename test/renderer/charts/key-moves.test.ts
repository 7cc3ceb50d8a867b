import { expect, test } from 'vitest';
import { freeSpot, moveKey } from '../../../renderer/charts/key-moves';

const AXES = { x: { limit: [0, 10_000], step: 50 }, y: { limit: [0, 2], step: 0.01 } };
const CURVE = [
  [1000, 1],
  [2000, 0.8, { mode: 'constant' }],
  [2500, 0.5],
];

test('a key stops short of its neighbours, stays within the limits, and keeps its interpolation', () => {
  expect(moveKey(AXES, CURVE, 1, 9000, 5)[1]).toEqual([2495, 2, { mode: 'constant' }]);
  expect(moveKey(AXES, CURVE, 0, -100, -1)[0]).toEqual([0, 0]);
});

test('keys that were typed closer than a drag can put them are not pushed apart', () => {
  expect(
    moveKey(
      AXES,
      [
        [1000, 1],
        [1001, 0],
      ],
      0,
      1000,
      0.5,
    )[0],
  ).toEqual([1000, 0.5]);
});

test('a new key goes after the chosen one, or else in the widest gap, and never onto another', () => {
  expect(freeSpot(AXES.x, CURVE, [0, 5000], CURVE[0])).toBe(1500);
  expect(freeSpot(AXES.x, CURVE, [0, 5000])).toBe(3750);
  expect(
    freeSpot(
      AXES.x,
      [
        [0, 1],
        [1, 1],
      ],
      [0, 1],
    ),
  ).toBeUndefined();
});
