import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changedValues } from '#core/analysis/differences';
import { findVariable, locationsOf } from '#core/analysis/variables';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { copyOf, newFile, renameDocument } from '#core/document/edit/documents';
import { setValue, setValues } from '#core/document/edit/fields';
import { removeListItem } from '#core/document/edit/lists';
import {
  applyToParent,
  changesToParent,
  possibleParents,
  removeKeepingVariants,
  withoutNeedlessOverrides,
} from '#core/document/edit/variants';
import { mergeFiles } from '#core/document/merge/merge';
import { entryOf, hasRole, projectOf } from '#core/document/project';
import { EXPORT_FORMATS } from '#core/document/settings';
import { slotFor, stageOf } from '#core/document/stage/stage';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { idsAfter, workspaceOf } from '#core/document/workspace';
import { grenadeKind } from '#core/kinds/grenade/grenade';
import { planExport } from '#core/unreal/export/export';
import { applyRows } from '#core/unreal/import/apply-rows';
import { matchSheet } from '#core/unreal/import/mapping';
import { planRows } from '#core/unreal/import/plan-rows';
import { readSheets } from '#core/unreal/import/read-sheets';
import { readProjectFiles } from '../../../../electron/host/read-project';
import { grenade, ROOT, throwOf, variant } from '../../../support/projects';
import { NO_SETTINGS } from '../../../support/scratch';

const filesOf = (documents) => Object.entries(documents).map(([name, json]) => newFile(`${name}.json`, json));
const workspaceWith = (documents) => workspaceOf(filesOf(documents));
const named = (workspace, name) => projectOf(workspace).byName.get(name)[0];
const jsonOf = (workspace, name) => named(workspace, name).document.json;
const placeOf = (workspace, name, ...path) => ({ id: named(workspace, name).id, path: ['values', ...path] });
const messagesIn = (workspace) =>
  projectDiagnostics(projectOf(workspace)).map(
    ({ severity, entry, message }) => `${severity} ${entry.document.name}: ${message}`,
  );

const FAMILY = {
  Frag: grenade({ BaseDamage: 120, FuseTime: 2 }),
  PvP: variant('Frag', { BaseDamage: 90 }),
  Ranked: variant('PvP', { MaxCount: 2 }),
};
const family = workspaceWith(FAMILY);

describe('any chain of variants', async () => {
  const presets = await readProjectFiles(join(ROOT, 'presets'));
  const starter = projectOf(workspaceOf(presets));
  await Promise.all(BUILT_IN.scenarioTypes.map((type) => type.prepare?.()));

  /** Stored values: those of the presets, which have lists and structs, and numbers across their sliders. */
  function valuesOf({ id, fields }) {
    const stored = starter.entries
      .filter(({ document }) => document.kind?.id === id)
      .map(({ document }) => document.json.values);
    const choices = Object.entries(fields).flatMap(([key, field]) => {
      const [low, high] = field.type === 'number' ? field.slider : [];
      const numbers =
        low === undefined
          ? []
          : [0.25, 0.5].map((share) =>
              field.integer ? Math.round(low + share * (high - low)) : low + share * (high - low),
            );
      const known = [...stored.flatMap((values) => (key in values ? [values[key]] : [])), ...numbers];
      return known.length > 0 ? [[key, fc.constantFrom(...known)]] : [];
    });
    return fc.record(Object.fromEntries(choices), { requiredKeys: [] });
  }

  test.each(BUILT_IN.kinds)('of a $id simulates and exports as its flattened copy does', (kind) => {
    const [sample] = starter.entries.filter(({ document }) => document.kind === kind);
    const scenario = starter.entries
      .filter(hasRole('scenario'))
      .find(({ document }) => slotFor(document, sample.document));
    function outcomeOf(documents) {
      const workspace = workspaceOf([...presets, ...filesOf(documents)]);
      const leaf = named(workspace, 'Leaf');
      const { input } = stageOf(projectOf(workspace), scenario, { [slotFor(scenario.document, leaf.document)]: leaf });
      return scenario.document.type.simulate(input);
    }
    const exportsOf = (documents) =>
      EXPORT_FORMATS.map((format) =>
        planExport(workspaceWith(documents), format).value.files.map(({ name, text }) => [name, text]),
      );

    fc.assert(
      fc.property(fc.array(valuesOf(kind), { minLength: 2, maxLength: 5 }), (chain) => {
        const nameAt = (depth) => (depth === chain.length - 1 ? 'Leaf' : `Link ${depth}`);
        const documentsOf = (at) =>
          Object.fromEntries(chain.map((_, depth) => [nameAt(depth), { format: 2, kind: kind.id, ...at(depth) }]));
        const linked = documentsOf((depth) => ({
          values: chain[depth],
          ...(depth > 0 && { parent: nameAt(depth - 1) }),
        }));
        const flat = documentsOf((depth) => ({ values: Object.assign({}, ...chain.slice(0, depth + 1)) }));
        expect(exportsOf(linked)).toEqual(exportsOf(flat));
        expect(outcomeOf(linked)).toEqual(outcomeOf(flat));
      }),
      { numRuns: 8 },
    );
  });
});

