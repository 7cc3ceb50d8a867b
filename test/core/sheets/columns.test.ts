import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SETTINGS_PATH } from '#core/document/settings';
import { likelyKinds, rememberChoices } from '#core/unreal/import/mapping';
import { kindNamed, read } from '../../support/imports';
import { grenade, ROOT, readText } from '../../support/projects';
import { NO_SETTINGS, newId, workspaceWith } from '../../support/scratch';

describe('a heading', () => {
  test.each([
    'Base Damage (headshot)',
    'Base Damage (per hit)',
    'Base Damage (hp; at 10 m)',
    'Damage Inner Radius (diameter)',
    'Bounciness (+%)',
    'Fuse Time (min)',
    'Fuse Time [ms] (PvP)',
    'Cluster.FuseTime',
    'Min. Friction',
  ])('such as %s is no field for certain', (heading) => {
    const { assets, leftOut } = read(`Name,Throw Force,${heading}\nFrag,1800,2`);
    expect([assets.Frag, leftOut]).toEqual([{ ThrowForce: 1800 }, [heading]]);
  });

  test.each([
    ['Fuse Time (minutes)', { FuseTime: 6 }],
    ['Fuse Time (in min)', { FuseTime: 6 }],
    ['Max. Speed (m/s)', { MaxSpeed: 10 }],
  ])('such as %s is one', (heading, values) => expect(read(`Name,${heading}\nFrag,0.1`).assets.Frag).toEqual(values));

  test('with (min) is minutes only once the user says so', () => {
    const [text, map] = ['Name,Fuse Time (min)\nFrag,0.1', [['Fuse Time (min)', 'FuseTime']]];
    const inUnit = (unit) => new Map([['Fuse Time (min)', unit]]);
    expect(read(text, { map }).faults).toEqual([expect.stringContaining('in minutes, or a minimum in s')]);
    expect(read(text, { units: inUnit('min') }).assets.Frag).toEqual({ FuseTime: 6 });
    expect(read(text, { map, units: inUnit('') }).assets.Frag).toEqual({ FuseTime: 0.1 });
  });

  test.each([
    'Name,Throw,Fuse,Damage,\n,Force,Time,Inner Radius,Outer Radius',
    'Name,Throw Force,Fuse Time,Damage Radius,\n,,,Inner,Outer',
    ',Throw,Fuse,Damage Inner,Damage Outer\nName,Force,Time,Radius,Radius',
    'Name,Throw,,Blast,\n,Throw Force,Fuse Time,Damage Inner Radius,Damage Outer Radius',
    'Grenade,Throw,Fuse Time,Damage Inner,Damage Outer\nName,Force,(s),Radius,Radius',
  ])('may take two rows: %j', (headings) => {
    const { assets, faults } = read(`Season 2\n${headings}\nFrag,1800,2.5,150,500`);
    const Frag = { ThrowForce: 1800, FuseTime: 2.5, DamageInnerRadius: 150, DamageOuterRadius: 500 };
    expect([assets, faults]).toEqual([{ Frag }, []]);
  });

  test.each(['Base Damage,\n,,Head,Body', 'Fuse Time,Fuse Time\n,,min,max'])('over two others is neither: %j', (rest) =>
    expect(read(`Name,Throw Force,${rest}\nFrag,1800,2,3`).assets).toEqual({ Frag: { ThrowForce: 1800 } }),
  );

  test('has minutes from a row of units, but not from a row that says only min', () => {
    const under = (units) => read(`Name,Throw Force,Fuse Time\n${units}\nFrag,1800,0.1`).assets.Frag.FuseTime;
    expect([',cm/s,min', 'Units,,min', ',,min'].map(under)).toEqual([6, 6, undefined]);
  });

  test.each([
    ['Name,Fuse Time,Cluster,\n,,Damage Outer Radius,Base Damage', 'Cluster'],
    [',Throw,Headshot,\nName,Fuse Time,Damage Outer Radius,Base Damage', 'Headshot'],
    [',,Cluster (cm),\nName,Fuse Time,Damage Outer Radius,Base Damage', 'Cluster'],
  ])('under a group that is not its own is only suggested: %j', (headings, group) => {
    const { assets, suggested } = read(`${headings}\nFrag,2,100,20`);
    expect([assets.Frag, suggested]).toEqual([
      { FuseTime: 2 },
      { [`${group} > Damage Outer Radius`]: 'DamageOuterRadius', [`${group} > Base Damage`]: 'BaseDamage' },
    ]);
  });

  test.each([
    ',Timing,Damage',
    ',Grenade stats,',
    'string,float,int',
    'Owner,Design,',
    '名称,引信时间,伤害',
    '# a,b,c',
  ])('comes in under %j', (over) =>
    expect(read(`${over}\nName,Fuse Time,Base Damage\nA,2,9`).assets.A).toEqual({ FuseTime: 2, BaseDamage: 9 }),
  );

  test('of a group gives its unit to the column under it, and raises a question over the next', () => {
    const text = ',Radii (m),,\nName,Damage Inner Radius,Damage Outer Radius,Base Damage\nBig,10,30,300';
    expect(read(text).faults).toEqual([expect.stringContaining('30 could be in m, as “Radii (m)” says, or in cm')]);
    expect(read(text, { units: new Map([['Damage Outer Radius', 'm']]) }).assets.Big).toEqual({
      DamageInnerRadius: 1000,
      DamageOuterRadius: 3000,
      BaseDamage: 300,
    });
  });
});

