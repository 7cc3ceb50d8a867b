import { Info } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { IdleNote } from '#core/document/stage/idle-fields';
import { reveal } from '../state/selection';

/** Says why a field has no effect just now, and leads to those that have. */
export function IdleHint({ note: { reason, instead } }: { readonly note: IdleNote }): ReactNode {
  return (
    <p className="remark idle-hint" role="note">
      <Info aria-hidden />
      <span>
        {reason}
        {instead.map(({ place, label }, index) => (
          <Fragment key={label}>
            {index === 0 ? ' Try ' : ' or '}
            <button type="button" aria-label={`Go to ${label}`} onClick={() => reveal(place)}>
              {label}
            </button>
          </Fragment>
        ))}
        {instead.length > 0 && '.'}
      </span>
    </p>
  );
}
