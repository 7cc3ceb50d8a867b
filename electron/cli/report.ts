import { jsonPieces } from '#core/base/json-pieces';
import { isError } from '#core/fields/finding';
import type { Diagnostic } from '../library/types';
import { EXIT, exitWith, print } from './output';

// Known before parsing, since a usage error must honour it too.
export const asJson = process.argv.includes('--json');

/** What a command has to say, to a person and to a program. */
export interface Report {
  describe?(): readonly string[];
  /** What `--json` prints. */
  readonly result: { readonly diagnostics: readonly Diagnostic[] };
}

const lineOf = ({ severity, file, field, message }: Diagnostic): string =>
  [severity, file, field, message].filter((part) => part !== '').join(': ');

const asText = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** Prints a report, and fails the command if it holds an error. */
export function printReport({ describe, result }: Report): void {
  if (asJson) {
    for (const piece of jsonPieces(result)) print('stdout', piece);
    print('stdout', '\n');
  } else {
    print('stderr', asText(result.diagnostics.map(lineOf)));
    print('stdout', asText(describe?.() ?? []));
  }
  if (result.diagnostics.some(isError)) exitWith(EXIT.problem);
}
