import { Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { caseOf, type Problem, type Solution, solving } from '#core/analysis/solve';
import { wholeRun } from '#core/analysis/studies';
import { describeTarget, judge, type Target } from '#core/analysis/targets';
import { slotsOf, type Variable, withValues } from '#core/analysis/variables';
import { setValues } from '#core/document/edit-fields';
import { entriesOn, type Stage } from '#core/document/stage';
import { keepAsVariant } from '#core/document/variant';
import { listSome } from '#core/fields/format';
import type { SimulationInput } from '#core/kinds/kind';
import { Progress } from '../../analysis/Progress';
import { useStudy } from '../../analysis/use-study';
import { featureOf } from '../../features/features';
import { type Preview, projectIn } from '../../state/derived';
import { nextFileId, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { announce } from '../../state/view';
import { Menu } from '../../ui/Menu';
import { pin } from '../compare/ghosts';
import { FieldPicker } from '../FieldPicker';
import { metricsOn, type PanelProps, variablesFor } from '../fields';
import { Paths } from '../Paths';
import { metricItems } from '../targets/add-target';
import { jobsIn } from '../targets/checks';
import { TargetRow, VerdictText } from '../targets/TargetRow';
import { GoalGrips } from './GoalGrips';
import { dropGoal, setGoal, useWishes, wish } from './wishes';

/** A target of a file, which the solver may be held to. */
interface Offer {
  readonly key: string;
  readonly stage: Stage;
  readonly target: Target;
  readonly isChosen: boolean;
}

/** Those of the scenario on stage, which start ticked, and those of others that use its assets. */
function useOffers(preview: Preview): Offer[] {
  const { goals, ticked } = useWishes(preview);
  const assets = entriesOn(preview).flatMap(({ id, document }) => (document.role === 'asset' ? id : []));
  const others = jobsIn(useEditor(projectIn))
    .filter(({ stage, fault, isLoaded }) => stage.scenario.id !== preview.scenario.id && !fault && isLoaded)
    .map(({ stage }) => stage)
    .filter((stage) => entriesOn(stage).some(({ id }) => assets.includes(id)));
  return [preview, ...others].flatMap((stage) =>
    stage.scenario.document.targets
      .filter((target) => stage !== preview || !goals.some(({ metric }) => metric === target.metric))
      .map((target) => {
        const key = `${stage.scenario.id} ${target.metric} ${target.index}`;
        return { key, stage, target, isChosen: ticked[key] ?? stage === preview };
      }),
  );
}

export function SolvePanel({ preview }: PanelProps): ReactNode {
  const { goals, fields } = useWishes(preview);
  const offers = useOffers(preview);
  const variables = variablesFor(preview, fields);
  const chosen = offers.filter(({ isChosen }) => isChosen);
  const cases = [...new Set([preview, ...chosen.map(({ stage }) => stage)])].map((stage) => {
    const targets = chosen.filter((offer) => offer.stage === stage).map(({ target }) => target);
    return caseOf(stage, stage === preview ? [...goals, ...targets] : targets, variables);
  });
  const isPosed = variables.length > 0 && goals.length + chosen.length > 0;
  const problems: Problem[] = isPosed ? [{ cases, variables }] : [];
  const { results, work } = useStudy(preview.scenario.document.type, solving, preview.input, problems);
  const solution = isPosed && work.progress === 'done' ? results[0]?.outcome : undefined;

  return (
    <div className="outcome wide-first">
      <GoalGrips preview={preview} />
      <Goals preview={preview} offers={offers} solution={solution} isSolving={isPosed && !solution} />
      <section aria-label="Solution">
        <FieldPicker
          preview={preview}
          fields={fields}
          found={solution?.values}
          onChange={(next) => wish(preview, () => ({ fields: next }))}
        />
        {!isPosed && <p className="faint">Choose what must hold, and which fields may change to get there.</p>}
        {isPosed && <Progress name="the solution" work={work} />}
        {solution && <Answer preview={preview} variables={variables} solution={solution} offers={offers} />}
      </section>
    </div>
  );
}

interface GoalsProps extends PanelProps {
  readonly offers: readonly Offer[];
  readonly solution: Solution | undefined;
  readonly isSolving: boolean;
}

function Goals({ preview, offers, solution, isSolving }: GoalsProps): ReactNode {
  const { goals } = useWishes(preview);
  const set = (goal: Target): void => setGoal(preview, goal);

  /** With the solution's values, or where there is none, with those on stage. */
  function verdictOn(stage: Stage, target: Target) {
    const { name } = stage.scenario.document;
    if (solution)
      return solution.verdicts.find(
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
                {isChosen && <VerdictText verdict={verdictOn(stage, target)} metric={metric} />}
              </li>
            )
          );
        })}
      </ul>
    </section>
  );
}

interface AnswerProps extends PanelProps {
  readonly variables: readonly Variable[];
  readonly solution: Solution;
  readonly offers: readonly Offer[];
}

function Answer({ preview, variables, solution, offers }: AnswerProps): ReactNode {
  const changes = variables.flatMap(({ place, value: before }, index) => {
    const value = solution.values[index] ?? before;
    return value === before ? [] : { ...place, value };
  });
  const slots = variables.map((variable) => slotsOf(preview, variable));
  const input = withValues(preview.input, slots, solution.values);
  const conflict = solution.conflict.map(({ scenario, metric }) => {
    const stage = offers.find((offer) => offer.stage.scenario.document.name === scenario)?.stage ?? preview;
    return `${metricsOn(stage)[metric]?.label}${stage === preview ? '' : ` in ${scenario}`}`;
  });

  function keep(): void {
    const variant = keepAsVariant(useEditor.getState().history.committed, preview, changes, nextFileId());
    applyEdit('Keep as Variant', () => variant.workspace);
    pin(preview, variant.names[0] ?? '', { input });
    announce(`Kept as ${listSome(variant.names)}, and pinned.`);
  }

  return (
    <>
      {changes.length > 0 && (
        <Proposal preview={preview} input={input} name={solution.solved ? 'Solution' : 'Nearest'} />
      )}
      <p role="status" className={solution.solved ? 'met' : 'error'}>
        {solution.solved
          ? changes.length > 0
            ? 'These values meet everything.'
            : 'Everything holds as it is.'
          : `No values were found that meet ${listSome(conflict)}${conflict.length > 1 ? ' together' : ''}. Loosen or untick, or let more change.`}
      </p>
      {changes.length > 0 && (
        <footer className="actions">
          <button
            type="button"
            className={solution.solved ? 'button small primary' : 'button small'}
            onClick={() =>
              applyEdit('Apply Solution', (workspace) => setValues(workspace, changes, useEditor.getState().saved))
            }
          >
            {solution.solved ? 'Apply' : 'Apply Nearest'}
          </button>
          <button type="button" className="button small" title="Put these values in a copy, and pin it" onClick={keep}>
            Keep as Variant
          </button>
        </footer>
      )}
    </>
  );
}

const ONCE = [null];

function Proposal({
  preview,
  input,
  name,
}: PanelProps & { readonly input: SimulationInput; readonly name: string }): ReactNode {
  const { type } = preview.scenario.document;
  const { results, work } = useStudy(type, wholeRun, input, ONCE);
  const [run, { rings }] = [results[0]?.outcome, featureOf(preview)];
  const paths = useMemo(
    () => (run ? [...(rings?.(run) ?? []), ...(type.paths?.(run.trace) ?? [])] : []),
    [run, rings, type],
  );
  return <Paths name={name} paths={paths} tint="client" stale={work.progress !== 'done'} />;
}
