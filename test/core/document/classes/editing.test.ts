import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ITEM } from '#core/document/classes/property';
import { simulatedValues } from '#core/document/classes/simulated';
import { setMapping, setPreviewAs } from '#core/document/edit/classes';
import { renameDocument } from '#core/document/edit/documents';
import { setValue } from '#core/document/edit/fields';
import { startHistory } from '#core/document/edit/history';
import {
  addProperty,
  describeProperty,
  mappingsReading,
  moveProperty,
  removeProperty,
  renameProperty,
  retypeProperty,
} from '#core/document/edit/properties';
import { mergeFiles } from '#core/document/merge/merge';
import { findOutsideChanges, takeTheirs } from '#core/document/merge/outside-changes';
import { recover } from '#core/document/merge/recovery';
import { changesToSave, workspaceOf } from '#core/document/workspace';
import {
  assetOf,
  classOf,
  documentNamed,
  entryNamed,
  M67,
  problemsIn,
  THROWABLE,
  throwables,
} from '../../../support/classes';
import { newId, sourceFile, workspaceWith } from '../../../support/scratch';

const workspace = workspaceWith(throwables());
const { id } = entryNamed(workspace, 'Throwable');

/** The workspace of an edit that is accepted, and that leaves no problem behind. */
function after(result) {
  expect(result.error).toBeUndefined();
  expect(problemsIn(result.value)).toEqual([]);
  return result.value;
}
const jsonOf = (edited, name) => documentNamed(edited, name).json;
const simulated = (edited) => ['M67', 'PvP'].map((name) => simulatedValues(documentNamed(edited, name)));

describe('renaming a property', () => {
  test('is followed by assets, variants, mappings and formulas', () => {
    const edited = after(
      renameProperty(
        after(renameProperty(workspace, id, ['Damage'], 'The Blast')),
        id,
        ['FuseFrames'],
        'Fuse (frames)',
      ),
    );
    expect(jsonOf(edited, 'PvP').values).toEqual({ 'The Blast': { Base: 90 } });
    expect(jsonOf(edited, 'Throwable').preview).toMatchObject({
      FuseTime: { formula: '[Fuse (frames)] / 60' },
      BaseDamage: { from: 'The Blast.Base' },
    });
  });

  test('to any name changes no result, and renaming it back restores every byte', () => {
    const paths = [['LaunchSpeed'], ['FuseFrames'], ['Damage'], ['Damage', 'Base'], ['Loot', ITEM, 'Tier']];
    const names = fc.oneof(
      fc.constantFrom('7', '__proto__', 'Damage.Base', 'a]', 'm', 'e5'),
      fc.string({ minLength: 1 }).filter((name) => name.trim()),
    );
    fc.assert(
      fc.property(fc.constantFrom(...paths), names, (path, name) => {
        const edited = after(renameProperty(workspace, id, path, name));
        expect(simulated(edited)).toEqual(simulated(workspace));
        expect([...after(renameProperty(edited, id, path.with(-1, name), path.at(-1)))]).toEqual([...workspace]);
      }),
    );
  });

  test('reaches the items of a list, a struct’s default, and the record of a fit', () => {
    const properties = { ...THROWABLE.properties, Damage: { ...THROWABLE.properties.Damage, default: { Base: 5 } } };
    const fitted = { 'Damage.Base': { value: 200, to: 'Take', rmsError: 1 } };
    const before = workspaceWith(
      throwables({ 'Throwable.json': { ...THROWABLE, properties }, 'M67.json': assetOf('Throwable', M67, { fitted }) }),
    );
    const edited = after(
      renameProperty(
        after(renameProperty(before, id, ['Loot', ITEM, 'Odds'], 'Chance')),
        id,
        ['Damage', 'Base'],
        'Max',
      ),
    );
    expect(jsonOf(edited, 'M67')).toMatchObject({
      values: { Loot: [{ Tier: 'Rare', Chance: 1 }] },
      fitted: { 'Damage.Max': { value: 200 } },
    });
    expect(jsonOf(edited, 'Throwable').properties.Damage.default).toEqual({ Max: 5 });
  });

  test('is refused where it would put two values under one name', () => {
    expect(renameProperty(workspace, id, ['Loot'], 'Damage').error).toBe('Throwable already has Damage.');
    const stray = workspaceWith(throwables({ 'M67.json': assetOf('Throwable', { ...M67, Speed: 3 }) }));
    expect(renameProperty(stray, id, ['LaunchSpeed'], 'Speed').error).toMatch(/under “Speed” in M67/);
  });
});

test('removing a property removes its values and the mappings that read it', () => {
  expect(mappingsReading(documentNamed(workspace, 'M67').kind, ['Damage'])).toEqual([
    'BaseDamage',
    'DamageOuterRadius',
  ]);
  const edited = after(removeProperty(after(removeProperty(workspace, id, ['Damage', 'Base'])), id, ['FuseFrames']));
  expect([jsonOf(edited, 'M67').values.Damage, jsonOf(edited, 'PvP').values]).toEqual([{ Radius: 8 }, {}]);
  expect(Object.keys(jsonOf(edited, 'Throwable').preview)).toEqual(['ThrowForce', 'DamageOuterRadius']);
});

