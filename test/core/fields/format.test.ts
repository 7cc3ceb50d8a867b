import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { cellText } from '#core/document/edit/cells';
import { POSITION } from '#core/fields/common';
import { defaultsOf } from '#core/fields/field';
import { formatFixed, formatMeasure, formatMetres, formatNumber } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import { ROOT } from '../../support/projects';

/** A zero with a sign, or more than four decimals of which more than three are significant. */
const UGLY = /-0(?:\.0+)?(?![.\d])|[1-9]\d*\.\d{5}|\.(?=\d{5})0*[1-9]\d{3}/;

test.each([
  [2.783333, '2.783'],
  [1 / 60, '0.0167'],
  [0.0625, '0.0625'],
  [0.00001, '0.00001'],
  [0.60000002384185791, '0.6'],
  [2_147_483_647, '2147483647'],
  [-0, '0'],
])('%d is shown as %s', (value, text) => expect(formatNumber(value)).toBe(text));

test('no formatter gives a signed zero or a run of decimals', () => {
  const amounts = fc.oneof(
    fc.double({ min: -0.1, max: 0.1, noNaN: true }),
    fc.integer().map((ticks) => ticks / 60),
  );
  fc.assert(
    fc.property(amounts, (value) => {
      const texts = [
        formatNumber(value),
        formatFixed(value, 1),
        formatMetres(value),
        formatMeasure(value, 'cm', true),
        ...(['cm', 's', 'hp', '°'] as const).map((unit) => formatMeasure(value, unit)),
        formatValue(POSITION, [value, 0, value]),
        formatValue({ type: 'transform' }, { Translation: [value, 0, 0], Rotation: [0, value, 0], Scale3D: [1, 1, 1] }),
      ];
      expect(texts.join(' | ')).not.toMatch(UGLY);
    }),
  );
});

test('a cell that is copied keeps the digits that are not shown', () => {
  const asset = { document: { values: { FuseTime: 2.783333 } } };
  expect(cellText({ asset, key: 'FuseTime', field: {} })).toBe('2.783333');
});

test.each(BUILT_IN.kinds)('the warnings of a $label round the values that they quote', (kind) => {
  const numbers = Object.entries(kind.fields).filter(([, { type, integer }]) => type === 'number' && !integer);
  const awkward = numbers.map(([key, { slider }]) => [
    key,
    fc.integer({ min: 1, max: 96 }).map((share) => slider[0] + ((slider[1] - slider[0]) * share) / 97),
  ]);
  fc.assert(
    fc.property(fc.record(Object.fromEntries(awkward)), (values) => {
      for (const { message } of kind.check({ ...defaultsOf(kind.fields), ...values }))
        expect(message).not.toMatch(UGLY);
    }),
  );
});

test('a length, time or angle is never written with toFixed, which can give -0.0', () => {
  const sources = ['core', 'renderer'].flatMap((area) =>
    readdirSync(join(ROOT, area), { recursive: true })
      .filter((path) => /\.tsx?$/.test(path))
      .map((path) => join(area, path)),
  );
  const bypasses = /toFixed\([^)]*\)\}(?:°| (?:cm|m|s)\b)/;
  expect(sources.filter((path) => bypasses.test(readFileSync(join(ROOT, path), 'utf8')))).toEqual([]);
});
