import { describe, expect, test } from 'vitest';
import { aimsAt } from '#core/analysis/aim';
import { isVisible } from '#core/fields/field';
import { engagementOf } from '#core/kinds/volley/engagement';
import { weaponScenario } from '#core/kinds/volley/scenario';
import { weaponFields, weaponKind } from '#core/kinds/volley/weapon';
import { degrees } from '#core/math/scalar';
import { dummy, inLine, simulateVolley, simulateWeapon, weaponInput, weaponOf } from '../../support/volleys';

const WALL = { boxes: [{ name: 'Wall', center: [1050, 0, 200], size: [100, 2000, 400], rotation: [0, 0, 0] }] };
const SPLASH = { SplashDamage: 100, SplashOuterRadius: 400 };
const foe = (x) => ({ ...dummy([x, 0, 100]), enemy: 'Foe', health: 0 });

describe('a hitscan shot', () => {
  test('hits at once, and stops in its first dummy', () => {
    const { shots, metrics } = simulateWeapon({}, {}, inLine(90_000, 95_000));
    expect(shots[0]).toMatchObject({ hits: [0], end: { t: 0, reason: 'pierces' } });
    expect(shots[0].end.position[0]).toBeCloseTo(90_000 - 34, 4);
    expect(metrics).toMatchObject({ firstHitTime: 0, flightTime: 0, poolCapacity: 0 });
  });

  test('has no radius, and ignores every field of flight', () => {
    const flying = { SweepRadius: 50, ProjectileGravityScale: 5, bShouldBounce: true, MaxLifetime: 0 };
    const hitsAt = (y) => simulateWeapon(flying, {}, { dummies: [dummy([3000, y, 100])] }).metrics.hitCount;
    expect([hitsAt(33.9), hitsAt(34.1)]).toEqual([1, 0]);
    expect(weaponKind.check(weaponOf({ ...flying, MaxRange: 5000 }))).toEqual([]);
  });

  test('ends at the first wall or at Max Range, and pierces until then', () => {
    const end = (weapon) => simulateWeapon({ MaxPierces: -1, ...weapon }, {}, inLine(300, 600, 1500), WALL);
    expect(end({}).shots[0]).toMatchObject({ hits: [0, 1], end: { reason: 'world', surface: 'Wall' } });
    expect(end({ MaxRange: 500 }).shots[0]).toMatchObject({ hits: [0], end: { reason: 'range' } });
    expect(end({}).findings).toEqual([]);
  });

  test('that starts inside a wall ends there, with a warning', () => {
    const { shots, findings } = simulateWeapon({}, {}, { origin: [1050, 0, 100], ...inLine(2000) }, WALL);
    expect(shots[0].hits).toEqual([]);
    expect(findings[0].message).toMatch(/ended at the muzzle, in Wall/);
  });
});

test('a weapon with a speed flies just as the same volley and projectile do', () => {
  const values = { Count: 6, Pattern: 'RandomCone', bConstrainToAimPlane: false, Speed: 2500, MaxPierces: 0 };
  const flight = { ...values, ProjectileGravityScale: 0.4, MaxLifetime: 2, DamageByRange: [[0, 2]] };
  const setup = { ...inLine(400), volleys: 3, fireRate: 10 };
  const [weapon, volley] = [simulateWeapon(flight, {}, setup), simulateVolley(flight, flight, setup)];
  expect(weapon.shots).toEqual(volley.shots);
  expect(weapon.metrics).toMatchObject(volley.metrics);
});

test('a reload or a burst’s delay replaces the usual pause, and a new magazine starts a new burst', () => {
  const times = (weapon) => simulateWeapon(weapon, {}, { volleys: 8 }).shots.map(({ firedAt }) => +firedAt.toFixed(9));
  const bursts = { FireRate: 10, BurstCount: 2, BurstDelay: 0.5 };
  expect(times({ ...bursts, MagazineSize: 3, ReloadTime: 2 })).toEqual([0, 0.1, 0.6, 2.6, 2.7, 3.2, 5.2, 5.3]);
  expect(times({ ...bursts, MagazineSize: 4, ReloadTime: 0 })).toEqual([0, 0.1, 0.6, 0.7, 0.8, 0.9, 1.4, 1.5]);
});

test('the spread turns a whole volley, evenly within its cone', () => {
  const { shots } = simulateWeapon({ Spread: 4, Count: 2, Pattern: 'Parallel' }, {}, { volleys: 256 });
  expect(shots[0].velocity).toEqual(shots[1].velocity);
  const angles = shots.map(({ velocity }) => degrees(Math.acos(velocity[0])));
  expect(Math.max(...angles)).toBeLessThanOrEqual(4);
  expect(angles.filter((angle) => angle < 4 / Math.SQRT2).length / angles.length).toBeCloseTo(0.5, 0.7);
});

test('damage by range is read from the origin to the hit, for a projectile too', () => {
  const DamageByRange = [
    [0, 1],
    [2000, 0],
  ];
  const values = { DamagePerHit: 100, DamageByRange, SpawnDistance: 200, SweepRadius: 0 };
  expect(simulateWeapon(values, {}, inLine(1034)).damage[0]).toBeCloseTo(50, 4);
  expect(simulateVolley(values, values, inLine(1034)).damage[0]).toBeCloseTo(50, 4);
});