describe('a nested member', () => {
  const valuesOf = (row, options) => read(JSON.stringify([{ Name: 'A', ...row }]), options).assets.A;

  test('stays out beside a field of the row, and is not suggested', () => {
    const text = '---,FuseTime,Cluster\nA,2,"(DamageOuterRadius=120.0,Move=(Bounciness=0.9))"';
    expect(read(text)).toMatchObject({ assets: { A: { FuseTime: 2 } }, leftOut: { length: 2 } });
    expect(read(text).suggested).toEqual({});
    expect(valuesOf({ FuseTime: 2, Cluster: { ProjectileMovement: { Bounciness: 0.9 } } })).toEqual({ FuseTime: 2 });
    expect(valuesOf({ Stats: { FuseTime: 2, Cluster: { BaseDamage: 9 } } })).toEqual({ FuseTime: 2 });
  });

  test('stays out beside a column that the user has matched', () => {
    const map = [['Fuse', 'FuseTime']];
    expect(valuesOf({ Fuse: 2, Cluster: { DamageOuterRadius: 120 } }, { map })).toEqual({ FuseTime: 2 });
  });

  test.each(['Fuse', 'Wick'])('stays out beside %s, whether or not that is matched', (column) => {
    const row = { [column]: 2, Cluster: { BaseDamage: 20 } };
    expect([valuesOf(row), valuesOf(row, { map: [[column, 'FuseTime']] })]).toEqual([undefined, { FuseTime: 2 }]);
  });

  test('comes in where its struct holds every field', () => {
    expect(valuesOf({ Price: 5, Stats: { BaseDamage: 20 } })).toEqual({ BaseDamage: 20 });
    expect(valuesOf({ Owner: 'Design', Bomb: { BaseDamage: 20 } })).toEqual({ BaseDamage: 20 });
  });

  test('tells the kind, although it does not come in unasked', () => {
    const { sheet } = read('---,Throw,Explosion\nA,"(ThrowForce=1500,FuseTime=2.0)","(BaseDamage=90)"');
    expect(likelyKinds(sheet, NO_SETTINGS).map(({ id }) => id)).toEqual(['grenade']);
  });

  test('is suggested where its struct only groups fields', () => {
    const { assets, suggested } = read(
      '{ "A": { "Throw": { "ThrowForce": 900 }, "Blast": { "DamageOuterRadius": 2 } } }',
    );
    expect([assets, suggested]).toEqual([
      {},
      { 'Throw.ThrowForce': 'ThrowForce', 'Blast.DamageOuterRadius': 'DamageOuterRadius' },
    ]);
  });

  test('comes in from an engine component, or by the path that the project names', () => {
    const row = { FuseTime: 2, ProjectileMovement: { Friction: 0.5 }, CollisionComp: { SphereRadius: 8 } };
    expect(valuesOf(row)).toEqual({ FuseTime: 2, Friction: 0.5, CollisionRadius: 8 });
    const into = workspaceWith({ [SETTINGS_PATH]: { names: { grenade: { ThrowForce: 'Launch.Power' } } } });
    expect(valuesOf({ FuseTime: 2, Launch: { Power: 900 } }, { into })).toEqual({ FuseTime: 2, ThrowForce: 900 });
  });
});

