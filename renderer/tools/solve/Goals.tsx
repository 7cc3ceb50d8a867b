import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { isWhole } from '#core/analysis/preview-run';
import type { CaseVerdict } from '#core/analysis/solve';
import type { Verdict } from '#core/analysis/targets';
import { describeTarget, judge } from '#core/analysis/targets';
import type { Target } from '#core/document/document';
import type { Stage } from '#core/document/stage/stage';
import { metricsOn, triedNames } from '#core/document/stage/stage';
import { featureOf } from '../../features/features';
import { choicesFor } from '../../state/field-choice';
import { changeRequest, dropGoal, setGoal } from '../../state/goals';
import { metricNamesOn } from '../../state/lists';
import { reshaped } from '../../state/targets';
import { Button } from '../../ui/Button';
import { plainSetter } from '../../ui/drag';
import { Menu } from '../../ui/Menu';
import type { PanelProps } from '../panel';
import { metricItems } from '../targets/metric-items';
import { TargetRow, VerdictText } from '../targets/TargetRow';
import type { Solving } from './solving';
import { useFailsNow, verdictOn } from './solving';

interface GoalsProps extends PanelProps {
  readonly solving: Solving;
  /** With the solution's values. */
  readonly verdicts: readonly CaseVerdict[] | undefined;
  readonly isSolving: boolean;
}

/** What the solver is held to, and how each stands. */
export function Goals({ preview, solving: { goals, offers }, verdicts, isSolving }: GoalsProps): ReactNode {
  const failsNow = useFailsNow();

  function set(goal: Target): void {
    const grip = featureOf(preview)
      .goals?.(preview)
      .find(({ metric }) => metric === goal.metric);
    setGoal(preview, goal, choicesFor(preview, grip?.fields ?? []));
  }

  /** With the solution's values, or where there is none, with those on stage. */
  function standingOf(stage: Stage, target: Target): Verdict | undefined {
    if (verdicts) return verdictOn(verdicts, stage, target);
    const isKnown = stage === preview && !isSolving && isWhole(preview);
    return isKnown ? judge(target, metricsOn(stage)[target.metric], preview.run.metrics) : undefined;
  }

  return (
    <section aria-label="Goals">
      <header>
        <h3>What must hold{preview.tried.length > 0 && ` with ${triedNames(preview)}`}</h3>
        <span className="grow clip faint">{featureOf(preview).goals && 'Drag a diamond, or'}</span>
        <Menu items={() => metricItems(preview, preview.run.metrics, goals, set)}>
          <Button small icon={Plus} label="Add Goal" disabled={!isWhole(preview)} />
        </Menu>
      </header>
      <ul>
        {goals.map((goal) => {
          const metric = metricsOn(preview)[goal.metric];
          return (
            metric && (
              <TargetRow
                key={metricNamesOn(preview).lasting(goal.metric)}
                target={goal}
                metric={metric}
                verdict={standingOf(preview, goal)}
                reshape={(form) => reshaped(preview, 'goal', goal, form, preview.run.metrics[goal.metric] ?? null)}
                setter={plainSetter(goal, set)}
                onRemove={() => dropGoal(preview, goal.metric)}
              />
            )
          );
        })}
        {offers.map((offer, index) => {
          const { key, stage, target, isChosen, isHeld, overruledBy } = offer;
          const isTicked = isChosen || (isHeld && !failsNow(offer));
          const metric = metricsOn(stage)[target.metric];
          const toggle = (): void =>
            changeRequest(preview, ({ ticked }) => ({ ticked: { ...ticked, [key]: !isTicked } }));
          return (
            metric && (
              <li key={index} className="offer">
                <label className="choice" title={overruledBy && 'Your goal for this figure takes its place here'}>
                  <input type="checkbox" checked={isTicked} disabled={overruledBy !== undefined} onChange={toggle} />
                  <span className="clip">
                    {stage !== preview && <span className="faint">{stage.scenario.document.name}: </span>}
                    {describeTarget(target, metric)}
                  </span>
                </label>
                {(stage === preview || isChosen || verdicts) && (
                  <VerdictText verdict={standingOf(stage, target)} metric={metric} />
                )}
              </li>
            )
          );
        })}
      </ul>
    </section>
  );
}
