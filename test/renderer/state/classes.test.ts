import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { setMapping } from '#core/document/edit/classes';
import { around } from '#core/fields/entry';
import { flightNote } from '../../../renderer/features/flight-note';
import { loadPage, startProject } from '../../support/page';
import { grenade, throwOf } from '../../support/projects';

vi.stubGlobal('requestAnimationFrame', () => 0);
vi.stubGlobal('cancelAnimationFrame', () => undefined);
const page = await loadPage();
let project = null;

const asset = (of, values, more) => ({ format: 3, kind: 'asset', class: of, values, ...more });
const FILES = {
  'Throwable.json': {
    format: 3,
    kind: 'class',
    previewAs: 'grenade',
    properties: {
      Speed: { type: 'number', unit: 'm/s' },
      FuseFrames: { type: 'integer', default: 90 },
      Damage: { type: 'struct', properties: { Base: { type: 'number' }, Radius: { type: 'number', unit: 'm' } } },
    },
    preview: {
      ThrowForce: { from: 'Speed' },
      FuseTime: { formula: 'FuseFrames / 60' },
      BaseDamage: { from: 'Damage.Base' },
      DamageOuterRadius: { from: 'Damage.Radius' },
      CollisionRadius: { value: 4 },
    },
  },
  'M67.json': asset('Throwable', { Speed: 17, Damage: { Base: 200, Radius: 8 } }),
  'PvP.json': asset('Throwable', { Damage: { Base: 90 } }, { parent: 'M67' }),
  'Frag.json': grenade(),
  'Range.json': throwOf('M67'),
  'Npc.json': { format: 3, kind: 'class', properties: { Hp: { type: 'number' } } },
  'Goblin.json': asset('Npc', { Hp: 30 }),
};

beforeEach(async () => {
  project = startProject(FILES);
  await page.open(project);
  select('M67');
});

afterEach(() => {
  page.close();
  return project.remove();
});

const select = (name) => page.select(page.idOf(name));
const staged = () => page.preview()?.input.names.grenade;
const inspected = () => page.fileName(page.state(), page.inspectedId(page.state()));
const dragTo = (key, value) => page.applyEdit('Drag', page.assetEditor(page.preview(), 'grenade')(key, value));

test('a handle edits the game’s property in its unit, and in a variant only that member', () => {
  select('PvP');
  dragTo('DamageOuterRadius', 650);
  expect(page.jsonOf('PvP').values).toEqual({ Damage: { Base: 90, Radius: 6.5 } });
  expect(page.preview().input.assets.grenade.DamageOuterRadius).toBe(650);
});

test.each([
  ['FuseTime', 'Fuse Time comes from the formula FuseFrames / 60.'],
  ['CollisionRadius', 'Collision Radius is a constant of Throwable.'],
  ['DamageInnerRadius', 'No property of Throwable is mapped to Damage Inner Radius.'],
])('a handle on %s changes nothing, says why, and leads to its mapping', (key, why) => {
  dragTo(key, 3);
  expect([page.notice(), page.state().history.past]).toEqual([why, []]);
  page.useView.getState().notice.action.run();
  expect([inspected(), staged(), page.useView.getState().revealed.path]).toEqual([
    'Throwable',
    'M67',
    ['preview', key],
  ]);
});

test('a selected class is previewed with its asset that was last selected, through a rename and a restart', async () => {
  for (const name of ['PvP', 'Frag', 'Throwable']) select(name);
  expect([inspected(), staged()]).toEqual(['Throwable', 'PvP']);
  page.rename(page.idOf('Throwable'), 'Lethal');
  await page.save();
  page.close();
  await page.open(project);
  expect([inspected(), staged()]).toEqual(['Lethal', 'PvP']);
});

