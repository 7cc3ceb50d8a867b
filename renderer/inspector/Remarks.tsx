import type { ReactNode } from 'react';
import { SeverityIcon } from '../ui/SeverityIcon';
import type { Remark } from './field-state';

/** What is wrong with a field, right under it. */
export function Remarks({ remarks }: { readonly remarks: readonly Remark[] }): ReactNode {
  return remarks.map(({ severity, message }) => (
    <p key={message} className={`remark ${severity}`} role={severity === 'error' ? 'alert' : undefined}>
      <SeverityIcon severity={severity} />
      {message}
    </p>
  ));
}
