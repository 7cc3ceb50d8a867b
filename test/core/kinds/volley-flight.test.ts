import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distance } from '#core/math/vector';
import { anyRotation, between, box, expectNear, vectorWithin, wallAt } from '../../support/throws';
import { dummy, inLine, override, simulateVolley } from '../../support/volleys';

const oneShot = (...rest) => simulateVolley({}, ...rest).shots[0];

describe('a shot ends', () => {
  test.each([
    ['at its lifetime', {}, 'lifetime', 1.5, 1500],
    ['at a shorter override', { LifetimeOverride: 0.505 }, 'lifetime', 0.505, 505],
    ['at a longer override', { LifetimeOverride: 4 }, 'lifetime', 4, 4000],
    ['at its range', { MaxRange: 333 }, 'range', 0.333, 333],
    ['slowed by Max Speed', { MaxSpeed: 500 }, 'lifetime', 1.5, 750 + 250 / 60],
    ['at the simulation’s limit, with no lifetime', { MaxLifetime: 0 }, 'limit', 120, 120_000],
  ])('%s', (_when, projectile, reason, t, x) => {
    const { end } = oneShot(projectile);
    expect(end.reason).toBe(reason);
    expectNear([end.t, ...end.position], [t, x, 0, 100], 1e-6);
  });

  test('at a wall, which it names, unless it is told to go through', () => {
    const level = { boxes: [wallAt(500)] };
    expect(oneShot({}, {}, level).end).toMatchObject({ reason: 'world', surface: 'Wall' });
    expectNear(oneShot({}, {}, level).end.position[0], 489, 0.1);
    expect(oneShot({ bStopOnWorldBlock: false }, {}, level).end.reason).toBe('lifetime');
  });

  test('on the floor, under gravity', () => {
    expectNear(oneShot({ ProjectileGravityScale: 1 }).end.position[0], 1000 * Math.sqrt((2 * 90) / 980), 2);
  });

  test('by straight-line range, however far it has flown', () => {
    const { end } = oneShot({ bShouldBounce: true, Bounciness: 1, MaxRange: 400 }, {}, { boxes: [wallAt(310)] });
    expect(end.reason).toBe('range');
    expectNear([end.position[0], end.t], [-400, 1], 0.01);
  });

  test('when its bouncing stops, or else lies there for its lifetime', () => {
    const dull = { bShouldBounce: true, Bounciness: 0, Friction: 1, ProjectileGravityScale: 1 };
    expect([oneShot(dull).end.reason, oneShot({ ...dull, bStopOnWorldBlock: false }).end.reason]).toEqual([
      'world',
      'lifetime',
    ]);
  });

  test('at once, with a warning, if it starts in a wall', () => {
    const { shots, findings } = simulateVolley({}, {}, {}, { boxes: [wallAt(5)] });
    expect([shots[0].end.t, findings[0].message]).toEqual([0, expect.stringContaining('at the muzzle, in Wall')]);
  });
});

describe('hits', () => {
  test('come in the order of flight, and the last pierce ends the shot on its target', () => {
    const { hits, end } = oneShot({ MaxPierces: 1, Speed: 200_000 }, inLine(900, 300, 600));
    expect([hits, end.reason]).toEqual([[1, 2], 'pierces']);
    expectNear(end.position[0], 600 - 34 - 10, 1e-5);
  });

  test('are found by Sweep Radius, and not by Collision Radius', () => {
    const hitsWith = (projectile) => oneShot(projectile, { dummies: [dummy([500, 60, 100])] }).hits;
    expect([hitsWith({ SweepRadius: 27 }), hitsWith({ SweepRadius: 25, CollisionRadius: 50 })]).toEqual([[0], []]);
  });

  test('stop at the range', () => expect(oneShot({ MaxRange: 500 }, inLine(540, 550)).hits).toEqual([0]));

  test('repeat on each tick inside the target without Once Per Window, and use up pierces', () => {
    // 88 cm of capsule and sweep, at 16.7 cm a tick.
    expect(oneShot({ DedupPolicy: 'None' }, inLine(500)).hits).toEqual([0, 0, 0, 0, 0, 0]);
    expect(oneShot({ DedupPolicy: 'None', MaxPierces: 1 }, inLine(500, 900)).hits).toEqual([0, 0]);
  });

  test('do not repeat on the way back from a bounce, with it', () => {
    expect(oneShot({ bShouldBounce: true, Bounciness: 1 }, inLine(200), { boxes: [wallAt(500)] }).hits).toEqual([0]);
  });

  test('meet a moving dummy where it is by then, volley by volley', () => {
    const { shots } = simulateVolley(
      {},
      {},
      { volleys: 3, fireRate: 2, dummies: [dummy([500, -300, 100], [0, 300, 0])] },
    );
    expect(shots.map(({ hits }) => hits)).toEqual([[], [0], []]);
  });
});

