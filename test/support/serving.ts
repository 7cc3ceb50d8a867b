import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a script that serves the editor, on a machine with no display, until it has printed its address. */
export async function startScript(script, ...args) {
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'test' };
  const child = spawn(process.execPath, [script, ...args], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await exited;
  };
  let output = '';
  return new Promise((resolve, reject) => {
    exited.then(() => reject(new Error(`${script} ended without an address:\n${output}`)));
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const address = /^(http:\S+)\r?\n/m.exec(output)?.[1];
      if (address) resolve({ address, output, stop });
    });
  });
}
