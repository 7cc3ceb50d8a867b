import type { ReactNode } from 'react';
import { countOf, listSome } from '#core/fields/format';
import { useEditorData } from '../../state/editor';
import { useView } from '../../state/view';
import { checksIn, verdictsOf } from './checks';
import { useMeasurements } from './measurements';
import { VerdictIcon } from './TargetRow';

/** For each target that has been run and fails, its scenario's name. */
function useFailures(): string[] {
  const { known } = useMeasurements();
  return useEditorData((state) =>
    checksIn(state, known).flatMap((check) =>
      verdictsOf(check).flatMap(({ met }) => (met ? [] : check.stage.scenario.document.name)),
    ),
  );
}

/** For the tab. */
export function FailingCount(): ReactNode {
  const { length } = useFailures();
  return (
    length > 0 && (
      <span className="count error">
        <VerdictIcon met={false} />
        {length}
      </span>
    )
  );
}

/** For where a designer is about to ship. It leads to them. */
export function FailingTargets(): ReactNode {
  const failures = useFailures();
  return (
    failures.length > 0 && (
      <button
        type="button"
        className="remark error"
        onClick={() => useView.setState({ dialog: null, dock: 'Targets' })}
      >
        <VerdictIcon met={false} />
        {countOf(failures.length, 'target fails', 'targets fail')}, in {listSome([...new Set(failures)], 4)}.
      </button>
    )
  );
}
