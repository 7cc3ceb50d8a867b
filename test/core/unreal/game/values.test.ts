import { describe, expect, test } from 'vitest';
import { type GameAsset, onlyOverrides, readGameAsset } from '#core/unreal/game/asset';
import type { UnrealGame } from '#core/unreal/game/game';
import { instanceOf } from '#core/unreal/game/instance';
import type { GameObject } from '#core/unreal/game/object';
import { rootOf } from '#core/unreal/game/object';
import { isRigidBody, propertiesOf } from '#core/unreal/game/properties';
import { knownValue } from '#core/unreal/game/value';
import {
  blueprint,
  classOf,
  dataAsset,
  dataTable,
  gameOf,
  objectOf,
  redirector,
  savedFor,
  userEnum,
  userMembers,
  userStruct,
} from '../../../support/games';
import {
  double,
  int,
  LAYOUTS,
  list,
  type Members,
  map,
  member,
  rawStruct,
  ref,
  set,
  softRef,
  string,
  struct,
  vector,
} from '../../../support/package-writer';

function assetAt(game: UnrealGame, path: string): GameAsset {
  const read = readGameAsset(game, path);
  if (!read.ok) throw new Error(read.error);
  return read.value;
}

const byKey = (object: GameObject | undefined) =>
  Object.fromEntries((object ? propertiesOf(object) : []).map((one) => [one.path.join('.'), one]));
const valuesOf = (object: GameObject | undefined) =>
  Object.fromEntries(Object.entries(byKey(object)).map(([key, { value }]) => [key, value ?? 'unknown']));
const valuesAt = (game: UnrealGame, path: string) => valuesOf(assetAt(game, path).object);

const BASE = blueprint('/Kit/BP_Base', {
  variables: {
    Damage: {
      type: 'real',
      category: 'Blast|Hit',
      meta: { tooltip: 'At the centre.', ClampMin: '0', UIMax: '200', ForceUnits: 'Centimeters' },
    },
    'Fuse Time': 'real',
    Sticky: 'bool',
  },
  values: { Damage: double(10), 'Fuse Time': double(2.5), InitialLifeSpan: 3 },
  components: {
    Move: { class: 'ProjectileMovementComponent', values: { InitialSpeed: 3000, Friction: 0.3 } },
    Ball: {
      class: 'SphereComponent',
      values: { SphereRadius: 16, BodyInstance: struct('BodyInstance', { bOverrideMass: true, MassInKgOverride: 2 }) },
    },
    Look: { class: 'StaticMeshComponent', parent: 'Ball' },
  },
});
const CHILD = blueprint('/Game/BP_Frag', {
  parent: classOf('/Kit/BP_Base'),
  values: { Damage: double(50) },
  overrides: {
    Move: { class: 'ProjectileMovementComponent', values: { InitialSpeed: 1200 } },
    Ball: {
      class: 'SphereComponent',
      values: {
        RelativeScale3D: vector(0.5, 0.5, 0.25),
        BodyInstance: struct('BodyInstance', { MassInKgOverride: 0.4 }),
      },
    },
  },
});

const SOURCE = {
  'Source/Shooter/Shell.h': `
    UENUM() enum class EBlast : uint8 { Soft, Hard UMETA(DisplayName="Very hard") };
    USTRUCT() struct FStats : public FTableRowBase {
      UPROPERTY(EditAnywhere) float Range = 0.2f;
      UPROPERTY(EditAnywhere) int32 Shots = 3;
      UPROPERTY(EditAnywhere) TMap<FName, int32> Costs;
    };
    UCLASS() class AShell : public AActor {
      /** Off the barrel. */
      UPROPERTY(EditAnywhere, Category="Launch", meta=(Units="MetersPerSecond", ClampMin=1, ClampMax=90)) float Speed = 15;
      UPROPERTY(EditDefaultsOnly) FStats Stats;
      UPROPERTY(EditDefaultsOnly) EBlast Blast;
      UPROPERTY(EditDefaultsOnly) float Luck;
      UPROPERTY(EditDefaultsOnly) TMap<FName, FVector> Offsets;
      UPROPERTY(VisibleAnywhere) float Age;
      UPROPERTY(VisibleAnywhere) USphereComponent* Collision;
      UPROPERTY(VisibleAnywhere) UProjectileMovementComponent* Movement;
      AShell();
    };
    UCLASS() class UKit : public UDataAsset { UPROPERTY(EditAnywhere) TArray<FStats> Tiers; UPROPERTY(EditAnywhere) int32 Price = 7; };`,
  'Source/Shooter/Shell.cpp': `AShell::AShell() {
      RootComponent = Collision = CreateDefaultSubobject<USphereComponent>(TEXT("Shell Collision"));
      Collision->InitSphereRadius(5.f);
      Movement = CreateDefaultSubobject<UProjectileMovementComponent>(TEXT("Shell Movement"));
      Movement->bShouldBounce = true;
      Stats.Shots = 4;
      Luck = FMath::FRand();
    }`,
};
const SHELL = blueprint('/Game/BP_Shell', {
  parent: '/Script/Shooter.Shell',
  values: {
    Stats: struct('Stats', { Range: 9 }),
    Movement: ref('Default__BP_Shell_C.Shell Movement'),
    Offsets: map([['Muzzle', vector(1, 2, 3)]]),
  },
  nativeComponents: { 'Shell Movement': { class: 'ProjectileMovementComponent', values: { InitialSpeed: 4000 } } },
});

