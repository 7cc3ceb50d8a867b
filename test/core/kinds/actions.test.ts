import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFields } from '#core/fields/read';
import { logOf } from '#core/kinds/grenade/action-log';
import { actionsScenario } from '#core/kinds/grenade/actions';
import { ACTIONS, TAGS } from '#core/kinds/grenade/actions-setup';
import { setupSlotName } from '#core/kinds/slots';
import { between, expectNear, simulateThrow, throwInput, wallAt } from '../../support/throws';

const DROPS = { DroppedPickupClass: '/Game/Pickup' };
const plasma = throwInput({ bStickOnHit: true, StartingCount: 1, MaxCount: 3, FuseTime: 1 }).assets.grenade;

function play(script, values, setup) {
  const inputs = script.map(([t, action, rest]) => ({ t, action, ...rest }));
  const paths = [['secondType'], ...inputs.map((_, index) => ['inputs', index, 'grenade'])];
  const { assets, level } = throwInput(values);
  const input = {
    assets: { ...assets, ...Object.fromEntries(paths.map((path) => [setupSlotName(path), plasma])) },
    setup: readFields(actionsScenario.setup, { inputs, ...setup }).value,
    level,
  };
  const { trace, metrics } = actionsScenario.simulate(input);
  const of = (wanted) => trace.events.filter(({ type }) => type === wanted);
  return { ...trace, metrics, of, times: (type) => of(type).map(({ t }) => t), warnings: actionsScenario.check(input) };
}

// The game's own checklist, as far as it needs no engine.
describe('the checklist:', () => {
  test('a press plays the throw, and the blast comes FuseTime after the release', () => {
    const { times, tags } = play([[1, 'throw']]);
    expect([times('press'), times('release'), times('blast')]).toEqual([[1], [1.4], [3.9]]);
    expect(tags).toEqual([{ tag: TAGS.busy, action: 'throw', from: 1, to: 1.8 }]);
  });

  test('it arcs, bounces off floor and wall, and does not freeze on its thrower or on a pawn', () => {
    const { contacts, rest } = simulateThrow(
      {},
      { dummies: [{ position: [100, 0, 120], health: 100 }] },
      { boxes: [wallAt(1000)] },
    );
    expect([contacts[0].surface, contacts[1].surface, rest]).toEqual(['Wall', 'the floor', null]);
  });

  test('damage is full inside the inner radius and none at the outer, and the thrower takes it as set', () => {
    const dropped = { ThrowForce: 0, ThrowArcUpBias: 0, FuseTime: 0.001 };
    const dummies = [150, 325, 500].map((x) => ({ position: [x, 0, 152], health: 100 }));
    expectNear(simulateThrow(dropped, { dummies }).damage, [120, 60, 0], 0.01);
    expect([true, false].map((bDamageSelf) => simulateThrow({ ...dropped, bDamageSelf }).metrics.selfDamage)).toEqual([
      120, 0,
    ]);
  });

  test('the count is told at the spawn and after each throw, and none is thrown at zero', () => {
    const { of, times } = play([0, 1, 2].map((t) => [t, 'throw']));
    expect(of('count').map(({ t, counts }) => [t, ...counts])).toEqual([
      [0, 2],
      [0.4, 1],
      [1.4, 0],
    ]);
    expect(times('empty')).toEqual([2]);
  });

  test.each([
    ['die', 'throw', TAGS.dead],
    ['fire', 'throw', TAGS.refireLock],
    ['melee', 'throw', TAGS.busy],
    ['equip', 'throw', TAGS.busy],
    ['drawSidearm', 'throw', TAGS.sidearm],
    ...['throw', 'fire', 'melee', 'equip', 'drawSidearm'].map((action) => ['throw', action, TAGS.busy]),
  ])('%s blocks %s, by %s', (first, action, tag) => {
    expect(
      play([
        [0, first],
        [0.1, action],
      ]).of('blocked'),
    ).toEqual([{ t: 0.1, type: 'blocked', action, tag }]);
  });

  test('a pickup is clamped, and is left in the world when full', () => {
    const { of, metrics } = play([
      [0, 'pickup', { amount: 5 }],
      [1, 'pickup'],
    ]);
    expect([of('pickup')[0].amount, of('left')[0].reason, metrics.grenadeCount]).toEqual([2, 'full', 4]);
  });

  test('death drops one pickup with the held count, which can be collected back once', () => {
    const { of, metrics } = play(
      [
        [0, 'die'],
        [1, 'collectDrop'],
        [2, 'respawn'],
        [3, 'collectDrop'],
        [4, 'collectDrop'],
      ],
      { ...DROPS, MaxCount: 9 },
    );
    expect([of('drop').length, metrics.droppedCount, of('left')[0].reason, metrics.grenadeCount]).toEqual([
      1,
      2,
      'dead',
      4,
    ]);
  });
});

