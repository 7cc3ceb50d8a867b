import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFields } from '#core/fields/read';
import { keptOf } from '#core/play/keep';
import { startLivePlay } from '#core/play/live';
import { ownWorlds } from '#core/play/loot';
import { playScenario } from '#core/play/scenario';
import { at, playInput, simulatePlay } from '../../support/plays';
import { between } from '../../support/throws';
import { simulateWeapon } from '../../support/volleys';

const HOLD = at(0, 'holdFire');
const firedAt = (weapon, inputs, more = {}, setup = {}) =>
  simulatePlay({ weapon, ...more }, { inputs, ...setup }).strikes.flatMap(({ type, t }) =>
    type === 'volley' ? t : [],
  );

/** In open air and level with the eye, as the time to kill is worked out. */
function fight(weapon, enemy, { targetRange, duration, ...setup }) {
  const dummies = [{ enemy: 'Foe', position: [targetRange, 0, 152] }];
  const assets = { weapon, 'setup.dummies[0].enemy': ['enemy', enemy] };
  const played = simulatePlay(assets, { ...setup, eye: [0, 0, 152], duration, dummies, inputs: [HOLD] });
  return { ...played, killing: played.strikes.find(({ kills }) => kills > 0) };
}

test('the computed time to kill is that of holding the trigger at a still dummy', () => {
  const weapon = fc.record({
    DamagePerHit: between(15, 120),
    FireRate: between(3, 90),
    BurstCount: fc.integer({ min: 1, max: 4 }),
    BurstDelay: between(0, 0.5),
    MagazineSize: fc.nat(7),
    ReloadTime: between(0, 1),
    HeadshotMultiplier: between(1, 3),
    ShieldMultiplier: between(0.5, 2),
    DamageByRange: fc.constantFrom(
      [],
      [
        [300, 1.2],
        [2500, 0.6],
      ],
    ),
    Pattern: fc.constant('Fan'),
    Count: fc.constantFrom(1, 1, 3, 5),
    AnglePerProjectile: between(0.2, 3),
    Speed: fc.constantFrom(0, 0, 9000),
    SplashDamage: fc.constantFrom(0, 30),
    SplashOuterRadius: fc.constant(200),
  });
  const enemy = fc.record({
    Health: between(20, 200),
    Shield: fc.oneof(fc.constant(0), between(1, 100)),
    ShotMultiplier: between(0.7, 1.5),
    BlastMultiplier: between(0, 2),
    CapsuleRadius: between(20, 60),
  });
  const setup = fc.record({
    targetRange: between(200, 4000),
    headshotShare: fc.constantFrom(0, 1),
    tickRate: fc.constantFrom(10, 30, 60, 144),
  });
  fc.assert(
    fc.property(weapon, enemy, setup, (gun, foe, situation) => {
      const { timeToKill, volleysToKill } = simulateWeapon(gun, foe, situation).metrics;
      const { killing, metrics, of } = fight(gun, foe, { ...situation, duration: timeToKill + 0.7 });
      expect([killing.t, killing.number]).toEqual([expect.closeTo(timeToKill, 8), volleysToKill]);
      if (gun.Speed > 0) return;
      expect(metrics.firstKillTime).toBeCloseTo(timeToKill, 8);
      expect(of('kill')[0].timeToKill ?? 0).toBeCloseTo(timeToKill, 8);
    }),
    { seed: 26, numRuns: 150 },
  );
});

test('with a spread and a chance of headshots, it is the mean of many such fights', () => {
  const gun = { DamagePerHit: 30, Spread: 2.5, HeadshotMultiplier: 2, MagazineSize: 5, ReloadTime: 0.6, FireRate: 20 };
  const [foe, setup] = [{ Shield: 40 }, { targetRange: 2000, headshotShare: 0.3, tickRate: 10 }];
  const times = Array.from(
    { length: 400 },
    (_, seed) => fight(gun, foe, { ...setup, previewSeed: 100 * seed, duration: 4 }).killing.t,
  );
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  expect(mean / simulateWeapon(gun, foe, setup).metrics.timeToKill).toBeCloseTo(1, 1);
});

test('a press fires one burst, and one that comes too soon is blocked', () => {
  const weapon = { BurstCount: 3, BurstDelay: 0.5 };
  const { strikes, of } = simulatePlay({ weapon }, { inputs: [at(0, 'fire'), at(0.5, 'fire'), at(1, 'fire')] });
  expect(strikes.map(({ t }) => t)).toEqual([0, 0.1, 0.2, 1, 1.1, 1.2]);
  expect(of('blocked')).toMatchObject([{ t: 0.5, action: 'fire' }]);
});