describe('inheritance', () => {
  test('passes on values, and not links, notes or columns', () => {
    const Frag = { ...FAMILY.Frag, notes: 'Old', extra: { Price: 3 }, unreal: { GrenadeData: '/Game/Frag' } };
    const { values, notes, extra, links } = named(workspaceWith({ ...FAMILY, Frag }), 'Ranked').document;
    expect([values.BaseDamage, values.FuseTime, values.MaxCount, notes, extra]).toEqual([90, 2, 2, '', {}]);
    expect(Object.values(links).join('')).toBe('');
  });

  test('keeps a variant the same object until it or an ancestor changes', () => {
    const before = workspaceWith({ ...FAMILY, Smoke: grenade() });
    const after = (name) => named(setValue(before, placeOf(before, name, 'FuseTime'), 9), 'Ranked').document;
    expect(after('Smoke')).toBe(named(before, 'Ranked').document);
    expect(after('Frag').values.FuseTime).toBe(9);
  });

  test('follows a chain of 5,000', () => {
    const links = Array.from({ length: 5000 }, (_, depth) => [
      `V${depth}`,
      variant(depth === 4999 ? 'Frag' : `V${depth + 1}`),
    ]);
    expect(
      entryOf(workspaceWith({ ...Object.fromEntries(links), Frag: FAMILY.Frag }), 0).document.values.FuseTime,
    ).toBe(2);
  });

  test('finds a mesh from the folder of the file that names it', () => {
    const Bust = { kind: 'grabbable', values: { Shape: 'Mesh', MeshFile: 'bust.glb' } };
    const workspace = workspaceWith({ 'art/Bust': Bust, 'loot/Heavy': variant('Bust', {}, 'grabbable') });
    expect(named(workspace, 'Heavy').document.values.MeshFile).toBe('../art/bust.glb');
    expect(jsonOf(removeKeepingVariants(workspace, [0]), 'Heavy').values.MeshFile).toBe('../art/bust.glb');
  });

  test.each([
    [
      'a missing parent',
      { A: variant('Frog'), Frag: grenade() },
      /^error A: A cannot inherit .* no grenade named “Frog”.*Frag/,
    ],
    [
      'a parent of another kind',
      { A: variant('Bolt'), Bolt: { kind: 'projectile' } },
      /^error A: A cannot .* “Bolt” is a projectile/,
    ],
    ['itself', { A: variant('A') }, /^error A: A is its own parent/],
    ['a cycle', { A: variant('B'), B: variant('C'), C: variant('A') }, /^error A: A, B and C are each other’s parents/],
    ['an ancestor in a cycle', { A: variant('B'), B: variant('B') }, /^error A: Its parent B has an error/],
    [
      'a bad inherited value',
      { A: variant('B'), B: grenade({ FuseTime: -1 }) },
      /^error A: Fuse Time comes from its parent B/,
    ],
    ['a parent that is no name', { A: variant(7) }, /^error A: The parent must be the name/],
    ['a parent in format 1', { A: { ...variant('B'), format: 1 }, B: grenade() }, /^warning A: .*set “format” to 3/],
  ])('names %s', (_fault, documents, message) => expect(messagesIn(workspaceWith(documents))[0]).toMatch(message));

  test('is not troubled by a bad value that the variant overrides', () => {
    const workspace = workspaceWith({ A: variant('B', { FuseTime: 1 }), B: grenade({ FuseTime: -1 }) });
    expect(planExport(workspace, 'json').value.files.map(({ name }) => name)).toEqual(['A.json']);
  });
});

