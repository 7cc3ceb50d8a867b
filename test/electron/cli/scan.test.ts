import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openGameAt } from '../../../electron/host/game-files';
import { scanOnDisk } from '../../../electron/host/game-scan';
import { scan } from '../../../electron/library';
import { arcbench } from '../../support/command';
import {
  blueprint,
  classOf,
  dataAsset,
  dataTable,
  fileOfPlan,
  gameContents,
  objectOf,
  redirector,
  userEnum,
  userMembers,
  userStruct,
} from '../../support/games';
import { double, int, LAYOUTS, list, map, struct, text, vector, writePackage } from '../../support/package-writer';
import { CLI, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const FRAG = blueprint('/Game/Grenades/BP_Frag', {
  parent: '/Script/Shooter.Thrown',
  values: { Damage: 0.2 },
  components: { Move: { class: 'ProjectileMovementComponent', values: { Velocity: vector(1, 0, 2) } } },
});
const HEADER = `UCLASS() class AThrown : public AActor {
  UPROPERTY(EditAnywhere) float Damage = 5;
  UPROPERTY(EditAnywhere) float Größe = 2;
  UPROPERTY(EditAnywhere) float Fuse = Roll();
  UPROPERTY(EditAnywhere) TSubclassOf<AActor> Shard = AThrown::StaticClass();
};`;
const shooter = (others = {}) =>
  folderWith(
    gameContents([FRAG], {
      'Source/Shooter/Public/Thrown.h': HEADER,
      'Source/Shooter/Shooter.Build.cs': '',
      ...others,
    }),
  );

test('scan lists a game, given by its folder or its .uproject, and writes nothing into it', () => {
  const game = shooter({ 'Content/Big.uasset': 'version https://git-lfs.github.com/spec/v1' });
  const before = readdirSync(game, { recursive: true });
  const { status, json } = arcbench('scan', join(game, 'Shooter.uproject'), '--json');
  expect([status, json]).toMatchObject([
    0,
    {
      gravity: 980,
      assets: [{ path: FRAG.path, class: 'BP_Frag_C', previewAs: 'grenade' }],
      skipped: [{ file: 'Content/Big.uasset' }],
    },
  ]);
  expect(arcbench('scan', game).stdout).toMatch(
    /^grenade +Blueprint +\/Game\/Grenades\/BP_Frag\nskipped Content\/Big.uasset: .*LFS.*\n1 asset to tune, 1 package skipped\n$/,
  );
  expect(readdirSync(game, { recursive: true })).toEqual(before);
});

test('--only gives each value and its source, and keeps the unknown apart', async () => {
  const game = shooter();
  const { json } = arcbench('scan', game, '--only', FRAG.path, '--json');
  expect(json.assets[0]).toMatchObject({
    values: { Damage: 0.2, Shard: '/Script/Shooter.Thrown', 'Move.Velocity.Z': 2, 'Move.Bounciness': 0.6 },
    sources: { Damage: 'Saved in /Game/Grenades/BP_Frag.', Größe: 'From Source/Shooter/Public/Thrown.h, line 3.' },
    unknown: { Fuse: 'In Source/Shooter/Public/Thrown.h, line 4, the C++ computes it.' },
  });
  expect(json.assets[0].values).not.toHaveProperty('Fuse');
  expect(await scan(game, { only: [FRAG.path] })).toEqual(json);
});

test.each(['utf8', 'utf16le'] as const)(
  'source and settings are read as editors save them: %s with a mark',
  async (encoding) => {
    const saved = (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, encoding);
    const game = shooter({
      'Source/Shooter/Public/Thrown.h': saved(HEADER),
      'Config/DefaultEngine.ini': saved('[/Script/Engine.PhysicsSettings]\nDefaultGravityZ=-490\n'),
    });
    expect(await scan(game, { only: [FRAG.path] })).toMatchObject({ gravity: 490, assets: [{ values: { Größe: 2 } }] });
  },
);

test('a wrong path or a wrong folder is an error that says what to give', async () => {
  const { status, stderr } = arcbench('scan', shooter(), '--only', 'Content/Grenades/BP_Frag.uasset');
  expect([status, stderr]).toEqual([1, expect.stringContaining('Did you mean /Game/Grenades/BP_Frag?')]);
  await expect(scan(folderWith())).rejects.toThrow('There is no .uproject file');
});

test('a linked folder is entered, and links that lead in a circle end', async () => {
  const [game, shared] = [shooter(), folderWith({ 'BP_Frag.uasset': writePackage(FRAG) })];
  symlinkSync(shared, join(game, 'Content/Shared'), 'junction');
  symlinkSync(join(game, 'Content'), join(game, 'Content/Grenades/Up'), 'junction');
  symlinkSync(shared, join(shared, 'Again'), 'junction');
  expect((await scan(game)).assets.map(({ path }) => path)).toEqual([FRAG.path, '/Game/Shared/BP_Frag']);
});

async function scanCounting(folder: string, stateFolder: string, signal?: AbortSignal) {
  const [game, opened] = [await openGameAt(folder), [] as string[]];
  const { open } = game.files;
  game.files.open = (file) => open(opened[opened.push(file) - 1]);
  return { ...(await scanOnDisk(game, { stateFolder, signal })), opened };
}

test('a second scan opens only what changed, and a damaged cache is only slower', async () => {
  const [game, state] = [shooter({ 'Content/BP_Other.uasset': writePackage(FRAG) }), folderWith()];
  const first = await scanCounting(game, state);
  expect(await scanCounting(game, state)).toEqual({ ...first, opened: [] });
  writeFiles(game, { 'Content/BP_Other.uasset': 'no package' });
  expect(await scanCounting(game, state)).toMatchObject({
    assets: [{ path: FRAG.path }],
    opened: ['Content/BP_Other.uasset'],
  });
  rmSync(join(game, 'Content/BP_Other.uasset'));
  writeFileSync(join(state, 'scans', readdirSync(join(state, 'scans'))[0]), '{"basis":');
  expect(await scanCounting(game, state)).toMatchObject({ skipped: [], opened: [fileOfPlan(FRAG)] });
});

test('a cancelled scan rejects, and the next goes on from there', async () => {
  const [game, state] = [shooter({ 'Content/BP_Other.uasset': writePackage(FRAG) }), folderWith()];
  await expect(scanCounting(game, state, AbortSignal.abort())).rejects.toThrow(/abort/);
  expect((await scanCounting(game, state)).opened).toEqual([fileOfPlan(FRAG)]);
});

test('a package that is saved while it is being read is refused, and not mixed with its older self', async () => {
  const folder = shooter();
  const source = (await openGameAt(folder)).files.open(fileOfPlan(FRAG));
  await Promise.resolve();
  writeFiles(folder, { [fileOfPlan(FRAG)]: Buffer.concat([writePackage(FRAG), Buffer.alloc(8)]) });
  expect(() => source.read(0, 4)).toThrow('it changed while it was being read');
});

/** Packages that lean on one another, so that a mutation of any reaches the rest. */
function family(folder: string) {
  const [mood, row, base, moved] = ['E', 'S', 'Base', 'Moved'].map((name) => `/Game/${folder}/${name}`);
  const stats = struct('S', userMembers({ HP: int(3), Drops: map([['gem', vector(1, 2, 3)]]) }));
  const ball = {
    Ball: { class: 'SphereComponent', values: { BodyInstance: struct('BodyInstance', { bSimulatePhysics: true }) } },
  };
  const drops = {
    type: 'name',
    container: 'Map',
    values: { type: 'struct', of: '/Script/CoreUObject.Vector' },
  } as const;
  return [
    userEnum(mood, ['Calm', 'Angry']),
    userStruct(row, { HP: 'int', Mood: { type: 'byte', of: objectOf(mood) }, Drops: drops }, { HP: int(9) }),
    blueprint(base, {
      variables: { Damage: 'real', Title: 'text', Tiers: { type: 'struct', of: objectOf(row), container: 'Array' } },
      values: { Damage: double(1), Title: text('Frag'), Tiers: list(stats, stats) },
      components: { ...ball, Look: { class: 'StaticMeshComponent', parent: 'Ball' } },
    }),
    redirector(moved, base),
    blueprint(`/Game/${folder}/Child`, {
      parent: classOf(moved),
      overrides: ball,
      nativeComponents: { Move: { class: 'ProjectileMovementComponent' } },
    }),
    dataAsset(`/Game/${folder}/Data`, classOf(base), { Tiers: list(stats) }),
    dataTable(`/Game/${folder}/Table`, objectOf(row), { orc: userMembers({ HP: int(1) }), imp: {} }),
  ];
}

test('mutated packages give a value or a refusal, within a cap on time and memory', () => {
  const edit = fc.record({
    at: fc.noBias(fc.nat()),
    word: fc.oneof(
      fc.constantFrom(0, -1, 2 ** 31 - 1, -(2 ** 31), 2 ** 16),
      fc.integer({ min: -40, max: 80 }),
      fc.integer(),
    ),
    width: fc.constantFrom(1, 4),
  });
  const mutants = fc.sample(
    fc.record({
      version: fc.constantFrom(...LAYOUTS),
      victim: fc.nat(6),
      edits: fc.array(edit, { minLength: 1, maxLength: 4 }),
    }),
  );
  const families = mutants.map((_, index) => family(`F${index}`));
  const contents = mutants.map(({ version, victim, edits }, index) => {
    const files = gameContents(families[index], {}, version);
    const bytes = files[fileOfPlan(families[index][victim])] as Buffer;
    for (const { at, word, width } of edits)
      bytes.writeUIntLE((word >>> 0) % 256 ** width, at % (bytes.length - 4), width);
    return files;
  });
  const game = folderWith(Object.assign({}, ...contents));
  function capped(...args: string[]) {
    const options = { encoding: 'utf8', maxBuffer: 2 ** 30, timeout: 100_000 } as const;
    return JSON.parse(
      spawnSync(process.execPath, ['--max-old-space-size=256', CLI, 'scan', game, '--json', ...args], options).stdout,
    );
  }

  const listed = capped();
  expect(listed.diagnostics).toEqual([]);
  const read = capped('--only', listed.assets.map(({ path }) => path).join());
  const skipped = [...listed.skipped, ...read.skipped].filter(({ reason }) => !reason.includes('redirector'));
  expect(read.assets.length + read.skipped.length).toBe(listed.assets.length);
  expect([read.assets.length > 3 * mutants.length, skipped.length > mutants.length / 10]).toEqual([true, true]);
  expect(skipped.filter(({ reason }) => !/^It .+\.$/s.test(reason))).toEqual([]);
}, 240_000);
