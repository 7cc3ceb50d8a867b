import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { glbOf, WALL } from '../support/gltf';
import { contentsOf, grenade, presets, ROOT, readText, writeFiles } from '../support/projects';
import { expect, test } from './desktop';

// electron-builder exits with 0 whatever is missing.
test('the archive holds the built shell and page, and nothing else', ({ packagedApp }) => {
  const files = Object.keys(contentsOf(packagedApp.extracted));
  for (const wanted of [
    /^dist\/electron\/main\.cjs$/,
    /^dist\/electron\/preload\.cjs$/,
    /^dist\/renderer\/index\.html$/,
    /^dist\/renderer\/assets\/study\.worker-.+\.js$/,
    /^dist\/renderer\/assets\/mesh\.worker-.+\.js$/,
    /^dist\/renderer\/assets\/rapier-.+\.js$/,
  ])
    expect(files).toContainEqual(expect.stringMatching(wanted));

  const built = Object.keys(contentsOf(join(ROOT, 'dist'))).filter((path) => /^(electron|renderer)\//.test(path));
  expect(files.sort()).toEqual([...built.map((path) => `dist/${path}`), 'package.json'].sort());
  expect(files.filter((path) => /node_modules|\.(tsx?|map)$/.test(path))).toEqual([]);
});

test('the presets and the licences lie beside the archive', ({ packagedApp: { resources } }) => {
  expect(readdirSync(resources).sort()).toEqual(['LICENSE', 'THIRD-PARTY-NOTICES.md', 'app.asar', 'presets']);
  expect(contentsOf(join(resources, 'presets'))).toEqual(contentsOf(join(ROOT, 'presets')));
  const noticed = readText(resources, 'THIRD-PARTY-NOTICES.md').match(/(?<=^## )\S+/gm);
  // The page, its font, its two workers, and main.
  expect(noticed).toEqual(
    expect.arrayContaining(['three', '@fontsource-variable/inter', '@gltf-transform/core', 'comlink', 'chokidar']),
  );
});

test('the packaged page replays a grab through Rapier', async ({ launch, home }) => {
  const folder = writeFiles(join(home, 'Game'), presets('Loot Test'));
  const editor = await launch({ args: [folder] }).editor(folder);
  await editor.pick('Loot Test');
  await expect(editor.metric('Hand lag')).toHaveText(/\d/);
});

test('the packaged page reads a dropped level, with no path to it, in its worker', async ({ launch, home }) => {
  const folder = writeFiles(join(home, 'Game'), { 'Frag.json': grenade() });
  const editor = await launch({ args: [folder] }).editor(folder);
  await editor.drop({ 'Yard.glb': glbOf([WALL]) });
  await expect(editor.metric('First contact')).toHaveText('9.94 m');
});
