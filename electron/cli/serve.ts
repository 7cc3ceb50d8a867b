import { resolve } from 'node:path';
import open from 'open';
import { codeOf } from '../host/disk-errors';
import { PAGE_FOLDER } from '../library/locations';
import { openSnapshot } from '../library/open-project';
import { startServer } from '../serve/server';
import type { Report } from './report';

/** A browser keeps the layout of the panels by address, so the same port is tried first each time. */
export const USUAL_PORT = 4780;

export async function serve(
  folder: string,
  options: { port?: number; open?: boolean },
): Promise<Report<{ address: string; folder: string }>> {
  const project = resolve(folder);
  const { notices } = await openSnapshot(project);
  const { address } = await startServer(project, PAGE_FOLDER, options.port ?? USUAL_PORT).catch((problem: unknown) => {
    if (codeOf(problem) !== 'EADDRINUSE') throw problem;
    if (options.port === undefined) return startServer(project, PAGE_FOLDER, 0);
    throw new Error(`Port ${options.port} is in use. Choose another, or 0 for any free one.`);
  });
  // With no browser to be found, the printed address is all that is needed.
  if (options.open)
    open(address).then(
      (browser) => browser.on('error', () => undefined),
      () => undefined,
    );
  return {
    lines: [`Arcbench is serving ${project} (Ctrl+C stops it). Open:`, address],
    result: { address, folder: project, diagnostics: notices },
  };
}
