import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildTree } from '#core/collision/build-tree';
import { Chord } from '#core/collision/chord';
import { itemsWhere, NODE, SLOT } from '#core/collision/tree';
import { between } from '../../support/throws';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const cube = (x, y = 0, z = 0, size = 1) => [x, y, z, x + size, y + size, z + size];

const depthOf = (tree, node = 0) =>
  1 +
  Math.max(
    ...many(4, (slot) => tree[NODE * node + SLOT * slot + 6]).map((content) =>
      content > 0 ? depthOf(tree, content) : 0,
    ),
  );

test.each([
  ['nothing', []],
  ['one box', [cube(5)]],
  ['boxes in one place', many(5000, () => cube(5))],
  ['boxes ever closer together', many(5000, (index) => cube(1e7 * 0.99 ** index, 0, 0, 0))],
  [
    'a house under a sky dome',
    [cube(-1e7, -1e7, -1e7, 2e7), cube(1e7), ...many(5000, (index) => cube(index % 70, index / 70))],
  ],
])('a tree of %s is shallow, and holds each item once', (_, boxes) => {
  const { tree, order } = buildTree(Float64Array.from(boxes.flat()));
  expect(itemsWhere(tree, () => true)).toEqual([...boxes.keys()]);
  expect([...order.toSorted()]).toEqual([...boxes.keys()]);
  expect(depthOf(tree)).toBeLessThan(32);
});

test('at the edge of the world, where single precision is good to 1 cm, a ray still finds a box that it grazes', () => {
  const far = between(9e6, 1e7);
  fc.assert(
    fc.property(far, far, between(0, 3), (x, y, size) => {
      const { tree, order } = buildTree(Float64Array.from(many(9, (index) => cube(x + 50 * index, y, 0, size)).flat()));
      const chord = new Chord();
      for (const edge of [x, x + size]) {
        chord.holdSweep({ from: [edge, y - 100, size], delta: [0, 200, 0], radius: 0 });
        const found = chord.walk(tree);
        expect([...chord.items.subarray(0, found)].map((item) => order[item])).toEqual([0]);
      }
    }),
  );
});
