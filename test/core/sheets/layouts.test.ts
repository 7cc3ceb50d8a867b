import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readHeading } from '#core/sheets/headings';
import { read } from '../../support/imports';

const ASSETS = {
  Frag: { ThrowForce: 1800, FuseTime: 2.5, Bounciness: 0.35, DamageOuterRadius: 500, bStickOnHit: false },
  Smoke: { ThrowForce: 1450, FuseTime: 1.5, Bounciness: 0.2, bStickOnHit: false },
  'Sticky Bomb': { ThrowForce: 900, FuseTime: 4, DamageOuterRadius: 90, bStickOnHit: true },
};
/** A key, a label, a type, and another unit with its factor. */
const FIELDS = [
  ['ThrowForce', 'Throw Force', 'float', 'm/s', 100],
  ['FuseTime', 'Fuse Time', 'float', 'ms', 0.001],
  ['Bounciness', 'Bounciness', 'float', '%', 0.01],
  ['DamageOuterRadius', 'Damage Outer Radius', 'float', 'metres', 100],
  ['bStickOnHit', 'Stick On Hit', 'bool'],
];

const anyLayout = fc.record({
  fields: fc.shuffledSubarray(FIELDS, { minLength: FIELDS.length }),
  spelling: fc.constantFrom(0, 1),
  units: fc.constantFrom('none', 'bracket', 'suffix', 'row'),
  blank: fc.constantFrom('', '-', 'N/A', '—'),
  delimiter: fc.constantFrom(',', ';', '\t'),
  before: fc.constantFrom('none', 'ID', 'Category'),
  split: fc.constantFrom('none', 'assets', 'fields', 'beside'),
  ...Object.fromEntries(
    ['title', 'types', 'descriptions', 'sections', 'summary', 'sideways', 'margin'].map((key) => [key, fc.boolean()]),
  ),
});

function tableOf(layout, fields, names) {
  const inUnit = ([, , , unit]) => layout.units !== 'none' && unit;
  const heading = (field) => {
    const name = field[layout.spelling];
    return (
      { bracket: inUnit(field) && `${name} (${field[3]})`, suffix: inUnit(field) && `${name}_${field[3]}` }[
        layout.units
      ] || name
    );
  };
  const cell = (field, value) => {
    const text =
      typeof value === 'number'
        ? String(Number((value / (inUnit(field) ? field[4] : 1)).toFixed(6)))
        : String(value ?? layout.blank);
    return layout.delimiter === ';' ? text.replace('.', ',') : text;
  };
  const extreme = (name, [key]) => {
    const numbers = names.map((asset) => ASSETS[asset][key]).filter(Number.isFinite);
    return numbers.length > 0 ? Math[name.toLowerCase()](...numbers) : undefined;
  };
  const lead = (cells, first) => (layout.before === 'none' || layout.sideways ? cells : [first, ...cells]);
  const rows = [
    lead([layout.sideways ? 'Property' : 'Name', ...fields.map(heading)], layout.before),
    ...(layout.units === 'row'
      ? [lead([layout.sideways ? 'Unit' : '', ...fields.map((field) => field[3] ?? '')], '')]
      : []),
    ...(layout.types ? [lead([layout.sideways ? 'Type' : 'string', ...fields.map((field) => field[2])], '')] : []),
    ...(layout.descriptions ? [lead(['Description', ...fields.map(([, label]) => `What its ${label} is`)], '')] : []),
    ...names.flatMap((name, index) => [
      ...(layout.sections ? [lead([`Tier ${index}`, ...fields.map(() => '')], '')] : []),
      lead(
        [name, ...fields.map((field) => cell(field, ASSETS[name][field[0]]))],
        layout.before === 'ID' ? index + 1 : 'Lethal',
      ),
    ]),
    ...(layout.summary
      ? ['Min', 'Max'].map((name) => lead([name, ...fields.map((field) => cell(field, extreme(name, field)))], ''))
      : []),
  ];
  return layout.sideways ? rows[0].map((_, column) => rows.map((row) => row[column])) : rows;
}

