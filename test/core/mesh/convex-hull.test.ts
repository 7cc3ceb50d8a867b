import { expect, test } from 'vitest';
import { cross, dot, length, subtract, type Vector } from '#core/math/vector';
import { convexHull } from '#core/mesh/convex-hull';

function measure(points: Vector[]) {
  const corners = convexHull(points).map((index) => points[index]);
  const triangles = corners.flatMap((a, at) => (at % 3 === 0 ? [[a, corners[at + 1], corners[at + 2]]] : []));
  return {
    area: triangles.reduce((sum, [a, b, c]) => sum + length(cross(subtract(b, a), subtract(c, a))) / 2, 0),
    volume: triangles.reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0),
  };
}

const STEPS = [0, 1, 2, 3, 4];

test('a hull is closed and faces outward, though its points repeat, share planes and are off by rounding', () => {
  const grid = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vector => [25 * x, 50 * y, 5 * z])));
  const rounded = grid.map(([x, y, z], index): Vector => [x + 1e-6 * Math.sin(index), y + 1e-6 * Math.cos(index), z]);
  const { area, volume } = measure([...rounded, ...grid]);
  expect(area).toBeCloseTo(2 * (100 * 200 + 100 * 20 + 200 * 20), 1);
  expect(volume).toBeCloseTo(100 * 200 * 20, 0);
});

test('flat points give their outline once, and a line gives nothing', () => {
  expect(measure(STEPS.flatMap((x) => STEPS.map((y): Vector => [x, y, 7]))).area).toBeCloseTo(16);
  expect(convexHull(STEPS.map((x) => [x, 2 * x, 0]))).toEqual([]);
});
