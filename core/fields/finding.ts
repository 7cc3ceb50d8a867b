import type { JsonPath } from '../json';

export type Severity = 'error' | 'warning';

/** Something wrong at a place in a document. */
export interface Finding {
  readonly severity: Severity;
  readonly path: JsonPath;
  readonly message: string;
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

export const under = (prefix: JsonPath, findings: readonly Finding[]): Finding[] =>
  findings.map((finding) => ({ ...finding, path: [...prefix, ...finding.path] }));
