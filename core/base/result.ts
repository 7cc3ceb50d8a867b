/** An expected failure as a value, so that it crosses IPC, HTTP and workers whole. */
export type Result<Value, Failure = string> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly error: Failure };

export const succeed = <Value>(value: Value): Result<Value, never> => ({ ok: true, value });

export const fail = <Failure = string>(error: Failure): Result<never, Failure> => ({ ok: false, error });

export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));
