import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Requiring the real package from Node would start its download.
  resolve: { alias: { electron: fileURLToPath(new URL('test/support/no-electron.ts', import.meta.url)) } },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
});
