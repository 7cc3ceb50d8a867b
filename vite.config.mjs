import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// glTF-Transform names two of Node's modules, in a class that only Node would construct.
const rolldownOptions = { external: ['node:fs', 'node:path'] };

// The page. The bundles that run in Node are in electron/launch/bundles.mjs.
export default defineConfig({
  root: fileURLToPath(new URL('renderer', import.meta.url)),
  plugins: [react()],
  logLevel: 'warn',
  worker: { format: 'es', rolldownOptions },
  optimizeDeps: { entries: ['index.html', '**/*.worker.ts'] },
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    rolldownOptions,
    // The content security policy allows no font as a data: address.
    assetsInlineLimit: 0,
    // kB. The page comes from the local disk, and three.js and Rapier are each one large module.
    chunkSizeWarningLimit: 3000,
  },
});
