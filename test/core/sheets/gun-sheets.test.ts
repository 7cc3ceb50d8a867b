import { expect, test } from 'vitest';
import { read } from '../../support/imports';

const rateUnder = (heading, cell, choices) =>
  read(`Name,${heading}\nGun,${cell}`, { kind: 'weapon', map: [[heading, 'FireRate']], ...choices }).assets.Gun
    ?.FireRate;

test.each([
  ['Fire Rate', 10],
  ['Fire Rate', '600 rpm'],
  ['Fire Rate (rpm)', 600],
  ['Fire Rate (rounds/min)', 600],
  ['Fire Rate/s', 10],
  ['RPM', 600],
  ['Rounds Per Minute', 600],
  ['ShotsPerSecond', 10],
  ['Fire Rate (s)', 0.1],
  ['Time Between Shots (ms)', 100],
])('“%s” of %s is ten a second', (heading, cell) => expect(rateUnder(heading, cell)).toBe(10));

test.each([
  ['Fire Rate', 600, 'rpm'],
  ['FireRate', 0.1, 's'],
])('“%s” of %s comes in only once its unit is chosen', (heading, cell, unit) => {
  expect(rateUnder(heading, cell)).toBeUndefined();
  expect(rateUnder(heading, cell, { units: [[heading, unit]] })).toBe(10);
});

test('an export’s own fire rate is never in doubt', () => {
  expect(read('Name,DamagePerHit,FireRate\nMinigun,8,100', { kind: 'weapon' }).assets.Minigun.FireRate).toBe(100);
});

test('the usual headings of a gun sheet each suggest their field', () => {
  const headings = {
    Damage: 'DamagePerHit',
    RPM: 'FireRate',
    'Clip Size': 'MagazineSize',
    'Reload (s)': 'ReloadTime',
    'Crit Multiplier': 'HeadshotMultiplier',
    Pellets: 'Count',
    'Shots per burst': 'BurstCount',
    BulletSpread: 'Spread',
    'Blast Radius': 'SplashOuterRadius',
  };
  const sheet = `Name,${Object.keys(headings)}\nGun,${Object.keys(headings).map(() => 3)}`;
  expect(read(sheet, { kind: 'weapon' }).suggested).toEqual(headings);
});