const MOOD = userEnum('/Game/E_Mood', ['Calm', 'Very Angry']);
const ROW = userStruct(
  '/Game/S_Row',
  {
    'Max HP': { type: 'int', meta: { tooltip: 'At full.' } },
    Speed: 'real',
    Mood: { type: 'byte', of: objectOf(MOOD.path) },
  },
  { 'Max HP': int(20), Speed: double(1.5) },
);
const ANGRY = member('E_Mood::NewEnumerator1', 'ByteProperty');

describe.each(LAYOUTS)('in packages of version %i', (version) => {
  test('a value is the last of the engine’s, the parent’s and the package’s own', () => {
    expect(valuesAt(gameOf([BASE, CHILD], {}, version), CHILD.path)).toMatchObject({
      Damage: 50,
      'Fuse Time': 2.5,
      Sticky: false,
      InitialLifeSpan: 3,
      'Move.InitialSpeed': 1200,
      'Move.Friction': 0.3,
      'Move.Bounciness': 0.6,
      'Ball.SphereRadius': 16,
      'Ball.BodyInstance.bOverrideMass': true,
      'Ball.BodyInstance.MassInKgOverride': 0.4,
    });
  });

  test('C++ gives the defaults, and a struct is inherited member by member', () => {
    expect(valuesAt(gameOf([SHELL], SOURCE, version), SHELL.path)).toMatchObject({
      Speed: 15,
      'Stats.Range': 9,
      'Stats.Shots': 4,
      Blast: 'Soft',
      Luck: 'unknown',
      Offsets: { Muzzle: { X: 1, Y: 2, Z: 3 } },
      'Collision.SphereRadius': 5,
      'Movement.InitialSpeed': 4000,
      'Movement.bShouldBounce': true,
    });
  });

  test('a row of a user-defined struct has the struct’s defaults, and the names that the editor shows', () => {
    const table = dataTable('/Game/DT', objectOf(ROW.path), {
      orc: userMembers({ 'Max HP': int(9), Mood: ANGRY }),
      imp: {},
    });
    const { rows, class: name } = assetAt(gameOf([MOOD, ROW, table], {}, version), '/Game/DT');
    expect([name, ...[...rows.values()].map(valuesOf)]).toEqual([
      'S_Row',
      { 'Max HP': 9, Speed: 1.5, Mood: 'Very Angry' },
      { 'Max HP': 20, Speed: 1.5, Mood: 'Calm' },
    ]);
  });

  test('a data asset has its class’s defaults, and whole items in its lists', () => {
    const kit = dataAsset('/Game/DA', '/Script/Shooter.Kit', {
      Tiers: list(struct('Stats', { Shots: int(1) })),
      Icon: softRef('/Game/T.T'),
    });
    expect(valuesAt(gameOf([kit], SOURCE, version), kit.path)).toEqual({
      Tiers: [{ Range: 0.2, Shots: 1, Costs: {} }],
      Price: 7,
      Icon: '/Game/T.T',
    });
  });
});

