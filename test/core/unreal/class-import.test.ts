import { describe, expect, test } from 'vitest';
import { setMapping } from '#core/document/edit/classes';
import { copyOf, renameDocument } from '#core/document/edit/documents';
import { addProperty, removeProperty, renameProperty } from '#core/document/edit/properties';
import { settingsOrNone } from '#core/document/settings';
import { withFile } from '#core/document/workspace';
import { planExport } from '#core/unreal/export/export';
import { classNameFor, isForClass } from '#core/unreal/import/class-default';
import { applyImport, planImport, planTable } from '#core/unreal/import/plan-import';
import { readSheets } from '#core/unreal/import/read-sheets';
import { suggestPreview } from '#core/unreal/import/suggest-preview';
import { grenade } from '../../support/projects';
import { newId, workspaceWith } from '../../support/scratch';
import { bring, edited, exportOf, idOf, tableOf, valuesOf } from '../../support/tables';

const csvOf = (...cells) => `---,A\n${cells.map((cell, at) => `R${at},"${cell.replaceAll('"', '""')}"\n`).join('')}`;
const typeIn = (body) => bring(body).json.properties.A;
const asset = (values, more) => ({ format: 3, kind: 'asset', class: 'Item', values, ...more });
const withAdded = (workspace, path, json) =>
  withFile(workspace, 1000, { path, text: JSON.stringify(json), encoding: 'utf-8' });

describe('a column’s type comes from all of its rows', () => {
  test.each([
    [['1', '20'], { type: 'integer', slider: [0, 50] }],
    [['1', '2.5'], { type: 'number', slider: [0, 5] }],
    [['2.000000', '-3.000000'], { type: 'number', slider: [-10, 5] }],
    [['0.6', '-', '', 'N/A'], { type: 'number', slider: [0, 1] }],
    [['1', 'many'], { type: 'text' }],
    [['007', '8'], { type: 'text' }],
    [['12345678901234567890'], { type: 'text' }],
    [['True', 'false'], { type: 'boolean' }],
    [['EMode::Auto', 'EMode::Burst'], { type: 'choice', options: ['EMode::Auto', 'EMode::Burst'] }],
    [['Melee', 'Magic', 'Melee'], { type: 'text', suggestions: ['Melee', 'Magic'] }],
    [['None', "/Script/Engine.Texture2D'/Game/T.T'"], { type: 'reference' }],
    [['(X=1,Y=2,Z=3)'], { type: 'vector' }],
    [['(Pitch=1,Yaw=2,Roll=3)'], { type: 'rotator' }],
    [['(TagName="A.B")', '()'], { type: 'tag' }],
    [['(GameplayTags=)', '(GameplayTags=((TagName="A")))'], { type: 'tags' }],
    [['(EditorCurveData=(Keys=((),(Time=1.000000,Value=1.000000))),ExternalCurve=None)'], { type: 'curve' }],
    [['(1,2)', ''], { type: 'list', item: { type: 'integer' } }],
    [['(("Crit", 0.25))', ''], { type: 'map', item: { type: 'number' } }],
    [
      ['(Base=1,Title=NSLOCTEXT("a", "b", "c, (d)"))', '(Outer=2.5)'],
      { properties: { Base: {}, Title: { type: 'text' }, Outer: {} } },
    ],
    [['(Mesh=StaticMesh\'"/Game/A.A"\')'], { properties: { Mesh: { type: 'reference' } } }],
    [['(A=1)', '(unclosed'], { type: 'text' }],
  ])('in a CSV, %j', (cells, property) => expect(typeIn(csvOf(...cells))).toMatchObject(property));

  test.each([
    ['8.0', '9', 'number'],
    ['8', 'null', 'integer'],
    ['8', '"8"', 'json'],
    ['"8"', '"-"', 'text'],
    ['{"Crit Chance":0.2}', '{}', 'map'],
    ['{"A":1,"B":2}', '{"A":3}', 'struct'],
    ['{"EditorCurveData":{"Keys":[]},"ExternalCurve":"/Game/C.C"}', 'null', 'struct'],
  ])('in JSON, %s and %s are %s', (a, b, type) => {
    expect(bring(`[{"Name":"a","A":${a}},{"Name":"b","A":${b}}]`, { name: 'DT.json' }).json.properties.A.type).toBe(
      type,
    );
  });
});

