import type { Command } from 'commander';
import { openSnapshot, type Snapshot } from '../library/open-project';
import { withProgress } from './progress';
import { asJson, printReport, type Report } from './report';

/**
 * Makes a command's action. `run` gets the command's arguments in order, and then its options with `onProgress` among
 * them. `describe` is for a `run` that gives no lines of its own.
 */
export const action = <Given extends unknown[], Outcome extends Report>(
  run: (...given: Given) => Promise<Outcome>,
  describe = (outcome: Outcome) => outcome.lines,
) =>
  async function (this: Command): Promise<void> {
    const outcome = await withProgress((onProgress) =>
      run(...([...this.processedArgs, { ...this.opts(), onProgress }] as Given)),
    );
    printReport({ result: outcome.result, lines: asJson ? [] : describe(outcome) });
  };

/** The same for a command whose first argument is a project's folder, which `run` gets opened. */
export const projectAction = <Given extends unknown[], Outcome extends Report>(
  run: (snapshot: Snapshot, ...given: Given) => Promise<Outcome>,
  describe?: (outcome: Outcome) => readonly string[],
) => action(async (folder: string, ...given: Given) => run(await openSnapshot(folder), ...given), describe);
