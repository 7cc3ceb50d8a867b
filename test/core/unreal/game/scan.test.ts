import { expect, test } from 'vitest';
import { readGameAsset } from '#core/unreal/game/asset';
import { openGame, type UnrealGame } from '#core/unreal/game/game';
import { type ScanMemory, scanGame } from '#core/unreal/game/scan';
import {
  blueprint,
  classOf,
  dataAsset,
  dataTable,
  filesInMemory,
  type GameContents,
  gameContents,
  gameOf,
  objectOf,
  redirector,
  userStruct,
} from '../../../support/games';
import { list, struct, writePackage } from '../../../support/package-writer';

function scanned(game: UnrealGame, memory?: ScanMemory) {
  const steps = scanGame(game, memory);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const FLYING = { components: { Ball: { class: 'SphereComponent' }, Move: { class: 'ProjectileMovementComponent' } } };
const SHOT = blueprint('/Game/BP_Shot', FLYING);
const GRENADE = blueprint('/Game/BP_Shot_Grenade', { parent: classOf(SHOT.path) });
const ART = {
  path: '/Game/T_Rock',
  exports: [{ id: 'T_Rock', class: 'Texture2D', after: (out) => out.zeros(1_000_000) }],
};

test('a scan lists the likeliest first, and leaves out what cannot be tuned', () => {
  const body = { BodyInstance: struct('BodyInstance', { bSimulatePhysics: true }) };
  const { assets, skipped } = scanned(
    gameOf([
      blueprint('/Game/BP_Door', { variables: { OpenTime: 'real' } }),
      { path: '/Game/Arena', exports: [{ id: 'Arena', class: 'World' }] },
      blueprint('/Game/BP_Vase', { components: { Mesh: { class: 'StaticMeshComponent', values: body } } }),
      blueprint('/Game/BP_Hero', { parent: 'Character', components: { Hand: { class: 'PhysicsHandleComponent' } } }),
      blueprint('/Kit/BP_GrenadeLauncher', { variables: { RefireRate: 'real', MagazineSize: 'int' } }),
      dataTable('/Game/DT_Foes', '/Script/Shooter.Foe', { orc: { MaxHP: 5, Armor: 1, Shield: 2 } }),
      SHOT,
      GRENADE,
      ART,
      blueprint('/Game/BP_Lamp', {
        variables: { IsOn: 'bool' },
        components: { Light: { class: 'PointLightComponent' } },
      }),
      dataAsset('/Game/IA_Jump', '/Script/EnhancedInput.InputAction', { Threshold: 1 }),
      blueprint('/Game/__ExternalActors__/Arena/0/A', FLYING),
    ]),
  );
  expect(assets.map(({ path, previewAs }) => [path, previewAs])).toEqual([
    ['/Game/BP_Shot_Grenade', 'grenade'],
    ['/Game/BP_Shot', 'projectile'],
    ['/Kit/BP_GrenadeLauncher', 'weapon'],
    ['/Game/BP_Hero', 'grab-handle'],
    ['/Game/BP_Vase', 'grabbable'],
    ['/Game/Arena', 'level'],
    ['/Game/BP_Door', null],
    ['/Game/DT_Foes', null],
  ]);
  expect(skipped).toEqual([]);
});

test('a package that cannot be read is named, and costs only itself', () => {
  const others = {
    'Content/Cut.uasset': writePackage(SHOT).subarray(0, 900),
    'Content/Old.umap': writePackage(redirector('/Game/Old', '/Game/New')),
  };
  const { assets, skipped } = scanned(gameOf([SHOT], others));
  expect(assets).toHaveLength(1);
  expect(skipped).toEqual([
    { file: 'Content/Cut.uasset', reason: 'It is damaged: it ends too early.' },
    { file: 'Content/Old.umap', reason: 'It is a redirector, left behind when its asset moved to /Game/New.' },
  ]);
});

/** Scans each state of a game in turn. For each, the bytes that were read of every file. */
function readsOver(...states: GameContents[]): Record<string, number>[] {
  let known: ScanMemory['known'] = new Map();
  return states.map((contents) => {
    const [files, reads, found] = [filesInMemory(contents), {} as Record<string, number>, new Map()];
    function counted<Part extends { length: number }>(file: string, part: Part): Part {
      reads[file] = (reads[file] ?? 0) + part.length;
      return part;
    }
    const open = (file: string) => ({
      size: files.open(file).size,
      read: (at: number, length: number) => counted(file, files.open(file).read(at, length)),
    });
    const text = (file: string) => (file.endsWith('.uproject') ? '' : counted(file, files.text(file)));
    const result = scanned(openGame({ ...files, open, text }, 'Shooter.uproject'), { known, found });
    expect(result).toEqual(scanned(openGame(files, 'Shooter.uproject')));
    known = new Map(JSON.parse(JSON.stringify([...found])));
    return reads;
  });
}

test('a scan reads only the start of a texture', () => {
  expect(readsOver(gameContents([ART]))[0]['Content/T_Rock.uasset']).toBeLessThan(4096);
});

test('a later scan reads only what changed, and what inherits from that', () => {
  const native = blueprint('/Game/BP_Native', { parent: '/Script/Shooter.Mine' });
  const source = (body: string) => ({ 'Source/Mine.h': `UCLASS() class AMine : public AActor { ${body} };` });
  const edited = source('UPROPERTY(EditAnywhere) float Radius;');
  const reads = readsOver(
    gameContents([GRENADE, ART, native], source('')),
    gameContents([GRENADE, ART, native], source('')),
    gameContents([GRENADE, ART, native, SHOT], source('')),
    gameContents([GRENADE, ART, native, SHOT], edited),
    gameContents([GRENADE, ART, native, blueprint(SHOT.path)], edited),
  );
  const family = ['Content/BP_Shot.uasset', 'Content/BP_Shot_Grenade.uasset'];
  expect(reads.slice(1).map((read) => Object.keys(read).sort())).toEqual([
    [],
    family,
    ['Content/BP_Native.uasset', 'Source/Mine.h'],
    family,
  ]);
});

test('types that multiply one another are refused at a limit', () => {
  const ten = <Item>(item: Item) => Object.fromEntries([...'ABCDEFGHIJ'].map((name) => [name, item]));
  const levels = Array.from({ length: 12 }, (_, level) => level);
  const structs = levels.map((level) =>
    userStruct(`/Game/S${level}`, ten(level ? { type: 'struct', of: objectOf(`/Game/S${level - 1}`) } : 'int')),
  );
  const classes = levels.map((level) =>
    blueprint(`/Game/C${level}`, {
      components: ten({ class: level ? classOf(`/Game/C${level - 1}`) : 'SphereComponent' }),
    }),
  );
  const variables = { Items: { type: 'struct', of: objectOf('/Game/S2'), container: 'Array' } } as const;
  const many = blueprint('/Game/Many', { variables, values: { Items: list(...Array(3000).fill(struct('S2', {}))) } });
  const game = gameOf([...structs, ...classes, many, dataTable('/Game/DT', objectOf('/Game/S3'), {})]);
  const reasons = [
    readGameAsset(game, '/Game/C3').error,
    readGameAsset(game, '/Game/Many').error,
    readGameAsset(game, '/Game/DT').value?.defaults.gap,
  ];
  expect(reasons).toEqual(Array(3).fill(expect.stringContaining('more values than the limit')));
  expect(scanned(game).skipped.length).toBeGreaterThan(1);
});
