import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFields } from '#core/fields/read';
import { keptOf } from '#core/play/keep';
import { isSameScene, startLivePlay } from '#core/play/live';
import { loadoutOf } from '#core/play/loadout';
import { ownWorlds } from '#core/play/loot';
import { playSetup } from '#core/play/play-setup';
import { playScenario } from '#core/play/scenario';
import { turnedFromWall } from '#core/play/situation';
import { playInput } from '../../support/plays';
import { between, box, expectNear, wallAt } from '../../support/throws';
import { dummy } from '../../support/volleys';

await playScenario.prepare();

const ASSETS = {
  grenade: { FuseTime: 1 },
  volley: { Count: 5, Pattern: 'RandomCone', ConeHalfAngle: 5 },
  projectile: { Speed: 3000, DamagePerHit: 30, MaxPierces: 0 },
  'grab-handle': {},
  'setup.props[0].asset': ['grabbable', { Size: [40, 40, 40] }],
  'setup.props[1].asset': ['grabbable', { Size: [60, 60, 60], MassKg: 30 }],
};
const SETUP = {
  endlessGrenades: true,
  dummies: [dummy([700, 0, 88]), dummy([900, -300, 88], [0, 100, 0])],
  props: [
    { asset: 'Far', position: [300, 300, 20] },
    { asset: 'Near', position: [120, 0, 130] },
  ],
};
const LEVEL = { boxes: [wallAt(1200), box([120, 0, 50], [50, 50, 100])] };
const input = playInput(ASSETS, SETUP, LEVEL);

/** Each step is a command and the ticks until the next. */
function played(steps, given = input) {
  const live = startLivePlay(given, given.setup, ownWorlds);
  for (const [command, ticks] of steps)
    for (let tick = 0; tick < ticks; tick++) live.step(tick === 0 ? [command].flat() : [], given);
  return live;
}

const anyCommand = fc.oneof(
  fc.record({ action: fc.constant('look'), pitch: between(-20, 20), yaw: between(-30, 30) }),
  fc.record({ action: fc.constant('move'), forward: between(-1, 1), right: between(-1, 1) }),
  {
    weight: 3,
    arbitrary: fc.record({
      action: fc.constantFrom('jump', 'throw', 'fire', 'rethrow', 'grab', 'letGo', 'push', 'equip'),
    }),
  },
);

test('whatever is played live replays to the same end, through a file', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(anyCommand, fc.integer({ min: 1, max: 40 })), { minLength: 8, maxLength: 20 }),
      fc.constantFrom(30, 60, 144),
      (steps, tickRate) => {
        const given = { ...input, setup: { ...input.setup, tickRate } };
        const live = played([[{ action: 'grab' }, 2], ...steps], given);
        const setup = readFields(playSetup, JSON.parse(JSON.stringify({ ...given.setup, ...live.recording() }))).value;
        const { trace } = playScenario.simulate({ ...given, setup });
        const endOf = ({ samples, props, dummies, statuses, strikes }) =>
          [samples, props, statuses, strikes, ...dummies].map((list) => list.at(-1));
        expect(endOf(trace)).toEqual(endOf(live.trace));
        live.close();
      },
    ),
    { numRuns: 25 },
  );
});

function replayKept(live, assets) {
  const { type, setup } = keptOf(input, live.last(), () => true);
  live.close();
  return type.simulate({
    assets,
    setup: readFields(type.setup, JSON.parse(JSON.stringify(setup))).value,
    level: input.level,
  });
}

const WANDER = [
  [{ action: 'look', pitch: 2, yaw: -7.31 }, 1],
  [{ action: 'move', forward: 0.6, right: -1 }, 20],
];

test('a kept throw, made in mid-jump, replays to the same blast', () => {
  const live = played([...WANDER, [[{ action: 'jump' }, { action: 'throw' }], 120]]);
  const [{ blast, damage }] = live.trace.strikes;
  const { trace } = replayKept(live, input.assets);
  expect(trace.detonation.position).toEqual(blast.position);
  expect([damage > 0, trace.damage[0] + trace.damage[1]]).toEqual([true, expect.closeTo(damage)]);
});

