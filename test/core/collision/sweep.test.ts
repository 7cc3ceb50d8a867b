import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boxShape, capsuleShape, FLOOR } from '#core/collision/shapes';
import { sweepShape } from '#core/collision/sweep';
import { createWorld } from '#core/collision/world';
import { sectionOf, sideView } from '#core/level/section';
import { addScaled } from '#core/math/vector';
import { anyRotation, between, box, expectNear, vectorWithin } from '../../support/throws';
import { triangleShape } from '../../support/triangles';

const cube = boxShape('cube', box([0, 0, 0], [100, 100, 100]));
const triangle = triangleShape('triangle', [0, 0, 0], [100, 0, 0], [0, 100, 0]);
const capsule = capsuleShape('capsule', [0, 0, -50], [0, 0, 50], 30);

describe('a sphere of radius 5 meets', () => {
  test.each([
    ['a face', cube, [-100, 10, 20], [100, 0, 0], [-55, 10, 20], [-1, 0, 0]],
    ['an edge, with the rounded normal', cube, [-100, 0, 53], [100, 0, 0], [-54, 0, 53], [-0.8, 0, 0.6]],
    [
      'a corner',
      cube,
      [-100, 50 + 10 / 3, 50 + 10 / 3],
      [100, 0, 0],
      [-50 - 5 / 3, 50 + 10 / 3, 50 + 10 / 3],
      [-1 / 3, 2 / 3, 2 / 3],
    ],
    [
      'the edge of a turned box',
      boxShape('', box([0, 0, 0], [100, 100, 100], [0, 45, 0])),
      [-200, 0, 0],
      [200, 0, 0],
      [-50 * Math.SQRT2 - 5, 0, 0],
      [-1, 0, 0],
    ],
    ['the front of a triangle', triangle, [20, 20, 50], [0, 0, -100], [20, 20, 5], [0, 0, 1]],
    ['the back of a triangle', triangle, [20, 20, -50], [0, 0, 100], [20, 20, -5], [0, 0, -1]],
    ['the edge of a triangle', triangle, [50, -3, 50], [0, 0, -100], [50, -3, 4], [0, -0.6, 0.8]],
    ['the tip of a triangle', triangle, [200, 0, 3], [-200, 0, 0], [104, 0, 3], [0.8, 0, 0.6]],
    ['the side of a capsule', capsule, [-100, 21, 0], [100, 0, 0], [-28, 21, 0], [-0.8, 0.6, 0]],
    ['the cap of a capsule', capsule, [-100, 0, 71], [100, 0, 0], [-28, 0, 71], [-0.8, 0, 0.6]],
    ['the floor, a kilometre out', FLOOR, [1e5, 0, 15], [20, 0, -20], [1e5 + 10, 0, 5], [0, 0, 1]],
  ])('%s', (_name, shape, from, delta, position, normal) => {
    const hit = sweepShape(shape, { from, delta, radius: 5 });
    expectNear(addScaled(from, delta, hit.fraction), position, 1e-6);
    expectNear(hit.normal, normal, 1e-6);
  });
});

test('a sphere that clears an edge by a hair, or stops short, touches nothing', () => {
  expect(sweepShape(cube, { from: [-100, 0, 55.001], delta: [200, 0, 0], radius: 5 })).toBeNull();
  expect(sweepShape(cube, { from: [-100, 0, 0], delta: [44.99, 0, 0], radius: 5 })).toBeNull();
});

test('a sphere that touches may move along or away, but not in', () => {
  const moving = (delta) => sweepShape(FLOOR, { from: [0, 0, 5], delta, radius: 5 })?.fraction;
  expect([moving([10, 0, 0]), moving([0, 0, 1]), moving([10, 0, -0.01])]).toEqual([undefined, undefined, 0]);
});

test('a ray through a triangle never slips past it', () => {
  fc.assert(
    fc.property(between(1, 49), between(1, 49), vectorWithin(1, 500), (x, y, offset) => {
      const from = addScaled([x, y, 0], offset, 1);
      expectNear(
        sweepShape(triangle, { from, delta: offset.map((part) => -2 * part), radius: 0 })?.fraction,
        0.5,
        1e-6,
      );
    }),
  );
});

const anyShape = fc.oneof(
  fc.tuple(vectorWithin(-500, 500), vectorWithin(0, 400), anyRotation).map((parts) => boxShape('box', box(...parts))),
  fc
    .tuple(vectorWithin(-500, 500), vectorWithin(-500, 500), vectorWithin(-500, 500))
    .map((corners) => triangleShape('triangle', ...corners)),
  fc
    .tuple(vectorWithin(-500, 500), vectorWithin(-500, 500), between(1, 60))
    .map((parts) => capsuleShape('capsule', ...parts)),
);

test('the hierarchy finds what trying every shape finds', () => {
  let hits = 0;
  const sweeps = fc.record({ from: vectorWithin(-600, 600), delta: vectorWithin(-900, 900), radius: between(0, 40) });
  fc.assert(
    fc.property(fc.array(anyShape, { maxLength: 40, size: 'max' }), sweeps, (shapes, sweep) => {
      const world = createWorld(shapes);
      const first = Math.min(...shapes.map((shape) => sweepShape(shape, sweep)?.fraction ?? Infinity));
      expect(world.sweep(sweep)?.fraction ?? Infinity).toBe(first);
      const depth = Math.max(0, ...shapes.map((shape) => sweep.radius - shape.separation(sweep.from).distance));
      expectNear(world.overlap(sweep.from, sweep.radius)?.depth ?? 0, depth, 1e-6);
      if (first <= 1) hits++;
    }),
  );
  expect(hits).toBeGreaterThan(50);
});

test('a side view cuts a box where the aim passes through it, and only there', () => {
  const view = sideView([0, 100, 170], 90);
  const outline = sectionOf(box([0, 600, 50], [40, 200, 100]), view);
  expectNear(outline.flat(), [400, 0, 600, 0, 600, 100, 400, 100], 1e-9);
  expect(sectionOf(box([30, 600, 50], [40, 200, 100]), view)).toEqual([]);
});
