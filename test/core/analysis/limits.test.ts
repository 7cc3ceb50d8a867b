import { expect, test } from 'vitest';
import { caseOf, solve, withLimitsOf } from '#core/analysis/solve';
import { fieldSweep } from '#core/analysis/sweep';
import { findVariable, locationsOf } from '#core/analysis/variables';
import { projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { workspaceWith } from '../../support/scratch';

const firing = (volleys) => ({
  kind: 'scenario',
  type: 'volley',
  assets: { volley: 'Fan', projectile: 'Bolt' },
  setup: { volleys },
});
const project = projectOf(
  workspaceWith({
    'Fan.json': { kind: 'volley', values: { Pattern: 'Fan', Count: 20, AnglePerProjectile: 0.5 } },
    'Bolt.json': { kind: 'projectile', values: { MaxLifetime: 0.1 } },
    'Once.json': firing(1),
    'Barrage.json': firing(200),
  }),
);
const stage = (name) => stageOf(project, project.byName.get(name)[0]);
const count = findVariable(project, 'Fan.Count').value;
const problemFor = (min) => ({
  cases: [caseOf(stage('Once'), [{ metric: 'spreadAngle', min }], [count])],
  variables: [count],
});

test('a solution never breaks a limit of another scenario that uses the asset, and the limit is named', () => {
  expect(solve(problemFor(45)).values[0]).toBeGreaterThan(81);
  const { solved, values, limit } = solve(withLimitsOf(project, problemFor(45)));
  expect([solved, values[0] <= 81]).toEqual([false, true]);
  expect(limit).toMatch(/^In Barrage, .* 16,384 shots/);
});

test('a limit does not stand in the way of a solution within it', () => {
  expect(solve(withLimitsOf(project, problemFor(30)))).toMatchObject({ solved: true, values: [61] });
});

test('a sweep gives no figure for a value that breaks a limit', () => {
  const { input, scenario } = stage('Barrage');
  const [within, past] = fieldSweep.run(
    input,
    { locations: locationsOf(stage('Barrage'), count), values: [2, 100] },
    scenario.document.type,
  );
  expect([within.ok, past.error]).toEqual([true, expect.stringContaining('16,384 shots')]);
});
