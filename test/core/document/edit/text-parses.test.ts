import { parseTree } from 'jsonc-parser';
import { expect, test, vi } from 'vitest';
import { setInText } from '#core/document/edit/text';

vi.mock('jsonc-parser', async (original) => {
  const real = await original();
  return { ...real, parseTree: vi.fn(real.parseTree) };
});

test('the steps of a drag parse the edited text and the saved one once each', () => {
  const [saved, edited] = ['{ "a": 1.0, "b": 1 }', '{ "a": 5, "b": 1 }'];
  const steps = [3, 2, 1].map((value) => setInText(edited, ['a'], value, saved));
  expect(steps).toEqual(['{ "a": 3, "b": 1 }', '{ "a": 2, "b": 1 }', saved]);
  expect(parseTree).toHaveBeenCalledTimes(2);
});