test.each([
  ['grenade', 'Launch Speed', '1800', 'ThrowForce'],
  ['grenade', 'InitialSpeed', '1800', 'ThrowForce'],
  ['grenade', 'MuzzleVelocity', '1800', 'ThrowForce'],
  ['grenade', 'Fuse Delay (ms)', '100', 'FuseTime'],
  ['grenade', 'ExplosionDamage', '120', 'BaseDamage'],
  ['grenade', 'Base Damage (per hit)', '120', 'BaseDamage'],
  ['grenade', 'BlastRadius', '400', 'DamageOuterRadius'],
  ['projectile', 'MuzzleVelocity', '1800', 'Speed'],
  ['projectile', 'Damage', '20', 'DamagePerHit'],
  ['projectile', 'Range', '2000', 'MaxRange'],
  ['volley', 'NumProjectiles', '8', 'Count'],
  ['projectile', 'RangeModifier', '0.98', undefined],
  ['projectile', 'HeadshotDamage', '50', undefined],
  ['projectile', 'ReloadSpeed', '2', undefined],
  ['grenade', 'Base Damage (headshot)', '240', undefined],
  ['grenade', 'ExplosionForce', '900', undefined],
  ['grenade', 'Damage2', '90', undefined],
  ['grenade', 'Radius', '90', undefined],
  ['grenade', 'Fuse Delay (m)', '100', undefined],
  ['grenade', 'RotationSpeed', '"(Pitch=1,Yaw=2,Roll=3)"', undefined],
  ['grenade', 'Explosion Damage', 'GE_Blast', undefined],
])('for a %s, “%s” of %s suggests %s', (kind, heading, value, key) =>
  expect(read(`Name,${heading}\nA,${value}`, { kind }).suggested[heading]).toBe(key),
);

test('a field that two columns could mean is suggested for neither', () => {
  expect(read('Name,Damage,Splash Damage\nA,1,2').suggested).toEqual({});
});

describe('a remembered unit', () => {
  // The released build wrote these, after `import --map --unit --remember`.
  const released = (name) => workspaceWith({ [SETTINGS_PATH]: readText(join(ROOT, 'test/fixtures/settings-1'), name) });
  const grenadeIn = (into) => read('Name,Radius,Launch\nFrag,5,18', { into });
  const boltIn = (into, map) => read('Name,Radius\nBolt,12', { into, kind: 'projectile', map });
  const remember = (into, kind, choices) => rememberChoices(into, { kind: kindNamed(kind), ...choices }, newId);
  const FRAG = { Frag: { DamageOuterRadius: 500, ThrowForce: 1800 } };
  const BOLT = { Bolt: { CollisionRadius: 12 } };
  const MAP = [['Radius', 'CollisionRadius']];

  test('of format 1 goes to the one kind that has its column, and stays there when another gets it', () => {
    const before = released('one-kind.json');
    expect([grenadeIn(before).assets, boltIn(before, MAP).assets]).toEqual([FRAG, BOLT]);
    const after = remember(before, 'projectile', { chosen: new Map(MAP) });
    expect([grenadeIn(after).assets, boltIn(after).assets]).toEqual([FRAG, BOLT]);
    const { format, units } = JSON.parse([...after.values()][0].text);
    expect([format, units]).toEqual([1, { grenade: { Radius: 'm', Launch: 'm/s' } }]);
  });

  test('of format 1 is a question for each of several kinds, until it is answered', () => {
    const before = released('two-kinds.json');
    expect(boltIn(before).faults).toEqual([expect.stringContaining('12 could be in m')]);
    const half = remember(before, 'projectile', { units: new Map([['Radius', '']]) });
    expect([boltIn(half).assets, grenadeIn(half).faults.length]).toEqual([BOLT, 1]);
    const after = remember(half, 'grenade', { units: new Map([['Radius', 'm']]) });
    expect([grenadeIn(after).assets, boltIn(after).assets]).toEqual([FRAG, BOLT]);
  });
});

