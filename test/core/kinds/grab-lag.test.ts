import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { workspaceOf } from '#core/document/workspace';
import { bodiesOf } from '#core/kinds/grab/bodies';
import { contactLagOf, handLagOf } from '#core/kinds/grab/feel';
import { firstSample } from '#core/kinds/grab/rig';
import { grabScenario } from '#core/kinds/grab/scenario';
import { add } from '#core/math/vector';
import { readProjectFiles } from '../../../electron/host/read-project';
import { aimTo, simulateGrab } from '../../support/grabs';
import { ROOT } from '../../support/projects';
import { expectNear, wallAt } from '../../support/throws';

/** 300 cm/s to the right. */
const carry = { ...aimTo([0, 900, 100], 3), eyePath: aimTo([-150, 900, 100], 3, [-150, 0, 100]).path };

describe('hand lag', () => {
  test.each([10, 30, 60, 240])('tends to speed over interpolation speed, at %d ticks a second', (tickRate) => {
    const lags = [1, 12.5, 50].map((MassKg) => simulateGrab({}, { MassKg }, { ...carry, tickRate }).metrics.handLag);
    expectNear(lags, [300 / 50, 300 / 20, 300 / 5], 0.01);
  });

  test.each([200, 2000])(
    'is all that trails in a steady carry: damping of %d is relative to the hand',
    (LinearDamping) => {
      const { hand, point } = simulateGrab({ LinearDamping }, {}, carry).samples[150];
      expectNear(point[1], hand[1], 0.5);
    },
  );

  test('is read before the step, so it is all of a jump of the aim', () => {
    const { samples, metrics } = simulateGrab({}, { MassKg: 12.5 }, { path: [[0, 0, 60, 100]] });
    expectNear([metrics.handLag, ...samples.slice(0, 3).map(handLagOf)], [60, 0, 60, 40], 1e-9);
  });

  test('is the same against a wall, where the rest shows as contact', () => {
    const [free, blocked] = [[], [wallAt(50)]].map((boxes) => simulateGrab({}, {}, aimTo([90, 0, 100]), { boxes }));
    expect(blocked.samples.map(handLagOf)).toEqual(free.samples.map(handLagOf));
    expectNear([contactLagOf(free.last), contactLagOf(blocked.last), blocked.metrics.contactLag], [1.3, 50, 50], 0.5);
  });

  test('is 0 once the hand has opened', () => {
    expect(handLagOf(simulateGrab({}, { MassKg: 50 }, { ...carry, releaseTime: 1 }).last)).toBe(0);
  });

  test('of an Axis object runs along its rail, at any mass, and a pull across the rail is none', () => {
    const lag = (MassKg, aim) => simulateGrab({}, { GrabMode: 'Axis', MassKg }, aimTo(aim, 1)).metrics.handLag;
    expectNear([lag(1, [80, 60, 100]), lag(500, [80, 0, 100]), lag(1, [0, 60, 100])], [80 / 50, 80 / 50, 0], 1e-6);
  });

  test.each([
    ['gentle', 4],
    ['fast', 0.15],
  ])('orders the starter bat, gold bar and engine block on a %s drag', async (_, time) => {
    const project = projectOf(workspaceOf(await readProjectFiles(join(ROOT, 'presets'))));
    const { input } = stageOf(project, project.byName.get('Loot Test')[0]);
    const [bat, bar, block] = [1, 12.5, 180].map((mass) => {
      const held = bodiesOf(input).findIndex(({ grabbable }) => grabbable.MassKg === mass);
      const setup = { ...input.setup, held, grabPoint: held === 0 ? input.setup.grabPoint : [0, 0, 0] };
      const { point } = firstSample({ ...input, setup });
      const drag = { ...aimTo(add(point, [0, -30, 40]), time, point), eyePath: [], releaseTime: 0, duration: time };
      return grabScenario.simulate({ ...input, setup: { ...setup, ...drag } }).metrics.handLag;
    });
    expect([bar > 2 * bat, block > 2 * bar]).toEqual([true, true]);
  });
});
