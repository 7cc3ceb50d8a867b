import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { app } from 'electron';
import type { SmokeReport } from '#core/protocol/shell';
import type { ReportFailure } from './window';

/** ms. Long enough for software rendering on a build machine. */
const DEADLINE = 90_000;

/** `--smoke-test`: the page checks itself, and the app exits with 0 or 1. It touches none of the user's files. */
export function prepareSmokeTest() {
  const folder = mkdtempSync(join(tmpdir(), 'arcbench-smoke-'));
  // A throwaway project, and a folder for its recovery copies.
  const project = join(folder, 'project');
  const userData = join(folder, 'user-data');
  mkdirSync(userData);
  app.setPath('userData', userData);
  // A build machine has no GPU, and Chromium draws WebGL in software only when told to.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');

  function finish(report: SmokeReport): void {
    clearTimeout(deadline);
    for (const { check, failure } of report)
      console.log(failure === null ? `ok    ${check}` : `FAIL  ${check}: ${failure}`);
    try {
      // Chromium still holds files in the user data, so that is left to the system's own cleaning.
      rmSync(project, { recursive: true, force: true });
    } catch {
      // Windows may hold the project's files too. That must not keep the app from exiting.
    }
    app.exit(report.length > 0 && report.every(({ failure }) => failure === null) ? 0 : 1);
  }

  const fail: ReportFailure = (failure) => finish([{ check: 'window', failure }]);
  const deadline = setTimeout(() => fail(`the page did not report within ${DEADLINE / 1000} s`), DEADLINE);
  return { project, userData, fail, finish };
}
