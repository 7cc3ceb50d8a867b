import { ensureBuilt } from './bundles.mjs';
import { script } from './processes.mjs';

// npm runs this before it packs, and when it installs from a git address. Standard output is npm's own there.
await script(async () => {
  await ensureBuilt(console.error);
  return 0;
});
