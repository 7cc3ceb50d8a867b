import { buildAll } from './bundles.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { script } from './processes.mjs';

await script(async () => {
  await ensureDependencies();
  await buildAll();
  console.log('Built the page, the desktop shell, the library and the command line in dist/');
  return 0;
});
