import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boxCorners } from '#core/collision/shapes';
import { defaultsOf } from '#core/fields/field';
import { isCapsuleFree } from '#core/level/capsule';
import { CHARACTER } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { placeWalker, walk } from '#core/level/walker';
import { walkerFields } from '#core/level/walker-fields';
import { axesOf } from '#core/math/rotator';
import { distance, subtract } from '#core/math/vector';
import { buildMesh } from '#core/mesh/build-mesh';
import { CUBE } from '../../support/gltf';
import { anyRotation, between, box, expectNear, wallAt } from '../../support/throws';

const RULES = defaultsOf(walkerFields);
const GROUND = box([0, 0, -50], [400_000, 400_000, 100]);

/** The same solids as hollow triangles. */
function asMesh(boxes) {
  const all = [GROUND, ...boxes];
  const mesh = buildMesh({
    positions: Float32Array.from(all.flatMap(boxCorners).flat()),
    indices: Uint32Array.from(all.flatMap((_, index) => CUBE.indices.map((corner) => 8 * index + corner))),
    owners: new Uint32Array(12 * all.length),
    parts: [{ name: '', convex: false }],
  });
  return { floor: false, boxes: [], meshes: [{ mesh, file: '', position: [0, 0, 0], rotation: [0, 0, 0], scale: 1 }] };
}

/** Each leg is a heading, or null to stand, a number of ticks, and whether it starts with a jump. */
function follow(world, legs, { from = [0, 0, 88], rules = RULES, tickRate = 60 } = {}) {
  const way = [placeWalker(world, from, rules)];
  for (const [yaw, ticks, jumps] of legs) {
    const heading = yaw === null ? [0, 0, 0] : axesOf([0, yaw, 0]).forward;
    for (let tick = 0; tick < ticks; tick++)
      way.push(walk(world, way.at(-1), { heading, jumps: jumps && tick === 0 }, rules, 1 / tickRate));
  }
  return way;
}

const ramp = (angle) => box([300, 0, -10 / Math.cos((angle * Math.PI) / 180)], [3000, 2000, 20], [angle, 0, 0]);
const highest = (way) => Math.max(...way.map(({ center }) => center[2])) - 88;

