import { expect, test } from 'vitest';
import { fieldReference } from './field-reference';

test('the field reference says what the descriptors say', async () => {
  await expect(fieldReference()).toMatchFileSnapshot('../../docs/fields.md');
});
