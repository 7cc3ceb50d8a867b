import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const TESTS = fileURLToPath(new URL('test', import.meta.url));

/** The page keeps its state in modules, and a mock replaces a module for its whole process. */
const ISOLATED = readdirSync(TESTS, { recursive: true })
  .filter((path) => path.endsWith('.test.ts') && /\bvi\.(mock|doMock)\(/.test(readFileSync(join(TESTS, path), 'utf8')))
  .map((path) => `test/${path.replaceAll('\\', '/')}`)
  .concat('test/renderer/**/*.test.ts')
  // The longest file. Isolated ones start first, and it ran half as fast on code that other tests had warmed.
  .concat('test/core/kinds/conformance.test.ts');

export default defineConfig({
  // Requiring the real package from Node would start its download.
  resolve: { alias: { electron: join(TESTS, 'support/no-electron.ts') } },
  test: {
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 120_000,
    maxWorkers: '100%',
    projects: [
      // These files share their processes, so the source is loaded once for all of them.
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
});
