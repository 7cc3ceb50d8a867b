import type { ReactNode } from 'react';
import { errorsFirst } from '#core/document/read/diagnostics';
import { listSome } from '#core/fields/format';
import { describeOmissions } from '#core/unreal/export/export';
import type { ExportPlan } from '#core/unreal/export/plan';
import { reveal } from '../../state/selection';
import { closeDialog } from '../../state/view';
import { Remarks } from '../../ui/Remarks';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { FailingTargets } from '../targets/FailingTargets';

const MAX_PROBLEMS = 50;

/** What the export leaves out, cannot reach, or would send with a fault. */
export function ExportRemarks({ plan }: { readonly plan: ExportPlan }): ReactNode {
  const { problems, unlinked = [], byHand = {} } = plan;
  const omissions = describeOmissions(plan);
  const unreached = unlinked.map(({ document }) => document.name);
  const manual = Object.entries(byHand).map(([name, keys]) => `${name} (${keys.join(', ')})`);
  return (
    <>
      {omissions && <Remarks remarks={[{ severity: 'error', message: omissions }]} />}
      {unreached.length > 0 && (
        <p className="soft">
          The script passes over {listSome(unreached, 3)}, which {unreached.length === 1 ? 'has' : 'have'} no paths
          under In Unreal yet.
        </p>
      )}
      {manual.length > 0 && (
        <p className="soft">These have no property to go to, so set them by hand: {listSome(manual, 3)}.</p>
      )}
      {errorsFirst(problems)
        .slice(0, MAX_PROBLEMS)
        .map(({ severity, message, path, entry: { id, document } }) => (
          <button
            key={`${id} ${path} ${message}`}
            type="button"
            className={`remark ${severity}`}
            onClick={() => {
              closeDialog();
              setTimeout(reveal, 0, { id, path });
            }}
          >
            <SeverityIcon severity={severity} />
            {`${document.file.path}: ${message}`}
          </button>
        ))}
      <FailingTargets />
    </>
  );
}
