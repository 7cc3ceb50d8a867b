import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '#core/document/edit/fields';
import type { SyncStatus } from '#core/unreal/link/sync-status';
import { useEditor, useEditorData } from '../../state/editor';
import { TakeButton } from './DifferenceTable';
import {
  canOverwrite,
  claimAt,
  type Disagreement,
  overwrite,
  syncStatusAt,
  take,
  theirsIn,
  useLink,
  useLinkChoice,
} from './link-store';

interface Props {
  readonly place: Place;
}

function useStanding(place: Place): SyncStatus | null {
  useLink();
  useLinkChoice();
  return useEditorData((state) => syncStatusAt(state, place));
}

/** Beside the label of a field that Unreal has, or is being sent. */
export function LinkMark({ place }: Props): ReactNode {
  const status = useStanding(place);
  return (
    (status?.state === 'applied' || status?.state === 'sending') && (
      <span className="link-mark" role="img" aria-label={status.says} title={status.says} data-state={status.state}>
        <Cable aria-hidden />
      </span>
    )
  );
}

/** Under a field that Unreal does not have. */
export function LinkLine({ place }: Props): ReactNode {
  const status = useStanding(place);
  const claim = status && claimAt(useEditor.getState(), place);
  if (!claim || status.state === 'applied' || status.state === 'sending') return null;
  return (
    <p className="override link-line" data-state={status.state}>
      <span className={status.state === 'refused' ? 'grow' : 'grow clip figures'} title={status.says}>
        {status.says}
      </span>
      <Settle claim={claim} status={status} />
    </p>
  );
}

/** The two ways to agree again. */
export function Settle(disagreement: Disagreement): ReactNode {
  const { claim, status } = disagreement;
  const named = `${claim.asset.document.name} ${claim.field.label}`;
  return (
    <>
      {theirsIn(status) !== undefined && <TakeButton named={named} onClick={() => take([disagreement])} />}
      {canOverwrite(disagreement) && (
        <button type="button" aria-label={`Overwrite ${named} in Unreal`} onClick={() => overwrite([disagreement])}>
          {status.state === 'refused' ? 'Try Again' : 'Overwrite'}
        </button>
      )}
    </>
  );
}
