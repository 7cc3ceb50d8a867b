import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundRoute, createRoute } from '#core/collision/route';
import { sweepShape } from '#core/collision/sweep';
import { add } from '#core/math/vector';
import { buildMesh } from '#core/mesh/build-mesh';
import { cornersOf, triangleCount } from '#core/mesh/mesh';
import { meshWorld } from '#core/mesh/mesh-world';
import { terrain } from '../../support/gltf';
import { between } from '../../support/throws';
import { triangleShape } from '../../support/triangles';

// Hills of 1 m cells, turned so that no edge runs along a column's side.
const heightAt = (x, y) => 40 * Math.sin(x / 150) * Math.cos(y / 200);
const { positions, indices } = terrain(200, 1000);
for (let at = 0; at < positions.length; at += 3) {
  const [x, y] = [0.8 * positions[at] - 0.6 * positions[at + 2], 0.6 * positions[at] + 0.8 * positions[at + 2]];
  positions.set([x, y, heightAt(x, y)], at);
}
const mesh = buildMesh({ positions, indices, owners: new Uint32Array(200), parts: [{ name: 'Hills', convex: false }] });
const shapes = Array.from({ length: triangleCount(mesh) }, (_, index) => triangleShape('', ...cornersOf(mesh, index)));

test('a short step near the ground meets what trying every triangle meets, and is clear only if it meets none', () => {
  const [world, route] = [meshWorld(mesh, ''), createRoute(1)];
  const [place, step] = [between(-600, 600), between(-30, 30)];
  const seen = { hits: 0, clear: 0 };
  fc.assert(
    fc.property(place, place, between(-10, 25), step, step, between(-15, 5), between(0, 8), (x, y, up, ...rest) => {
      const sweep = { from: [x, y, heightAt(x, y) + up], delta: rest.slice(0, 3), radius: rest[3] };
      const first = Math.min(...shapes.map((shape) => sweepShape(shape, sweep)?.fraction ?? 2));
      expect(world.sweep(sweep)?.fraction ?? 2).toBeCloseTo(first, 3);

      route.points.set([...sweep.from, ...add(sweep.from, sweep.delta)]);
      route.radius = sweep.radius;
      boundRoute(route, 1);
      const clear = world.clearSegments(route, 1);
      expect(clear === 1 && first <= 1).toBe(false);
      seen.hits += Number(first <= 1);
      seen.clear += clear;
    }),
    { numRuns: 1500 },
  );
  expect(Math.min(seen.hits, seen.clear)).toBeGreaterThan(100);
});
