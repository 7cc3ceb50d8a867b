import { describe, expect, test } from 'vitest';
import { aimsAt } from '#core/analysis/aim';
import { breakEvenFuse, verdictOf } from '#core/kinds/grenade/counterplay';
import { grenadeKind } from '#core/kinds/grenade/grenade';
import { throwScenario } from '#core/kinds/grenade/throw';
import { distance } from '#core/math/vector';
import { box, expectNear, simulateThrow, throwInput, wallAt } from '../../support/throws';

/** It flies level and straight, 152 cm up, at 1,000 cm/s. */
const STRAIGHT = { ThrowForce: 1000, ThrowArcUpBias: 0, ProjectileGravityScale: 0, FuseTime: 5 };
const IMPACT = { bDetonateOnImpact: true };
const NO_TIMER = { bTimedFuse: false };
const standing = (x, more) => ({ dummies: [{ position: [x, 0, 152], ...more }] });
const endOf = ({ detonation }) => detonation && [detonation.cause, +detonation.t.toFixed(2)];

describe('an impact fuse', () => {
  test('goes off at the frag’s first contact, which is then no bounce', () => {
    const [frag, impact] = [simulateThrow(), simulateThrow(IMPACT)];
    expect(impact.detonation).toMatchObject({
      cause: 'impact',
      t: frag.contacts[0].t,
      position: frag.contacts[0].position,
    });
    expect(impact.samples.at(-1)).toMatchObject({ t: impact.end.t, position: impact.end.position });
    expect(impact.metrics).toMatchObject({ bounceSounds: 0, restTime: null, apexHeight: frag.metrics.apexHeight });
    expect(impact.contacts).toHaveLength(1);
  });

  test('gives way to a timer that runs out sooner', () =>
    expect(endOf(simulateThrow({ ...IMPACT, FuseTime: 0.5 }))).toEqual(['timer', 0.5]));

  test('goes off at a dummy that is before the wall, standing or running', () => {
    const at = (dummy) => endOf(simulateThrow({ ...STRAIGHT, ...IMPACT }, dummy, { boxes: [wallAt(2005)] }));
    expect([standing(1039), standing(1039, { velocity: [-1000, 0, 0] }), standing(2500)].map(at)).toEqual([
      ['pawn', 1],
      ['pawn', 0.5],
      ['impact', 2],
    ]);
  });

  test('goes off at once where it spawns inside something and cannot bounce', () =>
    expect(endOf(simulateThrow({ ...IMPACT, bShouldBounce: false }, {}, { boxes: [wallAt(-50)] }))).toEqual([
      'impact',
      0,
    ]));
});

test('a pawn fuse bounces off the level, and waits on the ground for a runner', () => {
  const mine = { ...NO_TIMER, bDetonateOnPawn: true, ThrowForce: 0 };
  const runner = { position: [-10_000, 0, 88], velocity: [500, 0, 0] };
  const { detonation, rest } = simulateThrow(mine, { dummies: [runner] });
  expect([detonation.cause, rest.t < 10]).toEqual(['pawn', true]);
  expectNear(detonation.t, 19.95, 0.02);
  expect(simulateThrow(mine, { dummies: [{ ...runner, velocity: [-500, 0, 0] }] }).end.t).toBe(rest.t);
});

test('a rest fuse goes off when it stops, or when it is armed if that is later', () => {
  const resting = { ...NO_TIMER, bDetonateAtRest: true };
  const { restTime } = simulateThrow({ FuseTime: 30 }).metrics;
  expect(
    [{}, { ArmingTime: 20 }, { ArmingDistance: 1e5 }].map(
      (arming) => simulateThrow({ ...resting, ...arming }).metrics.detonationTime,
    ),
  ).toEqual([restTime, 20, null]);
});

describe('arming', () => {
  test('waits for both the time and the distance', () => {
    const armedAt = (ArmingTime) => simulateThrow({ ...STRAIGHT, ...IMPACT, ArmingTime, ArmingDistance: 505 }).armedAt;
    expectNear([0.2, 0.9].map(armedAt), [0.505, 0.9], 1e-9);
  });

  test('lets it pass through a dummy until then, sticky or not', () => {
    const dummies = [300, 1039].map((x) => ({ position: [x, 0, 152] }));
    for (const bStickOnHit of [false, true])
      expect(endOf(simulateThrow({ ...STRAIGHT, ...IMPACT, bStickOnHit, ArmingDistance: 500 }, { dummies }))).toEqual([
        'pawn',
        1,
      ]);
  });

  test('holds once it has been far enough, though it comes back', () => {
    const { detonation } = simulateThrow({
      ...IMPACT,
      ThrowForce: 0,
      ThrowArcUpBias: 1200,
      ArmingDistance: 600,
      FuseTime: 9,
    });
    expect([detonation.cause, distance(detonation.position, [0, 0, 152]) < 200]).toEqual(['impact', true]);
  });

  test('does not hold back the timer', () =>
    expect(endOf(simulateThrow({ ...IMPACT, ArmingDistance: 1e5 }))).toEqual(['timer', 2.5]));
});

