import { expect, test } from 'vitest';
import { isMetBy } from '#core/analysis/targets';
import { breakEvenFuse, verdictOf } from '#core/kinds/grenade/counterplay';
import { throwScenario } from '#core/kinds/grenade/throw';
import { throwInput } from '../../support/throws';

const thrown = (...given) => [throwInput(...given), throwScenario.simulate(throwInput(...given))];

test.each([[[0, 0, 0]], [[100, 0, 0]]])('a dummy that is stuck cannot escape, with a velocity of %j', (velocity) => {
  const dummies = [{ position: [200, 0, 150], health: 100, velocity }];
  expect(verdictOf(...thrown({ bStickOnHit: true }, { dummies }))).toBe(
    'It sticks to Dummy 1, who cannot escape and dies. Anyone else can run clear.',
  );
  expect(verdictOf(...thrown({ FuseTime: 5 }, { dummies }))).toBe('Anyone can run clear.');
});

test('the break-even fuse is the shortest that lets everyone run clear', () => {
  const fuse = breakEvenFuse(...thrown());
  expect([fuse - 0.01, fuse].map((FuseTime) => thrown({ FuseTime })[1].metrics.escapeMargin >= 0)).toEqual([
    false,
    true,
  ]);
  expect(breakEvenFuse(...thrown({ FuseTime: 0.2 }))).toBeNull();
});

test.each([
  [{ BaseDamage: 0 }, 'center'],
  [{ BaseDamage: 0, bStickOnHit: true }, 'surface'],
  [{ DamageOuterRadius: 0 }, 'center'],
  [{ DamageOuterRadius: 0, DamageInnerRadius: 0, bStickOnHit: true }, 'surface'],
])('a blast with %j hurts nobody in any figure, measured to the %s', (values, damageDistance) => {
  const dummies = [{ position: [200, 0, 150], health: 100, velocity: [0, 0, 0] }];
  const [input, run] = thrown({ FuseTime: 0.15, bDamageSelf: true, ...values }, { dummies, damageDistance });
  expect(run.metrics).toMatchObject({
    killRadius: null,
    noEscapeRadius: 0,
    noEscapeHurtRadius: 0,
    escapeMargin: null,
    selfDamage: 0,
    dummy1Damage: 0,
  });
  expect(run.trace.exposures[0].outcome).toBe(values.BaseDamage === 0 ? 'unhurt' : 'out-of-range');
  expect([verdictOf(input, run), breakEvenFuse(input, run)]).toEqual([expect.stringMatching(/hurts nobody/), null]);
  expect(isMetBy({ metric: 'escapeMargin', min: 0 }, throwScenario.metrics.escapeMargin, null)).toBe(true);
});
