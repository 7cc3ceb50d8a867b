import { expect, test } from 'vitest';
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