describe('an edit', () => {
  test('of an inherited list overrides the whole list, and writes only the variant', () => {
    const Parts = [{ Size: [1, 2, 3] }, { Size: [4, 5, 6] }];
    const before = workspaceWith({
      Bat: { kind: 'grabbable', values: { Shape: 'Compound', Parts } },
      Club: variant('Bat', {}, 'grabbable'),
    });
    const edited = setValue(before, placeOf(before, 'Club', 'Parts', 1, 'Size'), [7, 8, 9]);
    expect(jsonOf(edited, 'Club').values).toEqual({ Parts: [Parts[0], { Size: [7, 8, 9] }] });
    expect(edited.get(0)).toBe(before.get(0));
    expect(jsonOf(removeListItem(before, placeOf(before, 'Club', 'Parts', 0)), 'Club').values).toEqual({
      Parts: [Parts[1]],
    });
  });

  test('of many makes no override where the parent gets the same value', () => {
    const scaled = ['Frag', 'PvP', 'Ranked'].map((name) => ({
      ...placeOf(family, name, 'BaseDamage'),
      value: named(family, name).document.values.BaseDamage / 2,
    }));
    const after = setValues(family, withoutNeedlessOverrides(family, scaled));
    expect(['Frag', 'PvP', 'Ranked'].map((name) => named(after, name).document.values.BaseDamage)).toEqual([
      60, 45, 45,
    ]);
    expect(jsonOf(after, 'Ranked')).toEqual(FAMILY.Ranked);
  });

  test('leaves the format alone, and a field works in a file of any format', () => {
    const before = workspaceWith({ Lob: throwOf('Frag', { setup: { dummies: [{}] } }) });
    const { json, values } = entryOf(
      setValue(before, { id: 0, path: ['setup', 'dummies', 0, 'enemy'] }, 'Brute'),
      0,
    ).document;
    expect([json.format, values.dummies[0].enemy]).toEqual([1, 'Brute']);
  });

  test.each([
    [1, 3],
    [2, 2],
    [undefined, undefined],
  ])('that gives a file of format %s a parent leaves it at format %s', (format, expected) => {
    const before = workspaceWith({
      Frag: grenade({ FuseTime: 1 }),
      Heavy: { ...(format && { format }), kind: 'grenade' },
    });
    const after = setValues(before, changesToParent(named(before, 'Heavy'), named(before, 'Frag').document, false));
    expect([jsonOf(after, 'Heavy').format, named(after, 'Heavy').document.values.FuseTime]).toEqual([expected, 1]);
  });

  test('gives a copy the current format, unless a key of the user’s own would then name a parent', () => {
    const formatOfCopy = (json) => JSON.parse(copyOf(newFile('A.json', json), 'B').text).format;
    expect([grenade(), { ...grenade(), parent: 'Ours' }].map(formatOfCopy)).toEqual([3, 1]);
  });

  test('renames a parent in its variants', () => {
    expect(jsonOf(renameDocument(family, 0, 'Grenade'), 'PvP').parent).toBe('Grenade');
  });

  test('applies an override to the parent, and the variant then follows', () => {
    const after = applyToParent(family, named(family, 'PvP'), ['BaseDamage']);
    expect([jsonOf(after, 'Frag').values, jsonOf(after, 'PvP').values]).toEqual([{ BaseDamage: 90, FuseTime: 2 }, {}]);
  });

  test('deletes a parent, and no value of a variant changes', () => {
    const after = removeKeepingVariants(family, [named(family, 'PvP').id]);
    expect(jsonOf(after, 'Ranked')).toEqual(variant('Frag', { MaxCount: 2, BaseDamage: 90 }));
  });

  test('detaches with every value, and attaches a copy with only those that differ', () => {
    const detached = setValues(family, changesToParent(named(family, 'PvP'), null, true));
    expect(jsonOf(detached, 'PvP')).toEqual({
      format: FAMILY.PvP.format,
      kind: 'grenade',
      values: { BaseDamage: 90, FuseTime: 2 },
    });
    const attached = setValues(
      detached,
      changesToParent(named(detached, 'PvP'), named(detached, 'Frag').document, false),
    );
    expect(jsonOf(attached, 'PvP')).toEqual(FAMILY.PvP);
  });

  test('cannot choose a descendant as the parent', () => {
    expect(possibleParents(projectOf(family), named(family, 'PvP')).map(({ document }) => document.name)).toEqual([
      'Frag',
    ]);
  });

  test('of the parent here merges with one of an override elsewhere', () => {
    const [base, mine, theirs] = [
      FAMILY.PvP,
      variant('Smoke', { BaseDamage: 90 }),
      variant('Frag', { BaseDamage: 80 }),
    ].map((json) => newFile('PvP.json', json));
    const { file, clashes } = mergeFiles(base, mine, theirs, BUILT_IN);
    expect([JSON.parse(file.text), clashes]).toEqual([variant('Smoke', { BaseDamage: 80 }), []]);
  });
});

