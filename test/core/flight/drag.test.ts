import { expect, test } from 'vitest';
import { aimsAt } from '#core/analysis/aim';
import { terminalSpeed } from '#core/flight/drag';
import { dragOf } from '#core/flight/movement-fields';
import { throwScenario } from '#core/kinds/grenade/throw';
import { expectNear, simulateThrow, throwInput } from '../../support/throws';

const FLOATING = { ThrowForce: 2000, ThrowArcUpBias: 0, ProjectileGravityScale: 0, FuseTime: 2 };
const OPEN = { floor: false };

test.each([30, 60, 240])('drag follows its closed forms at %i Hz', (tickRate) => {
  const reach = (values) => simulateThrow({ ...FLOATING, ...values }, { tickRate }).end.position[0];
  expectNear(reach({ LinearDrag: 0.5 }), 4000 * (1 - Math.exp(-1)), 0.5);
  expectNear(reach({ QuadraticDrag: 0.05 }), 2000 * Math.log(3), 0.5);
});

test.each([{ LinearDrag: 0.8 }, { QuadraticDrag: 0.05 }, { LinearDrag: 0.3, QuadraticDrag: 0.02 }])(
  'a fall with %j settles at the terminal speed',
  (values) => {
    const { velocity } = simulateThrow({ ...values, FuseTime: 30 }, {}, OPEN).samples.at(-1);
    expectNear(velocity, [0, 0, -terminalSpeed(dragOf(throwInput(values).assets.grenade), 980)], 0.1);
  },
);

test('the thickest air only slows a throw, even at the lowest tick rate', () => {
  const { samples } = simulateThrow({ ...FLOATING, LinearDrag: 1000, QuadraticDrag: 100 }, { tickRate: 10 });
  const speeds = samples.map(({ velocity }) => velocity[0]);
  expect(speeds).toEqual(speeds.map(Math.abs).sort((a, b) => b - a));
});

test('drag also brakes a slide', () => {
  const slide = { ThrowForce: 1000, ThrowArcUpBias: 0, Bounciness: 0, Friction: 0, FuseTime: 2, LinearDrag: 1 };
  expectNear(simulateThrow(slide, { eye: [0, 0, 5.2] }).end.position[0], 1000 * (1 - Math.exp(-2)), 10);
});

test('an aim at a spot allows for drag', () => {
  const values = { QuadraticDrag: 0.02, FuseTime: 9 };
  const [{ pitch }] = aimsAt(throwScenario, throwInput(values), [1800, 0, 5]);
  expectNear(simulateThrow(values, { pitch }).metrics.firstContactDistance, 1800, 5);
});
