import { join } from 'node:path';
import { nodeBundle } from '../../electron/launch/bundles.mjs';
import { ensureDependencies } from '../../electron/launch/dependencies.mjs';
import { ROOT, run, script } from '../../electron/launch/processes.mjs';

// Bundled as the product is: a test runner's module wrappers slow every call across files.
const OUTPUT = 'node_modules/.cache/arcbench';

await script(async () => {
  await ensureDependencies();
  const { build } = await import('vite');
  await build(nodeBundle('test/bench/volley.ts', 'bench.mjs', 'es', join(ROOT, OUTPUT)));
  return run(process.execPath, [join(ROOT, OUTPUT, 'bench.mjs')]);
});