test('each value says where it came from', () => {
  const frag = byKey(assetAt(gameOf([BASE, CHILD]), CHILD.path).object);
  const shell = byKey(assetAt(gameOf([SHELL], SOURCE), SHELL.path).object);
  expect(
    [frag.Damage, frag['Move.Friction'], frag['Move.Bounciness'], shell['Collision.SphereRadius'], shell.Luck].map(
      (one) => one?.source,
    ),
  ).toEqual([
    { from: 'package', path: '/Game/BP_Frag' },
    { from: 'package', path: '/Kit/BP_Base' },
    { from: 'engine' },
    { from: 'source', file: 'Source/Shooter/Shell.cpp', line: 3 },
    { from: 'unknown', reason: 'In Source/Shooter/Shell.cpp, line 7, the C++ computes it.' },
  ]);
});

test('labels, categories, tooltips, units and limits come along', () => {
  const { Damage } = byKey(assetAt(gameOf([BASE]), BASE.path).object);
  const { Speed, Blast, Age } = byKey(assetAt(gameOf([SHELL], SOURCE), SHELL.path).object);
  expect([Damage, Speed, Blast].map((one) => one?.declaration)).toEqual([
    {
      type: 'number',
      label: 'Damage',
      group: 'Blast › Hit',
      help: 'At the centre.',
      unit: 'cm',
      min: 0,
      slider: [0, 200],
    },
    {
      type: 'number',
      label: 'Speed',
      group: 'Launch',
      help: 'Off the barrel.',
      unit: 'm/s',
      min: 1,
      max: 90,
      slider: [1, 90],
    },
    { type: 'choice', label: 'Blast', options: { Soft: 'Soft', Hard: 'Very hard' } },
  ]);
  expect([Speed?.isTunable, Age?.isTunable]).toEqual([true, false]);
});

test('the collision root is the first component with a place, and has its scale', () => {
  const { object } = assetAt(gameOf([BASE, CHILD]), CHILD.path);
  const root = rootOf(object);
  expect(root.name).toBe('Ball');
  expect(knownValue(root.values, 'RelativeScale3D')).toEqual({ X: 0.5, Y: 0.5, Z: 0.25 });
  expect(isRigidBody(root)).toBe(false);
  expect(object.components.map(({ attachedTo }) => attachedTo)).toEqual([undefined, undefined, 'Ball']);
});

test('a Blueprint is a variant only while it adds nothing to tune', () => {
  const more = blueprint('/Game/BP_More', { parent: classOf(BASE.path), variables: { Shards: 'int' } });
  const game = gameOf([BASE, CHILD, more]);
  expect([BASE, CHILD, more].map(({ path }) => onlyOverrides(assetAt(game, path)))).toEqual([false, true, false]);
});

test.each([
  ['missing', []],
  ['too new', [{ ...BASE, version: 1019 }]],
  ['its own child', [blueprint(BASE.path, { parent: classOf(CHILD.path) })]],
])('a parent that is %s leaves unknown what the child does not set', (_, parents) => {
  const { object } = assetAt(gameOf([...parents, CHILD]), CHILD.path);
  expect(valuesOf(object)).toMatchObject({
    Damage: 50,
    'Move.InitialSpeed': 1200,
    'Move.Friction': 'unknown',
    'Ball.SphereRadius': 'unknown',
  });
  expect([object.gap, object.root]).toEqual([expect.stringContaining('cannot be read'), undefined]);
});

test('without its source, a native class has only what the package saved', () => {
  const values = valuesAt(gameOf([SHELL]), SHELL.path);
  expect(values).toMatchObject({
    'Stats.Range': 9,
    'Movement.InitialSpeed': 4000,
    'Movement.bShouldBounce': 'unknown',
    Offsets: 'unknown',
  });
  expect(values).not.toHaveProperty('InitialLifeSpan');
});

test('a parent is found through a redirector, and in any case of letters', () => {
  const child = blueprint('/Game/BP_Old', { parent: classOf('/game/was/BP_WAS') });
  expect(valuesAt(gameOf([BASE, redirector('/Game/Was/BP_Was', BASE.path), child]), child.path).Damage).toBe(10);
});

