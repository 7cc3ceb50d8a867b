import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boundsOf, boxCorners } from '#core/collision/shapes';
import { worldOf } from '#core/level/level';
import { groundAlong } from '#core/level/pieces';
import { coverAt, cutDoorway, roomAt, stairsAt, unusedName } from '#core/level/stamps';
import { axesOf } from '#core/math/rotator';
import { addScaled, scale, unit } from '#core/math/vector';

const ORIGIN = { at: [0, 0, 0], quarterTurns: 0 };
const DOOR = { width: 140, height: 230 };
const wallOf = (size, rotation = [0, 0, 0]) => ({
  name: 'Wall',
  center: [500, 0, size[2] / 2],
  size,
  rotation,
  seeThrough: false,
});
const volumeOf = (boxes) => boxes.reduce((sum, { size: [x, y, z] }) => sum + x * y * z, 0);
const hitIn = (boxes, from, delta, radius = 0) => worldOf({ floor: false, boxes }).sweep({ from, delta, radius });

/** Two faces can lie in one plane, face one way and cover each other only where their boxes overlap. */
function overlapsAmong(boxes) {
  const bounds = boxes.map((box) => boundsOf(boxCorners(box)));
  const overlap = (a, b) =>
    [0, 1, 2].every((axis) => Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]) > 1e-6);
  return bounds.flatMap((a, index) => bounds.slice(index + 1).filter((b) => overlap(a, b)));
}

test.each([roomAt, stairsAt, coverAt])('no two boxes of %o overlap, and all stand on or above the site', (stamp) => {
  const length = fc.integer({ min: 10, max: 900 });
  fc.assert(
    fc.property(
      fc.record({ width: length, depth: length, height: length }),
      fc.integer({ min: -2, max: 2 }),
      (extent, quarterTurns) => {
        const boxes = stamp({ at: [130, -70, 108], quarterTurns }, 'It', extent);
        expect(overlapsAmong(boxes)).toEqual([]);
        expect(boundsOf(boxes.flatMap(boxCorners)).min[2]).toBeCloseTo(108);
      },
    ),
  );
});

test('a room is closed, and has its extent inside', () => {
  const room = roomAt({ ...ORIGIN, quarterTurns: 1 }, 'Room', { width: 400, depth: 800, height: 300 });
  const reach = (direction) => 1000 * hitIn(room, [0, 0, 100], scale(direction, 1000)).fraction;
  expect(
    [
      [1, 0, 0],
      [0, -1, 0],
      [0, 0, 1],
    ]
      .map(reach)
      .map(Math.round),
  ).toEqual([200, 400, 200]);
  for (let yaw = 0; yaw < 360; yaw += 3) expect(reach(axesOf([20, yaw, 0]).forward)).toBeLessThan(1000);
});

test('stairs rise away from the site to their height, by at most 18 cm a step', () => {
  const steps = stairsAt({ ...ORIGIN, quarterTurns: 2 }, 'Stairs', { width: 200, depth: 300, height: 100 });
  expect(steps.map(({ size }) => size[2])).toEqual([16.7, 33.3, 50, 66.7, 83.3, 100]);
  expect(steps.map(({ center }) => center[0])).toEqual([-25, -75, -125, -175, -225, -275]);
});

describe('a doorway', () => {
  test.each([0, 30, 90])('lets a ball through a wall that is turned by %d°, and takes only its own volume', (yaw) => {
    const wall = wallOf([20, 600, 300], [0, yaw, 0]);
    const { forward, right } = axesOf(wall.rotation);
    const spot = addScaled(wall.center, right, 100);
    const parts = cutDoorway(wall, spot, DOOR).value;
    expect(hitIn(parts, addScaled(spot, forward, -200), scale(forward, 400), 65)).toBeNull();
    expect(volumeOf([wall]) - volumeOf(parts)).toBeCloseTo(20 * 140 * 230);
  });

  test('stays within its wall, and its parts do not overlap', () => {
    fc.assert(
      fc.property(fc.integer({ min: 141, max: 900 }), fc.integer({ min: -900, max: 1900 }), (length, x) => {
        const wall = wallOf([length, 20, 300]);
        const parts = cutDoorway(wall, [x, 0, 0], DOOR).value;
        expect(overlapsAmong(parts)).toEqual([]);
        expect(volumeOf([wall]) - volumeOf(parts)).toBeCloseTo(20 * 140 * 230);
      }),
    );
  });

  test('leaves no lintel in a low wall', () => {
    expect(cutDoorway(wallOf([20, 600, 110]), [500, 0, 0], DOOR).value.map(({ name }) => name)).toEqual([
      'Wall',
      'Wall past the door',
    ]);
  });

  test.each([
    [wallOf([20, 100, 300]), 'only 1.00 m long'],
    [wallOf([600, 600, 20]), 'not a wall'],
    [wallOf([20, 600, 300], [10, 0, 0]), 'tilted'],
  ])('is refused with a reason (%#)', (wall, reason) =>
    expect(cutDoorway(wall, [0, 0, 0], DOOR).error).toContain(reason),
  );
});

test('a stamp takes the next free number', () => {
  expect(unusedName('Room', [{ name: 'Room 2 ceiling' }, { name: 'Room service' }, { name: 'Cover 7' }])).toBe(
    'Room 3',
  );
});

test.each([
  ['the floor', [0, 0, 100], [1, 0, -1], [100, 0, 0]],
  ['the top of a box', [500, 0, 900], [0, 0, -1], [500, 0, 300]],
  ['the foot of a wall', [0, 0, 100], [1, 0, 0], [489, 0, 0]],
  ['the action, when looking level', [0, 900, 100], [1, 0, 0], [2000, 900, 0]],
])('a line of sight points at %s', (_, from, direction, spot) => {
  const level = { floor: true, boxes: [wallOf([20, 600, 300])] };
  expect(
    groundAlong(level, { from, direction: unit(direction) }, [2000, 0, 0]).map((value) => Math.round(value) + 0),
  ).toEqual(spot);
});
