import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { rowsOf } from '../../../renderer/tools/game/listing';
import { blueprint, classOf, gameContents } from '../../support/games';
import { at, CUBE, mapOf, meshActor, playerStart } from '../../support/maps';
import { loadPage, startProject } from '../../support/page';
import { contentsOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

// No test here needs a level's mesh to finish loading.
vi.stubGlobal(
  'Worker',
  class extends EventTarget {
    postMessage() {}
    terminate() {}
  },
);

const page = await loadPage();
const [FRAG, HEAVY] = ['/Game/BP_Grenade', '/Game/BP_HeavyGrenade'];
const [SPEED, BOUNCE] = ['Movement.InitialSpeed', 'Movement.Bounciness'];
const movement = (values) => ({ Movement: { class: 'ProjectileMovementComponent', values } });
const frag = (values = {}) =>
  blueprint(FRAG, { components: movement({ InitialSpeed: 1500, Bounciness: 0.25, ...values }) });
const heavy = blueprint(HEAVY, { parent: classOf(FRAG), overrides: movement({ InitialSpeed: 900 }) });
let [project, game] = [null, null];

const send = (name, argument = {}) =>
  project.host.dispatch({ name, argument: { project: project.folder, ...argument } });
const place = (key, name = 'BP_Grenade') => ({ id: page.idOf(name), path: ['values', key] });
const workspace = () => page.state().history.committed;
const valueAt = (key, name = 'BP_Grenade') => page.projectIn(page.state()).byName.get(name)[0].document.values[key];
const tune = (key, value, name = 'BP_Grenade') => page.set(name, ['values', key], value);
const differences = () => page.savedDifferencesIn(workspace()).map(({ asset, key, game }) => [asset.name, key, game]);
const offered = () => page.useGame.getState().comparison?.changed;

async function pull(...paths) {
  expect(await page.chooseGame(game)).toBeNull();
  expect(await page.pullPicked(paths.map((path) => ({ path })))).toBeNull();
  await page.refreshGame();
}

async function saveInGame(files) {
  writeFiles(game, files);
  await page.refreshGame();
}

const saveFrag = (values) =>
  saveInGame({ 'Content/BP_Grenade.uasset': gameContents([frag(values)])['Content/BP_Grenade.uasset'] });

beforeEach(async () => {
  project = startProject({});
  game = folderWith(gameContents([frag(), heavy], { 'Content/Torn.uasset': 'not a package' }));
  await page.open(project);
});

afterEach(async () => {
  page.close();
  await project.remove();
});

test('a game is opened by its folder, its quoted .uproject or a package, and any other path says what is missing', async () => {
  for (const path of [game, ` "${join(game, 'Shooter.uproject')}" `, join(game, 'Content/BP_Grenade.uasset')]) {
    expect(await page.chooseGame(path)).toBeNull();
    expect(page.useLink.getState().game).toMatchObject({ folder: game, name: 'Shooter' });
  }
  expect(await page.chooseGame(project.folder)).toMatch(/There is no \.uproject file in/);
  expect((await send('game')).value.folder).toBe(game);
});

test('the host reads only the game that was chosen, names what it skipped, and stops when it is cancelled', async () => {
  const job = crypto.randomUUID();
  expect(await send('scanGame', { job })).toEqual({ ok: false, error: 'No Unreal project has been opened.' });
  await page.chooseGame(game);
  expect((await send('scanGame', { job, project: game })).error).toMatch(/is not the open project/);

  const cancelled = send('scanGame', { job });
  expect((await send('gameProgress', { job })).value).toEqual({ done: 0, total: 0 });
  await send('cancelGameJob', { job });
  expect(await cancelled).toEqual({ ok: true, value: null });

  const { assets, skipped } = (await send('scanGame', { job })).value;
  expect(assets.map(({ path }) => path)).toEqual([FRAG, HEAVY]);
  expect(skipped.map(({ file }) => file)).toEqual(['Content/Torn.uasset']);
});

test('a pull is one step of undo, puts the grenade on stage, and saves no path of this machine', async () => {
  await pull(FRAG, HEAVY);
  expect(page.preview().slots.find(({ slot }) => slot === 'grenade').entry.document.name).toBe('BP_Grenade');
  expect(page.preview().input.assets.grenade.ThrowForce).toBe(1500);
  await page.save();
  expect(JSON.stringify(contentsOf(project.folder))).not.toContain(game);

  page.undoEdit();
  await page.refreshGame();
  expect([page.names(), offered()]).toEqual([[], undefined]);
});

const ARENA = '/Game/Arena';
const floor = meshActor(CUBE, at([0, 0, -50], [0, 0, 0], [100, 100, 1]));
const arena = (more = {}) =>
  gameContents(
    mapOf(ARENA, { Floor: floor, Start: playerStart([300, 200, 100], 90), ...more }, { isPartitioned: true }),
  );
const staged = () =>
  page
    .preview()
    .slots.flatMap(({ entry }) => entry?.document.name ?? [])
    .sort();

test.each([
  ['together', [[ARENA, FRAG]]],
  ['after it', [[ARENA], [ARENA, FRAG]]],
])('a grenade that is ticked with a map is thrown from its player start, when pulled %s', async (_, pulls) => {
  writeFiles(game, arena());
  for (const paths of pulls) await pull(...paths);
  expect([staged(), page.state().history.past.length]).toEqual([['Arena', 'BP_Grenade'], pulls.length]);
  expect(page.preview().scenario.document.values).toMatchObject({ eye: [300, 200, expect.any(Number)], yaw: 90 });
});

test('a map with nothing under its start asks before it gets ground, which later pulls keep', async () => {
  writeFiles(game, arena({ Floor: meshActor('/Engine/ArtTools/SM_Stage') }));
  await pull(ARENA, FRAG);
  expect(page.jsonOf('Arena')).toMatchObject({ floor: false, boxes: [] });
  page.useView.getState().dialog.act();
  expect(page.notice()).toContain('Arena lacks all or part of Floor.');
  page.closeDialog();
  await pull(ARENA);
  expect(page.useView.getState().dialog).toBeNull();
  expect(page.jsonOf('Arena')).toMatchObject({
    boxes: [{ center: [300, 200, 2], size: [20_000, 20_000, 20] }],
    pulled: { leftOut: [{ actors: ['Floor'] }] },
  });
});

test('Previews As brings the engine’s mappings for the new kind, in one step of undo', async () => {
  await pull(FRAG);
  const { previewClassAs } = await import('../../../renderer/state/classes');
  previewClassAs(page.idOf('BP_Grenade_C'), 'projectile');
  expect([page.jsonOf('BP_Grenade_C').preview.Speed, page.state().history.past.length]).toEqual([{ from: SPEED }, 2]);
});

test('a projectile with no volley to fire it is still shown in its map', async () => {
  writeFiles(game, arena());
  await page.chooseGame(game);
  await page.pullPicked([{ path: ARENA }, { path: FRAG, previewAs: 'projectile' }]);
  expect([staged(), page.preview().scenario.document.values.yaw]).toEqual([['Arena', 'BP_Grenade'], 90]);
});

test('a value that changed in a parent is taken there, even from its variant’s field', async () => {
  await pull(FRAG, HEAVY);
  await saveFrag({ Bounciness: 0.75 });
  page.takeSaved([page.savedDifferenceAt(workspace(), place(BOUNCE, 'BP_HeavyGrenade'))]);
  expect([differences(), page.jsonOf('BP_HeavyGrenade').values]).toEqual([[], { Movement: { InitialSpeed: 900 } }]);
});

test('the notice of a map’s pull names what was left out', async () => {
  writeFiles(game, arena({ Deck: meshActor('/Engine/MapTemplates/SM_Deck') }));
  await pull(ARENA);
  expect(page.notice()).toBe('Pulled 1 map. Arena lacks all or part of Deck.');
});

test('a map that gains an actor is offered, and undo puts its earlier collision back', async () => {
  writeFiles(game, arena());
  await pull(ARENA);
  await page.save();
  await page.open(project);
  await expect.poll(offered).toEqual([]);
  const collision = () => readFileSync(join(project.folder, page.state().meshFiles[0].path), 'base64');
  const before = collision();

  const added = Object.entries(arena({ Wall: meshActor(CUBE) })).filter(([file]) => !(file in arena()));
  await saveInGame(Object.fromEntries(added));
  expect([offered(), collision()]).toEqual([['Arena'], before]);
  await page.pullChanges();
  const after = collision();
  expect([offered(), after === before]).toEqual([[], false]);
  page.undoEdit();
  await expect.poll(collision).toBe(before);
  page.redoEdit();
  await expect.poll(collision).toBe(after);
});

test('a pull that is undone and made again leaves one mesh', async () => {
  writeFiles(game, arena());
  await pull(ARENA);
  page.undoEdit();
  await pull(ARENA);
  expect(page.state().meshFiles).toHaveLength(1);
});

test('an asset that joins a class with another preview says so', async () => {
  await page.chooseGame(game);
  await page.pullPicked([{ path: FRAG, previewAs: 'projectile' }]);
  await pull(HEAVY);
  expect(page.notice()).toContain('BP_HeavyGrenade shares the class BP_Grenade_C, which is previewed as a projectile.');
});

test('removing the link’s plugin leaves the game open', async () => {
  await pull(FRAG);
  for (const remove of [false, true]) await send('setUpLink', { game, remove });
  expect((await send('game')).value).toMatchObject({ folder: game, plugin: 'missing' });
});

test('a value says where it came from, and a tuned one differs until the game’s is taken', async () => {
  await pull(FRAG, HEAVY);
  const says = (key, name?) => page.pulledOriginAt(workspace(), place(key, name)).says;
  expect(says('Movement.Friction')).toBe('Unreal’s default.');
  expect(says(BOUNCE, 'BP_HeavyGrenade')).toBe(`Saved in ${FRAG}.`);
  expect(differences()).toEqual([]);

  tune(BOUNCE, 0.5);
  expect(says(BOUNCE)).toMatch(/^Pulled as 0\.25.* Saved in \/Game\/BP_Grenade\.$/);
  expect(differences()).toEqual([
    ['BP_Grenade', BOUNCE, 0.25],
    ['BP_HeavyGrenade', BOUNCE, 0.25],
  ]);
  page.takeSaved(page.savedDifferencesIn(workspace()).toReversed());
  expect([differences(), offered()]).toEqual([[], []]);
  expect(page.jsonOf('BP_HeavyGrenade').values).toEqual({ Movement: { InitialSpeed: 900 } });
});

test('a changed package is offered and never taken unasked, and its pull keeps unsaved edits', async () => {
  await pull(FRAG);
  tune(SPEED, 1800);
  await saveFrag({ Bounciness: 0.75 });
  expect([offered(), valueAt(BOUNCE)]).toEqual([['BP_Grenade'], 0.25]);

  await page.pullChanges();
  expect([offered(), valueAt(BOUNCE), valueAt(SPEED)]).toEqual([[], 0.75, 1800]);
  expect(page.notice()).toBe('Took 1 change from the game, and kept 1 of yours.');
  page.undoEdit();
  expect([offered(), valueAt(BOUNCE), valueAt(SPEED)]).toEqual([['BP_Grenade'], 0.25, 1800]);
});

test('taking one changed value leaves the others on offer, and tuning it again is no conflict', async () => {
  await pull(FRAG);
  await saveFrag({ InitialSpeed: 2000, Bounciness: 0.75 });
  page.takeSaved([page.savedDifferenceAt(workspace(), place(SPEED))]);
  expect([offered(), differences()]).toEqual([['BP_Grenade'], [['BP_Grenade', BOUNCE, 0.75]]]);
  tune(SPEED, 2100);
  await page.pullChanges();
  expect([page.useView.getState().dialog, valueAt(SPEED), valueAt(BOUNCE)]).toEqual([null, 2100, 0.75]);
});

test('a conflict changes nothing until it is settled by name, also after a rename and a restart', async () => {
  await pull(FRAG);
  tune(SPEED, 1800);
  tune(BOUNCE, 0.5);
  page.rename(page.idOf('BP_Grenade'), 'Frag');
  await page.save();
  page.close();
  writeFiles(game, gameContents([frag({ InitialSpeed: 2000, Bounciness: 0.75 })]));
  await page.open(project);
  await expect.poll(offered).toEqual(['Frag']);

  const before = workspace();
  await page.pullChanges();
  const { conflicts, settle } = page.useView.getState().dialog;
  expect([conflicts.map(({ field }) => field), workspace() === before]).toEqual([[SPEED, BOUNCE], true]);
  await settle([
    { asset: 'Frag', field: SPEED, side: 'ours' },
    { asset: 'Frag', field: BOUNCE, side: 'game' },
  ]);
  expect([offered(), valueAt(BOUNCE, 'Frag'), differences()]).toEqual([[], 0.75, [['Frag', SPEED, 2000]]]);
});

test('only the files that pulled values came from are watched', async () => {
  await pull(FRAG);
  const hasChanged = async () => (await send('hasGameChanged', { page: page.pageId() })).value.hasChanged;
  writeFiles(game, { 'Content/BP_HeavyGrenade.uasset': 'changed', 'Content/New.uasset': 'new' });
  expect(await hasChanged()).toBe(false);
  rmSync(join(game, 'Content/BP_Grenade.uasset'));
  expect(await hasChanged()).toBe(true);

  await page.refreshGame();
  expect([offered(), page.useGame.getState().comparison.skipped.length, valueAt(SPEED)]).toEqual([[], 1, 1500]);
  await saveFrag({ InitialSpeed: 2000 });
  expect(offered()).toEqual(['BP_Grenade']);
});

const cpp = (fuse) => ({
  'Source/Shooter/Bomb.h':
    'UCLASS() class ABomb : public AActor { GENERATED_BODY() UPROPERTY(EditAnywhere) float Fuse; UPROPERTY(EditAnywhere) float Radius; };',
  'Source/Shooter/Bomb.cpp': `ABomb::ABomb() {\n Fuse = ${fuse};\n Radius = Compute(); }`,
});

test('a value from C++ is watched there, and an unknown one is no difference even once it is given a value', async () => {
  writeFiles(game, gameContents([blueprint('/Game/BP_Bomb', { parent: '/Script/Shooter.Bomb' })], cpp(2)));
  await pull('/Game/BP_Bomb');
  const origin = (key) => page.pulledOriginAt(workspace(), place(key, 'BP_Bomb'));
  expect(origin('Fuse').says).toBe('From Source/Shooter/Bomb.cpp, line 2.');
  expect(origin('Radius')).toEqual({ isUnknown: true, says: expect.stringMatching(/^Unknown\. .*Bomb\.cpp/) });
  tune('Radius', 0, 'BP_Bomb');
  expect([origin('Radius').isUnknown, differences()]).toEqual([false, []]);

  await saveInGame(cpp('\n2'));
  expect(offered()).toEqual([]);
  await saveInGame(cpp(3));
  expect([offered(), differences()]).toEqual([['BP_Bomb'], [['BP_Bomb', 'Fuse', 3]]]);
});

test('a change of the game’s gravity is offered, listed and taken like a value', async () => {
  const gravity = (z) => ({ 'Config/DefaultEngine.ini': `[/Script/Engine.PhysicsSettings]\nDefaultGravityZ=${z}` });
  await pull(FRAG);
  await saveInGame(gravity(-500));
  expect([offered(), page.gravityDifferenceIn(workspace())]).toEqual([['Gravity'], { ours: 980, game: 500 }]);
  page.takeSaved([], true);
  expect([offered(), page.countDifferences(workspace())]).toEqual([[], 0]);
});

test('the list shows a few of each kind with the maps second, and a search reaches all', () => {
  const of = (previewAs, name, count) =>
    Array.from({ length: count }, (_, at) => ({ path: `/Game/${name}${at}`, class: 'Actor', previewAs }));
  const scan = { assets: [...of('grenade', 'Frag', 20_000), ...of('weapon', 'Gun', 1), ...of('level', 'Arena', 1)] };
  const shown = (query, pinned = '') =>
    rowsOf(scan, query, new Set(), (path) => path === pinned).map((row) => row.asset?.path.slice(6) ?? row.count);
  expect(shown('', '/Game/Frag77').join(' ')).toBe('20000 Frag0 Frag1 Frag2 Frag3 Frag77 19995 1 Arena0 1 Gun0');
  expect(shown('19999 FRAG')).toEqual([1, 'Frag19999']);
  expect(shown("/Script/Engine.Blueprint'/Game/Gun0.Gun0'")).toEqual([1, 'Gun0']);
});
