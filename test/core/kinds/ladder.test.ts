import { beforeAll, expect, test } from 'vitest';
import { caseOf, solve } from '#core/analysis/solve';
import { variablesOn } from '#core/analysis/variables';
import { newFile } from '#core/document/edit-documents';
import { entryOf, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage';
import { stageDiagnostics } from '#core/document/stage-diagnostics';
import { workspaceOf } from '#core/document/workspace';
import { bodiesOf } from '#core/kinds/grab/bodies';
import { rungsOf } from '#core/kinds/grab/ladder';
import { grabScenario, replayOnBody } from '#core/kinds/grab/scenario';
import { distance } from '#core/math/vector';

beforeAll(() => grabScenario.prepare());

const MASSES = [200, 0.5, 1, 3, 5, 12, 13, 40, 90, 95];

function ladderOf(masses) {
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
  const { first, setup, expect: targets } = grabScenario.props.ladder(input, loot);
  return stageWith({ assets: { grabbable: first, 'grab-handle': 'Hand' }, setup, expect: targets })[0];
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

test('the solver spaces the masses out, and keeps their order', () => {
  const stage = ladderOf(MASSES);
  const variables = variablesOn(stage).filter(({ key }) => key === 'MassKg');
  const { solved, values, verdicts } = solve({
    cases: [caseOf(stage, stage.scenario.document.targets, variables)],
    variables,
  });
  expect([solved, verdicts[0].value >= 1.25]).toEqual([true, true]);
  expect(values).toEqual(values.toSorted((a, b) => a - b));
  expect(values[0]).toBe(0.5);
});

test('where no masses give the step, the nearest ones still keep their order', () => {
  const stage = ladderOf(MASSES);
  const variables = variablesOn(stage).filter(({ key }) => key === 'MassKg');
  const { solved, values, verdicts } = solve({
    cases: [caseOf(stage, [{ metric: 'smallestStep', min: 3 }], variables)],
    variables,
  });

  expect([solved, verdicts[0].value > 1.25]).toEqual([false, true]);
  expect(values).toEqual(values.toSorted((a, b) => a - b));
});
