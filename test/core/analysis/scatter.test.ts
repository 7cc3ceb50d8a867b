import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withAim } from '#core/analysis/aim';
import { measureOf, typeNamed } from '#core/analysis/measure';
import { aimError, REACH_COUNT, reachAim, scattering, sharesOf } from '#core/analysis/scatter';
import { createTally, sharesMeeting, spreadOf } from '#core/analysis/tally';
import { judge } from '#core/analysis/targets';
import { grabMetrics } from '#core/kinds/grab/grab-metrics';
import { degrees } from '#core/math/scalar';
import { aimTo, grabInput } from '../../support/grabs';
import { between, expectNear, throwInput, wallAt } from '../../support/throws';
import { dummy, inLine, volleyInput } from '../../support/volleys';

const INPUTS = {
  throw: throwInput({}, { dummies: [dummy([900, 0, 88])] }, { boxes: [wallAt(1200)] }),
  volley: volleyInput({ Count: 3 }, {}, inLine(500)),
  grab: grabInput({}, {}, { ...aimTo([0, 50, 100], 0.2), duration: 0.3 }),
};

function scattered(type, shares, seed = 1) {
  const tally = createTally();
  for (const share of shares)
    tally.add(scattering.run(INPUTS[type], { ...share, seed, halfAngle: 8 }, typeNamed(type)));
  return Object.fromEntries(tally.names().map((name) => [name, spreadOf(tally.valuesOf(name))]));
}

test.each(Object.keys(INPUTS))(
  'a %s scatters alike for any split and order, and otherwise for another seed',
  (type) => {
    const whole = scattered(type, sharesOf(23, 23));
    for (const size of [1, 5, 22]) expect(scattered(type, sharesOf(23, size).reverse())).toEqual(whole);
    expect(scattered(type, sharesOf(23, 23), 2)).not.toEqual(whole);
  },
);

test('a throw’s quick measure gives the figures of its whole run', () => {
  const type = typeNamed('throw');
  fc.assert(
    fc.property(
      between(-40, 60),
      between(-30, 30),
      fc.boolean(),
      between(0, 1),
      (pitch, yaw, bStickOnHit, Bounciness) => {
        const dummies = [dummy([700, -150, 88], [0, 400, 0]), dummy([500, 80, 88])];
        const input = withAim(
          typeNamed('throw'),
          throwInput({ bStickOnHit, Bounciness }, { dummies }, INPUTS.throw.level),
          pitch,
          yaw,
        );
        const { metrics, trace } = type.simulate(input);
        expect(measureOf(type, input)).toEqual({
          metrics,
          ends: [trace.detonation.position],
          steps: expect.any(Number),
        });
      },
    ),
  );
});

test.each([0.5, 30, 180])('aims fill a cone of %s degrees evenly', (halfAngle) => {
  const [sides, runs] = [8, 32_000];
  const cells = new Array(sides * sides).fill(0);
  let widest = 0;
  for (let run = 0; run < runs; run++) {
    const [forward, right, up] = aimError(7, run, halfAngle);
    widest = Math.max(widest, degrees(Math.atan2(Math.hypot(right, up), forward)));
    // Rings of equal height have equal area.
    const ring = Math.floor((sides * (1 - forward)) / (1 - Math.cos((halfAngle * Math.PI) / 180)));
    cells[sides * ring + Math.floor(sides * (Math.atan2(up, right) / (2 * Math.PI) + 0.5))]++;
  }
  const even = runs / cells.length;
  // χ² with 63 degrees of freedom passes 103 once in a thousand.
  expect(cells.reduce((sum, count) => sum + (count - even) ** 2 / even, 0)).toBeLessThan(103);
  expectNear(widest / halfAngle, 0.995, 0.005);
});

test('a reach map tries each aim once, all of the way round', () => {
  const all = Array.from({ length: REACH_COUNT }, (_, run) => reachAim(run));
  expect(new Set(all.map(({ pitch, yaw }) => `${pitch} ${yaw}`)).size).toBe(REACH_COUNT);
  expect([all[0], all.at(-1)]).toEqual([
    { pitch: -60, yaw: -180 },
    { pitch: 86, yaw: 178 },
  ]);
});

const batchOf = (name, values) => ({ from: 0, count: values.length, metrics: { [name]: Float64Array.from(values) } });

test('a tally’s percentiles are those of sorting what occurred', () => {
  const value = fc.oneof(fc.constant(Number.NaN), fc.integer({ min: -2, max: 2 }), between(-100, 100));
  const batch = fc.oneof(
    fc.array(value, { minLength: 1, maxLength: 40 }),
    value.map((same) => [same, same, same]),
  );
  fc.assert(
    fc.property(fc.array(batch, { maxLength: 6 }), (batches) => {
      const tally = createTally();
      for (const values of batches) tally.add(batchOf('it', values));
      const sorted = batches
        .flat()
        .filter((one) => !Number.isNaN(one))
        .sort((a, b) => a - b);
      const at = (share) => {
        const place = share * (sorted.length - 1);
        const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
        return sorted.length > 0 ? below + (above - below) * (place % 1) : null;
      };
      expect(spreadOf(tally.valuesOf('it'))).toEqual({
        count: sorted.length,
        min: at(0),
        p5: at(0.05),
        median: at(0.5),
        p95: at(0.95),
        max: at(1),
      });
    }),
  );
});

test('a share counts a run in which nothing occurred as a target would judge it', () => {
  const tally = createTally();
  tally.add(batchOf('dropTime', [1, 3, Number.NaN, Number.NaN]));
  const targets = [{ never: true }, { min: 2 }, { max: 2 }].map((bounds) => ({ metric: 'dropTime', ...bounds }));
  expect(sharesMeeting(tally, 4, { dropTime: grabMetrics.dropTime }, targets).map(({ share }) => share)).toEqual([
    0.5, 0.75, 0.25,
  ]);
});

test('a random spread is rolled anew for each run, unless the asset has a seed', () => {
  const hitsWith = (RandomSeed) => {
    const input = volleyInput({ Pattern: 'RandomCone', Count: 8, RandomSeed }, {}, inLine(500));
    const part = { from: 0, count: 40, ends: 0, seed: 1, halfAngle: 0 };
    return new Set(scattering.run(input, part, typeNamed('volley')).metrics.hitCount).size;
  };
  expect([hitsWith(0) > 2, hitsWith(7)]).toEqual([true, 1]);
});

test('no damage is never being hurt', () => {
  const tally = createTally();
  tally.add({ from: 0, count: 4, metrics: { hurt: Float64Array.of(0, 0, 0, 12) }, ends: new Float32Array() });
  const [metric, target] = [
    { label: 'Dummy 1 damage', unit: 'hp' },
    { metric: 'hurt', never: true },
  ];
  expect([0, 12].map((hurt) => judge(target, metric, { hurt }).met)).toEqual([true, false]);
  expect(sharesMeeting(tally, 4, { hurt: metric }, [target])[0].share).toBe(0.75);
});
