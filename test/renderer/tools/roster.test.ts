import { afterEach, describe, expect, test, vi } from 'vitest';
import { assetsOfKind, readableIn } from '#core/document/project';
import { loadPage, startProject } from '../../support/page';
import { enemy, grenade, readText, throwOf, variant } from '../../support/projects';

const page = await loadPage();
let project = null;
afterEach(async () => {
  page.close();
  await project.remove();
});

const FILES = {
  'Frag.json': grenade({ BaseDamage: 120 }),
  'PvP.json': variant('Frag', { FuseTime: 3 }),
  'Smoke.json': grenade({ BaseDamage: 0 }),
  'Brute.json': enemy({ Health: 600 }),
  'Yard.json': { format: 1, kind: 'level' },
  'Lob.json': throwOf('Frag'),
  'Drop.json': throwOf('Frag', { setup: { pitch: -40 } }),
  'Far.json': throwOf('Frag', { level: 'Yard' }),
};

async function open(files = FILES) {
  project = startProject(files);
  await page.open(project);
  page.select(page.idOf('Frag') ?? null, page.idOf('Lob'));
  await page.finishWork();
}

const damage = (name, value) => page.set(name, ['values', 'BaseDamage'], value);

describe('the roster', () => {
  function table() {
    const assets = assetsOfKind(page.projectIn(page.state()), 'grenade');
    const run = page.rosterRunIn(page.state(), assets, page.enemiesIn(page.state()));
    const hits = page.resultColumns(run).find(({ name }) => name === 'hitsToKill');
    const input = page.fieldColumns(assets[0].document.kind).find(({ key }) => key === 'BaseDamage');
    return { run, assets, columns: [hits, input, page.ownColumn('Price')] };
  }
  function hits() {
    const { assets, columns } = table();
    return assets
      .map((asset) => page.figureIn(columns[0], asset))
      .map(({ value, isStale }) => (isStale ? `stale ${value}` : value));
  }
  const span = (top, bottom, column, also = []) => ({
    anchor: { row: top, column },
    end: { row: bottom, column },
    also,
  });
  function enter(selection, text, shown = table()) {
    page.startCellEntry(shown, selection, text);
    page.enterPending(page.CELL_ENTRY);
  }

  test('*0.9 scales the numbers of an own column, in rows that Ctrl has added too, and leaves its blanks', async () => {
    await open();
    enter(span(0, 0, 3, [2]), '200');
    enter(span(0, 2, 3), '*0.9');
    expect(table().assets.map(({ document }) => document.extra.Price)).toEqual([180, undefined, 180]);
  });

  test('a note keeps its line breaks through a cell', async () => {
    await open();
    enter(span(0, 0, 1), 'one\ntwo', { ...table(), columns: [page.NOTES_COLUMN] });
    expect(page.jsonOf('Frag').notes).toBe('one\ntwo');
  });

  test('the whole table pasted back changes only the cells that were changed, with or without its headings', async () => {
    await open();
    await runRows();
    const copied = page.copyCells(table(), { anchor: { row: 0, column: 0 }, end: { row: 2, column: 3 } }, true);
    page.pasteCells(table(), span(0, 0, 0), copied);
    expect([page.state().history.past, page.useView.getState().dialog]).toEqual([[], null]);
    page.pasteCells(table(), span(0, 0, 0), 'Smoke\t7\t5\tfree');
    expect(page.jsonOf('Smoke')).toMatchObject({ values: { BaseDamage: 5 }, extra: { Price: 'free' } });
  });

  function runRows() {
    page.wantRows(table().run, table().assets);
    return page.finishWork();
  }
  const cells = (column) => ({ anchor: { row: 0, column }, end: { row: 2, column } });

  test('runs again only the edited asset and its variants, whose figures are stale until then', async () => {
    await open();
    page.usePins.setState({ showSaved: false });
    expect([await runRows(), hits()]).toEqual([3, [5, 5, null]]);
    damage('Frag', 200);
    expect(hits()).toEqual(['stale 5', 'stale 5', null]);
    expect(page.copyCells(table(), cells(1)).trim()).toBe('');
    expect([await runRows(), hits()]).toEqual([2, [3, 3, null]]);
    page.undoEdit();
    expect([hits(), await runRows()]).toEqual([[5, 5, null], 0]);
    page.set('Brute', ['values', 'Health'], 100);
    expect([await runRows(), hits()]).toEqual([3, [1, 1, null]]);
  });

  test('runs a row whose notes alone have changed, and says why one cannot be run', async () => {
    await open();
    await runRows();
    for (const text of ['One', 'Two']) {
      page.set('Smoke', ['notes'], text);
      await runRows();
    }
    damage('PvP', -1);
    await runRows();
    expect(hits()).toEqual([5, undefined, null]);
    expect(page.figureIn(table().columns[0], table().assets[1]).fault).toContain('Base Damage must be');
  });

  test('scales a column once for each asset, and passes over results', async () => {
    await open();
    page.pasteCells(table(), { ...cells(1), end: cells(2).end }, '*0.5');
    expect([page.jsonOf('Frag').values, page.jsonOf('PvP').values]).toEqual([{ BaseDamage: 60 }, { FuseTime: 3 }]);
  });

  test('fills and empties the designer’s own columns', async () => {
    await open();
    page.pasteCells(table(), cells(3), '1,5\nfree\n007');
    expect(['Frag', 'PvP', 'Smoke'].map((name) => page.jsonOf(name).extra.Price)).toEqual([1.5, 'free', '007']);
    page.unset(table(), cells(3));
    expect(page.jsonOf('Frag')).toEqual(FILES['Frag.json']);
  });

  test('draws selected rows together, in the scenario that is on stage', async () => {
    await open();
    page.selectRows(['Smoke', 'Frag', 'PvP'].map(page.idOf));
    expect([page.preview().scenario.document.name, page.sources().map(({ name }) => name)]).toEqual([
      'Lob',
      ['Frag', 'PvP'],
    ]);
  });
});

