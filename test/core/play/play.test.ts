import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sameData } from '#core/base/json';
import { LimitError } from '#core/kinds/budget';
import { playSetup } from '#core/play/play-setup';
import { playScenario } from '#core/play/scenario';
import { at, playInput, simulatePlay } from '../../support/plays';
import { between, box, expectNear, simulateThrow, wallAt } from '../../support/throws';
import { dummy, simulateVolley } from '../../support/volleys';

await playScenario.prepare();

const WALK = at(0, 'move', { forward: 1 });
/** It hangs in the air 10 m ahead, and goes off a second after its release. */
const FLOATER = { ThrowForce: 1000, ThrowArcUpBias: 0, ProjectileGravityScale: 0, FuseTime: 1, BaseDamage: 60 };
const GUN = { volley: { Count: 1 }, projectile: { Speed: 5000, DamagePerHit: 40, MaxPierces: 0 } };
const LOOT = { 'grab-handle': {}, 'setup.props[0].asset': ['grabbable', { Size: [30, 30, 30], MassKg: 400 }] };
const ON_TABLE = { props: [{ asset: 'Cube', position: [120, 0, 152] }] };
const TABLE = { boxes: [box([120, 0, 68.5], [40, 40, 137])] };

test('a throw on the move is the throw scenario’s, from where the eye is at the release', () => {
  const level = { boxes: [wallAt(1500), box([700, 300, 50], [300, 300, 100], [0, 30, 10])] };
  fc.assert(
    fc.property(
      between(-60, 60),
      between(-50, 50),
      between(0.3, 0.8),
      between(0.1, 3),
      fc.boolean(),
      fc.constantFrom(30, 60, 144),
      (pitch, yaw, ThrowReleaseTime, FuseTime, bStickOnHit, tickRate) => {
        const [grenade, dummies] = [{ ThrowReleaseTime, FuseTime, bStickOnHit }, [dummy([900, 0, 88])]];
        const inputs = [WALK, at(0.1, 'throw'), at(0.2, 'look', { pitch, yaw })];
        const play = simulatePlay({ grenade }, { inputs, dummies, tickRate, duration: 4.5 }, level);
        const [[release], [blast]] = [play.of('release'), play.of('blast')];
        const { eye } = play.samples[Math.round(release.t * tickRate)];
        const thrown = simulateThrow(grenade, { eye, pitch, yaw, dummies, tickRate }, level);
        expect(blast.position).toEqual(thrown.detonation.position);
        expect([blast.t - release.t, play.metrics.dummy1Damage]).toEqual([
          expect.closeTo(FuseTime),
          expect.closeTo(thrown.damage[0]),
        ]);
        expect(play.of('bounce')).toHaveLength(thrown.metrics.bounceSounds);
      },
    ),
    { numRuns: 50 },
  );
});

test.each([
  {},
  { ProjectileGravityScale: 0.2 },
  { HomingAccelerationMagnitude: 3000, MaxSpeed: 1200 },
  { bShouldBounce: true },
])('a volley with %j hits as the volley scenario’s does', (more) => {
  const [volley, projectile] = [
    { Count: 9, Pattern: 'RandomCone', ConeHalfAngle: 4 },
    { Speed: 1000, MaxLifetime: 2, DamagePerHit: 1, ...more },
  ];
  const [dummies, level] = [[dummy([600, 0, 120]), dummy([900, -200, 120], [0, 200, 0])], { boxes: [wallAt(1200)] }];
  const play = simulatePlay({ volley, projectile }, { inputs: [at(0, 'fire')], dummies }, level);
  const { metrics, shots } = simulateVolley(volley, projectile, { origin: [0, 0, 152], dummies }, level);
  expect(metrics.dummy1Damage).toBeGreaterThan(0);
  expect(play.metrics).toMatchObject({ dummy1Damage: metrics.dummy1Damage, dummy2Damage: metrics.dummy2Damage });
  for (const [index, path] of play.strikes[0].paths.entries())
    expectNear(path.at(-1).position, shots[index].end.position, 0.01);
});

