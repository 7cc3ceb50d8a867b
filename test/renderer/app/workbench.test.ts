import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { weaponKind } from '#core/kinds/volley/weapon';
import { loadPage, startProject } from '../../support/page';
import { grenade, throwOf, writeFiles } from '../../support/projects';

const page = await loadPage();
const { ancestorsOf, listingOf, matches, outlineOf } = await import('../../../renderer/app/browser/outline');
let project = null;

const cube = (side) => ({ kind: 'grabbable', values: { Size: { X: side, Y: side, Z: side } } });
const FILES = {
  'weapons/Frag.json': grenade(),
  'weapons/pvp/season 1/Plasma.json': grenade({ ThrowForce: 900 }),
  'Range.json': throwOf('Frag', { expect: [{ metric: 'firstContactDistance', min: 1500 }] }),
  'Lob.json': throwOf('Frag', { setup: { pitch: 20 } }),
  'Far.json': throwOf('Frag', { expect: [{ metric: 'firstContactDistance', min: 5000 }] }),
  'Yard.json': { kind: 'level', boxes: [{ center: [0, 300, 50], size: [400, 200, 100] }] },
  'Crate.json': cube(40),
  'Safe.json': cube(80),
  'Hand.json': { kind: 'grab-handle' },
  'Loot.json': { kind: 'scenario', type: 'grab', level: 'Yard', assets: { grabbable: 'Crate', 'grab-handle': 'Hand' } },
};

async function openOn(name) {
  project = startProject(FILES);
  await page.open(project);
  page.select(page.idOf(name));
}

afterEach(() => {
  page.close();
  return project.remove();
});

const ids = (...names) => names.map(page.idOf);
const selection = () => page.selectionIn(page.state()).map((id) => page.fileName(page.state(), id));
const steps = () => page.state().history.past.map(({ label }) => label);
const known = () => page.useMeasurements.getState().known;

describe('the tree', () => {
  function rows(query) {
    const { saved, history } = page.state();
    const outline = outlineOf(listingOf(saved)(history.committed), saved.catalog, (listed) => matches(listed, query));
    return [...outline.values()]
      .filter(({ type }) => type === 'document')
      .map(({ key }) =>
        [key, ...ancestorsOf(outline, key)]
          .map((one) => outline.get(one).name)
          .reverse()
          .join(' > '),
      );
  }

  test('shows the folders that tell documents of a kind apart, and a search finds by them', async () => {
    await openOn('Frag');
    expect(rows('grenade')).toEqual(['Grenades > pvp/season 1 > Plasma', 'Grenades > Frag']);
    expect(rows('PVP gren')).toEqual(['Grenades > pvp/season 1 > Plasma']);
    page.remove(page.idOf('Lob'));
    expect(rows('lob')).toEqual(['Deleted when you save > Lob']);
  });

  test('a selection keeps the stage while it grows, and outlasts a change of scenario', async () => {
    await openOn('Frag');
    page.selectAll(ids('Plasma', 'Frag'));
    page.showIn(page.idOf('Lob'));
    expect([selection(), page.preview().scenario.document.name]).toEqual([['Frag', 'Plasma'], 'Lob']);
    page.select(page.idOf('Frag'));
    expect(selection()).toEqual(['Frag']);
  });

  test('a selected level stays for a scenario on it, and gives way to one that is not', async () => {
    await openOn('Yard');
    const shown = ['Loot', 'Lob'].map((name) => {
      page.showIn(page.idOf(name));
      return [selection(), page.preview().scenario.document.name];
    });
    expect(shown).toEqual([
      [['Yard'], 'Loot'],
      [['Lob'], 'Lob'],
    ]);
  });

  test('several documents are duplicated in one step, and deleted in one', async () => {
    await openOn('Frag');
    page.duplicateAll(ids('Frag', 'Plasma'));
    expect(selection()).toEqual(['Frag 2', 'Plasma 2']);
    page.requestRemove(page.selectionIn(page.state()));
    expect([steps(), page.unsavedIn(page.state())]).toEqual([['Duplicate 2 documents', 'Delete 2 documents'], []]);
  });

  test('deleting asks only about the scenarios that stay', async () => {
    await openOn('Frag');
    expect(page.leftWithout(ids('Frag', 'Range', 'Far'))).toEqual(['Lob']);
  });
});

test('each scenario of an asset has its own verdict, whatever is tried on stage', async () => {
  await openOn('Range');
  page.select(page.idOf('Plasma'), page.idOf('Range'));
  const verdicts = () =>
    page.verdictsUsing(page.state(), known(), page.idOf('Frag')).map(({ name, verdict }) => `${name} ${verdict}`);
  expect(verdicts()).toEqual(['Far running', 'Lob no-targets', 'Range running']);
  await page.finishWork();
  expect(verdicts()).toEqual(['Far fail', 'Lob no-targets', 'Range pass']);
});

