import { expect, test } from 'vitest';
import { LIMITS } from '#core/base/limits';
import { saveChanges } from '../../../electron/host/save';
import { contentsOf, grenade } from '../../support/projects';
import { folderWith, sourceFile } from '../../support/scratch';

const FRAG = sourceFile('Frag.json', grenade());
const withKey = (value) => ({ ...FRAG, text: `{"kind":"grenade","values":{},"more":${value}}` });
const HALF = 'x'.repeat(LIMITS.documentBytes / 2);

test.each([
  ['size', withKey(`"${HALF}${HALF}"`), /16 MB/],
  ['size, in its own encoding', { ...withKey(`"${HALF}"`), encoding: 'utf-16le' }, /16 MB/],
  ['depth', withKey('['.repeat(64) + ']'.repeat(64)), /64 levels/],
  ['list length', withKey(`[${'0,'.repeat(LIMITS.items)}0]`), /250,000 items/],
])('a save that would take a document past the limit of %s is refused whole', async (_limit, after, cause) => {
  const folder = folderWith({ [FRAG.path]: FRAG.text });
  const changes = [
    { before: null, after: sourceFile('Smoke.json', grenade()) },
    { before: FRAG, after },
  ];
  await expect(saveChanges(folder, changes)).rejects.toThrow(cause);
  expect(contentsOf(folder)).toEqual({ [FRAG.path]: FRAG.text });
});

test('a file that was broken already can still be renamed', async () => {
  const before = sourceFile('Frag.json', '{"kind":"grenade",');
  const folder = folderWith({ [before.path]: before.text });
  await saveChanges(folder, [{ before, after: { ...before, path: 'Old.json' } }]);
  expect(Object.keys(contentsOf(folder))).toEqual(['Old.json']);
});
