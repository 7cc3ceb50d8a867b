import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '#core/document/edit/fields';
import type { Standing } from '#core/unreal/link/standing';
import { useEditor, useEditorData } from '../../state/editor';
import {
  canOverwrite,
  claimAt,
  type Disagreement,
  overwrite,
  standingAt,
  take,
  theirsIn,
  useLink,
  useLinkChoice,
} from './link-store';

interface Props {
  readonly place: Place;
}

function useStanding(place: Place): Standing | null {
  useLink();
  useLinkChoice();
  return useEditorData((state) => standingAt(state, place));
}

/** Beside the label of a field that Unreal has, or is being sent. */
export function LinkMark({ place }: Props): ReactNode {
  const standing = useStanding(place);
  return (
    (standing?.state === 'applied' || standing?.state === 'sending') && (
      <span
        className="link-mark"
        role="img"
        aria-label={standing.says}
        title={standing.says}
        data-state={standing.state}
      >
        <Cable aria-hidden />
      </span>
    )
  );
}

/** Under a field that Unreal does not have. */
export function LinkLine({ place }: Props): ReactNode {
  const standing = useStanding(place);
  const claim = standing && claimAt(useEditor.getState(), place);
  if (!claim || standing.state === 'applied' || standing.state === 'sending') return null;
  return (
    <p className="override link-line" data-state={standing.state}>
      <span className={standing.state === 'refused' ? 'grow' : 'grow clip figures'} title={standing.says}>
        {standing.says}
      </span>
      <Settle claim={claim} standing={standing} />
    </p>
  );
}

/** The two ways to agree again. */
export function Settle(disagreement: Disagreement): ReactNode {
  const { claim, standing } = disagreement;
  const named = `${claim.asset.document.name} ${claim.field.label}`;
  return (
    <>
      {theirsIn(standing) !== undefined && (
        <button type="button" aria-label={`Take ${named} from Unreal`} onClick={() => take([disagreement])}>
          Take
        </button>
      )}
      {canOverwrite(disagreement) && (
        <button type="button" aria-label={`Overwrite ${named} in Unreal`} onClick={() => overwrite([disagreement])}>
          {standing.state === 'refused' ? 'Try Again' : 'Overwrite'}
        </button>
      )}
    </>
  );
}
