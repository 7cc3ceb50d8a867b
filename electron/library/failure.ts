import { messageOf, type Result } from '#core/base/result';
import { type Diagnostic as DocumentDiagnostic, errorsFirst, printedForm } from '#core/document/read/diagnostics';
import { ArcbenchError } from './error';
import type { Diagnostic } from './types';

export const diagnose = (problems: readonly DocumentDiagnostic[]): Diagnostic[] =>
  errorsFirst(problems).map(printedForm);

export const refusal = (message: string, where: Partial<Diagnostic> = {}): Diagnostic => ({
  severity: 'error',
  document: '',
  field: '',
  message,
  file: '',
  ...where,
});

export const caution = (message: string, where: Partial<Diagnostic> = {}): Diagnostic =>
  refusal(message, { ...where, severity: 'warning' });

/** The call was wrong: nothing is the matter with the documents. */
export class UsageError extends ArcbenchError {
  constructor(message: string) {
    super([refusal(message)]);
  }
}

/** The value, where its absence means that the call was wrong. */
export function orUsageError<Value>(found: Result<Value>): Value {
  if (!found.ok) throw new UsageError(found.error);
  return found.value;
}

export const asFailure = (problem: unknown): ArcbenchError =>
  problem instanceof ArcbenchError ? problem : new ArcbenchError([refusal(messageOf(problem))], { cause: problem });