test('removing a member of a list’s items leaves the items', () => {
  const edited = after(
    removeProperty(after(removeProperty(workspace, id, ['Loot', ITEM, 'Odds'])), id, ['Loot', ITEM, 'Tier']),
  );
  expect(jsonOf(edited, 'M67').values.Loot).toEqual([{}]);
});

test('a property is added last, can be moved, and is refused if it is unsound', () => {
  const added = after(addProperty(workspace, id, ['Damage', '10'], { type: 'boolean', default: true }));
  const keysIn = (edited) => Object.keys(documentNamed(edited, 'M67').fields);
  expect(keysIn(added)).toEqual(['LaunchSpeed', 'FuseFrames', 'Damage.Base', 'Damage.Radius', 'Damage.10', 'Loot']);
  expect(keysIn(after(moveProperty(added, id, ['Loot'], 0)))[0]).toBe('Loot');
  expect(addProperty(workspace, id, ['P'], { type: 'integer', default: 0.5 }).error).toMatch(/whole number/);
  expect(addProperty(workspace, id, ['Loot', 'P'], { type: 'text' }).error).toBe('Loot is not a struct.');
});

test('a new property does not take the place of another in a mapping', () => {
  const before = workspaceWith({
    'C.json': classOf(
      { 'a.b': { type: 'number', default: 7 }, a: { type: 'struct' } },
      { previewAs: 'grenade', preview: { ThrowForce: { from: 'a.b' } } },
    ),
    'A.json': assetOf('C'),
  });
  expect(
    simulatedValues(documentNamed(after(addProperty(before, 0, ['a', 'b'], { type: 'number' })), 'A')).ThrowForce,
  ).toBe(7);
});

test('a new unit changes what the numbers mean, and is refused where a mapping cannot convert it', () => {
  const edited = after(describeProperty(workspace, id, ['LaunchSpeed'], { unit: 'cm/s', min: undefined }));
  expect([jsonOf(edited, 'M67').values.LaunchSpeed, simulated(edited)[0].ThrowForce]).toEqual([17, 17]);
  expect(describeProperty(workspace, id, ['LaunchSpeed'], { unit: 'kg' }).error).toMatch(/does not convert/);
});

describe('giving a property another type', () => {
  const retyped = (type, values, to) => {
    const assets = values.map((P, index) => [`A${index}.json`, assetOf('C', { P })]);
    const result = retypeProperty(
      workspaceWith({ 'C.json': classOf({ P: { type } }), ...Object.fromEntries(assets) }),
      0,
      ['P'],
      { type: to },
    );
    return result.ok ? values.map((_, index) => jsonOf(after(result), `A${index}`).values.P) : result.error;
  };

  test.each([
    ['text', ['12', '0.5'], 'number', [12, 0.5]],
    ['number', [12], 'text', ['12']],
    ['boolean', [true, false], 'integer', [1, 0]],
    ['text', ['Rare', 'Epic'], 'choice', ['Rare', 'Epic']],
    ['number', [3], 'list', [[3]]],
    ['json', [{ X: 1, Y: 2, Z: 3 }], 'vector', [{ X: 1, Y: 2, Z: 3 }]],
    ['json', [{ A: 1 }, { B: 'b' }], 'struct', [{ A: 1 }, { B: 'b' }]],
    ['vector', [{ X: 1, Y: 2, Z: 3 }], 'json', [{ X: 1, Y: 2, Z: 3 }]],
  ])('converts %s %j to %s', (type, values, to, expected) => {
    expect(retyped(type, values, to)).toEqual(expected);
  });

  test.each([
    ['number', [1, 1.5], 'integer', '1.5 in A1'],
    ['text', ['fast'], 'number', '"fast" in A0'],
    ['json', [{ X: 1, Y: 2, Z: 3, W: 4 }], 'vector', 'in A0'],
  ])('is refused where %s %j would lose something as %s', (type, values, to, cause) => {
    expect(retyped(type, values, to)).toContain(cause);
  });

  test('leaves a variant with the members that it inherited, and removes the mappings that no longer fit', () => {
    const edited = after(retypeProperty(workspace, id, ['Damage'], { type: 'json' }));
    expect(jsonOf(edited, 'PvP').values.Damage).toEqual({ Base: 90, Radius: 8 });
    expect(Object.keys(jsonOf(edited, 'Throwable').preview)).toEqual(['ThrowForce', 'FuseTime']);
  });
});

