import { describe, expect, test } from 'vitest';
import { describeRow } from '#core/unreal/import/plan-rows';
import { read } from '../../support/imports';
import { grenade } from '../../support/projects';
import { workspaceWith } from '../../support/scratch';

const namesIn = (text, options) => {
  const { assets, faults } = read(text, options);
  expect(faults).toEqual([]);
  return Object.keys(assets);
};

describe('a row that is named as a summary', () => {
  const TABLE = 'Name,Fuse Time,Base Damage\nA,1,10\nB,2,20\nC,4,70\n';

  test.each([
    'Min,1,10',
    'Max,4,70',
    'Avg,2.33,33',
    'Median,2,20',
    'Total,7,100',
    'Total,2.3,100',
    'Range,3,60',
    'Count,3,',
    'Std Dev,1.53,32.1',
    'Delta,2,50',
  ])('is skipped where its numbers are that: %s', (row) => expect(namesIn(TABLE + row)).toEqual(['A', 'B', 'C']));

  test.each(['Max,4,90', 'Max,3,50', 'Delta,3,45', 'Min,2,10', 'Range,1,1', 'Old,1,10'])(
    'is an asset where they are not: %s',
    (row) => expect(namesIn(TABLE + row)).toEqual(['A', 'B', 'C', row.split(',')[0]]),
  );

  test.each(['Total,5,5', 'Average,2.33,40', '\nMax,10,500', 'Min,0,0\nMax,10,500'])(
    'is a question at the foot, where it is no ordinary row and does not add up: %j',
    (rows) => {
      const names = rows.match(/[A-Z]\w+/g);
      const answered = (role) =>
        namesIn(TABLE + rows, { roles: new Map(names.map((name) => [name.toLowerCase(), role])) });
      expect(read(TABLE + rows).faults).toEqual(names.map(() => expect.stringContaining('Say which')));
      expect([answered('summary'), answered('asset')]).toEqual([
        ['A', 'B', 'C'],
        ['A', 'B', 'C', ...names],
      ]);
    },
  );

  test('is no question where it names an asset', () => {
    const into = workspaceWith({ 'Total.json': grenade() });
    expect(namesIn(`${TABLE}Total,5,5`, { into })).toContain('Total');
  });

  test.each(['Delta,2,50', 'Max,4,70'])('is an asset by coincidence where assets follow it: %s', (row) =>
    expect(namesIn(`${TABLE}${row}\nD,4,70`)).toEqual(['A', 'B', 'C', row.split(',')[0], 'D']),
  );

  test('can be imported although it adds up', () => {
    expect(namesIn(`${TABLE}Max,4,70`, { roles: new Map([['max', 'asset']]) })).toContain('Max');
  });

  test('is a total by its fields, whatever stands beside them', () => {
    expect(namesIn('Name,Base Damage,Per Credit\nA,10,2\nB,30,5\nTotal,40,3.6')).toEqual(['A', 'B']);
  });

  test('may sum up a section, and counts an asset that is named as one', () => {
    const text = 'Name;Fuse Time\nA;1,5\nDelta;2\nSubtotal;3,5\n\nB;4\nC;5\nSubtotal;9\nGrand total;12,5';
    expect(namesIn(text)).toEqual(['A', 'Delta', 'B', 'C']);
  });
});

test.each([
  'Name,FuseTime,BaseDamage\nstring,float,int\nRow name,Seconds before it explodes,Damage',
  'Name,FuseTime,BaseDamage\nstring,float,int\nName,Fuse,Damage',
  'Name,FuseTime,BaseDamage\nstring,float,int\n名称,引信时间,伤害',
  'Name,FuseTime,BaseDamage\nLabel,Fuse length,0 = harmless\nstring,float,int',
  '---,FuseTime,BaseDamage\nFName,float,int32\nKey,How long it burns,At the centre',
])('a row of descriptions beside a row of types is skipped: %j', (head) =>
  expect(namesIn(`${head}\nFrag,2.5,120`)).toEqual(['Frag']),
);

test('a first asset under a row of types is no description', () => {
  expect(namesIn('Name,Stick On Hit\nstring,bool\nBig Frag,yes')).toEqual(['Big Frag']);
  expect(read('Name,FuseTime\nstring,float\nFrag,TBD').faults).toHaveLength(1);
});

test.each([
  'Name,1,2,3\nFrag.BaseDamage,100,120,150\nSticky.FuseTime,4,3.5,3',
  'Name,1,2,3\nBaseDamage,100,120,150',
  '---,1,2,3\nFrag.BaseDamage,100,120,150',
  'Level,0.5,1,2\nBaseDamage,100,120,150\nFuseTime,4,3.5,3',
  'Level,BaseDamage\n1,100\n2,120\n3,150',
])('a curve table makes no assets: %j', (text) => expect(read(text).error).toMatch(/curve table/));

test('numbers name assets under ID, or once the user has chosen the orientation', () => {
  expect(namesIn('ID,BaseDamage\n1,100\n2,120')).toEqual(['1', '2']);
  expect(namesIn('Name,1,2\nBaseDamage,100,120', { orientation: 'columns' })).toEqual(['1', '2']);
});

test('a DataTable’s decimal mark is the point', () => {
  expect(read('---,FuseTime\nA,2.500').assets.A).toEqual({ FuseTime: 2.5 });
});

test('a value that only becomes an override is said to', () => {
  const into = workspaceWith({
    'Frag.json': grenade({ FuseTime: 2 }),
    'Big.json': { format: 2, kind: 'grenade', parent: 'Frag', values: {} },
  });
  expect(read('Name,FuseTime\nFrag,3\nBig,2', { into }).plans.flatMap(describeRow)).toEqual([
    'Fuse Time 2 s to 3 s',
    'Fuse Time 2 s, now an override',
  ]);
});

test('N/A in JSON is blank, as in a CSV', () => {
  expect(read('[{ "Name": "A", "ThrowForce": 900, "FuseTime": "n/a" }]').assets.A).toEqual({ ThrowForce: 900 });
});

test('rows of one name are one asset, unless they disagree, even with the one that is stored', () => {
  expect(read('Name,FuseTime,BaseDamage\nA,2,\nA,2,90').assets).toEqual({ A: { FuseTime: 2, BaseDamage: 90 } });
  const into = workspaceWith({ 'A.json': { ...grenade(), extra: { Price: 5 } } });
  expect(read('Name,FuseTime,Price\nA,2,5\nA,2,6', { into }).faults).toEqual([expect.stringContaining('about Price')]);
});

test('a number in quotes in JSON is as unclear as in a CSV', () => {
  expect(read('[{ "Name": "A", "ThrowForce": "1.800" }]').faults).toEqual([expect.stringContaining('1800 or 1.8')]);
  expect(read('[{ "Name": "A", "ThrowForce": 1.800 }]').assets.A).toEqual({ ThrowForce: 1.8 });
});
