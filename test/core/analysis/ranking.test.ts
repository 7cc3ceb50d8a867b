import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crossingsOf, standingsOf } from '#core/analysis/ranking';

const column = (standings, key) => standings.map((row) => row.map((standing) => standing[key]));

test('equal times share a rank, and one that cannot kill has none', () => {
  expect(column(standingsOf([[0.5], [0.501], [0.2], [0.9], [null]]), 'rank').flat()).toEqual([2, 2, 1, 4, null]);
});

test('an overtake that passes through a draw counts, and pulling ahead of an equal does not', () => {
  expect(
    column(
      standingsOf([
        [1, 2, 3],
        [2, 2, 2],
      ]),
      'overtakes',
    ),
  ).toEqual([
    [null, null, null],
    [null, null, 0],
  ]);
  expect(
    column(
      standingsOf([
        [1, 2],
        [1, 1],
      ]),
      'overtakes',
    ).flat(),
  ).toEqual([null, null, null, null]);
});

test('each standing is what comparing every pair gives', () => {
  const row = fc.array(fc.option(fc.integer({ min: 0, max: 3 })), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 8 }), (times) => {
      const timeOf = (index, at) => times[index][at] ?? 99;
      const wasAhead = (a, b, at) =>
        at > 0 &&
        (timeOf(a, at - 1) === timeOf(b, at - 1) ? wasAhead(a, b, at - 1) : timeOf(a, at - 1) < timeOf(b, at - 1));
      for (const [index, standings] of standingsOf(times).entries()) {
        for (const [at, { rank, overtakes }] of standings.entries()) {
          const others = [...times.keys()];
          const quicker = others.filter((other) => timeOf(other, at) < timeOf(index, at));
          expect(rank).toBe(times[index][at] === null ? null : quicker.length + 1);
          const passed = others.filter((other) => wasAhead(other, index, at) && timeOf(other, at) > timeOf(index, at));
          const best = passed.filter((other) => !passed.some((third) => wasAhead(third, other, at)));
          expect(best.length > 0 ? best : [null]).toContain(overtakes);
        }
      }
    }),
  );
});

test('a crossing is where the two lines meet, or where the rival stops killing', () => {
  expect(
    crossingsOf(
      [1000, 2000],
      [
        [1, 5],
        [2, 2],
      ],
    ),
  ).toEqual([{ index: 1, overtakes: 0, range: 1250, time: 2 }]);
  expect(
    crossingsOf(
      [1000, 2000],
      [
        [1, null],
        [2, 2],
      ],
    ),
  ).toMatchObject([{ range: 2000, time: 2 }]);
});
