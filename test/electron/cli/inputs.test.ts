import { appendFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { csvOf, logLinesOf } from '../../support/analysis';
import { arcbench } from '../../support/command';
import { compressed, glbOf, WALL } from '../../support/gltf';
import { contentsOf, grenade, readText, throwOf } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { box, simulateThrow } from '../../support/throws';
import { simulateVolley } from '../../support/volleys';
import { workbookOf } from '../../support/workbook';

const fileOf = (name, body) => join(folderWith({ [name]: body }), name);
const valuesIn = (folder, name) => JSON.parse(readText(folder, `${name}.json`)).values;

describe('a workbook', () => {
  const GRENADES = [
    ['Name', 'Fuse Time', 'Bounciness %', 'Base Damage'],
    ['Frag', 1.125, 0.35, '2,5'],
  ];

  test('gives the one sheet that has a table, with its numbers as they are', () => {
    const folder = folderWith();
    const file = fileOf(
      'b.xlsx',
      workbookOf({
        Readme: [
          ['Owner', 'Combat'],
          ['Season', 2],
        ],
        Grenades: GRENADES,
      }),
    );
    expect(arcbench('import', folder, file).status).toBe(0);
    expect(valuesIn(folder, 'Frag')).toEqual({ FuseTime: 1.125, Bounciness: 0.35, BaseDamage: 2.5 });
  });

  test('whose only table cannot be read says why', () => {
    const file = fileOf('b.xlsx', workbookOf({ Readme: [['Hello']], Grenades: GRENADES.map((row) => row.slice(1)) }));
    expect(arcbench('import', folderWith(), file)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('“Readme”, “Grenades”. In “Grenades”: No column names the assets'),
    });
  });

  test('with several tables asks which', () => {
    const folder = folderWith();
    const file = fileOf(
      'b.xlsx',
      workbookOf({
        Old: GRENADES,
        New: [
          ['Name', 'Fuse Time'],
          ['Frag', 3],
        ],
      }),
    );
    expect(arcbench('import', folder, file)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/“Old”, “New”.*--sheet/),
    });
    arcbench('import', folder, file, '--sheet', 'new');
    expect(valuesIn(folder, 'Frag')).toEqual({ FuseTime: 3 });
  });

  test.each([
    ['unpacks to too much', () => workbookOf({ Big: ' '.repeat(65 * 2 ** 20) }), /limit of 64 MB/],
    [
      'has a cell far away',
      () => workbookOf({ Far: '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>' }),
      /limit of .* cells/,
    ],
    ['is cut off', () => workbookOf({ Grenades: GRENADES }).subarray(0, 300), /no .xlsx workbook that can be read/],
  ])('that %s is refused', (_fault, bytes, message) => {
    expect(arcbench('import', folderWith(), fileOf('b.xlsx', bytes()))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  });
});

test.each([
  ['Name,Throw Force\nA,1.800', '--decimal'],
  ['Name,Bounciness %\nA,0.5', '--unit "Bounciness %='],
  ['Name,1,2\nBaseDamage,100,120', '--orientation'],
])('an import of %j names the option that answers its question', (text, option) => {
  expect(arcbench('import', folderWith(), fileOf('t.csv', text), '--kind', 'grenade')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(option),
  });
});

test('an import that cannot tell the kind lists the kinds', () => {
  expect(arcbench('import', folderWith(), fileOf('t.csv', 'Name,Colour\nA,red')).stderr).toMatch(
    /--kind, as one of grenade, weapon, volley/,
  );
});

const levelOf = (glb) => ({
  'Frag.json': grenade(),
  'Yard.json': { kind: 'level', meshes: [{ file: 'Yard.glb' }] },
  'Yard.glb': glb,
  'Lob.json': throwOf('Frag', { level: 'Yard' }),
});

test.each(['draco', 'meshopt'])('a level that is compressed with %s is as solid', async (method) => {
  const folder = folderWith(levelOf(await compressed(glbOf([WALL]), method)));
  expect(arcbench('simulate', folder, 'Lob', '--json').json.metrics.firstContactDistance).toBeCloseTo(994, 0);
});

