import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isVisible } from '#core/fields/field';
import { foldedAngle, steadyAngle } from '#core/kinds/volley/cone';
import { buildVolley } from '#core/kinds/volley/pattern';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { randomStream } from '#core/math/random-stream';
import { axesOf, toLocal, yawOf } from '#core/math/rotator';
import { degrees, radians } from '#core/math/scalar';
import { distance } from '#core/math/vector';
import { expectNear, vectorWithin } from '../../support/throws';
import { simulateVolley, volleyInput } from '../../support/volleys';

const PATTERNS = Object.keys(volleyFields.Pattern.options);
const build = (values, rotation = [0, 0, 0], seed = 1) =>
  buildVolley(volleyInput(values).assets.volley, [0, 0, 0], axesOf(rotation), seed);
const headings = (...args) => build(...args).map(({ direction }) => yawOf(direction));

test('the random stream is the engine’s', () => {
  const random = randomStream(0);
  expectNear([random(), random(), random()], [0.2113248, 0.6149771, 0.9572332], 1e-6);
});

describe('a fan', () => {
  test('with an even Count straddles the aim line', () => expectNear(headings({ Count: 4 }), [-15, -5, 5, 15], 1e-9));
  test('packs tighter past Max Arc', () => expectNear(headings({ Count: 5, MaxArc: 20 }), [-10, -5, 0, 5, 10], 1e-9));
  test('that reaches 360 is a ring from the aim, with no start angle', () => {
    expectNear(
      headings({ Count: 3, AnglePerProjectile: 180, MaxArc: 360, RadialStartAngle: 45 }),
      [0, 120, -120],
      1e-9,
    );
  });
  test('is no ring just because Max Arc allows one', () =>
    expectNear(headings({ Count: 3, MaxArc: 360 }), [-10, 0, 10], 1e-9));
});

test('parallel shots start abreast, at Spawn Distance along the aim', () => {
  const shots = build({ Pattern: 'Parallel', Count: 3, SpacingPerProjectile: 40, SpawnDistance: 25 }, [0, 90, 0]);
  expectNear(
    shots.flatMap(({ origin }) => origin),
    [40, 25, 0, 0, 25, 0, -40, 25, 0],
    1e-9,
  );
});

test('a ring starts at its start angle, and goes round to the right', () => {
  expectNear(headings({ Pattern: 'Radial', Count: 4, RadialStartAngle: 10 }), [10, 100, -170, -80], 1e-9);
});

test.each(PATTERNS)('one %s shot flies down the aim', (Pattern) => {
  expect(build({ Pattern, Count: 1, RadialStartAngle: 30, SpawnDistance: 50 })).toEqual([
    { origin: [50, 0, 0], direction: [1, 0, 0] },
  ]);
});

test('every pattern turns with the aim, roll included', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...PATTERNS),
      fc.boolean(),
      vectorWithin(-180, 180),
      (Pattern, bConstrainToAimPlane, rotation) => {
        const values = { Pattern, Count: 5, SpawnDistance: 30, bConstrainToAimPlane };
        const inAimFrame = build(values, rotation).flatMap((shot) =>
          Object.values(shot).flatMap((part) => toLocal(axesOf(rotation), part)),
        );
        expectNear(
          inAimFrame,
          build(values).flatMap((shot) => Object.values(shot).flat()),
          1e-9,
        );
      },
    ),
  );
});

test.each(PATTERNS)('%s shows just the fields that change it', (Pattern) => {
  const base = { Pattern, Count: 5, MaxArc: 30, MaxWidth: 150 };
  const shots = (values) => JSON.stringify(simulateVolley({ ...base, ...values }).shots);
  const others = Object.entries(volleyFields).filter(([key]) => key !== 'Pattern');
  const read = others.filter(([key, { type }]) => shots({ [key]: type === 'boolean' ? false : 2 }) !== shots({}));
  expect(others.filter(([, field]) => isVisible(field, base))).toEqual(read);
});

