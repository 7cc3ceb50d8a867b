import { join } from 'node:path';
import { ensureBuilt } from './bundles.mjs';
import { ROOT, run, script } from './processes.mjs';

const BUILDER = join(ROOT, 'node_modules', 'electron-builder', 'cli.js');

// Makes this system's installers in release/. Arguments go to electron-builder.
await script(async () => {
  await ensureBuilt();
  return run(process.execPath, [BUILDER, '--publish', 'never', ...process.argv.slice(2)], {
    cwd: ROOT,
    env: { ...process.env, NO_UPDATE_NOTIFIER: '1' },
  });
});