describe('a drop into the scene', () => {
  const plan = (...names) => page.planDrop(page.state(), ids(...names));

  test('rests grabbables on the level, side by side, in one step', async () => {
    await openOn('Loot');
    plan('Safe', 'Crate').value.apply({ spot: [0, 350, 100], right: [0, 1, 0] });
    const [safe, crate] = page.jsonOf('Loot').setup.props;
    expect([safe, steps()]).toEqual([
      { asset: 'Safe', position: [0, 350, 140], rotation: [0, 0, 0] },
      ['Place Safe and Crate'],
    ]);
    // The second is past the edge of the box.
    expect([crate.position[1] > 410, crate.position[2]]).toEqual([true, 20]);
  });

  test('fills slots in one step, and the asset that lost its slot is not tried there', async () => {
    await openOn('Frag');
    page.showIn(page.idOf('Range'));
    plan('Plasma', 'Yard').value.apply(null);
    expect(page.jsonOf('Range')).toMatchObject({ assets: { grenade: 'Plasma' }, level: 'Yard' });
    expect([steps().length, selection(), page.preview().tried]).toEqual([1, ['Range'], []]);
    page.undoEdit();
    expect(page.preview().input.names.grenade).toBe('Frag');
  });

  test('says why where it cannot go, and edits nothing', async () => {
    await openOn('Range');
    expect([plan('Safe'), plan('Frag'), plan('Frag', 'Plasma'), plan('Lob', 'Yard')].map(({ error }) => error)).toEqual(
      [
        'Range has no place for Safe. It takes grenades and levels.',
        'Range already uses Frag.',
        'Range has room for only one of Frag and Plasma.',
        'A scenario takes the whole stage, so drag it alone.',
      ],
    );
    page.select(page.idOf('Loot'));
    expect([plan('Safe').value.apply(null), steps()]).toEqual([expect.stringContaining('no ground there'), []]);
  });
});

test('the review has a row for each value and figure, in one unit, with failing targets first', async () => {
  await openOn('Range');
  page.showTab('compare');
  page.set('Frag', ['values', 'ThrowForce'], 900);
  await page.finishWork();
  expect(page.editsOf(page.state(), page.idOf('Frag')).rows).toMatchObject([
    { label: 'Throw Force', before: '1800 cm/s', after: '900 cm/s', change: '−900 cm/s' },
  ]);
  const [{ title, rows }] = page.effectsIn(page.state(), known());
  expect([title, rows[0]]).toMatchObject([
    'Range',
    { before: '16.80 m', after: '8.40 m', change: '−8.40 m', turned: { met: false } },
  ]);
});

describe('a notice goes', () => {
  test('with the next edit, undo or save, where it was about the files as they were', async () => {
    await openOn('Range');
    for (const change of [() => page.set('Frag', ['values', 'FuseTime'], 3), page.undoEdit, page.redoEdit, page.save]) {
      page.instruct('Do this next.');
      await change();
      expect(page.notice()).not.toBe('Do this next.');
    }
  });

  test('when a refused entry is dropped, and not before', async () => {
    await openOn('Range');
    page.keepPending('fuse', { label: 'Fuse Time', typed: 'lots', enter: () => 'Not a number.' });
    await page.save();
    page.set('Frag', ['values', 'ThrowForce'], 900);
    expect(page.notice()).toContain('“lots”');
    page.dropPending('fuse');
    expect(page.notice()).toBeUndefined();
  });

  test('when the work that could not be saved is gone, and not before', async () => {
    await openOn('Range');
    page.set('Frag', ['values', 'ThrowForce'], 900);
    page.disconnect();
    await page.save();
    page.set('Frag', ['values', 'ThrowForce'], 800);
    expect(page.notice()).toMatch(/^Not saved/);
    page.revert(page.idOf('Frag'));
    expect(page.notice()).toBeUndefined();
  });

  test('when there is room for a pin again', async () => {
    await openOn('Range');
    for (let count = 0; count < 9; count++) page.pinThis(page.preview());
    expect(page.notice()).toMatch(/^Not pinned/);
    page.unpin(page.sources()[0].pinId);
    expect(page.notice()).toBeUndefined();
  });
});

