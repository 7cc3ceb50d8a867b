import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findEntry, projectOf } from '#core/document/project';
import { readDocument } from '#core/document/read/read-document';
import { quickPreviewOf } from '#core/document/stage/choose-scenario';
import { stageOf } from '#core/document/stage/stage';
import { throwScenario } from '#core/kinds/grenade/throw';
import { check, openProject, pull, simulate } from '../../../electron/library';
import { gameContents } from '../../support/games';
import { at, CUBE, mapOf, meshActor, playerStart } from '../../support/maps';
import { grenade, readText, writeFiles } from '../../support/projects';
import { base } from '../../support/pulls';
import { folderWith, workspaceWith } from '../../support/scratch';

const MAP = '/Game/Maps/Arena';
const PEA = { 'Pea.json': grenade({ ThrowForce: 0, ThrowArcUpBias: 0, CollisionRadius: 1 }) };

/** A slab whose top is at this height, with a player start that hovers over it. */
const arena = (top = 300, more = {}, others = []) =>
  folderWith(
    gameContents([
      ...mapOf(MAP, {
        UCX_Ground_LOD1: meshActor(CUBE, at([0, 0, top - 50], [0, 0, 0], [50, 50, 1])),
        Start: playerStart([100, 200, 900], 90),
        ...more,
      }),
      ...others,
    ]),
  );
const pullInto = async (folder, game, options = {}) =>
  pull(await openProject(folder), game, { only: [MAP], ...options });
const jsonIn = (folder, name) => JSON.parse(readText(folder, `${name}.json`));
const landing = async (folder) => (await simulate(await openProject(folder), 'Arena Throw')).contacts[0].position[2];

test('a new level has its collision, its list of omissions, and a first scenario at the player start', async () => {
  const folder = folderWith(PEA);
  const { levels } = await pullInto(folder, arena(300, { Hills: { class: '/Script/Landscape.Landscape' } }));
  const reason = 'It is a landscape.';
  expect(levels).toEqual([
    { level: 'Arena', path: MAP, outcome: 'created', scenario: 'Arena Throw', leftOut: [{ actor: 'Hills', reason }] },
  ]);
  expect(jsonIn(folder, 'Arena')).toMatchObject({ floor: false, pulled: { leftOut: [{ reason, actors: ['Hills'] }] } });
  expect(jsonIn(folder, 'Arena Throw').setup).toEqual({ eye: [100, 200, expect.closeTo(452, 0)], yaw: 90 });
  expect(await landing(folder)).toBeCloseTo(300, -1);
  expect((await check(await openProject(folder))).diagnostics).toEqual([]);
});

test('a new map’s own floor is 10 m across before its scale, with its top at its origin', async () => {
  const folder = folderWith(PEA);
  const Floor = meshActor('/Engine/MapTemplates/SM_Template_Map_Floor', at([0, 0, -450], [0, 0, 0], [8, 8, 8]));
  const withStartAt = (x) => folderWith(gameContents(mapOf(MAP, { Floor, Start: playerStart([x, 0, -358]) })));
  expect((await pullInto(folder, withStartAt(3800))).diagnostics).toEqual([]);
  expect(await landing(folder)).toBeCloseTo(-450, -1);
  expect((await pullInto(folderWith(), withStartAt(4100))).diagnostics[0].message).toContain('top is at Z = -446');
});

test('the first scenario is of what was pulled with the map', async () => {
  const folder = folderWith(PEA);
  await pullInto(folder, arena(300, {}, [base()]), { only: [MAP, base().path], previewAs: 'grenade' });
  expect(jsonIn(folder, 'Arena Throw').assets).toEqual({ grenade: 'BP_Base' });
});

