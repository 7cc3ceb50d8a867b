import { expect, test } from 'vitest';
import { damagePoints, hitQueryOf, rangeProfile, samplesFor, timeOn } from '#core/kinds/volley/range-profile';
import { ownKills } from '#core/kinds/volley/time-to-kill';
import { weaponInput } from '../../support/volleys';

const RANGES = Array.from({ length: 20 }, (_, index) => 250 * (index + 1));
const RIFLE = {
  DamagePerHit: 39,
  FireRate: 10,
  DamageByRange: [
    [2500, 1],
    [3500, 0.6],
  ],
};

function profileOf(input, exact = []) {
  const query = hitQueryOf(input, RANGES);
  return rangeProfile(input, query.ranges, samplesFor(query), exact);
}

const metricAt = (input, targetRange) => ownKills({ ...input, setup: { ...input.setup, targetRange } });

test('a step is where the metric itself takes one hit more, and the line is upright there', () => {
  const input = weaponInput(RIFLE, { Health: 100 });
  const profile = profileOf(input);
  expect(profile.steps.map(({ hits }) => hits)).toEqual([3, 4, 5]);
  for (const { from, hits } of profile.steps.slice(1)) {
    expect([-0.1, 0].map((off) => metricAt(input, from + off).hitsToKill)).toEqual([hits - 1, hits]);
    expect(timeOn(profile, from) - timeOn(profile, from - 0.1)).toBeCloseTo(0.1, 9);
  }
});

test('a curve that rises again has its steps on both sides', () => {
  const dipping = {
    ...RIFLE,
    DamageByRange: [
      [1010, 1],
      [1100, 0.7],
      [1200, 1],
    ],
  };
  expect(profileOf(weaponInput(dipping, { Health: 100 })).steps.map(({ hits }) => hits)).toEqual([3, 4, 3]);
});

test.each([
  ['a rifle with a spread', { ...RIFLE, Spread: 1, MagazineSize: 6, ReloadTime: 2 }],
  ['a shotgun', { DamagePerHit: 12, Count: 8, ConeHalfAngle: 3, FireRate: 1.5 }],
  ['a rocket', { DamagePerHit: 40, Speed: 3000, SplashDamage: 60, SplashInnerRadius: 100, SplashOuterRadius: 400 }],
])('the line of %s is the metric where it must be exact, and close to it elsewhere', (_, weapon) => {
  const input = weaponInput(weapon, { Health: 120, Shield: 100 }, { seedCount: 200 });
  const profile = profileOf(input, [3000]);
  expect(timeOn(profile, 3000)).toBe(metricAt(input, 3000).timeToKill);
  for (const range of [500, 2000, 4500])
    expect(timeOn(profile, range)).toBeCloseTo(metricAt(input, range).timeToKill, 6);
});

test('both lines end at Max Range', () => {
  const input = weaponInput({ ...RIFLE, MaxRange: 3100 }, { Health: 100 });
  expect([3100, 3250].map((range) => timeOn(profileOf(input), range))).toEqual([0.3, null]);
  expect(damagePoints(input, 5000).map(([range]) => range)).toEqual([0, 2500, 3100, 3100]);
});

test('no edit of damage, rate or health asks for a new sample', () => {
  const edited = { ...RIFLE, DamagePerHit: 5, FireRate: 2, DamageByRange: [], MagazineSize: 3 };
  expect(hitQueryOf(weaponInput(edited, { Health: 7, Shield: 9 }, { targetRange: 77 }), RANGES)).toEqual(
    hitQueryOf(weaponInput(RIFLE), RANGES),
  );
});
