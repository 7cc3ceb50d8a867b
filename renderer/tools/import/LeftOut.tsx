import type { ReactNode } from 'react';
import { listSome } from '#core/fields/format';

/** All that an import passes over. */
export function LeftOut({
  columns,
  lines,
  hidden,
  keepsExtra,
  onKeepExtra,
}: {
  readonly columns: readonly string[];
  readonly lines: readonly string[];
  readonly hidden: readonly string[];
  readonly keepsExtra: boolean;
  onKeepExtra(keeps: boolean): void;
}): ReactNode {
  return (
    <div className="exchange-remarks soft">
      {columns.length > 0 && (
        <>
          <p>
            {keepsExtra ? 'Your own columns' : 'Columns left out'}: {listSome(columns, 20)}.
          </p>
          <label className="choice">
            <input type="checkbox" checked={keepsExtra} onChange={() => onKeepExtra(!keepsExtra)} />
            Keep Them as My Own Columns
          </label>
        </>
      )}
      {hidden.length > 0 && <p>Hidden, so left out: {listSome(hidden, 20)}.</p>}
      {lines.length > 0 && (
        <p title={lines.join('\n')}>
          Not assets, so skipped:{' '}
          {listSome(
            lines.map((line) => `“${line.replace(/^\w+ \w+: /, '').slice(0, 40)}”`),
            5,
          )}
          .
        </p>
      )}
    </div>
  );
}
