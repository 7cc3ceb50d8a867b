import { isError } from '#core/fields/finding';
import type { Diagnostic } from '../library/types';

export const EXIT = { fine: 0, problem: 1, usage: 2 } as const;

/** What a command has to say, to a person and to a program. */
export interface Report<Data = object> {
  readonly lines?: readonly string[];
  /** What `--json` prints. */
  readonly result: { readonly diagnostics: readonly Diagnostic[] } & Data;
}

const describe = ({ severity, file, field, message }: Diagnostic): string =>
  [severity, file, field, message].filter((part) => part !== '').join(': ');

/** Prints a report, and returns its exit code. */
export function printReport({ lines = [], result }: Report, asJson: boolean): number {
  if (asJson) {
    console.log(JSON.stringify(result));
  } else {
    for (const diagnostic of result.diagnostics) console.error(describe(diagnostic));
    for (const line of lines) console.log(line);
  }
  return result.diagnostics.some(isError) ? EXIT.problem : EXIT.fine;
}