describe('an export', () => {
  test('writes an edit in its column’s spelling, and the rest of the cell as it came', () => {
    const { workspace } = bring(
      '---,F,S,B\nR,2.000000,"(Base=1.50, Mode=Auto,Curve=(EditorCurveData=(DefaultValue=3.0)))",true\n',
    );
    const changed = [
      ['F', 2.5],
      ['S.Base', 2],
      ['S.Mode', 'Burst'],
      ['B', false],
    ].reduce((now, [key, value]) => edited(now, 'R', key, value), workspace);
    expect(tableOf(changed, 'csv')).toBe(
      '---,F,S,B\nR,2.500000,"(Base=2.00, Mode=Burst,Curve=(EditorCurveData=(DefaultValue=3.0)))",false\n',
    );
  });

  test('keeps the engine’s own JSON, with its widened floats, its parent tags and its braces', () => {
    const text =
      '[\r\n\t{\r\n\t\t"Name": "R",\r\n\t\t"Bounce": 0.60000002384185791,\r\n\t\t"Id": 9007199254740993,\r\n\t\t"Tags":\r\n\t\t{\r\n\t\t\t"GameplayTags": [],\r\n\t\t\t"ParentTags": []\r\n\t\t},\r\n\t\t"10": 1\r\n\t}\r\n]';
    const { workspace } = bring(text, { name: 'DT.json' });
    expect(valuesOf(workspace).R.Bounce).toBe(0.6);
    expect(tableOf(edited(workspace, 'R', '10', 2), 'json')).toBe(text.replace('"10": 1', '"10": 2'));
  });

  test('keeps a blank, a dash and a zero apart, and headings that are blank or repeated', () => {
    const text = 'Id,A,A,,T\nR,0,-,x,-\nS,,5,,N/A\n';
    const { workspace } = bring(text);
    expect(valuesOf(workspace)).toEqual({
      R: { A: 0, 'Column 4': 'x', T: '-' },
      S: { 'A #2': 5, 'Column 4': '', T: 'N/A' },
    });
    expect(tableOf(workspace, 'csv')).toBe(text);
  });

  test.each(['=1+1', '@x', '-A1', '+cmd'])('as a CSV is refused for %s, and names the cell', (text) => {
    const { workspace } = bring([{ Name: 'R', Title: text }]);
    expect(planExport(workspace, 'datatable-csv').value).toMatchObject({
      files: [],
      hasFormula: true,
      problems: [{ path: ['values', 'Title'], message: expect.stringMatching(/R’s Title.*DataTable JSON/) }],
    });
    expect(JSON.parse(tableOf(workspace, 'json'))).toEqual([{ Name: 'R', Title: text }]);
  });

  test('follows a renamed asset, a renamed property and a removed one', () => {
    const { workspace, classId } = bring('---,A,B,C\nR,1.0,"(X=1,Q=2)",c\nS,2.50,"(X=3,Q=4)",d\n');
    const renamed = [
      [['A'], 'Z'],
      [['B', 'X'], 'P'],
    ].reduce((now, [path, name]) => renameProperty(now, classId, path, name).value, workspace);
    const removed = removeProperty(renameDocument(renamed, idOf(workspace, 'R'), 'Zed'), classId, ['C']).value;
    expect(tableOf(removed, 'csv')).toBe('---,Z,B\nR,1.0,"(P=1,Q=2)"\nS,2.50,"(P=3,Q=4)"\n');
  });

  test('puts a copy, a variant and a new property last, and lists what it had to fill in', () => {
    const { workspace, classId } = bring('---,A,B\nZ,1.0,\nY,2.0,3\n');
    const copied = withFile(workspace, 999, copyOf(workspace.get(idOf(workspace, 'Y')), 'A Copy'));
    const grown = addProperty(withAdded(copied, 'PvP.json', asset({}, { parent: 'Z' })), classId, ['C'], {
      type: 'integer',
      default: 7,
    }).value;
    expect(tableOf(grown, 'csv')).toBe('---,A,B,C\nZ,1.0,,7\nY,2.0,3,7\nACopy,2.0,3,7\nPvP,1.0,0,7\n');
    expect(planExport(grown, 'datatable-csv').value.guesses.flatMap(({ keys }) => keys)).toEqual(['B']);
  });

  test('is held back by a row with an error, and not by one that only the preview cannot use', () => {
    const { workspace, classId } = bring('---,A\nR,0\n', { previewAs: 'grenade' });
    expect(tableOf(setMapping(workspace, classId, 'FuseTime', { formula: '1 / A' }).value, 'csv')).toBe('---,A\nR,0\n');
    expect(planExport(edited(workspace, 'R', 'A', 0.5), 'datatable-csv').value.withheld).toEqual(['Item.csv']);
  });

  test('names the rows otherwise in JSON where a property is called Name', () => {
    const { workspace } = bring('---,Name\n7,Frag\n');
    expect(JSON.parse(tableOf(workspace, 'json'))).toEqual([{ RowName: '7', Name: 'Frag' }]);
  });

  test('of a class does not take the file of a built-in kind that differs only in case', () => {
    const { workspace } = bring('---,A\nR,1\n', {
      className: 'Grenade',
      into: workspaceWith({ 'Frag.json': grenade() }),
    });
    expect(Object.keys(exportOf(workspace, 'datatable-csv'))).toEqual([
      'grenade.csv',
      'ArcbenchGrenadeRow.h',
      'Grenade.DT.csv',
    ]);
  });
});

