import fc from 'fast-check';
import { expect, test } from 'vitest';
import { capsuleShape } from '#core/collision/shapes';
import { sweepShape } from '#core/collision/sweep';
import { worldOf } from '#core/level/level';
import { add, scale } from '#core/math/vector';
import { buildMesh } from '#core/mesh/build-mesh';
import { cornersOf, triangleCount } from '#core/mesh/mesh';
import { placer } from '#core/mesh/placement';
import { terrain } from '../../support/gltf';
import { anyRotation, between, box, vectorWithin } from '../../support/throws';
import { meshWorld, triangleShape } from '../../support/triangles';

// Hills of 1 m cells, turned so that no edge runs along an axis.
const heightAt = (x, y) => 40 * Math.sin(x / 150) * Math.cos(y / 200);
const { positions, indices } = terrain(200, 1000);
for (let at = 0; at < positions.length; at += 3) {
  const [x, y] = [0.8 * positions[at] - 0.6 * positions[at + 2], 0.6 * positions[at] + 0.8 * positions[at + 2]];
  positions.set([x, y, heightAt(x, y)], at);
}
const mesh = buildMesh({ positions, indices, owners: new Uint32Array(200), parts: [{ name: 'Hills', convex: false }] });
const shapes = Array.from({ length: triangleCount(mesh) }, (_, index) => triangleShape('', ...cornersOf(mesh, index)));

test('a short step near the ground meets what trying every triangle meets, and is clear only if it meets none', () => {
  const world = meshWorld(mesh);
  const [place, step] = [between(-600, 600), between(-30, 30)];
  const seen = { hits: 0, clear: 0 };
  fc.assert(
    fc.property(place, place, between(-10, 25), step, step, between(-15, 5), between(0, 8), (x, y, up, ...rest) => {
      const sweep = { from: [x, y, heightAt(x, y) + up], delta: rest.slice(0, 3), radius: rest[3] };
      const first = Math.min(...shapes.map((shape) => sweepShape(shape, sweep)?.fraction ?? 2));
      expect(world.sweep(sweep)?.fraction ?? 2).toBeCloseTo(first, 3);

      const points = Float64Array.of(...sweep.from, ...add(sweep.from, sweep.delta));
      const clear = world.clearSegments({
        points,
        times: [0, 1],
        segments: 1,
        radius: sweep.radius,
        acceleration: [0, 0, 0],
      });
      // After an arc has stopped there, the same sweep uses what that found.
      expect(world.sweep(sweep)?.fraction ?? 2).toBeCloseTo(first, 3);
      expect(clear === 1 && first <= 1).toBe(false);
      seen.hits += Number(first <= 1);
      seen.clear += clear;
    }),
    { numRuns: 1500 },
  );
  expect(Math.min(seen.hits, seen.clear)).toBeGreaterThan(100);
});

test('5,000 placed meshes answer as the one that is met does alone, whatever was asked before', () => {
  const meshes = Array.from({ length: 5000 }, (_, at) => ({
    mesh,
    file: '',
    position: [2000 * (at % 70), 2000 * Math.floor(at / 70), 0],
    rotation: [at % 20, 7 * at, 0],
    scale: 0.5 + (at % 5) / 10,
  }));
  const world = worldOf({ floor: false, boxes: [], meshes });
  fc.assert(
    fc.property(fc.nat(4999), between(-100, 100), between(-100, 100), between(20, 400), (at, x, y, drop) => {
      const sweep = { from: add(meshes[at].position, [x, y, drop / 2]), delta: [10, 0, -drop], radius: 5 };
      const [hit, alone] = [world, meshWorld(mesh, meshes[at])].map((one) => one.sweep(sweep));
      expect([hit?.fraction, hit?.normal]).toEqual([alone?.fraction, alone?.normal]);
    }),
  );
});

test('a long sweep meets what trying every triangle meets', () => {
  const world = meshWorld(mesh);
  const place = between(-3000, 3000);
  let hits = 0;
  fc.assert(
    fc.property(place, place, between(-300, 300), between(-300, 300), between(0, 30), (x, y, overX, overY, radius) => {
      const sweep = { from: [x, y, 90], delta: [2 * (overX - x), 2 * (overY - y), -150], radius };
      const first = Math.min(...shapes.map((shape) => sweepShape(shape, sweep)?.fraction ?? 2));
      expect(world.sweep(sweep)?.fraction ?? 2).toBeCloseTo(first, 5);
      hits += Number(first <= 1);
    }),
  );
  expect(hits).toBeGreaterThan(30);
});

test('on the seam of two boxes, the first in the level is met, whatever else the level holds', () => {
  for (const others of [0, 3, 10, 40]) {
    const rest = Array.from({ length: others }, (_, at) =>
      box([0, 300 * (at % 2 ? at + 1 : -at - 1), 0], [100, 100, 100]),
    );
    for (const side of [1, -1]) {
      const pair = [side, -side].map((way) => box([0, 50 * way, 0], [100, 100, 100]));
      const world = worldOf({ floor: false, boxes: [...pair, ...rest] });
      expect(world.sweep({ from: [-200, 0, 0], delta: [400, 0, 0], radius: 5 }).shape.name).toBe('Box 1');
    }
  }
});

test('a turned triangle with its corners in a line is met as that line', () => {
  const line = buildMesh({
    positions: Float32Array.of(-100, -100, -100, 20, 20, 20, 100, 100, 100),
    indices: Uint32Array.of(0, 1, 2),
    owners: Uint32Array.of(0),
    parts: [],
  });
  fc.assert(
    fc.property(anyRotation, vectorWithin(-300, 300), vectorWithin(-300, 300), (rotation, position, offset) => {
      const placement = { position, rotation, scale: 1.3 };
      const [from, , to] = cornersOf(line, 0).map(placer(placement));
      const sweep = { from: add(position, offset), delta: scale(offset, -2), radius: 10 };
      const expected = sweepShape(capsuleShape('', from, to, 0), sweep)?.fraction ?? 2;
      expect(meshWorld(line, placement).sweep(sweep)?.fraction ?? 2).toBeCloseTo(expected, 5);
    }),
    { numRuns: 1000 },
  );
});
