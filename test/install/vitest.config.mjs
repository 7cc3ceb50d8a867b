import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since an install from git fetches every dependency and builds again.
export default defineConfig({
  test: { include: ['test/install/*.check.ts'], testTimeout: 60_000, hookTimeout: 600_000 },
});
