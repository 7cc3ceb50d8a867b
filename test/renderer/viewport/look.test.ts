import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { axesOf } from '#core/math/rotator';
import { holds } from '../../../renderer/scene/label-layout';
import { reactionTo } from '../../../renderer/scene/reactions';
import { boxesHiding, countHidden } from '../../../renderer/scene/sight';
import { sideThatSees } from '../../../renderer/viewport/framing';
import { insetFrame } from '../../../renderer/viewport/inset';
import { between, box } from '../../support/throws';

describe('what hides the action', () => {
  const wall = (x, more = {}) => ({ ...box([x, 0, 150], [20, 600, 300]), ...more });
  const level = { floor: true, boxes: [wall(-500), wall(500), wall(900), wall(700, { seeThrough: true })] };
  const sights = [{ spot: [0, 0, 100], radius: 50 }];

  test('is every opaque box between it and the eye, and none behind it', () => {
    expect(boxesHiding(level, sights, () => [2000, 0, 100]).sort()).toEqual([1, 2]);
    expect(boxesHiding(level, sights, () => [800, 0, 100])).toEqual([1]);
  });

  test('is nothing from above the walls', () => {
    expect([100, 5000].map((height) => countHidden(level, sights, () => [2000, 0, height]))).toEqual([1, 0]);
  });
});

describe('the opening side', () => {
  const preferred = [-20, 0, 0];

  test('is the preferred one while that sees everything', () => {
    expect(sideThatSees(preferred, () => ({ hidden: 0, distance: 1000 }))).toEqual(preferred);
  });

  test('goes round a wall', () => {
    const [, yaw] = sideThatSees(preferred, ([, round]) => ({ hidden: round > 100 ? 0 : 1, distance: 1000 }));
    expect(yaw).toBeGreaterThan(100);
  });

  test('does not make the action tiny to show a little more of it', () => {
    const prospect = ([, round]) => (round > 100 ? { hidden: 0, distance: 3000 } : { hidden: 0.1, distance: 1000 });
    expect(sideThatSees(preferred, prospect)).toEqual(preferred);
  });
});

test('a dummy stands until it is hit, then falls away from a fatal hit and recovers from another', () => {
  const angles = (isFatal) => [0, 0.1, 5].map((since) => reactionTo(since, [0, 1, 0], isFatal).tilt?.angle ?? 0);
  expect(angles(true).map(Math.sign)).toEqual([0, 1, 1]);
  expect(angles(false).map(Math.sign)).toEqual([0, 1, 0]);
  expect(reactionTo(5, [0, 1, 0], true).tilt).toEqual({ angle: 90, yaw: 90 });
});

describe('the inset', () => {
  const frame = { x: 0, y: 0, width: 800, height: 500 };
  /** Seen from above, with one pixel for each cm. */
  const lens = { axes: axesOf([-90, -90, 0]), project: ([x, y]) => ({ x, y }) };
  const insetFor = (center, radius, from) => insetFrame({ lens, frame }, { center, radius }, from, []);

  test('is left out where the blast is large already', () => {
    expect([20, 120].map((radius) => insetFor([400, 100, 0], radius, [100, 100, 0]) !== null)).toEqual([true, false]);
  });

  test('never covers the blast or the thrower', () => {
    const spot = fc.tuple(between(0, 800), between(0, 500), fc.constant(0));
    fc.assert(
      fc.property(spot, spot, (center, from) => {
        const inset = insetFor(center, 20, from);
        expect([center, from].filter((one) => inset && holds(inset, lens.project(one)))).toEqual([]);
      }),
    );
  });
});