function written(layout) {
  const [names, { fields }] = [Object.keys(ASSETS), layout];
  const [first, second] = {
    none: [tableOf(layout, fields, names), []],
    assets: [tableOf(layout, fields, names.slice(0, 1)), tableOf(layout, fields.toReversed(), names.slice(1))],
  }[layout.split] ?? [tableOf(layout, fields.slice(0, 3), names), tableOf(layout, fields.slice(3), names)];
  const isBeside = layout.split === 'beside' && !layout.sideways && layout.before === 'none';
  const tables = isBeside ? first.map((row, index) => [...row, '', ...second[index]]) : [...first, [], ...second];
  const rows = [...(layout.title ? [['Grenades of season 2'], []] : []), ...tables].map((row) =>
    layout.margin ? ['', ...row] : row,
  );
  const width = Math.max(...rows.map((row) => row.length));
  return Papa.unparse(
    rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? '')),
    { delimiter: layout.delimiter },
  );
}

test('one table in any layout gives the same assets', () => {
  fc.assert(
    fc.property(anyLayout, (layout) => {
      const { assets, faults, error } = read(written(layout));
      expect({ assets, faults, error }, written(layout)).toEqual({ assets: ASSETS, faults: [] });
    }),
    { numRuns: Number(process.env.RUNS ?? 500) },
  );
});

const FRAG = { Frag: { ThrowForce: 1800, FuseTime: 2.5 } };

test.each([
  ['keys and values', 'Key,Value\nThrowForce,1800\nFuseTime,2.5'],
  ['keys and values with no headings', 'ThrowForce,1800\nFuseTime,2.5'],
  ['keys, values, units and notes', 'Setting,Value,Unit,Notes\nThrow Force,18,m/s,Feels right\nFuse Time,2500,ms,'],
  ['a name, a key and a value on each line', 'Name,Property,Value\nFrag,ThrowForce,1800\n,FuseTime,2.5'],
  ['categories before the keys', 'Group,Property,Frag\nThrow,ThrowForce,1800\n,FuseTime,2.5'],
  ['groups above the headings', ',Throw,Damage\nName,Throw Force,Fuse Time\nFrag,1800,2.5'],
  ['row numbers before names that are headed otherwise', '#,Grenade,Throw Force,Fuse Time\n1,Frag,1800,2.5'],
  ['a struct in a cell', '---,Throw\nFrag,"(ThrowForce=1800.000000,FuseTime=2.500000)"'],
  ['JSON rows in one key', '{ "version": 3, "grenades": [{ "Name": "Frag", "ThrowForce": 1800, "FuseTime": 2.5 }] }'],
  ['keyed JSON rows in one key', '{ "data": { "Frag": { "ThrowForce": 1800, "FuseTime": 2.5 } } }'],
  ['keyed JSON rows with a group', '{ "Frag": { "Tuning": { "ThrowForce": 1800, "FuseTime": 2.5 } } }'],
])('a sheet of %s gives the clean one’s asset', (_form, text) => {
  expect(read(text)).toMatchObject({ assets: FRAG, faults: [] });
  expect(Object.keys(read(text).assets)).toEqual(['Frag']);
});

test('a lone key and value may name its asset', () => {
  expect(read('Name,Smoke\nFuseTime,1.5').assets).toEqual({ Smoke: { FuseTime: 1.5 } });
});

test('a second table with unknown headings is not read under the first one’s', () => {
  const { assets } = read('Grenade,Throw Force,Fuse Time\nFrag,1800,2.5\n\nFlash,Stun,Glare radius\nBang,5,90');
  expect(assets).toEqual(FRAG);
});

test('a row of bad values is an error, and no heading or remark', () => {
  const { assets, faults } = read('Name,Throw Force,Fuse Time\nSmoke,fast,long\nFrag,1800,2.5\nFlash,TBD,TBD');
  expect([assets, faults.length]).toEqual([FRAG, 4]);
});

test('an id that is text stays the name, and a DataTable keeps a row named Max', () => {
  expect(Object.keys(read('Key,Name,FuseTime\nG_01,Frag,2\nG_02,Smoke,3').assets)).toEqual(['G_01', 'G_02']);
  expect(Object.keys(read('---,FuseTime\nFrag,2\nMax,3').assets)).toEqual(['Frag', 'Max']);
});

