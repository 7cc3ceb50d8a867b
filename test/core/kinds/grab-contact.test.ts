import { describe, expect, test } from 'vitest';
import { aimTo, simulateGrab } from '../../support/grabs';
import { wallAt } from '../../support/throws';

const SHAPES = {
  cube: { Size: [20, 20, 20] },
  sphere: { Shape: 'Sphere', Size: [20, 20, 20] },
  capsule: { Shape: 'Capsule', Size: [10, 10, 60] },
  beam: { Size: [60, 20, 20] },
  plate: { Size: [4, 30, 30] },
};

describe.each([30, 60, 240])('at %d ticks a second', (tickRate) => {
  test.each(Object.keys(SHAPES))('a %s that is pressed on a wall stays within 1 cm of it', (shape) => {
    for (const MassKg of [1, 12.5, 50]) {
      const setup = { ...aimTo([140, 0, 100], 0.1), tickRate, duration: 1 };
      const { samples } = simulateGrab({}, { ...SHAPES[shape], MassKg }, setup, { boxes: [wallAt(50)] });
      const gaps = samples.map(({ position }) => 50 - SHAPES[shape].Size[0] / 2 - position[0]);
      const touch = gaps.findIndex((gap) => gap < 0.5);
      expect(touch).toBeGreaterThan(0);
      expect(Math.max(...gaps.slice(touch).map(Math.abs))).toBeLessThan(1);
    }
  });
});

test('an object bounces again once it is let go', () => {
  const heights = simulateGrab({}, { Shape: 'Sphere' }, { releaseTime: 0.1 }).samples.map(
    ({ position }) => position[2],
  );
  expect(Math.max(...heights.slice(heights.findIndex((height) => height < 12)))).toBeGreaterThan(14);
});
