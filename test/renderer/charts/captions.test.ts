import { expect, test } from 'vitest';
import { captioned } from '../../../renderer/charts/captions';

const captionsOf = (...marks) => captioned(marks, (t) => t, 400).map(({ caption }) => caption?.text);

test('a crowded caption moves aside, but never over another mark that has a name', () => {
  const crowded = [
    { t: 200, label: 'Attach' },
    { t: 150, label: 'Equipped, linked' },
  ];
  expect(captionsOf(...crowded, { t: 80 })).toEqual(['Attach', 'Equipped, linked', undefined]);
  expect(captionsOf(...crowded, { t: 80, label: 'Asks' })).toEqual(['Attach', undefined, 'Asks']);
});
