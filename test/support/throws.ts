import fc from 'fast-check';
import { expect } from 'vitest';
import { defaultsOf } from '#core/fields/field';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { throwScenario } from '#core/kinds/grenade/throw';
import { throwSetup } from '#core/kinds/grenade/throw-setup';

export const box = (center, size, rotation = [0, 0, 0], name = '') => ({
  name,
  center,
  size,
  rotation,
  seeThrough: false,
});

/** A wall whose near face is at `x`. */
export const wallAt = (x, name = 'Wall') => box([x + 50, 0, 500], [100, 4000, 1000], [0, 0, 0], name);

export const throwInput = (values = {}, setup = {}, level = {}) => ({
  assets: { grenade: { ...defaultsOf(grenadeFields), ...values } },
  setup: {
    ...defaultsOf(throwSetup),
    ...setup,
    dummies: (setup.dummies ?? []).map((dummy) => ({ ...defaultsOf(throwSetup.dummies.item), ...dummy })),
  },
  level: { floor: true, boxes: [], ...level },
});

export function simulateThrow(...input) {
  const { trace, ...rest } = throwScenario.simulate(throwInput(...input));
  return { ...trace, ...rest };
}

export function expectNear(actual, expected, tolerance) {
  const [a, b] = [[actual].flat(), [expected].flat()];
  expect(a).toHaveLength(b.length);
  expect(
    Math.hypot(...a.map((value, index) => (value ?? Number.NaN) - b[index])),
    `${actual} against ${expected}`,
  ).toBeLessThanOrEqual(tolerance);
}

/** Evenly spread, where `fc.double` would crowd around zero. */
export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 100_000 })).map((step) => min + ((max - min) * step) / 100_000);

export const vectorWithin = (min, max) => fc.tuple(between(min, max), between(min, max), between(min, max));

export const anyRotation = fc.oneof(fc.constant([0, 0, 0]), vectorWithin(-180, 180));
