import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { metricsIfSound } from '#core/analysis/measure';
import { previewRun } from '#core/analysis/preview-run';
import { scattering, sharesOf } from '#core/analysis/scatter';
import { solve } from '#core/analysis/solve';
import { LIMITS } from '#core/base/limits';
import { shapeSweepCount } from '#core/collision/sweep';
import { defaultsOf } from '#core/fields/field';
import { isError } from '#core/fields/finding';
import { createBudget, LimitError } from '#core/kinds/budget';
import { grabScenario, replayAtMass } from '#core/kinds/grab/scenario';
import { actionsScenario } from '#core/kinds/grenade/actions';
import { actionsSetup } from '#core/kinds/grenade/actions-setup';
import { throwScenario } from '#core/kinds/grenade/throw';
import { hitsOverSeeds } from '#core/kinds/volley/lone-dummy';
import { projectileFields } from '#core/kinds/volley/projectile';
import { volleyScenario } from '#core/kinds/volley/scenario';
import { leastVolleySteps } from '#core/kinds/volley/volley-work';
import { aimTo, grabInput, simulateGrab } from '../../support/grabs';
import { box, throwInput } from '../../support/throws';
import { dummy, inLine, override, volleyInput } from '../../support/volleys';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const errorsOf = (type, input) => type.check(input).filter(isError);
const sweepsIn = (run) => {
  const before = shapeSweepCount();
  run();
  return shapeSweepCount() - before;
};

const ROLLING = { ProjectileGravityScale: 1, bShouldBounce: true, Friction: 0, Bounciness: 0, MaxLifetime: 120 };
const SLIDING = { FuseTime: 120, Friction: 0, Bounciness: 0, MaxBounces: 0 };
const WIDE = { Speed: 100, SweepRadius: 300, DedupPolicy: 'None' };
const propsAt = (count, positionOf) =>
  times(count, (index) => ({ asset: '', position: positionOf(index), rotation: [0, 0, 0], value: 0 }));
const onFloor = (index) => [200 + 60 * index, 0, 10];
const actionsInput = (grenade, setup) => throwInput(grenade, { ...defaultsOf(actionsSetup), ...setup });
const inputsOf = (count, make) => times(count, (index) => ({ t: 0, amount: 1, grenade: '', ...make(index) }));

describe('a run stops at its budget', () => {
  const far = (count, velocity) => times(count, (index) => dummy([index, 9000, 88], velocity));
  const slabs = { boxes: times(500, () => box([0, 0, -50], [1e6, 1e6, 100])) };
  const ring = { Pattern: 'Radial', Count: 32, SpawnDistance: 500 };

  test.each([
    ['rolling shots', volleyScenario, volleyInput({ Count: 2 }, ROLLING)],
    ['many dummies', volleyScenario, volleyInput({ Count: 8 }, { DedupPolicy: 'None' }, { dummies: far(500) })],
    ['siblings', volleyScenario, volleyInput(ring, {}, { ignoreSiblings: false })],
    ['a client’s copies', volleyScenario, volleyInput({ Count: 50 }, {}, { latency: 5 })],
    ['a sliding throw', throwScenario, throwInput(SLIDING, { tickRate: 1000 })],
    ['a dense level', throwScenario, throwInput({ ...SLIDING, FuseTime: 3 }, {}, slabs)],
    [
      'runners to stick to',
      throwScenario,
      throwInput({ bStickOnHit: true, ProjectileGravityScale: 0 }, { dummies: far(2000, [1, 0, 0]) }),
    ],
    ['many inputs', actionsScenario, actionsInput({}, { inputs: inputsOf(2000, () => ({ action: 'fire' })) })],
    [
      'falling props',
      grabScenario,
      grabInput({}, {}, { duration: 0.5, props: propsAt(40, (index) => [60 * index, 200, 5000]) }),
    ],
  ])('with %s', (_, type, input) => {
    const limited = { ...input, stepLimit: 20_000 };
    for (const run of [type.simulate, type.cost.measure]) {
      const sweeps = sweepsIn(() => expect(() => run(limited)).toThrow(LimitError));
      expect(sweeps).toBeLessThan(25_000);
    }
    expect(metricsIfSound(type, limited).error).toMatch(/limit of 50 million steps of work\. Lower /);
    expect(() => type.simulate({ ...type.cost.atStart(limited), level: { floor: false, boxes: [] } })).not.toThrow();
  });

  test('sooner where a sample of its shots is far past it', () => {
    const input = { ...volleyInput({ Count: 4096 }, { ...ROLLING, MaxLifetime: 2 }), stepLimit: 100_000 };
    expect(sweepsIn(() => expect(() => volleyScenario.cost.measure(input)).toThrow(LimitError))).toBeLessThan(15_000);
  });

  test('but not where only its first shots are heavy', () => {
    const overrides = times(20, (index) => override({ shot: index + 1, lifetime: 20 }));
    const input = volleyInput({ Count: 1000 }, { ...ROLLING, MaxLifetime: 0.01 }, { overrides });
    const { steps } = volleyScenario.cost.measure(input);
    expect(volleyScenario.cost.measure({ ...input, stepLimit: steps + 1 }).steps).toBe(steps);
  });

  test('and at the limit on what it holds', () => {
    const budget = createBudget({}, 'Lower it.');
    for (const records of [LIMITS.records, -1, 1]) budget.keep(records);
    expect(() => budget.keep(1)).toThrow(/limit of 2 million hits, samples and contacts\. Lower it\./);
  });
});

