import { describe, expect, test } from 'vitest';
import { assumptionsOf, holderOf, simulatedValues, unmodelledKeys } from '#core/document/classes/simulated';
import { projectOf } from '#core/document/project';
import { entriesBehind, stageOf } from '#core/document/stage/stage';
import { fileUnder } from '#core/document/stage/stage-diagnostics';
import { error, warning } from '#core/fields/finding';
import { assetOf, classOf, documentNamed, entryNamed, problemsIn, throwables } from '../../../support/classes';
import { workspaceWith } from '../../../support/scratch';

const workspace = workspaceWith(throwables());
const m67 = documentNamed(workspace, 'M67');

function mapped(previewAs, preview, properties = {}, values = {}) {
  const files = workspaceWith({
    'C.json': classOf(properties, { previewAs, preview }),
    'A.json': assetOf('C', values),
  });
  expect(problemsIn(files)).toEqual([]);
  return documentNamed(files, 'A');
}

describe('a mapping', () => {
  test.each([
    ['grenade', 'ThrowForce', 'km/h', 36, 1000],
    ['grenade', 'FuseTime', 'ms', 1500, 1.5],
    ['grenade', 'Bounciness', '%', 35, 0.35],
    ['grenade', 'ThrowForce', '', 1715, 1715],
    ['weapon', 'FireRate', 'rpm', 600, 10],
    ['weapon', 'MagazineSize', 'rounds', 30, 30],
    ['grabbable', 'MassKg', 'g', 400, 0.4],
  ])('of a %s’s %s converts %s both ways', (kind, key, unit, own, simulated) => {
    const asset = mapped(kind, { [key]: { from: 'P' } }, { P: { type: 'number', unit } }, { P: own });
    expect(simulatedValues(asset)[key]).toBe(simulated);
    expect(holderOf(asset, key).toOwn(simulated)).toBe(own);
  });

  test('converts each axis of a vector, and reads a choice as the game spells it', () => {
    const asset = mapped(
      'grabbable',
      { Size: { from: 'Extent' }, Shape: { from: 'Form' } },
      { Extent: { type: 'vector', unit: 'm' }, Form: { type: 'choice', options: ['EForm::BOX', 'EForm::SPHERE'] } },
      { Extent: { X: 1, Y: 0.5, Z: 2 }, Form: 'EForm::SPHERE' },
    );
    expect(simulatedValues(asset)).toMatchObject({ Size: [100, 50, 200], Shape: 'Sphere' });
  });

  test('gives a handle the nearest value that the property can hold, and no hold on a formula or a neutral field', () => {
    const asset = mapped(
      'grenade',
      { DamageOuterRadius: { from: 'R' } },
      { R: { type: 'integer', unit: 'm', max: 9 } },
    );
    expect([349, 5000].map(holderOf(asset, 'DamageOuterRadius').toOwn)).toEqual([3, 9]);
    expect([holderOf(m67, 'FuseTime'), holderOf(m67, 'ThrowArcUpBias')]).toEqual([undefined, undefined]);
  });

  test.each([
    ['[Explosion Radius] * 2', 1600],
    ['[Explosion Radius] + 1', 900],
    ['[Explosion Radius] + 50 cm', 850],
    ['min([Explosion Radius], 5)', 500],
    ['[Explosion Radius] * 100', 800],
    ['([Explosion Radius] + 1) * 50', 450],
    ['([Explosion Radius] * 10) m', 8000],
    ['([Explosion Radius] * 10) cm', 80],
    ['([Explosion Radius] * 2) m', 1600],
    ['Blast.[Outer]] edge] + s', 7],
    ['12/s', 3],
    ['[a−b] − 1', 4],
    ['bBig * 10 + [10]', 12],
    ['Дальность', 6],
    ['min(7, s, [a−b]) * 2', 8],
    ['hypot(3, s)', 5],
  ])('works out %s as %d', (formula, value) => {
    const number = (amount) => ({ type: 'number', default: amount });
    const properties = {
      'Explosion Radius': { ...number(8), unit: 'm' },
      Blast: { type: 'struct', properties: { 'Outer] edge': number(3) } },
      s: number(4),
      'a−b': number(5),
      10: number(2),
      Дальность: number(6),
      bBig: { type: 'boolean', default: true },
    };
    expect(simulatedValues(mapped('grenade', { DamageOuterRadius: { formula } }, properties)).DamageOuterRadius).toBe(
      value,
    );
  });

  test.each([
    ['R * 10', /Say which the result is in: \(R \* 10\) m, or \(R \* 10\) cm/],
    ['R + Extra', /different units.*as in R m/],
  ])('asks for the unit of %s', (formula, question) => {
    const properties = { R: { type: 'number', unit: 'm' }, Extra: { type: 'number', unit: 'cm' } };
    const preview = { DamageOuterRadius: { formula } };
    const files = workspaceWith({ 'C.json': classOf(properties, { previewAs: 'grenade', preview }) });
    expect(problemsIn(files)).toEqual([expect.stringMatching(question)]);
  });

  test.each([
    ['grenade', 'FuseTime', 2, { bTimedFuse: true }],
    ['grenade', 'Bounciness', 0.3, { bShouldBounce: true }],
    ['grenade', 'bCanCook', true, { bTimedFuse: false }],
    ['weapon', 'Bounciness', 0.3, { bShouldBounce: true }],
    ['volley', 'ConeHalfAngle', 5, { Pattern: 'RandomCone' }],
    ['grabbable', 'HingeAngle', 80, { GrabMode: 'Axis', AxisType: 'Hinge' }],
  ])('of a %s’s %s sets the switches that it needs', (kind, key, value, switches) => {
    expect(simulatedValues(mapped(kind, { [key]: { value } }))).toMatchObject(switches);
  });

  test('of a switch itself comes before that', () => {
    const asset = mapped('grenade', { bShouldBounce: { value: false }, Bounciness: { value: 0.3 } });
    expect(simulatedValues(asset).bShouldBounce).toBe(false);
  });
});

