import { join } from 'node:path';
import { ensureBuilt, nodeBundle } from '../../electron/launch/bundles.mjs';
import { ROOT, run, script } from '../../electron/launch/processes.mjs';

// Bundled as the product is: a test runner's module wrappers slow every call across files.
const OUTPUT = 'node_modules/.cache/arcbench';
// `npm run bench -- scale` runs one.
const BENCHMARKS = [
  'throws',
  'scrub',
  'large-class',
  'scale',
  'tables',
  'volley',
  'roster',
  'weapons',
  'play',
  'scan',
  'maps',
];

await script(async () => {
  await ensureBuilt();
  const { build, mergeConfig } = await import('vite');
  const asked = process.argv.slice(2);
  for (const name of asked.length > 0 ? asked : BENCHMARKS) {
    const bundle = nodeBundle(`test/bench/${name}.ts`, `${name}.mjs`, 'es', join(ROOT, OUTPUT));
    await build(mergeConfig(bundle, { build: { rolldownOptions: { external: ['@playwright/test'] } } }));
    const code = await run(process.execPath, [join(ROOT, OUTPUT, `${name}.mjs`)], { cwd: ROOT });
    if (code !== 0) return code;
  }
  return 0;
});