describe('work that is sure to come', () => {
  test.each([
    [
      volleyScenario,
      volleyInput({ Count: 4096 }, { ...WIDE, MaxLifetime: 120, bStopOnWorldBlock: false }, { tickRate: 1000 }),
      /50 million steps.*Lower Count, Max Lifetime or Tick Rate/,
    ],
    [
      grabScenario,
      grabInput({}, {}, { duration: 120, tickRate: 1000, props: propsAt(300, onFloor) }),
      /50 million steps.*fewer props/,
    ],
    [grabScenario, grabInput({}, {}, { props: propsAt(600, () => onFloor(0)) }), /150,000 pairs.*Move the props apart/],
  ])('is refused before it starts (%#)', (type, input, message) => {
    expect(errorsOf(type, input)).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect(sweepsIn(() => expect(() => type.simulate(input)).toThrow(message))).toBe(0);
  });

  test('is never more than a volley takes', () => {
    const projectiles = fc.record({
      ProjectileGravityScale: fc.constantFrom(0, 3),
      HomingAccelerationMagnitude: fc.constantFrom(0, 3000),
      DedupPolicy: fc.constantFrom('None', 'OncePerWindow'),
      MaxPierces: fc.constantFrom(-1, 0),
      MaxRange: fc.constantFrom(0, 100),
      Bounciness: fc.constant(0),
      Friction: fc.constant(1),
      bShouldBounce: fc.boolean(),
      bStopOnWorldBlock: fc.boolean(),
    });
    const setups = fc.record({
      dummies: fc.constantFrom([], inLine(100).dummies),
      ignoreSiblings: fc.boolean(),
      latency: fc.constantFrom(0, 0.5),
      overrides: fc.constantFrom([], [override({ shot: 2, lifetime: 0.01 })]),
    });
    fc.assert(
      fc.property(projectiles, setups, fc.boolean(), (projectile, setup, floor) => {
        const input = volleyInput({ Count: 3 }, projectile, setup, { floor });
        const { metrics, steps } = volleyScenario.cost.measure(input);
        expect(leastVolleySteps(input)).toBeLessThanOrEqual(steps);
        expect(metrics).toEqual(volleyScenario.simulate(input).metrics);
      }),
      { numRuns: 200 },
    );
  });

  test('leaves room for the longest grab, and for 200 props at 240 Hz', () => {
    for (const setup of [{ tickRate: 1000 }, { tickRate: 240, props: propsAt(200, onFloor) }])
      expect(errorsOf(grabScenario, grabInput({}, {}, { duration: 120, ...setup }))).toEqual([]);
  });
});

