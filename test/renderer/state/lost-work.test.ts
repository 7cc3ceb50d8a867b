import { afterEach, describe, expect, test } from 'vitest';
import { GESTURES, gestureOn } from '#core/kinds/grab/drags';
import { loadPage, startProject } from '../../support/page';
import { grenade, throwOf } from '../../support/projects';

const page = await loadPage();
let project = null;

async function open(files, selected) {
  project = startProject(files);
  await page.open(project);
  page.select(page.idOf(selected));
}

afterEach(() => {
  page.close();
  return project.remove();
});

const dummies = (...xs) => xs.map((x) => ({ position: [x, 0, 88] }));
const loot = (MassKg) => ({ format: 1, kind: 'grabbable', values: { MassKg } });

describe('a notice of lost work', () => {
  test('outlasts later notices and edits, until its cause is gone or it is dismissed', async () => {
    await open({ 'Frag.json': grenade() }, 'Frag');
    page.tellOfLoss('Not exported.');
    page.set('Frag', ['values', 'FuseTime'], 3);
    page.tellOfLoss('Not saved.', { holds: () => page.unsavedIn(page.state()).length > 0 });
    for (const tell of [page.announce, page.instruct, page.caution, page.complain]) tell('Something else.');
    page.startPlay();
    expect(page.losses()).toEqual(['Not exported.', 'Not saved.']);
    page.undoEdit();
    expect(page.losses()).toEqual(['Not exported.']);
    page.dismissLoss('Not exported.');
    expect(page.losses()).toEqual([]);
  });

  test('is what a failed save leaves', async () => {
    await open({ 'Frag.json': grenade() }, 'Frag');
    page.set('Frag', ['values', 'FuseTime'], 3);
    page.disconnect();
    await page.save();
    page.set('Frag', ['values', 'FuseTime'], 4);
    page.undoEdit();
    expect([page.notice(), page.losses()]).toEqual(['Undid Edit', [expect.stringMatching(/^Not saved/)]]);
  });

  test('gives way only to another on its own topic', async () => {
    await open({ 'Frag.json': grenade() }, 'Frag');
    for (const text of ['The disk is full.', 'It is read-only.']) page.tellOfLoss(text, { topic: 'save' });
    expect(page.losses()).toEqual(['It is read-only.']);
  });
});

test('a quick preview has its set-up, its targets and its goals after a restart', async () => {
  await open({ 'Frag.json': grenade() }, 'Frag');
  const { id } = page.preview().scenario;
  page.applyEdit('Dummies', page.setting({ id, path: ['setup', 'dummies'] }, dummies(900)));
  page.applyEdit('Target', page.setting({ id, path: ['expect'] }, [{ metric: 'killRadius', min: 1 }]));
  page.setGoal(page.preview(), { metric: 'dummy1Damage', min: 50 });
  const { json } = page.preview().scenario.document;
  await page.open(project);
  expect([page.preview().scenario.document.json, page.unsavedIn(page.state())]).toEqual([json, []]);
  expect(page.goalsOn(page.preview(), page.requestFor(page.preview()))).toMatchObject([{ metric: 'dummy1Damage' }]);
});

describe('Keep as Scenario', () => {
  const keep = () => page.createScenario(page.preview().scenario.document.type);
  const standing = () => ({
    pins: page.sources().flatMap(({ name, pinId }) => (pinId === undefined ? [] : name)),
    goals: page.goalsOn(page.preview(), page.requestFor(page.preview())),
    varied: page.requestFor(page.preview()).varied,
  });

  test('keeps the pins and goals, also after an undo, a redo and a restart', async () => {
    await open({ 'Frag.json': grenade(), 'Plasma.json': grenade({ ThrowForce: 900 }) }, 'Frag');
    const { id } = page.preview().scenario;
    page.applyEdit('Dummies', page.setting({ id, path: ['setup', 'dummies'] }, dummies(900, 1700)));
    page.pinThis(page.preview());
    page.pin(page.preview(), { type: 'assets', assetIds: [page.idOf('Plasma')] });
    page.setGoal(page.preview(), { metric: 'dummy2Damage', min: 50 }, [{ owner: 'subject', key: 'ThrowForce' }]);
    const before = standing();
    expect([before.pins, before.goals.length]).toEqual([['Pin 1', 'Plasma'], 1]);

    keep();
    expect([page.preview().scenario.document.name, standing()]).toEqual(['New Throw', before]);
    page.undoEdit();
    page.select(page.idOf('Frag'));
    expect([page.preview().scenario.id, standing()]).toEqual([id, before]);
    page.redoEdit();
    page.select(page.idOf('New Throw'));
    await page.save();
    await page.open(project);
    expect([page.preview().scenario.document.name, standing(), page.losses()]).toEqual(['New Throw', before, []]);
  });

  test('keeps the assets that the preview shows, and not one that was made since', async () => {
    await open({ 'Crate.json': loot(5), 'Hand.json': { kind: 'grab-handle' } }, 'Crate');
    page
      .creators()
      .find(({ kind }) => kind === 'grab-handle')
      .create();
    page.select(page.idOf('Hand'));
    page.select(page.idOf('Crate'));
    const { names } = page.preview().input;
    keep();
    expect(page.jsonOf('New Grab').assets).toEqual(names);
  });
});

describe('removing an item', () => {
  const remove = (list, index) => page.removeItem({ id: page.idOf('Lob'), path: ['setup', list, index] }, 'it');
  const lob = throwOf('Frag', {
    setup: { dummies: dummies(900, 1700), zones: [{ name: 'Room', center: [0, 0, 0], size: [99, 99, 99] }] },
    expect: [
      { metric: 'dummy2Damage', min: 1 },
      { metric: 'zone1Depth', min: 0 },
    ],
  });

  test.each([
    ['dummies', 1, /and with it the target on Dummy 2 damage\. Undo/],
    ['zones', 0, /and with it the target on .*Room.*\. Undo/],
  ])('of %s names the target that goes with it', async (list, index, words) => {
    await open({ 'Frag.json': grenade(), 'Lob.json': lob }, 'Lob');
    remove(list, index);
    expect([page.notice(), page.jsonOf('Lob').expect.length]).toEqual([expect.stringMatching(words), 1]);
  });

  test('says nothing of a target that is only renumbered', async () => {
    await open({ 'Frag.json': grenade(), 'Lob.json': lob }, 'Lob');
    remove('dummies', 0);
    expect(page.notice()).toBeUndefined();
  });
});

describe('in a ladder', () => {
  async function openLadder() {
    await open({ 'A.json': loot(2), 'B.json': loot(9) }, 'A');
    page.createLadder();
  }

  test('a new mass leaves the live scene as it is, and a new shape does not', async () => {
    await openLadder();
    const before = page.structureOf(page.preview());
    page.set('A', ['values', 'MassKg'], 30);
    expect(page.structureOf(page.preview())).toEqual(before);
    page.set('A', ['values', 'Shape'], 'Sphere');
    expect(page.structureOf(page.preview())).not.toEqual(before);
  });

  test('a gesture says that it replaced the drag, and undo brings that back', async () => {
    await openLadder();
    const before = page.jsonOf('Weight Ladder');
    page.keepDrag(page.preview(), 'Flick', gestureOn(GESTURES[0], page.preview().input, 0));
    expect(page.notice()).toBe('Flick replaced the drag that Weight Ladder had. Undo brings it back.');
    page.undoEdit();
    expect(page.jsonOf('Weight Ladder')).toEqual(before);
  });
});
