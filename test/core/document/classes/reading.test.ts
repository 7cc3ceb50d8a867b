import { describe, expect, test } from 'vitest';
import { LIMITS } from '#core/base/limits';
import { cellText, fillCells } from '#core/document/edit/cells';
import { checkName, renameDocument } from '#core/document/edit/documents';
import { removeValue, setValue } from '#core/document/edit/fields';
import { applyToParent, overridesOf, removeKeepingVariants, variantOf } from '#core/document/edit/variants';
import { withFile } from '#core/document/workspace';
import { parseEntry } from '#core/fields/values';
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
import { grenade, throwOf, variant } from '../../../support/projects';
import { sourceFile, workspaceWith } from '../../../support/scratch';

const workspace = workspaceWith(throwables());
const at = (name, key, within = workspace) => ({ id: entryNamed(within, name).id, path: ['values', key] });
const withOne = (property, value) =>
  workspaceWith({
    'C.json': classOf({ P: property }),
    'A.json': assetOf('C', value === undefined ? {} : { P: value }),
  });

describe('the catalog', () => {
  test('has a kind for each class, with a field for each member of a struct', () => {
    expect(problemsIn(workspace)).toEqual([]);
    expect(documentNamed(workspace, 'M67').values).toEqual({
      LaunchSpeed: 17,
      FuseFrames: 90,
      'Damage.Base': 200,
      'Damage.Radius': 8,
      Loot: M67.Loot,
    });
  });

  test('is not made again for an edit of an asset, nor for a new file', () => {
    const edited = withFile(setValue(workspace, at('M67', 'LaunchSpeed'), 18), 99, sourceFile('Frag.json', grenade()));
    expect(edited.catalog).toBe(workspace.catalog);
  });

  test('follows an edit of a class, which leaves the documents of other kinds as they were', () => {
    const { id, document } = entryNamed(workspace, 'Throwable');
    const edited = withFile(workspace, id, { ...document.file, text: document.file.text.replace('90', '30') });
    expect(documentNamed(edited, 'M67').values.FuseFrames).toBe(30);
    expect(documentNamed(edited, 'Range')).toBe(documentNamed(workspace, 'Range'));
    expect(withFile(edited, id, document.file).catalog).toBe(workspace.catalog);
  });
});