describe.each([
  ['boxes', (boxes) => worldOf({ floor: true, boxes })],
  ['a mesh', (boxes) => worldOf(asMesh(boxes))],
])('among %s', (_name, worldWith) => {
  const endOf = (boxes, ...rest) => follow(worldWith(boxes), ...rest).at(-1);

  test('it speeds up and brakes at 2,048 cm/s², and walks at 600 cm/s', () => {
    const way = follow(worldWith([]), [
      [0, 60],
      [null, 60],
    ]);
    expectNear(way[60].center, [600 - 600 ** 2 / 4096, 0, 88], 0.5);
    expectNear(way.at(-1).center, [600, 0, 88], 0.5);
  });

  test.each([30, 60, 240])('a jump is 90 cm high at %i Hz', (tickRate) => {
    const way = follow(worldWith([]), [[null, tickRate, true]], { tickRate });
    expect([highest(way), way.at(-1).ground]).toEqual([expect.closeTo(90, 0), expect.closeTo(0)]);
  });

  test.each([
    [10, 600, true],
    [45, 600, true],
    [45, 30, true],
    [46, 600, false],
    [46, 30, false],
    [80, 1500, false],
  ])('a step of %i cm at %i cm/s is climbed: %s', (height, walkSpeed, climbs) => {
    const { center } = endOf([box([5050, 0, height / 2], [10_000, 1000, height])], [[0, 180]], {
      rules: { ...RULES, walkSpeed },
    });
    expect(center[2]).toBeCloseTo(88 + (climbs ? height : 0), 0);
    expect(center[0] > 50).toBe(climbs);
  });

  test('it takes stairs up and down at full speed, and never leaves them', () => {
    const stairs = Array.from({ length: 10 }, (_, step) =>
      box([1200 + 15 * step, 0, 9 + 18 * step], [2000 - 30 * step, 400, 18]),
    );
    const way = follow(worldWith(stairs), [
      [0, 90],
      [180, 150],
    ]);
    expectNear(way[90].center, [812, 0, 268], 10);
    expect(way.filter(({ ground }) => ground === null)).toEqual([]);
    expect(way.at(-1).center[2]).toBeCloseTo(88, 0);
  });

  test('it walks up 44 degrees, and no amount of jumping climbs 50', () => {
    expect(endOf([ramp(44)], [[0, 120]]).center[0]).toBeCloseTo(1112, -1);
    expect(highest(follow(worldWith([ramp(50)]), Array(20).fill([0, 30, true])))).toBeLessThan(100);
  });

  test('it slides along a wall, and stops in a corner', () => {
    const way = follow(worldWith([wallAt(200), box([0, 950, 200], [4000, 100, 400])]), [[45, 300]]);
    expect(way[120].center[1] - way[60].center[1]).toBeCloseTo(600 * Math.SQRT1_2, -1);
    expectNear(way.at(-1).center, [166, 866, 88], 0.5);
  });

  test('a beam at any height of its body stops it, and a ceiling ends a jump', () => {
    for (const height of [60, 97, 130, 170])
      expect(endOf([box([300, 0, height], [2, 1000, 2])], [[0, 120]]).center[0]).toBeLessThan(290);
    expect(highest(follow(worldWith([box([0, 0, 210], [1000, 1000, 20])]), [[null, 60, true]]))).toBeLessThanOrEqual(
      24,
    );
  });

  test('it jumps onto a crate, and falls off its far side', () => {
    const way = follow(worldWith([box([600, 0, 40], [400, 400, 80])]), [
      [0, 30],
      [0, 120, true],
    ]);
    expect(way.some(({ ground }) => Math.abs(ground - 80) < 0.1)).toBe(true);
    expect(way.at(-1).ground).toBeCloseTo(0);
  });

  test('it jumps out of a crease between two steep faces', () => {
    const faces = [-1, 1].map((side) => box([side * 40, 0, 100], [160, 2000, 4], [side * 60, 0, 0]));
    const way = follow(
      worldWith(faces),
      [
        [null, 90],
        [0, 60, true],
        [0, 60, true],
      ],
      { from: [0, 0, 400] },
    );
    expect([way[90].ground, way[90].isWedged]).toEqual([null, true]);
    expect(way.at(-1).center[0]).toBeGreaterThan(100);
  });

  test('one that starts sunk in the floor or in a wall is put beside it', () => {
    const world = worldWith([box([0, 0, 200], [20, 1000, 400])]);
    for (const from of [
      [300, 0, 20],
      [5, 0, 88],
    ]) {
      const { center } = follow(world, [[null, 60]], { from }).at(-1);
      expect([isCapsuleFree(world, center, CHARACTER), center[2]]).toEqual([true, expect.closeTo(88, 0)]);
      expect(distance(center, from)).toBeLessThan(100);
    }
  });

  const place = between(-500, 500);
  const size = between(1, 500);
  const solid = fc
    .tuple(fc.tuple(place, place, between(-50, 250)), fc.tuple(size, size, size), anyRotation)
    .map((parts) => box(...parts));
  const leg = fc.tuple(between(-180, 180), fc.integer({ min: 5, max: 40 }), fc.boolean());

  test('whatever it does in any clutter, it is never inside a solid, never passes through one, and can always move on', () => {
    const seen = { hindered: 0, aloft: 0 };
    fc.assert(
      fc.property(
        fc.array(solid, { minLength: 4, maxLength: 14 }),
        fc.array(leg, { minLength: 4, maxLength: 8 }),
        fc.constantFrom(10, 30, 60),
        fc.constantFrom(200, 600, 3000),
        (boxes, legs, tickRate, walkSpeed) => {
          const [world, solids] = [worldWith(boxes), worldOf({ floor: true, boxes })];
          const options = { from: [0, 0, 900], rules: { ...RULES, walkSpeed }, tickRate };
          const way = follow(world, [[null, 2 * tickRate], ...legs, [null, tickRate]], options);
          // A mesh's corners are in single precision.
          const thinner = { radius: 33.9, halfHeight: 87.9 };
          const faults = way.filter(({ center }, tick) => {
            const from = way[tick - 1]?.center ?? center;
            // A long tick may go round a corner, so only a short one is taken as a straight line.
            const crosses =
              distance(from, center) < 60 && solids.sweep({ from, delta: subtract(center, from), radius: 0 });
            return crosses || !isCapsuleFree(solids, center, thinner);
          });
          expect(faults).toEqual([]);
          const { center, ground } = way.at(-1);
          const escapes = [0, 45, 90, 135, 180, 225, 270, 315].some((yaw) =>
            follow(
              world,
              [
                [yaw, 10],
                [yaw, 20, true],
              ],
              { ...options, from: center },
            ).some((later) => distance(later.center, center) > 10),
          );
          expect(escapes).toBe(true);
          seen.aloft += Number(ground > 20);
          seen.hindered += Number(
            way.some((one) => !isCapsuleFree(solids, one.center, { radius: 35, halfHeight: 60 })),
          );
        },
      ),
      { numRuns: Number(process.env.RUNS ?? 60) },
    );
    expect(Math.min(seen.hindered, seen.aloft)).toBeGreaterThan(0);
  });
});
