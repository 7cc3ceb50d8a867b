import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FLOOR } from '#core/collision/shapes';
import { createWorld } from '#core/collision/world';
import { advance, launch } from '#core/flight/flight';
import { clockOf, fly } from '#core/flight/fly';
import { movementOf } from '#core/flight/movement-fields';
import { tickEnds } from '#core/flight/trace';
import { worldOf } from '#core/level/level';
import { buildMesh } from '#core/mesh/build-mesh';
import { cornersOf, triangleCount } from '#core/mesh/mesh';
import { terrain } from '../../support/gltf';
import { anyRotation, between, box, expectNear, throwInput, vectorWithin } from '../../support/throws';
import { meshWorld, triangleShape } from '../../support/triangles';

function meshOf({ positions, indices }) {
  const parts = [{ name: 'Ground', convex: false }];
  return buildMesh({ positions, indices, owners: new Uint32Array(indices.length / 3), parts });
}

/** 30 m across, in centimetres and with Z up. */
function hills(triangles) {
  const { positions, indices } = terrain(triangles, 30, 1.5);
  return meshOf({ indices, positions: positions.map((_, at) => 100 * positions[at + [0, 1, -1][at % 3]]) });
}

const HILLS = hills(2000);
const soup = fc
  .array(vectorWithin(-700, 700), { minLength: 60, maxLength: 60 })
  .map((corners) =>
    meshOf({ positions: Float32Array.from(corners.flat()), indices: Uint32Array.from(corners.keys()) }),
  );
const placed = (mesh, position = [0, 0, 0], rotation = [0, 0, 0], scale = 1) => ({
  mesh,
  position,
  rotation,
  scale,
  file: 'a.glb',
});
const boxes = fc.array(
  fc.tuple(vectorWithin(-700, 700), vectorWithin(1, 700), anyRotation).map((parts) => box(...parts)),
  { minLength: 4, maxLength: 12 },
);

const LEVELS = {
  boxes: boxes.map((boxes) => ({ floor: true, boxes })),
  'a terrain': fc.constant({ floor: false, boxes: [], meshes: [placed(HILLS)] }),
  'placed meshes among boxes': fc
    .tuple(boxes, soup, vectorWithin(-200, 200), anyRotation, between(0.3, 2))
    .map(([boxes, mesh, ...placement]) => ({
      floor: true,
      boxes,
      meshes: [placed(mesh), placed(HILLS, ...placement)],
    })),
};
const WAYS = {
  bouncing: fc.record({ bounciness: between(0.3, 1.1), friction: between(0, 0.5), maxBounces: fc.nat(8) }),
  sliding: fc.record({ bounciness: between(0, 0.05), friction: between(0, 0.2) }),
  sticky: fc.constant({ bounces: false }),
};
const anyThrow = fc.record({
  radius: fc.oneof(fc.constant(0), between(1, 30), between(1, 30)),
  forces: fc.oneof(
    fc.constantFrom([[0, 0, -980]], [[0, 0, 0]]),
    between(-3000, 1000).map((pull) => [[0, 0, pull]]),
    vectorWithin(-1500, 1500).map((wind) => [[0, 0, -980], wind]),
    fc
      .tuple(between(-3000, 1000), between(0, 5), between(0, 0.01))
      .map(([pull, linear, quadratic]) => [[0, 0, pull], { linear, quadratic }]),
    between(0, 1e-3).map((quadratic) => [[0, 0, -980], { linear: 0, quadratic }]),
    between(0, 3).map((drag) => [[0, 0, -980], ({ velocity }) => velocity.map((part) => -drag * part)]),
  ),
  maxSpeed: fc.oneof(fc.constant(0), between(200, 2000)),
  from: fc.tuple(between(-500, 500), between(-500, 500), between(100, 400)),
  velocity: vectorWithin(-1200, 1200),
  duration: between(0, 3),
  tickRate: fc.constantFrom(10, 20, 30, 60, 144),
});
const FRAG = movementOf(throwInput().assets.grenade, 980);

