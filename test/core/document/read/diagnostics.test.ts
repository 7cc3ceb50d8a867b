import { expect, test, vi } from 'vitest';
import { projectOf } from '#core/document/project';
import { diagnosticsOf, printedForm } from '#core/document/read/diagnostics';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { weaponEquipKind } from '#core/kinds/weapon-equip/weapon-equip';
import { planExport } from '#core/unreal/export/export';
import { grenade, ROOT, readText, throwOf } from '../../../support/projects';
import { workspaceWith } from '../../../support/scratch';

function diagnose(files) {
  const project = projectOf(workspaceWith(files));
  return project.entries.flatMap((entry) => diagnosticsOf(project, entry)).map(printedForm);
}

test.each([
  ['text for a number', grenade({ FuseTime: '2.5' }), 'FuseTime', /number from 0 to 120 s, not "2.5"/],
  ['null for a number', grenade({ FuseTime: null }), 'FuseTime', /not null/],
  ['an overflowing number', '{"kind":"grenade","values":{"FuseTime":1e999}}', 'FuseTime', /not Infinity/],
  ['a speed past the limit', grenade({ ThrowForce: 200_001 }), 'ThrowForce', /200,000 cm\/s/],
  ['a fraction for a count', grenade({ MaxCount: 2.5 }), 'MaxCount', /whole number/],
  ['a list for the values', { kind: 'grenade', values: [] }, 'values', /Expected an object/],
  ['a misspelt kind', { kind: 'granade' }, 'kind', /Did you mean grenade/],
  ['a newer format', { ...grenade(), format: 4 }, 'format', /newer/],
  ['a format that is no number', { ...grenade(), format: '1' }, 'format', /must be a whole number from 1 to 3/],
  ['a missing comma', '{\n"kind": "grenade"\n"values": {}}', '', /comma is missing at line 3, column 1/],
  ['a cut-off file', '{"kind": "grenade", "values": {', '', /ends too early/],
  ['an empty file', '', '', /empty/],
  ['merge markers', '{\n<<<<<<< HEAD\n=======\n>>>>>>> main\n}', '', /Line 2 holds merge conflict/],
  ['endless nesting', '['.repeat(100_000), '', /limit of 64/],
  ['a box with a short size', { kind: 'level', boxes: [{}, { size: [1, 2] }] }, 'boxes[1].size', /three numbers/],
  ['a scenario with no type', { kind: 'scenario' }, 'type', /missing/],
  ['a scenario with no grenade', { kind: 'scenario', type: 'throw' }, 'assets.grenade', /needs a grenade/],
  [
    'an actions scenario with no grenade',
    { kind: 'scenario', type: 'actions' },
    'assets.grenade',
    /^An actions scenario needs a grenade/,
  ],
  ['a number for an enemy', throwOf('Frag', { setup: { enemy: 1 } }), 'enemy', /the name of an enemy/],
  ['a misspelt reference', throwOf('Frog'), 'assets.grenade', /no grenade named “Frog”. Did you mean Frag/],
  ['a reference of the wrong kind', throwOf('Frag', { level: 'Frag' }), 'level', /is a grenade, not a level/],
  ['a tick rate past the limit', throwOf('Frag', { setup: { tickRate: 5 } }), 'tickRate', /from 10 to 1,000/],
  [
    'a dummy with less than no health',
    throwOf('Frag', { setup: { dummies: [{ health: -1 }] } }),
    'dummies[0].health',
    /Health must be/,
  ],
  [
    'a target on no metric',
    throwOf('Frag', { expect: [{ metric: 'apex', max: 3 }] }),
    'expect[0].metric',
    /Did you mean apexHeight/,
  ],
  ['a target with no bound', throwOf('Frag', { expect: [{ metric: 'apexHeight' }] }), 'expect[0]', /needs a number/],
])('%s is one error, on that file and field', (_fault, body, field, message) => {
  expect(diagnose({ 'Frag.json': grenade(), 'sub/Odd.json': body })).toEqual([
    { severity: 'error', document: 'Odd', file: 'sub/Odd.json', field, message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['a misspelt key', grenade({ FuseTme: 3 }), 'FuseTme', /Did you mean FuseTime/],
  ['a key from JavaScript', '{"kind":"grenade","values":{"__proto__":1}}', '__proto__', /Unknown key/],
  ['a misspelt top-level key', { kind: 'grenade', valeus: {} }, 'valeus', /Did you mean values/],
  ['a repeated key', '{"kind":"grenade","values":{"FuseTime":1,"FuseTime":2}}', 'FuseTime', /more than once/],
  ['a partial object path', grenade({ BounceSound: 'S_Clink' }), 'BounceSound', /full object path/],
])('%s is one warning', (_fault, body, field, message) => {
  expect(diagnose({ 'Odd.json': body })).toMatchObject([
    { severity: 'warning', field, message: expect.stringMatching(message) },
  ]);
});

test('other JSON is left alone, and comments and trailing commas are fine', () => {
  expect(
    diagnose({ 'package.json': { name: 'x' }, 'list.json': [1], 'Frag.json': '// ours\n{"kind":"grenade",}' }),
  ).toEqual([]);
});

test('two documents of one name are an error on both, and on whatever names them', () => {
  const diagnostics = diagnose({ 'a/Frag.json': grenade(), 'b/Frag.json': grenade(), 'Test.json': throwOf('Frag') });
  expect(diagnostics.map(({ file }) => file)).toEqual(['a/Frag.json', 'b/Frag.json', 'Test.json']);
  expect(diagnostics[0].message).toContain('a/Frag.json and b/Frag.json');
});

const weaponNamed = (name, values) => ({
  kind: 'weapon-equip',
  values: { ...weaponEquipKind.fromName(name), ...values },
});

test('two weapons that give one class different defaults are a warning on both, from one check of them all', () => {
  const together = vi.spyOn(weaponEquipKind, 'checkTogether');
  const shared = { EquipAbilityClass: 'BP_Shared' };
  const files = { 'A.json': weaponNamed('A', shared), 'B.json': weaponNamed('B', shared), 'C.json': weaponNamed('C') };
  expect(diagnose(files)).toMatchObject([
    { severity: 'warning', document: 'A', field: 'EquipAbilityClass', message: expect.stringMatching(/^B gives/) },
    { severity: 'warning', document: 'B', field: 'EquipAbilityClass', message: expect.stringMatching(/^A gives/) },
  ]);
  expect(together).toHaveBeenCalledOnce();
  together.mockRestore();
});

test('a weapon with an error is not compared with others by the defaults that stand in for its values', () => {
  expect(
    diagnose({ 'AR.json': weaponNamed('AR'), 'B.json': weaponNamed('B', { EquipAbilityClass: 7 }) }),
  ).toMatchObject([{ severity: 'error', document: 'B' }]);
});

test('an export holds the known fields that are set, in the game’s shapes, and leaves out an asset with an error', () => {
  const values = { FuseTime: 2.5, BounceSound: null, ExplosionCueTag: 'A.B', StudioField: 1 };
  const { files } = planExport(
    workspaceWith({
      'Frag.json': grenade(values),
      'Bad.json': grenade({ FuseTime: -1 }),
      'Test.json': throwOf('Frag'),
    }),
    'json',
  ).value;
  expect(files.map(({ name, text }) => [name, JSON.parse(text)])).toEqual([
    ['Frag.json', { FuseTime: 2.5, BounceSound: 'None', ExplosionCueTag: { TagName: 'A.B' } }],
  ]);
});

test('a duplicate that still spawns its original’s actor is warned of, and the original is not', () => {
  const rifle = JSON.parse(readText(ROOT, 'presets/equipment/Rifle.json'));
  const project = projectOf(workspaceWith({ 'Rifle.json': rifle, 'Launcher.json': rifle }));
  expect(projectDiagnostics(project).map(printedForm)).toMatchObject([
    { severity: 'warning', document: 'Launcher', field: 'SpawnedActor', message: expect.stringContaining('Rifle') },
  ]);
});
