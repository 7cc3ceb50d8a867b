import { join } from 'node:path';
import Ajv from 'ajv';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { hasRole, projectOf } from '#core/document/project';
import { documentSchema } from '#core/document/read/json-schema';
import { SETTINGS_PATH, settingsOf } from '#core/document/settings';
import { workspaceOf } from '#core/document/workspace';
import { gameKinds } from '#core/kinds/catalog';
import { grenadeKind } from '#core/kinds/grenade/grenade';
import { tableValueOf } from '#core/unreal/export/data-table';
import { planExport } from '#core/unreal/export/export';
import { applyRows } from '#core/unreal/import/apply-rows';
import { likelyKinds, matchSheet, rememberChoices } from '#core/unreal/import/mapping';
import { outcomeOf, planRows } from '#core/unreal/import/plan-rows';
import { readSheets } from '#core/unreal/import/read-sheets';
import { suggestMatches } from '#core/unreal/import/suggestions';
import { columnsOf, rowNameOf } from '#core/unreal/names';
import { readProjectFiles } from '../../../electron/host/read-project';
import { grenade, ROOT } from '../../support/projects';
import { NO_SETTINGS, newId, workspaceWith } from '../../support/scratch';

const presets = workspaceOf(await readProjectFiles(join(ROOT, 'presets')));
const assetsIn = (workspace) =>
  projectOf(workspace)
    .entries.filter(hasRole('asset'))
    .map(({ document }) => document);
const filesOf = (workspace, format) =>
  Object.fromEntries(planExport(workspace, format).value.files.map(({ name, text }) => [name, text]));

function imported(text, { into = workspaceWith({}), name = 't.csv', kind = grenadeKind, map = [] } = {}) {
  const settings = settingsOf(into).value;
  const read = readSheets({ name, text: text.replace('\ufeff', '') }, settings);
  if (!read.ok) return read;
  const [sheet] = read.value;
  const plans = planRows(into, [matchSheet(sheet, { kind, chosen: new Map(map) }, settings)]);
  const workspace = applyRows(into, plans, newId);
  const values = Object.fromEntries(assetsIn(workspace).map((asset) => [asset.name, asset.json.values]));
  return {
    sheet,
    plans,
    workspace,
    values,
    faults: plans.flatMap(({ where, faults }) => faults.map((fault) => `${where}: ${fault}`)),
  };
}

describe.each(gameKinds(BUILT_IN))('the $id presets', (kind) => {
  const exportable = (asset) =>
    Object.fromEntries(columnsOf(kind, NO_SETTINGS).map((column) => [column.key, tableValueOf(asset, column)]));
  const ours = assetsIn(presets).filter((asset) => asset.kind === kind);

  test.each(['csv', 'json'])('survive a %s table, and are known by its columns', (extension) => {
    const name = `${kind.id}.${extension}`;
    const { workspace, sheet, faults } = imported(filesOf(presets, `datatable-${extension}`)[name], { name, kind });
    expect(faults).toEqual([]);
    // A weapon has every field of a volley and of a projectile.
    expect(likelyKinds(sheet, NO_SETTINGS).filter((likely) => likely === kind || likely.id !== 'weapon')).toEqual([
      kind,
    ]);
    const byRow = (assets) => Object.fromEntries(assets.map((asset) => [rowNameOf(asset.name), exportable(asset)]));
    expect(byRow(assetsIn(workspace))).toEqual(byRow(ours));
  });

  test.each(['csv', 'json'])('are unchanged by their own %s table, however little they set', (extension) => {
    const name = `${kind.id}.${extension}`;
    const bare = workspaceWith({
      'Bare.json': { kind: kind.id, values: {} },
      'Child.json': { format: 2, kind: kind.id, parent: 'Bare', values: {} },
    });
    for (const into of [presets, bare]) {
      const { plans } = imported(filesOf(into, `datatable-${extension}`)[name], { into, name, kind });
      expect(new Set(plans.map(outcomeOf))).toEqual(new Set(['unchanged']));
    }
  });

  test('are unchanged by their own plain JSON', () => {
    const files = filesOf(presets, 'json');
    for (const { name } of ours) {
      expect(imported(files[`${name}.json`], { into: presets, name: `${name}.json`, kind }).workspace).toBe(presets);
    }
  });

  test('have a row struct with a member for each column, and links for each owner', () => {
    const files = filesOf(presets, 'datatable-csv');
    const header = files[`Arcbench${kind.label.replaceAll(' ', '')}Row.h`];
    const members = [...header.matchAll(/UPROPERTY.*\n\t\S+ (\w+)/g)].map(([, name]) => name);
    expect(['---', ...members]).toEqual(Papa.parse(files[`${kind.id}.csv`]).data[0]);
    for (const { unreal } of Object.values(kind.fields)) if (unreal) expect(kind.links).toHaveProperty(unreal.object);
  });
});

