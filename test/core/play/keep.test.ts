import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFields } from '#core/fields/read';
import { replayAtMass } from '#core/kinds/grab/scenario';
import { keptOf } from '#core/play/keep';
import { startLivePlay } from '#core/play/live';
import { loadoutOf } from '#core/play/loadout';
import { ownWorlds } from '#core/play/loot';
import { playScenario } from '#core/play/scenario';
import { at, playInput, simulatePlay } from '../../support/plays';
import { between, box, wallAt } from '../../support/throws';

await playScenario.prepare();

/** Each step is some commands and the ticks until the next. */
function played(input, steps) {
  const live = startLivePlay(input, input.setup, ownWorlds);
  for (const [commands, ticks] of steps)
    for (let tick = 0; tick < ticks; tick++) live.step(tick === 0 ? [commands].flat() : [], input);
  live.close();
  return live;
}

function keptInput(input, live, assets = input.assets, origin = undefined) {
  const { type, setup } = keptOf(input, live.last(), () => true, origin);
  const { value, findings } = readFields(type.setup, JSON.parse(JSON.stringify(setup)));
  expect(findings).toEqual([]);
  return { type, input: { assets, setup: value, level: input.level } };
}

const YARD = { boxes: [wallAt(1000), box([600, 350, 150], [1200, 20, 300]), box([600, -350, 150], [1200, 20, 300])] };
const anyDummy = fc.record({
  position: fc.tuple(between(350, 900), between(-200, 200), fc.constant(88)),
  velocity: fc.oneof(fc.constant([0, 0, 0]), fc.tuple(between(-100, 300), between(-300, 300), fc.constant(0))),
  health: fc.constantFrom(40, 100, 250),
});
const anyLook = fc.record({ action: fc.constant('look'), pitch: between(-12, 0), yaw: between(-15, 15) });

test.each([
  ['throw', { grenade: { FuseTime: 1.2, ThrowForce: 900, DamageOuterRadius: 600 } }, 50],
  ['throw', { grenade: { FuseTime: 1.2, ThrowForce: 1500, bStickOnHit: true } }, 110],
  [
    'fire',
    {
      volley: { Pattern: 'RandomCone', Count: 12, ConeHalfAngle: 12 },
      projectile: { Speed: 4000, DamagePerHit: 25, MaxPierces: 0 },
    },
    20,
  ],
])('what is kept of a %s hurts and kills whom it did in play (%#)', (action, assets, leastGap) => {
  const seen = { wounded: 0, down: 0, kills: 0 };
  fc.assert(
    fc.property(
      fc.array(anyDummy, { minLength: 2, maxLength: 5 }),
      fc.array(fc.tuple(anyLook, fc.integer({ min: leastGap, max: 150 })), { minLength: 1, maxLength: 4 }),
      (dummies, strikes) => {
        const input = playInput(assets, { dummies, endlessGrenades: true, respawnTime: 4 }, YARD);
        const steps = strikes.map(([look, ticks], index) => [
          [look, { action }],
          index === strikes.length - 1 ? 130 : ticks,
        ]);
        const live = played(input, steps);
        const strike = live.trace.strikes.at(-1);
        const { dummies: left, found } = live.last();
        // One that stood up in mid-flight is kept standing, and so could catch a sticky grenade sooner.
        fc.pre(!assets.grenade?.bStickOnHit || found.every(({ stoodAt }, index) => stoodAt === left[index].stoodAt));
        const kept = keptInput(input, live);
        const { trace } = kept.type.simulate(kept.input);
        const kills =
          trace.exposures?.filter(({ outcome }) => outcome === 'killed') ?? trace.killedAt.filter((t) => t !== null);
        expect([trace.damage.reduce((sum, one) => sum + one, 0), kills.length]).toEqual([
          expect.closeTo(strike.damage, 4),
          strike.kills,
        ]);
        expect(trace.damage.map((damage) => damage > 0)).toEqual(
          dummies.map((_, index) => found[index]?.isHit === true),
        );

        for (const { damageTaken, health } of kept.input.setup.dummies)
          if (damageTaken > 0) seen[damageTaken >= health ? 'down' : 'wounded']++;
        seen.kills += strike.kills;
      },
    ),
    { numRuns: 80 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
});

test('what is kept is judged against the enemy of the scenario that Play was started from', () => {
  const input = playInput({ grenade: {}, volley: {}, projectile: {} });
  for (const action of ['throw', 'fire']) {
    const kept = keptInput(input, played(input, [[{ action }, 40]]), input.assets, {
      enemy: 'Brute',
      pitch: 30,
      runSpeed: 300,
    });
    expect(kept.input.setup).toMatchObject({ enemy: 'Brute', pitch: 0, ...(action === 'throw' && { runSpeed: 300 }) });
  }
});

test('a rethrow before the first blast deals what the throw did, and the throw still shows its own figures', () => {
  const inputs = [at(0, 'throw'), at(1, 'rethrow')];
  const { strikes, metrics } = simulatePlay(
    { grenade: { ThrowForce: 600, bShouldBounce: false } },
    { inputs, duration: 5, dummies: [{ position: [600, 0, 88] }] },
  );
  expect(strikes.map(({ damage, kills }) => [damage, kills])).toEqual([
    [120, 1],
    [120, 1],
  ]);
  expect(metrics.kills).toBe(1);
});

test('a rethrow with no edit deals what the throw did, whoever was down or wounded by then', () => {
  fc.assert(
    fc.property(fc.array(anyDummy, { minLength: 2, maxLength: 5 }), between(0.9, 3), (dummies, gap) => {
      const inputs = [at(0, 'throw'), at(gap, 'throw'), at(6, 'rethrow')];
      const grenade = { FuseTime: 1.2, ThrowForce: 900, DamageOuterRadius: 600 };
      const [, thrown, again] = simulatePlay({ grenade }, { inputs, dummies, duration: 8 }, YARD).strikes;
      expect([again.damage, again.kills]).toEqual([expect.closeTo(thrown.damage, 4), thrown.kills]);
    }),
    { numRuns: 40 },
  );
});

test('a kept drag goes on past the drop, so a weight that would drop later does', () => {
  const input = playInput(
    { 'grab-handle': {}, 'setup.props[0].asset': ['grabbable', { Size: [60, 60, 60], MassKg: 150 }] },
    { props: [{ asset: 'Anvil', position: [120, 0, 130] }] },
    { boxes: [box([120, 0, 50], [50, 50, 100])] },
  );
  const live = played(input, [
    [{ action: 'grab' }, 2],
    [{ action: 'move', forward: -1 }, 120],
    [{ action: 'letGo' }, 5],
  ]);
  const dropped = live.trace.events.find(({ type }) => type === 'dropped');
  const kept = keptInput(input, live, loadoutOf(input).loot.assets);
  expect(kept.type.simulate(kept.input).metrics.dropTime).toBeCloseTo(dropped.t, 6);
  expect(replayAtMass.run(kept.input, 75).feel.dropTime).toBeGreaterThan(dropped.t);
});
