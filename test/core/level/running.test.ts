import { expect, test } from 'vitest';
import { readFields } from '#core/fields/read';
import { throwScenario } from '#core/kinds/grenade/throw';
import { volleyScenario } from '#core/kinds/volley/scenario';
import { playInput } from '../../support/plays';
import { box } from '../../support/throws';

const RUNNER = { position: [600, -400, 88], velocity: [0, 600, 0] };
/** Its near face stops the runner with its centre on the line of fire. */
const WALL = box([600, 44, 150], [200, 20, 300]);

function run(type, assets, setup, boxes) {
  const input = playInput(assets, {}, { boxes });
  return type.simulate({ ...input, setup: readFields(type.setup, setup).value });
}

test('a runner stops at a wall in a throw', () => {
  const damageWith = (boxes) =>
    run(throwScenario, { grenade: { ThrowForce: 600, bShouldBounce: false } }, { dummies: [RUNNER] }, boxes).trace
      .damage;
  expect([damageWith([]), damageWith([WALL])]).toEqual([[0], [120]]);
});

test('a runner stops at a wall in a volley, and passes over a kerb', () => {
  const assets = { volley: { Count: 1 }, projectile: { Speed: 400, MaxLifetime: 3 } };
  const hitsWith = (boxes) => run(volleyScenario, assets, { dummies: [RUNNER] }, boxes).metrics.hitCount;
  expect([[], [box([600, 44, 10], [200, 20, 20])], [WALL]].map(hitsWith)).toEqual([0, 0, 1]);
});

test('a killed dummy stops later shots, unless dummies fall', () => {
  const assets = { volley: { Count: 1 }, projectile: { DamagePerHit: 60, MaxPierces: 0 } };
  const setup = { volleys: 3, dummies: [400, 600].map((x) => ({ position: [x, 0, 88] })) };
  const damageWith = (dummiesFall) => run(volleyScenario, assets, { ...setup, dummiesFall }, []).trace.damage;
  expect([damageWith(false), damageWith(true)]).toEqual([
    [180, 0],
    [120, 60],
  ]);
});
