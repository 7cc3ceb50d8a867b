import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from './projects';

/** The installed plugin of an Unreal project, running on the stand-in. An order is a method of `Game` in game.py. */
export function startUnreal(folder) {
  const python = spawn(
    process.platform === 'win32' ? 'python' : 'python3',
    ['-B', join(ROOT, 'test/unreal-editor/game.py'), folder],
    {
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const answers = createInterface(python.stdout)[Symbol.asyncIterator]();
  const exited = once(python, 'exit');
  return {
    async order(...order) {
      python.stdin.write(`${JSON.stringify(order)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    async close() {
      python.stdin.end();
      await exited;
    },
  };
}
