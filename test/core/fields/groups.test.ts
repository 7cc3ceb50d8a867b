import { expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { defaultsOf, isVisible } from '#core/fields/field';
import { groupFields, isInUse } from '#core/fields/groups';
import { gameKinds } from '#core/kinds/catalog';
import { grenadeFields } from '#core/kinds/grenade/fields';

const groupsOf = (fields) => groupFields(Object.entries(fields).map(([key, field]) => ({ key, field })));
const keysOf = (rows) => rows.map(({ key }) => key);

test.each([...gameKinds(BUILT_IN), ...BUILT_IN.scenarioTypes])(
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

test('a field can wait for an amount, for a curve with no keys, or for any one of several choices', () => {
  const shown = (conditions, ...cases) => cases.map((siblings) => isVisible(conditions, siblings));
  expect(shown({ visibleWhen: { a: 'some' } }, { a: 0 }, { a: 0.1 })).toEqual([false, true]);
  expect(shown({ visibleWhen: { a: 'none' } }, { a: [] }, { a: [[0, 0]] })).toEqual([true, false]);
  expect(shown({ visibleWhenAny: { a: [true], b: [true] } }, { a: false, b: true }, { a: false })).toEqual([
    true,
    false,
  ]);
});

test('a frag uses no opt-in field, and a choice brings in those that it reveals', () => {
  const inUse = (values) =>
    Object.keys(grenadeFields).filter((key) =>
      isInUse(grenadeFields, key, { ...defaultsOf(grenadeFields), ...values }),
    );
  expect([{ ArmingTime: 1 }, { bDetonateOnImpact: true }, { AreaRadius: 1 }].map(inUse)).toEqual([
    [],
    ['bDetonateOnImpact', 'ArmingTime', 'ArmingDistance'],
    ['AreaRadius', 'AreaDuration', 'AreaDamagePerSecond'],
  ]);
});