describe('a random cone', () => {
  const CONE = { Pattern: 'RandomCone', Count: 2, ConeHalfAngle: 10 };

  test('draws one even yaw for each shot in the aim plane', () => {
    expectNear(headings(CONE, [0, 0, 0], 0), [20 * 0.2113248 - 10, 20 * 0.6149771 - 10], 1e-5);
  });

  test('draws a bearing and then an angle when it is free', () => {
    const [{ direction }] = build({ ...CONE, bConstrainToAimPlane: false }, [0, 0, 0], 0);
    const [bearing, offAim] = [2 * Math.PI * 0.2113248, Math.acos(2 * 0.6149771 - 1) % (Math.PI / 18)];
    expectNear(
      direction,
      [Math.cos(offAim), Math.sin(offAim) * Math.sin(bearing), -Math.sin(offAim) * Math.cos(bearing)],
      1e-6,
    );
  });

  test('stays within its angle, and puts half its shots within half of it', () => {
    const angles = build({ ...CONE, Count: 4096, bConstrainToAimPlane: false }).map(({ direction }) =>
      degrees(Math.acos(direction[0])),
    );
    expect(Math.max(...angles)).toBeLessThanOrEqual(10);
    expectNear(angles.filter((angle) => angle < 5).length / 4096, 0.5, 0.03);
  });

  test.each([0.5, 6, 50, 130, 180])(
    'of %d° has the same spread with the steady draw as with the engine’s',
    (halfAngle) => {
      const fractions = Array.from({ length: 50_000 }, (_, index) => (index + 0.5) / 50_000);
      const folded = fractions.map((fraction) => foldedAngle(fraction, radians(halfAngle))).sort((a, b) => a - b);
      for (const share of [0.1, 0.5, 0.9])
        expectNear(
          steadyAngle(share, radians(halfAngle)) / radians(halfAngle),
          folded[share * 50_000] / radians(halfAngle),
          0.003,
        );
    },
  );

  test('moves no pellet far for a small change of angle, with the steady draw', () => {
    const furthestMove = (steadyCone) => {
      const [before, after] = [6, 6.1].map(
        (ConeHalfAngle) =>
          simulateVolley({ ...CONE, Count: 50, bConstrainToAimPlane: false, ConeHalfAngle }, {}, { steadyCone }).shots,
      );
      return Math.max(
        ...before.map(({ velocity }, index) => degrees(distance(velocity, after[index].velocity) / 1000)),
      );
    };
    expect(furthestMove(true)).toBeLessThan(0.11);
    expect(furthestMove(false)).toBeGreaterThan(3);
  });

  test('with no angle flies down the aim', () => {
    expectNear(build({ ...CONE, ConeHalfAngle: 0, bConstrainToAimPlane: false })[1].direction, [1, 0, 0], 0);
  });

  test('with no seed takes the scenario’s, and the next for each volley; with one, it repeats', () => {
    const sprays = (RandomSeed, previewSeed) =>
      simulateVolley({ ...CONE, RandomSeed }, {}, { previewSeed, volleys: 2 }).shots.map(({ velocity }) => velocity);
    expect(sprays(0, 7)).toEqual([...sprays(7, 1).slice(0, 2), ...sprays(8, 1).slice(2)]);
    expect(sprays(7, 1).slice(0, 2)).toEqual(sprays(7, 99).slice(2));
  });
});

test('repeating fire keeps its rate, and can turn every second nova by half a step', () => {
  const { shots } = simulateVolley({ Pattern: 'Radial', Count: 2 }, {}, { volleys: 3, fireRate: 4, interleave: true });
  expectNear(
    shots.map(({ velocity }) => Math.abs(yawOf(velocity))),
    [0, 180, 90, 90, 0, 180],
    1e-9,
  );
  expect(shots.map(({ end }) => end.t)).toEqual([1.5, 1.5, 1.75, 1.75, 2, 2]);
});

test('a Max Arc of 360 makes a ring only once the fan’s own arc reaches 360', () => {
  const spread = (AnglePerProjectile) =>
    simulateVolley({ Pattern: 'Fan', Count: 8, MaxArc: 360, AnglePerProjectile }).metrics.spreadAngle;
  expect([10, 51, 60].map(spread)).toEqual([70, 357, 360]);
});
