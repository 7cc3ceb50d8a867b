import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aimsAt } from '#core/analysis/aim';
import { positionAt } from '#core/flight/trace';
import { throwScenario } from '#core/kinds/grenade/throw';
import { volleyScenario } from '#core/kinds/volley/scenario';
import { between, box, expectNear, throwInput } from '../../support/throws';
import { volleyInput } from '../../support/volleys';

// At 14 m/s, the furthest on the level is v² / g = 20 m, and 10 m needs sin 2θ = ½.
const aims = (spot, values = {}, setup = {}, level = {}) =>
  aimsAt(
    throwScenario,
    throwInput({ ThrowForce: 1400, ThrowArcUpBias: 0, FuseTime: 5, ...values }, setup, level),
    spot,
  );

test('half of the furthest range is reached at 15 and at 75 degrees', () => {
  const shots = aims([0, 1000, 152]);
  expect(shots.map(({ arc, yaw, blocked }) => [arc, yaw, blocked])).toEqual([
    ['low', 90, false],
    ['high', 90, false],
  ]);
  expectNear(
    shots.map(({ pitch }) => pitch),
    [15, 75],
    0.03,
  );
});

test('past the furthest range is out of reach', () => {
  expect([1990, 2010].map((x) => aims([x, 0, 152]).length)).toEqual([2, 0]);
});

test('an arc that outlasts the fuse is not offered', () => {
  expect(aims([1000, 0, 152], { FuseTime: 2 }).map(({ arc }) => arc)).toEqual(['low']);
});

test('a wall blocks the low arc, and the high one clears it', () => {
  const shots = aims([1000, 0, 152], {}, {}, { boxes: [box([500, 0, 200], [20, 400, 400])] });
  expect(shots.map(({ blocked }) => blocked)).toEqual([true, false]);
});

test('a straight shot has one aim, along the line', () => {
  const shots = aimsAt(volleyScenario, volleyInput(), [500, 0, 600]);
  expect(shots).toHaveLength(1);
  expectNear([shots[0].pitch, shots[0].yaw], [45, 0], 0.03);
});

test('both arcs pass through the spot, with an up bias and a hand off to one side', () => {
  fc.assert(
    fc.property(
      between(300, 1500),
      between(-Math.PI, Math.PI),
      between(20, 300),
      between(-40, 40),
      (range, bearing, z, right) => {
        const spot = [range * Math.cos(bearing), range * Math.sin(bearing), z];
        const shots = aims(spot, { ThrowArcUpBias: 200 }, { spawnOffset: [30, right, -10] });
        expect(shots.map(({ arc, blocked }) => [arc, blocked])).toEqual([
          ['low', false],
          ['high', false],
        ]);
        for (const { path, time } of shots) expectNear(positionAt(path, time), spot, 5);
      },
    ),
    { numRuns: 40 },
  );
});
