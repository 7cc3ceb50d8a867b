import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeMargin, describeTarget, describeVerdict, formatMetric, judge } from '#core/analysis/targets';
import { killRadius } from '#core/damage/falloff';
import { hitsToKill, isLethal } from '#core/damage/kills';
import { formatShare, percentOf } from '#core/fields/format';
import { throwMetrics } from '#core/kinds/grenade/throw-metrics';
import { killMetrics } from '#core/kinds/volley/volley-metrics';
import { figureCell } from '../../../electron/library/table';

const { pressToDetonation: TIME, firstContactDistance: RANGE, selfDamage: DAMAGE } = throwMetrics;
const SHARE = killMetrics.oneShotChance;
const verdictOn = (target, value, metric) => judge({ metric: 'it', ...target }, metric, { it: value });

test('a sum of decimals that is on a bound meets it from either side', () => {
  const hundredths = fc.integer({ min: 0, max: 1e6 });
  fc.assert(
    fc.property(hundredths, hundredths, fc.constantFrom('min', 'max'), (a, b, side) => {
      expect(verdictOn({ [side]: (a + b) / 100 }, a / 100 + b / 100, TIME)).toMatchObject({ met: true, margin: 0 });
    }),
  );
});

test.each([
  [{ min: 2.7 }, 2.3 + 0.4, TIME, '2.70 s, at its bound'],
  [{ min: 2.7 }, 2.697, TIME, '2.697 s, 0.003 s short'],
  [{ max: 2.7 }, 2.700001, TIME, '2.700001 s, 0.000001 s over'],
  [{ min: 2.7 }, 2.702, TIME, '2.70 s, 0.002 s to spare'],
  [{ max: 1800 }, 1800.02, RANGE, '18.0002 m, 0.02 cm over'],
  [{ max: 0 }, 0.01, DAMAGE, '0.01 hp, 0.01 hp over'],
  [{ never: true }, 0.01, DAMAGE, 'It occurs: 0.01 hp'],
  [{ never: true }, 1e-14, DAMAGE, 'It does not occur'],
  [{ min: 1, max: 1 }, 0.9996, SHARE, '99.96%, 0.04% short'],
])('a verdict shows the digits that decide it: %j at %s', (target, value, metric, says) => {
  expect(describeVerdict(verdictOn(target, value, metric), metric)).toBe(says);
});

test('a bound is shown with the decimals that it was given', () => {
  expect(describeTarget({ min: 2.701, max: 2.704 }, TIME)).toMatch(/from 2\.701 s to 2\.704 s$/);
});

test('a margin of nothing is kept', () => {
  expect([-1e-13, -0.02, 68].map((value) => describeMargin(RANGE, value))).toEqual([
    'Yes, just',
    'No, by 0.02 cm',
    'Yes, by 0.68 m',
  ]);
});

test('damage that just equals the health kills, by every rule', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 1, max: 300 }), (BaseDamage, percent) => {
      const [health, multiplier] = [(BaseDamage * percent) / 100, percent / 100];
      const falloff = { damage: BaseDamage, inner: 100, outer: 500, minimum: 0, exponent: 1 };
      expect(isLethal(BaseDamage * multiplier, health)).toBe(true);
      expect(isLethal(BaseDamage * multiplier, health + 0.001)).toBe(false);
      expect(hitsToKill(health, BaseDamage * multiplier)).toBe(1);
      expect(killRadius(falloff, health / multiplier)).toBeCloseTo(100, 9);
    }),
  );
});

test('only all reads as 100%, and only none as 0%', () => {
  fc.assert(
    fc.property(fc.integer({ min: 11, max: 1e8 }), fc.integer({ min: 1, max: 10 }), (runs, few) => {
      for (const share of [few / runs, 1 - few / runs]) {
        const shown = [percentOf(share), formatShare(share, 0), formatMetric(SHARE, share)].map(Number.parseFloat);
        for (const percent of [...shown, 100 * Number(figureCell(SHARE, share))])
          expect(percent > 0 && percent < 100).toBe(true);
      }
    }),
  );
  expect([0, 0.5, 0.1, 0.99995, 1].map((share) => formatShare(share))).toEqual(['0%', '50%', '10%', '99.995%', '100%']);
});
