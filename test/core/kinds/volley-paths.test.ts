import { expect, test } from 'vitest';
import { patternOnWall } from '#core/kinds/volley/lone-dummy';
import { expectNear, wallAt } from '../../support/throws';
import { dummy, override, simulateVolley, volleyInput } from '../../support/volleys';

const LINE = { Pattern: 'Parallel', Count: 12, SpacingPerProjectile: 60, MaxWidth: 20_000, SpawnDistance: 60 };
const HOMING = { Speed: 900, MaxSpeed: 1200, HomingAccelerationMagnitude: 12_000, MaxPierces: 0 };

test.each([
  ['homing', HOMING, 12, 60],
  ['homing', HOMING, 60, 144],
  ['falling', { ProjectileGravityScale: 1 }, 300, 60],
])(
  'a lifetime that a %s shot does not reach changes neither its hits, its end nor its drawn path',
  (_, projectile, Count, tickRate) => {
    const setup = { ignoreSiblings: false, pitch: 20, tickRate, dummies: [dummy([1700, -200, 88], [0, 350, 0])] };
    const [short, long] = [20, 120].map(
      (MaxLifetime) => simulateVolley({ ...LINE, Count }, { ...projectile, MaxLifetime }, setup).shots,
    );
    // A few homing shots circle their target for good.
    const ended = (_, index) => short[index].end.reason !== 'lifetime';
    expect(short.filter(ended).length).toBeGreaterThan(0.8 * Count);
    expect(long.filter(ended)).toEqual(short.filter(ended));
  },
);

test('a shot that no sibling blocks flies and is drawn just as it would be alone', () => {
  const projectile = { ProjectileGravityScale: 1, bShouldBounce: true, MaxLifetime: 6 };
  const [together, alone] = [false, true].map(
    (ignoreSiblings) => simulateVolley(LINE, projectile, { ignoreSiblings, pitch: 30 }, { boxes: [wallAt(900)] }).shots,
  );
  expect(together).toEqual(alone);
});

test('a shot meets a sibling on its way to a bounce within one tick', () => {
  // The first goes to the wall and back in a tick, past the second, which hardly moves.
  const pair = { Pattern: 'Parallel', Count: 2, SpacingPerProjectile: 100, SpawnDistance: 0 };
  const overrides = [override({ shot: 1, yaw: 90 }), override({ shot: 2, speedScale: 0.001 })];
  const wall = { name: 'Wall', center: [0, 150, 100], size: [400, 20, 400], rotation: [0, 0, 0] };
  const projectile = { Speed: 21_000, bShouldBounce: true, Bounciness: 1 };
  const [{ end }] = simulateVolley(pair, projectile, { ignoreSiblings: false, overrides }, { boxes: [wall] }).shots;
  expect(end.reason).toBe('sibling');
  expectNear([end.position[1], 21_000 * end.t], [30, 80], 0.1);
});

test('the pattern on a wall is where the shots really cross it, whatever their lifetime', () => {
  for (const MaxLifetime of [2, 120]) {
    const { marks } = patternOnWall.run(volleyInput(LINE, { ProjectileGravityScale: 1, MaxLifetime }), 1060);
    expectNear(
      marks.map(({ up }) => up),
      Array(12).fill(-490),
      0.05,
    );
  }
});

test('drawn paths stay within a budget, but the middle shot, which is aimed, keeps every tick', () => {
  const projectile = { ProjectileGravityScale: 1, MaxLifetime: 10 };
  const { shots } = simulateVolley({ ...LINE, Count: 201 }, projectile, { ignoreSiblings: false }, { floor: false });
  expect(shots[100].path).toHaveLength(601);
  expect(shots.flatMap(({ path }) => path).length).toBeLessThan(17_000);
});