test('core redirects give a renamed class and a renamed property', () => {
  const old = blueprint('/Game/BP_Old', { parent: '/Script/Template.Round', values: { Pace: 30 } });
  const config = `[/Script/Engine.Engine]\r\n+ActiveClassRedirects=(OldClassName="Round",NewClassName="Shell")\r\n
    [CoreRedirects]\n+PropertyRedirects=(OldName="/Script/Shooter.Shell.Pace",NewName="/Script/Shooter.Shell.Speed")`;
  expect(valuesAt(gameOf([old], { ...SOURCE, 'Config/DefaultEngine.ini': config }), old.path)).toMatchObject({
    Speed: 30,
    'Stats.Shots': 4,
  });
});

test('a renamed variable or member keeps the value that was saved under its old name', () => {
  const parent = blueprint('/Game/A', { variables: { Harm: { type: 'real', was: 'Damage' } } });
  const child = blueprint('/Game/B', { parent: classOf('/Game/A'), values: { Damage: savedFor('Damage', 8) } });
  const row = userStruct('/Game/S', { Health: { type: 'int', was: 'HP' } });
  const table = dataTable('/Game/DT', objectOf('/Game/S'), { orc: userMembers({ HP: int(4), Deleted: int(1) }) });
  const game = gameOf([parent, child, row, table]);
  expect([valuesAt(game, '/Game/B').Harm, valuesOf(assetAt(game, '/Game/DT').rows.get('orc'))]).toEqual([
    8,
    { Health: 4 },
  ]);
});

test('a value that no longer fits its variable’s type is unknown', () => {
  const child = blueprint('/Game/B', { parent: classOf(BASE.path), values: { Damage: string('lots') } });
  expect(valuesAt(gameOf([BASE, child]), '/Game/B').Damage).toBe('unknown');
});

test('a child’s map and set add to its parent’s, and remove from them', () => {
  const parent = blueprint('/Game/A', {
    variables: {
      Loot: { type: 'name', container: 'Map', values: { type: 'int' } },
      Tags: { type: 'name', container: 'Set' },
    },
    values: {
      Loot: map([
        ['gold', int(1)],
        ['gem', int(2)],
        ['ore', int(3)],
      ]),
      Tags: set(['hot', 'wet']),
    },
  });
  const child = blueprint('/Game/B', {
    parent: classOf('/Game/A'),
    values: { Loot: map([['gem', int(9)]], ['ore']), Tags: set(['big'], ['hot']) },
  });
  const { Loot, Tags } = valuesAt(gameOf([parent, child]), '/Game/B');
  expect([Loot, Tags]).toEqual([{ gold: 1, gem: 9 }, ['wet', 'big']]);
});

test('without its struct or its enum, a row gives only what is certain', () => {
  const row = userMembers({ Speed: double(2), Mood: ANGRY, Kids: list(struct('S_Row', {})) });
  const { rows, defaults } = assetAt(gameOf([dataTable('/Game/DT', objectOf(ROW.path), { orc: row })]), '/Game/DT');
  expect([valuesOf(rows.get('orc')), defaults.gap]).toEqual([
    { Speed: 2, Mood: 'unknown', Kids: 'unknown' },
    expect.stringContaining('S_Row'),
  ]);
});

test('a struct that holds a list of itself is read', () => {
  const tree = userStruct(
    '/Game/S',
    { Size: 'int', Kids: { type: 'struct', of: objectOf('/Game/S'), container: 'Array' } },
    { Size: int(2) },
  );
  expect(
    valuesOf(assetAt(gameOf([tree, dataTable('/Game/DT', objectOf('/Game/S'), { a: {} })]), '/Game/DT').rows.get('a')),
  ).toEqual({ Size: 2, Kids: [] });
});

test('a placed Blueprint has its class’s components under its own changes', () => {
  const actor = 'Arena.PersistentLevel.Frag_1';
  const made = { CreationMethod: member('EComponentCreationMethod::Instance'), AttachParent: ref(`${actor}.Ball`) };
  const exports = [
    { id: 'Arena', class: 'World' },
    { id: 'Arena.PersistentLevel', class: 'Level' },
    { id: actor, class: classOf(CHILD.path), properties: { Damage: double(1) } },
    { id: `${actor}.Ball`, class: 'SphereComponent', properties: { RelativeLocation: vector(1, 2, 3) } },
    { id: `${actor}.Extra`, class: 'BoxComponent', properties: made },
  ];
  const game = gameOf([BASE, CHILD, { path: '/Game/Arena', exports }]);
  const file = game.open('/Game/Arena');
  const placed = instanceOf(game, { file, object: file.exports[2] });
  expect(valuesOf(placed)).toMatchObject({
    Damage: 1,
    'Ball.RelativeLocation': { X: 1, Y: 2, Z: 3 },
    'Ball.RelativeScale3D': { X: 0.5, Y: 0.5, Z: 0.25 },
    'Extra.BoxExtent': { X: 32, Y: 32, Z: 32 },
  });
  expect(placed.components.at(-1)?.attachedTo).toBe('Ball');
});

