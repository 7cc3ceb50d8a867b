import type { ReactNode } from 'react';
import type { Severity } from '#core/fields/finding';
import { SeverityIcon } from './SeverityIcon';

export interface Remark {
  readonly severity: Severity;
  readonly message: string;
}

/** What is wrong with a field, right under it. */
export function Remarks({ remarks }: { readonly remarks: readonly Remark[] }): ReactNode {
  return remarks.map(({ severity, message }) => (
    <p key={message} className={`remark ${severity}`} role={severity === 'error' ? 'alert' : undefined}>
      <SeverityIcon severity={severity} />
      {message}
    </p>
  ));
}
