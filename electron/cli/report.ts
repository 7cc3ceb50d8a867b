import { hasMoreValuesThan, jsonPieces } from '#core/base/json-pieces';
import { LIMITS } from '#core/base/limits';
import { isError } from '#core/fields/finding';
import { formatCount } from '#core/fields/format';
import { LimitError } from '#core/kinds/budget';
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
  if (asJson) {
    for (const piece of jsonPieces(result)) print('stdout', piece);
    print('stdout', '\n');
  } else {
    print('stderr', asText(result.diagnostics.map(describe)));
    print('stdout', asText(lines));
  }
  return result.diagnostics.some(isError) ? EXIT.problem : EXIT.fine;
}

export function limitPrintedTrace(result: object): void {
  if (!hasMoreValuesThan(result, LIMITS.printedValues)) return;
  throw new LimitError(
    `The trace has more than the limit of ${formatCount(LIMITS.printedValues)} values to print. Leave out --json, lower Tick Rate, or use a shorter run with fewer things in it.`,
  );
}