test('nodes lists a level’s nodes, and leaves one out', () => {
  const folder = folderWith(levelOf(glbOf([WALL, { name: 'Sky', scale: [1e6, 1e6, 1e6] }])));
  expect(arcbench('simulate', folder, 'Lob')).toMatchObject({ status: 1, stderr: expect.stringContaining('node Sky') });
  expect(arcbench('nodes', folder, 'Yard').stdout).toMatch(/Wall +12 +1000, -600, 0 +1100, 600, 400 +solid/);
  expect(arcbench('nodes', folder, 'Yard', '--leave-out', 'Ski').stderr).toContain('Did you mean Sky?');
  expect(arcbench('nodes', folder, 'Yard', '--leave-out', 'Sky', '--json').json.meshes[0].nodes[1]).toMatchObject({
    name: 'Sky',
    leftOut: true,
  });
  expect([arcbench('simulate', folder, 'Lob').status, JSON.parse(readText(folder, 'Yard.json')).format]).toEqual([
    0,
    undefined,
  ]);
});

test('a spawn on the far side of a wall is warned of, for a throw and a volley', () => {
  const level = { boxes: [box([45, 0, 150], [10, 400, 300], [0, 0, 0], 'Partition')] };
  const said = ({ findings }) => findings.filter(({ message }) => message.includes('far side of Partition')).length;
  expect([80, 20].map((ahead) => said(simulateThrow({}, { spawnOffset: [ahead, 0, 0] }, level)))).toEqual([1, 0]);
  expect([80, 20].map((SpawnDistance) => said(simulateVolley({ SpawnDistance }, {}, {}, level)))).toEqual([1, 0]);
});

describe('fit', () => {
  const PROJECT = { 'Frag.json': grenade(), 'Lob.json': throwOf('Frag') };
  const flight = (...more) => simulateThrow({ Bounciness: 0.35 }, ...more).samples;
  const moved = (change) => flight().map(({ t, position }) => ({ t, position: change(position) }));

  test.each([
    [
      'on ground that the level lacks',
      () => flight({ eye: [0, 0, 2170] }, { boxes: [box([0, 0, 1950], [20_000, 2000, 100])] }),
      /bounces at .* the level has nothing/,
    ],
    ['in metres', () => moved((position) => position.map((part) => part / 100)), /probably in metres/],
    ['with Y up', () => moved(([x, y, z]) => [x, z, y]), /Y is probably up/],
    ['from another origin', () => moved(([x, y, z]) => [x, y, z - 100]), /goes through the floor/],
  ])('of a recording %s saves nothing, and names the cause', (_fault, points, cause) => {
    const folder = folderWith(PROJECT);
    const before = contentsOf(folder);
    const { status, stderr } = arcbench(
      'fit',
      folder,
      'Lob',
      fileOf('r.csv', csvOf(points())),
      '--vary',
      'Frag.Bounciness,Frag.ProjectileGravityScale',
      '--write',
    );
    expect([status, stderr, contentsOf(folder)]).toEqual([1, expect.stringMatching(cause), before]);
  });

  test.each(['utf8', 'utf16le'])(
    'streams a log in %s that is past the limit on files, and finds a projectile by its class',
    (encoding) => {
      const linesOf = (name, samples) => `\n${logLinesOf(samples, 60, name).flat().join('\r\n')}\n`;
      const file = fileOf(
        'Game.log',
        Buffer.from(linesOf('BP_FragMine_C_0', simulateThrow({ FuseTime: 4 }).samples), encoding),
      );
      truncateSync(file, 20 * 2 ** 20);
      appendFileSync(file, Buffer.from(linesOf('BP_Frag_C_7', flight()), encoding));
      const { json } = arcbench(
        'fit',
        folderWith(PROJECT),
        'Lob',
        file,
        '--vary',
        'Frag.Bounciness',
        '--projectile',
        'BP_Frag',
        '--json',
      );
      expect(json.values).toEqual({ 'Frag.Bounciness': 0.35 });
    },
  );
});
