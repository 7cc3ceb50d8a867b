import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { app } from 'electron';

export function locations() {
  const root = app.getAppPath();
  return {
    page: join(root, 'dist', 'renderer'),
    preload: join(root, 'dist', 'electron', 'preload.cjs'),
    gameWorker: join(root, 'dist', 'electron', 'game-worker.cjs'),
    // A package holds the presets beside its archive, as plain files.
    presets: join(app.isPackaged ? process.resourcesPath : root, 'presets'),
    recents: join(app.getPath('userData'), 'recent-projects.json'),
    /** Where dialogs start, and where the first launch puts its starter project. */
    projects: join(documentsFolder(), 'Arcbench'),
  };
}

export type AppLocations = ReturnType<typeof locations>;

/** Electron throws where the system has none, as when Windows has redirected it to a drive that is offline. */
function documentsFolder(): string {
  try {
    return app.getPath('documents');
  } catch {
    return homedir();
  }
}

/** The project named on the command line. Unpackaged, the first argument is the app's own folder. */
export function folderArgument(): string | null {
  const folder = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .at(app.isPackaged ? 0 : 1);
  return folder === undefined ? null : resolve(folder);
}