test('the fire stops at the release, and a tap within one tick still fires', () => {
  expect(firedAt({}, [HOLD, at(0.25, 'releaseFire'), at(1, 'holdFire'), at(1, 'releaseFire')])).toEqual([
    0, 0.1, 0.2, 1,
  ]);
});

test('a reload starts by itself or at a key, and fills the magazine when it ends', () => {
  const weapon = { MagazineSize: 2, ReloadTime: 1 };
  const inputs = [at(0, 'reload'), at(0, 'fire'), at(0.5, 'reload'), at(1, 'holdFire'), at(2, 'releaseFire')];
  const { of, statuses, strikes } = simulatePlay({ weapon }, { inputs });
  expect(strikes.map(({ t }) => t)).toEqual([0, 1.5, 1.6]);
  expect(of('reload')).toMatchObject([
    { t: 0.5, until: 1.5 },
    { t: 1.6, until: 2.6 },
  ]);
  expect(statuses.at(-2).weapon).toEqual({ ammo: 0, reload: { from: 1.6, to: 2.6 } });
  expect(statuses.at(-1)).toMatchObject({ t: 2.6, weapon: { ammo: 2, reload: null } });
});

test('a throw and a held trigger wait for each other', () => {
  const inputs = [at(0, 'throw'), at(0.1, 'holdFire'), at(0.85, 'throw'), at(0.95, 'releaseFire')];
  expect(firedAt({}, inputs, { grenade: {} })).toEqual([0.8, 0.9]);
  expect(simulatePlay({ weapon: {}, grenade: {} }, { inputs }).metrics).toMatchObject({ thrown: 1, blockedCount: 1 });
});

test('of a weapon and a volley, the weapon fires until the player switches', () => {
  const inputs = [HOLD, at(0.15, 'switchGun'), at(0.6, 'releaseFire')];
  const { strikes } = simulatePlay({ weapon: {}, volley: {}, projectile: {} }, { inputs });
  expect(strikes.map(({ t, paths }) => [t, paths.length])).toEqual([
    [0, 1],
    [0.1, 1],
    [0.2, 3],
    [0.5, 3],
  ]);
});

test('a live play replays, and its last volley is kept as a weapon’s scenario that does the same', () => {
  const weapon = {
    Count: 6,
    ConeHalfAngle: 3,
    Spread: 2,
    HeadshotMultiplier: 2,
    SplashDamage: 3,
    SplashOuterRadius: 300,
    FireRate: 7,
  };
  const dummies = [
    { position: [600, 0, 150], health: 900 },
    { position: [700, 120, 88], velocity: [0, 50, 0] },
  ];
  const input = playInput({ weapon }, { dummies, headshotShare: 0.5 });
  const live = startLivePlay(input, input.setup, ownWorlds);
  for (let tick = 0; tick < 30; tick++) live.step(tick === 2 ? [{ action: 'holdFire' }] : [], input);

  const replay = playScenario.simulate(playInput({ weapon }, { dummies, headshotShare: 0.5, ...live.recording() }));
  expect(replay.trace.strikes).toEqual(live.trace.strikes);
  const { type, setup } = keptOf(input, live.last(), () => true);
  const { value, findings } = readFields(type.setup, JSON.parse(JSON.stringify(setup)));
  const { damage } = type.simulate({ assets: input.assets, setup: value, level: input.level }).trace;
  expect([type.id, findings]).toEqual(['weapon', []]);
  expect(damage[1]).toBeGreaterThan(0);
  expect(damage[0] + damage[1]).toBeCloseTo(live.trace.strikes.at(-1).damage, 6);
});

test('a trigger that is held for millions of shots is refused before the first, and a short pull is not', () => {
  const weapon = { FireRate: 1000, Count: 64 };
  // With so few steps, any firing would end in the other limit's message.
  const absurd = { ...playInput({ weapon }, { duration: 120, inputs: [HOLD] }), stepLimit: 200_000 };
  expect(() => playScenario.simulate(absurd)).toThrow(/Fire Rate or Count/);
  expect(firedAt(weapon, [HOLD, at(0.05, 'releaseFire')], {}, { duration: 120, tickRate: 20 })).toHaveLength(50);
});
