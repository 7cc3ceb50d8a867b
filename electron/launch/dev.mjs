import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PAGE_CONFIG } from './bundles.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { ROOT, script } from './processes.mjs';
import { projectToOpen } from './working-copy.mjs';

// Vite serves the page with hot reload, and the real file service answers beside it.
await script(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { port: { type: 'string', default: '4781' } },
  });
  await ensureDependencies();
  const { createServer, runnerImport } = await import('vite');
  /** @type {{ module: typeof import('../serve/host-route') }} */
  const { module: serve } = await runnerImport(join(ROOT, 'electron', 'serve', 'host-route.ts'));
  const project = projectToOpen(positionals[0]);
  const route = serve.createHostRoute(project);

  const server = await createServer({
    configFile: PAGE_CONFIG,
    server: { host: serve.LOOPBACK, port: Number(values.port) },
    plugins: [
      { name: 'arcbench-host', configureServer: ({ middlewares }) => void middlewares.use(route.path, route.handle) },
    ],
  });
  await server.listen();
  const { port } = new URL(server.resolvedUrls?.local[0] ?? '');
  console.log(`Arcbench is serving ${project} with hot reload. Open:\n${route.address(Number(port))}`);
  return undefined;
});
