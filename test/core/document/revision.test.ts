import { expect, test } from 'vitest';
import { replacedIn } from '#core/document/revision';
import { withFile, workspaceOf } from '#core/document/workspace';

const fileOf = (name, text = '{}') => ({ path: `${name}.json`, text, encoding: 'utf-8' });
const start = workspaceOf(['A', 'B', 'C'].map((name) => fileOf(name)));
const first = withFile(start, 1, fileOf('B', '[1]'));
const second = withFile(first, 0, fileOf('A', '[2]'));

test('a workspace with new texts reads as a copy would, in the same order', () => {
  const expected = [fileOf('A', '[2]'), fileOf('B', '[1]'), fileOf('C')];
  const visited = [];
  second.forEach((file, id) => void visited.push([id, file]));
  expect([[...second], visited]).toEqual([[...expected.entries()], [...expected.entries()]]);
  expect([[...second.values()], [...second.keys()].map(second.get)]).toEqual([expected, expected]);
  expect([second.size, second.has(2), second.has(3), start.get(1).text]).toEqual([3, true, false, '{}']);
});

test('the files that were replaced are found between any two workspaces', () => {
  const [sibling, grown] = [withFile(start, 2, fileOf('C', '[3]')), withFile(second, 7, fileOf('D'))];
  const pairs = [
    [start, first],
    [first, second],
    [start, second],
    [first, sibling],
    [first, start],
    [first, grown],
  ];
  expect(pairs.map(([before, after]) => replacedIn(before, after))).toEqual([[1], [0], [0, 1], [1, 2], [1], [0, 7]]);
});
