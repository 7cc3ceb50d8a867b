import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import {
  checkValue,
  fromForeign,
  jsonSchemaOf,
  parseEntry,
  sameInGame,
  toGame,
  toPropertyText,
  toStored,
} from '#core/fields/values';

const leavesOf = (fields) =>
  Object.values(fields).flatMap((field) => (field.type === 'list' ? leavesOf(field.item) : field));

const leaves = [
  ...BUILT_IN.kinds.map(({ fields }) => fields),
  ...BUILT_IN.scenarioTypes.map(({ setup }) => setup),
].flatMap(leavesOf);

const ODD_VALUES = [
  null,
  true,
  0,
  1.5,
  -1e12,
  '',
  'A.B',
  [],
  [1, 2],
  [1, 2, 3],
  [1, 2, 3, 4],
  [[0, 1, 2, 3]],
  ['A.B'],
  {},
  { X: 1, Y: 2 },
  { X: 1, Y: 2, Z: 3 },
  { TagName: 'A.B' },
  { Scale3D: [1, 2, 3] },
];

const ajv = new Ajv({ strict: false });

describe.each([...new Set(leaves.map(({ type }) => type))])('a field of type %s', (type) => {
  const fields = leaves.filter((field) => field.type === type);

  test('reads what it stores', () => {
    for (const field of fields) expect(checkValue(field, toStored(field, field.default)).value).toEqual(field.default);
  });

  test('takes back what it gives the game, as JSON and as text', () => {
    for (const field of fields) {
      const reads = [fromForeign(field, toGame(field, field.default))];
      if (type !== 'track') reads.push(parseEntry(field, toPropertyText(field, field.default)));
      for (const { value } of reads)
        expect([field.label, sameInGame(field, field.default, value)]).toEqual([field.label, true]);
    }
  });

  test('has a JSON Schema that accepts just what it does', () => {
    for (const field of fields.slice(0, 8)) {
      const isValid = ajv.compile(jsonSchemaOf(field));
      expect(ODD_VALUES.filter((value) => isValid(value))).toEqual(
        ODD_VALUES.filter((value) => checkValue(field, value).ok),
      );
    }
  });
});