test('a block never cancels: the dead still release, unless they dropped everything', () => {
  expect(
    [{}, DROPS].map(
      (values) =>
        play(
          [
            [0, 'throw'],
            [0.2, 'die'],
          ],
          values,
        ).metrics.thrown,
    ),
  ).toEqual([1, 0]);
});

test('a tag is free again at the very end of its ability', () => {
  expect(
    play([
      [0.1, 'throw'],
      [0.9, 'throw'],
    ]).metrics.thrown,
  ).toBe(2);
});

test.each([
  ['fire', 'fireDuration', TAGS.refireLock],
  ['melee', 'meleeDuration', TAGS.busy],
  ['equip', 'equipDuration', TAGS.busy],
])('%s holds its tag for the scenario’s %s', (action, duration, tag) => {
  expect(play([[1, action]], {}, { [duration]: 0.25 }).tags).toMatchObject([{ tag, action, from: 1, to: 1.25 }]);
});

test('a montage that ends first loses the throw but not the grenade', () => {
  const { metrics, warnings } = play([[0, 'throw']], {}, { throwDuration: 0.3 });
  expect([metrics, warnings]).toMatchObject([
    { thrown: 0, lostCount: 1, grenadeCount: 2 },
    [{ path: ['ThrowReleaseTime'] }],
  ]);
});

test('without SidearmActive among its blockers, the left hand does both, with a warning', () => {
  const script = [
    [0, 'drawSidearm'],
    [1, 'throw'],
  ];
  const { metrics, warnings } = play(script, {}, { throwBlockedBy: [TAGS.dead, TAGS.busy, TAGS.refireLock] });
  expect([metrics.thrown, warnings[0].message]).toEqual([1, expect.stringMatching(/SidearmActive/)]);
  expect(play(script, {}, { throwBlockedBy: ['SLTags.States'] })).toMatchObject({
    metrics: { thrown: 0 },
    warnings: [],
  });
});

test.each([
  [{ throwOwnsBusy: false }, ['throwOwnsBusy']],
  [{ throwTrigger: 'Events.Grenade.Release' }, ['throwTrigger']],
  [{ throwTrigger: 'SLTags.Events.Grenade.Throw' }, []],
  [{ throwNetExecution: 'LocalOnly' }, ['throwNetExecution']],
  [{ releasedBy: 'Notify' }, ['releasedBy']],
  [{ sidearmBlockedBy: [TAGS.dead] }, ['sidearmBlockedBy']],
])('an ability wired with %j warns of %j', (setup, keys) => {
  expect(play([], {}, setup).warnings).toMatchObject(keys.map((key) => ({ about: 'setup', path: [key] })));
});

test('a throw that does not own Busy lets the sidearm be drawn in the middle of it', () => {
  const script = [
    [0, 'throw'],
    [0.2, 'drawSidearm'],
  ];
  expect([true, false].map((throwOwnsBusy) => play(script, {}, { throwOwnsBusy }).metrics)).toMatchObject([
    { thrown: 1, blockedCount: 1 },
    { thrown: 1, blockedCount: 0 },
  ]);
});

test('each type has its own count and fuse', () => {
  const { of, times } = play(
    [
      [0, 'switchType'],
      [1, 'throw'],
      [2, 'throw'],
    ],
    {},
    { secondType: 'Plasma' },
  );
  expect([of('count').at(-1).counts, times('blast'), times('empty')]).toEqual([[2, 0], [2.4], [2]]);
});

