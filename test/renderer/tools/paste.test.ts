import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { assetsOfKind } from '#core/document/project';
import { loadPage, startProject } from '../../support/page';
import { grenade, throwOf, variant } from '../../support/projects';

const FILES = {
  'Frag.json': grenade({ FuseTime: 2, ThrowForce: 1500 }),
  'PvP.json': variant('Frag', {}),
  'Smoke.json': grenade({ FuseTime: 1 }),
  'Lob.json': throwOf('Frag'),
};
const [NAME, RESULT, FUSE, FORCE] = [0, 1, 2, 3];

const page = await loadPage();
let project = null;
beforeEach(async () => {
  project = startProject(FILES);
  await page.open(project);
  page.select(page.idOf('Frag'), page.idOf('Lob'));
  await page.finishWork();
});
afterEach(async () => {
  page.close();
  await project.remove();
});

/** With the cells from the first row down to `bottom` selected. */
function paste(column, text, bottom = 0) {
  const assets = assetsOfKind(page.projectIn(page.state()), 'grenade');
  const [result] = page.resultColumns(page.rosterRunIn(page.state(), assets, []));
  const inputs = page.fieldColumns(assets[0].document.kind);
  const columns = [result, ...['FuseTime', 'ThrowForce'].map((name) => inputs.find(({ key }) => key === name))];
  page.pasteCells({ assets, columns }, { anchor: { row: 0, column }, end: { row: bottom, column }, also: [] }, text);
}
const valuesOf = (key) => ['Frag', 'PvP', 'Smoke'].map((name) => page.jsonOf(name).values[key]);
const steps = () => page.state().history.past.length;

describe('a pasted block', () => {
  test('starts at the top left of the selection, whatever its size, and is one undo step', () => {
    paste(FUSE, '3\t16 m/s\n4\t+=100\n5\t1700\n');
    expect([valuesOf('FuseTime'), valuesOf('ThrowForce'), steps()]).toEqual([[3, 4, 5], [1600, undefined, 1700], 1]);
  });

  test('passes over results and blanks', () => {
    paste(RESULT, '99\t\t1600\n99\t4\t');
    expect([valuesOf('FuseTime'), valuesOf('ThrowForce')]).toEqual([
      [2, 4, 1],
      [1600, undefined, undefined],
    ]);
  });

  test('is read with the decimal mark of its other numbers', () => {
    paste(FUSE, '2,5\t1.800');
    expect(page.jsonOf('Frag').values).toEqual({ FuseTime: 2.5, ThrowForce: 1800 });
  });

  test.each([
    ['runs past the last row', FUSE, '3\n4\n5\n6'],
    ['runs past the last column', FORCE, '1600\t1'],
    ['has one bad value', FUSE, '3\nsoon'],
    ['has a number that reads two ways', FUSE, '3\t1,800'],
    ['is one number whose point may part thousands', FORCE, '1.800'],
  ])('changes nothing if it %s', (_why, column, text) => {
    paste(column, text);
    expect(steps()).toBe(0);
  });
});

test.each([
  ['1.800\n2,5', 1800],
  ['1.800\n2.5', 1.8],
  ['1.800', '1.800'],
])('an own column reads the pasted %j by its decimal mark, and keeps what is unclear as text', (text, Price) => {
  const assets = assetsOfKind(page.projectIn(page.state()), 'grenade');
  const corner = { row: 0, column: 1 };
  page.pasteCells({ assets, columns: [page.ownColumn('Price')] }, { anchor: corner, end: corner, also: [] }, text);
  expect(page.jsonOf('Frag').extra).toEqual({ Price });
});

test('one pasted value fills the selection, and a variant that would inherit it gets no override', () => {
  paste(FUSE, '7', 2);
  expect(valuesOf('FuseTime')).toEqual([7, undefined, 7]);
});

describe('rows pasted into the Name column', () => {
  test('go by their names and headings, in any order', () => {
    paste(NAME, 'Name\tThrowForce\tFuseTime\nSmoke\t900\t\nFrag\t1500\t6');
    expect([valuesOf('FuseTime'), valuesOf('ThrowForce'), page.useView.getState().dialog]).toEqual([
      [6, undefined, 1],
      [1500, undefined, 900],
      null,
    ]);
  });

  test('are refused without headings, if their values would all fall under results', () => {
    paste(NAME, 'Smoke\t4');
    expect([steps(), page.useView.getState().dialog]).toEqual([0, null]);
  });

  test.each([
    ['a number that reads two ways', 'Name\tThrowForce\nFrag\t1.800'],
    ['a heading with other words in brackets', 'Name\tFuseTime (min)\nFrag\t2'],
    ['a new name', 'Name\tFuseTime\nFlash\t1'],
    ['a name in another letter case', 'Name\tFuseTime\nfrag\t1'],
    ['a field’s label as a heading', 'Name\tFuse Time\nFrag\t1'],
    ['a field that the table does not show', 'Name\tBounciness\nFrag\t0.1'],
  ])('open the import for %s', async (_what, text) => {
    paste(NAME, text);
    await expect.poll(() => page.useView.getState().dialog?.type).toBe('import');
    expect(steps()).toBe(0);
  });
});
