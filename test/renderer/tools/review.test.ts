import { afterEach, expect, test } from 'vitest';
import { loadPage, startProject } from '../../support/page';
import { grenade, throwOf } from '../../support/projects';

const page = await loadPage();
let project = null;

const LOB = throwOf('Frag', {
  setup: { dummies: [900, 9000].map((x) => ({ position: [x, 0, 88] })) },
  expect: [
    { metric: 'dummy1Damage', min: 999 },
    { metric: 'dummy2Damage', max: 0 },
    { metric: 'firstContactDistance', min: 1000 },
  ],
});

/** The groups of the review after these edits: of the documents, and then of their effects. */
async function reviewAfter(edit) {
  project = startProject({ 'Frag.json': grenade(), 'Plasma.json': grenade({ FuseTime: 1 }), 'Lob.json': LOB });
  await page.open(project);
  page.showTab('compare');
  edit();
  await page.finishWork();
  const edits = page.changedIn(page.state()).map((id) => page.editsOf(page.state(), id));
  return [edits, page.effectsIn(page.state(), page.useMeasurements.getState().known)];
}

afterEach(() => {
  page.close();
  return project.remove();
});

test('the review names the scenario that a deleted asset stops', async () => {
  const [, effects] = await reviewAfter(() => page.remove(page.idOf('Frag')));
  expect(effects).toMatchObject([
    { title: 'Lob', remark: expect.stringMatching(/^cannot be run. There is no grenade/) },
  ]);
});

test('the review judges the saved run by the saved bounds', async () => {
  const [, [{ rows }]] = await reviewAfter(() => page.set('Lob', ['expect', 2, 'min'], 5000));
  expect(rows).toMatchObject([{ label: 'First contact', turned: { met: false } }]);
});

test('the review knows which dummy was removed, even where the other has moved since', async () => {
  const [[edits], [effects]] = await reviewAfter(() => {
    page.removeItem({ id: page.idOf('Lob'), path: ['setup', 'dummies', 0] }, 'Dummy 1');
    page.set('Lob', ['setup', 'dummies', 0, 'position'], [8000, 0, 88]);
  });
  expect(edits.rows).toMatchObject([
    { after: 'Removed', detail: 'Position 900, 0, 88 cm' },
    { before: '9000, 0, 88 cm', after: '8000, 0, 88 cm' },
    { label: 'Target: Dummy 1 damage', before: 'at least 999 hp', after: '–' },
  ]);
  expect(effects.rows).toEqual([]);
});

test('the review shows a rename once, and not in each scenario that followed it', async () => {
  const [edits] = await reviewAfter(() => page.rename(page.idOf('Frag'), 'Nade'));
  expect(edits.flatMap(({ rows }) => rows)).toEqual([{ label: 'Name', before: 'Frag', after: 'Nade' }]);
});