test('a sticky grenade rides a runner, and stops with it at a wall', () => {
  const [grenade, dummies] = [{ ...FLOATER, bStickOnHit: true, FuseTime: 3 }, [dummy([500, -260, 120], [0, 300, 0])]];
  const play = simulatePlay(
    { grenade },
    { inputs: [at(0, 'throw')], dummies },
    { boxes: [box([500, 350, 200], [400, 100, 400])] },
  );
  expectNear(play.dummies[0].at(-1).position, [500, 266, 120], 0.1);
  expectNear(play.of('blast')[0].position, [465, 266, 152], 15);
});

test('the dead take no damage and stop no shot, and stand up only with a respawn time', () => {
  const setup = {
    inputs: [0, 0.5, 1, 1.5, 3.5].map((t) => at(t, 'fire')),
    dummies: [dummy([500, 0, 120]), dummy([900, 0, 120])],
  };
  expect(simulatePlay(GUN, setup).metrics).toMatchObject({ kills: 1, dummy1Damage: 120, dummy2Damage: 80 });
  expect(simulatePlay(GUN, { ...setup, respawnTime: 2 }).metrics).toMatchObject({
    kills: 1,
    dummy1Damage: 160,
    dummy2Damage: 40,
  });
});

test('an action whose asset is missing is absent, and is warned of', () => {
  const given = [{ grenade: {} }, { inputs: [at(0, 'fire'), at(0, 'grab'), at(0.1, 'throw')] }];
  expect(simulatePlay(...given).metrics).toMatchObject({ fired: 0, thrown: 1, blockedCount: 0 });
  expect(playScenario.check(playInput(...given)).map(({ path }) => path[1])).toEqual([0, 1]);
  expect(simulatePlay({}, given[1]).events).toEqual([]);
});

test('an equip takes the weapon equip’s times, and blocks a throw meanwhile', () => {
  const assets = { grenade: {}, 'weapon-equip': { TPMontageLength: 2, TPAttachTime: 0.7 } };
  const play = simulatePlay(assets, { inputs: [at(0, 'equip', { item: 'Bow' }), at(1.9, 'throw'), at(2, 'throw')] });
  expect(play.of('equipped')).toEqual([{ t: 0.7, type: 'equipped', item: 'Bow' }]);
  expect(play.of('blocked')).toMatchObject([{ t: 1.9, tag: 'States.Weapon.Busy' }]);
  expect(play.metrics.thrown).toBe(1);
});

test('a pickup is taken by walking into it, and is left while the count is full', () => {
  const pickups = [300, 600].map((x) => ({ position: [x, 0, 50], amount: 5 }));
  const play = simulatePlay({ grenade: { StartingCount: 1, MaxCount: 3 } }, { inputs: [WALK], pickups });
  expect([play.of('pickup'), play.of('left')]).toMatchObject([[{ amount: 2 }], [{ reason: 'full' }]]);
  expect(play.statuses.at(-1)).toMatchObject({ counts: [3], taken: [0] });
});

test('a rethrow repeats the throw from its old spot, at the dummies as they were, and uses no grenade', () => {
  const inputs = [at(0, 'throw'), at(1, 'look', { yaw: 120 }), { ...WALK, t: 1 }, at(2, 'rethrow')];
  const play = simulatePlay(
    { grenade: { ...FLOATER, BaseDamage: 150 } },
    { inputs, dummies: [dummy([1000, -140, 88], [0, 100, 0])] },
  );
  const [first, second] = play.of('blast');
  expect(second.position).toEqual(first.position);
  expect(play.metrics).toMatchObject({ kills: 2, grenadeCount: 1, thrown: 1 });
});

test('falling out of the level returns to the start', () => {
  const play = simulatePlay(
    {},
    { inputs: [WALK, at(1, 'move')] },
    { floor: false, boxes: [box([0, 0, -10], [400, 400, 20])] },
  );
  expect(play.of('fall')).toHaveLength(1);
  expectNear(play.samples.at(-1).eye, [0, 0, 152], 0.1);
});

