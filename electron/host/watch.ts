import { randomUUID } from 'node:crypto';
import { watch } from 'chokidar';
import { isJsonName, isSearchedFolder, listProject } from './list-project';
import { isMeshFileName } from './mesh-files';

/** ms. A text editor empties a file before it fills it, and a pull writes many. Neither is reported half done. */
const QUIET = 120;

/** Its revision differs from the last one if a file may have changed since. */
export function watchProject(project: string) {
  let revision = randomUUID();
  let pending: ReturnType<typeof setTimeout> | undefined;
  let hasNewLinks = false;

  function touch(): void {
    clearTimeout(pending);
    pending = setTimeout(() => {
      revision = randomUUID();
      if (hasNewLinks) watchLinks().catch(() => undefined);
      hasNewLinks = false;
    }, QUIET).unref();
  }

  /** The project, and the places that its links lead to. */
  const roots = new Set([project]);
  const watcher = watch(project, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored(path, stats) {
      if (!stats || roots.has(path) || stats.isSymbolicLink()) return false;
      return stats.isDirectory() ? !isSearchedFolder(path) : !isJsonName(path) && !isMeshFileName(path);
    },
  });

  // The listing knows which links lead in a circle, so it chooses those to follow.
  async function watchLinks(): Promise<void> {
    for (const { location } of (await listProject(project)).links)
      if (!watcher.closed && roots.size < roots.add(location).size) watcher.add(location);
  }

  // What changed while it was starting counts too. Where the system has no watches left, focus and save still reload.
  watcher.on('error', touch).on('ready', () => {
    hasNewLinks = true;
    touch();
  });
  watcher.on('all', (_event, _path, stats) => {
    hasNewLinks ||= stats?.isSymbolicLink() ?? false;
    touch();
  });

  return { revision: () => revision, close: () => watcher.close() };
}

export type Watcher = ReturnType<typeof watchProject>;