describe('importing again', () => {
  const first = bring('---,Speed,Mode,Blast,Later\nM67,17,E::A,(Base=1),\n', {
    previewAs: 'grenade',
    maps: [['Speed', 'ThrowForce']],
    units: [['Speed', 'm/s']],
  });

  test('extends the class, and keeps its mapping and its units', () => {
    const text = '---,FuseTime,Speed,Mode,Blast,Later\nNew,1.5,9.0,E::B,(Outer=2),4\nM67,2.5,17.5,E::A,(Base=1),5\n';
    const { workspace, json, added, widened } = bring(text, { into: first.workspace });
    expect([added, widened]).toEqual([['FuseTime'], ['Speed', 'Mode', 'Blast', 'Later']]);
    expect(json.preview).toEqual({ ThrowForce: { from: 'Speed' }, FuseTime: { from: 'FuseTime' } });
    expect(json.properties).toMatchObject({ Speed: { type: 'number', unit: 'm/s' }, Later: { type: 'integer' } });
    expect(tableOf(workspace, 'csv')).toBe(text);
  });

  test('from our own export changes nothing, in either format', () => {
    const into = withAdded(first.workspace, 'PvP.json', asset({}, { parent: 'M67' }));
    for (const format of ['csv', 'json'])
      expect(bring(tableOf(into, format), { name: `Item.${format}`, into }).workspace).toBe(into);
  });

  test('keeps a row and a column that the file has lost, and says so', () => {
    const { workspace, notes } = bring('---,Speed,Mode,Blast\nNew,1,E::A,(Base=1)\n', { into: first.workspace });
    expect([Object.keys(valuesOf(workspace)), notes.join(' ')]).toEqual([
      ['M67', 'New'],
      expect.stringMatching(/no longer has M67.*no longer has Later/),
    ]);
  });

  test('refuses the whole file for a cell that its property cannot hold', () => {
    expect(bring('---,Speed\nNew,1\nM67,fast\n', { into: first.workspace }).faults).toEqual([
      expect.stringMatching(/Line 3, “M67”, under Speed.*fast/),
    ]);
  });

  test('gives a variant only the members in which it differs from its parent’s new row', () => {
    const start = bring('---,S\nBase,"(A=1,B=1)"\n').workspace;
    const into = withAdded(start, 'PvP.json', asset({}, { parent: 'Base' }));
    const { workspace } = bring('---,S\nPvP,"(A=2,B=1)"\nBase,"(A=2,B=2)"\n', { into });
    expect(valuesOf(workspace).PvP).toEqual({ S: { B: 1 } });
  });
});

