import { expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { matchItems } from '#core/document/item-ids';
import { alignedWith } from '#core/document/merge/baseline';
import { nameOf } from '#core/document/workspace';
import { grenade, throwOf, variant } from '../../support/projects';
import { newId, workspaceWith } from '../../support/scratch';

const at = (x, more = {}) => ({ x, health: 100, ...more });

test.each([
  ['one is removed', [at(1), at(2), at(3)], [at(2), at(3)], [1, 2]],
  ['one is edited and one added', [at(1)], [at(5), at(2)], [0, undefined]],
  ['one is removed and another added at the end', [at(1), at(2)], [at(2), at(3)], [1, undefined]],
  ['one is removed and the most alike edited', [at(1), at(2)], [at(2, { health: 5 })], [1]],
  ['one is removed and nothing tells which', [at(1), at(2)], [at(3)], [undefined]],
  [
    'one is edited and one like it added',
    [{ x: 1, health: 100 }],
    [
      { x: 2, health: 50 },
      { x: 9, health: 100 },
    ],
    [0, undefined],
  ],
  ['two change places', [at(1), at(2)], [at(2), at(1)], [1, 0]],
  ['all are edited', [at(1), at(2)], [at(3), at(4)], [0, 1]],
])('items keep their identity where %s', (_case, before, after, places) => {
  expect(matchItems(before, after)).toEqual(places);
});

function renamesOf(before, after) {
  const now = workspaceWith(after);
  return [...alignedWith([...now], [...workspaceWith(before).values()], newId, BUILT_IN)]
    .filter(([id, { path }]) => now.has(id) && now.get(id).path !== path)
    .map(([id, { path }]) => `${nameOf(path)} > ${nameOf(now.get(id).path)}`);
}

test.each([
  [
    'that was edited too, by the scenario that followed it',
    { 'A.json': grenade({ FuseTime: 1 }), 'Lob.json': throwOf('A') },
    { 'B.json': grenade({ FuseTime: 2 }), 'Lob.json': throwOf('B') },
    ['A > B'],
  ],
  [
    'along with its parent and its scenario',
    { 'A.json': grenade(), 'A2.json': variant('A', { FuseTime: 1 }), 'Lob.json': throwOf('A2') },
    { 'B.json': grenade(), 'B2.json': variant('B', { FuseTime: 1 }), 'Toss.json': throwOf('B2') },
    ['A > B', 'A2 > B2', 'Lob > Toss'],
  ],
  ['only if something says so', { 'A.json': grenade({ FuseTime: 1 }) }, { 'B.json': grenade({ FuseTime: 2 }) }, []],
])('a file is known under a new name %s', (_case, before, after, renames) => {
  expect(renamesOf(before, after)).toEqual(renames);
});
