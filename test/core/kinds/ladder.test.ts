import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { caseOf, solve } from '#core/analysis/solve';
import { variablesOn, withValues } from '#core/analysis/variables';
import { newFile } from '#core/document/edit/documents';
import { entryOf, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { stageDiagnostics } from '#core/document/stage/stage-diagnostics';
import { workspaceOf } from '#core/document/workspace';
import { bodiesOf } from '#core/kinds/grab/bodies';
import { GESTURES, gestureOn } from '#core/kinds/grab/drags';
import { createPhysicsWorld } from '#core/kinds/grab/engine';
import { rungsOf, smallestStep } from '#core/kinds/grab/ladder';
import { layOutLadder } from '#core/kinds/grab/ladder-layout';
import { spacedOut } from '#core/kinds/grab/ladder-spacing';
import { createRig, firstSample } from '#core/kinds/grab/rig';
import { grabScenario, replayOnBody } from '#core/kinds/grab/scenario';
import { add, distance } from '#core/math/vector';

beforeAll(() => grabScenario.prepare());

const MASSES = [200, 0.5, 1, 3, 5, 12, 13, 40, 90, 95];

function ladderOf(masses, more = {}) {
  const stageWith = (scenario) => {
    const loot = masses.map((MassKg, index) =>
      newFile(`Loot ${index}.json`, { kind: 'grabbable', values: { MassKg } }),
    );
    const workspace = workspaceOf([
      newFile('Ladder.json', { kind: 'scenario', type: 'grab', ...scenario }),
      newFile('Hand.json', { kind: 'grab-handle' }),
      ...loot,
    ]);
    return [stageOf(projectOf(workspace), entryOf(workspace, 0)), projectOf(workspace)];
  };
  const [{ input }, project] = stageWith({});
  const loot = project.entries.map(({ document }) => document).filter(({ name }) => name.startsWith('Loot'));
  const { first, setup, expect: targets } = layOutLadder(input, loot);
  return stageWith({
    assets: { grabbable: first, 'grab-handle': 'Hand' },
    setup: { ...setup, ...more },
    expect: targets,
  })[0];
}

test.each([2, 10, 24])('%i objects lie within reach and apart, larger with their mass', (count) => {
  const stage = ladderOf(Array.from({ length: count }, (_, index) => 0.5 * 400 ** (index / (count - 1))));
  const bodies = bodiesOf(stage.input);
  expect(stageDiagnostics(stage)).toEqual([]);
  for (const [index, { home, grabbable }] of bodies.entries()) {
    expect(distance(home.position, stage.input.setup.eye)).toBeLessThan(250);
    for (const other of bodies.slice(0, index)) {
      expect(distance(home.position, other.home.position)).toBeGreaterThan(
        (grabbable.Size[1] + other.grabbable.Size[1]) / 2,
      );
      expect(grabbable.Size[0]).toBeGreaterThan(other.grabbable.Size[0]);
    }
  }
});

test('the curve gives the lag that each replay has, and all under Reference Mass are the same', () => {
  const { input } = ladderOf(MASSES);
  const rungs = rungsOf(input);
  expect(rungs.map(({ massKg }) => massKg)).toEqual(MASSES.toSorted((a, b) => a - b));
  expect(rungs.slice(1, 4).map(({ step }) => step)).toEqual([1, 1, 1]);
  for (const { body, lag } of rungs) expect(replayOnBody.run(input, body).feel.handLag).toBeCloseTo(lag, 1);
});

function spaceOut(stage, min = 1.25, keys = ['MassKg', 'ReferenceMassKg']) {
  const variables = variablesOn(stage).filter(({ key }) => keys.includes(key));
  const only = caseOf(stage, [{ metric: 'smallestStep', min }], variables);
  const { solved, values, verdicts } = solve({ cases: [only], variables });
  const input = withValues(stage.input, only.locations, values);
  const masses = rungsOf(stage.input).map(({ body }) => bodiesOf(input)[body].grabbable.MassKg);
  return { solved, step: verdicts[0].value, input, masses };
}

const inOrder = (masses) => masses.toSorted((a, b) => a - b);
const liftable = (masses) => masses.map((massKg) => massKg <= 175);
const LOOT = [0.5, 1, 3, 7, 12.5, 18, 20, 45, 100, 180];

test.each([[MASSES], [LOOT]])('spacing keeps the order of %j, and what can be lifted', (before) => {
  const { solved, step, masses } = spaceOut(ladderOf(before));
  expect([solved, step >= 1.25]).toEqual([true, true]);
  expect(masses).toEqual(inOrder(masses));
  expect(liftable(masses)).toEqual(liftable(inOrder(before)));
  expect(Math.max(...masses)).toBeLessThanOrEqual(200);
});

test('light objects are told apart by a lower Reference Mass, and stay light', () => {
  const { solved, input, masses } = spaceOut(ladderOf([0.5, 1, 2, 4]));
  expect([solved, masses[0], masses[3]]).toEqual([true, 0.5, 4]);
  expect(input.assets['grab-handle'].ReferenceMassKg).toBeLessThan(2);
});

test.each([
  [3, ['MassKg', 'ReferenceMassKg']],
  [1.4, ['MassKg']],
])('a step of %d that no liftable %j can give is not solved, and the nearest is still sound', (min, keys) => {
  const { solved, step, masses } = spaceOut(ladderOf(LOOT), min, keys);
  expect([solved, step > 1.2]).toEqual([false, true]);
  expect([masses, liftable(masses)]).toEqual([inOrder(masses), liftable(LOOT)]);
});

test('spacing makes no object so heavy that the drag drops it', () => {
  const sprint = GESTURES.find(({ label }) => label === 'Sprint Turn');
  const before = [20, 21, 22, 23, 24, 25];
  const stage = ladderOf(before, gestureOn(sprint, ladderOf(before).input, 0));
  const dropped = (input) => before.map((_, body) => replayOnBody.run(input, body).feel.dropTime !== null);
  const { solved, input } = spaceOut(stage, 1.5, ['MassKg']);
  expect([solved, dropped(stage.input), dropped(input)]).toEqual([true, ...Array(2).fill(before.map(() => false))]);
});

test('any ladder is spaced no worse than it was, with every object on its side of Lift Limit', () => {
  const masses = fc.array(
    fc.integer({ min: 1, max: 600 }).map((n) => n / 2),
    { minLength: 2, maxLength: 12 },
  );
  fc.assert(
    fc.property(masses, (before) => {
      const { input } = ladderOf(before);
      const spaced = spacedOut(input, 1.25, () => true);
      const after = rungsOf(input).map(({ body }) => bodiesOf(spaced)[body].grabbable.MassKg);
      expect([after, liftable(after)]).toEqual([inOrder(after), liftable(inOrder(before))]);
      expect(smallestStep(spaced)).toBeGreaterThanOrEqual(Math.min(1.25, smallestStep(input)) - 1e-6);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('a box whose mass is edited while it is held takes its new size in the running world', () => {
  const stage = ladderOf([2, 9]);
  const variables = variablesOn(stage).filter(({ name }) => name === 'Loot 0.MassKg');
  const heavier = withValues(stage.input, caseOf(stage, [], variables).locations, [12]);
  const world = createPhysicsWorld(60);
  const rig = createRig(world, stage.input);
  const { aim, eye } = firstSample(stage.input);
  let sample = null;
  for (let tick = 0; tick < 180; tick++) {
    rig.beforeStep(tick < 60 ? { aim: add(aim, [0, 0, 40]), eye } : null, tick < 30 ? stage.input : heavier);
    world.step();
    sample = rig.afterStep();
    if (tick === 59) expect(sample.state).toBe('held');
  }
  world.free();
  expect(sample.position[2]).toBeCloseTo(bodiesOf(heavier)[0].grabbable.Size[2] / 2, 0);
});

test('a box that has grown with its mass replays as one that was laid out with that mass', () => {
  const stage = ladderOf([2, 100]);
  const variables = variablesOn(stage).filter(({ name }) => name === 'Loot 0.MassKg');
  const grown = withValues(stage.input, caseOf(stage, [], variables).locations, [30]);
  const [edited, laidOut] = [grown, ladderOf([30, 100]).input].map((input) => grabScenario.cost.measure(input).metrics);
  for (const name of ['handLag', 'contactLag', 'breakMargin']) expect(edited[name]).toBeCloseTo(laidOut[name], -0.7);
});