describe('a dud', () => {
  test('ends where it stops, has no figure of a blast, and hurts nobody', () => {
    const setup = { ...standing(1500), zones: [{ name: '', center: [0, 0, 0], size: [1, 1, 1], rotation: [0, 0, 0] }] };
    const { metrics, detonation, end, rest, samples } = simulateThrow(
      { ...NO_TIMER, bShouldBounce: false, AreaRadius: 900, AreaDuration: 1 },
      setup,
    );
    expect([detonation, end.t, samples.at(-1).t]).toEqual([null, rest.t, rest.t]);
    expect(Object.keys(metrics).filter((name) => metrics[name] !== null)).toEqual([
      'firstContactTime',
      'firstContactDistance',
      'apexHeight',
      'selfDamage',
      'restTime',
      'bounceSounds',
      'dummy1Damage',
    ]);
    expect([metrics.selfDamage, metrics.dummy1Damage]).toEqual([0, 0]);
  });

  test('is given up a little below the level, however deep that is', () => {
    expect(simulateThrow(NO_TIMER, {}, { floor: false }).end.t).toBeLessThan(2);
    const pit = { floor: false, boxes: [box([0, 0, -50_000], [1e5, 1e5, 100])] };
    expect(simulateThrow({ ...NO_TIMER, ...IMPACT }, {}, pit).detonation.cause).toBe('impact');
  });

  test('can be aimed at a spot far below', () =>
    expect(
      aimsAt(throwScenario, throwInput(NO_TIMER, { eye: [0, 0, 5000] }), [4000, 0, 5]).map(({ arc }) => arc),
    ).toEqual(['low', 'high']));
});

describe('cooking', () => {
  const cooked = (cookTime, values) =>
    simulateThrow({ bCanCook: true, ...values }, { cookTime, spawnOffset: [30, 0, 0] });

  test('runs the fuse from the press', () =>
    expect(cooked(1).metrics).toMatchObject({ detonationTime: 1.5, pressToDetonation: 2.5 }));

  test('for the whole fuse blows up at the spawn point, in the thrower’s face', () => {
    const { detonation, metrics } = cooked(9);
    expect(detonation).toEqual({ t: 0, position: [30, 0, 152], airburst: false, cause: 'cook' });
    expect(metrics).toMatchObject({ pressToDetonation: 2.5, selfDamage: 120 });
  });

  test('does nothing without a timer', () =>
    expect(cooked(9, { ...NO_TIMER, ...IMPACT }).detonation.cause).toBe('impact'));

  test('for no time, as in a new scenario, leaves the whole fuse and is no fault', () =>
    expect(cooked(0)).toMatchObject({ findings: [], metrics: { detonationTime: 2.5 } }));
});

describe('an area', () => {
  const FIRE = { FuseTime: 0, BaseDamage: 0, AreaRadius: 300, AreaDuration: 4, AreaDamagePerSecond: 10 };
  const runner = standing(-600, { velocity: [600, 0, 0] });

  test('hurts a runner for the time that it is inside, at any tick rate', () =>
    expectNear(
      [10, 60, 144].map((tickRate) => simulateThrow(FIRE, { ...runner, tickRate }).damage[0]),
      [10, 10, 10],
      1e-9,
    ));

  test('does not reach behind cover', () => {
    const dummies = [200, -200].map((x) => ({ position: [x, 0, 152] }));
    expect(simulateThrow(FIRE, { dummies }, { boxes: [box([100, 0, 150], [10, 400, 300])] }).damage).toEqual([0, 40]);
  });

  test.each([
    [80, false, 120, 2],
    [80, true, 100, 2],
    [120, false, 160, null],
    [120, true, 120, null],
  ])('adds to a blast of %d, and with dummiesFall %s comes to %d', (BaseDamage, dummiesFall, total, killedAt) => {
    const { damage, area } = simulateThrow({ ...FIRE, BaseDamage }, { ...standing(100), dummiesFall });
    expect([damage, area.burns[0].killedAt]).toEqual([[total], killedAt]);
  });

  test('hurts the thrower only with Damage Self', () =>
    expect(
      [true, false].map(
        (bDamageSelf) => simulateThrow({ ...FIRE, AreaDamagePerSecond: 50, bDamageSelf }).metrics.selfDamage,
      ),
    ).toEqual([200, 0]));

  test('is smoke with no damage', () => {
    const { area, damage } = simulateThrow({ ...FIRE, AreaDamagePerSecond: 0 }, standing(100));
    expect([area.to, area.burns[0].spans, damage]).toEqual([4, [[0, 4]], [0]]);
  });
});

