import open from 'open';
import { codeOf } from '../host/disk-errors';
import { userState } from '../host/user-state';
import { PAGE_FOLDER } from '../library/locations';
import { openSnapshot } from '../library/open-project';
import { startServer } from '../serve/server';

/** A browser keeps settings and unsaved edits by address, so a project goes back to its last port, or else to this one. */
export const USUAL_PORT = 4780;

async function startOnFirstFree(
  project: string,
  [port = 0, ...others]: readonly number[],
): ReturnType<typeof startServer> {
  try {
    return await startServer(project, PAGE_FOLDER, port);
  } catch (problem) {
    if (others.length > 0) return startOnFirstFree(project, others);
    throw codeOf(problem) === 'EADDRINUSE'
      ? new Error(`Port ${port} is in use. Choose another, or 0 for any free one.`)
      : problem;
  }
}

export async function serve(folder = '.', options: { port?: number; open?: boolean }) {
  const { folder: project, notices } = await openSnapshot(folder);
  const user = userState();
  const last = await user.lastPort(project);
  const wanted = options.port
    ? [options.port]
    : [...(last ? [last] : []), ...(options.port === 0 ? [] : [USUAL_PORT]), 0];
  const { address } = await startOnFirstFree(project, wanted);
  await user.keepPort(project, Number(new URL(address).port)).catch(() => undefined);
  // With no browser to be found, the printed address is all that is needed.
  if (options.open)
    open(address).then(
      (browser) => browser.on('error', () => undefined),
      () => undefined,
    );
  return {
    describe: () => [`Arcbench is serving ${project} (Ctrl+C stops it). Open:`, address],
    result: { address, folder: project, diagnostics: notices },
  };
}
