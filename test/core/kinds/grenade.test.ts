import { describe, expect, test } from 'vitest';
import { runTask } from '#core/analysis/studies';
import { damageForKillRadius, killRadius } from '#core/damage/falloff';
import { falloffOf } from '#core/kinds/grenade/blast';
import { grenadeKind } from '#core/kinds/grenade/grenade';
import { throwScenario } from '#core/kinds/grenade/throw';
import { standAt } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { box, expectNear, simulateThrow, throwInput, wallAt } from '../../support/throws';

/** It hangs at the eye, 152 cm up, so that blast distances are exact. */
const HANGING = { ThrowForce: 0, ThrowArcUpBias: 0, ProjectileGravityScale: 0 };
const dummiesAt = (...positions) => ({ dummies: positions.map((position) => ({ position, health: 100 })) });

describe('the launch', () => {
  const velocity = (setup) => simulateThrow({ ThrowForce: 400 }, setup).samples[0].velocity;

  test('adds the bias along the world’s up', () => expectNear(velocity({ pitch: 90 }), [0, 0, 700], 1e-9));
  test('can add it along the aim’s up', () =>
    expectNear(velocity({ pitch: 90, upBiasAxis: 'aim' }), [-300, 0, 400], 1e-9));
  test('can keep the speed at Throw Force', () => expectNear(velocity({ renormalize: true }), [320, 0, 240], 1e-9));
  test('can inherit a velocity', () => expectNear(velocity({ inheritedVelocity: [0, 50, 0] }), [400, 50, 300], 1e-9));

  test('starts at an offset along the aim’s axes, and distances run from there', () => {
    const { samples, metrics } = simulateThrow(HANGING, { yaw: 90, spawnOffset: [30, 20, -10] });
    expectNear(samples[0].position, [-20, 30, 142], 1e-9);
    expect(metrics.detonationDistance).toBe(0);
  });
});

test('the first contact is where the parabola meets the floor', () => {
  const { metrics } = simulateThrow();
  const time = (300 + Math.sqrt(300 ** 2 + 2 * 980 * 147)) / 980;
  expectNear(metrics.firstContactTime, time, 0.001);
  expectNear(metrics.firstContactDistance, 1800 * time, 2);
  expectNear(metrics.apexHeight, 152 + 300 ** 2 / 1960, 0.05);
});

test('the fuse ends between ticks, and a blast before any contact is an airburst', () => {
  const { detonation, metrics } = simulateThrow({ FuseTime: 0.505 });
  expectNear(detonation.position[0], 909, 1e-6);
  expect([detonation.airburst, metrics.firstContactTime, metrics.pressToDetonation]).toEqual([true, null, 0.905]);
  expect(simulateThrow().detonation.airburst).toBe(false);
});

test('only the first Max Bounce Sounds contacts are heard, and 0 means all', () => {
  const heard = (values) => simulateThrow(values).contacts.map(({ sound }) => sound);
  expect(heard({ MaxBounceSounds: 2 })).toEqual([true, true, false, false]);
  expect(heard({ MaxBounceSounds: 0 })).toEqual([true, true, true, true]);
});

describe('Max Bounces', () => {
  test('makes that many bounces, then stops dead', () => {
    const { contacts, detonation, rest, findings } = simulateThrow({ MaxBounces: 2 });
    expect([contacts.length, rest.reason, findings]).toEqual([3, 'max-bounces', []]);
    expect(detonation.position).toEqual(contacts[2].position);
  });

  test('can slide on instead, without leaving the ground', () => {
    const { contacts, samples, detonation } = simulateThrow({ MaxBounces: 1 }, { afterMaxBounces: 'slide' });
    expect(detonation.position[0]).toBeGreaterThan(contacts[1].position[0] + 300);
    expect(Math.max(...samples.filter(({ t }) => t > contacts[1].t).map(({ position }) => position[2]))).toBeLessThan(
      6,
    );
  });

  test('warns where it stops on a wall', () => {
    const { findings } = simulateThrow({ MaxBounces: 1 }, {}, { boxes: [wallAt(2200)] });
    expect(findings).toMatchObject([
      { about: 'grenade', path: ['MaxBounces'], message: expect.stringContaining('on Wall') },
    ]);
  });
});

describe('a sticky grenade', () => {
  test('stays on the wall that it touches, in silence', () => {
    const { detonation, contacts } = simulateThrow({ bStickOnHit: true }, {}, { boxes: [wallAt(500)] });
    expectNear(detonation.position, [494, 0, 197.4], 1);
    expect(contacts).toMatchObject([{ surface: 'Wall', sound: false }]);
  });

  test('sticks to a dummy that a frag passes through', () => {
    const firstSurface = (bStickOnHit) =>
      simulateThrow({ bStickOnHit }, { pitch: -12, ...dummiesAt([400, 0, 88]) }).contacts[0].surface;
    expect([firstSurface(true), firstSurface(false)]).toEqual(['Dummy 1', 'the floor']);
  });
});

