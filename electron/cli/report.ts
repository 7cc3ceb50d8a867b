import { isError } from '#core/fields/finding';
import type { Diagnostic } from '../library/types';
import { EXIT, print } from './output';

/** What a command has to say, to a person and to a program. */
export interface Report<Data = object> {
  readonly lines?: readonly string[];
  /** What `--json` prints. */
  readonly result: { readonly diagnostics: readonly Diagnostic[] } & Data;
}

const describe = ({ severity, file, field, message }: Diagnostic): string =>
  [severity, file, field, message].filter((part) => part !== '').join(': ');

const asText = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** Prints a report, and returns its exit code. */
export function printReport({ lines = [], result }: Report, asJson: boolean): number {
  if (asJson) print('stdout', asText([JSON.stringify(result)]));
  else {
    print('stderr', asText(result.diagnostics.map(describe)));
    print('stdout', asText(lines));
  }
  return result.diagnostics.some(isError) ? EXIT.problem : EXIT.fine;
}
