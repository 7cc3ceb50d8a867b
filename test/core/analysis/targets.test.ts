import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeTarget, describeVerdict, judge, targetAround } from '#core/analysis/targets';
import { grabMetrics } from '#core/kinds/grab/grab-metrics';
import { throwMetrics } from '#core/kinds/grenade/throw-metrics';
import { simulateGrab } from '../../support/grabs';
import { between, simulateThrow } from '../../support/throws';
import { inLine, simulateVolley } from '../../support/volleys';

const RANGE = throwMetrics.firstContactDistance;
const verdictOn = (target, value, metric = RANGE) => judge({ metric: 'it', ...target }, metric, { it: value });

test.each([
  [1732, false, -68, '17.32 m, 0.68 m short'],
  [1800, true, 0, '18.00 m, at its bound'],
  [2150, true, 50, '21.50 m, 0.50 m to spare'],
  [2300, false, -100, '23.00 m, 1.00 m over'],
  [null, false, null, 'It does not occur'],
])('the margin of %s is to the nearer of 18 and 22 m', (value, met, margin, says) => {
  const verdict = verdictOn({ min: 1800, max: 2200 }, value);
  expect([verdict.met, verdict.margin, describeVerdict(verdict, RANGE)]).toEqual([met, margin, says]);
});

test('“never” is met only by what does not occur', () => {
  expect([null, 0].map((value) => verdictOn({ never: true }, value).met)).toEqual([true, false]);
});

test('a mishap that never happens is late enough, and never early enough', () => {
  const met = (target) => verdictOn(target, null, grabMetrics.dropTime).met;
  expect([met({ min: 2 }), met({ max: 2 }), met({ min: 1, max: 2 })]).toEqual([true, false, false]);
});

test('a target reads as a designer would say it', () => {
  expect([
    describeTarget({ min: 1800, max: 2200 }, RANGE),
    describeTarget({ max: 0 }, throwMetrics.selfDamage),
    describeTarget({ min: 0 }, grabMetrics.breakMargin),
    describeTarget({ never: true }, grabMetrics.dropTime),
  ]).toEqual([
    'First contact from 18.00 m to 22.00 m',
    'Self damage at most 0 hp',
    'Stays in the hand',
    'Drops at: never',
  ]);
});

test('a target that is made from a value is met by it', () => {
  const values = fc.oneof(
    fc.constantFrom(null, 0),
    fc.integer({ min: -50, max: 50 }),
    between(-1, 1),
    between(-1e5, 1e5),
  );
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(throwMetrics)), values, (metric, value) => {
      expect(verdictOn(targetAround('it', metric, value), value, metric).met).toBe(true);
    }),
  );
});

test('a zone’s depth is from the blast to its nearest face, and below 0 outside', () => {
  const zone = (x) => ({ name: '', center: [x, 0, 0], size: [200, 1000, 1000], rotation: [0, 0, 0] });
  const { metrics } = simulateThrow({ ThrowForce: 0, ThrowArcUpBias: 0 }, { zones: [zone(70), zone(130)] });
  expect([metrics.zone1Depth, metrics.zone2Depth]).toEqual([30, -30]);
});

test('each dummy’s hits are counted', () => {
  const { metrics } = simulateVolley({}, {}, inLine(500, 5000));
  expect([metrics.dummy1Hits, metrics.dummy2Hits]).toEqual([1, 0]);
});

test('the break margin is below 0 for just those drags that drop', () => {
  const setup = {
    path: [
      [0, 0, 0, 100],
      [0.3, 600, 0, 100],
    ],
    eyePath: [
      [0, -150, 0, 100],
      [0.3, 450, 0, 100],
    ],
    duration: 1,
  };
  const outcomes = [1, 170].map((MassKg) => simulateGrab({ BreakDistance: 50 }, { MassKg }, setup).metrics);
  expect(outcomes.map(({ breakMargin }) => breakMargin < 0)).toEqual([false, true]);
  expect(outcomes.map(({ dropTime }) => dropTime !== null)).toEqual([false, true]);
});
