import { expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { setValue } from '#core/document/edit/fields';
import { removeListItem } from '#core/document/edit/lists';
import { createItemTracker } from '#core/document/item-ids';
import { workspaceWith } from '../../../support/scratch';

const scenario = (type, setup) => workspaceWith({ 'Test.json': { kind: 'scenario', type, setup } });
const without = (workspace, list, index) => removeListItem(workspace, { id: 0, path: ['setup', list, index] });
const setupOf = (workspace) => JSON.parse(workspace.get(0).text).setup;

const props = ['A', 'B', 'C'].map((asset) => ({ asset }));
const drag = { held: 2, grabPoint: [1, 2, 3], path: [[0, 1, 2, 3]] };
const dummies = [1, 2, 3].map((x) => ({ position: [x, 0, 88] }));

test('a kept drag stays with its prop when another is removed', () => {
  expect(setupOf(without(scenario('grab', { ...drag, props }), 'props', 0))).toEqual({
    ...drag,
    held: 1,
    props: props.slice(1),
  });
  expect(setupOf(without(scenario('grab', { ...drag, props }), 'props', 2)).held).toBe(2);
});

test('a kept drag is removed with its prop', () => {
  expect(setupOf(without(scenario('grab', { ...drag, props }), 'props', 1))).toEqual({ props: [props[0], props[2]] });
});

test('shots keep homing on their dummy, and on none once it is gone', () => {
  const overrides = [{ homingTarget: 1 }, { homingTarget: 3 }];
  expect(setupOf(without(scenario('volley', { dummies, homingTarget: 2, overrides }), 'dummies', 0))).toMatchObject({
    homingTarget: 1,
    overrides: [{}, { homingTarget: 2 }],
  });
  expect(setupOf(without(scenario('volley', { dummies }), 'dummies', 0)).homingTarget).toBe(0);
});

test('an item keeps its id through edits, removals and reorderings, and no id is given twice', () => {
  const tracker = createItemTracker(() => BUILT_IN);
  const start = scenario('throw', { dummies });
  const [a, b, c] = tracker.idsIn(start.get(0)).dummies;
  const idsAfter = (workspace, removed?) => {
    tracker.follow(start.get(0), workspace.get(0), removed);
    return tracker.idsIn(workspace.get(0)).dummies;
  };

  expect(idsAfter(setValue(start, { id: 0, path: ['setup', 'dummies', 1, 'health'] }, 5))).toEqual([a, b, c]);
  expect(idsAfter(without(start, 'dummies', 0))).toEqual([b, c]);
  expect(idsAfter(scenario('throw', { dummies: dummies.toReversed() }))).toEqual([c, b, a]);
  const [added, ...rest] = idsAfter(scenario('throw', { dummies: [{}, ...dummies] }));
  expect([rest, rest.includes(added)]).toEqual([[a, b, c], false]);
});

test('of two items that are alike, the one that was removed loses its id', () => {
  const tracker = createItemTracker(() => BUILT_IN);
  const start = scenario('throw', { dummies: [{}, {}] });
  const after = without(start, 'dummies', 0).get(0);
  tracker.follow(start.get(0), after, ['setup', 'dummies', 0]);
  expect(tracker.idsIn(after).dummies).toEqual(tracker.idsIn(start.get(0)).dummies.slice(1));
});
