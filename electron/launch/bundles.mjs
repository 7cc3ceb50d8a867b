import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join, posix } from 'node:path';
import { writeDeclarations } from './declarations.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { NOTICE_LIST, printNotices, takeNotices } from './notices.mjs';
import { ROOT } from './processes.mjs';

const DIST = join(ROOT, 'dist');
const SOURCES = ['core', 'electron', 'renderer'];

const PACKAGE_ENTRIES = ['library/index', 'library/study-worker', 'cli/progress-worker', 'cli/arcbench'];
export const CLI = join(DIST, 'cli', 'arcbench.mjs');
export const PAGE_CONFIG = join(ROOT, 'vite.config.mjs');

/**
 * Every dependency is in it, so that a package needs no node_modules. Rapier stands apart, and loads only for a grab.
 * @param {string} entry
 * @param {string} output
 * @param {'cjs' | 'es'} format
 * @param {string} [outDir]
 * @returns {import('vite').InlineConfig}
 */
export function nodeBundle(entry, output, format, outDir = DIST) {
  return {
    root: ROOT,
    configFile: false,
    logLevel: 'warn',
    // jsonc-parser's `main` is a UMD file whose imports no bundler can follow.
    ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
    build: {
      ssr: join(ROOT, entry),
      target: 'node20',
      outDir,
      emptyOutDir: false,
      rolldownOptions: {
        external: ['electron', /^node:/, ...builtinModules],
        output: {
          format,
          // V8 compiles a `const` into the code that uses it, which makes a flight quicker than with a `var`.
          topLevelVar: false,
          entryFileNames: output,
          chunkFileNames: posix.join(posix.dirname(output), `[name]-[hash]${posix.extname(output)}`),
        },
      },
    },
  };
}

/**
 * Laid over a Node bundle. The library, its worker and the command line share their modules.
 * @type {import('vite').InlineConfig}
 */
const PACKAGE = {
  // Rapier warns of a deprecation inside its own loader, and a library must neither print nor patch the console.
  define: { 'console.warn': 'Function.prototype' },
  build: {
    ssr: true,
    rolldownOptions: {
      input: Object.fromEntries(PACKAGE_ENTRIES.map((name) => [name, join(ROOT, 'electron', `${name}.ts`)])),
      output: { entryFileNames: '[name].mjs' },
    },
  },
};

/** @type {import('vite').InlineConfig} */
const ONE_FILE = { build: { rolldownOptions: { output: { codeSplitting: false } } } };

/** @returns {Promise<void>} */
export async function buildAll() {
  const { build, mergeConfig } = await import('vite');
  rmSync(DIST, { recursive: true, force: true });
  const listed = { build: { license: NOTICE_LIST } };
  await build({ configFile: PAGE_CONFIG, ...listed });
  // Vite lists nothing for the page's workers. What they bundle, the command line bundles too.
  const notices = takeNotices(join(DIST, 'renderer'));
  writeDeclarations(join(DIST, 'library'));
  for (const bundle of [
    // CommonJS: an ES main that awaits `whenReady` hangs, and a sandboxed preload cannot be a module at all.
    nodeBundle('electron/main.ts', 'electron/main.cjs', 'cjs'),
    nodeBundle('electron/preload.ts', 'electron/preload.cjs', 'cjs'),
    // The host starts it from its text, so it is one file.
    mergeConfig(nodeBundle('electron/host/game-worker.ts', 'electron/game-worker.cjs', 'cjs'), ONE_FILE),
    // Last, so that its presence means a whole build.
    mergeConfig(nodeBundle('', 'library/[name].mjs', 'es'), PACKAGE),
  ]) {
    await build(mergeConfig(bundle, listed));
    notices.push(...takeNotices(DIST));
  }
  writeFileSync(join(DIST, 'THIRD-PARTY-NOTICES.md'), printNotices(notices));
  chmodSync(CLI, 0o755);
}

/**
 * Installs and builds whatever is missing or out of date.
 * @param {(line: string) => void} [say]
 */
export async function ensureBuilt(say = console.log) {
  await ensureDependencies();
  const inputs = SOURCES.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const builtAt = existsSync(CLI) ? statSync(CLI).mtimeMs : 0;
  if (
    [...inputs, 'package.json', 'package-lock.json', 'vite.config.mjs'].every(
      (path) => statSync(join(ROOT, path)).mtimeMs <= builtAt,
    )
  )
    return;
  say('Building…');
  await buildAll();
}
