import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solve } from '#core/analysis/solve';
import { variableIn } from '../../support/analysis';
import { aimTo, grabInput, simulateGrab } from '../../support/grabs';
import { between, expectNear, simulateThrow, throwInput } from '../../support/throws';
import { inLine, volleyInput } from '../../support/volleys';

/** Each case is an input and its targets. Each field is its owner and its key. */
function solved(type, cases, ...fields) {
  const variables = fields.map(([owner, key]) => variableIn(type, cases[0][0], owner, key));
  const locations = variables.map((variable) => variable.locations);
  return solve({
    variables,
    cases: cases.map(([input, targets], at) => ({ name: `Case ${at}`, type, input, targets, locations })),
  });
}

const [FORCE, BIAS, DAMAGE] = ['ThrowForce', 'ThrowArcUpBias', 'BaseDamage'].map((key) => ['grenade', key]);
const lands = (min, max) => ({ metric: 'firstContactDistance', min, max });
const solvedThrow = (targets, ...fields) => solved('throw', [[throwInput(), targets]], ...fields);
// The default throw lands at 16.8 m, and that is in proportion to its force of 1,800.
const FORCE_PER_CM = 1800 / 1680;

test('it stops at the nearer end of a range', () => {
  const [further, shorter] = [lands(2000, 3000), lands(500, 1400)].map((target) => solvedThrow([target], FORCE));
  expect([further.solved, shorter.solved]).toEqual([true, true]);
  expectNear([further.values[0], shorter.values[0]], [2000 * FORCE_PER_CM, 1400 * FORCE_PER_CM], 15);
});

test('values that meet the targets already keep every digit', () => {
  const { values } = solved('throw', [[throwInput({ ThrowForce: 1801.234 }), [lands(1500, 1900)]]], FORCE, BIAS);
  expect(values).toEqual([1801.234, 300]);
});

test('a field that does not help is left alone', () => {
  const { solved, values } = solvedThrow([lands(1995, 2005)], FORCE, DAMAGE);
  expect([solved, values[1]]).toEqual([true, 120]);
});

test('two fields find a range and an apex that some throw has', () => {
  fc.assert(
    fc.property(between(600, 3000), between(100, 800), (ThrowForce, ThrowArcUpBias) => {
      const { firstContactDistance: range, apexHeight: apex } = simulateThrow({ ThrowForce, ThrowArcUpBias }).metrics;
      const targets = [lands(range - 5, range + 5), { metric: 'apexHeight', min: apex - 2, max: apex + 2 }];
      const { values } = solvedThrow(targets, FORCE, BIAS);
      const { metrics } = simulateThrow({ ThrowForce: values[0], ThrowArcUpBias: values[1] });
      expectNear(metrics.firstContactDistance, range, 5);
      expectNear(metrics.apexHeight, apex, 2);
    }),
    { numRuns: 40 },
  );
});

test('it finds a thing that does not occur at the start', () => {
  const { solved: met, values } = solved(
    'throw',
    [[throwInput({ BaseDamage: 50 }), [{ metric: 'killRadius', min: 300 }]]],
    DAMAGE,
  );
  expect(met).toBe(true);
  expectNear(values[0], 175, 2);
});

test('a conflict names the targets that cannot be met together, in any scenario, and no others', () => {
  const cases = [
    [throwInput(), [{ metric: 'killRadius', min: 200 }, lands(2500, 2600)]],
    [throwInput({}, { pitch: 10 }), [{ metric: 'selfDamage', max: 0 }, lands(1000, 1500)]],
  ];
  const { solved: met, conflict } = solved('throw', cases, FORCE);
  expect(met).toBe(false);
  expect(conflict.map(({ scenario, min }) => [scenario, min])).toEqual([
    ['Case 0', 2500],
    ['Case 1', 1000],
  ]);
});

test('a whole number stays whole, and goes no further than it must', () => {
  const input = volleyInput({ Pattern: 'Fan', Count: 3, AnglePerProjectile: 10, MaxArc: 180 });
  const { solved: met, values } = solved(
    'volley',
    [[input, [{ metric: 'spreadAngle', min: 55 }]]],
    ['volley', 'Count'],
  );
  expect([met, values]).toEqual([true, [7]]);
});

test('a count of hits is reached, although it has no slope', () => {
  const input = volleyInput({ Pattern: 'Fan', Count: 3, AnglePerProjectile: 20 }, {}, inLine(500));
  const { solved: met, values } = solved(
    'volley',
    [[input, [{ metric: 'dummy1Hits', min: 3 }]]],
    ['volley', 'AnglePerProjectile'],
  );
  expect(met).toBe(true);
  expect(values[0]).toBeGreaterThan(3);
  expect(values[0]).toBeLessThan(8);
});

test('a grab’s lag is solved for by its mass', () => {
  const setup = { ...aimTo([0, 100, 100]), duration: 0.8 };
  const lagAt = (MassKg) => simulateGrab({}, { MassKg }, setup).metrics.maxLag;
  const lag = lagAt(40);
  const { solved: met, values } = solved(
    'grab',
    [[grabInput({}, { MassKg: 80 }, setup), [{ metric: 'maxLag', max: lag }]]],
    ['grabbable', 'MassKg'],
  );
  expect(met).toBe(true);
  expectNear(values[0], 40, 1);
});

test('an exact target is met to the centimetre, in few digits, however many fields are free', () => {
  const { solved: met, values } = solvedThrow([lands(2000, 2000)], FORCE, BIAS, ['grenade', 'ProjectileGravityScale']);
  const [ThrowForce, ThrowArcUpBias, ProjectileGravityScale] = values;
  expect(met).toBe(true);
  expectNear(
    simulateThrow({ ThrowForce, ThrowArcUpBias, ProjectileGravityScale }).metrics.firstContactDistance,
    2000,
    0.5,
  );
  expect(values.filter((value) => String(value).length > 7)).toEqual([]);
});

test('a target that no free field moves does not spoil the others', () => {
  const { verdicts, conflict } = solvedThrow([lands(1999, 2001), { metric: 'killRadius', min: 2000 }], FORCE, BIAS);
  expect([verdicts.map(({ met }) => met), conflict.map(({ metric }) => metric)]).toEqual([
    [true, false],
    ['killRadius'],
  ]);
});

test('it looks beyond a slider for a value that is beyond it already', () => {
  const grenade = { ThrowForce: 2000, ThrowArcUpBias: 0, FuseTime: 5, bDetonateOnImpact: true, ArmingDistance: 9000 };
  const [, second, third] = simulateThrow(grenade).contacts;
  const targets = [{ metric: 'detonationTime', min: third.t - 0.01, max: third.t + 0.01 }];
  const { solved: isSolved, values } = solved('throw', [[throwInput(grenade), targets]], ['grenade', 'ArmingDistance']);
  expect([isSolved, values[0] > second.position[0]]).toEqual([true, true]);
});