describe('homing', () => {
  const MISSILE = { HomingAccelerationMagnitude: 10_000, MaxSpeed: 1000, MaxPierces: 0, MaxLifetime: 5 };

  test('adds its magnitude toward the target', () => {
    expectNear(
      oneShot({ Speed: 0, HomingAccelerationMagnitude: 200, MaxLifetime: 1 }, { dummies: [dummy([0, 900, 100])] }).end
        .position,
      [0, 100, 100],
      1e-6,
    );
  });

  test('catches the chosen dummy, still or running', () => {
    const dummies = [dummy([800, 600, 100]), dummy([800, -600, 100], [0, -200, 0])];
    expect([0, 1, 2].map((homingTarget) => oneShot(MISSILE, { dummies, homingTarget }).hits)).toEqual([[], [0], [1]]);
  });
});

test('an override changes its own shot, and no other', () => {
  const overrides = [override({ shot: 1, speedScale: 0.5, yaw: 100 }), override({ shot: 3, lifetime: 0.5, pitch: 30 })];
  const { shots } = simulateVolley({ Count: 3 }, {}, { overrides });
  expectNear(shots[0].velocity, [0, 500, 0], 1e-9);
  expect(shots[1]).toEqual(simulateVolley({ Count: 3 }).shots[1]);
  expectNear([shots[2].end.t, shots[2].velocity[2]], [0.5, 500], 1e-9);
});

describe('shots that block each other', () => {
  const reasons = (volley, projectile = {}, setup = {}) =>
    simulateVolley(volley, projectile, { ignoreSiblings: false, ...setup }).shots.map(({ end }) => end.reason);

  test('all die at a shared muzzle but the last to move', () =>
    expect(reasons({ Count: 3 })).toEqual(['sibling', 'sibling', 'lifetime']));

  test('live if they start clear of one another', () => {
    expect(reasons({ Pattern: 'Parallel', Count: 2, SpacingPerProjectile: 21 })).toEqual(['lifetime', 'lifetime']);
    expect(reasons({ Pattern: 'Parallel', Count: 2, SpacingPerProjectile: 19 })).toEqual(['sibling', 'lifetime']);
  });

  test('live without Stop On World Block', () =>
    expect(reasons({ Count: 2 }, { bStopOnWorldBlock: false })).toEqual(['lifetime', 'lifetime']));

  test('can meet in mid-air, and then hit nothing beyond', () => {
    const setup = {
      ignoreSiblings: false,
      overrides: [override({ shot: 1, yaw: 10 }), override({ shot: 2, yaw: -10 })],
      dummies: [dummy([1100, 90, 100])],
    };
    const { shots, findings } = simulateVolley({ Pattern: 'Parallel', Count: 2, SpacingPerProjectile: 200 }, {}, setup);
    const lost = shots.filter(({ end }) => end.reason === 'sibling');
    expect(lost.map(({ hits }) => hits)).toEqual([[]]);
    expectNear(lost[0].end.position[0], 90 / Math.tan(Math.PI / 18), 20);
    expect(findings).toMatchObject([{ path: ['ignoreSiblings'] }]);
  });
});

test('skipping the ticks of a straight flight changes no result', () => {
  const boxes = fc.array(
    fc.tuple(vectorWithin(-900, 900), vectorWithin(0, 700), anyRotation).map((parts) => box(...parts)),
    { minLength: 4, maxLength: 12 },
  );
  const projectile = fc.record({
    Speed: between(100, 4000),
    bShouldBounce: fc.boolean(),
    MaxRange: fc.constantFrom(0, 900),
  });
  let contacts = 0;
  fc.assert(
    fc.property(boxes, projectile, between(-60, 60), fc.constantFrom(30, 60), (solids, values, pitch, tickRate) => {
      // With no dedup, every tick is stepped.
      const [skipped, stepped] = ['OncePerWindow', 'None'].map(
        (DedupPolicy) =>
          simulateVolley(
            { Pattern: 'Radial', Count: 5 },
            { ...values, DedupPolicy },
            { pitch, tickRate },
            { boxes: solids },
          ).shots,
      );
      expect(skipped.map(({ end }) => end.reason)).toEqual(stepped.map(({ end }) => end.reason));
      expect(
        Math.max(...skipped.map(({ end }, index) => distance(end.position, stepped[index].end.position))),
      ).toBeLessThan(0.01);
      contacts += skipped.filter(({ path, end }) => path.length > 2 || end.reason === 'world').length;
    }),
  );
  expect(contacts).toBeGreaterThan(200);
});
