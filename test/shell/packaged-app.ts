import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT, writeFiles } from '../support/projects';

// The archive is read by the library that electron-builder wrote it with.
const asar = createRequire(join(ROOT, 'node_modules/app-builder-lib/package.json'))('@electron/asar');

/**
 * Runs `npm run package` with an empty file for Electron's runtime, which still makes the real archive and resources.
 * Only Electron reads inside an archive, so it is extracted too.
 */
export function buildPackage(folder) {
  const runtime = writeFiles(join(folder, 'runtime'), { electron: '' });
  mkdirSync(join(runtime, 'resources'));
  execFileSync(process.execPath, [
    join(ROOT, 'electron/launch/package.mjs'),
    ...['--linux', '--x64', '--dir', `-c.electronDist=${runtime}`, `-c.directories.output=${folder}`],
  ]);
  const [resources, extracted] = [join(folder, 'linux-unpacked/resources'), join(folder, 'extracted')];
  asar.extractAll(join(resources, 'app.asar'), extracted);
  return { resources, extracted };
}
