import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { aimAlongAxis, bodiesOf, poseAt, valueToward } from '#core/kinds/grab/bodies';
import { GESTURES, gestureOn } from '#core/kinds/grab/drags';
import { firstSample } from '#core/kinds/grab/rig';
import { grabScenario } from '#core/kinds/grab/scenario';
import { startFrom } from '#core/kinds/grab/taking';
import { place } from '#core/math/quaternion';
import { add, subtract, unit } from '#core/math/vector';
import { loadPage, startProject } from '../../support/page';
import { contentsOf, ROOT } from '../../support/projects';

const page = await loadPage();
const presets = contentsOf(join(ROOT, 'presets'));
let project = null;

async function open(files = presets) {
  project = startProject(files);
  await page.open(project);
}

afterEach(() => {
  page.close();
  return project.remove();
});

/** As the live world logs it: the object with this number is lifted for half a second. */
function drag(index, height = 40) {
  const { input } = page.preview();
  const point = firstSample(input).bodies[index].position;
  const take = page.beginTake(startFrom(input, firstSample(input).bodies, index, point, input.setup.eye), null);
  const during = page.inputOf(take, input);
  for (let tick = 1; tick <= 30; tick++)
    page.logControl(take, { aim: add(point, [0, 0, (height * tick) / 30]), eye: input.setup.eye }, during);
  take.samples.push({ ...firstSample(during), t: 1 });
}

const keep = () => page.keepLastDrag(page.preview());
const newGrabbable = () =>
  page
    .creators()
    .find(({ kind }) => kind === 'grabbable')
    .create();
const lootTest = () => page.state().history.present.get(page.idOf('Loot Test')).text;
const subject = () => page.preview().input.names.grabbable;

test.each([
  ['a quick preview', () => undefined],
  ['another’s scenario', () => page.select(page.idOf('Loot Test'))],
])('a new grabbable’s drag in %s is its own, and is there after a save and a restart', async (_where, go) => {
  await open();
  go();
  newGrabbable();
  drag(0);
  keep();
  const { metrics } = page.preview().run;
  await page.save();
  await page.open(project);

  expect([page.preview().scenario.document.name, subject(), page.preview().tried]).toEqual([
    'New Grabbable Drag',
    'New Grabbable',
    [],
  ]);
  expect(page.preview().run.metrics).toEqual(metrics);
  expect(metrics.handLag).toBeGreaterThan(1);
  expect(lootTest()).toBe(presets['scenarios/Loot Test.json']);
});

test('a prop’s drag goes to a scenario of that prop, where it replays as it was dragged', async () => {
  await open();
  page.select(page.idOf('Loot Test'));
  drag(2);
  const { input } = page.preview();
  const { start } = page.useLive.getState().take;
  keep();

  expect([subject(), page.jsonOf('Gold Bar Drag').expect, lootTest()]).toEqual([
    'Gold Bar',
    undefined,
    presets['scenarios/Loot Test.json'],
  ]);
  const { path, eyePath, duration, releaseTime } = page.preview().input.setup;
  const asProp = grabScenario.simulate({
    ...input,
    setup: { ...input.setup, ...start, path, eyePath, duration, releaseTime },
  });
  expect(page.preview().run.trace.samples.at(-1).position).toEqual(asProp.trace.samples.at(-1).position);
});

test('the scenario’s own object keeps its drag in place, with Eye as it was, and a second press does nothing', async () => {
  await open();
  page.select(page.idOf('Loot Test'));
  const before = page.jsonOf('Loot Test');
  drag(0);
  keep();
  keep();
  expect(page.jsonOf('Loot Test')).toMatchObject({
    expect: before.expect,
    setup: { eye: before.setup.eye, releaseTime: 0.5 },
  });
  expect(page.state().history.past).toHaveLength(1);
});

test('a click on another object does not replace the last drag', async () => {
  await open();
  page.select(page.idOf('Loot Test'));
  drag(2);
  drag(3, 0);
  keep();
  expect(subject()).toBe('Gold Bar');
});

test('a gesture moves the selected prop, and the handle stays one click away', async () => {
  await open();
  page.select(page.idOf('Engine Block'), page.idOf('Loot Test'));
  expect(page.inspectableIn(page.state()).map(({ document }) => document.name)).toEqual([
    'Bat',
    'Player Hand',
    'Engine Block',
  ]);
  const lift = GESTURES.find(({ label }) => label === 'Lift');
  page.keepDrag(
    page.preview(),
    'Lift',
    gestureOn(lift, page.preview().input, page.gestureSubject(page.state(), page.preview())),
  );
  expect([subject(), lootTest()]).toEqual(['Engine Block', presets['scenarios/Loot Test.json']]);
});

test('in a project with no handle, a kept drag brings one', async () => {
  await open({});
  newGrabbable();
  drag(0);
  keep();
  expect(page.names()).toEqual(['New Grabbable', 'New Grabbable Drag', 'Player Hand']);
  expect(page.diagnosticsIn(page.state())).toEqual([]);
});

test('a new grab scenario starts with its object on the table', async () => {
  await open();
  page.select(page.idOf('Loot Test'));
  page
    .creators()
    .find(({ label }) => label === 'Grab Scenario')
    .create();
  expect(page.jsonOf('New Grab')).toMatchObject({ assets: { grabbable: 'Bat' }, level: 'Loot Room' });
  expect(page.jsonOf('New Grab').setup.position[2]).toBeCloseTo(83.5, 0);
});

test.each([[[-400, 300, 350]], [[100, 600, 300]], [[0, 0, 900]]])(
  'the door goes from end to end when it is pointed at from %j',
  async (camera) => {
    await open();
    page.select(page.idOf('Loot Test'));
    const [door, grabPoint] = [bodiesOf(page.preview().input)[5], [0, 30, 0]];
    const valueAimingAt = (value) => {
      const sight = unit(subtract(place(poseAt(door, value), grabPoint), camera));
      return valueToward(door, grabPoint, aimAlongAxis(door, grabPoint, 1 - value, camera, sight));
    };
    expect([0, 1].map(valueAimingAt)).toEqual([expect.closeTo(0), expect.closeTo(1)]);
  },
);
