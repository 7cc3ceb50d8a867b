import type { ReactNode } from 'react';
import { groupBy } from '#core/base/group-by';
import { listSome } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import { claimsIn } from '#core/unreal/link/claims';
import { useEditor } from '../../state/editor';
import { Button } from '../../ui/Button';
import { Table } from '../../ui/Table';
import { Settle } from './LinkMark';
import {
  canOverwrite,
  type Disagreement,
  disagreementsIn,
  overwrite,
  take,
  theirsIn,
  useLink,
  useLinkChoice,
} from './link-store';

const MOST_ROWS = 200;

/** What can be settled here comes first. An asset's fields that are refused for one reason share a row. */
function rowsOf(all: readonly Disagreement[]) {
  const isPlainRefusal = (one: Disagreement): boolean => one.status.state === 'refused' && !canOverwrite(one);
  return [...groupBy(all, (one) => (isPlainRefusal(one) ? `${one.claim.asset.id} ${one.status.says}` : one)).values()]
    .flatMap((group) =>
      group.slice(0, 1).map((first) => ({ ...first, labels: group.map(({ claim }) => claim.field.label) })),
    )
    .sort((a, b) => Number(isPlainRefusal(a)) - Number(isPlainRefusal(b)));
}

/** Every linked field that Unreal does not have as it is here. */
export function Differences(): ReactNode {
  const [state, report] = [useEditor(), useLink((link) => link.report)];
  useLinkChoice();
  const all = disagreementsIn(state);
  const properties = [...claimsIn(state.history.committed).keys()];
  const unread = properties.filter((property) => !report?.fields[property]).length;
  const [takable, writable] = [all.filter(({ status }) => theirsIn(status) !== undefined), all.filter(canOverwrite)];
  const rows = rowsOf(all);
  if (all.length === 0) {
    const agreed = unread > 0 ? 'Reading the game’s values…' : `All ${properties.length} linked properties agree.`;
    return (
      <div className="sheet">
        <p className="empty">
          {properties.length > 0
            ? agreed
            : 'No asset has a path in the game yet. Pull one with Open Unreal Project, or paste its path under In Unreal.'}
        </p>
      </div>
    );
  }

  return (
    <>
      <div className="sheet">
        <Table
          aria-label="Differences"
          headings={['Asset', 'Field', 'Here', { label: 'In Unreal', isWidest: true }, undefined]}
        >
          {rows.slice(0, MOST_ROWS).map(({ claim, status, labels }) => (
            <tr key={`${claim.asset.id} ${claim.key}`}>
              <td>{claim.asset.document.name}</td>
              <td>{labels.length > 2 ? `${labels.length} fields` : listSome(labels)}</td>
              <td className={claim.value === undefined ? 'faint' : undefined}>
                {labels.length === 1 &&
                  formatValue(claim.field, claim.asset.document.values[claim.key] ?? null).replace(/^\/.*\./, '')}
                {claim.value === undefined && ', not set'}
              </td>
              <td className={status.state === 'refused' ? 'error' : undefined}>
                {status.says.replace('Unreal has ', '')}
              </td>
              <td className="link-line">
                <Settle claim={claim} status={status} />
              </td>
            </tr>
          ))}
        </Table>
      </div>
      <div className="actions">
        <span className="grow soft">
          {rows.length > MOST_ROWS && `The first ${MOST_ROWS} of ${rows.length}. `}Taking can be undone. Overwriting
          with a saved value saves the asset in Unreal.
        </span>
        <Button
          label={`Overwrite ${writable.length} in Unreal`}
          disabled={writable.length === 0}
          onClick={() => overwrite(writable)}
        />
        <Button
          label={`Take ${takable.length} from Unreal`}
          disabled={takable.length === 0}
          onClick={() => take(takable)}
        />
      </div>
    </>
  );
}
