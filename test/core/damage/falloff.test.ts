import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  damageAt,
  damageForKillRadius,
  falloffPoints,
  hurtRadius,
  killRadius,
  lethalBands,
} from '#core/damage/falloff';
import { curveAt } from '#core/math/curve';
import { between, expectNear } from '../../support/throws';

const blast = (values) => ({ damage: 200, inner: 200, outer: 1000, minimum: 0, exponent: 1, ...values });

test('damage is full within the inner radius, a power down to the minimum, and nothing from the outer on', () => {
  const falloff = blast({ minimum: 20, exponent: 2 });
  expectNear(
    [200, 600, 999.999, 1000].map((range) => damageAt(falloff, range)),
    [200, 65, 20, 0],
    1e-6,
  );
  expectNear(killRadius(falloff, 100), 1400 / 3, 1e-6);
});

test('a curve replaces the power, and still runs from the minimum', () =>
  expect(
    damageAt(
      blast({
        minimum: 100,
        exponent: 5,
        curve: [
          [0, 1],
          [1, 0],
        ],
      }),
      600,
    ),
  ).toBe(150));

test('a lethal minimum, or an exponent of 0, kills out to the edge', () =>
  expect([{ minimum: 100 }, { exponent: 0 }].map((values) => killRadius(blast(values), 100))).toEqual([1000, 1000]));

test('a curve that dips kills in two bands, and the kill radius is the far edge', () => {
  const falloff = blast({
    curve: [
      [0, 1],
      [0.25, 0],
      [0.5, 1],
      [0.75, 0],
    ],
  });
  expect(lethalBands(falloff, 100)).toEqual([
    [0, 300],
    [500, 700],
  ]);
  expect([killRadius(falloff, 100), hurtRadius(falloff)]).toEqual([700, 800]);
});

test('a high power still hurts out to the outer radius', () => expect(hurtRadius(blast({ exponent: 100 }))).toBe(1000));

const anyShape = fc.record({
  mode: fc.constantFrom('linear', 'cubic', 'constant'),
  arrive: between(-6, 6),
  leave: between(-6, 6),
});
const anyCurve = fc
  .uniqueArray(fc.tuple(fc.nat(10), between(0, 1.5), anyShape), { selector: ([x]) => x, maxLength: 5 })
  .map((keys) => keys.map(([x, ...rest]) => [x / 10, ...rest]).sort(([a], [b]) => a - b));
const anyFalloff = fc.record({ minimum: between(0, 250), exponent: between(0.5, 8), curve: anyCurve }).map(blast);
/** Clear of every key, where a constant stretch steps. */
const RANGES = Array.from({ length: 130 }, (_, step) => 4 + 8 * step);

test('the lethal bands hold exactly the distances that kill', () => {
  fc.assert(
    fc.property(anyFalloff, between(1, 300), (falloff, health) => {
      const bands = lethalBands(falloff, health);
      const clear = RANGES.filter((range) => Math.abs(damageAt(falloff, range) - health) > 1e-6);
      expect(clear.filter((range) => bands.some(([from, to]) => range >= from && range <= to))).toEqual(
        clear.filter((range) => damageAt(falloff, range) > health),
      );
    }),
  );
});

test('the drawn falloff is the true one', () => {
  fc.assert(
    fc.property(anyFalloff, (falloff) => {
      const points = falloffPoints(falloff);
      for (const range of RANGES) expectNear(curveAt(points, range), damageAt(falloff, range), 1);
    }),
  );
});

test.each([
  { minimum: 20, exponent: 3 },
  {
    curve: [
      [0, 1],
      [0.5, 0.8],
      [1, 0],
    ],
  },
])('the damage for a kill radius gives that radius, with %j', (values) =>
  expectNear(killRadius(blast({ ...values, damage: damageForKillRadius(blast(values), 100, 700) }), 100), 700, 1e-6),
);
