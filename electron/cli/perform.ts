import type { OnProgress } from '../library/types';
import { exitWith } from './output';
import { withProgress } from './progress';
import { printReport, type Report } from './report';

// Known before parsing, since a usage error must honour it too.
export const asJson = process.argv.includes('--json');

export async function perform<Outcome extends Pick<Report, 'result'>>(
  run: (onProgress?: OnProgress) => Promise<Outcome>,
  describe: (outcome: Outcome) => readonly string[],
): Promise<void> {
  const outcome = await withProgress(run);
  exitWith(printReport({ result: outcome.result, lines: asJson ? [] : describe(outcome) }, asJson));
}

export const linesOf = ({ lines = [] }: Report): readonly string[] => lines;
