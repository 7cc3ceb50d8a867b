import { parseArgs } from 'node:util';
import { CLI, ensureBuilt } from './bundles.mjs';
import { hasDisplay, runDesktop } from './desktop.mjs';
import { ROOT, run, script } from './processes.mjs';
import { projectToOpen } from './working-copy.mjs';

await script(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { browser: { type: 'boolean' }, port: { type: 'string' } },
  });
  await ensureBuilt();
  const project = projectToOpen(positionals[0]);
  const { platform, env } = process;

  if (!values.browser) {
    const outcome = await runDesktop({ root: ROOT, project, platform, env, say: console.log });
    if ('exitCode' in outcome) return outcome.exitCode;
    console.log(`${outcome.obstacle}, so the editor is served to a browser instead.`);
  }
  const port = values.port === undefined ? [] : ['--port', values.port];
  return run(process.execPath, [CLI, 'serve', project, ...port, ...(hasDisplay(platform, env) ? ['--open'] : [])]);
});
