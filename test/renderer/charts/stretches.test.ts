import { expect, test } from 'vitest';
import { labelStretches } from '../../../renderer/charts/Stretches';

test('a stretch gets the fullest text that fits inside it, or none', () => {
  const stretches = [0, 100, 120, 125].map((from, index) => ({ from, texts: [`${10 + index} hits`, `${10 + index}`] }));
  expect(labelStretches(stretches, 200).map(({ text }) => text)).toEqual(['10 hits', '11', '13 hits']);
});