test('a mapping is replaced whole, removed, or refused with its cause', () => {
  expect(jsonOf(after(setMapping(workspace, id, 'FuseTime', { value: 3 })), 'Throwable').preview.FuseTime).toEqual({
    value: 3,
  });
  expect(simulated(after(setMapping(workspace, id, 'ThrowForce', undefined)))[0].ThrowForce).toBe(0);
  expect(setMapping(workspace, id, 'FuseTime', { formula: 'Nothing * 2' }).error).toMatch(/no property “Nothing”/);
});

test('another preview keeps the mappings that its kind has too', () => {
  const before = workspaceWith({
    'C.json': { ...THROWABLE, preview: { ...THROWABLE.preview, MaxSpeed: { from: 'LaunchSpeed' } } },
  });
  expect(jsonOf(after(setPreviewAs(before, 0, 'projectile')), 'C').preview).toEqual({
    MaxSpeed: { from: 'LaunchSpeed' },
  });
  expect(jsonOf(after(setPreviewAs(before, 0, null)), 'C')).toEqual(classOf(THROWABLE.properties));
  expect(setPreviewAs(before, 0, 'C').ok).toBe(false);
});

describe('a merge', () => {
  function merged(versions, catalog = workspace.catalog) {
    const { file, clashes } = mergeFiles(...versions.map((body) => sourceFile('X.json', body)), catalog);
    return { json: JSON.parse(file.text), clashes: clashes.map(({ path }) => path.join('.')) };
  }
  const assets = (...values) => values.map((one) => assetOf('Throwable', { ...M67, ...one }));

  test('goes member by member in a struct, and takes a list whole', () => {
    expect(
      merged(
        assets({}, { Damage: { Base: 1, Radius: 8 }, Loot: [] }, { Damage: { Base: 200, Radius: 2 }, Loot: [{}] }),
      ),
    ).toEqual({
      json: assets({ Damage: { Base: 1, Radius: 2 }, Loot: [] })[0],
      clashes: ['values.Loot'],
    });
  });

  test('keeps an edit of an asset whose class was renamed meanwhile, or is not there', () => {
    const versions = [...assets({}, { LaunchSpeed: 3 }), assetOf('Bomb', { ...M67, FuseFrames: 1 })];
    for (const { catalog } of [workspace, workspaceOf([])])
      expect(merged(versions, catalog)).toEqual({
        json: assetOf('Bomb', { ...M67, LaunchSpeed: 3, FuseFrames: 1 }),
        clashes: [],
      });
  });

  test('of a class keeps my order and their new property, and never mixes two mappings of one field', () => {
    const { Loot, ...others } = THROWABLE.properties;
    const version = (properties, ThrowForce) => ({ ...THROWABLE, properties, preview: { ThrowForce } });
    const { json, clashes } = merged([
      version(THROWABLE.properties, { from: 'LaunchSpeed' }),
      version({ Loot, ...others }, { value: 5 }),
      version({ ...THROWABLE.properties, New: { type: 'text' } }, { formula: '2' }),
    ]);
    expect(Object.keys(json.properties)).toEqual(['Loot', ...Object.keys(others), 'New']);
    expect([json.preview, clashes]).toEqual([{ ThrowForce: { value: 5 } }, ['preview.ThrowForce']]);
  });
});

test('unsaved edits survive a colleague’s rename of the class', () => {
  const m67 = entryNamed(workspace, 'M67').id;
  const edited = setValue(workspace, { id: m67, path: ['values', 'Damage.Base'] }, 5);
  const session = { saved: workspace, history: startHistory(edited) };
  const changes = findOutsideChanges(session, [...renameDocument(workspace, id, 'Bomb').values()], newId);
  const { present } = takeTheirs(session, changes).history;
  expect(problemsIn(present)).toEqual([]);
  expect(jsonOf(present, 'M67')).toMatchObject({ class: 'Bomb', values: { Damage: { Base: 5, Radius: 8 } } });
});

test('a rename of a property is recovered whole after a crash', () => {
  const edited = after(renameProperty(workspace, id, ['Damage'], 'Blast'));
  const { history } = recover(
    { saved: workspace, history: startHistory(workspace) },
    changesToSave(workspace, edited),
    newId,
  );
  expect(documentNamed(history.present, 'PvP').values).toMatchObject({ 'Blast.Base': 90, 'Blast.Radius': 8 });
});

test('a struct that becomes JSON keeps its members’ defaults, in the class and in each asset', () => {
  const members = { A: { type: 'number', default: 1 }, B: { type: 'number', default: 2 }, C: { type: 'number' } };
  const start = workspaceWith({
    'K.json': classOf({ S: { type: 'struct', properties: members, default: { B: 3 } } }),
    'Some.json': assetOf('K', { S: { A: 9 } }),
  });
  const edited = after(retypeProperty(start, entryNamed(start, 'K').id, ['S'], { type: 'json' }));
  expect([jsonOf(edited, 'K').properties.S.default, jsonOf(edited, 'Some').values.S]).toEqual([
    { A: 1, B: 3 },
    { A: 9, B: 3 },
  ]);
});