test.each([
  ['', 980],
  ['[/Script/Engine.PhysicsSettings]\n;DefaultGravityZ=-1\nDefaultGravityZ=-162.500000', 162.5],
  ['[Other]\nDefaultGravityZ=-1', 980],
])('gravity is what DefaultEngine.ini says, or the engine’s: %j', (config, gravity) => {
  expect(gameOf([], { 'Config/DefaultEngine.ini': config }).gravity).toBe(gravity);
});

test('a path in a package cannot lead out of the game’s content', () => {
  expect(gameOf([], { 'Secret.uasset': 'x' }).fileOf('/Game/../Secret')).toBeUndefined();
});

test('an instanced struct replaces its parent’s, and does not mix with it', () => {
  const holding = (type: string, members: Members) =>
    rawStruct('InstancedStruct', (out) => {
      const held = out.apart((inner) => inner.members(members));
      out.object(type).int32(held.length).bytes(held);
    });
  const variables = { Effect: { type: 'struct', of: '/Script/CoreUObject.InstancedStruct' } };
  const parent = blueprint('/Game/A', { variables, values: { Effect: holding('/Script/Shooter.Burn', { Heat: 1 }) } });
  const child = blueprint('/Game/B', {
    parent: classOf('/Game/A'),
    values: { Effect: holding('/Script/Shooter.Slow', { Share: 2 }) },
  });
  expect(valuesAt(gameOf([parent, child]), '/Game/B').Effect).toEqual({
    _structType: '/Script/Shooter.Slow',
    Share: 2,
  });
});

test('a property that the game’s settings may set is unknown, whatever its initialiser', () => {
  const source = {
    'Source/A.h': 'UCLASS(Config=Game) class AA : public AActor { UPROPERTY(Config, EditAnywhere) float Rate = 2; };',
  };
  expect(valuesAt(gameOf([blueprint('/Game/B', { parent: '/Script/Shooter.A' })], source), '/Game/B').Rate).toBe(
    'unknown',
  );
});

test('a component that a child swaps for a subclass has that class’s defaults, under what its owner set', () => {
  const homing = `UCLASS() class UHoming : public UProjectileMovementComponent { UHoming() { Friction = 1; bShouldBounce = false; } };`;
  const child = blueprint('/Game/B', {
    parent: '/Script/Shooter.Shell',
    nativeComponents: { 'Shell Movement': { class: '/Script/Shooter.Homing' } },
  });
  expect(valuesAt(gameOf([child], { ...SOURCE, 'Source/Homing.h': homing }), '/Game/B')).toMatchObject({
    'Movement.Friction': 1,
    'Movement.bShouldBounce': true,
  });
});

test('an object that an asset holds has its own values, and one of the engine’s is only named', () => {
  const plan = dataAsset('/Game/DA', '/Script/Shooter.Kit', { Bonus: ref('DA.Kit_0'), Curve: ref('DA.Curve_0') });
  const held = [
    { id: 'DA.Kit_0', class: '/Script/Shooter.Kit', properties: { Price: int(2) } },
    { id: 'DA.Curve_0', class: 'CurveFloat' },
  ];
  const found = byKey(assetAt(gameOf([{ ...plan, exports: [...plan.exports, ...held] }], SOURCE), plan.path).object);
  expect(found).toMatchObject({
    Price: { value: 7 },
    'Bonus.Price': { value: 2 },
    Curve: { value: '/Game/DA.DA:Curve_0', isTunable: false },
  });
  expect(found).not.toHaveProperty('Bonus');
});

test('a variable may have the name of one of the editor’s own records', () => {
  const plan = blueprint('/Game/A', {
    variables: { SpriteScale: 'real' },
    values: { SpriteScale: double(3), FolderPath: 'Props' },
  });
  expect(valuesAt(gameOf([plan]), plan.path)).toEqual({ InitialLifeSpan: 0, SpriteScale: 3 });
});
