import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFields } from '#core/fields/read';
import { actionsScenario } from '#core/kinds/grenade/actions';
import { arcOf } from '#core/play/arc';
import { keptOf } from '#core/play/keep';
import { startLivePlay } from '#core/play/live';
import { ownWorlds } from '#core/play/loot';
import { at, playInput, simulatePlay } from '../../support/plays';
import { between, box, expectNear, simulateThrow, wallAt } from '../../support/throws';

const COOKS = { grenade: { bCanCook: true } };
const timesOf = (play, ...types) => types.map((type) => play.of(type)[0]?.t);

describe('a grenade that cooks', () => {
  const held = (seconds, assets = COOKS) =>
    simulatePlay(assets, { duration: 5, inputs: [at(1, 'holdThrow'), at(1 + seconds, 'releaseThrow')] });

  test('leaves when the button is let go, but no sooner than its release, and goes off a fuse after the press', () => {
    expect([0.1, 1.5].map((seconds) => timesOf(held(seconds), 'release', 'blast'))).toEqual([
      [1.4, 3.5],
      [2.5, 3.5],
    ]);
    expect(timesOf(simulatePlay(COOKS, { inputs: [at(1, 'throw')] }), 'release', 'blast')).toEqual([1.4, 3.5]);
  });

  test('goes off in the hand if it is held too long', () => {
    const play = held(3.5);
    expect([play.of('blast'), play.metrics.grenadeCount]).toMatchObject([[{ t: 3.5, selfDamage: 120 }], 1]);
  });

  test('keeps the player busy until its montage has played out', () => expect(held(1.5).tags[0].to).toBe(2.9));

  test('is let go at death', () =>
    expect(timesOf(simulatePlay(COOKS, { inputs: [at(0, 'holdThrow'), at(1, 'die')] }), 'release')).toEqual([1]));

  test('is the only one that waits for the button', () =>
    expect(timesOf(held(1.5, { grenade: {} }), 'release', 'blast')).toEqual([1.4, 3.9]));

  test.each([0, 1.5, 3.5])('held for %d s, does in an actions scenario what it does in Play', (cookTime) => {
    const setup = readFields(actionsScenario.setup, { cookTime, inputs: [at(1, 'throw')] }).value;
    const { events } = actionsScenario.simulate({ ...playInput(COOKS), setup }).trace;
    expect(timesOf({ of: (wanted) => events.filter(({ type }) => type === wanted) }, 'release', 'blast')).toEqual(
      timesOf(held(cookTime), 'release', 'blast'),
    );
  });

  test('has an arc that shortens as it burns', () => {
    const input = playInput(COOKS);
    expect([0, 2].map((heldFor) => arcOf(input, input.setup, 0, heldFor).path.at(-1).t)).toEqual([2.1, 0.5]);
  });
});

test('a dud ends with no blast', () => {
  const play = simulatePlay({ grenade: { bTimedFuse: false, bShouldBounce: false } }, { inputs: [at(0, 'throw')] });
  expect([play.of('blast'), play.strikes[0].blast]).toEqual([[], null]);
  expectNear(play.of('dud')[0].position, simulateThrow().contacts[0].position, 1e-6);
});

test('a fire hurts the player only while they stand in it', () => {
  const grenade = { FuseTime: 0, BaseDamage: 0, AreaRadius: 300, AreaDuration: 3, AreaDamagePerSecond: 10 };
  const selfDamage = (...more) => simulatePlay({ grenade }, { inputs: [at(0, 'throw'), ...more] }).metrics.selfDamage;
  expectNear([selfDamage(), selfDamage(at(1.4, 'move', { forward: 1 }))], [30, 16.3], 0.3);
});

test('a shield loses a multiple of a blast and its fire, in Play as in a throw', () => {
  const grenade = {
    FuseTime: 0,
    BaseDamage: 10,
    ShieldMultiplier: 2,
    AreaRadius: 300,
    AreaDuration: 3,
    AreaDamagePerSecond: 10,
  };
  const input = playInput(
    { grenade, 'setup.dummies[0].enemy': ['enemy', { Shield: 50 }] },
    { dummies: [{ position: [100, 0, 152], enemy: 'Elite' }] },
  );
  const { live, kept } = playedAndKept(input, [[{ action: 'throw' }, 240]]);
  expectNear([live.trace.strikes[0].damage, kept.metrics.dummy1Damage], [65, 65], 1e-6);
});

