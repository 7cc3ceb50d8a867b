// The launcher runs before anything is installed or built, so it is plain JavaScript on Node's own modules.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Runs a program in this terminal, and gives its exit code. Stopping the launcher stops the program too.
 * @param {string} command
 * @param {readonly string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function run(command, args, options) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  /** @param {NodeJS.Signals} signal */
  const stop = (signal) => {
    child.kill(signal);
    process.exit(1);
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
  try {
    const [code] = await once(child, 'exit');
    return code ?? 1;
  } finally {
    process.off('SIGTERM', stop).off('SIGINT', stop);
  }
}

/**
 * Runs a script's body, and turns a failure into one line and exit code 1.
 * @param {() => Promise<number | undefined>} body
 * @returns {Promise<void>}
 */
export async function script(body) {
  try {
    process.exitCode = await body();
  } catch (problem) {
    console.error(problem instanceof Error ? problem.message : problem);
    process.exitCode = 1;
  }
}