test('each step of a dragged constant reaches the preview and the other scenarios', () => {
  select('Throwable');
  const toConstant = (value) => (workspace) =>
    setMapping(workspace, page.idOf('Throwable'), 'CollisionRadius', { value });
  const drag = page.startDrag(page.editSetter('Radius', (value) => page.unlessRefused(toConstant(value))));
  drag.move(9);
  expect(page.preview().input.assets.grenade.CollisionRadius).toBe(9);
  drag.commit();
  expect(page.jobsNow(page.state())[0].stage.input.assets.grenade.CollisionRadius).toBe(9);
});

test('a class gains and loses its preview with undo, and as an enemy it joins the roster’s enemies', () => {
  select('Goblin');
  expect(page.preview()).toBeNull();
  page.previewClassAs(page.idOf('Npc'), 'enemy');
  page.applyClassEdit('Map', (workspace) => setMapping(workspace, page.idOf('Npc'), 'Health', { from: 'Hp' }));
  expect([page.preview() !== null, page.enemiesIn(page.state()).length]).toEqual([true, 1]);
  expect(Object.values(page.preview().input.assets).map(({ Health }) => Health)).toContain(30);
  page.undoEdit();
  page.undoEdit();
  expect([inspected(), page.preview()]).toEqual(['Npc', null]);
});

test('Compare shows an edit under the game’s name and in its unit', () => {
  page.set('M67', ['values', 'Speed'], 20);
  const rows = page.differingInputs(page.preview(), page.sources());
  expect(rows.map(({ label, cells }) => [label, ...cells])).toEqual([['Speed', '20 m/s', '17 m/s']]);
});

test('a pin of an asset of a class is back after a restart', async () => {
  page.pinThis(page.preview());
  page.set('M67', ['values', 'Speed'], 20);
  await page.save();
  page.close();
  await page.open(project);
  expect(page.sources().map(({ stage }) => stage.input.assets.grenade.ThrowForce)).toEqual([1700]);
});

test('a feature’s suggestion for the solver is the property behind its field', () => {
  const { fields } = page.preview().scenario.document.type.assets.grenade;
  const choices = page.choicesFor(page.preview(), [fields.ThrowForce, fields.FuseTime, fields.ThrowArcUpBias]);
  expect(choices.map(({ key }) => key)).toEqual(['Speed', 'FuseFrames']);
});

test('deleting a class asks first, and takes its assets in the same step', () => {
  page.requestRemove([page.idOf('Throwable')]);
  const { description, act } = page.useView.getState().dialog;
  expect(description).toContain('M67 and PvP');
  act();
  expect(page.names()).toEqual(['Frag', 'Goblin', 'Npc', 'Range']);
  page.undoEdit();
  expect(page.unsavedIn(page.state())).toEqual([]);
});

test('a fault in a class is listed once, and not for each of its assets', () => {
  page.set('Throwable', ['preview', 'ThrowForce', 'from'], 'Sped');
  expect(page.diagnosticsIn(page.state()).map(({ entry }) => entry.document.name)).toEqual(['Throwable']);
});

test('a number with no slider is scrubbed on a scale that suits its value', () => {
  const { Speed, FuseFrames } = page.selectedEntry(page.state()).document.fields;
  const scales = [around(Speed, 0.4), around(Speed, 1700), around(FuseFrames, 4)];
  expect(scales.map(({ slider, step }) => [...slider, step])).toEqual([
    [0, 1.2, 0.01],
    [0, 5100, 10],
    [0, 12, 1],
  ]);
});

test('a property that is mapped to a drag shows the terminal speed', () => {
  for (const [key, source] of [
    ['LinearDrag', { formula: 'FuseFrames / 180' }],
    ['ProjectileGravityScale', { value: 1 }],
  ])
    page.applyClassEdit('Map', (workspace) => setMapping(workspace, page.idOf('Throwable'), key, source));
  const { document } = page.selectedEntry(page.state());
  expect(['FuseFrames', 'Speed'].map((key) => flightNote(page.preview(), document, key))).toEqual([
    'Terminal speed: 1960 cm/s',
    null,
  ]);
});
