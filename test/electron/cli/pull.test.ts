import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, openProject, pull } from '../../../electron/library/index';
import { arcbench } from '../../support/command';
import { gameContents } from '../../support/games';
import { double } from '../../support/package-writer';
import { contentsOf, readText, throwOf, writeFiles } from '../../support/projects';
import { base, FRAG, foes, frag, TABLE } from '../../support/pulls';
import { folderWith } from '../../support/scratch';

const gameWith = (values = {}) => gameContents([base(), frag(values), ...foes({ goblin: 5 })]);

async function pulledProject() {
  const [folder, game] = [folderWith(), folderWith(gameWith())];
  await pull(await openProject(folder), game, { only: [FRAG] });
  return { folder, game };
}

test('a pulled grenade is thrown as it is mapped, and the game’s folder is left as it was', () => {
  const [folder, game] = [folderWith({ 'Lob.json': throwOf('BP_Frag') }), folderWith(gameWith())];
  const before = contentsOf(game);
  const { status, stdout } = arcbench(
    'pull',
    folder,
    join(game, 'Shooter.uproject'),
    '--only',
    `${FRAG},${TABLE}`,
    '--map',
    'Fuse Time=FuseTime',
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining('--map "Damage=BaseDamage"')]);
  expect([arcbench('simulate', folder, 'Lob', '--json').json.metrics.detonationTime, contentsOf(game)]).toEqual([
    2,
    before,
  ]);
});

test('a conflict fails the pull until it is settled, and all else is still taken', async () => {
  const { folder, game } = await pulledProject();
  arcbench('set', folder, 'BP_Frag.Damage=60');
  writeFiles(game, gameWith({ Damage: double(70), 'Fuse Time': double(3) }));
  const { status, json } = arcbench('pull', folder, game, '--json');
  expect([status, json.conflicts, json.taken]).toEqual([
    1,
    [{ asset: 'BP_Frag', field: 'Damage', ours: 60, game: 70 }],
    [{ asset: 'BP_Frag', field: 'Fuse Time', ours: 2, game: 3 }],
  ]);
  expect(json.diagnostics[0].message).toContain('--take "BP_Frag.Damage"');
  expect(arcbench('pull', folder, game, '--keep', '*', '--take', 'BP_Frag.Damage').status).toBe(0);
  expect(JSON.parse(readText(folder, 'BP_Frag.json')).values).toEqual({ Damage: 70, 'Fuse Time': 3 });
});

test('a check fails until the tuned value is in the game’s package, and changes no file', async () => {
  const { folder, game } = await pulledProject();
  arcbench('set', folder, 'BP_Frag.Damage=60');
  const [before, junit] = [contentsOf(folder), join(folderWith(), 'results.xml')];
  const { status, json } = arcbench('check', folder, '--game', game, '--junit', junit, '--json');
  expect([status, json.differences]).toEqual([1, [{ asset: 'BP_Frag', field: 'Damage', ours: 60, game: 50 }]]);
  expect(readText(junit)).toContain('BP_Frag.Damage is 60 here, and 50 in the game');
  writeFiles(game, gameWith({ Damage: double(60) }));
  expect(await check(await openProject(folder), { game })).toMatchObject({ passed: true, differences: [] });
  expect(contentsOf(folder)).toEqual(before);
});

test('a package that cannot be read proves nothing', async () => {
  const { folder, game } = await pulledProject();
  writeFiles(game, { 'Content/BP_Frag.uasset': 'version https://git-lfs.github.com/spec/v1\n' });
  const { passed, diagnostics } = await check(await openProject(folder), { game });
  expect([passed, diagnostics.map(({ message }) => message)]).toEqual([false, [expect.stringMatching(/BP_Frag.*LFS/)]]);
});

test.each([
  [{ only: [TABLE], previewAs: 'foe' }, 'must be one of'],
  [{ only: [TABLE], previewAs: 'enemy', map: { Helth: 'Health' } }, 'Did you mean'],
  [{ take: ['BP_Frag.Damag'] }, 'Did you mean'],
  [{ previewAs: 'enemy' }, 'needs --only'],
])('a pull with %j is refused whole', async (options, message) => {
  const { folder, game } = await pulledProject();
  const before = contentsOf(folder);
  await expect(pull(await openProject(folder), game, options)).rejects.toThrow(message);
  expect(contentsOf(folder)).toEqual(before);
});

test('a dry run saves nothing, and a wrong path is named with the nearest', async () => {
  const [folder, game] = [folderWith(), folderWith(gameWith())];
  const { created, diagnostics } = await pull(await openProject(folder), game, {
    only: [TABLE, '/Game/Old/BP_Frag'],
    dryRun: true,
  });
  expect([created, diagnostics[0].message, contentsOf(folder)]).toEqual([
    ['goblin'],
    expect.stringContaining(`Did you mean ${FRAG}?`),
    {},
  ]);
});
