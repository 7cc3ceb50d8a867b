import { expect, test } from 'vitest';
import { advance, launch } from '#core/flight/flight';
import { movementOf } from '#core/flight/movement-fields';
import { pathOf, positionAt, tickEnds } from '#core/flight/trace';
import { worldOf } from '#core/level/level';
import { length } from '#core/math/vector';
import { box, expectNear, simulateThrow, throwInput, wallAt } from '../../support/throws';

function fly(values, position, velocity, { boxes = [], duration = 1, tickRate = 60 } = {}) {
  const { assets, level } = throwInput(values, {}, { boxes });
  const flight = launch(movementOf(assets.grenade, 980), worldOf(level), position, velocity);
  for (const end of tickEnds(duration, tickRate)) advance(flight, end);
  return flight;
}

const WEIGHTLESS = { ProjectileGravityScale: 0 };

test.each([10, 20, 60, 1000])('free flight is the exact parabola at %i ticks a second', (tickRate) => {
  const { position, velocity } = fly({}, [0, 0, 1000], [300, -100, 500], { tickRate });
  expectNear(position, [300, -100, 1000 + 500 - 490], 1e-6);
  expectNear(velocity, [300, -100, -480], 1e-6);
});

test('a bounce returns Bounciness of the approach, and loses Friction of the rest', () => {
  expectNear(fly(WEIGHTLESS, [0, 0, 50], [400, 0, -100]).velocity, [320, 0, 60], 1e-9);
});

test('with the angle option, a glancing bounce loses less, down to Min Friction Fraction', () => {
  const glancing = (values) =>
    fly({ ...WEIGHTLESS, bBounceAngleAffectsFriction: true, ...values }, [0, 0, 50], [400, 0, -100]).velocity[0];
  expectNear(glancing({}), 400 * (1 - 0.2 / 4), 1e-9);
  expectNear(glancing({ MinFrictionFraction: 0.5 }), 400 * (1 - 0.2 / 2), 1e-9);
});

test('a hit stops short by a tenth of the sweep, at most 1 cm, plus a thousandth', () => {
  const stopsAt = (speed) =>
    fly({ ...WEIGHTLESS, bShouldBounce: false }, [0, 0, 100], [speed, 0, 0], { boxes: [wallAt(104)] }).position[0];
  expectNear(stopsAt(300), 99 - 0.5 - 0.005, 1e-6);
  expectNear(stopsAt(1800), 99 - 1 - 0.03, 1e-6);
});

test('Max Speed caps the whole vector from the first step, and not at launch', () => {
  const { samples } = simulateThrow({ MaxSpeed: 1000 });
  expectNear(length(samples[0].velocity), Math.hypot(1800, 300), 1e-9);
  expectNear(length(samples[1].velocity), 1000, 1e-9);
});

test('a slide on level ground covers about v² / (2 Friction g)', () => {
  const { position, rest } = fly({ Bounciness: 0, bBounceAngleAffectsFriction: true }, [0, 0, 5.01], [500, 0, 0], {
    duration: 5,
    tickRate: 1000,
  });
  expectNear(position[0], 500 ** 2 / (2 * 0.2 * 980), 10);
  expect(rest.reason).toBe('slow');
});

test('it slides down a slope that is steeper than its friction holds, and rests on one that is not', () => {
  const dropOnRamp = (Friction) =>
    fly({ Bounciness: 0, Friction }, [0, 0, 520], [0, 0, 0], {
      boxes: [box([0, 0, 500], [4000, 400, 10], [20, 0, 0])],
      duration: 2,
    });
  expect(dropOnRamp(0.1).position[0]).toBeLessThan(-300);
  expect(dropOnRamp(0.9).rest?.reason).toBe('slow');
});

test('in a crease it runs along the crease', () => {
  const valley = [45, -45].map((roll) => box([0, 0, 200], [9000, 600, 2], [0, 0, roll]));
  const { position, velocity } = fly({ Bounciness: 0, Friction: 0 }, [0, 3, 230], [500, 0, 0], {
    boxes: valley,
    duration: 2,
  });
  expectNear(velocity[0], 500, 1e-6);
  expectNear(position.slice(1), [0, 200 + 6 * Math.SQRT2], 2);
  expect(position[0]).toBeGreaterThan(900);
});

test('the stop threshold applies on contact only', () => {
  const flight = fly({ BounceVelocityStopSimulatingThreshold: 2000 }, [0, 0, 100], [0, 0, 490], { duration: 2 });
  expect(flight.contacts).toHaveLength(1);
  expectNear(flight.rest.t, (490 + Math.sqrt(490 ** 2 + 2 * 980 * 95)) / 980, 0.003);
});

test('a tick has five iterations at most, and the time after those is lost', () => {
  const slot = [wallAt(20), box([-70, 0, 500], [100, 4000, 1000])];
  const flight = fly({ ...WEIGHTLESS, Bounciness: 1 }, [0, 0, 100], [100_000, 0, 0], { boxes: slot, duration: 1 / 60 });
  expect(flight.contacts).toHaveLength(5);
  expect(Math.abs(flight.position[0])).toBeLessThan(15);
});

test('a sphere that starts inside a solid is pushed out by its depth and an eighth', () => {
  const flight = fly({}, [98, 0, 100], [0, 0, 0], { boxes: [wallAt(100)], duration: 0 });
  expectNear(flight.position, [95 - 0.125, 0, 100], 1e-9);
  expect(flight.startedInside).toBe('Wall');
});

test('one that cannot be pushed out stays where it is', () => {
  const flight = fly({}, [0, 0, 10], [500, 0, 0], { boxes: [box([0, 0, 200], [400, 400, 400])] });
  expect([flight.position, flight.rest]).toEqual([[0, 0, 10], { t: 0, reason: 'buried' }]);
});

test('the frag explodes at the same spot at any tick rate, but slides about 2 m further at 30 than at 240', () => {
  const reach = (values, tickRate) => simulateThrow(values, { eye: [0, 0, 150], tickRate }).metrics.detonationDistance;
  for (const tickRate of [30, 60, 240]) expectNear(reach({}, tickRate), 3605, 15);
  expectNear(reach({ FuseTime: 10 }, 30) - reach({ FuseTime: 10 }, 240), 200, 60);
});

test('the last tick is cut short, and rounding adds none', () => {
  expect(tickEnds(0.25, 10)).toEqual([0.1, 0.2, 0.25]);
  expect(tickEnds(0.1 + 0.2, 10)).toHaveLength(3);
  expect(tickEnds(0, 60)).toEqual([]);
});

test('a path passes through its contacts, and holds its ends', () => {
  const path = pathOf(
    [
      { t: 0, position: [0, 0, 10] },
      { t: 2, position: [20, 0, 10] },
    ],
    [{ t: 1, position: [10, 0, 0] }],
  );
  expect([-1, 0.5, 1, 9].map((t) => positionAt(path, t))).toEqual([
    [0, 0, 10],
    [5, 0, 5],
    [10, 0, 0],
    [20, 0, 10],
  ]);
});
