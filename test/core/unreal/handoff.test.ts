import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fitTo } from '#core/analysis/fit';
import { findEntry, projectOf } from '#core/document/project';
import { EXPORT_FORMATS } from '#core/document/settings';
import { stageOf } from '#core/document/stage/stage';
import { classPathOf } from '#core/fields/object-path';
import { grabHandleFields } from '#core/kinds/grab/grab-handle';
import { grabScenario } from '#core/kinds/grab/scenario';
import { planExport } from '#core/unreal/export/export';
import { filesAfterExport } from '#core/unreal/export/last-export';
import { recordingOf } from '#core/unreal/link/recordings';
import { contentsOf, ROOT } from '../../support/projects';
import { workspaceWith } from '../../support/scratch';

const starter = workspaceWith(contentsOf(join(ROOT, 'presets')));
const asset = (kind, values, more = {}) => ({ format: 2, kind, values, ...more });
const filesOf = (plan) => Object.fromEntries(plan.value.files.map(({ name, text }) => [name, text]));
const idOf = (workspace, name) => projectOf(workspace).byName.get(name)[0].id;

test.each([
  ['/Game/P/BP_X', '/Game/P/BP_X.BP_X_C'],
  [" /Script/Engine.Blueprint'/Game/P/BP_X.BP_X' ", '/Game/P/BP_X.BP_X_C'],
  [`BlueprintGeneratedClass'"/Game/P/BP_X.BP_X_C"'`, '/Game/P/BP_X.BP_X_C'],
  ['/Game/P/BP_Tier_C.BP_Tier_C', '/Game/P/BP_Tier_C.BP_Tier_C_C'],
  ["/Script/CoreUObject.Class'/Script/Game.Pickup'", '/Script/Game.Pickup'],
  ['None', 'None'],
])('the class of %s is %s', (written, path) => {
  expect([classPathOf(written), classPathOf(path)]).toEqual([path, path]);
});

test.each(EXPORT_FORMATS)('the starter project exports as %s with no warning', (format) => {
  expect(planExport(starter, format).value.problems).toEqual([]);
});

describe('the engine is given names that it can load', () => {
  const exportOf = (format, kind, values) => planExport(workspaceWith({ 'A.json': asset(kind, values) }), format);
  const jsonOf = (name, ...what) => JSON.parse(filesOf(exportOf(...what))[name]);

  test.each([
    ['Visibility', 'TraceTypeQuery1'],
    ['ECC_Camera', 'TraceTypeQuery2'],
    ['TraceTypeQuery5', 'TraceTypeQuery5'],
  ])('the trace channel %s is %s, except in plain JSON', (TraceChannel, member) => {
    const hand = ['grab-handle', { TraceChannel }];
    const table = exportOf('datatable-csv', ...hand);
    expect([table.value.problems, filesOf(table)['grab-handle.csv']]).toEqual([[], expect.stringContaining(member)]);
    expect(filesOf(table)['ArcbenchGrabHandleRow.h']).toContain(
      'TEnumAsByte<ETraceTypeQuery> TraceChannel = TraceTypeQuery1;',
    );
    expect(jsonOf('A.GrabComponent.json', 'json-objects', ...hand)).toEqual({ TraceChannel: member });
    expect(jsonOf('A.json', 'json', ...hand)).toEqual({ TraceChannel });
  });

  test('a project’s own channel is named, since only the project knows its number', () => {
    const { problems } = exportOf('json-objects', 'grab-handle', { TraceChannel: 'Loot' }).value;
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('Trace Channel “Loot”')]);
  });

  test('a table has None for a class that is not set, and each bare one that is set is named once', () => {
    expect(jsonOf('grenade.json', 'datatable-json', 'grenade', {})[0]).toMatchObject({
      ProjectileClass: 'None',
      DamageEffect: 'None',
    });
    const { problems } = exportOf('datatable-json', 'grenade', {
      ProjectileClass: 'BP_Mine',
      DamageEffect: 'GE_Mine',
    }).value;
    expect(problems.map(({ message }) => /“(.*)”/.exec(message)[1])).toEqual(['BP_Mine', 'GE_Mine']);
  });

  test.each([
    ['grenade', 'CollisionComp'],
    ['projectile', 'CollisionComponent'],
  ])('the sphere of a %s is %s', (kind, name) => {
    expect(jsonOf('A.ProjectileBlueprint.json', 'json-objects', kind, { CollisionRadius: 7 })).toEqual({
      [name]: { SphereRadius: 7 },
    });
  });

  test.each([500, 0])('a homing acceleration of %i sets the flag that it needs', (HomingAccelerationMagnitude) => {
    expect(jsonOf('A.ProjectileBlueprint.json', 'json-objects', 'projectile', { HomingAccelerationMagnitude })).toEqual(
      {
        ProjectileMovement: { HomingAccelerationMagnitude, bIsHomingProjectile: HomingAccelerationMagnitude > 0 },
      },
    );
  });
});