describe('importing again after tuning', () => {
  const table = (a, base, outer) => `---,A,S\nR,${a},"(Base=${base},Outer=${outer})"\n`;
  const first = bring(table(1, 10, 100));
  const into = edited(edited(first.workspace, 'R', 'A', 2), 'R', 'S.Base', 20);

  test('keeps what only the designer changed, and takes what only the file did, member by member', () => {
    const { workspace, tuned } = bring(table(1, 10, 900), { into });
    expect([tableOf(workspace, 'csv'), tuned.some(({ isConflict }) => isConflict)]).toEqual([table(2, 20, 900), false]);
    expect(tableOf(bring(table(1, 10, 800), { into: workspace }).workspace, 'csv')).toBe(table(2, 20, 800));
    expect(bring(table(1, 10, 100), { into }).workspace).toEqual(into);
  });

  test.each([
    ['keep', table(2, 20, 900)],
    ['merge', table(3, 20, 900)],
    ['replace', table(3, 10, 900)],
  ])('settles a value that both changed by the choice “%s”', (choice, expected) => {
    const { workspace, tuned } = bring(table(3, 10, 900), { into, tuned: choice });
    expect(tuned.filter(({ isConflict }) => isConflict)).toMatchObject([{ key: 'A', ours: 2, theirs: 3 }]);
    expect(tableOf(workspace, 'csv')).toBe(expected);
  });

  test('follows a renamed property, and a file that has gained a column under another name', () => {
    const renamed = renameProperty(into, first.classId, ['A'], 'Z').value;
    const { workspace } = bring('---,Z,S,New\nR,1,"(Base=10,Outer=100)",5\n', { name: 'Later.csv', into: renamed });
    expect(valuesOf(workspace)).toEqual({ R: { Z: 2, S: { Base: 20, Outer: 100 }, New: 5 } });
  });

  test('does not overwrite a row that was made here, once the game has an older copy of it', () => {
    const made = withAdded(first.workspace, 'PvP.json', asset({ A: 7 }, { parent: 'R' }));
    const { workspace, tuned } = bring(`${table(1, 10, 100)}PvP,6,"(Base=10,Outer=5)"\n`, { into: made });
    expect([valuesOf(workspace).PvP, tuned]).toMatchObject([
      { A: 7, S: { Outer: 5 } },
      [{ key: 'A', isConflict: true }],
    ]);
  });

  test('keeps a dumped object’s tuned value too', () => {
    const dumped = edited(bring({ A: 1, B: 1 }, { name: 'X.json' }).workspace, 'X', 'A', 2);
    expect(valuesOf(bring({ A: 1, B: 5 }, { name: 'X.json', into: dumped }).workspace).X).toEqual({ A: 2, B: 5 });
  });

  test.each(['DT (1)', 'DT(2)', 'DT - Copy', 'DT - Copy (2)', 'Item copy 2'])('takes %s for the same table', (name) => {
    expect(tableOf(bring(table(1, 10, 7), { name: `${name}.csv`, into }).workspace, 'csv')).toBe(table(2, 20, 7));
  });

  test('leaves it open whether a file of another name with the same rows is a newer copy', () => {
    const isOpen = (text) => bring(text, { name: 'Hard.csv', into }).mayBeNewer;
    expect([table(5, 5, 5), '---,A\nOther,1\n'].map(isOpen)).toEqual([true, false]);
  });
});

describe('a row never updates another’s asset', () => {
  test('a name that is taken, or that no file can have, gets the table’s, and goes back as it was', () => {
    const into = workspaceWith({ 'Frag.json': grenade({ FuseTime: 2 }) });
    const text = `---,A\nfrag,1\nAN/M8,2\nAN:M8,3\nItem,4\nAUX,5\n${'雷'.repeat(150)},6\n`;
    const { workspace, rows } = bring(text, { into });
    expect(rows.slice(0, 5).map(({ name }) => name)).toEqual([
      'DT frag',
      'DT AN-M8',
      'DT AN-M8 2',
      'DT Item',
      'DT AUX',
    ]);
    expect([workspace.get(0), tableOf(workspace, 'csv')]).toEqual([into.get(0), `\ufeff${text}`]);
  });

  test('a second table of a class has assets, columns and a file of its own', () => {
    const [easy, hard] = ['---,A\nGrunt,1\n', '---,B,A\nGrunt,3,2\n'];
    const { workspace, beside } = bring(hard, { name: 'Hard.csv', into: bring(easy).workspace });
    expect([beside, exportOf(workspace, 'datatable-csv')]).toEqual([
      ['DT'],
      { 'Item.csv': easy, 'Item.Hard.csv': hard },
    ]);
  });

  test('a file of another name is the same table if the user says so, or if it only adds to it', () => {
    const into = bring('---,A\nGrunt,1\n').workspace;
    expect(valuesOf(bring('---,A\nGrunt,2\n', { name: 'DT (1).csv', table: 'DT', into }).workspace)).toEqual({
      Grunt: { A: 2 },
    });
    expect(valuesOf(bring('---,A,B\nGrunt,1,2\n', { name: 'DT (1).csv', into }).workspace)).toEqual({
      Grunt: { A: 1, B: 2 },
    });
  });
});