test('a dummy that a fire has killed stays down until that is out, so what is kept does as much as the play', () => {
  const grenade = { FuseTime: 0, BaseDamage: 0, AreaRadius: 300, AreaDuration: 6, AreaDamagePerSecond: 100 };
  const input = playInput({ grenade }, { dummies: [{ position: [100, 0, 152] }], respawnTime: 1 });
  const { live, events, kept } = playedAndKept(input, [[{ action: 'throw' }, 420]]);
  const stoodAt = events.find(({ type }) => type === 'standUp').t;
  expectNear([live.trace.strikes[0].damage, kept.metrics.dummy1Damage, stoodAt], [100, 100, 6.4], 0.02);
});

/** Each step is a command and the ticks until the next. */
function playedAndKept(input, steps) {
  const live = startLivePlay(input, input.setup, ownWorlds);
  const events = new Set();
  for (const [command, ticks] of steps)
    for (let tick = 0; tick < ticks; tick++) {
      live.step(tick === 0 ? [command] : [], input);
      for (const event of live.trace.events.slice(-9)) events.add(event);
    }
  const { type, setup } = keptOf(input, live.last(), () => true);
  const kept = type.simulate({ ...input, setup: readFields(type.setup, JSON.parse(JSON.stringify(setup))).value });
  return { live, events: [...events], kept };
}

const YARD = { boxes: [wallAt(1200), box([700, 100, 100], [20, 200, 200])] };
const orNone = (amount) => fc.oneof(fc.constant(0), amount);
const anyGrenade = fc.record({
  ThrowForce: between(300, 1200),
  FuseTime: between(0.2, 3),
  BaseDamage: fc.constantFrom(0, 60, 120),
  bTimedFuse: fc.boolean(),
  bCanCook: fc.boolean(),
  bDetonateOnImpact: fc.constantFrom(false, false, true),
  bDetonateOnPawn: fc.boolean(),
  bDetonateAtRest: fc.boolean(),
  bStickOnHit: fc.constantFrom(false, false, true),
  Bounciness: between(0, 0.4),
  Friction: between(0.5, 1),
  ArmingTime: orNone(between(0, 2)),
  ArmingDistance: orNone(between(0, 900)),
  LinearDrag: orNone(between(0, 1)),
  AreaRadius: orNone(between(200, 600)),
  AreaDuration: between(0.1, 2),
  AreaDamagePerSecond: between(0, 150),
});
const anyDummy = fc.record({
  position: fc.tuple(between(200, 650), between(-60, 60), fc.constant(88)),
  velocity: fc.oneof(fc.constant([0, 0, 0]), fc.tuple(between(100, 300), between(-40, 40), fc.constant(0))),
});

test('what is kept of any grenade goes off where, when and as it did in Play', () => {
  const seen = new Set();
  fc.assert(
    fc.property(
      fc.noBias(anyGrenade),
      fc.array(anyDummy, { maxLength: 3 }),
      fc.integer({ min: 1, max: 120 }),
      (grenade, dummies, ticksHeld) => {
        const input = playInput({ grenade }, { dummies, respawnTime: 60 }, YARD);
        const steps = [
          [{ action: 'holdThrow' }, ticksHeld],
          [{ action: 'releaseThrow' }, 600],
        ];
        const { live, events, kept } = playedAndKept(input, steps);
        const [strike] = live.trace.strikes;
        const { end, detonation, damage, area } = kept.trace;
        fc.pre(strike.end !== null);
        expect(strike.blast !== null).toBe(detonation !== null);
        expectNear([strike.end - strike.t, ...strike.paths[0].at(-1).position], [end.t, ...end.position], 1e-3);
        const dealt = (dummy) =>
          events.reduce((sum, event) => sum + (event.type === 'hit' && event.dummy === dummy ? event.damage : 0), 0);
        expectNear(
          dummies.map((_, dummy) => dealt(dummy)),
          damage,
          1e-3,
        );
        seen.add(detonation?.cause ?? 'dud');
        if (area?.burns.some(({ killedAt }) => killedAt !== null)) seen.add('burnt');
      },
    ),
    { numRuns: 150 },
  );
  expect([...seen].sort()).toEqual(['burnt', 'cook', 'dud', 'impact', 'pawn', 'rest', 'timer']);
});