describe('a property', () => {
  test.each([
    [{ type: 'integer' }, 3, 1.5, 'P must be a whole number'],
    [{ type: 'number', min: 0 }, 3.4e38, -1, 'P must be a number at least 0'],
    [{ type: 'choice', options: ['Rare', 'Epic'] }, 'Epic', 'Epik', 'Did you mean Epic?'],
    [{ type: 'list', item: { type: 'integer' } }, [1, 2], [1, 'two'], 'P[1] must be a whole number'],
    [
      { type: 'list', item: { type: 'list', item: { type: 'boolean' } } },
      [[true], []],
      [[], [0]],
      'P[1][0] must be true',
    ],
    [{ type: 'map', item: { type: 'number' } }, { 'Crit Chance': 1 }, { a: [] }, 'P.a must be a number'],
    [{ type: 'list' }, [null, { a: 1 }], {}, 'P must be a list'],
    [{ type: 'curve' }, [[0, -5]], [[0]], 'P must be a list of up to'],
  ])('of %j takes %j and refuses %j', (property, good, bad, message) => {
    expect(problemsIn(withOne(property, good))).toEqual([]);
    expect(documentNamed(withOne(property, good), 'A').values.P).toEqual(good);
    expect(problemsIn(withOne(property, bad))).toEqual([expect.stringContaining(message)]);
  });

  test.each([
    ['m/s', '1800 cm/s', 18],
    ['ms', '1.5 s', 1500],
    ['rpm', '10 hz', 600],
    ['%', '*2', 20],
    ['g', '2 kg', 2000],
    ['frames', '12 frames', 12],
    ['id', '9007199254740991', 9007199254740991],
    ['m', '0.123456789012345', 0.123456789012345],
  ])('in %s reads %s as %d', (unit, text, value) => {
    expect(parseEntry(documentNamed(withOne({ type: 'number', unit }), 'A').fields.P, text, 10)).toEqual({
      ok: true,
      value,
    });
  });

  test.each([
    [{ type: 'json' }, 'text'],
    [{ type: 'json' }, { a: [0.10000000149011612, null] }],
    [{ type: 'list', item: { type: 'vector' } }, [{ X: 1, Y: 2, Z: 3 }]],
    [{ type: 'map', item: { type: 'tags' } }, { a: ['A.B'] }],
  ])('of %j shows %j in a cell as text that reads back the same', (property, value) => {
    const asset = entryNamed(withOne(property, value), 'A');
    const cell = { asset, key: 'P', field: asset.document.fields.P };
    expect(fillCells([[cell, cellText(cell)]]).value[0].value).toEqual(asset.document.values.P);
  });

  test('takes the default of its struct before its own', () => {
    const members = { A: { type: 'number', default: 1 }, B: { type: 'number', default: 2 } };
    const read = withOne({ type: 'struct', default: { B: 5 }, properties: members });
    expect(documentNamed(read, 'A').values).toEqual({ 'P.A': 1, 'P.B': 5 });
  });

  test('that is a map or JSON is set whole, with only the parts that differ rewritten', () => {
    const text = '{"kind":"asset","class":"C","values":{"P":{"b":1.0, /* mine */ "a":2.50}}}';
    const before = workspaceWith({ 'C.json': classOf({ P: { type: 'json' } }), 'A.json': text });
    const textAfter = (value) => documentNamed(setValue(before, at('A', 'P', before), value), 'A').file.text;
    expect(textAfter({ b: 1, a: 3 })).toBe(text.replace('2.50', '3'));
    expect(JSON.parse(textAfter({ a: null })).values.P).toEqual({ a: null });
  });

  test('may have any name, and keeps its place', () => {
    const names = ['Explosion Radius', '10', '2', '__proto__', 'constructor', 'a.b', 'x+y]'];
    const object = (each) => `{${names.map((name, index) => `${JSON.stringify(name)}:${each(index)}`)}}`;
    const before = workspaceWith({
      'C.json': `{"kind":"class","properties":${object(() => '{"type":"number"}')}}`,
      'A.json': '{"kind":"asset","class":"C","values":{}}',
    });
    const edited = names.reduce((so, name, index) => setValue(so, at('A', name, before), index + 1), before);
    const { fields, values, json } = documentNamed(edited, 'A');
    expect(problemsIn(edited)).toEqual([]);
    expect(Object.keys(fields).map((key) => [key, values[key]])).toEqual(names.map((name, index) => [name, index + 1]));
    expect(JSON.stringify(json.values)).toBe(object((index) => index + 1));
  });

  test('with a dot in its name is told from a member that reads the same', () => {
    const both = workspaceWith({
      'C.json': classOf({ 'a.b': { type: 'number' }, a: { type: 'struct', properties: { b: { type: 'number' } } } }),
      'A.json': assetOf('C', { 'a.b': 1, a: { b: 2 } }),
    });
    expect(documentNamed(both, 'A').values).toEqual({ '[a.b]': 1, 'a.b': 2 });
  });
});

describe('a variant', () => {
  test('inherits the members of a struct one by one, to any depth', () => {
    const deep = workspaceWith(
      throwables({ 'Far.json': assetOf('Throwable', { Damage: { Radius: 20 } }, { parent: 'PvP' }) }),
    );
    expect(documentNamed(deep, 'Far').flat.values).toEqual({ ...M67, Damage: { Base: 90, Radius: 20 } });
    expect(overridesOf(documentNamed(deep, 'Far'))).toEqual(['Damage.Radius']);
  });

  test('writes only the member that is set, and drops the struct with its last member', () => {
    const valuesAfter = (edited) => documentNamed(edited, 'PvP').json.values;
    expect(valuesAfter(setValue(workspace, at('PvP', 'Damage.Radius'), 5))).toEqual({
      Damage: { Base: 90, Radius: 5 },
    });
    expect(valuesAfter(removeValue(workspace, at('PvP', 'Damage.Base')))).toEqual({});
  });

  test('gives one member to its parent, and takes over all when the parent goes', () => {
    const applied = applyToParent(workspace, entryNamed(workspace, 'PvP'), ['Damage.Base']);
    expect(documentNamed(applied, 'M67').json.values.Damage).toEqual({ Base: 90, Radius: 8 });
    const orphan = documentNamed(removeKeepingVariants(workspace, [entryNamed(workspace, 'M67').id]), 'PvP');
    expect(orphan.json.values).toEqual({ ...M67, Damage: { Base: 90, Radius: 8 } });
  });

  test('that is new names its class', () => {
    expect(JSON.parse(variantOf(documentNamed(workspace, 'M67'), 'Copy').text)).toEqual(
      assetOf('Throwable', {}, { parent: 'M67' }),
    );
  });

  test('has no parent of another class or kind, though both fit one slot', () => {
    expect(problemsIn(workspaceWith(throwables({ 'Frag.json': variant('M67') })))).toEqual([
      expect.stringContaining('“M67” is a Throwable, not a grenade.'),
    ]);
  });
});