describe.each(Object.keys(LEVELS))('on %s', (name) => {
  test.each(Object.keys(WAYS))('a %s flight that looks ahead is the stepped one, to the last bit', (way) => {
    let contacts = 0;
    fc.assert(
      fc.property(
        LEVELS[name],
        WAYS[way],
        anyThrow,
        (level, bounce, { from, velocity, duration, tickRate, ...rest }) => {
          const [stepped, traced, bare] = [0, 1, 2].map(() =>
            launch({ ...FRAG, ...bounce, ...rest }, worldOf(level), from, velocity),
          );
          const [steps, samples, start] = [[], [], stepped.position];
          for (const end of tickEnds(duration, tickRate)) {
            if (stepped.rest) break;
            advance(stepped, end);
            steps.push({ t: stepped.t, position: stepped.position, velocity: stepped.velocity });
          }
          const highest = Math.max(start[2], ...steps.map(({ position }) => position[2]));
          const clock = clockOf(duration, tickRate);
          const half = clock.ticks >> 1;
          expect([
            fly(traced, clock, 0, clock.ticks, samples),
            Math.max(fly(bare, clock, 0, half), fly(bare, clock, half, clock.ticks)),
          ]).toEqual([highest, highest]);
          // As text, which holds every digit and is far quicker to compare.
          const [expected, ...flown] = [stepped, traced, bare].map((flight) =>
            JSON.stringify({ ...flight, world: null }),
          );
          expect([JSON.stringify(samples), ...flown]).toEqual([JSON.stringify(steps), expected, expected]);
          contacts += stepped.contacts.length;
        },
      ),
    );
    expect(contacts).toBeGreaterThan(50);
  });
});

test.each([
  [{}, [100, 0, 510], 1e-6],
  [{ LinearDrag: 1 }, [100 * (1 - 1 / Math.E), 0, 1000 - 980 / Math.E], 0.1],
])('a flight in the open asks for no sweep, with %j', (values, end, tolerance) => {
  const world = Object.assign(createWorld([], [FLOOR]), { sweep: () => expect.unreachable() });
  const flight = launch(movementOf(throwInput(values).assets.grenade, 980), world, [0, 0, 1000], [100, 0, 0]);
  fly(flight, clockOf(1, 60), 0, 60);
  expectNear(flight.position, end, tolerance);
});

test('a short sweep near a terrain meets what trying every triangle does', () => {
  const triangles = Array.from({ length: triangleCount(HILLS) }, (_, at) =>
    triangleShape('Ground', ...cornersOf(HILLS, at)),
  );
  const [quick, plain] = [meshWorld(HILLS), createWorld(triangles)];
  let hits = 0;
  fc.assert(
    fc.property(
      between(-1550, 1550),
      between(-1550, 1550),
      between(-20, 60),
      vectorWithin(-80, 80),
      between(0, 30),
      (x, y, above, delta, radius) => {
        const from = [x, y, 150 * Math.sin(x / 300) * Math.cos(y / 400) + above];
        const [found, expected] = [quick, plain].map((world) => world.sweep({ from, delta, radius }));
        expectNear(found?.fraction ?? 2, expected?.fraction ?? 2, 1e-6);
        if (expected?.fraction > 0) expectNear(found.normal, expected.normal, 1e-3);
        expect(quick.overlap(from, radius)?.depth).toBe(plain.overlap(from, radius)?.depth);
        hits += Number(expected !== null);
      },
    ),
  );
  expect(hits).toBeGreaterThan(40);
});

test('a throw far over its speed limit meets a post at the corner where it is slowed', () => {
  const world = worldOf({ floor: false, boxes: [box([1010, 0, -3], [4, 4, 4])] });
  const flight = launch({ ...FRAG, radius: 1, maxSpeed: 100 }, world, [0, 0, 0], [119_900, 0, 0]);
  fly(flight, clockOf(0.5, 60), 0, 30);
  expect(flight.contacts[0]?.surface).toBe('Box 1');
});