describe('an asset’s other scenarios', () => {
  const drawn = (tab) => page.siblingSourcesIn(page.state(), tab).flatMap(({ name, isHere }) => (isHere ? name : []));

  test('on this level are ghosts during a scrub, and while their table is open', async () => {
    await open();
    expect([drawn('charts'), drawn('scenarios')]).toEqual([[], ['Drop']]);
    page
      .editSetter('Fuse Time', (edit) => edit)
      .preview(page.setting({ id: page.idOf('Frag'), path: ['values', 'FuseTime'] }, 1));
    await page.finishWork();
    const [ghost] = page.ghostsAmong(page.siblingSourcesIn(page.state(), 'charts'))(page.useGhostRuns.getState().runs);
    expect([ghost.name, ghost.run.trace.detonation.t]).toEqual(['Drop', 1]);
  });

  test('are lent to a variant that is tried in its place, and grow by one from here', async () => {
    await open();
    page.addScenarioFromHere(page.preview());
    page.select(page.idOf('PvP'), page.idOf('Lob'));
    expect(drawn('scenarios')).toEqual(['Drop', 'Lob 2']);
    expect(page.siblingsIn(page.state())[0].stage.input.assets.grenade.FuseTime).toBe(3);
  });
});

describe('a variant', () => {
  test('is made, follows a rename of its parent, and outlives its deletion, each undone whole', async () => {
    await open();
    page.createVariant(page.idOf('PvP'));
    page.rename(page.idOf('PvP'), 'Arena');
    expect(page.jsonOf('PvP Variant')).toEqual(variant('Arena'));
    page.remove(page.idOf('Arena'));
    expect(page.jsonOf('PvP Variant')).toEqual(variant('Frag', { FuseTime: 3 }));
    page.undoEdit();
    expect(page.jsonOf('PvP Variant')).toEqual(variant('Arena'));
  });

  test('has a ghost and a review when only its parent is edited', async () => {
    await open();
    page.select(page.idOf('PvP'), page.idOf('Lob'));
    damage('Frag', 150);
    expect(page.sources().map(({ name, stage }) => [name, stage.input.assets.grenade.BaseDamage])).toEqual([
      ['Saved', 120],
    ]);
    expect(page.editsOf(page.state(), page.idOf('PvP')).rows).toMatchObject([
      { after: '150 hp', inheritedFrom: 'Frag' },
    ]);
  });

  test('that is pinned comes back with its parent’s values after a restart', async () => {
    await open();
    page.select(page.idOf('PvP'), page.idOf('Lob'));
    page.pinThis(page.preview());
    damage('Frag', 150);
    await page.save();
    await page.open(project);
    expect(page.sources().map(({ stage }) => stage.input.assets.grenade.BaseDamage)).toEqual([120]);
  });
});

