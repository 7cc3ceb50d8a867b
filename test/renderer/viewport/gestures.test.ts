import { expect, test } from 'vitest';
import { movedOverGround } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { patternGrips } from '../../../renderer/features/volley/pattern-grips';
import { createNotchCounter } from '../../../renderer/ui/wheel';
import { volleyInput } from '../../support/volleys';

const notchesOf = (deltas, deltaMode = 0) => {
  const count = createNotchCounter();
  return deltas.reduce((sum, deltaY) => sum + count({ deltaY, deltaMode }), 0);
};

test('a mouse wheel’s notch is one notch, and a trackpad’s small events add up to one', () => {
  expect([notchesOf([100, 100]), notchesOf([-53]), notchesOf([120]), notchesOf([3], 1)]).toEqual([2, -1, 1, 1]);
  expect([notchesOf(Array(10).fill(4)), notchesOf(Array(30).fill(4)), notchesOf([5, 45, 45, 5])]).toEqual([0, 1, 1]);
});

test('a figure that is dragged keeps its height above the ground, also onto a step', () => {
  const world = worldOf({ floor: true, boxes: [{ center: [500, 0, 20], size: [100, 100, 40], rotation: [0, 0, 0] }] });
  expect(movedOverGround(world, [0, 0, 36.25], 200, 0)).toEqual([200, 0, 36.25]);
  expect(movedOverGround(world, [0, 0, 236], 500, 0)).toEqual([500, 0, 276]);
});

test.each([
  [{ Pattern: 'Fan', AnglePerProjectile: 30, MaxArc: 60 }, 'AnglePerProjectile', 30, 5],
  [{ Pattern: 'Parallel', SpacingPerProjectile: 900, MaxWidth: 400 }, 'SpacingPerProjectile', 900, 88],
])('dragging a capped spread outward changes nothing, and inward narrows it: %j', (values, key, outward, inward) => {
  const input = volleyInput({ Count: 5, ...values });
  const grip = patternGrips(input).find(({ field }) => field === key);
  const [x, y, z] = input.setup.origin;
  expect([grip.valueAt([x + 1000, y + 1000, z]), grip.valueAt([x + 1000, y + 176, z])]).toEqual([outward, inward]);
});
