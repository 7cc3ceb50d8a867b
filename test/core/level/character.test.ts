import { expect, test } from 'vitest';
import { CHARACTER, findRoom } from '#core/level/character';
import { BARE_FLOOR, worldOf } from '#core/level/level';

test('a character stands on the ground even where a crowd leaves it no room', () => {
  const crowd = [];
  for (let added = 0; added < 60; added++) crowd.push(findRoom(worldOf(BARE_FLOOR), [1000, 0, 0], 0, crowd));
  expect(crowd.map(([, , z]) => z)).toEqual(crowd.map(() => CHARACTER.halfHeight));
});
