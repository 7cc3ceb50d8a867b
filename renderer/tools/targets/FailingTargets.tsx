import type { ReactNode } from 'react';
import { countOf, listSome } from '#core/fields/format';
import type { CheckStatus } from '../../state/checks';
import { standingIn } from '../../state/checks';
import { useEditorData } from '../../state/editor';
import { useMeasurements } from '../../state/measurements';
import type { TabId } from '../../state/view';
import { useView } from '../../state/view';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { VerdictIcon } from '../../ui/VerdictIcon';

function useStanding(): CheckStatus {
  const { known } = useMeasurements();
  return useEditorData((state) => standingIn(state, known));
}

const describeUnchecked = (names: readonly string[]): string =>
  `${listSome(names, 4)} cannot be checked. Problems says why.`;

/** For the tab. While scenarios are being run it gives no number, since that could be too low. */
export function FailingCount(): ReactNode {
  const { missed, unchecked, isRunning } = useStanding();

  return (
    <>
      {isRunning && (
        <span className="count faint" title="The targets are being checked">
          <VerdictIcon met={undefined} />
        </span>
      )}
      {!isRunning && missed.length > 0 && (
        <span className="count error">
          <VerdictIcon met={false} />
          {missed.length}
        </span>
      )}
      {unchecked.length > 0 && (
        <span className="count warning" title={describeUnchecked(unchecked)}>
          <SeverityIcon severity="warning" />
        </span>
      )}
    </>
  );
}

/** For where a designer is about to ship. It leads to them. With `keepsItsLine`, what follows it never jumps. */
export function FailingTargets({ keepsItsLine = false }: { readonly keepsItsLine?: boolean }): ReactNode {
  const { missed, unchecked, isRunning } = useStanding();
  const goTo = (tab: TabId) => (): void => useView.setState({ dialog: null, tab });
  return (
    <>
      {isRunning && (
        <p className="remark faint">
          <VerdictIcon met={undefined} />
          The targets are still being checked.
        </p>
      )}
      {!isRunning && missed.length > 0 && (
        <button type="button" className="remark error" onClick={goTo('targets')}>
          <VerdictIcon met={false} />
          {countOf(missed.length, 'target fails', 'targets fail')}, in {listSome([...new Set(missed)], 4)}.
        </button>
      )}
      {keepsItsLine && !isRunning && missed.length === 0 && (
        <p className="remark faint">No {unchecked.length > 0 && 'checked '}target fails.</p>
      )}
      {unchecked.length > 0 && (
        <button type="button" className="remark warning" onClick={goTo('problems')}>
          <SeverityIcon severity="warning" />
          {describeUnchecked(unchecked)}
        </button>
      )}
    </>
  );
}