describe('memory follows the job', () => {
  test('a prop that lies still is stored once, and costs no sweep', () => {
    const run = (duration) => simulateGrab({}, {}, { duration, props: propsAt(5, onFloor) });
    expect(
      new Set(
        run(8)
          .samples.slice(300)
          .map(({ bodies }) => bodies[3]),
      ).size,
    ).toBe(1);
    expect(sweepsIn(() => run(8)) - sweepsIn(() => run(7))).toBeLessThanOrEqual(60);
  });

  test('a prop that has fallen asleep still moves when it is pushed', () => {
    const [from, props] = [[0, 0, 12], propsAt(1, () => [50, 0, 10])];
    const path = [
      [0, ...from],
      [6, ...from],
      [7, 70, 0, 12],
    ];
    const { last } = simulateGrab({}, {}, { position: from, props, path, duration: 8 });
    expect(last.bodies[1].position[0]).toBeGreaterThan(70);
  });

  test('a shot’s hits in one tick share one position', () => {
    const [shot] = volleyScenario.simulate(volleyInput({}, WIDE, inLine(100, 120, 140))).trace.shots;
    expect(shot.impacts).toHaveLength(3 * 90);
    expect(new Set(shot.impacts.map(({ position }) => position)).size).toBe(90);
  });

  test('the metrics of actions need no flight of the other types', () => {
    const withTypes = (count) =>
      actionsInput({}, { inputs: inputsOf(count, (index) => ({ action: 'pickup', grenade: `G${index}` })) });
    const [one, many] = [1, 50].map((count) => sweepsIn(() => actionsScenario.cost.measure(withTypes(count))));
    expect(many).toBe(one);
  });

  test.each([
    [grabScenario, grabInput({}, {}, { duration: 1, ...aimTo([900, 0, 100]) })],
    [actionsScenario, actionsInput({}, { inputs: inputsOf(4, (t) => ({ t: t / 2, action: 'throw' })) })],
  ])('a run without a trace has the same metrics (%#)', (type, input) => {
    expect(type.cost.measure(input).metrics).toEqual(type.simulate(input).metrics);
  });
});

describe('a study', () => {
  const heavy = volleyInput({ Count: 20 }, { DedupPolicy: 'None' });
  const scatterOf = (type, input, runs) => () =>
    scattering.run(input, { ...sharesOf(runs, runs / 10)[0], count: 1, seed: 1, halfAngle: 1 }, type);

  test('is refused after its first run if all would take too long, or give too many figures', () => {
    expect(scatterOf(volleyScenario, heavy, 5e6)).toThrow(/10 billion steps.*Lower the number of runs to [\d,]+/);
    const crowd = throwInput({}, { dummies: times(100, () => dummy([0, 9000, 88])) });
    expect(scatterOf(throwScenario, crowd, 5e6)).toThrow(/200 million figures/);
    expect(scatterOf(throwScenario, throwInput(), 5e6)).not.toThrow();
  });

  test('of seeds or of test weights names what to lower', () => {
    const span = { ranges: [500], firstSeed: 1, count: 1, total: 1_000_000 };
    expect(() => hitsOverSeeds.run(volleyInput({ Count: 4096 }, { MaxLifetime: 0.1 }), span)).toThrow(
      /Lower Volleys Sampled/,
    );
    const weights = grabInput({}, {}, { duration: 120, ghosts: times(100, () => ({ massKg: 1 })) });
    expect(() => replayAtMass.run(weights, 1)).toThrow(/500,000 ticks in all\. Keep at most 69/);
  });

  test('that searches stops at a trial past the limit, and names it', () => {
    const input = { ...volleyInput({}, ROLLING), stepLimit: 1000 };
    const locations = [[['assets', 'projectile', 'Speed']]];
    const cases = [{ key: '', name: 'Roll', type: 'volley', input, targets: [{ metric: 'reach', min: 1 }], locations }];
    expect(() => solve({ cases, variables: [{ field: projectileFields.Speed, value: 900 }] })).toThrow(
      /stopped in Roll, when it tried 900\. .*limit/,
    );
  });
});

test('a preview of a heavy run is coarse and light, and of a light one is whole', () => {
  const slabs = { boxes: times(100, () => box([0, 0, -50], [1e7, 1e7, 100])) };
  const heavy = throwInput(SLIDING, { tickRate: 240 }, slabs);
  expect(sweepsIn(() => expect(previewRun(throwScenario, heavy).isCoarse).toBe(true))).toBeLessThan(400_000);
  expect(previewRun(throwScenario, throwInput())).toEqual({
    run: throwScenario.simulate(throwInput()),
    isCoarse: false,
  });
});