describe('a baseline', () => {
  const changed = () => page.changedIn(page.state()).map((id) => page.fileName(page.state(), id));

  test('that is a checkpoint outlasts a save and a restart', async () => {
    await open();
    await page.askForCheckpoint();
    page.useView.getState().dialog.accept('Monday');
    await vi.waitFor(() => expect(page.state().baseline?.name).toBe('Monday'));
    damage('Frag', 150);
    page.remove(page.idOf('Smoke'));
    await page.save();
    expect(readText(project.folder, 'Frag.json')).toContain('150');
    expect(changed()).toEqual(['Frag', 'PvP', 'Smoke']);

    await page.open(project);
    await vi.waitFor(() => expect(changed()).toEqual(['Frag', 'PvP', 'Smoke']));
    expect(page.sources().map(({ name }) => name)).toEqual(['Monday']);
    await page.deleteCheckpoint('Monday');
    expect(changed()).toEqual([]);
  });

  test('knows an asset that was renamed and edited, after a restart', async () => {
    await open({ ...FILES, 'Smoke.json': grenade({ BaseDamage: 0, FuseTime: 1, ThrowForce: 900 }) });
    await page.askForCheckpoint();
    page.useView.getState().dialog.accept('Monday');
    await vi.waitFor(() => expect(page.state().baseline?.name).toBe('Monday'));
    damage('Smoke', 5);
    page.rename(page.idOf('Smoke'), 'Fog');
    await page.save();
    await page.open(project);
    await vi.waitFor(() => expect(changed()).toEqual(['Fog']));
  });

  test('that cannot be had says why, and offers the others', async () => {
    await open();
    await page.chooseBaseline({ type: 'commit' });
    expect([page.notice(), page.state().baseline]).toEqual([
      expect.stringMatching(/not in a Git repository.*checkpoint/),
      null,
    ]);
  });
});

test('a copy that becomes a variant keeps every value, its defaults included', async () => {
  await open({ ...FILES, 'Sticky.json': grenade({ bStickOnHit: true, BaseDamage: 0 }) });
  const valuesOf = () => readableIn(page.state().history.present, page.idOf('Smoke')).values;
  const before = valuesOf();
  page.setParent(page.idOf('Smoke'), page.idOf('Sticky'));
  expect([valuesOf(), page.jsonOf('Smoke').values]).toEqual([before, { bStickOnHit: false }]);
});

test('a ladder is made of the selected grabbables, with a handle if there is none, in one step', async () => {
  const loot = (MassKg) => ({ format: 1, kind: 'grabbable', values: { MassKg } });
  await open({ 'A.json': loot(40), 'B.json': loot(1), 'C.json': loot(9) });
  page.selectAll(['A', 'C'].map(page.idOf));
  page.createLadder();
  expect(page.jsonOf('Weight Ladder')).toMatchObject({
    format: 3,
    assets: { grabbable: 'C' },
    setup: { props: [{ asset: 'A' }] },
  });
  expect(page.diagnosticsIn(page.state())).toEqual([]);
  page.undoEdit();
  expect(page.names()).toEqual(['A', 'B', 'C']);
});
