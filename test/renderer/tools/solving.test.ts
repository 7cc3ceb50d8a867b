import { afterEach, beforeEach, expect, test } from 'vitest';
import { solve } from '#core/analysis/solve';
import { loadPage, startProject } from '../../support/page';
import { FILES } from '../model/world';

const page = await loadPage();
let project = null;

beforeEach(async () => {
  project = startProject(FILES);
  await page.open(project);
  page.select(page.idOf('Range'));
});

afterEach(() => {
  page.close();
  return project.remove();
});

const GOAL = { metric: 'detonationDistance', max: 2000 };
const solving = () => page.solvingIn(page.projectIn(page.state()), page.preview(), page.requestFor(page.preview()));
const weaker = () => [{ id: page.idOf('Frag'), path: ['values', 'ThrowForce'], value: 900 }];

test('a target that a goal overrules is still judged, and can be moved to the goal', () => {
  page.setGoal(page.preview(), GOAL, [{ owner: 'subject', key: 'ThrowForce' }]);
  const boundsIn = ([{ targets }]) =>
    targets.filter(({ metric }) => metric === GOAL.metric).map(({ min, max }) => [min, max]);
  expect([boundsIn(solving().problem.cases), boundsIn(solving().unticked)]).toEqual([
    [[undefined, 2000]],
    [[3400, undefined]],
  ]);

  page.moveTargetTo(page.preview(), GOAL);
  expect([page.jsonOf('Range').expect[0], solving().goals]).toEqual([GOAL, []]);
});

test('a solution that is kept twice makes one copy, and can be kept again after an undo', () => {
  const copies = () => page.names().filter((name) => name.startsWith('Frag '));
  for (const _ of [1, 2]) page.keepSolution(page.preview(), weaker());
  expect(copies()).toEqual(['Frag 2']);
  page.undoEdit();
  expect(page.sources()).toEqual([]);
  page.keepSolution(page.preview(), weaker());
  expect([copies(), page.sources().map(({ name }) => name)]).toEqual([['Frag 2'], ['Frag 2']]);
});

test('a pin past the limit is refused, and no name comes twice', () => {
  for (let count = 0; count < 9; count++) page.pinThis(page.preview());
  expect(page.notice()).toMatch(/^Not pinned/);
  page.unpin(page.sources()[0].pinId);
  page.pinThis(page.preview());
  expect(page.sources().map(({ name }) => name)).toEqual([2, 3, 4, 5, 6, 7, 8, 9].map((number) => `Pin ${number}`));
});

test('goals do not reach the next project', async () => {
  page.setGoal(page.preview(), GOAL);
  const next = startProject(FILES);
  await page.open(next);
  page.select(page.idOf('Range'));
  expect(solving().goals).toEqual([]);
  await next.remove();
});

test('an id is not used again after its file is undone', () => {
  page.duplicate(page.idOf('Frag'));
  const first = page.idOf('Frag 2');
  page.undoEdit();
  page.set('Lob', ['values', 'FuseTime'], 1);
  page.duplicate(page.idOf('Frag'));
  expect(page.idOf('Frag 2')).not.toBe(first);
});

test('a target gets its bounds back after another form', () => {
  const between = { metric: 'apexHeight', min: 100, max: 300 };
  const through = (target, ...forms) =>
    forms.reduce((last, form) => page.reshaped(page.preview(), 'target', last, form, 200), target);
  expect(through(between, 'never', 'between')).toEqual(between);
  expect(through(between, 'min', 'never', 'between')).toEqual(between);
  expect(through({ metric: 'restTime', never: true }, 'between')).toEqual({ metric: 'restTime', min: 190, max: 210 });
});

test('what is picked stays with its item when an earlier one goes, and comes back', () => {
  const dummy = (index) => ({ id: page.idOf('Range'), path: ['setup', 'dummies', index] });
  page.useView.setState({ picked: dummy(2) });
  page.removeItem(dummy(0), 'Dummy 1');
  expect(page.useView.getState().picked).toEqual(dummy(1));
  page.undoEdit();
  expect(page.useView.getState().picked).toEqual(dummy(2));
});

test('no later solution moves one that was kept, and one undo takes back the whole of it', () => {
  const values = () => page.projectIn(page.state()).byName.get('Frag 2')[0].document.values;
  page.keepSolution(page.preview(), weaker());
  const [kept, text] = [values(), page.jsonOf('Frag 2')];
  page.applySolution(solving(), [{ id: page.idOf('Frag'), path: ['values', 'ThrowArcUpBias'], value: 50 }]);
  expect([values(), page.jsonOf('Frag').values.ThrowArcUpBias]).toEqual([kept, 50]);
  page.undoEdit();
  expect(page.jsonOf('Frag 2')).toEqual(text);
});

test('the targets of another scenario hold until they are unticked', () => {
  page.duplicate(page.idOf('Range'));
  page.select(page.idOf('Range'));
  page.setGoal(page.preview(), GOAL, [{ owner: 'subject', key: 'ThrowForce' }]);
  page.changeRequest(page.preview(), () => ({
    ticked: Object.fromEntries(solving().offers.flatMap(({ key, isChosen }) => (isChosen ? [[key, false]] : []))),
  }));
  expect(solve(solving().problem).conflict.map(({ scenario }) => scenario)).toEqual(['Range', 'Range 2']);
  page.untickOthers(page.preview(), solving());
  expect(solve(solving().problem).solved).toBe(true);
});