test('a spawn inside a solid is a warning that names it', () => {
  expect(simulateThrow({}, {}, { boxes: [wallAt(2)] }).findings).toMatchObject([
    { about: 'setup', message: expect.stringContaining('inside Wall') },
  ]);
});

describe('the blast', () => {
  test('is full within the inner radius, and falls in a line to none at the outer', () => {
    const { exposures } = simulateThrow(HANGING, dummiesAt([150, 0, 152], [0, -325, 152], [300, 400, 152]));
    expect(exposures.map(({ damage, outcome }) => [damage, outcome])).toEqual([
      [120, 'killed'],
      [60, 'hurt'],
      [0, 'out-of-range'],
    ]);
  });

  test('can be measured to the capsule’s surface', () => {
    expectNear(simulateThrow(HANGING, { ...dummiesAt([359, 0, 152]), damageDistance: 'surface' }).damage, [60], 1e-9);
  });

  test('names what shields a dummy, and where', () => {
    const [{ damage, blocker }] = simulateThrow(HANGING, dummiesAt([325, 0, 152]), {
      boxes: [wallAt(100, '')],
    }).exposures;
    expect([damage, blocker.name]).toEqual([0, 'Box 1']);
    expectNear(blocker.position, [100, 0, 152], 1e-6);
  });

  test('is not blocked by the floor that it rests on, or by cover below the line to the centre', () => {
    const kerb = box([200, 0, 20], [10, 400, 40]);
    const { rest, damage } = simulateThrow({ ThrowForce: 0, FuseTime: 10 }, dummiesAt([300, 0, 88]), { boxes: [kerb] });
    expect(rest.reason).toBe('slow');
    expectNear(damage, [(120 * (500 - Math.hypot(300, 83))) / 350], 0.1);
  });

  test('spares a thrower who is behind cover', () => {
    const selfDamage = (boxes) => simulateThrow(HANGING, { spawnOffset: [300, 0, -64] }, { boxes }).metrics.selfDamage;
    expectNear([selfDamage([]), selfDamage([wallAt(100)])], [(120 * 200) / 350, 0], 1e-9);
  });

  test('has a kill radius only where a direct hit kills', () => {
    const frag = throwInput().assets.grenade;
    expect([60, 120, 121].map((health) => killRadius(falloffOf(frag), health))).toEqual([325, 150, null]);
    expect(killRadius({ ...falloffOf(frag), inner: 900 }, 100)).toBe(500);
    expect([325, 100].map((radius) => damageForKillRadius(falloffOf(frag), 100, radius))).toEqual([200, 100]);
  });
});

test.each([
  [{}, []],
  [{ ThrowReleaseTime: 0.3, StartingCount: 4, MaxSpeed: 1800, Bounciness: 1 }, []],
  [{ ThrowReleaseTime: 0.29 }, ['ThrowReleaseTime']],
  [{ DamageInnerRadius: 500 }, ['DamageInnerRadius']],
  [{ StartingCount: 5 }, ['StartingCount']],
  [{ MaxSpeed: 1799 }, ['MaxSpeed']],
  [{ Bounciness: 1.1 }, ['Bounciness']],
  [{ FuseTime: 0 }, ['FuseTime']],
  [{ MaxCount: 0, StartingCount: 0 }, ['MaxCount']],
  [{ ProjectileClass: 'None' }, ['ProjectileClass']],
  [{ DamageEffect: 'None' }, ['DamageEffect']],
  [{ DamageEffect: 'None', BaseDamage: 0 }, []],
  [{ ThrowMontageFP: '/Game/MC_FP_Throw' }, ['ThrowMontageTP']],
  [{ ThrowMontageFP: '/Game/MC_TP_Throw', ThrowMontageTP: '/Game/MC_FP_Throw' }, ['ThrowMontageTP', 'ThrowMontageFP']],
  [{ ThrowMontageFP: '/Game/A_TP_B/MC_FP_Throw', ThrowMontageTP: '/Game/MC_FPS_Throw' }, []],
  [{ ExplosionCueTag: 'Grenade.Explosion' }, ['ExplosionCueTag']],
  [{ ExplosionCueTag: 'GameplayCue.Grenade.Frag.Explosion' }, []],
])('%j warns of %j', (values, fields) => {
  expect(grenadeKind.check(throwInput(values).assets.grenade).flatMap(({ path }) => path)).toEqual(fields);
});

test('a sweep gives each value’s own run', async () => {
  const swept = await runTask({
    type: throwScenario.id,
    study: 'sweep',
    input: throwInput(),
    part: { key: 'pitch', values: [-10, 45] },
  });
  expect(swept).toEqual([-10, 45].map((pitch) => simulateThrow({}, { pitch }).metrics));
});

test('a character steps onto what is below its head, and keeps its height inside a wall', () => {
  const world = worldOf({ floor: true, boxes: [box([0, 0, 20], [100, 100, 40]), wallAt(500)] });
  expect(
    [
      [0, 0, 88],
      [200, 0, 400],
      [550, 0, 88],
    ].map((center) => standAt(world, center)[2]),
  ).toEqual([128, 88, 88]);
});