describe('a dump', () => {
  const dumpOf = (...components) =>
    JSON.stringify([
      { Type: 'BP_A_C', Name: 'Default__BP_A_C', Properties: { MaxPierces: 2 } },
      ...components.map((component, index) => ({ Name: `Part${index}_GEN_VARIABLE`, ...component })),
    ]);
  const movement = (Properties, more) => ({ Type: 'ProjectileMovementComponent', Properties, ...more });
  const arrow = (text, into) => read(text, { kind: 'projectile', name: 'Arrow.json', into });

  test('has the engine’s defaults for what its components omit', () => {
    const { assets, leftOut } = arrow(dumpOf(movement({ InitialSpeed: 3000 }), { Type: 'SphereComponent' }));
    expect([assets.Arrow, leftOut]).toEqual([
      { MaxPierces: 2, Speed: 3000, ProjectileGravityScale: 1, CollisionRadius: 32 },
      [],
    ]);
  });

  test('resets what an asset sets otherwise', () => {
    const values = { MaxPierces: 2, ProjectileGravityScale: 1, Friction: 0.9, HomingAccelerationMagnitude: 500 };
    const into = workspaceWith({ 'Arrow.json': { kind: 'projectile', values } });
    expect(arrow(dumpOf(movement({})), into).assets.Arrow).toEqual({ Friction: 0.2, HomingAccelerationMagnitude: 0 });
  });

  test('says nothing of what a component takes from a parent Blueprint', () => {
    const inherited = movement({ Friction: 0.5 }, { Template: { ObjectPath: 'Game/Content/BP_Base.3' } });
    expect(arrow(dumpOf(inherited)).assets.Arrow).toEqual({ MaxPierces: 2, Friction: 0.5 });
  });

  test('does not home without its flag, and says so', () => {
    const homing = (more) => arrow(dumpOf(movement({ HomingAccelerationMagnitude: 4000, ...more })));
    expect(homing()).toMatchObject({ assets: { Arrow: { HomingAccelerationMagnitude: 0 } }, notes: { length: 1 } });
    expect(homing({ bIsHomingProjectile: true })).toMatchObject({
      assets: { Arrow: { HomingAccelerationMagnitude: 4000 } },
      leftOut: [],
    });
  });

  test('gives a mass only where that is overridden', () => {
    const crate = (BodyInstance) =>
      read(dumpOf({ Type: 'StaticMeshComponent', Properties: { BodyInstance } }), {
        kind: 'grabbable',
        name: 'A.json',
      });
    expect(crate({ MassInKgOverride: 40 }).assets.A).toEqual({});
    expect(crate({ MassInKgOverride: 40, bOverrideMass: true }).assets.A).toEqual({ MassKg: 40 });
  });

  test('sets a value that equals our default, since the game has it', () => {
    const into = workspaceWith({ 'Frag.json': grenade() });
    const dump = JSON.stringify([{ Type: 'GrenadeData', Name: 'DA', Properties: { CollisionRadius: 5 } }]);
    expect(read(dump, { name: 'Frag.json', into }).assets.Frag).toEqual({ CollisionRadius: 5 });
  });
});

test('a flag in a table decides row by row whether its field counts', () => {
  const homing = '---,HomingAccelerationMagnitude,bIsHomingProjectile\nOn,900,True\nOff,900,False\nBlank,900,';
  const { assets, leftOut } = read(homing, { kind: 'projectile' });
  expect([Object.values(assets).flatMap(Object.values), leftOut]).toEqual([[900, 0, 900], []]);
  expect(read('---,MassInKgOverride,bOverrideMass\nOn,9,1\nOff,0,0', { kind: 'grabbable' }).assets).toEqual({
    On: { MassKg: 9 },
    Off: {},
  });
});

test('own columns are changed and added together, and the file keeps its comments', () => {
  const text = (cells) => `{\n  "kind": "grenade",\n  "values": {},\n  "extra": {\n    ${cells}\n  }\n}`;
  const into = workspaceWith({ 'Frag.json': text('"A": 1, // ours\n    "B": 2') });
  const [after] = read('Name,FuseTime,A,C,D\nFrag,,5,x,7', { into, keepsExtra: true }).applied().values();
  expect(after.text).toBe(text('"A": 5, // ours\n    "B": 2,\n    "C": "x",\n    "D": 7'));
});