describe('a file', () => {
  const clean = { Frag: { Fuse: 2.5, Note: 'a' }, Total: { Fuse: 1800, Note: 'b' } };
  test.each([
    ['a title and blank lines', 'Grenades,,\n\nName,Fuse,Note\nFrag,2.5,a\n,,\nTotal,1800,b\n'],
    ['semicolons and decimal commas', 'Name;Fuse;Note\r\nFrag;2,5;a\r\nTotal;1.800;b\r\n'],
    ['empty columns and mixed line ends', ',Name,Fuse,Note,\r\n,Frag,2.5,a,\n,Total,1800,b,\r\n'],
    ['the engine’s key column last', 'Fuse,Note,---\n2.5,a,Frag\n1800,b,Total\n'],
    ['comments in JSON', '[{"Name":"Frag", /* s */ "Fuse":2.5,"Note":"a",},{"Name":"Total","Fuse":1800,"Note":"b"}]'],
    ['rows keyed by name', '{"Frag":{"Fuse":2.5,"Note":"a"},"Total":{"Fuse":1800,"Note":"b"}}'],
    [
      'a viewer’s dump',
      '[{"Type":"DataTable","Name":"DT_X","Rows":{"Frag":{"Fuse":2.5,"Note":"a"},"Total":{"Fuse":1800,"Note":"b"}}}]',
    ],
  ])('with %s gives the clean values', (_, text) => expect(valuesOf(bring(text).workspace)).toEqual(clean));

  test.each([
    ['---,A\nR,1\nR,2\n', /Line 2 and Line 3 are all named “R”/],
    ['---,A\nR,1\n,2\n', /Line 3 has no name/],
    ['---,A\nR,1,2\n', /Line 2 has 3 cells/],
    ['---,A\nR,"1\n', /Line 2: A quote/],
    ['Name\tA\nR\t1,800\n', /could be 1800 or 1.8/],
    ['[{"Name":"R","A":1,"A":2}]', /more than once/],
    ['[{"A":"x"},{"Name":"R","A":"y"}]', /Row 1 has no name/],
    ['[{"Name":"R"},5]', /Row 2 must be an object/],
  ])('is refused whole: %j', (text, cause) => expect(bring(text).faults).toEqual([expect.stringMatching(cause)]));

  test('with one odd cell among numbers says why that column is not of numbers', () => {
    expect(bring('---,A\nR,1\nS,"1,715.5"\nT,2\n').notes).toEqual([
      expect.stringMatching(/A is kept.*line 3 has "1,715.5"/),
    ]);
  });

  test('that dumps a Blueprint is one asset, with a struct for each component', () => {
    const dump = [
      { Type: 'BlueprintGeneratedClass', Name: 'BP_X_C', Properties: { Nodes: 1 } },
      { Type: 'BP_X_C', Name: 'Default__BP_X_C', Properties: { Boom: 5, Move: { ObjectName: 'Move' } } },
      { Type: 'ProjectileMovementComponent', Name: 'Move', Outer: 'Default__BP_X_C', Properties: { Bounciness: 0.3 } },
    ];
    const { workspace } = bring(dump, { name: 'X.json' });
    expect(JSON.parse(exportOf(workspace, 'json')['X.json'])).toEqual({ Boom: 5, Move: { Bounciness: 0.3 } });
  });
});

