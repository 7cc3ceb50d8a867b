import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  appendItemsInText,
  removeFromText,
  removeItemsFromText,
  setInText,
  setItemsInText,
} from '#core/document/edit/text';

const items = [0, 1, 2, 3].map((x) => ({ center: [x, 0, 50] }));
const lines = items.map((item) => JSON.stringify(item));
const TEXTS = {
  'on one line': JSON.stringify({ boxes: items }),
  'in blocks': JSON.stringify({ boxes: items }, null, 2),
  'with comments and CRLF': `{\r\n\t"boxes": [\r\n\t\t${lines.join(', // next\r\n\t\t')} // end\r\n\t]\r\n}`,
};
const some = fc.subarray([0, 1, 2, 3]);

describe.each(Object.entries(TEXTS))('many items %s', (_, text) => {
  test('are set as they would be one by one', () => {
    fc.assert(
      fc.property(some, (indices) => {
        const values = indices.flatMap((index) => [
          [
            [index, 'center'],
            [7, 0, 50],
          ],
          [
            [index, 'rotation'],
            [0, 90, 0],
          ],
        ]);
        const oneByOne = values.reduce((edited, [path, value]) => setInText(edited, ['boxes', ...path], value), text);
        expect(setItemsInText(text, ['boxes'], values)).toBe(oneByOne);
      }),
    );
  });

  test('are removed as they would be one by one', () => {
    fc.assert(
      fc.property(some, (indices) => {
        const oneByOne = indices.reduceRight((edited, index) => removeFromText(edited, ['boxes', index]), text);
        expect(removeItemsFromText(text, ['boxes'], indices)).toBe(oneByOne);
      }),
    );
  });

  test('are appended as they would be one by one', () => {
    const oneByOne = items.reduce((edited, item, index) => setInText(edited, ['boxes', 4 + index], item), text);
    expect(appendItemsInText(text, ['boxes'], items)).toBe(oneByOne);
  });
});
