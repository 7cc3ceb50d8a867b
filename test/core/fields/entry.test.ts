import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '#core/fields/arithmetic';
import { parseQuantity, toShown } from '#core/fields/entry';
import { suggest } from '#core/fields/suggest';
import { formatValue, parseEntry } from '#core/fields/values';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { throwSetup } from '#core/kinds/grenade/throw-setup';

const fields = { ...grenadeFields, ...throwSetup };

test.each([
  ['FuseTime', '2.5', 2.5],
  ['FuseTime', ' 2,5 ', 2.5],
  ['FuseTime', '0,125', 0.125],
  ['FuseTime', '.5', 0.5],
  ['FuseTime', '2.5f', 2.5],
  ['FuseTime', '400 ms', 0.4],
  ['FuseTime', '1s + 250MS', 1.25],
  ['ThrowForce', '1800*1.1', 1980],
  ['ThrowForce', '18 m/s', 1800],
  ['ThrowForce', '3600 cm/s/2', 1800],
  ['ThrowForce', '1800*110%', 1980],
  ['ThrowForce', '1e3', 1000],
  ['ThrowArcUpBias', '−(1 + 2) * 3', -9],
  ['DamageOuterRadius', '5 m', 500],
  ['DamageOuterRadius', '10 ft', 304.8],
  ['DamageOuterRadius', '(3 + 1) m / 2 - 50', 150],
  ['Bounciness', '60%', 0.6],
  ['MaxBounces', 'unlimited', 0],
  ['bDamageSelf', 'False', false],
  ['bDamageSelf', '1', true],
  ['damageDistance', 'SURFACE', 'surface'],
  ['eye', '[0, 1 m, 170]', [0, 100, 170]],
  ['BounceSound', '', 'None'],
  ['ExplosionCueTag', '(TagName="GameplayCue.Boom")', 'GameplayCue.Boom'],
])('%s reads “%s”', (key, text, value) => {
  expect(parseEntry(fields[key], text)).toEqual({ ok: true, value });
});

test.each([
  ['FuseTime', '', /Type a number/],
  ['FuseTime', 'soon', /“soon” is not a number/],
  ['FuseTime', '1 2', /not a number/],
  ['FuseTime', '5 m', /“m” does not fit.*ms/],
  ['FuseTime', '(1 + 2', /bracket/],
  ['FuseTime', '1/0', /finite/],
  ['FuseTime', '121', /from 0 to 120 s/],
  ['FuseTime', '2 constructor', /does not fit/],
  ['ThrowForce', '1,800', /could be 1800 or 1.8/],
  ['ThrowForce', '1800 + 10%', /multiply/],
  ['MaxCount', '2.5', /whole number/],
  ['bDamageSelf', 'maybe', /true or false/],
  ['damageDistance', 'centre', /Did you mean center/],
  ['eye', '1, 2', /three numbers/],
])('%s refuses “%s”, and says why', (key, text, reason) => {
  expect(parseEntry(fields[key], text)).toEqual({ ok: false, error: expect.stringMatching(reason) });
});

test('an entry can be relative to the current value, but a bare sign is not', () => {
  const typed = ['*1.1', '/= 2', '*90%', '+=1 m/s', '-=100', '+100'].map(
    (text) => parseEntry(fields.ThrowForce, text, 1800).value,
  );
  expect(typed).toEqual([1980, 900, 1620, 1900, 1700, 100]);
  expect(parseEntry(fields.MaxSpeed, '*0.5', 0).error).toMatch(/“No limit”, so there is no number/);
});

test('a relative entry works out its operand first, and a factor has no unit', () => {
  const entered = (text) => parseEntry(fields.ThrowForce, text, 1800);
  expect(['*1+1', '/2*3', '-=100+200', '-=-1 m/s', '*2x'].map((text) => entered(text).value)).toEqual([
    3600, 300, 1500, 1900, 3600,
  ]);
  expect(['*2 m/s', '/0', '+='].map((text) => entered(text).error)).toEqual(
    [/does not fit/, /finite/, /Type a number/].map((reason) => expect.stringMatching(reason)),
  );
});

test('a field shown in another unit reads a bare number in that unit, and a typed unit as typed', () => {
  const latency = { ...fields.FuseTime, shownIn: 'ms' };
  const seconds = ['+=50', '-=0.1 s', '*2', '150', '2', '0.2 s', '0.1 s + 20', '300*50%'].map(
    (text) => parseQuantity(latency, text, 0.3).value,
  );
  expect(seconds).toEqual([0.35, 0.2, 0.6, 0.15, 0.002, 0.2, 0.12, 0.15]);
  expect(parseQuantity(latency, '121 s').error).toBe('Must be from 0 to 120,000 ms, not 121000.');

  const bound = { ...fields.DamageOuterRadius, shownIn: 'm' };
  expect(['22', '22 cm', '+=1', '2 * 3 m'].map((text) => parseQuantity(bound, text, 1800).value)).toEqual([
    2200, 22, 1900, 600,
  ]);
  expect([toShown(latency, 0.3), toShown(bound, 1732)]).toEqual([300, 17.32]);
});

test('any typing gives a finite number or a reason', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123456789.,+-*/() ems%') }), (text) => {
      const result = evaluate(text, 'cm');
      expect(result.ok ? Number.isFinite(result.value) : result.error.endsWith('.')).toBe(true);
    }),
  );
});

test('a value is shown with its unit, a sentinel in words, and a widened float as it was typed', () => {
  expect(formatValue(fields.FuseTime, 2.5)).toBe('2.5 s');
  expect(formatValue(fields.MaxBounces, 0)).toBe('Unlimited');
  expect(formatValue(fields.Bounciness, Math.fround(0.6))).toBe('0.6');
});

test.each([
  ['FuseTme', 'FuseTime'],
  ['fuse time', 'FuseTime'],
  ['DamageSelf', 'bDamageSelf'],
  ['OuterRadius', 'DamageOuterRadius'],
  ['StudioNotes', undefined],
])('“%s” suggests %s', (typed, meant) => {
  expect(suggest(typed, Object.keys(grenadeFields))).toBe(meant);
});

test.each([
  ['4/s', 4],
  ['8 /s / 2', 4],
  ['120/min', 2],
])('a rate reads “%s”', (text, value) => {
  expect(evaluate(text, '/s')).toEqual({ ok: true, value });
});
