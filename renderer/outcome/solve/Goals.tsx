import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CaseVerdict } from '#core/analysis/solve';
import { describeTarget, judge, type Target } from '#core/analysis/targets';
import type { Stage } from '#core/document/stage';
import { featureOf } from '../../features/features';
import { Menu } from '../../ui/Menu';
import { metricsOn, type PanelProps } from '../fields';
import { metricItems } from '../targets/add-target';
import { TargetRow, VerdictText } from '../targets/TargetRow';
import type { Offer } from './offers';
import { dropGoal, setGoal, useWishes, wish } from './wishes';

interface GoalsProps extends PanelProps {
  readonly offers: readonly Offer[];
  /** With the solution's values. */
  readonly verdicts: readonly CaseVerdict[] | undefined;
  readonly isSolving: boolean;
}

/** What the solver is held to, and how each stands. */
export function Goals({ preview, offers, verdicts, isSolving }: GoalsProps): ReactNode {
  const { goals } = useWishes(preview);
  const set = (goal: Target): void => setGoal(preview, goal);

  /** With the solution's values, or where there is none, with those on stage. */
  function verdictOn(stage: Stage, target: Target) {
    const { name } = stage.scenario.document;
    if (verdicts)
      return verdicts.find(
        ({ scenario, metric, min, max }) =>
          scenario === name && metric === target.metric && min === target.min && max === target.max,
      );
    const isKnown = stage === preview && !isSolving && !preview.isDraft;
    return isKnown ? judge(target, metricsOn(stage)[target.metric], preview.run.metrics) : undefined;
  }

  return (
    <section aria-label="Goals">
      <header>
        <h3>What must hold</h3>
        <span className="grow clip faint">{featureOf(preview).goals && 'Drag a diamond in the viewport, or'}</span>
        <Menu items={() => metricItems(preview, goals, set)}>
          <button type="button" className="button small" disabled={preview.isDraft}>
            <Plus aria-hidden />
            Add Goal
          </button>
        </Menu>
      </header>
      <ul>
        {goals.map((goal) => {
          const metric = metricsOn(preview)[goal.metric];
          return (
            metric && (
              <TargetRow
                key={goal.metric}
                target={goal}
                metric={metric}
                verdict={verdictOn(preview, goal)}
                gesture={{ preview: set, enter: set, commit: () => undefined, cancel: () => set(goal) }}
                onRemove={() => dropGoal(preview, goal.metric)}
              />
            )
          );
        })}
        {offers.map(({ key, stage, target, isChosen }) => {
          const metric = metricsOn(stage)[target.metric];
          const toggle = (): void => wish(preview, ({ ticked }) => ({ ticked: { ...ticked, [key]: !isChosen } }));
          return (
            metric && (
              <li key={key} className="offer">
                <label className="choice">
                  <input type="checkbox" checked={isChosen} onChange={toggle} />
                  <span className="clip">
                    {stage !== preview && <span className="faint">{stage.scenario.document.name}: </span>}
                    {describeTarget(target, metric)}
                  </span>
                </label>
                {(isChosen || verdicts) && <VerdictText verdict={verdictOn(stage, target)} metric={metric} />}
              </li>
            )
          );
        })}
      </ul>
    </section>
  );
}
