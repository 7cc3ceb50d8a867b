import { expect, test } from 'vitest';
import { groupFields } from '#core/fields/groups';
import { GAME_KINDS } from '#core/kinds/catalog';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { SCENARIO_TYPES } from '#core/play/catalog';

const groupsOf = (fields) => groupFields(Object.entries(fields).map(([key, field]) => ({ key, field })));
const keysOf = (rows) => rows.map(({ key }) => key);

test.each([...GAME_KINDS, ...SCENARIO_TYPES])(
  '$id starts with tuned fields, folds others, and loses none',
  ({ fields, setup }) => {
    const groups = groupsOf(fields ?? setup);
    const hasTuned = groups.map(({ tuned }) => tuned.length > 0);
    expect(hasTuned[0]).toBe(true);
    expect(hasTuned).toEqual(hasTuned.toSorted().reverse());
    expect(groups.some(({ rest }) => rest.length > 0)).toBe(true);
    expect(groups.flatMap(({ tuned, rest }) => keysOf([...tuned, ...rest])).sort()).toEqual(
      Object.keys(fields ?? setup).sort(),
    );
  },
);

test('the throw, fuse, damage, radii and bounce are among a grenade’s first eight rows', () => {
  expect(
    groupsOf(grenadeFields)
      .flatMap(({ tuned }) => keysOf(tuned))
      .slice(0, 8),
  ).toEqual(
    expect.arrayContaining([
      'ThrowForce',
      'FuseTime',
      'BaseDamage',
      'DamageInnerRadius',
      'DamageOuterRadius',
      'Bounciness',
    ]),
  );
});
