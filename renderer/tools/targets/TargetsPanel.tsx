import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { isKnown } from '#core/analysis/preview-run';
import { describeTarget, describeVerdict, judge } from '#core/analysis/targets';
import type { Target } from '#core/document/document';
import { changeTarget, removeTarget } from '#core/document/edit/targets';
import { metricsOn, triedNames } from '#core/document/stage/stage';
import { listSome } from '#core/fields/format';
import { type Check, checksIn, fails, ownCheckIn, verdictsOf } from '../../state/checks';
import { useEditor } from '../../state/editor';
import { applyEdit, type Edit, editSetter } from '../../state/edits';
import { metricNamesOn } from '../../state/lists';
import { useMeasurements } from '../../state/measurements';
import { select } from '../../state/selection';
import { keepTarget, reshaped } from '../../state/targets';
import { Button } from '../../ui/Button';
import { Menu } from '../../ui/Menu';
import { VerdictIcon } from '../../ui/VerdictIcon';
import type { PanelProps } from '../panel';
import { metricItems } from './metric-items';
import { TargetRow, VerdictText } from './TargetRow';

export function TargetsPanel({ preview }: PanelProps): ReactNode {
  const [state, { known }] = [useEditor(), useMeasurements()];
  const others = [...checksIn(state, known).values()].filter(({ stage }) => stage.scenario.id !== preview.scenario.id);
  return (
    <div className="outcome wide-first">
      <OwnTargets preview={preview} check={ownCheckIn(state, preview, known)} />
      <section aria-label="Other scenarios">
        <h3>Other scenarios</h3>
        {others.length === 0 && <p className="faint">None has a target yet.</p>}
        {others
          .toSorted((a, b) => Number(fails(b)) - Number(fails(a)))
          .map((check) => (
            <OtherTargets key={check.stage.scenario.id} check={check} />
          ))}
      </section>
    </div>
  );
}

function OwnTargets({ preview, check }: PanelProps & { readonly check: Check }): ReactNode {
  const { id, document } = preview.scenario;
  const [metrics, verdicts] = [metricsOn(preview), verdictsOf(check)];
  const figures = check.outcome?.ok ? check.outcome.value : undefined;
  const replaced = preview.tried.flatMap(({ name }) => name ?? []);
  const { lasting } = metricNamesOn(preview);
  return (
    <section aria-label="Targets on stage" aria-busy={check.isStale}>
      <header>
        <h3 className="grow clip">
          {document.name}
          {replaced.length > 0 && `, with its own ${listSome(replaced)}`}
        </h3>
        <Menu
          items={() => metricItems(preview, figures ?? {}, document.targets, (target) => keepTarget(preview, target))}
        >
          <Button small icon={Plus} label="Add Target" disabled={!figures} />
        </Menu>
      </header>
      {check.outcome?.ok === false && <p className="error">It cannot be run. {check.outcome.error}</p>}
      {document.targets.length === 0 && (
        <p className="faint">
          A target holds a figure where you want it, and is checked again on every edit. Add one here, or click a figure
          at the top of the viewport.
        </p>
      )}
      <ul>
        {document.targets.map(({ index, ...target }, row) => {
          const metric = metrics[target.metric];
          const to =
            (next: Target): Edit =>
            (workspace) =>
              changeTarget(workspace, id, index, next, useEditor.getState().saved);

          const remove = (): void => applyEdit('Remove Target', (workspace) => removeTarget(workspace, id, index));
          return (
            metric && (
              <TargetRow
                key={`${lasting(target.metric)} ${document.targets.slice(0, row).filter((other) => other.metric === target.metric).length}`}
                target={target}
                metric={metric}
                verdict={verdicts[row]}
                setter={editSetter('Change Target', to)}
                reshape={(form) => reshaped(preview, 'target', target, form, figures?.[target.metric] ?? null)}
                onRemove={remove}
              >
                {preview.tried.length > 0 && (
                  <p className="target-note faint">
                    With {triedNames(preview)} it would be:{' '}
                    {!isKnown(preview, target.metric)
                      ? '…'
                      : describeVerdict(judge(target, metric, preview.run.metrics), metric)}
                  </p>
                )}
              </TargetRow>
            )
          );
        })}
      </ul>
      {document.file.scratch && document.targets.length > 0 && (
        <p className="faint">Keep as Scenario shares these targets with your team, and has them checked.</p>
      )}
    </section>
  );
}

/** One line for a scenario, and one more for each target that it misses. */
function OtherTargets({ check }: { readonly check: Check }): ReactNode {
  const { id, document } = check.stage.scenario;
  const [metrics, verdicts] = [metricsOn(check.stage), verdictsOf(check)];
  const missed = verdicts.filter(({ met }) => !met);
  return (
    <button
      type="button"
      className="other-targets"
      aria-busy={check.isStale}
      title="Put it on stage"
      onClick={() => select(id)}
    >
      <span className="actions">
        <VerdictIcon met={check.outcome && !fails(check)} />
        <span className="grow clip">{document.name}</span>
        <span className="faint figures">
          {check.outcome?.ok ? verdicts.length - missed.length : '…'} of {document.targets.length}
        </span>
      </span>
      {check.outcome?.ok === false && <span className="missed error">{check.outcome.error}</span>}
      {missed.map((verdict, index) => {
        const metric = metrics[verdict.metric];
        return (
          metric && (
            <span key={index} className="missed">
              {describeTarget(verdict, metric)}
              <VerdictText verdict={verdict} metric={metric} />
            </span>
          )
        );
      })}
    </button>
  );
}