test('the user can correct the headings, the names, the orientation and a unit', () => {
  const text = 'Name,Fuse Time\nOld,9\nKey,Label,Length\n1,Frag,2500';
  const chosen = {
    headingRow: 3,
    nameColumn: 'Label',
    map: [['Length', 'FuseTime']],
    units: new Map([['Length', 'ms']]),
  };
  expect(read(text, chosen).assets).toEqual({ Frag: { FuseTime: 2.5 } });
  expect(read('Stat,Frag\nLength,2', { orientation: 'columns', map: [['Length', 'FuseTime']] }).assets).toEqual({
    Frag: { FuseTime: 2 },
  });
  expect(read(text, { nameColumn: 'Title' }).error).toMatch(/no column “Title”/);
});

test.each([
  ['rows', 'Name;Fuse Time;Throw Force\nFrag;2,5;1800'],
  ['columns', 'Stat;Frag\nFuse Time;2,5\nThrow Force;1800'],
])('a table in %s is read under any number of lines of notes, once its line is given', (_, table) => {
  const text = 'Read this, then that\n'.repeat(120) + table;
  expect(read(text, { headingRow: 121 }).assets).toEqual(FRAG);
  expect(read(text, { headingRow: 500 }).error).toMatch(/^No table starts at line 500/);
});

describe('a unit', () => {
  test.each([
    ['FuseTime_ms', 'ms'],
    ['FuseTimeMs', 'Ms'],
    ['Fuse Time in milliseconds', 'milliseconds'],
    ['Fuse Time [ms] (PvP)', 'ms'],
    ['Bounciness %', '%'],
    ['Throw_Force_m_s', 'm/s'],
    ['Throw Force (metres per second)', 'metres per second'],
    ['Throw Force (m/s at launch)', 'm/s'],
    ['Damage (per hit)', undefined],
    ['Damage (at 10 m)', undefined],
    ['Radius Min', undefined],
  ])('of %s is %s', (heading, unit) => expect(readHeading(heading).unit).toBe(unit));

  test.each([
    ['Name,Fuse Time (frames)\nFrag,150', /in frames/],
    ['Name,Fuse Time (s)\n,ms\nFrag,2500', /s or ms/],
    ['Name,Bounciness %\nFrag,0.35', /0.35 could be a percentage or a share/],
  ])('that is in doubt saves nothing: %j', (text, message) => {
    expect(read(text)).toMatchObject({ assets: {}, faults: [expect.stringMatching(message)] });
  });

  test('applies to a column that is matched by hand', () => {
    expect(read('Name,FuseTimer_ms\nFrag,100', { map: [['FuseTimer_ms', 'FuseTime']] }).assets.Frag.FuseTime).toBe(0.1);
  });
});

test('the stock properties need no map, and give way to a field’s own column', () => {
  expect(read('Name,InitialSpeed,InitialLifeSpan\nBolt,3000,2', { kind: 'projectile' }).assets.Bolt).toEqual({
    Speed: 3000,
    MaxLifetime: 2,
  });
  expect(read('Name,InitialSpeed,Speed,InitialLifeSpan\nBolt,3000,900,0', { kind: 'projectile' }).assets.Bolt).toEqual({
    Speed: 900,
  });
});

describe('a unit that is not in its heading', () => {
  const HEAD = 'Name,Throw Force,Damage Outer Radius\n';
  const FRAG = { Frag: { ThrowForce: 1800, DamageOuterRadius: 500 } };

  test.each([
    `${HEAD}Units,m/sec.,m.\nFrag,18,5`,
    `${HEAD}(text),m/s,m\nFrag,18,5`,
    `${HEAD}string,float (m/s),float (m)\nFrag,18,5`,
    `,m/s,m\n${HEAD}Frag,18,5`,
    'Name,Throw Force (in m/s),Damage Outer Radius (m)\nFrag,18,5',
    '---,ThrowForce,DamageOuterRadius\nUnits,m/s,m\nFrag,18,5',
    'Field,UoM,Frag\nThrow Force,m/s,18\nDamage Outer Radius,m,5',
  ])('is read: %j', (text) => expect(read(text)).toMatchObject({ assets: FRAG, faults: [] }));

  test('holds for headings that are repeated', () => {
    expect(read(`${HEAD}Units,m/s,m\nSmoke,9,2\n\n${HEAD}Frag,18,5`).assets).toMatchObject(FRAG);
  });

  test('is asked for where only a title has it, unless the numbers need none', () => {
    expect(read(`All in metres\n${HEAD}Frag,1800,5`).faults).toEqual([expect.stringContaining('5 could be in m')]);
    expect(read(`All in metres\n${HEAD}Frag,1800,500`).assets).toEqual(FRAG);
  });
});