describe('an import', () => {
  function imported(text, keepsExtra = false) {
    const [sheet] = readSheets({ name: 't.csv', text }, NO_SETTINGS).value;
    const plans = planRows(family, [matchSheet(sheet, { kind: grenadeKind }, NO_SETTINGS)], keepsExtra);
    return applyRows(family, plans, idsAfter(family));
  }

  test.each([
    ['makes no override of an inherited value', 'PvP,90,2', { BaseDamage: 90 }],
    ['makes none where the parent changes to it', 'PvP,90,4\nFrag,120,4', { BaseDamage: 90 }],
    ['makes one where the parent moves away', 'PvP,90,2\nFrag,120,4', { BaseDamage: 90, FuseTime: 2 }],
    ['drops one that is no longer needed', 'PvP,120,2', {}],
  ])('%s', (_rule, rows, values) =>
    expect(jsonOf(imported(`Name,BaseDamage,FuseTime\n${rows}`), 'PvP').values).toEqual(values),
  );

  test('keeps other columns as they were meant', () => {
    const after = imported('Name;FuseTime;Price;Code;Tier;__proto__\nFrag;2,5;1,5;007;=Rare;x', true);
    expect(Object.entries(jsonOf(after, 'Frag').extra)).toEqual([
      ['Price', 1.5],
      ['Code', '007'],
      ['Tier', '=Rare'],
      ['__proto__', 'x'],
    ]);
  });
});

test('a field of a parent is varied in a scenario of its variant, unless that is overridden on the way', () => {
  const workspace = workspaceWith({ ...FAMILY, Lob: throwOf('Ranked') });
  const stage = stageOf(projectOf(workspace), named(workspace, 'Lob'));
  const [fuse, damage, nearer] = ['Frag.FuseTime', 'Frag.BaseDamage', 'PvP.FuseTime'].map(
    (name) => findVariable(projectOf(workspace), name).value,
  );
  expect(locationsOf(stage, fuse)).toEqual([['assets', 'grenade', 'FuseTime']]);
  expect([locationsOf(stage, damage), locationsOf(stage, fuse, [nearer])]).toEqual([[], []]);
});

test('a difference says which ancestor it comes from, and a new asset gives its values', () => {
  const after = setValue(family, placeOf(family, 'Frag', 'FuseTime'), 3);
  const says = (before, name) =>
    changedValues(before, named(after, name).document).map((difference) => difference.says);
  expect(says(named(family, 'Ranked').document, 'Ranked')).toEqual(['Fuse Time 2 s to 3 s, from Frag']);
  expect(says(undefined, 'PvP')).toEqual(['is new', 'Variant of Frag', 'Base Damage 90 hp']);
});
