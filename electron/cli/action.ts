import type { Command } from 'commander';
import { openSnapshot, type Snapshot } from '../library/open-project';
import { withProgress } from './progress';
import { printReport, type Report } from './report';

/** Makes a command's action. `run` gets the command's arguments in order, and then its options with `onProgress`. */
export const action = <Given extends unknown[]>(run: (...given: Given) => Promise<Report>) =>
  async function (this: Command): Promise<void> {
    printReport(
      await withProgress((onProgress) => run(...([...this.processedArgs, { ...this.opts(), onProgress }] as Given))),
    );
  };

/** The same for a command whose first argument is a project's folder, which `run` gets opened. */
export const projectAction = <Given extends unknown[]>(run: (snapshot: Snapshot, ...given: Given) => Promise<Report>) =>
  action(async (folder: string, ...given: Given) => run(await openSnapshot(folder), ...given));
