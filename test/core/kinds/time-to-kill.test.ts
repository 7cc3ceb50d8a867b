import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binomial, meanKill } from '#core/damage/kill-odds';
import { cadenceOf } from '#core/kinds/volley/cadence';
import { engagementOf } from '#core/kinds/volley/engagement';
import { killsAt } from '#core/kinds/volley/time-to-kill';
import { degrees, radians } from '#core/math/scalar';
import { between } from '../../support/throws';
import { enemyOf, simulateWeapon, weaponInput, weaponOf } from '../../support/volleys';

const figures = (...input) => simulateWeapon(...input).metrics;

test('a reload costs time only if the kill comes after it', () => {
  const gun = { DamagePerHit: 25, FireRate: 5, MagazineSize: 4, ReloadTime: 2 };
  expect([100, 100.01].map((Health) => figures(gun, { Health }).timeToKill)).toEqual([0.6, 2.6]);
});

test('sustained damage is over a magazine and its reload, or else over a burst', () => {
  const bursts = { FireRate: 10, BurstCount: 3, BurstDelay: 0.4 };
  expect(figures(bursts).sustainedDps).toBe(50);
  expect(figures({ ...bursts, MagazineSize: 7, ReloadTime: 1.6 }).sustainedDps).toBe(25);
});

test('the time to kill is the mean of the times, and not the time of the mean', () => {
  // One in four fights has two headshots, and the others need the reload and a third or a fourth volley.
  const gun = { DamagePerHit: 25, HeadshotMultiplier: 2, FireRate: 10, MagazineSize: 2, ReloadTime: 3 };
  const { timeToKill, volleysToKill, hitsToKill } = figures(gun, {}, { headshotShare: 0.5 });
  expect([volleysToKill, hitsToKill]).toEqual([2 / 4 + (3 * 5) / 8 + 4 / 8, 4]);
  expect(timeToKill).toBeCloseTo(0.1 / 4 + (3.1 * 5) / 8 + 3.2 / 8, 10);
});

test('any few outcomes give the mean of every possible fight', () => {
  const outcome = fc.record({ damage: fc.integer({ min: 9, max: 90 }), weight: fc.integer({ min: 1, max: 9 }) });
  const gun = fc.record({
    MagazineSize: fc.nat(6),
    ReloadTime: fc.nat(3),
    BurstCount: fc.integer({ min: 1, max: 4 }),
    BurstDelay: fc.constantFrom(0, 0.35),
  });
  fc.assert(
    fc.property(
      fc.array(outcome, { minLength: 1, maxLength: 4 }),
      fc.nat(9),
      fc.integer({ min: 1, max: 300 }),
      gun,
      (hits, misses, health, values) => {
        const all = [...hits, { damage: 0, weight: misses }];
        const total = all.reduce((sum, { weight }) => sum + weight, 0);
        const cadence = cadenceOf(weaponOf(values));
        let [alive, time, volleys] = [new Map([[0, 1]]), 0, 0];
        for (let volley = 0; alive.size > 0; volley++) {
          const next = new Map();
          for (const [lost, odds] of alive)
            for (const { damage, weight } of all) {
              const chance = (odds * weight) / total;
              if (lost + damage >= health)
                [time, volleys] = [time + chance * cadence.firedAt(volley), volleys + chance * (volley + 1)];
              else if (chance > 1e-16) next.set(lost + damage, (next.get(lost + damage) ?? 0) + chance);
            }
          alive = next;
        }
        // Tenths are not exact in binary, so totals that just kill are tried too.
        const outcomes = all.map(({ damage, weight }) => ({ damage: damage / 10, chance: weight / total }));
        expect(meanKill([outcomes], health / 10, cadence)).toEqual({
          time: expect.closeTo(time, 7),
          volleys: expect.closeTo(volleys, 7),
        });
      },
    ),
    { seed: 26 },
  );
});

test('a fight of a million volleys is still exact', () => {
  const gun = { DamagePerHit: 0.1, FireRate: 10, MagazineSize: 1000, ReloadTime: 1.1 };
  expect(figures(gun, { Health: 100_000 })).toMatchObject({ volleysToKill: 1e6, timeToKill: 99_999.9 + 999 });
});

test('a spread hits as often as the enemy fills its cone', () => {
  const ball = { CapsuleRadius: 50, CapsuleHalfHeight: 50 };
  const share = (1 - Math.cos(Math.asin(50 / 2000))) / (1 - Math.cos(radians(3)));
  const { meanHits, volleysToKill } = figures({ Spread: 3, DamagePerHit: 25 }, ball, { targetRange: 2000 });
  expect(meanHits / share).toBeCloseTo(1, 1);
  expect(volleysToKill).toBeCloseTo(4 / meanHits, 8);
  expect(figures({ Spread: degrees(Math.asin(49 / 2000)) }, ball, { targetRange: 2000 }).meanHits).toBe(1);
});

