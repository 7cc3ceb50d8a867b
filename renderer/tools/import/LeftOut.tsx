import type { ReactNode } from 'react';
import { listSome } from '#core/fields/format';
import type { ImportPlan } from '#core/unreal/import/plan-import';

/** All that an import passes over. */
export function LeftOut({ plan: { tables, strays } }: { readonly plan: ImportPlan }): ReactNode {
  const columns = tables.flatMap(({ leftOut }) => leftOut);
  const lines = tables.flatMap(({ sheet }) => sheet.skipped);
  const hidden = tables.flatMap(({ sheet }) => sheet.hidden ?? []);
  return (
    <div className="exchange-remarks soft">
      {columns.length > 0 && <p>Columns left out: {listSome(columns, 20)}.</p>}
      {strays.map(({ sheet }, index) => (
        <p key={index}>The table with {listSome(sheet.columns)} is left out until you choose its kind.</p>
      ))}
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
