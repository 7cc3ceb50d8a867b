import type { ReactNode } from 'react';
import { SeverityIcon } from '../ui/SeverityIcon';
import type { Folded } from './field-state';

/** Shows that something out of sight has a diagnostic, or is not saved. */
export const FoldMarks = ({ severity, unsaved }: Pick<Folded, 'severity' | 'unsaved'>): ReactNode => (
  <>
    {severity && <SeverityIcon severity={severity} />}
    {unsaved && <span className="unsaved-mark" role="img" aria-label="Holds a change since the last save" />}
  </>
);