describe('an export', () => {
  test('of a table fills in defaults and lists the guesses, where the others send only what is set', () => {
    const workspace = workspaceWith({ 'Frag.json': grenade({ FuseTime: 3 }) });
    const [{ keys, sent }] = planExport(workspace, 'datatable-json').value.guesses;
    expect(sent).toBe(true);
    // A default from the source documents is no more the team's than one that we assumed.
    expect(keys).toEqual(
      expect.arrayContaining(['CollisionRadius', 'ProjectileClass', 'BaseDamage', 'ThrowArcUpBias']),
    );
    for (const key of ['FuseTime', 'ProjectileGravityScale']) expect(keys).not.toContain(key);
    expect(JSON.parse(filesOf(workspace, 'datatable-json')['grenade.json'])).toMatchObject([
      { Name: 'Frag', FuseTime: 3, CollisionRadius: 5 },
    ]);
    expect(JSON.parse(filesOf(workspace, 'unreal-python')['arcbench_sync.json']).assets[0].values).toEqual({
      FuseTime: 3,
    });
  });

  test('refuses the row names that Unreal would', () => {
    const workspace = workspaceWith({
      'A B.json': grenade(),
      'ab.json': grenade(),
      'None.json': grenade(),
      'Ok.json': grenade(),
    });
    const { assets, problems, withheld } = planExport(workspace, 'datatable-csv').value;
    expect([assets, withheld]).toEqual([[], ['grenade.csv']]);
    expect(problems.map(({ message }) => message).join()).toMatch(/share the row name.*cannot have a row named “None”/);
  });

  test('keeps any text as text: no live formula, no change to code, and the same text back', () => {
    const hand = (TraceChannel) => workspaceWith({ 'Hand.json': { kind: 'grab-handle', values: { TraceChannel } } });
    const code = (workspace) => [
      filesOf(workspace, 'datatable-json')['ArcbenchGrabHandleRow.h'],
      filesOf(workspace, 'unreal-python')['arcbench_sync.py'],
    ];
    const kind = gameKinds(BUILT_IN).find(({ id }) => id === 'grab-handle');
    const texts = fc
      .string({ unit: fc.constantFrom(...'=+-@\'",;\n*/\\aé'), minLength: 1 })
      .filter((text) => text.trim() === text);
    fc.assert(
      fc.property(texts, (text) => {
        const csv = filesOf(hand(text), 'datatable-csv')['grab-handle.csv'];
        const json = filesOf(hand(text), 'datatable-json')['grab-handle.json'];
        expect(JSON.parse(json)[0].TraceChannel).toBe(text);
        expect(code(hand(text))).toEqual(code(hand('plain')));
        const isRefused = /^'*[=+\-@]/.test(text);
        expect(csv === undefined).toBe(isRefused);
        if (isRefused) {
          const guarded = Papa.unparse([
            ['---', 'TraceChannel'],
            ["'=Hand", `'${text}`],
          ]);
          expect(imported(guarded, { kind }).values['=Hand'].TraceChannel).toBe(text);
        } else {
          expect(Papa.parse(csv, { delimiter: ',' }).data[1].filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
          expect(imported(csv, { kind }).values.Hand.TraceChannel).toBe(text);
        }
      }),
    );
  });

  test.each([
    ['-Old', 'Visibility', 'the row name “-Old”'],
    ['Hand', '-X', 'Trace Channel “-X”'],
  ])(
    'holds back only the CSV in which %s with %s would be a formula, and names the cell',
    (name, TraceChannel, cell) => {
      const workspace = workspaceWith({
        [`${name}.json`]: { kind: 'grab-handle', values: { TraceChannel } },
        'Frag.json': grenade({ ThrowArcUpBias: -50 }),
      });
      const { files, problems, withheld } = planExport(workspace, 'datatable-csv').value;
      expect(withheld).toEqual(['grab-handle.csv']);
      expect(files.map((file) => file.name)).toContain('grenade.csv');
      expect(problems.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([
        `In a CSV, ${cell} looks like a formula. Use DataTable JSON.`,
      ]);
      expect(planExport(workspace, 'datatable-json').value.withheld).toEqual([]);
    },
  );

  test('uses the project’s own names, as identifiers, and reads them back', () => {
    const named = (names) =>
      workspaceWith({ 'Frag.json': grenade({ FuseTime: 3 }), [SETTINGS_PATH]: { names: { grenade: names } } });
    const into = named({ FuseTime: 'Tuning.Fuse Secs; */' });
    expect(filesOf(into, 'datatable-csv')['ArcbenchGrenadeRow.h']).toContain('\tfloat FuseSecs = 2.5f;');
    expect(imported('---,FuseSecs\nFrag,4', { into }).values.Frag).toEqual({ FuseTime: 4 });
    expect(planExport(named({ FuseTime: 'maxcount' }), 'json').error).toMatch(/Two columns/);
    expect(planExport(named({ FuseTme: 'A' }), 'json').error).toMatch(/Did you mean FuseTime/);
  });
});

describe('a table', () => {
  test('gives the same assets however it was saved', () => {
    const rows = fc.uniqueArray(
      fc.tuple(fc.constantFrom('Frag', 'Fumée', 'A 1', 'x;y'), fc.integer({ min: 1, max: 999 }), fc.boolean()),
      {
        minLength: 1,
        selector: ([name]) => name,
      },
    );
    const style = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t'),
      newline: fc.constantFrom('\n', '\r\n', '\r'),
      quotes: fc.boolean(),
      comma: fc.boolean(),
      corner: fc.constantFrom('---', '', 'Name', 'WeaponID'),
      above: fc.subarray([['Grenades v2'], [], ['Exported', '2026-01-02'], ['', '', '']]),
      between: fc.subarray([[], ['', '', '']]),
      indent: fc.subarray(['']),
      spell: fc.constantFrom(
        (word) => word,
        (word) => word.toUpperCase(),
        (word) => ` ${word.toLowerCase()} `,
      ),
      truths: fc.constantFrom(['False', 'True'], ['0', '1']),
    });
    fc.assert(
      fc.property(rows, style, (data, { above, between, corner, indent, spell, truths, comma, ...format }) => {
        const cells = data.map(([name, tenths, on]) => [
          name,
          String(tenths / 10).replace('.', comma ? ',' : '.'),
          spell(truths[+on]),
        ]);
        const table = [[corner, spell('FuseTime'), spell('Damage Self')], ...cells.flatMap((row) => [...between, row])];
        const text = Papa.unparse([...above, ...table.map((row) => [...indent, ...row])], format);
        expect(imported(text).values).toEqual(
          Object.fromEntries(data.map(([name, tenths, on]) => [name, { FuseTime: tenths / 10, bDamageSelf: on }])),
        );
      }),
    );
  });

  test('of any text is read or refused, and never throws', () => {
    const noise = fc.array(
      fc.constantFrom(...',;"\n\t{}[]:', 'FuseTime', '"Rows"', '"Name"', 'Frag', '1,5', 'null', '__proto__'),
    );
    fc.assert(fc.property(noise, (parts) => void expect(() => imported(parts.join(''))).not.toThrow()));
  });

  test.each([
    ['---;ThrowForce;FuseTime\nA;1.800;2,5', 1800],
    ['---,ThrowForce,FuseTime\nA,"1,800",2.5', 1800],
    ['---;ThrowForce\nA;1,800', 1.8],
    ['---,ThrowForce,FuseTime\nA,1.800,2.5', 1.8],
    ['sep=|\n---|Throw Force (m/s)\nA|18', 1800],
    ['ThrowForce,Name\n7,A', 7],
  ])('reads %j by what the rest of it shows', (text, ThrowForce) => {
    expect(imported(text).values.A).toMatchObject({ ThrowForce });
  });

  test.each([
    ['A,"1,800",1', /Line 3.*could be 1800 or 1.8/],
    ['A,1.800,1', /Line 3.*could be 1800 or 1.8/],
    ['A,1.125,1', /Write 1125 or 1.1250/],
    ['A,soon,1', /Line 3.*“soon” is not a number/],
    ['A,2,5,1', /Line 3.*4 cells under 3 headings/],
    ['A,1,"1', /Line 3.*not closed/],
    ['../A,1,1', /cannot contain \//],
    ['A\tB,1,1', /cannot contain a tab/],
    ['"A\nB",1,1', /cannot contain a line break/],
    ['A\u001bB,1,1', /cannot contain the invisible character U\+001B/],
    ['CON,1,1', /Windows reserves/],
    [',1,1', /no name/],
    ['A,1,1\na,2,1', /Line 3 and Line 4: These rows have the same name/],
    ['Yard,1,1', /is a level, not a grenade/],
    ['Next,1,1', /left alone.*newer/],
  ])('names the bad row %j, and takes the good one', (row, fault) => {
    const into = workspaceWith({ 'Yard.json': { kind: 'level' }, 'Next.json': { format: 4, kind: 'grenade' } });
    const { values, faults, workspace } = imported(`Name,ThrowForce,MaxCount\nGood,3,4\n${row}`, { into });
    expect(faults.join()).toMatch(fault);
    expect([values, workspace.size]).toEqual([{ Good: { ThrowForce: 3, MaxCount: 4 } }, 3]);
  });

  test('makes no asset of a spreadsheet’s total', () => {
    expect(Object.keys(imported('---,ThrowForce\nA,3\nB,4\nTotal,7').values)).toEqual(['A', 'B']);
  });

  test('changes only the cells that differ: not a blank, a widened float or a rounded one', () => {
    const text =
      '{ "kind": "grenade", "values": {\n  "Bounciness": 0.60, // ours\n  "Friction": 0.1234567, "FuseTime": 2, "BaseDamage": 9,\n} }';
    const into = workspaceWith({ 'Big Frag.json': text });
    const table = (damage) =>
      `---,Bounciness,Friction,FuseTime,BaseDamage\nbigfrag,0.60000002384185791,0.123457,,${damage}`;
    expect(imported(table(9), { into }).plans.map(outcomeOf)).toEqual(['unchanged']);
    expect([...imported(table(0), { into }).workspace.values()]).toMatchObject([{ text: text.replace('9', '0') }]);
  });

  test('of our own brings in only the cell that was edited', () => {
    const into = workspaceWith({ 'Frag.json': grenade({ FuseTime: 3 }) });
    const table = filesOf(into, 'datatable-csv')['grenade.csv'].replace('1800.000000', '1500');
    expect(imported(table, { into }).values.Frag).toEqual({ FuseTime: 3, ThrowForce: 1500 });
  });

  test('has the engine’s name for a trace channel, which is read as ours', () => {
    const kind = gameKinds(BUILT_IN).find(({ id }) => id === 'grab-handle');
    expect(
      imported('---,TraceChannel\nA,TraceTypeQuery1\nB,ETraceTypeQuery::TraceTypeQuery2', { kind }).values,
    ).toEqual({
      A: { TraceChannel: 'Visibility' },
      B: { TraceChannel: 'Camera' },
    });
  });

  test('gets suggestions that are not applied, until a match is remembered', () => {
    const text = 'ID,GrenadeFuseTimer,ExplosionRadius,MaxRange,Mesh\nA,1,2,3,x';
    const suggested = suggestMatches(matchSheet(imported(text).sheet, { kind: grenadeKind }, NO_SETTINGS), NO_SETTINGS);
    expect(Object.fromEntries(suggested)).toEqual({
      GrenadeFuseTimer: 'FuseTime',
      ExplosionRadius: 'DamageOuterRadius',
    });
    expect(imported(text).values.A).toEqual({});
    const into = rememberChoices(workspaceWith({}), { kind: grenadeKind, chosen: suggested }, newId);
    expect(imported(text, { into }).values.A).toEqual({ FuseTime: 1, DamageOuterRadius: 2 });
  });
});

test('a dump of components is one asset, and a value that two of them disagree on is shown', () => {
  const dump = JSON.stringify([
    { Type: 'SphereComponent', Name: 'Ball_GEN_VARIABLE', Properties: { SphereRadius: 8, Bounciness: 0.2 } },
    { Type: 'ProjectileMovementComponent', Name: 'Move', Properties: { Bounciness: 0.3, Friction: null } },
  ]);
  expect(imported(dump, { name: 'BP.json' }).faults.join()).toMatch(
    /conflict.*Ball.Bounciness is 0.2, and Move.Bounciness is 0.3/,
  );
  expect(imported(dump, { name: 'BP.json', map: [['Ball.Bounciness', '']] }).values).toEqual({
    BP: { CollisionRadius: 8, Bounciness: 0.3, bShouldBounce: false },
  });
});

test('a new asset does not take the place of the plain JSON that it came from', () => {
  const { workspace } = imported('{"fuseTime":3}', {
    name: 'Frag.json',
    into: workspaceWith({ 'Frag.json': '{"fuseTime":3}' }),
  });
  expect([...workspace.values()].map(({ path }) => path)).toEqual(['Frag.json', 'grenades/Frag.json']);
});

test('the JSON Schema accepts the presets and other JSON, and refuses a bad value or key', () => {
  const valid = new Ajv({ strictTypes: false }).compile(documentSchema(BUILT_IN));
  expect([...presets.values()].filter(({ text }) => !valid(JSON.parse(text)))).toEqual([]);
  expect([[1], { values: 3 }, grenade({ FuseTime: -1 }), grenade({ FuseTme: 1 })].map((json) => valid(json))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