test('a prop is grabbed only within Trace Distance, and drops past Break Distance', () => {
  const inputs = [at(0.5, 'grab'), at(1, 'move', { forward: -1 })];
  expect(simulatePlay(LOOT, { ...ON_TABLE, inputs }, TABLE).events.map(({ type }) => type)).toEqual([
    'grab',
    'dropped',
  ]);
  expect(
    simulatePlay({ ...LOOT, 'grab-handle': { TraceDistance: 90 } }, { ...ON_TABLE, inputs }, TABLE).events,
  ).toEqual([]);
});

test('a play past the limit on work is refused', () => {
  const inputs = Array.from({ length: 100 }, (_, shot) => at(shot / 10, 'fire'));
  const input = playInput({ volley: { Count: 4096 }, projectile: {} }, { inputs, fireDuration: 0, duration: 20 });
  expect(() => playScenario.simulate({ ...input, stepLimit: 400_000 })).toThrow(LimitError);
});

describe('every field of the set-up changes some result', () => {
  const THROWS = [at(0, 'look', { pitch: -20 }), WALK, at(0.2, 'throw'), at(0.9, 'throw'), at(1.5, 'switchType')];
  const throwing = [
    { grenade: { MaxBounces: 1, DamageOuterRadius: 9000 } },
    { inputs: THROWS, dummies: [dummy([2500, 0, 88])] },
  ];
  const locks = [
    { grenade: {}, ...GUN },
    {
      inputs: [
        at(0, 'fire'),
        at(0.1, 'throw'),
        at(0.5, 'melee'),
        at(0.6, 'drawSidearm'),
        at(2, 'equip'),
        at(3.5, 'pickup', { grenade: 'Other' }),
      ],
    },
  ];
  const walking = [
    {},
    { pitch: 5, inputs: [WALK, at(1.5, 'jump'), at(1.7, 'move', { right: 1 }), at(3, 'move')] },
    { boxes: [box([250, 0, 15], [100, 400, 30]), box([500, 0, 0], [200, 400, 20], [30, 0, 0])] },
  ];
  const firing = [
    { ...GUN, volley: { Count: 9, Pattern: 'RandomCone', ConeHalfAngle: 2, bConstrainToAimPlane: false } },
    { inputs: [at(0, 'fire')], dummies: [dummy([500, 0, 120])] },
  ];
  const spraying = [
    { weapon: { FireRate: 100, DamagePerHit: 1, HeadshotMultiplier: 2 } },
    { inputs: [at(0, 'holdFire')], duration: 0.5, dummies: [dummy([500, 0, 120])] },
  ];
  const lifting = [
    { ...LOOT, 'setup.props[0].asset': ['grabbable', { MassKg: 400 }] },
    { ...ON_TABLE, duration: 1, inputs: [at(0, 'grab'), at(0.1, 'look', { pitch: 20 })] },
    TABLE,
  ];
  const otherValue = ({ type, default: usual, options, slider }) =>
    ({ boolean: !usual, tags: [], asset: 'Other', vector: [30, 30, 200], choice: Object.keys(options ?? {}).at(-1) })[
      type
    ] ?? (usual === 0 ? slider[1] / 10 : Math.ceil(usual * 50) / 100);

  test.each(Object.entries(playSetup).filter(([, { type }]) => type !== 'list'))('%s', (key, field) => {
    const value = { previewSeed: 2, liftLimitKg: 0 }[key] ?? otherValue(field);
    const changes = ([assets, setup, level]) => {
      const [usual, other] = [setup, { ...setup, [key]: value }].map((values) =>
        playScenario.simulate(playInput(assets, values, level)),
      );
      return !sameData(usual, other);
    };
    expect([throwing, locks, walking, firing, spraying, lifting].some(changes)).toBe(true);
  });
});