describe('a fault is an error that names its place', () => {
  const changed = (more) => throwables({ 'Throwable.json': { ...THROWABLE, ...more } });
  const mapping = (source) => changed({ preview: { FuseTime: source } });
  const nested = (depth) => (depth === 0 ? { type: 'number' } : { type: 'list', item: nested(depth - 1) });
  const many = Array.from({ length: LIMITS.properties + 1 }, (_, index) => [`P${index}`, { type: 'number' }]);
  const withProperty = (property) => changed({ properties: { ...THROWABLE.properties, P: property } });

  test.each([
    ['an unknown type', withProperty({ type: 'float' }), /Throwable properties.P.type: .*Did you mean number\?/],
    ['a bad default', withProperty({ type: 'integer', default: 0.5 }), /properties.P.default: The default of P must/],
    ['crossed limits', withProperty({ type: 'number', min: 2, max: 1 }), /properties.P.min: /],
    ['a choice of nothing', withProperty({ type: 'choice' }), /properties.P.options: /],
    ['too deep', withProperty(nested(20)), /properties.P(.item)+: .*limit of 16 levels/],
    ['too many', { 'C.json': classOf(Object.fromEntries(many)) }, /C properties: .*limit of 5,000/],
    ['no such kind', changed({ previewAs: 'grenad' }), /previewAs: .*Did you mean grenade\?/],
    ['no such field', changed({ preview: { Fuse: { value: 1 } } }), /preview.Fuse: .*Did you mean FuseTime\?/],
    ['a name of nothing', mapping({ formula: 'FuseFrame / 60' }), /preview.FuseTime: .*Did you mean FuseFrames\?/],
    ['a formula of itself', mapping({ formula: 'FuseTime + 1' }), /preview.FuseTime: .*no property “FuseTime”/],
    ['a whole struct', mapping({ from: 'Damage' }), /preview.FuseTime: .*such as Damage.Base/],
    ['a plain zero', mapping({ formula: 'FuseFrames / (2 - 2)' }), /Throwable preview.FuseTime: .*divides by zero/],
    [
      'an asset’s zero',
      { ...mapping({ formula: '1 / (FuseFrames - 90)' }), 'PvP.json': grenade() },
      /M67 FuseFrames: .*divides by zero/,
    ],
    ['code', mapping({ formula: 'process.exit(1)' }), /preview.FuseTime: .*is not a formula/],
    ['a long formula', mapping({ formula: '('.repeat(1e6) }), /preview.FuseTime: .*longer than 1000/],
    ['another quantity', mapping({ from: 'LaunchSpeed' }), /preview.FuseTime: .*m\/s, which does not convert/],
    ['two sources', mapping({ from: 'FuseFrames', value: 1 }), /preview.FuseTime: .*must be one of/],
    ['a missing class', { 'A.json': assetOf('Gone', { P: 1 }) }, /A class: There is no class named “Gone”/],
    ['a built-in name', { 'grenade.json': classOf({}) }, /grenade : A class cannot be named “grenade”/],
    [
      'a number for a struct',
      { 'Throwable.json': THROWABLE, 'A.json': assetOf('Throwable', { Damage: 5 }) },
      /A Damage: /,
    ],
    [
      'a circle',
      { 'C.json': classOf({}), 'A.json': assetOf('C', {}, { parent: 'A' }) },
      /A parent: A is its own parent/,
    ],
  ])('%s', (_name, files, message) => {
    const { 'Range.json': _scenario, ...documents } = files;
    expect(problemsIn(workspaceWith(documents)).filter((line) => line.startsWith('error'))).toEqual([
      expect.stringMatching(message),
    ]);
  });

  test('and the values of a property of an unknown type are kept', () => {
    expect(documentNamed(withOne({ type: 'blob' }, { a: [1] }), 'A').values.P).toEqual({ a: [1] });
  });

  test('and a scenario refuses an asset whose class has no preview', () => {
    const files = { 'C.json': classOf({}), 'A.json': assetOf('C'), 'S.json': throwOf('A') };
    expect(problemsIn(workspaceWith(files))).toEqual([
      expect.stringMatching(/S assets.grenade: .*C is not previewed as a grenade/),
    ]);
  });
});

describe('a class', () => {
  test.each(['Throwable', 'grenade'])('named %s is followed by its assets when it is renamed', (name) => {
    const before = workspaceWith({ [`${name}.json`]: THROWABLE, 'M67.json': assetOf(name, M67) });
    const renamed = renameDocument(before, entryNamed(before, name).id, 'Bomb');
    expect(problemsIn(renamed)).toEqual([]);
    expect(documentNamed(renamed, 'M67').json).toEqual(assetOf('Bomb', M67));
  });

  test('cannot be renamed to a built-in kind, though its name may differ from one only by case', () => {
    const { id } = entryNamed(workspace, 'Throwable');
    expect(['grenade', 'Grenade'].map((name) => checkName(workspace, name, id).ok)).toEqual([false, true]);
  });
});
