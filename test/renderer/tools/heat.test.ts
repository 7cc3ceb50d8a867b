import { expect, test } from 'vitest';
import { heatOf } from '../../../renderer/tools/scatter/heat';

const ends = (...points) => Float32Array.from(points.flatMap((point, run) => [...point, run]));

test('ends are counted into squares, across batches, with each storey apart', () => {
  const heat = heatOf([ends([1, 1, 4], [-1, 1, 5]), ends([9, 9, 6], [2, 2, 305])], 30);
  expect(heat).toEqual({
    size: 10,
    most: 2,
    cells: [
      { center: [5, 5, 5], count: 2 },
      { center: [-5, 5, 5], count: 1 },
      { center: [5, 5, 305], count: 1 },
    ],
  });
});

test('one stray does not coarsen the map', () => {
  const bulk = Array.from({ length: 100 }, (_, x) => [6 * x, 0, 0]);
  expect(heatOf([ends(...bulk, [90_000, 0, 0])], 30).size).toBe(25);
});
