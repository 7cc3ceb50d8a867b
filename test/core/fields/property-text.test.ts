import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePropertyText, printPropertyText } from '#core/fields/property-text';
import { fromForeign, toPropertyText } from '#core/fields/values';
import { narrow, readWrittenNumber } from '#core/fields/written-number';
import { grabbableFields } from '#core/kinds/grab/grabbable';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { axesOf } from '#core/math/rotator';
import { IDENTITY } from '#core/math/transform';
import { between, expectNear, vectorWithin } from '../../support/throws';

const { FuseTime, bDamageSelf, ExplosionCueTag, ProjectileClass, MaxBounces, ThrowForce } = grenadeFields;
const { Size, UprightOffset } = grabbableFields;
const transform = { type: 'transform', label: 'Offset', default: IDENTITY };
const tags = { type: 'tags', label: 'Tags', default: [] };

describe('property text', () => {
  test.each([
    [FuseTime, 2.5, '2.500000'],
    [FuseTime, 0.12345678, '0.123456780'],
    [MaxBounces, 3, '3'],
    [bDamageSelf, true, 'True'],
    [Size, [1, 2, 30], '(X=1.000000,Y=2.000000,Z=30.000000)'],
    [UprightOffset, [-90, 0, 5], '(Pitch=-90.000000,Yaw=0.000000,Roll=5.000000)'],
    [ExplosionCueTag, 'A.B', '(TagName="A.B")'],
    [tags, ['A.B', 'C'], '(GameplayTags=((TagName="A.B"),(TagName="C")))'],
    [tags, [], '(GameplayTags=())'],
  ])('prints and reads back $label', (field, value, text) => {
    expect(toPropertyText(field, value)).toBe(text);
    expect(fromForeign(field, text)).toEqual({ ok: true, value });
  });

  const { tree } = fc.letrec((next) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.string({ unit: fc.constantFrom(...'a"\\,()= \né') }),
      fc.array(next('tree'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('A', 'Bb', 'C_1'), next('tree'), { minKeys: 1, noNullPrototype: true }),
    ),
  }));

  test('any tree of text survives printing', () => {
    fc.assert(
      fc.property(
        tree,
        (value) => void expect(parsePropertyText(printPropertyText(value))).toEqual({ ok: true, value }),
      ),
    );
  });

  test('a struct that is cut off anywhere is refused', () => {
    fc.assert(
      fc.property(tree, between(0, 1), (value, share) => {
        const text = printPropertyText({ A: value });
        expect(parsePropertyText(text.slice(0, 1 + Math.floor(share * (text.length - 2)))).ok).toBe(false);
      }),
    );
  });

  test('nesting past the limit is refused by name', () => {
    expect(parsePropertyText('('.repeat(100_000)).error).toMatch(/deeper than 64/);
  });

  test('a transform comes back as the same turn', () => {
    fc.assert(
      fc.property(vectorWithin(-85, 85), (Rotation) => {
        const read = fromForeign(transform, toPropertyText(transform, { ...IDENTITY, Rotation })).value;
        for (const axis of ['forward', 'up']) expectNear(axesOf(read.Rotation)[axis], axesOf(Rotation)[axis], 1e-4);
      }),
    );
  });
});

test.each([
  [bDamageSelf, '1', true],
  [bDamageSelf, 'FALSCH', false],
  [Size, '(x=1, y=2, z=3)', [1, 2, 3]],
  [Size, 'X=1 Y=2 Z=3', [1, 2, 3]],
  [Size, { x: 1, y: 2, z: 0.6000000238418579 }, [1, 2, 0.6]],
  [volleyFields.Pattern, 'EVolleyPattern::RANDOM_CONE', 'RandomCone'],
  [MaxBounces, 'unlimited', 0],
  [ThrowForce, '18 m/s', 1800],
  [ExplosionCueTag, '()', 'None'],
  [ProjectileClass, "/Script/Engine.BlueprintGeneratedClass'/Game/P/BP_X.BP_X_C'", '/Game/P/BP_X.BP_X_C'],
  [
    ProjectileClass,
    { ObjectName: "BlueprintGeneratedClass'BP_X_C'", ObjectPath: 'Game/Content/P/BP_X.0' },
    '/Game/P/BP_X.BP_X_C',
  ],
  [transform, '(Translation=(X=1,Y=2,Z=3))', { ...IDENTITY, Translation: [1, 2, 3] }],
])('$label reads %2$j as others write it', (field, foreign, value) => {
  expect(fromForeign(field, foreign)).toEqual({ ok: true, value });
});

test.each([
  [FuseTime, '3-4', /not a number/],
  [FuseTime, '1/2/2026', /not a number/],
  [FuseTime, '#REF!', /not a number/],
  [FuseTime, '5 m', /does not fit/],
  [FuseTime, '500', /from 0 to 120 s/],
  [MaxBounces, '2.5', /whole number/],
  [bDamageSelf, '2', /true or false/],
  [Size, '(X=1,Y=2)', /must have X, Y, Z/],
  [Size, '(X=1,X=2,Z=3)', /named twice/],
])('$label refuses %2$j', (field, foreign, message) => {
  expect(fromForeign(field, foreign).error).toMatch(message);
});

describe('a written number', () => {
  test.each([
    ['en-US', 'point'],
    ['de-DE', 'comma'],
    ['fr-FR', 'comma'],
    ['de-CH', 'point'],
  ])('is read as %s writes it', (locale, mark) => {
    const format = new Intl.NumberFormat(locale);
    fc.assert(
      fc.property(fc.integer({ min: -1e9, max: 1e9 }), fc.constantFrom(1, 10, 1000), (digits, divisor) => {
        expect(readWrittenNumber(format.format(digits / divisor), '', mark).value).toBe(digits / divisor);
      }),
    );
  });

  test('that could be either is refused, with both readings', () => {
    expect(readWrittenNumber('1,800', '', 'unknown').error).toMatch(/1800 or 1.8/);
    expect(readWrittenNumber('0,800', '', 'unknown').value).toBe(0.8);
  });

  test('of six digits comes back from a widened float', () => {
    fc.assert(
      fc.property(fc.integer({ min: -999_999, max: 999_999 }), fc.constantFrom(10, 1000, 1e6), (digits, divisor) => {
        expect(narrow(Math.fround(digits / divisor))).toBe(digits / divisor);
      }),
    );
  });
});
