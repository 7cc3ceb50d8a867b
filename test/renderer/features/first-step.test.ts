import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { firstStepOn } from '#core/analysis/first-step';
import { formatMetric } from '#core/analysis/targets';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { setValue } from '#core/document/edit/fields';
import { hasRole, projectOf } from '#core/document/project';
import { chooseScenario, quickPreviews } from '#core/document/stage/choose-scenario';
import { idleNotesOn } from '#core/document/stage/idle-fields';
import { metricsOn, slotFor, stageOf } from '#core/document/stage/stage';
import { workspaceOf } from '#core/document/workspace';
import { readProjectFiles } from '../../../electron/host/read-project';
import { featureOf } from '../../../renderer/features/features';
import { ROOT } from '../../support/projects';

vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));
vi.mock('../../../renderer/state/backend', () => ({ host: null, shell: null }));
vi.mock('../../../renderer/workers/workers', () => ({ workers: null }));

const starter = workspaceOf([...(await readProjectFiles(join(ROOT, 'presets'))), ...quickPreviews(BUILT_IN)]);
await Promise.all(BUILT_IN.scenarioTypes.map((type) => type.prepare?.()));

/** What selecting a document puts on stage. */
function stageFor(name, workspace = starter) {
  const project = projectOf(workspace);
  const [entry] = project.byName.get(name);
  const scenario = chooseScenario(workspace, entry, {});
  const isUsed = scenario.id === entry.id || scenario.document.slots.some((slot) => slot.name === name);
  return stageOf(project, scenario, isUsed ? {} : { [slotFor(scenario.document, entry.document)]: entry });
}

const shownOn = (stage) => featureOf(stage).readout.map(({ metric }) => metric);
const stepFor = (name) => firstStepOn(stageFor(name), shownOn(stageFor(name)));

function figuresOn(stage) {
  const { metrics } = stage.scenario.document.type.simulate(stage.input);
  return shownOn(stage).map((name) => formatMetric(metricsOn(stage)[name], metrics[name]));
}

/** These have no grip and no sight, and so no figures. */
const WITHOUT_FIGURES = ['Barrel', 'Binoculars', 'Box', 'Torch', 'Unequip'];
/** These are in no scenario, so there is no drag of them to judge yet. */
const NOT_DRAGGED = ['Chest', 'Keg', 'Safe', 'Toolbox', 'Vase', 'Watch'];
const names = projectOf(starter)
  .entries.filter((entry) => !hasRole('level')(entry))
  .map(({ document }) => document.name);

test.each(names.filter((name) => ![...WITHOUT_FIGURES, ...NOT_DRAGGED].includes(name)))(
  'the first step for %s changes a figure in the readout',
  (name) => {
    const { place, dragged, metric } = stepFor(name);
    expect(metric).toBeDefined();
    expect(figuresOn(stageFor(name, setValue(starter, place, dragged)))).not.toEqual(figuresOn(stageFor(name)));
  },
);

test('an item with no figures is moved in the hand', () => {
  expect(stepFor('Torch')).toMatchObject({ label: 'Attach Offset TP Location Z' });
});

test('a mass below Reference Mass says why it adds no lag, and leads to what does', () => {
  const [note] = idleNotesOn(stageFor('Bat'));
  expect(note.reason).toContain('Reference Mass of 5 kg');
  expect(note.instead.map(({ label }) => label)).toEqual(['Interpolation Speed', 'Reference Mass']);
  expect(stepFor('Bat')).toMatchObject({ owner: 'Player Hand', label: 'Interpolation Speed' });
  expect(idleNotesOn(stageFor('Bat', setValue(starter, note.place, 6)))).toEqual([]);
});
