import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { projectOf } from '#core/document/project';
import { printedForm } from '#core/document/read/diagnostics';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { addTallies, hitsAt, hitsOverSeeds, patternOnWall, runAtDummy } from '#core/kinds/volley/lone-dummy';
import { instancesInUse } from '#core/kinds/volley/network';
import { volleyScenario } from '#core/kinds/volley/scenario';
import { workspaceWith } from '../../support/scratch';
import { expectNear, wallAt } from '../../support/throws';
import { inLine, simulateVolley, volleyInput } from '../../support/volleys';

function diagnose(volley, projectile, setup) {
  const scenario = { kind: 'scenario', type: 'volley', assets: { volley: 'V', projectile: 'P' }, setup };
  const files = {
    'V.json': { kind: 'volley', values: volley },
    'P.json': { kind: 'projectile', values: projectile },
    'S.json': scenario,
  };
  return projectDiagnostics(projectOf(workspaceWith(files))).map(printedForm);
}

test.each([
  [{ Count: 0 }, {}, {}, 'error V.Count', /whole number from 1 to 4,096, not 0/],
  [{ Count: 2.5 }, {}, {}, 'error V.Count', /whole number/],
  [{ Count: 4097 }, {}, {}, 'error V.Count', /4,096/],
  [{ Pattern: 'Cone' }, {}, {}, 'error V.Pattern', /Did you mean RandomCone/],
  [{ Count: 4096 }, {}, { volleys: 5 }, 'error S.volleys', /16,384 shots. Fire at most 4/],
  [{ Count: 20, MaxArc: 270 }, {}, {}, 'warning V.MaxArc', /190°, so the fan fires backwards. Lower Max Arc/],
  [{ Pattern: 'RandomCone', ConeHalfAngle: 91 }, {}, {}, 'warning V.ConeHalfAngle', /backwards/],
  [{ Pattern: 'Radial', SpawnDistance: 48 }, { CollisionRadius: 15 }, {}, 'warning V.SpawnDistance', /49 cm clears it/],
  [{ AnglePerProjectile: 0 }, {}, {}, 'warning V.AnglePerProjectile', /all 3 shots fly on top of one another/],
  [{ MaxArc: 0 }, {}, {}, 'warning V.MaxArc', /on top/],
  [{ Pattern: 'Parallel', SpacingPerProjectile: 0 }, {}, {}, 'warning V.SpacingPerProjectile', /on top/],
  [{ Pattern: 'Parallel', MaxWidth: 0 }, {}, {}, 'warning V.MaxWidth', /on top/],
  [{ Pattern: 'RandomCone', ConeHalfAngle: 0 }, {}, {}, 'warning V.ConeHalfAngle', /on top/],
  [{}, { DamageFrom: 'TaskHit' }, {}, 'warning P.DamageFrom', /ends with the ability.*Use On Impact/],
  [{}, { MaxSpeed: 1999 }, {}, 'warning P.MaxSpeed', /from 2000 to 1999/],
  [{}, { MaxLifetime: 0 }, {}, 'warning P.MaxLifetime', /no finite lifetime.*Set Max Lifetime/],
  [
    {},
    { Speed: 1000, MaxLifetime: 2, MaxRange: 2500 },
    {},
    'warning P.MaxRange',
    /within 20.0 m.*Max Lifetime to 2.5 s/,
  ],
  [{}, { DedupPolicy: 'None' }, {}, 'warning P.DedupPolicy', /Use Once Per Window/],
  [{}, { HomingAccelerationMagnitude: 1 }, {}, 'warning S.homingTarget', /no Dummy 1/],
  [{}, {}, { overrides: [{ shot: 4 }] }, 'warning S.overrides[0].shot', /Count is only 3/],
])('%j %j %j is one %s', (volley, projectile, setup, where, message) => {
  const found = diagnose(volley, projectile, setup).map((each) => [
    `${each.severity} ${each.document}.${each.field}`,
    each.message,
  ]);
  expect(found).toEqual([[where, expect.stringMatching(message)]]);
});

test.each([
  [{ Count: 19, MaxArc: 360 }, {}],
  [{ Pattern: 'Radial', SpawnDistance: 44 }, {}],
  [{ Pattern: 'Radial', Count: 1 }, {}],
  [{ Count: 1, MaxArc: 0 }, { DamageFrom: 'ProjectileHit' }],
  [{ Pattern: 'Parallel', Count: 99, MaxArc: 360 }, {}],
  [{}, { MaxLifetime: 0, LifetimeOverride: 1 }],
  [{}, { Speed: 1000, MaxLifetime: 2, MaxRange: 2500, ProjectileGravityScale: 1 }],
])('%j %j is fine', (volley, projectile) => expect(diagnose(volley, projectile, {})).toEqual([]));

