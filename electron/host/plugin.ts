import { readFile, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { listSome } from '#core/fields/format';
import type { PluginChange } from '#core/protocol/host';
import type { Game } from '#core/unreal/link/messages';
import { PLUGIN_FILES } from '#core/unreal/link/plugin';
import { locateGame } from './game-files';
import { hashOfText } from './hashes';
import { readState } from './state-files';
import { refuseReadOnly, writeFiles } from './write-files';

// The plugin's own list of its files, with their hashes, tells them from anything else in its folder.

const LIST = 'arcbench-files.json';

const pluginIn = (game: string): string => join(game, 'Plugins', 'Arcbench');

const textHashAt = (location: string): Promise<string | null> =>
  readFile(location, 'utf8').then(hashOfText, () => null);

const CURRENT = Object.fromEntries(Object.entries(PLUGIN_FILES).map(([path, text]) => [path, hashOfText(text)]));

const listSchema = z.record(
  z.string().regex(/^(Arcbench\.uplugin|Content\/Python\/(arcbench\/)?\w+\.py)$/),
  z.string(),
);

/** Each file that this version or the installed one has, and that is there. */
async function survey(folder: string) {
  const listed = (await readState(listSchema, join(folder, LIST))) ?? {};
  const paths = Object.keys({ ...listed, ...CURRENT });
  const hashes = await Promise.all(paths.map((path) => textHashAt(join(folder, path))));
  return paths.flatMap((path, at) => {
    const [hash, isCurrent] = [hashes[at], hashes[at] === CURRENT[path]];
    return hash ? { path, isCurrent, isOurs: isCurrent || hash === listed[path] } : [];
  });
}

/** From its folder or its `.uproject`, as typed or pasted. */
export async function findGame(given: string): Promise<Game> {
  const { folder, project } = await locateGame(given);
  const found = await survey(pluginIn(folder));
  const isWhole = found.filter(({ isCurrent }) => isCurrent).length === Object.keys(CURRENT).length;
  return {
    folder,
    name: project.replace(/\.uproject$/i, ''),
    plugin: isWhole ? 'installed' : found.length > 0 ? 'outdated' : 'missing',
  };
}

/** It replaces only the files of an earlier install that nobody has changed. */
export async function installPlugin(game: string): Promise<PluginChange> {
  const folder = pluginIn(game);
  const found = await survey(folder);
  const foreign = found.filter(({ path, isOurs }) => !isOurs && path in CURRENT).map(({ path }) => path);
  if (foreign.length > 0)
    throw new Error(
      `Arcbench did not write ${listSome(foreign)} in ${folder} as it is now, so nothing was installed. Move it away, and try again.`,
    );
  const stale = Object.entries(PLUGIN_FILES).filter(
    ([path]) => !found.some((one) => one.path === path && one.isCurrent),
  );
  if (stale.length === 0) return { folder, files: [], kept: [] };
  const writes = [...stale, [LIST, `${JSON.stringify(CURRENT, null, 2)}\n`] as const];
  await writeFiles(writes.map(([path, bytes]) => ({ location: join(folder, path), bytes })));
  for (const { path, isOurs } of found) if (isOurs && !(path in CURRENT)) await rm(join(folder, path));
  return { folder, files: writes.map(([path]) => path), kept: [] };
}

export async function removePlugin(game: string): Promise<PluginChange> {
  const folder = pluginIn(game);
  const found = await survey(folder);
  const pathsWhere = (ours: boolean): string[] => found.filter(({ isOurs }) => isOurs === ours).map(({ path }) => path);
  const files = [...pathsWhere(true), ...((await textHashAt(join(folder, LIST))) ? [LIST] : [])];
  for (const path of files) await refuseReadOnly(join(folder, path));
  for (const path of files) await rm(join(folder, path));
  await rm(join(folder, 'Content/Python/arcbench/__pycache__'), { recursive: true, force: true });
  // A folder that holds anything else stays.
  for (const path of ['Content/Python/arcbench', 'Content/Python', 'Content', ''])
    await rmdir(join(folder, path)).catch(() => undefined);
  return { folder, files, kept: pathsWhere(false) };
}
