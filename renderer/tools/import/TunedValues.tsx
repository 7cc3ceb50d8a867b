import type { ReactNode } from 'react';
import { shownValue, type TunedValue } from '#core/unreal/import/keep-tuned';

const MOST = 200;

interface Props {
  readonly tuned: readonly TunedValue[];
  /** The conflicts are still to be settled. */
  readonly isOpen: boolean;
}

/** The designer's own values that differ from the file's, with the conflicts first. */
export function TunedValues({ tuned, isOpen }: Props): ReactNode {
  const listed = tuned.toSorted((a, b) => Number(b.isConflict) - Number(a.isConflict));
  if (listed.length === 0) return null;
  return (
    <article aria-label="Tuned values">
      <h3>Your tuned values, and the file’s</h3>
      <dl className="figures">
        {listed.slice(0, MOST).map(({ asset, key, ours, theirs, isConflict, isKept }) => (
          <div key={`${asset}.${key}`}>
            <dt>
              {asset} {key}
            </dt>
            <dd>
              {shownValue(ours)}
              <span className="faint">
                {isConflict && isOpen ? ' or ' : isKept ? ', not ' : ' → '}
                {shownValue(theirs)}
              </span>
            </dd>
          </div>
        ))}
      </dl>
      {listed.length > MOST && <p className="soft">And {listed.length - MOST} more.</p>}
    </article>
  );
}