describe('counterplay', () => {
  function judged(values, setup) {
    const input = throwInput(values, setup);
    const run = throwScenario.simulate(input);
    return { ...run.metrics, verdict: verdictOf(input, run), fuse: breakEvenFuse(input, run) };
  }

  test('leaves no time to run from an impact, and offers no fuse for it', () =>
    expect(judged(IMPACT)).toMatchObject({ escapeMargin: -0.3 - 500 / 600, fuse: null }));

  test('loses the time that was cooked', () =>
    expectNear(judged({ bCanCook: true }, { cookTime: 1 }).escapeMargin, judged({}).escapeMargin - 1, 1e-9));

  test('does not say that nobody gets away where a curve has a safe ring', () => {
    const ring = {
      FuseTime: 0.5,
      DamageInnerRadius: 0,
      DamageOuterRadius: 1000,
      FalloffCurve: [
        [0, 0],
        [0.5, 0],
        [0.6, 1],
      ],
    };
    expect(judged(ring, { noticesAt: 'release' })).toMatchObject({ killRadius: 1000, noEscapeRadius: 0 });
  });

  test('tells what a fire costs, and that a dud costs nothing', () => {
    const fire = { ...IMPACT, BaseDamage: 0, AreaRadius: 300, AreaDuration: 6, AreaDamagePerSecond: 40 };
    expect(judged(fire).verdict).toBe(
      'The fire kills in 2.50 s. Running from its middle costs 32 hp, and running across it costs 40 hp.',
    );
    expect(judged(NO_TIMER).verdict).toMatch(/dud/);
  });
});

test.each([
  [{ MinimumDamage: 121 }, ['MinimumDamage']],
  [{ AreaRadius: 100 }, ['AreaDuration']],
  [{ ...IMPACT, ArmingTime: 3 }, ['ArmingTime']],
  [{ ...NO_TIMER, ...IMPACT, FuseTime: 0, ArmingTime: 3 }, []],
])('%j warns of %j', (values, fields) =>
  expect(grenadeKind.check(throwInput(values).assets.grenade).flatMap(({ path }) => path)).toEqual(fields),
);

describe('a life span', () => {
  test('removes a grenade as a dud, unless something has set it off', () => {
    const [short, long] = [1, 9].map((LifeSpan) => simulateThrow({ ...STRAIGHT, LifeSpan }));
    expect([endOf(short), short.end.t, short.metrics.detonationTime, endOf(long)]).toEqual([
      null,
      1,
      null,
      ['timer', 5],
    ]);
    expect(simulateThrow({ ...STRAIGHT, ...NO_TIMER, LifeSpan: 2 }).end.t).toBe(2);
  });
});

describe('a rigid body', () => {
  const RIGID = { bRigidBody: true };

  test('is flown to its first contact, and says why it has no later figures', () => {
    const [frag, { metrics, contacts, findings, rest }] = [{}, RIGID].map((values) =>
      simulateThrow(values, standing(900)),
    );
    const known = Object.entries(metrics).filter(([, value]) => value !== null);
    expect(known).toEqual(
      ['firstContactTime', 'firstContactDistance', 'apexHeight'].map((key) => [
        key,
        expect.closeTo(frag.metrics[key], 6),
      ]),
    );
    expect([contacts.length, rest, findings.map(({ path }) => path)]).toEqual([1, null, [['bRigidBody']]]);
  });

  test('still goes off by then, but is not known to come to rest', () => {
    const causes = [{ FuseTime: 0.5 }, IMPACT, { bDetonateAtRest: true, bShouldBounce: false }].map(
      (values) => simulateThrow({ ...RIGID, ...values }).detonation?.cause,
    );
    expect(causes).toEqual(['timer', 'impact', undefined]);
  });
});