test.each([
  '\n\nEnemy,HP,XP\nOgre,90,40',
  '\nEnemy,Armour,Score\nOgre,90,40',
  '\n\nFalloff,1 m,3 m\nOgre,90,40',
  '\n\nConstants\nOgre,90',
  '\nOverall average,2.5,120',
])('what follows a table is not read under its headings: %j', (rest) => {
  const { assets } = read(`Name,Fuse Time,Base Damage\nFrag,2.5,120${rest}`);
  expect([assets.Frag, assets.Ogre ?? {}, assets['Overall average']]).toEqual([
    { FuseTime: 2.5, BaseDamage: 120 },
    {},
    undefined,
  ]);
});

test('a table beside another keeps its values, and a column of old values is no field', () => {
  const { assets } = read(
    'Grenade,Fuse Time,Base Damage (old),,Projectile,Speed,Bounciness\nFrag,2.5,120,,Bolt,2100,0.1',
  );
  expect(assets.Frag).toEqual({ FuseTime: 2.5 });
});

test.each([
  ['Reach (m)', '6.5', '9.25'],
  ['Cost', '40 cr', 'N/A'],
  ['Price', '$40', '$55'],
  ['Spread', '6-8', 'TBD'],
  ['Owner', 'Combat', 'Levels'],
  ['Designer Notes', 'The standard one', 'For cover'],
  ['Notes', '#1 pick', 'Old'],
])('a first column of %s gives way to the column headed Name', (heading, first, second) => {
  const { assets } = read(`${heading},Fuse Time,Name\n${first},2.5,Frag\n${second},1.5,Smoke\n`);
  expect(assets).toEqual({ Frag: { FuseTime: 2.5 }, Smoke: { FuseTime: 1.5 } });
});

test.each(['Reach (m)', 'Notes', 'Bounciness'])(
  'a first column of %s gives way to one headed Grenade Name',
  (heading) => {
    const { assets } = read(`${heading},Fuse Time,Grenade Name\n0.5,2.5,Frag\n0.25,1.5,Smoke\n`);
    expect(Object.keys(assets)).toEqual(['Frag', 'Smoke']);
  },
);

test.each(['', 'ID', 'Weapon ID', 'Row Key', 'Grenade'])(
  'keys under “%s” name the assets beside a Name column',
  (heading) => {
    const { assets } = read(`${heading},Name,Fuse Time\nG_01,Frag,2.5\nG_02,Smoke,1.5\n`);
    expect(Object.keys(assets)).toEqual(['G_01', 'G_02']);
  },
);

test.each(['Notes', 'Comments', 'Remarks'])(
  'a column of %s beside the assets of a sideways sheet is no asset',
  (heading) => {
    const { assets, faults } = read(
      `Field,Frag,Smoke,${heading}\nThrow Force,1900,1250,checked\nFuse Time,3,1.5,checked\n`,
    );
    expect(faults).toEqual([]);
    expect(assets).toEqual({ Frag: { ThrowForce: 1900, FuseTime: 3 }, Smoke: { ThrowForce: 1250, FuseTime: 1.5 } });
  },
);

test('a sheet with no numbers is named by its first column, and not by a Mesh Name', () => {
  const { assets } = read('Thing,Mesh Name,Stick On Hit\nFrag,SM_Frag,no\nPlasma,SM_Plasma,yes\n');
  expect(Object.keys(assets)).toEqual(['Frag', 'Plasma']);
});