describe('a field that is not mapped', () => {
  test.each([
    [
      'grenade',
      {
        ThrowArcUpBias: 0,
        ThrowReleaseTime: 0,
        BaseDamage: 0,
        bTimedFuse: false,
        bShouldBounce: false,
        CollisionRadius: 5,
        ProjectileGravityScale: 1,
      },
    ],
    ['weapon', { DamagePerHit: 0, Count: 1, Spread: 0, ConeHalfAngle: 0, CollisionRadius: 5, MaxPierces: 0 }],
    ['projectile', { DamagePerHit: 0, CollisionRadius: 5, SweepRadius: 5, MaxLifetime: 0, MaxPierces: 0 }],
    ['volley', { Count: 1, AnglePerProjectile: 0 }],
    ['grab-handle', { ReferenceMassKg: 10_000, AngularDamping: 500, InterpDelay: 0 }],
  ])('has no effect in a %s', (kind, neutral) => {
    expect(simulatedValues(mapped(kind, {}))).toMatchObject(neutral);
  });

  test('is listed where it shapes the run, as is each property that the run lacks', () => {
    const keys = assumptionsOf(m67).map(({ key }) => key);
    expect(keys).toEqual(
      expect.arrayContaining(['ThrowArcUpBias', 'ThrowReleaseTime', 'bShouldBounce', 'CollisionRadius']),
    );
    for (const key of ['ThrowForce', 'bTimedFuse', 'Bounciness', 'MaxCount', 'DamageEffect'])
      expect(keys).not.toContain(key);
    expect(unmodelledKeys(m67.kind)).toEqual(['Loot']);
    const bouncing = assumptionsOf(mapped('grenade', { Bounciness: { value: 0.3 } })).map(({ key }) => key);
    expect(bouncing.filter((key) => /Bounce|Stick|Friction/.test(key))).toEqual([
      'Friction',
      'MaxBounceSounds',
      'BounceVelocityStopSimulatingThreshold',
    ]);
  });
});

describe('a run of a class’s asset', () => {
  const stage = stageOf(projectOf(workspace), entryNamed(workspace, 'Range'));

  test('depends on the class’s file too', () => {
    expect(entriesBehind(stage).map(({ document }) => document.name)).toEqual(['Range', 'M67', 'Throwable']);
  });

  test('files a finding under the game’s property, and drops a warning about a neutral field', () => {
    const findings = [warning(['BaseDamage'], 'a'), warning(['MaxBounces'], 'b'), error(['MaxBounces'], 'c')];
    const filed = fileUnder(
      stage,
      findings.map((finding) => ({ ...finding, about: 'grenade' })),
    );
    expect(filed.map(({ path, message }) => [message, ...path])).toEqual([
      ['a', 'values', 'Damage.Base'],
      ['c', 'values'],
    ]);
  });

  test('is refused, at the property, where a value is past what can be simulated', () => {
    expect(problemsIn(workspaceWith(throwables({ 'Fast.json': assetOf('Throwable', { LaunchSpeed: 5000 }) })))).toEqual(
      [expect.stringMatching(/^error Fast LaunchSpeed: LaunchSpeed cannot be previewed. Throw Force must be/)],
    );
  });
});
