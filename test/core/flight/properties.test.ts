import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathOf } from '#core/flight/trace';
import { axesOf, toLocal } from '#core/math/rotator';
import { dot, subtract } from '#core/math/vector';
import { anyRotation, between, box, simulateThrow, vectorWithin } from '../../support/throws';

/** A closed room of walls with no thickness at all, 6 m across. */
const ROOM = [
  ...[-300, 300].flatMap((side) => [box([side, 0, 300], [0, 600, 600]), box([0, side, 300], [600, 0, 600])]),
  box([0, 0, 600], [600, 600, 0]),
];

const anyBox = fc
  .tuple(vectorWithin(-300, 300), vectorWithin(0, 300), anyRotation)
  .map(([[x, y, z], size, rotation]) => box([x, y, z + 200], size, rotation));

const anyThrow = fc.record({
  values: fc.record({
    ThrowForce: fc.oneof(between(0, 3000), between(0, 200_000)),
    Bounciness: fc.oneof(between(0, 1), fc.constantFrom(0, 1)),
    Friction: fc.oneof(between(0, 1), fc.constant(0)),
    ProjectileGravityScale: between(0, 3),
    CollisionRadius: between(0.5, 30),
    MaxSpeed: fc.constantFrom(0, 0, 900),
    bBounceAngleAffectsFriction: fc.boolean(),
    FuseTime: fc.constant(3),
  }),
  setup: fc.record({
    eye: fc.tuple(between(-250, 250), between(-250, 250), between(50, 550)),
    pitch: between(-90, 90),
    yaw: between(-180, 180),
    tickRate: fc.constantFrom(10, 30, 60, 240),
  }),
  boxes: fc.array(anyBox, { maxLength: 8 }).map((boxes) => [...ROOM, ...boxes]),
});

// These two measure with arithmetic of their own, so that they do not share a fault with the sweep.
const inBoxFrame = (solid, point) => toLocal(axesOf(solid.rotation), subtract(point, solid.center));

const gapTo = (solid, point) =>
  Math.hypot(...inBoxFrame(solid, point).map((value, axis) => Math.max(0, Math.abs(value) - solid.size[axis] / 2)));

function cutsThrough(solid, from, to) {
  const [a, b] = [inBoxFrame(solid, from), inBoxFrame(solid, to)];
  const spans = a.map((start, axis) =>
    [-1, 1].map((side) => ((side * solid.size[axis]) / 2 - start) / (b[axis] - start)).sort((x, y) => x - y),
  );
  return Math.max(0, ...spans.map(([enter]) => enter)) <= Math.min(1, ...spans.map(([, leave]) => leave));
}

test('a grenade never enters or passes through geometry', () => {
  let contactCount = 0;
  fc.assert(
    fc.property(anyThrow, ({ values, setup, boxes }) => {
      const { samples, contacts, findings } = simulateThrow(values, setup, { boxes });
      fc.pre(findings.length === 0);
      contactCount += contacts.length;
      const path = pathOf(samples, contacts).map(({ position }) => position);
      const clearance = values.CollisionRadius - 1e-5;
      const fault = path.findIndex(
        (point, index) =>
          !(point[2] >= clearance && point[2] < 600 && Math.abs(point[0]) < 300 && Math.abs(point[1]) < 300) ||
          boxes.some((solid) => gapTo(solid, point) < clearance || cutsThrough(solid, path[index - 1] ?? point, point)),
      );
      expect(path[fault]).toBeUndefined();
    }),
  );
  expect(contactCount).toBeGreaterThan(5000);
});

test('a grenade never gains energy, beyond the step error of a slide on a slope', () => {
  let [ticks, excused] = [0, 0];
  fc.assert(
    fc.property(anyThrow, ({ values, setup, boxes }) => {
      const { samples, contacts } = simulateThrow(values, setup, { boxes });
      const gravity = 980 * values.ProjectileGravityScale;
      const energy = ({ position, velocity }) => dot(velocity, velocity) / 2 + gravity * position[2];
      samples.slice(1).forEach((after, index) => {
        const before = samples[index];
        const gain = energy(after) - energy(before) - 1e-9 * Math.max(1, energy(before));
        ticks++;
        if (gain <= 0) return;
        excused++;
        // A slide moves first and takes its gravity after: docs/simulation.md gives this bound.
        const touched = contacts.filter(({ t }) => t >= before.t && t <= after.t);
        expect(touched.some(({ normal }) => normal[2] < 1 - 1e-12)).toBe(true);
        const heights = [before, ...touched, after].map(({ position }) => position[2]);
        const climbed = touched.length > 1 ? Math.max(...heights) - Math.min(...heights) : 0;
        expect(gain).toBeLessThanOrEqual((gravity / setup.tickRate) ** 2 / 2 + gravity * climbed);
      });
    }),
  );
  expect(excused / ticks).toBeLessThan(0.1);
});

test('on level ground it gains none at all', () => {
  fc.assert(
    fc.property(anyThrow, ({ values, setup }) => {
      const energies = simulateThrow(values, setup).samples.map(
        ({ position, velocity }) => dot(velocity, velocity) / 2 + 980 * values.ProjectileGravityScale * position[2],
      );
      expect(energies.findIndex((energy, index) => energy > energies[index - 1] * (1 + 1e-9))).toBe(-1);
    }),
  );
});