test('a kept volley replays with the same roll', () => {
  const live = played([
    [{ action: 'look', yaw: 40 }, 1],
    [{ action: 'fire' }, 30],
    ...WANDER,
    [{ action: 'fire' }, 60],
  ]);
  const { paths } = live.trace.strikes.at(-1);
  const { shots } = replayKept(live, input.assets).trace;
  expect(shots).toHaveLength(5);
  for (const [index, { end }] of shots.entries()) expectNear(end.position, paths[index].at(-1).position, 0.01);
});

test('a kept drag, the second of two, replays to the same pose', () => {
  const drag = (yaw) => [
    [{ action: 'grab' }, 5],
    [{ action: 'look', pitch: 0, yaw }, 30],
    [{ action: 'look', pitch: 0, yaw: 0 }, 60],
  ];
  const live = played([
    ...drag(10),
    [{ action: 'letGo' }, 1],
    ...drag(-25),
    [{ action: 'push', notches: 1 }, 20],
    [{ action: 'letGo' }, 30],
  ]);
  const [{ t, bodies }, grabbedAt] = [live.trace.props.at(-1), live.last().t];
  const { samples } = replayKept(live, loadoutOf(input).loot.assets).trace;
  expect(grabbedAt).toBeGreaterThan(1);
  expect(samples[Math.round((t - grabbedAt) * 60)].bodies).toEqual(bodies);
});

test('an edit applies to the next throw, and one to the scene asks for a new play', () => {
  const live = played([[{ action: 'throw' }, 30]]);
  const edited = playInput({ ...ASSETS, grenade: { FuseTime: 0.1, StartingCount: 1 } }, SETUP, LEVEL);
  for (let tick = 0; tick < 60; tick++) live.step(tick === 0 ? [{ action: 'rethrow' }] : [], edited);
  expect(live.trace.strikes.map(({ t, end }) => end - t)).toEqual([expect.closeTo(1), expect.closeTo(0.1)]);
  expect(live.trace.statuses.at(-1).counts).toEqual([1]);
  expect([isSameScene(input, edited), isSameScene(input, playInput(ASSETS, { ...SETUP, dummies: [] }, LEVEL))]).toEqual(
    [true, false],
  );
  live.close();
});

test('play goes on past the limit in bounded memory, and the recording stops at it', () => {
  const given = playInput(ASSETS, { ...SETUP, props: [], tickRate: 20 }, LEVEL);
  const round = [
    [{ action: 'throw' }, 20],
    [{ action: 'fire' }, 10],
    [{ action: 'jump' }, 10],
  ];
  const [short, long] = [65, 200].map((rounds) => played(Array(rounds).fill(round).flat(), given));
  expect(JSON.stringify(long.trace).length).toBeLessThan(1.5 * JSON.stringify(short.trace).length);
  expect([long.now(), long.recording().duration, long.recording().inputs.length]).toEqual([400, 120, 180]);
});

test('it comes to rest only once the dead have stood up again', () => {
  const given = playInput(ASSETS, { dummies: [dummy([300, 0, 120])] });
  const isAtRestAfter = (ticks) => played([[{ action: 'fire' }, ticks]], given).isAtRest();
  expect([10, 150, 240].map(isAtRestAfter)).toEqual([false, false, true]);
});

test('a rethrow homes once the projectile does, and is kept with the assets and the fire rate that it had', () => {
  const named = { ...input, names: { volley: 'Old', projectile: 'Pellet' } };
  const live = played([[{ action: 'fire' }, 30]], named);
  expect(live.last().setup.homingTarget).toBe(0);
  const projectile = { ...input.assets.projectile, HomingAccelerationMagnitude: 500 };
  live.step([{ action: 'rethrow' }], { ...named, assets: { ...input.assets, projectile } });
  expect(live.last().setup.homingTarget).toBeGreaterThan(0);

  const now = {
    ...input,
    names: { volley: 'New', projectile: 'Renamed' },
    setup: { ...input.setup, fireDuration: 0.667 },
  };
  expect(keptOf(now, live.last(), (name) => name !== 'Pellet')).toMatchObject({
    assets: { volley: 'Old', projectile: 'Renamed' },
    setup: { fireRate: 1.5 },
  });
  live.close();
});

test('a start that faces a wall is turned to a clear view', () => {
  const facing = (pieces) => turnedFromWall({ setup: {}, level: { ...input.level, boxes: pieces } });
  expect(facing([])).toEqual({});
  expect(Math.abs(facing([wallAt(100)]).yaw)).toBeGreaterThan(60);
});
