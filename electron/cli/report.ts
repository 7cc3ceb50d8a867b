import { type Diagnostic, errorsFirst, type PrintedDiagnostic, printedForm } from '#core/document/diagnostics';
import { isError } from '#core/fields/finding';
import { jsonPieces } from '#core/json-pieces';

export const EXIT = { fine: 0, problem: 1, usage: 2 } as const;

/** What a command has to say, to a person and to a program. */
export interface Report {
  readonly lines?: readonly string[];
  /** Printed by `--json`, beside the diagnostics. */
  readonly data?: object;
  readonly diagnostics: readonly PrintedDiagnostic[];
}

/** The command was called wrongly: nothing is the matter with the documents. */
export class UsageError extends Error {}

export const diagnose = (problems: readonly Diagnostic[]): PrintedDiagnostic[] =>
  errorsFirst(problems).map(printedForm);

export const refusal = (message: string, where: Partial<PrintedDiagnostic> = {}): PrintedDiagnostic => ({
  severity: 'error',
  document: '',
  field: '',
  message,
  file: '',
  ...where,
});

const describe = ({ severity, file, field, message }: PrintedDiagnostic): string =>
  [severity, file, field, message].filter((part) => part !== '').join(': ');

/** Prints a report, and returns its exit code. */
export function printReport({ lines = [], data, diagnostics }: Report, asJson: boolean): number {
  if (asJson) {
    for (const piece of jsonPieces({ ...data, diagnostics })) process.stdout.write(piece);
    process.stdout.write('\n');
  } else {
    for (const diagnostic of diagnostics) console.error(describe(diagnostic));
    for (const line of lines) console.log(line);
  }
  return diagnostics.some(isError) ? EXIT.problem : EXIT.fine;
}
