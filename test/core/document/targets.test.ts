import { expect, test } from 'vitest';
import { addTarget, changeTarget, removeListItem, removeTarget } from '#core/document/edit-targets';
import { entryOf, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage';
import { keepAsVariant } from '#core/document/variant';
import { grenade, throwOf } from '../../support/projects';
import { workspaceWith } from '../../support/scratch';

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

test('a variant copies only what changes, and its scenario uses its asset', () => {
  const before = withThrow({});
  const stage = stageOf(projectOf(before), entryOf(before, 1));
  const force = { id: 0, path: ['values', 'ThrowForce'], value: 900 };
  expect(keepAsVariant(before, stage, [force], 10).names).toEqual(['Frag 2']);

  const { workspace, names } = keepAsVariant(before, stage, [{ id: 1, path: ['setup', 'pitch'], value: 5 }, force], 10);
  expect(names).toEqual(['Frag 2', 'Lob 2']);
  expect(jsonOf(workspace, 10).values).toEqual({ ThrowForce: 900 });
  expect(jsonOf(workspace, 11)).toMatchObject({ assets: { grenade: 'Frag 2' }, setup: { pitch: 5 } });
  expect([workspace.get(0), workspace.get(1)]).toEqual([...before.values()]);
});
