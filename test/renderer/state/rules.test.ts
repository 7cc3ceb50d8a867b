import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ownWorlds } from '#core/play/loot';
import { loadPage, startProject } from '../../support/page';
import { presets, readText } from '../../support/projects';

vi.stubGlobal('requestAnimationFrame', () => 0);
vi.stubGlobal('cancelAnimationFrame', () => undefined);
const page = await loadPage();
let project = null;

beforeEach(async () => {
  project = startProject(presets('Range Throw', 'Through the Door'));
  await page.open(project);
  page.select(page.idOf('Range Throw'));
});

afterEach(() => {
  page.endGame();
  page.close();
  return project.remove();
});

const setRule = (key, value) => page.applyEdit('Rule', page.ruleEdit(key, value));
const gravities = () => page.jobsNow(page.state()).map(({ stage }) => stage.input.setup.gravity);
const place = () => ({ id: page.idOf('Range Throw'), path: ['setup', 'gravity'] });

test('every scenario follows each step of a dragged rule, which is one step of undo', () => {
  const drag = page.startDrag(page.editSetter('Gravity', (value) => page.ruleEdit('gravity', value)));
  for (const value of [1000, 1500]) {
    drag.move(value);
    expect([page.preview().input.setup.gravity, ...gravities()]).toEqual([value, value, value]);
  }
  drag.commit();
  expect(page.sources().map(({ stage }) => stage.input.setup.gravity)).toEqual([980]);
  page.undoEdit();
  expect([gravities(), page.unsavedIn(page.state()), page.useView.getState().isRulesOpen]).toEqual([
    [980, 980],
    [],
    true,
  ]);
  expect(page.state().selectedId).toBe(page.idOf('Range Throw'));
});

test('the targets and the review of other scenarios follow a rule', async () => {
  setRule('gravity', 2500);
  page.showTab('compare');
  while (await page.finishWork());
  expect(page.standing().missed).toContain('Through the Door');
  const effects = page.effectsIn(page.state(), page.useMeasurements.getState().known);
  expect(effects.map(({ rows }) => rows.length > 0)).toEqual([true, true]);
});

test('an override starts as the rule, and can become the rule', async () => {
  setRule('gravity', 1500);
  page.startOverride(place());
  setRule('gravity', 700);
  expect(gravities()).toEqual([1500, 700]);
  page.applyToRules(place());
  await page.save();
  expect([gravities(), page.jsonOf('Range Throw').setup.gravity]).toEqual([[1500, 1500], undefined]);
  expect(JSON.parse(readText(project.folder, 'arcbench.settings.json')).rules).toEqual({ gravity: 1500 });
});

test.each([
  [undefined, 1500],
  [980, 980],
])('Play and a throw kept from it have the override %s of the scenario that they came from', (own, gravity) => {
  setRule('gravity', 1500);
  if (own) page.set('Range Throw', place().path, own);
  page.startPlay();
  expect(page.preview().input.setup.gravity).toBe(gravity);
  page.retune(page.preview().input, ownWorlds);
  page.send({ action: 'throw' });
  for (let step = 0; step < 10; step++) page.advanceGame(page.slot().game, 0.1);
  page.keepLast(page.preview());
  expect(page.jsonOf('Frag Throw').setup.gravity).toBe(own);
});

test('a pin keeps the rules that it was made under, through a restart', async () => {
  setRule('gravity', 1500);
  page.pinThis(page.preview());
  setRule('gravity', 700);
  await page.save();
  page.close();
  await page.open(project);
  expect(page.sources().map(({ stage }) => stage.input.setup.gravity)).toEqual([1500]);
});