test('with pellets, spread, range, headshots, a shield and reloads, it is the mean of many fights', () => {
  const shotgun = {
    Count: 8,
    ConeHalfAngle: 4,
    Spread: 2,
    DamagePerHit: 11,
    DamageByRange: [
      [500, 1],
      [1500, 0.5],
    ],
    HeadshotMultiplier: 1.7,
    ShieldMultiplier: 0.8,
    FireRate: 2,
    MagazineSize: 4,
    ReloadTime: 3,
  };
  const input = (previewSeed) => weaponInput(shotgun, { Shield: 60 }, { headshotShare: 0.2, previewSeed });
  const times = Array.from({ length: 500 }, (_, fight) => engagementOf(input(37 * fight)).killedAt);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  expect(killsAt(input(1), [enemyOf({ Shield: 60 })], [1000])[0][0].metrics.timeToKill / mean).toBeCloseTo(1, 1);
});

test('many enemies and ranges in one flight get the figures that each gets alone', () => {
  const enemies = [enemyOf(), enemyOf({ CapsuleRadius: 60, CapsuleHalfHeight: 130, Shield: 80 })];
  const weapon = {
    Count: 5,
    ConeHalfAngle: 3,
    Speed: 4000,
    ProjectileGravityScale: 1,
    SplashDamage: 9,
    SplashOuterRadius: 200,
  };
  const ranges = [500, 1000, 2000];
  // The unused field keeps the two apart in the cache of samples.
  const input = (MaxWidth) => weaponInput({ ...weapon, MaxWidth }, {}, { seedCount: 100 });
  const alone = ranges.map((range) => enemies.map((enemy) => killsAt(input(1), [enemy], [range])[0][0].metrics));
  expect(killsAt(input(2), enemies, ranges).map((row) => row.map(({ metrics }) => metrics))).toEqual(alone);
});

test('shots that are sampled in closed form land where they do when they are flown', () => {
  const enemy = fc.record({ CapsuleRadius: between(10, 90), CapsuleHalfHeight: between(10, 150) });
  const shots = fc.record({
    ConeHalfAngle: between(1, 60),
    SpawnDistance: between(0, 300),
    MaxRange: between(0, 900),
    MaxLifetime: between(0.1, 1),
    ProjectileGravityScale: fc.constantFrom(0, 1),
    LinearDrag: fc.constantFrom(0, 0, 2),
  });
  fc.assert(
    fc.property(shots, enemy, between(50, 600), between(-20, 20), (values, size, targetRange, pitch) => {
      const weapon = {
        ...values,
        Count: 4,
        Speed: 1000,
        DamageByRange: [
          [0, 1],
          [700, 0.2],
        ],
        SplashDamage: 9,
        SplashOuterRadius: 200,
      };
      // A shot that stops in its first dummy has no use for dedup, but without it each is flown at the dummy.
      const [cast, flown] = ['OncePerWindow', 'None'].map((DedupPolicy) =>
        figures({ ...weapon, DedupPolicy }, size, { targetRange, pitch, seedCount: 50 }),
      );
      expect([cast.meanHits, cast.meanDamage]).toEqual([flown.meanHits, expect.closeTo(flown.meanDamage, 1)]);
    }),
    { seed: 26, numRuns: 60 },
  );
});

test('a long fight with misses pays for a reload by the odds of reaching it', () => {
  const gun = { DamagePerHit: 1, Spread: 2.2, MagazineSize: 110, ReloadTime: 10.1 };
  const { meanHits, volleysToKill, timeToKill } = figures(gun);
  const reloads = binomial(110, meanHits)
    .slice(0, 100)
    .reduce((sum, chance) => sum + chance);
  expect(reloads).toBeGreaterThan(0.01);
  expect(timeToKill).toBeCloseTo((volleysToKill - 1) / 10 + 10 * reloads, 8);
});

test('a breakpoint’s damage is just enough, through range, splash and a shield', () => {
  const weapon = {
    DamagePerHit: 30,
    DamageByRange: [[0, 0.8]],
    ShieldMultiplier: 1.5,
    SplashDamage: 7,
    SplashInnerRadius: 90,
    SplashOuterRadius: 100,
  };
  const against = (more) =>
    killsAt(weaponInput({ ...weapon, DamagePerHit: 30 + more }), [enemyOf({ Shield: 70 })], [1000])[0][0];
  const { moreDamage, killsIn } = against(0).breakpoint;
  expect([moreDamage - 0.01, moreDamage].map((more) => against(more).metrics.volleysToKill)).toEqual([
    killsIn + 1,
    killsIn,
  ]);
});
