import { randomUUID } from 'node:crypto';
import { watch } from 'chokidar';
import { isJsonName, isSearchedFolder } from './list-project';
import { isMeshFileName } from './mesh-files';

export interface Watcher {
  /** It differs from the last one if a file may have changed since. */
  revision(): string;
  close(): Promise<void>;
}

/** ms. A text editor empties a file before it fills it, and a pull writes many. Neither is reported half done. */
const QUIET = 120;

export function watchProject(project: string): Watcher {
  let revision = randomUUID();
  let pending: ReturnType<typeof setTimeout> | undefined;

  function touch(): void {
    clearTimeout(pending);
    pending = setTimeout(() => {
      revision = randomUUID();
    }, QUIET).unref();
  }

  const watcher = watch(project, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored(path, stats) {
      if (!stats || path === project) return false;
      return stats.isDirectory() ? !isSearchedFolder(path) : !isJsonName(path) && !isMeshFileName(path);
    },
  });
  // What changed while it was starting counts too. Where the system has no watches left, focus and save still reload.
  watcher.on('all', touch).on('ready', touch).on('error', touch);

  return { revision: () => revision, close: () => watcher.close() };
}