describe('after a restart', () => {
  const dummies = (...xs) => throwOf('Frag', { setup: { dummies: xs.map((x) => ({ position: [x, 0, 88] })) } });
  const metricOfDummy = (index) =>
    Object.entries(page.preview().scenario.document.type.moreMetrics(page.preview().input.setup)).find(
      ([, { item }]) => item?.index === index,
    )[0];
  const goals = () => page.goalsOn(page.preview(), page.requestFor(page.preview()));
  const compared = (key) => page.compared().find((row) => row.key === key).cells;

  /** A new file takes the first id, so every id is another one than before. */
  async function restart(files = {}) {
    page.close();
    writeFiles(project.folder, { 'A/First.json': grenade(), ...files });
    await page.open(project);
    await page.finishWork();
  }

  async function openDummies() {
    await openOn('Range');
    await restart({ 'Range.json': dummies(3500, 3800) });
  }

  test('the selection, the scenario, the panels, the goals and the pins are back', async () => {
    await openOn('Frag');
    page.showIn(page.idOf('Lob'));
    page.selectAll(ids('Frag', 'Yard'));
    for (const tab of ['sweep', 'solve']) page.showTab(tab);
    page.setGoal(page.preview(), { metric: 'apexHeight', max: 300 }, [{ owner: 'subject', key: 'ThrowForce' }]);
    page.changeRequest(page.preview(), () => ({
      ticked: { [page.tickKey(page.idOf('Far'), 'firstContactDistance')]: true },
    }));
    page.pin(page.preview(), { type: 'assets', assetIds: ids('Plasma') });
    page.useSweepChoices.setState({ throw: { field: { owner: page.idOf('Plasma'), key: 'FuseTime' }, range: [1, 2] } });
    page.rename(page.idOf('Lob'), 'High');
    page.selectAll(ids('Frag', 'Yard'));
    await page.save();
    await restart();

    expect([selection(), page.preview().scenario.document.name]).toEqual([['Frag', 'Yard'], 'High']);
    expect([page.useView.getState().tab, page.useLastPanels.getState().Explore]).toEqual(['solve', 'sweep']);
    expect(page.requestFor(page.preview())).toEqual({
      goals: [{ metric: 'apexHeight', max: 300 }],
      varied: [{ owner: 'subject', key: 'ThrowForce' }],
      ticked: { [page.tickKey(page.idOf('Far'), 'firstContactDistance')]: true },
    });
    expect(page.sources().map(({ name }) => name)).toEqual(['Plasma']);
    expect(page.useSweepChoices.getState().throw).toEqual({
      field: { owner: page.idOf('Plasma'), key: 'FuseTime' },
      range: [1, 2],
    });
  });

  test('a pinned trial has its own figures, whatever became of its asset', async () => {
    await openOn('Range');
    page.select(page.idOf('Plasma'), page.idOf('Range'));
    page.pinThis(page.preview());
    page.select(page.idOf('Range'));
    rmSync(join(project.folder, 'weapons/pvp'), { recursive: true });
    await restart();
    expect(compared('firstContactDistance')).toEqual(['16.80 m', '8.40 m']);
    page.pinThis(page.preview());
    expect(page.sources().map(({ name }) => name)).toEqual(['Pin 1', 'Pin 2']);
  });

  test('a goal and a pin stay with their dummy, and never pass to another', async () => {
    await openDummies();
    const [first, second] = [0, 1].map(metricOfDummy);
    page.setGoal(page.preview(), { metric: first, max: 1 });
    page.setGoal(page.preview(), { metric: second, max: 2 });
    page.pinThis(page.preview());
    const [damage] = compared(second);
    await restart({ 'Range.json': dummies(3800, 3600) });
    expect(goals()).toEqual([{ metric: first, max: 2 }]);
    expect([compared(first), compared(second)[1]]).toEqual([[damage, damage], page.ABSENT]);
  });

  test('a goal outlasts an edit of its dummy that was never saved', async () => {
    await openDummies();
    page.setGoal(page.preview(), { metric: metricOfDummy(1), max: 2 });
    page.set('Range', ['setup', 'dummies', 1, 'position'], [100, 0, 88]);
    page.removeItem({ id: page.idOf('Range'), path: ['setup', 'dummies', 0] }, 'Dummy 1');
    await restart();
    expect(goals()).toEqual([{ metric: metricOfDummy(1), max: 2 }]);
  });

  test('stored state that is damaged is ignored, and the selection of version 0.1 is still read', async () => {
    await openOn('Range');
    page.close();
    const damaged = {
      selection: '{"selected": 3}',
      pins: '{"pins": [',
      goals: 'null',
      dock: '{"tab": "gone", "isDockLarge": true}',
    };
    for (const [name, text] of Object.entries(damaged))
      localStorage.setItem(`arcbench.view.${name} ${project.folder}`, text);
    page.useSettings.setState({ lastOpen: { [project.folder]: { selected: 'Frag', scenario: 'Lob' } } });
    await page.open(project);
    expect([selection(), page.preview().scenario.document.name, page.useView.getState().tab]).toEqual([
      ['Frag'],
      'Lob',
      'charts',
    ]);
  });
});

test('New Weapon gives a rifle, and a duplicate or a variant keeps the values of its original', async () => {
  project = startProject({ 'Bow.json': { format: 3, kind: 'weapon', values: { FireRate: 1 } } });
  await page.open(project);
  const { createVariant } = await import('../../../renderer/state/variants');
  const selectedValues = () => JSON.parse(page.state().history.present.get(page.state().selectedId).text).values;
  page.createAsset(weaponKind);
  expect(selectedValues()).toMatchObject({ MagazineSize: 30, FireRate: 10 });
  page.duplicateAll([page.idOf('Bow')]);
  expect(selectedValues()).toEqual({ FireRate: 1 });
  createVariant(page.idOf('Bow'));
  expect(selectedValues()).toEqual({});
});
