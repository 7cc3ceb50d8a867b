import fc from 'fast-check';
import { expect, test } from 'vitest';
import { axesOf, toLocal, toWorld, wrapAngle } from '#core/math/rotator';
import { cross } from '#core/math/vector';
import { expectNear, vectorWithin } from '../../support/throws';

test('positive pitch looks up, positive yaw turns to +Y, and positive roll drops the right side', () => {
  expectNear(axesOf([30, 0, 0]).forward, [Math.sqrt(3) / 2, 0, 0.5], 1e-12);
  expectNear(axesOf([0, 90, 0]).forward, [0, 1, 0], 1e-12);
  expectNear(axesOf([0, 0, 90]).right, [0, 0, -1], 1e-12);
});

test('any rotation keeps lengths and handedness', () => {
  fc.assert(
    fc.property(vectorWithin(-360, 360), vectorWithin(-100, 100), (rotation, point) => {
      const axes = axesOf(rotation);
      expectNear(cross(axes.forward, axes.right), axes.up, 1e-12);
      expectNear(toLocal(axes, toWorld(axes, point)), point, 1e-10);
    }),
  );
});

test('an angle wraps to the nearest half turn', () => {
  expect([190, -190, 725].map(wrapAngle)).toEqual([-170, 170, 5]);
});
