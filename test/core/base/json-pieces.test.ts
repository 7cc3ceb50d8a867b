import { expect, test } from 'vitest';
import { hasMoreValuesThan, jsonPieces } from '#core/base/json-pieces';

test('the pieces of large data are small, and join to what JSON.stringify gives', () => {
  const samples = Array.from({ length: 9000 }, (_, t) => ({ t, position: [t / 3, null, Infinity], gone: undefined }));
  const data = { gone: undefined, 'a"b': [1, { samples }, undefined, [], samples], last: 'x' };
  const pieces = [...jsonPieces(data)];
  expect(pieces.join('') === JSON.stringify(data)).toBe(true);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(200_000);
});

test('what is shared counts each time, and counting stops at the limit', () => {
  let huge = [1, 2];
  for (let depth = 0; depth < 50; depth++) huge = [huge, huge];
  expect([hasMoreValuesThan(huge, 1000), hasMoreValuesThan([1, 2], 3)]).toEqual([true, false]);
});