test('JSON by object nests as the engine does, and lists what has no property', () => {
  const plan = planExport(
    workspaceWith({
      'Gun.json': asset('weapon-equip', { TPTriggerTag: 'A.B', TPTriggerSource: 'GameplayEvent' }),
      'Fan.json': asset('volley', { Count: 3 }, { unreal: { PatternVariable: 'My Volley' } }),
      'Bolt.json': asset('projectile', { SweepRadius: 4, Speed: 900, MaxRange: 50, CollisionRadius: 2 }),
      'arcbench.settings.json': { names: { projectile: { Speed: 'Shot Speed', CollisionRadius: 'Tip.SphereRadius' } } },
    }),
    'json-objects',
  );
  expect(Object.fromEntries(plan.value.files.map(({ name, text }) => [name, JSON.parse(text)]))).toEqual({
    'Gun.TPAbility.json': { AbilityTriggers: [{ TriggerTag: { TagName: 'A.B' }, TriggerSource: 'GameplayEvent' }] },
    'Fan.Ability.json': { 'My Volley': { Count: 3 } },
    'Bolt.Ability.json': { 'Shot Speed': 900 },
    'Bolt.ProjectileBlueprint.json': { Tip: { SphereRadius: 2 } },
    'Bolt.TargetingPreset.json': { SweepTask: { Radius: 4 } },
  });
  expect(plan.value.byHand).toEqual({ Bolt: ['MaxRange'] });
});

describe('an export of some assets', () => {
  const project = (FuseTime, notes = '') =>
    workspaceWith({
      'Frag.json': asset('grenade', { FuseTime }),
      'PvP.json': asset('grenade', {}, { parent: 'Frag' }),
      'Smoke.json': asset('grenade', { FuseTime: 1 }, { notes }),
      'Bat.json': asset('grabbable', { MassKg: 2 }),
    });

  test('has whole tables, since Unreal empties one first', () => {
    const workspace = project(2);
    const files = filesOf(planExport(workspace, 'datatable-json', [idOf(workspace, 'Smoke')]));
    expect([Object.keys(files).length, JSON.parse(files['grenade.json']).length]).toEqual([2, 3]);
  });

  test('leaves the others as they were in the baseline, and so the parent of a variant that waits', () => {
    const [before, after] = [[...project(2).values()], project(3, 'A note')];
    const [frag, variant] = [idOf(after, 'Frag'), idOf(after, 'PvP')];
    const baselineAfter = (...only) => filesAfterExport(before, after, planExport(after, 'json', only).value);
    expect(baselineAfter(frag)).toContain(before[0]);
    expect(baselineAfter(frag, variant)).toEqual([...after.values()]);
  });
});

test('a recorded drag is made again with its own hand, whatever drag is on stage, and fits the handle', async () => {
  await grabScenario.prepare();
  const { input } = stageOf(projectOf(starter), findEntry(projectOf(starter), 'Loot Test', 'scenario').value);
  const times = Array.from({ length: 60 }, (_, tick) => tick / 60);
  const track = (at) => times.map((t) => [t, ...at(t)]);
  const hand = {
    name: 'Bat',
    rotation: [0, 0, 0, 1],
    aims: track((t) => [40 * t, 60 * t, 400 + 50 * t]),
    eyes: track(() => [-150, 0, 450]),
  };
  const { drag } = recordingOf({ ...hand, points: hand.aims });
  const slow = {
    ...input,
    assets: { ...input.assets, 'grab-handle': { ...input.assets['grab-handle'], InterpolationSpeed: 6 } },
  };
  const { samples } = grabScenario.simulate(grabScenario.replay.withDrag(slow, drag)).trace;
  const recording = recordingOf({
    ...hand,
    points: [hand.aims[0], ...samples.filter(({ t }) => t > 0).map(({ t, position }) => [t, ...position])],
  });

  const field = grabHandleFields.InterpolationSpeed;
  const variable = {
    field,
    value: input.assets['grab-handle'].InterpolationSpeed,
    locations: [['assets', 'grab-handle', 'InterpolationSpeed']],
  };
  const { before, values, misfit } = fitTo(grabScenario, input, { recording, variables: [variable] });
  expect([before.rmsError > 2, values, misfit]).toEqual([true, [expect.closeTo(6, 1)], null]);
});

test.each(EXPORT_FORMATS)('no file of an asset that is left out of a %s export is a leftover', (format) => {
  const files = contentsOf(join(ROOT, 'presets'));
  const workspace = workspaceWith({
    ...files,
    'grenades/Plasma.json': files['grenades/Plasma.json'].replace(/"FuseTime": /, '$&-'),
  });
  const { isStillWanted } = planExport(workspace, format, [idOf(workspace, 'Frag')]).value;
  const names = [...Object.keys(filesOf(planExport(starter, format))), 'Gone.json'];
  expect(names.filter((name) => !isStillWanted(name))).toEqual(['Gone.json']);
});
