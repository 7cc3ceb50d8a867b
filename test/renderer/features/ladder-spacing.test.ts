import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { solve } from '#core/analysis/solve';
import { changesFor } from '#core/analysis/variables';
import { loadPage, startProject } from '../../support/page';
import { contentsOf, ROOT } from '../../support/projects';

const page = await loadPage();
const { spaceOut } = await import('../../../renderer/features/grab/space-out');

test('Space Them Out solves the starter’s ladder, keeps the safe liftable, and breaks no other scenario', async () => {
  const project = startProject(contentsOf(join(ROOT, 'presets')));
  onTestFinished(() => {
    page.close();
    return project.remove();
  });
  await page.open(project);
  page.createLadder();
  spaceOut(page.preview());
  const solving = page.solvingIn(page.projectIn(page.state()), page.preview(), page.requestFor(page.preview()));
  const { solved, values } = solve(solving.problem);
  const crossed = solving.variables.filter(({ value }, index) => value <= 175 !== values[index] <= 175);
  expect([solved, crossed, solving.variables.map(({ key }) => key)]).toEqual([
    true,
    [],
    expect.arrayContaining(['ReferenceMassKg']),
  ]);

  page.applySolution(solving, changesFor(solving.variables, values));
  await page.finishWork();
  expect(page.standing()).toEqual({ missed: [], unchecked: [], isRunning: false });
});