describe('a lone target', () => {
  test('is safe in the hole of an even Count, from where the two shots clear its capsule', () => {
    // 44 cm / sin 5° is 505 cm.
    expect(hitsAt(volleyInput({ Count: 2 }), [500, 510, 1000])).toEqual([2, 0, 0]);
    expect(hitsAt(volleyInput({ Count: 3 }, { MaxPierces: 0 }), [200, 1000, 1600])).toEqual([3, 1, 0]);
  });

  test('is hit at each of many ranges as it would be in a whole run with one dummy there', () => {
    const ranges = Array.from({ length: 40 }, (_, index) => 60 * (index + 1));
    const shots = fc.record({
      ProjectileGravityScale: fc.constantFrom(0, 0.1, 1),
      SweepRadius: fc.constantFrom(0, 10, 80),
      MaxRange: fc.constantFrom(0, 900),
    });
    const setups = fc.record({ pitch: fc.integer({ min: -5, max: 40 }), roll: fc.nat(90), previewSeed: fc.nat(999) });
    fc.assert(
      fc.property(shots, setups, (projectile, setup) => {
        const input = volleyInput({ Pattern: 'RandomCone', Count: 6, ConeHalfAngle: 5 }, projectile, setup);
        const inFull = (range) => runAtDummy.run(input, range).trace.shots.filter(({ hits }) => hits.length > 0).length;
        expect(hitsAt(input, ranges)).toEqual(ranges.map(inFull));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('stands in open air, wherever the scenario is', () => {
    expect(hitsAt(volleyInput({}, {}, { yaw: 70, ...inLine(100) }, { boxes: [wallAt(200)] }), [1000])).toEqual([1]);
  });

  test('is what homing shots home on, at each range', () => {
    expect(
      hitsAt(volleyInput({ Count: 2 }, { HomingAccelerationMagnitude: 9000, MaxSpeed: 1000 }), [600, 1200]),
    ).toEqual([2, 2]);
  });

  test('shows the pattern on its wall, unmirrored', () => {
    const { marks, hits } = patternOnWall.run(volleyInput({ Count: 3 }, {}, { roll: 30 }), 1000);
    const side = 1000 * Math.tan(Math.PI / 18);
    expectNear(
      marks.flatMap(({ right, up }) => [right, up]),
      [-side * Math.cos(Math.PI / 6), side / 2, 0, 0, side * Math.cos(Math.PI / 6), -side / 2],
      1e-6,
    );
    expect([marks.map(({ hit }) => hit), hits]).toEqual([[false, true, false], 1]);
  });

  test('is hit by a level cone as often as the odds say, however the seeds are split', () => {
    const input = volleyInput({ Pattern: 'RandomCone', Count: 4, ConeHalfAngle: 10, RandomSeed: 5 });
    const span = (firstSeed, count) => hitsOverSeeds.run(input, { ranges: [1000], firstSeed, count });
    const each = Math.asin(44 / 1000) / (Math.PI / 18);
    const whole = span(1, 2000);
    expectNear(whole.hits[0] / 2000, 4 * each, 0.03);
    expectNear(whole.volleysThatHit[0] / 2000, 1 - (1 - each) ** 4, 0.03);
    expect(addTallies([span(1, 700), span(701, 1300)])).toEqual(whole);
  });
});

describe('a client’s copy', () => {
  test('appears where the server’s shot already is, and flies on through the wall that ends it', () => {
    const { shots, clientPaths, metrics } = simulateVolley({}, {}, { latency: 0.1 }, { boxes: [wallAt(500)] });
    expectNear([clientPaths[0][0].t, ...clientPaths[0][0].position], [0.1, 100, 0, 100], 1e-6);
    expectNear(clientPaths[0].at(-1).t, shots[0].end.t + 0.1, 1e-9);
    expectNear([metrics.clientSkip, metrics.clientOvershoot], [100, 100], 1e-6);
  });

  test('falls through the floor that the server’s bounces on', () => {
    const { clientPaths } = simulateVolley({}, { ProjectileGravityScale: 1, bShouldBounce: true }, { latency: 0.1 });
    expectNear(clientPaths[0].at(-1).position[2], 100 - 490 * 1.6 ** 2, 1e-6);
  });

  test('is not there with no latency', () =>
    expect(simulateVolley()).toMatchObject({ clientPaths: [], metrics: { clientSkip: null } }));
});

describe('the pool', () => {
  const pool = (...input) => {
    const { poolPrewarm, poolCapacity } = simulateVolley({ Count: 5 }, ...input).metrics;
    return [poolPrewarm, poolCapacity];
  };

  test('holds Count for each volley fired during a flight and two network updates', () => {
    expect(pool({ MaxLifetime: 0.8 }, { fireRate: 2, netUpdateRate: 10 })).toEqual([10, 10]);
    expect(pool({ MaxLifetime: 0.81 }, { fireRate: 2, netUpdateRate: 10 })).toEqual([15, 15]);
  });

  test('cannot update faster than the server ticks', () => {
    expect(pool({ MaxLifetime: 0.9 }, { fireRate: 2, netUpdateRate: 100, tickRate: 10 })).toEqual([15, 15]);
  });

  test('prewarms for this scenario, and has room for every shot to miss', () => {
    expect(pool({}, { fireRate: 2 }, { boxes: [wallAt(300)] })).toEqual([5, 20]);
    expect(pool({ MaxRange: 600 }, { fireRate: 2 }, { boxes: [wallAt(300)] })).toEqual([5, 10]);
    expect(pool({ MaxLifetime: 0 }, { fireRate: 2 }, { boxes: [wallAt(300)] })).toEqual([5, null]);
  });

  test('peaks at its prewarm under steady fire', () => {
    const { setup } = volleyInput({}, {}, { fireRate: 3 });
    const inUse = Array.from({ length: 500 }, (_, step) =>
      instancesInUse([1.5, 1.5, 1.5, 1.5, 1.5], setup, step / 100),
    );
    expect([inUse[0], Math.max(...inUse)]).toEqual([5, pool({}, { fireRate: 3 })[0]]);
  });
});

test('256 shots run within the frame, and more get a coarse run of the same outline', () => {
  expect(
    volleyScenario.cost.coarse(volleyInput({ Count: 256 }, { ProjectileGravityScale: 1, MaxLifetime: 3 })),
  ).toBeNull();
  const { metrics } = volleyScenario.simulate(
    volleyScenario.cost.coarse(volleyInput({ Count: 4096, AnglePerProjectile: 0.01 })),
  );
  expectNear([metrics.shotCount, metrics.spreadAngle], [96, 40.95], 1e-9);
});
