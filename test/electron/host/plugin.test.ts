import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PLUGIN_FILES } from '#core/unreal/link/plugin';
import { findGame, installPlugin, removePlugin } from '../../../electron/host/plugin';
import { contentsOf, ROOT, readText, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const PLUGIN = 'Plugins/Arcbench';
const LINK = 'Content/Python/arcbench/link.py';
const newGame = (files = {}) => folderWith({ 'Arena.uproject': '{}', 'Plugins/Other/Other.uplugin': '{}', ...files });

test('the plugin has every module but the exported script’s own', () => {
  const modules = readdirSync(join(ROOT, 'core/unreal/python/arcbench')).filter((name) => name.endsWith('.py'));
  expect(modules.filter((name) => !PLUGIN_FILES[`Content/Python/arcbench/${name}`])).toEqual(['script.py']);
});

test('an install lists what it wrote, a second writes nothing, and a removal leaves the project as it was', async () => {
  const game = newGame();
  const before = contentsOf(game);
  const { files } = await installPlugin(game);
  expect(Object.keys(contentsOf(join(game, PLUGIN))).sort()).toEqual(files.toSorted());
  writeFiles(game, { [`${PLUGIN}/${LINK}`]: PLUGIN_FILES[LINK].replaceAll('\n', '\r\n') });
  expect(await findGame(` "${join(game, 'Arena.uproject')}" `)).toEqual({
    folder: game,
    name: 'Arena',
    plugin: 'installed',
  });
  expect((await installPlugin(game)).files).toEqual([]);
  await removePlugin(game);
  expect([contentsOf(game), existsSync(join(game, PLUGIN))]).toEqual([before, false]);
});

test('a file that someone has changed is neither replaced nor removed', async () => {
  const game = newGame();
  await installPlugin(game);
  writeFiles(game, { [`${PLUGIN}/${LINK}`]: '# mine' });
  await expect(installPlugin(game)).rejects.toThrow(LINK);
  expect((await removePlugin(game)).kept).toEqual([LINK]);
  expect(readText(game, `${PLUGIN}/${LINK}`)).toBe('# mine');
});

test('a folder with no Unreal project is refused', () =>
  expect(findGame(folderWith({}))).rejects.toThrow('no .uproject'));
