import type { ReactNode } from 'react';
import { groupBy } from '#core/base/group-by';
import { listSome } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import { claimsIn } from '#core/unreal/link/claims';
import { useEditor } from '../../state/editor';
import { Button } from '../../ui/Button';
import { DifferenceTable } from './DifferenceTable';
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
  const agreed = unread > 0 ? 'Reading the game’s values…' : `All ${properties.length} linked properties agree.`;
  const rows = rowsOf(all).map(({ claim, status, labels }) => ({
    key: `${claim.asset.id} ${claim.key}`,
    asset: claim.asset.document.name,
    field: labels.length > 2 ? `${labels.length} fields` : listSome(labels),
    here: (
      <span className={claim.value === undefined ? 'faint' : undefined}>
        {labels.length === 1 &&
          formatValue(claim.field, claim.asset.document.values[claim.key] ?? null).replace(/^\/.*\./, '')}
        {claim.value === undefined && ', not set'}
      </span>
    ),
    there: (
      <span className={status.state === 'refused' ? 'error' : undefined}>{status.says.replace('Unreal has ', '')}</span>
    ),
    settle: <Settle claim={claim} status={status} />,
  }));

  return (
    <DifferenceTable
      rows={rows}
      otherwise={
        properties.length > 0
          ? agreed
          : 'No asset has a path in the game yet. Pull one with Open Unreal Project, or paste its path under In Unreal.'
      }
      advice="Taking can be undone. Overwriting with a saved value saves the asset in Unreal."
    >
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
    </DifferenceTable>
  );
}