test('a pickup of another type is left, or with the option, switches to it', () => {
  const pickup = (pickupSwitchesType) =>
    play([[0, 'pickup', { grenade: 'Plasma', amount: 9 }]], {}, { pickupSwitchesType });
  expect(pickup(false).of('left')).toMatchObject([{ reason: 'other-type' }]);
  expect(pickup(true).of('count').at(-1)).toMatchObject({ counts: [2, 3], active: 1 });
});

test('in any script, exclusive actions never overlap, and every grenade is accounted for', () => {
  const actions = Object.keys(ACTIONS).filter((action) => action !== 'respawn');
  fc.assert(
    fc.property(
      fc.array(fc.tuple(between(0, 6), fc.constantFrom('throw', 'throw', ...actions)), { maxLength: 20 }),
      (script) => {
        const { tags, of, metrics } = play(script, DROPS);
        const hands = tags.filter(({ tag, action }) => action === 'throw' || tag === TAGS.sidearm);
        for (const spans of [hands, tags.filter(({ tag }) => tag === TAGS.busy)]) {
          expect(spans.slice(1).filter(({ from }, index) => from < (spans[index].to ?? Infinity))).toEqual([]);
        }
        const gained = of('pickup').reduce((sum, { amount }) => sum + amount, 2);
        expect(metrics.thrown + metrics.droppedCount + metrics.grenadeCount).toBe(gained);
      },
    ),
  );
});

describe('a sticky grenade', () => {
  const STRAIGHT = { bStickOnHit: true, ProjectileGravityScale: 0, ThrowArcUpBias: 0, ThrowForce: 1000, FuseTime: 2 };
  const runner = { position: [1039, -400, 120], health: 100, velocity: [0, 400, 0] };

  test.each([10, 60])('rides a dummy that runs into its path, at %i ticks a second', (tickRate) => {
    const { ride, detonation, damage } = simulateThrow(STRAIGHT, { dummies: [runner], tickRate });
    expectNear([ride.t, ...detonation.position], [1, 1000, 400, 152], 0.01);
    expect(damage).toEqual([120]);
  });

  test('misses one that has gone by, or that is behind a wall', () => {
    expect(simulateThrow(STRAIGHT, { dummies: [{ ...runner, position: [1039, 0, 120] }] }).ride).toBeNull();
    expect(simulateThrow(STRAIGHT, { dummies: [runner] }, { boxes: [wallAt(800)] }).ride).toBeNull();
  });
});

test('a runner that starts just inside the no-escape radius dies, and one just outside lives', () => {
  const values = { ThrowForce: 0, ThrowArcUpBias: 0, bShouldBounce: false, FuseTime: 1 };
  for (const damageDistance of ['center', 'surface']) {
    const setup = { noticesAt: 'release', reactionTime: 0.8, runSpeed: 300, damageDistance };
    const { noEscapeRadius, escapeMargin } = simulateThrow(values, setup).metrics;
    const dummies = [-1, 1].map((side) => ({ position: [noEscapeRadius + side + 60, 0, 88], health: 100 }));
    expect(simulateThrow(values, { ...setup, dummies }).exposures.map(({ outcome }) => outcome)).toEqual([
      'killed',
      'hurt',
    ]);
    expectNear(escapeMargin, 0.2 - 500 / 300, 1e-9);
  }
});

test('the log says what holds a tag and until when, and why the dead still throw', () => {
  const played = play(
    [
      [0, 'throw'],
      [0.1, 'melee'],
      [0.2, 'die'],
      [1, 'fire'],
    ],
    { DroppedPickupClass: 'None' },
  );
  expect(logOf(played, ['Frag']).map(({ says }) => says)).toEqual([
    'Melee blocked by Busy, which Throw holds until 0.80 s',
    'Died',
    'Threw Frag while dead. By the game’s rule, Dead blocks a new throw but never cancels one',
    'Fire blocked by Dead, which death holds until a respawn',
  ]);
});
