import { expect, test } from 'vitest';
import { removeListItem } from '#core/document/edit/lists';
import { addTarget, changeTarget, removeTarget } from '#core/document/edit/targets';
import { entryOf, projectOf } from '#core/document/project';
import { keepCopies } from '#core/document/stage/keep-stage';
import { stageOf } from '#core/document/stage/stage';
import { grenade, throwOf } from '../../../support/projects';
import { newId, workspaceWith } from '../../../support/scratch';

const jsonOf = (workspace, id) => JSON.parse(workspace.get(id).text);
const withThrow = (rest) =>
  workspaceWith({ 'Frag.json': grenade({ ThrowForce: 1800 }), 'Lob.json': throwOf('Frag', rest) });

test('a target that is added and removed leaves the file as it was, and a metric gets only one', () => {
  const before = withThrow({});
  const added = addTarget(before, 1, { metric: 'apexHeight', max: 300 });
  expect(jsonOf(addTarget(added, 1, { metric: 'apexHeight', min: 1 }), 1).expect).toEqual([
    { metric: 'apexHeight', max: 300 },
  ]);
  expect(removeTarget(added, 1, 0).get(1).text).toBe(before.get(1).text);
});

test('a target changes its form, and keeps a key that we do not know', () => {
  const before = withThrow({ expect: [{ metric: 'restTime', min: 1, max: 2, why: 'feel' }] });
  expect(jsonOf(changeTarget(before, 1, 0, { metric: 'restTime', never: true }), 1).expect).toEqual([
    { metric: 'restTime', why: 'feel', never: true },
  ]);
});

test('the targets of the other dummies keep to them when one is removed', () => {
  const dummies = [1, 2, 3].map((x) => ({ position: [x, 0, 88] }));
  const targets = ['dummy1Damage', 'dummy2Damage', 'zone2Depth', 'dummy3Damage'].map((metric, max) => ({
    metric,
    max,
  }));
  const before = withThrow({ setup: { dummies, zones: [{}, {}] }, expect: targets });
  expect(jsonOf(removeListItem(before, { id: 1, path: ['setup', 'dummies', 1] }), 1)).toMatchObject({
    setup: { dummies: [dummies[0], dummies[2]] },
    expect: [targets[0], targets[2], { metric: 'dummy2Damage', max: 3 }],
  });
});

const force = { id: 0, path: ['values', 'ThrowForce'], value: 900 };
const pitch = { id: 1, path: ['setup', 'pitch'], value: 5 };

test('only what changes is copied, and a copied scenario uses the copied asset', () => {
  const before = withThrow({});
  const stage = stageOf(projectOf(before), entryOf(before, 1));
  expect([...keepCopies(before, stage, [force], [], newId).ids.keys()]).toEqual([0]);

  const { workspace, ids } = keepCopies(before, stage, [pitch, force], [], newId);
  expect([...ids.values()].map((id) => workspace.get(id).path)).toEqual(['Frag 2.json', 'Lob 2.json']);
  expect(jsonOf(workspace, ids.get(0)).values).toEqual({ ThrowForce: 900 });
  expect(jsonOf(workspace, ids.get(1))).toMatchObject({ assets: { grenade: 'Frag 2' }, setup: { pitch: 5 } });
  expect([workspace.get(0), workspace.get(1)]).toEqual([...before.values()]);
});

test('in a copied scenario, a goal takes the place of the target on its metric', () => {
  const before = withThrow({
    expect: [
      { metric: 'apexHeight', min: 1, max: 2 },
      { metric: 'restTime', max: 3 },
    ],
  });
  const stage = stageOf(projectOf(before), entryOf(before, 1));
  const { workspace, ids } = keepCopies(before, stage, [pitch], [{ metric: 'apexHeight', min: 500 }], newId);
  expect(jsonOf(workspace, ids.get(1)).expect).toEqual([
    { metric: 'apexHeight', min: 500 },
    { metric: 'restTime', max: 3 },
  ]);
});
