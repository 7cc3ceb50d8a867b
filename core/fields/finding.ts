import type { JsonPath } from '../base/json';

export type Severity = 'error' | 'warning';

/** Something wrong at a place in a document. */
export interface Finding {
  readonly severity: Severity;
  readonly path: JsonPath;
  readonly message: string;
  /** It is about how a class is previewed, so it stops a run and never an export. */
  readonly previewOnly?: true;
  /** Set where the path is a key that nothing reads, with the free key that it may have meant. */
  readonly unknownKey?: { readonly renameTo: string | undefined };
}

export const error = (path: JsonPath, message: string): Finding => ({ severity: 'error', path, message });

export const warning = (path: JsonPath, message: string): Finding => ({ severity: 'warning', path, message });

/** A warning on its field for each rule that is broken. */
export const warningsFrom = <Key extends string>(
  rules: readonly (readonly [broken: boolean, field: Key, message: string])[],
): Finding[] => rules.filter(([broken]) => broken).map(([, field, message]) => warning([field], message));

export const isError = ({ severity }: { readonly severity: Severity }): boolean => severity === 'error';

/** Of one list or object. A fault in each of thousands of items is one mistake, and this many are enough to show it. */
export const MOST_FINDINGS = 100;

/** Stands for findings that are not listed. */
export const moreFindings = (severity: Severity, count: number): Finding => ({
  severity,
  path: [],
  message: `There are more ${severity}s here than are listed: ${count} more. Mend the others to see them.`,
});

/** All of them, or else the first few of each severity and a count of the rest. */
export function firstFindings<Of extends Finding>(findings: readonly Of[]): readonly (Of | Finding)[] {
  if (findings.length <= MOST_FINDINGS) return findings;
  return (['error', 'warning'] as const).flatMap((severity) => {
    const alike = findings.filter((finding) => finding.severity === severity);
    const more = alike.length - MOST_FINDINGS;
    return more > 0 ? [...alike.slice(0, MOST_FINDINGS), moreFindings(severity, more)] : alike;
  });
}

export const under = (prefix: JsonPath, findings: readonly Finding[]): Finding[] =>
  findings.map((finding) => ({ ...finding, path: [...prefix, ...finding.path] }));