test('each hit is a headshot by its own roll', () => {
  const weapon = { Count: 8, ConeHalfAngle: 0.1, HeadshotMultiplier: 3 };
  const hits = simulateWeapon(weapon, {}, { ...inLine(300), volleys: 250, headshotShare: 0.25 }).shots.flatMap(
    ({ impacts }) => impacts,
  );
  expect(hits.every(({ damage, isHeadshot }) => damage === (isHeadshot ? 30 : 10))).toBe(true);
  expect(hits.filter(({ isHeadshot }) => isHeadshot).length / hits.length).toBeCloseTo(0.25, 1);
});

describe('a splash', () => {
  test('comes from the wall that a ray meets, and does not pass through it', () => {
    const dummies = [dummy([880, 160, 100]), dummy([1200, 0, 100])];
    const { damage, metrics } = simulateWeapon(SPLASH, {}, { dummies }, WALL);
    expect(damage).toEqual([expect.closeTo(50, 2), 0]);
    expect(metrics.hitCount).toBe(0);
  });

  test('adds to the hit on the last dummy, as a blast, and the time to kill counts both', () => {
    const { damage, metrics } = simulateWeapon(SPLASH, { BlastMultiplier: 2, Health: 400 }, { dummies: [foe(1000)] });
    expect(damage[0]).toBeCloseTo(10 + 2 * 91.5, 4);
    expect(metrics).toMatchObject({ meanDamage: expect.closeTo(193, 4), volleysToKill: 3, hitsToKill: 3 });
  });

  test('does not come of a dummy that is pierced, or of running out of range', () => {
    const { shots, metrics } = simulateWeapon({ ...SPLASH, MaxPierces: 1, MaxRange: 1100 }, {}, inLine(1000));
    expect(shots[0].splash).toBeUndefined();
    expect(metrics).toMatchObject({ dummy1Damage: 10, meanDamage: 10 });
  });

  test('of a projectile has a minimum and an exponent, whether or not dummies fall', () => {
    const shot = { ...SPLASH, SplashMinimumDamage: 20, SplashFalloff: 2, CollisionRadius: 0.01, Speed: 700 };
    for (const dummiesFall of [false, true])
      expect(simulateVolley({}, shot, { dummies: [dummy([880, 160, 100])], dummiesFall }, WALL).damage[0]).toBeCloseTo(
        40,
        0,
      );
  });

  test('with no radius gets a warning on that field', () => {
    expect(weaponKind.check(weaponOf({ SplashDamage: 50 }))).toMatchObject([{ path: ['SplashOuterRadius'] }]);
  });
});

describe('a shield', () => {
  const gun = { DamagePerHit: 40, ShieldMultiplier: 2 };

  test('is spent first, and what it does not need goes on without the multiplier', () => {
    const input = [gun, { Shield: 50, Health: 95 }, { dummies: [foe(1000)], volleys: 3 }];
    const { shots, damage, killedAt } = simulateWeapon(...input);
    expect(shots.map(({ impacts }) => impacts[0].damage)).toEqual([65, 40, 40]);
    expect([damage, killedAt]).toEqual([[145], [0.2]]);
    expect(weaponScenario.cost.measure(weaponInput(...input)).metrics.dummy1Damage).toBe(145);
  });

  test('that a weapon cannot hurt is never passed', () => {
    const { damage, metrics } = simulateWeapon({ ShieldMultiplier: 0 }, { Shield: 1 }, { dummies: [foe(1000)] });
    expect([damage[0], metrics.timeToKill, metrics.hitsToKill, metrics.oneShotChance]).toEqual([0, null, null, 0]);
  });

  test('shows in an engagement, with each volley and reload', () => {
    const fight = engagementOf(weaponInput({ ...gun, MagazineSize: 2, ReloadTime: 1 }, { Shield: 100, Health: 60 }));
    expect(fight.volleys.map(({ t, shield, health }) => [t, shield, health])).toEqual([
      [0, 20, 60],
      [0.1, 0, 30],
      [1.1, 0, 0],
    ]);
    expect(fight).toMatchObject({ reloads: [{ from: 0.1, to: 1.1 }], killedAt: 1.1, shield: 100, health: 60 });
  });
});

test('a choice reveals its own fields', () => {
  const shown = (values) => Object.keys(weaponFields).filter((key) => isVisible(weaponFields[key], weaponOf(values)));
  const revealedBy = (values) => shown(values).filter((key) => !shown({}).includes(key));
  expect(revealedBy({ MagazineSize: 8 })).toEqual(['ReloadTime']);
  expect(revealedBy({ BurstCount: 3 })).toEqual(['BurstDelay']);
  expect(revealedBy({ SplashDamage: 1 })).toHaveLength(4);
  expect(revealedBy({ Count: 8 })).toContain('ConeHalfAngle');
  expect(revealedBy({ Speed: 100 })).toEqual(
    expect.arrayContaining(['ProjectileGravityScale', 'LinearDrag', 'SweepRadius']),
  );
});

test('Aim at a Spot points the middle of the spread at it', () => {
  const shots = aimsAt(weaponScenario, weaponInput({ Spread: 5 }, {}, { volleys: 9 }), [1000, 1000, 100]);
  expect(shots).toMatchObject([{ pitch: 0, yaw: 45, time: 0, blocked: false }]);
});

test('scatter rolls a weapon again only where chance plays a part', () => {
  const rolls = (weapon, setup) => weaponScenario.scatter.reroll(weaponInput(weapon, {}, setup), 9) !== null;
  expect([rolls({}), rolls({ Spread: 1 }), rolls({ Count: 4 }), rolls({}, { headshotShare: 0.5 })]).toEqual([
    false,
    true,
    true,
    true,
  ]);
});
