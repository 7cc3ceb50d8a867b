import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '#core/base/parse-json';
import { removeFromText, renameKeyInText, setInText } from '#core/document/edit/text';

describe('setting', () => {
  test.each([
    ['changes one literal', '{"a":1.0, "b" : 2 }', ['b'], 3, '{"a":1.0, "b" : 3 }'],
    ['leaves an equal value as it is spelled', '{"a":1.0}', ['a'], 1, '{"a":1.0}'],
    ['changes one axis of a vector', '{"a":[1.0,\n2,3e0]}', ['a'], [1, 5, 3], '{"a":[1.0,\n5,3e0]}'],
    ['edits the last of two equal keys', '{"a":1,"a":2}', ['a'], 3, '{"a":1,"a":3}'],
    ['adds to a one-line object', '{ "a": 1 }', ['b'], [1, 2], '{ "a": 1, "b": [1, 2] }'],
    ['adds a line in the file’s style', '{\r\n\t"a": 1\r\n}', ['b'], 2, '{\r\n\t"a": 1,\r\n\t"b": 2\r\n}'],
    ['leaves a comment on its line', '{\n  "a": 1 // why\n}', ['b'], 2, '{\n  "a": 1, // why\n  "b": 2\n}'],
    ['follows a trailing comma', '{\n  "a": 1,\n}', ['b'], 2, '{\n  "a": 1,\n  "b": 2,\n}'],
    ['opens an empty object', '{\n  "v": {}\n}', ['v', 'a'], 1, '{\n  "v": {\n    "a": 1\n  }\n}'],
    [
      'makes missing parents',
      '{\n  "k": 1\n}',
      ['v', 'list', 0],
      { a: 1 },
      '{\n  "k": 1,\n  "v": {\n    "list": [\n      { "a": 1 }\n    ]\n  }\n}',
    ],
    ['replaces a parent of the wrong sort', '{"v":null}', ['v', 'a'], 1, '{"v":{ "a": 1 }}'],
  ])('%s', (_rule, text, path, value, expected) => {
    expect(setInText(text, path, value)).toBe(expected);
  });

  test('a value back restores its saved spelling', () => {
    const saved = '{"a":120.0}';
    expect(setInText(setInText(saved, ['a'], 130), ['a'], 120, saved)).toBe(saved);
  });
});

test.each([
  ['a middle line', '{\n "a": 1,\n "b": 2,\n "c": 3\n}', ['b'], '{\n "a": 1,\n "c": 3\n}'],
  ['the last line, with the comma before it', '{\n "a": 1, // why\n "b": 2\n}', ['b'], '{\n "a": 1 // why\n}'],
  ['the only key', '{"v": {\n "a": 1\n}}', ['v', 'a'], '{"v": {}}'],
  ['a list’s item', '[1, 2, 3]', [1], '[1, 3]'],
  ['every copy of a repeated key', '{"a":1,"b":0,"a":2}', ['a'], '{"b":0}'],
  ['a line whose brace must not move behind a comment', '{"a":1, // why\n"b":2}', ['b'], '{"a":1 // why\n}'],
  ['nothing where there is nothing', '{"a":1}', ['b', 'c'], '{"a":1}'],
])('removing takes %s', (_what, text, path, expected) => {
  expect(removeFromText(text, path)).toBe(expected);
});

test('renaming a key keeps its place and its value', () => {
  expect(renameKeyInText('{"Fuse" :2.50,"b":1}', ['Fuse'], 'FuseTime')).toBe('{"FuseTime" :2.50,"b":1}');
});

const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' /* note, } */ ', ' // note, "\n  ');
const anyValue = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
const anyKey = fc.constantFrom('a', 'b', 'c', 'é "d"');

/** An object with any spacing and comments between its tokens. */
const handEdited = fc
  .tuple(
    fc.uniqueArray(fc.tuple(anyKey, anyValue, fc.array(gap, { minLength: 4, maxLength: 4 })), {
      selector: ([key]) => key,
    }),
    fc.boolean(),
    gap,
  )
  .map(([members, trailingComma, last]) => {
    const parts = members.map(
      ([key, value, [a, b, c, d]]) => `${a}${JSON.stringify(key)}${b}:${c}${JSON.stringify(value)}${d}`,
    );
    return {
      text: `{${parts.join(',')}${trailingComma && parts.length > 0 ? ',' : ''}${last}}`,
      value: Object.fromEntries(members),
    };
  });

const valueIn = (text) => parseJson(text).value?.value;
const comments = (text) => text.split('note, ').length;

test('setting a key in any hand-edited file changes that key alone, and keeps every comment', () => {
  fc.assert(
    fc.property(
      handEdited,
      anyKey,
      fc.oneof(fc.integer(), fc.string(), fc.array(fc.integer())),
      ({ text, value }, key, next) => {
        const edited = setInText(text, [key], next);
        expect(valueIn(edited)).toEqual({ ...value, [key]: next });
        expect(comments(edited)).toBe(comments(text));
      },
    ),
  );
});

test('removing a key from any hand-edited file removes that key alone', () => {
  fc.assert(
    fc.property(handEdited, anyKey, ({ text, value }, key) => {
      const { [key]: _removed, ...rest } = value;
      expect(valueIn(removeFromText(text, [key]))).toEqual(rest);
    }),
  );
});

test('adding a key and removing it again leaves no trace', () => {
  fc.assert(
    fc.property(
      fc.dictionary(anyKey, anyValue),
      fc.constantFrom('', '  ', '\t'),
      fc.constantFrom('\n', '\r\n'),
      (values, indent, newline) => {
        const text = JSON.stringify({ values }, null, indent).replaceAll('\n', newline);
        expect(removeFromText(setInText(text, ['values', 'new'], 1), ['values', 'new'])).toBe(text);
      },
    ),
  );
});

test('the parser agrees with JSON.parse on any JSON', () => {
  fc.assert(fc.property(fc.json(), (text) => void expect(valueIn(text)).toEqual(JSON.parse(text))));
});

test('a list of objects that replaces another has a line for each', () => {
  const text = setInText('{\n  "inputs": []\n}', ['inputs'], [{ t: 0 }, { t: 1 }]);
  expect(text).toBe('{\n  "inputs": [\n    { "t": 0 },\n    { "t": 1 }\n  ]\n}');
});
