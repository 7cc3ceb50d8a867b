import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { openProject, simulate } from '../../../electron/library';
import { assetOf, classOf, M67, THROWABLE, throwables } from '../../support/classes';
import { arcbench } from '../../support/command';
import { contentsOf, grenade, readText, throwOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const valuesIn = (folder, name) => JSON.parse(readText(folder, `${name}.json`)).values;
const json = (...args) => arcbench(...args, '--json').json;
const withProperties = (more) => ({ ...THROWABLE, properties: { ...THROWABLE.properties, ...more } });

/** s. From the eye to the floor, for a sphere of 5 cm. */
const FALL = Math.sqrt((2 * 165) / 980);

describe('set', () => {
  test('takes members, units, patterns, JSON, and names with dots and signs on both sides', () => {
    const folder = folderWith(
      throwables({
        'Throwable.json': withProperties({
          'Crit. x=2': { type: 'number' },
          Stats: { type: 'map', item: { type: 'number' } },
        }),
        'Mk. 2.json': assetOf('Throwable'),
      }),
    );
    const assignments = [
      '*.Damage.Radius=500 cm',
      'Mk. 2.Crit. x=2=3',
      'Mk. 2.Stats={"10": 1, "2": 2}',
      'PvP.Damage.Base=*2',
      'M67.Loot=[]',
    ];
    expect(arcbench('set', folder, ...assignments).status).toBe(0);
    expect(valuesIn(folder, 'PvP')).toEqual({ Damage: { Base: 180 } });
    expect(valuesIn(folder, 'M67')).toEqual({ ...M67, Damage: { Base: 200, Radius: 5 }, Loot: [] });
    expect(valuesIn(folder, 'Mk. 2')).toMatchObject({ 'Crit. x=2': 3 });
    expect(readText(folder, 'Mk. 2.json')).toMatch(/"10": 1,\s+"2": 2/);
  });

  test('takes a part of a list, a map or JSON, in a copy of the one that is inherited or the default', () => {
    const more = {
      Stats: { type: 'map', item: { type: 'vector' }, default: { 'a.b': [1, 2, 3] } },
      Raw: { type: 'json', default: { k: [0] } },
    };
    const folder = folderWith(throwables({ 'Throwable.json': withProperties(more) }));
    const assignments = ['PvP.Loot[0].Odds=*3', 'PvP.Loot[0].Tier=Epic', 'PvP.Stats.a.b=*2', 'PvP.Raw.k[0]={"x": 1}'];
    expect(arcbench('set', folder, ...assignments).status).toBe(0);
    expect([valuesIn(folder, 'M67'), valuesIn(folder, 'PvP')]).toEqual([
      M67,
      {
        Damage: { Base: 90 },
        Loot: [{ Tier: 'Epic', Odds: 3 }],
        Stats: { 'a.b': { X: 2, Y: 4, Z: 6 } },
        Raw: { k: [{ x: 1 }] },
      },
    ]);
  });

  test.each([
    ['M67.Loot[1].Odds=5', 'M67 has no Loot[1]. Items count from 0.'],
    ['M67.ThrowForce=5', 'The preview takes that from LaunchSpeed.'],
    ['M67.Damage=5', 'such as Damage.Base'],
    ['M67.Damage.Bse=5', 'Did you mean Damage.Base?'],
    ['M67.Loot=[{"Odds": "high"}]', 'Odds'],
  ])('refuses %s, and says what to do', (assignment, advice) => {
    const folder = folderWith(throwables());
    const before = contentsOf(folder);
    expect(json('set', folder, assignment).diagnostics).toEqual([
      expect.objectContaining({ message: expect.stringContaining(advice) }),
    ]);
    expect(contentsOf(folder)).toEqual(before);
  });
});

describe('a search varies the game’s own property', () => {
  const targeted = (expected, more) =>
    folderWith(
      throwables({
        'Range.json': throwOf('PvP', { setup: { eye: [0, 0, 170], pitch: 0 }, expect: expected }),
        ...more,
      }),
    );

  test('in a sweep, through a parent and a unit', () => {
    const { runs } = json('sweep', targeted([]), 'Range', '--vary', 'M67.LaunchSpeed', '--values', '10,20');
    expect(runs.map(({ metrics }) => Math.round(metrics.firstContactDistance / FALL / 100))).toEqual([10, 20]);
  });

  test('in a solve, through a formula of two properties, and keeps a whole number whole', () => {
    const folder = targeted([{ metric: 'detonationTime', min: 3.99, max: 4.01 }], {
      'Throwable.json': {
        ...withProperties({ Rate: { type: 'integer', default: 60, min: 0 } }),
        preview: { FuseTime: { formula: 'FuseFrames / Rate' } },
      },
    });
    expect(json('solve', folder, 'Range', '--vary', 'PvP.FuseFrames,PvP.Rate', '--write').solved).toBe(true);
    const { FuseFrames = 90, Rate = 60 } = valuesIn(folder, 'PvP');
    expect([FuseFrames % 1, Rate % 1, Math.abs(FuseFrames / Rate - 4) <= 0.01]).toEqual([0, 0, true]);
    expect(json('sweep', folder, 'Range', '--vary', 'PvP.Rate', '--values', '0').diagnostics[0].message).toMatch(
      /divides by zero/,
    );
  });

  test('in a fit', () => {
    const rows = Array.from({ length: 30 }, (_, tick) => tick / 60).map((t) => [t, 1234 * t, 0, 170 - 490 * t * t]);
    const recording = join(folderWith({ 'take.csv': ['t,x,y,z', ...rows].join('\n') }), 'take.csv');
    expect(
      json('fit', targeted([]), 'Range', recording, '--vary', 'M67.LaunchSpeed').values['M67.LaunchSpeed'],
    ).toBeCloseTo(12.34, 1);
  });

  test('and says so where the preview does not read it', () => {
    const folder = targeted([], { 'Throwable.json': withProperties({ Price: { type: 'number' } }) });
    expect(arcbench('sweep', folder, 'Range', '--vary', 'M67.Price').stderr).toContain(
      'maps nothing in the preview from it',
    );
  });
});

test('a roster has the class’s assets beside the built-in ones, against an enemy of a class', () => {
  const folder = folderWith(
    throwables({
      'Frag.json': grenade({ BaseDamage: 100 }),
      'Npc.json': classOf(
        { MaxHP: { type: 'integer' } },
        { previewAs: 'enemy', preview: { Health: { from: 'MaxHP' } } },
      ),
      'Troll.json': assetOf('Npc', { MaxHP: 400 }),
    }),
  );
  const { rows } = json('roster', folder, 'Range', '--enemies', 'Troll');
  expect(rows.map(({ asset, metrics }) => [asset, metrics.hitsToKill])).toEqual([
    ['Frag', 4],
    ['M67', 2],
    ['PvP', 5],
  ]);
});

test('a scatter gives the same on threads', () => {
  const folder = folderWith(throwables());
  const [one, two] = ['1', '2'].map((workers) =>
    json('scatter', folder, 'Range', '--count', '50', '--aim-error', '2', '--seed', '1', '--workers', workers),
  );
  expect(two.metrics).toEqual(one.metrics);
  expect(one.metrics.firstContactDistance.median / FALL).toBeGreaterThan(1500);
});

test('the library tries a member without saving it', async () => {
  const project = await openProject(folderWith(throwables()));
  expect(project.documents).toContainEqual({ name: 'M67', kind: 'asset', class: 'Throwable', file: 'M67.json' });
  const radii = [{}, { 'M67.Damage.Base': 400 }].map(
    async (tried) => (await simulate(project, 'Range', tried)).metrics.killRadius,
  );
  expect(await Promise.all(radii)).toEqual([400, 600]);
});

test('a run stops at an error in the class, which is named once', () => {
  const folder = folderWith(
    throwables({ 'Throwable.json': { ...THROWABLE, preview: { FuseTime: { formula: 'Nope' } } } }),
  );
  for (const args of [
    ['validate', folder],
    ['simulate', folder, 'Range'],
  ])
    expect(json(...args).diagnostics).toMatchObject([
      { severity: 'error', document: 'Throwable', field: 'preview.FuseTime' },
    ]);
});

describe('a comparison', () => {
  const original = () => folderWith(throwables());
  const linesTo = (files) =>
    json('diff', original(), folderWith(files)).values.map(({ document, says }) => `${document}: ${says}`);

  test('names the member or the item that changed, and the variant that it reached', () => {
    const M67Now = { ...M67, Damage: { Base: 200, Radius: 9 }, Loot: [{ Tier: 'Rare', Odds: 2 }] };
    expect(linesTo(throwables({ 'M67.json': assetOf('Throwable', M67Now) }))).toEqual([
      'M67: Damage.Radius 8 m to 9 m',
      'M67: Loot[0].Odds 1 to 2',
      'PvP: Damage.Radius 8 m to 9 m, from M67',
      'PvP: Loot[0].Odds 1 to 2, from M67',
    ]);
  });

  test('shows a change to the class, and what that did to the figures', () => {
    const changed = {
      ...withProperties({ FuseFrames: { type: 'integer', default: 120 }, Price: { type: 'number' } }),
      preview: { ...THROWABLE.preview, ThrowForce: { value: 900 } },
    };
    const folder = folderWith(throwables({ 'Throwable.json': changed }));
    const { values, scenarios } = json('diff', original(), folder);
    expect(values.map(({ says }) => says)).toEqual([
      'FuseFrames: default 90 to 120',
      'Property Price – to number',
      'Preview of ThrowForce from LaunchSpeed to value 900',
    ]);
    expect(scenarios[0].metrics).toContainEqual(
      expect.objectContaining({ key: 'detonationTime', before: 1.5, after: 2 }),
    );
    const out = join(folderWith({}), 'report.html');
    arcbench('report', folder, '--since', original(), '--out', out);
    expect(readText(out)).toContain('Preview of ThrowForce');
  });

  test('follows a class that was renamed, and shows the values of a property that went', () => {
    const { 'Throwable.json': declared, ...others } = throwables();
    const renamed = JSON.parse(JSON.stringify(others).replaceAll('Throwable', 'Bomb'));
    expect(linesTo({ 'Bomb.json': declared, ...renamed })).toEqual([
      'Throwable: is renamed to Bomb',
      'Bomb: is the new name of Throwable',
    ]);
    const { Loot: _property, ...properties } = THROWABLE.properties;
    const { Loot: _value, ...values } = M67;
    expect(
      linesTo(throwables({ 'Throwable.json': { ...THROWABLE, properties }, 'M67.json': assetOf('Throwable', values) })),
    ).toContain('M67: Loot 1 item to –');
  });
});

test('the schema knows a class’s file, and each class’s assets', () => {
  const folder = folderWith(throwables());
  arcbench('schema', folder);
  const accepts = new Ajv({ strict: false }).compile(JSON.parse(readText(folder, '.vscode/arcbench.schema.json')));
  expect(Object.values(throwables()).map((document) => accepts(document))).toEqual([true, true, true, true]);
  const bad = [
    assetOf('Throwable', { Damage: { Bse: 1 } }),
    assetOf('Throwable', { Loot: [{ Odds: 'high' }] }),
    assetOf('Throwable', { FuseFrames: 1.5 }),
    withProperties({ P: { type: 'list', item: { type: 'float' } } }),
    { ...THROWABLE, preview: { Fuse: { value: 1 } } },
  ];
  expect(bad.map((document) => accepts(document))).toEqual(bad.map(() => false));
});

test('a class that was emptied is an error, and its assets are left as they are', () => {
  const folder = writeFiles(folderWith({ 'Things/M67.json': assetOf('Throwable', M67) }), {
    'Types/Throwable.json': '',
  });
  expect(json('validate', folder).diagnostics.map(({ document }) => document)).toEqual(['M67', 'Throwable']);
  expect(arcbench('set', folder, 'M67.LaunchSpeed=1').status).toBe(1);
});