describe('the preview', () => {
  const text = '---,FuseTime_ms,LaunchSpeed,Base Damage (headshot),Friction,Tier\nR,2500,1700,9,High,1\n';

  test('takes a property that plainly is a field, and only offers one that may be', () => {
    const { json, kind, workspace } = bring(text, { previewAs: 'grenade' });
    expect([json.preview, json.properties.FuseTime_ms.unit]).toEqual([{ FuseTime: { from: 'FuseTime_ms' } }, 'ms']);
    expect(suggestPreview(kind, settingsOrNone(workspace))).toEqual([{ field: 'ThrowForce', from: 'LaunchSpeed' }]);
  });

  test.each([
    ['weapon', 'FireRate', '0.09', /seconds between shots/],
    ['weapon', 'FireRate', '600', /rpm/],
    ['grenade', 'ThrowForce', '17', /another unit than cm\/s/],
  ])('of a %s does not take a %s of %s unasked', (previewAs, column, cell, doubt) => {
    const { json, notes } = bring(`---,${column}\nR,${cell}\n`, { previewAs });
    expect([json.preview, notes]).toEqual([undefined, [expect.stringMatching(doubt)]]);
  });

  test('takes such a property once it has a unit', () => {
    const { json, notes } = bring('---,FireRate\nR,600\n', { previewAs: 'weapon', units: [['FireRate', 'rpm']] });
    expect([json.preview, notes]).toEqual([{ FireRate: { from: 'FireRate' } }, []]);
  });

  test('takes a rate that is given as the time between shots', () => {
    const { json } = bring('---,FireRate\nR,90\n', {
      previewAs: 'weapon',
      units: [['FireRate', 'ms']],
      maps: [['FireRate', 'FireRate']],
    });
    expect(json.preview).toEqual({ FireRate: { formula: '1000 / FireRate' } });
  });

  test('takes over the matches, units and property names that the project has stored', () => {
    const settings = {
      format: 3,
      names: { grenade: { BaseDamage: 'Hurt' } },
      columns: { grenade: { Reach: 'DamageOuterRadius' } },
      units: { grenade: { Reach: 'm' } },
    };
    const { json } = bring('---,Hurt,Reach\nR,9,4\n', {
      previewAs: 'grenade',
      into: workspaceWith({ 'arcbench.settings.json': settings }),
    });
    expect([json.preview, json.properties.Reach.unit]).toEqual([
      { BaseDamage: { from: 'Hurt' }, DamageOuterRadius: { from: 'Reach' } },
      'm',
    ]);
  });

  test.each([
    [[['Sped', 'ThrowForce']], /no property “Sped”/],
    [[['Tier', 'Force']], /no field “Force”/],
    [[['Friction', 'FuseTime']], /needs a number/],
  ])('refuses the mapping %j', (maps, cause) =>
    expect(bring(text, { previewAs: 'grenade', maps }).faults[0]).toMatch(cause),
  );
});

test.each([
  ['---,FuseTime,Tier\nFrag,2,1', true],
  ['WeaponID,Damage,Tier\nRifle,2,1', true],
  ['[{"Name":"Frag","FuseTime":2,"Tier":1}]', true],
  ['[{"Type":"BP_X_C","Name":"Default__BP_X_C","Properties":{"FuseTime":2,"Tier":1}}]', true],
  ['---,FuseTime,ThrowForce\nFrag,2,1', false],
  ['Name,Fuse Time,Tier\nFrag,2,1', false],
  ['Name\tFuseTime\tTier\nFrag\t2\t1', false],
  ['{"format":1,"pulled":[{"name":"Frag","kind":"grenade","values":{"FuseTime":2}}]}', false],
])('the editor offers a class first for %j: %s', (text, isOffered) => {
  expect(isForClass(workspaceWith({ 'Frag.json': grenade() }), { name: 't.txt', text })).toBe(isOffered);
});

test('a table that has filled a built-in kind’s assets by remembered matches does so again', () => {
  const settings = { columns: { grenade: { Timer: 'FuseTime' } } };
  const workspace = workspaceWith({ 'Frag.json': grenade(), 'arcbench.settings.json': settings });
  const isOffered = (row) =>
    isForClass(workspace, { name: 't.csv', text: `---,Timer,ThrowForce,Tier\n${row},2,900,1` });
  expect(['Frag', 'M67'].map(isOffered)).toEqual([false, true]);
});

test('the class that is offered is the file’s own, or has a name that is free', () => {
  const { workspace } = bring('---,A\nR,1\n');
  expect(classNameFor(workspace, { name: 'DT (1)', columns: ['---', 'B', 'A'] })).toBe('Item');
  expect(
    ['DT', 'DT_Weapons', 'DT_R', 'grenade'].map((name) => classNameFor(workspace, { name, columns: ['---', 'B'] })),
  ).toEqual(['Item', 'Weapons', 'R 2', 'grenade class']);
});

test('a designer’s sheet fills the assets of the class at hand, in their own units and structure', () => {
  const { workspace, kind } = bring('---,Reach,Blast\nR,1.5,(Base=1)\n', { units: [['Reach', 'm']] });
  const tab = { name: 'Pasted', text: 'Name\tReach (cm)\tBlast.Base\nR\t250\t2\nS\t100\t3' };
  const [original] = readSheets(tab, settingsOrNone(workspace)).value;
  const plan = planImport(workspace, [planTable(workspace, { tab, original, choices: {} }, kind)]);
  expect(tableOf(applyImport(workspace, plan, { newId }), 'csv')).toBe(
    '---,Reach,Blast\nR,2.5,(Base=2)\nS,1,(Base=3)\n',
  );
});