test('with no asset to show there is no scenario, and a quick preview starts at the player start', async () => {
  const folder = folderWith();
  expect((await pullInto(folder, arena())).levels[0].scenario).toBeNull();
  const project = projectOf(workspaceWith({ 'Arena.json': jsonIn(folder, 'Arena') }));
  const scenario = { id: -1, document: readDocument(quickPreviewOf(throwScenario), workspaceWith({}).catalog) };
  expect(stageOf(project, scenario, { level: findEntry(project, 'Arena').value }).input.setup).toMatchObject({
    yaw: 90,
  });
});

test('pulling again updates a renamed level, and keeps the designer’s boxes, settings and scenario', async () => {
  const folder = folderWith(PEA);
  await pullInto(folder, arena());
  const level = jsonIn(folder, 'Arena');
  const mine = { floor: true, boxes: [{ center: [900, 0, 0] }], meshes: [{ ...level.meshes[0], seeThrough: true }] };
  writeFiles(folder, {
    'Arena.json': { ...level, ...mine },
    'Arena Throw.json': { ...jsonIn(folder, 'Arena Throw'), level: 'Yard' },
  });
  renameSync(join(folder, 'Arena.json'), join(folder, 'Yard.json'));

  expect(await pullInto(folder, arena(), { only: undefined })).toMatchObject({
    saved: [],
    levels: [{ outcome: 'unchanged' }],
  });
  expect(await pullInto(folder, arena(100), { only: undefined })).toMatchObject({
    saved: ['Arena.collision.glb', 'Yard.json'],
    levels: [{ level: 'Yard', outcome: 'updated' }],
  });
  expect(jsonIn(folder, 'Yard')).toMatchObject(mine);
  expect(await landing(folder)).toBeCloseTo(100, -1);
});

test('a map that has gone leaves its level as it is', async () => {
  const folder = folderWith(PEA);
  await pullInto(folder, arena());
  const { diagnostics } = await pullInto(folder, folderWith(gameContents([])), { only: undefined });
  expect(diagnostics).toEqual([expect.objectContaining({ severity: 'error', message: expect.stringContaining(MAP) })]);
  expect(await landing(folder)).toBeCloseTo(300, -1);
});

test('a new level replaces no file that is there, and a dry run writes none', async () => {
  const folder = folderWith({ 'Arena.collision.glb': 'mine' });
  await pullInto(folder, arena(), { dryRun: true });
  expect(existsSync(join(folder, 'Arena 2.collision.glb'))).toBe(false);
  await pullInto(folder, arena());
  expect([readFileSync(join(folder, 'Arena.collision.glb'), 'utf8'), jsonIn(folder, 'Arena').meshes]).toEqual([
    'mine',
    [{ file: 'Arena 2.collision.glb' }],
  ]);
});

test('with no player start the player stands among the actors, and with no ground the pull says so', async () => {
  const sky = meshActor(CUBE, at([0, 0, 0], [0, 0, 0], [2000, 2000, 2000]));
  const crate = meshActor(CUBE, at([0, 0, 350]));
  const folder = folderWith(PEA);
  await pullInto(folder, arena(300, { Start: { class: 'Actor' }, Sky: sky, Crate: crate, Other: crate }));
  expect(jsonIn(folder, 'Arena Throw').setup.eye[2]).toBeLessThan(600);
  const { diagnostics } = await pullInto(folderWith(), arena(300, { Start: playerStart([9000, 0, 0]) }));
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('nothing solid under its start')]);
});

test('a comparison with the game passes while a level has its map’s collision, and writes no mesh', async () => {
  const folder = folderWith();
  await pullInto(folder, arena());
  const [collision, project] = [readText(folder, 'Arena.collision.glb'), await openProject(folder)];
  expect(await check(project, { game: arena() })).toMatchObject({ passed: true, differences: [] });
  expect(await check(project, { game: arena(100) })).toMatchObject({
    passed: false,
    differences: [{ asset: 'Arena', field: 'pulled.digest', ours: jsonIn(folder, 'Arena').pulled.digest }],
  });
  expect(readText(folder, 'Arena.collision.glb')).toBe(collision);
});
