import type { ReactNode } from 'react';
import type { CaseVerdict, Solution } from '#core/analysis/solve';
import { caseKeyOf } from '#core/analysis/solve';
import { wholeRun } from '#core/analysis/studies';
import { changesFor, locationsOf, withValues } from '#core/analysis/variables';
import { describeStage, metricsOn } from '#core/document/stage/stage';
import { listSome } from '#core/fields/format';
import type { SimulationInput } from '#core/kinds/kind';
import { useEditor } from '../../state/editor';
import { moveTargetTo, useSolverRequest } from '../../state/goals';
import { Button } from '../../ui/Button';
import { useStudy } from '../../workers/use-study';
import { Paths } from '../Paths';
import type { PanelProps } from '../panel';
import { pathsOfRun } from '../paths-of-run';
import type { Solving } from './solving';
import { applySolution, keepSolution, keptAs, untickOthers, useFailsNow, verdictOn } from './solving';

interface AnswerProps extends PanelProps {
  readonly solving: Solving;
  readonly solution: Solution;
  /** How the unticked targets stand with it. Undefined while they are being judged. */
  readonly others: readonly CaseVerdict[] | undefined;
}

function describeSolution(
  { preview, solving, solution, others }: AnswerProps,
  hasChanges: boolean,
  isRolled: boolean,
): string {
  if (solution.solved && hasChanges)
    return `These values meet what is ticked${isRolled ? ', for this one roll of the spread. Scatter tries many' : ''}.`;
  if (solution.solved)
    return others?.every(({ met }) => met) ? 'Everything holds as it is.' : 'What is ticked holds as it is.';

  const conflict = solution.conflict.map(({ caseKey, scenario, metric }) => {
    const stage = solving.offers.find((offer) => caseKeyOf(offer.stage) === caseKey)?.stage ?? preview;
    return `${metricsOn(stage)[metric]?.label}${stage === preview ? '' : ` in ${scenario}`}`;
  });
  const advice = solution.limit
    ? `A limit rules some values out. ${solution.limit}`
    : 'Loosen or untick, or let more change.';
  return `No values were found that meet ${listSome(conflict)}${conflict.length > 1 ? ' together' : ''}. ${advice}`;
}

/** What the solver found: drawn as a ghost, and ready to be applied or kept. */
export function Answer(props: AnswerProps): ReactNode {
  const { preview, solving, solution, others = [] } = props;
  const changes = changesFor(solving.variables, solution.values);
  const hasChanges = changes.length > 0;
  const input = withValues(
    preview.input,
    solving.variables.map((variable) => locationsOf(preview, variable, solving.variables)),
    solution.values,
  );
  const kept = keptAs(
    useEditor(({ history }) => history.committed),
    useSolverRequest(preview),
    changes,
  );

  const failsNow = useFailsNow();
  // What fails either way is no fault of these values.
  const missed = solving.offers
    .filter(({ stage, target }) => verdictOn(others, stage, target)?.met === false)
    .filter((offer) => !hasChanges || !failsNow(offer));
  const isClear = props.others !== undefined && missed.length === 0;
  const overruled = missed.filter(({ overruledBy }) => overruledBy && preview.tried.length === 0);
  const missedIn = new Set(
    missed.filter((offer) => !overruled.includes(offer)).map(({ stage }) => describeStage(stage)),
  );
  const apply = (): void => applySolution(solving, changes);
  const isBlockedElsewhere = solution.conflict.some(({ caseKey }) => caseKey !== caseKeyOf(preview));

  return (
    <>
      {hasChanges && <Proposal preview={preview} input={input} name={solution.solved ? 'Solution' : 'Nearest'} />}
      {overruled.map(({ key, target, overruledBy = target }) => (
        <p key={key} className="actions warning">
          <span className="grow">
            The scenario’s own target for {metricsOn(preview)[target.metric]?.label}{' '}
            {hasChanges ? 'would fail' : 'fails'}.
          </span>
          <Button
            small
            label="Move Target"
            title="Gives the target the bounds of your goal"
            onClick={() => moveTargetTo(preview, overruledBy)}
          />
        </p>
      ))}
      {missedIn.size > 0 && (
        <p className="warning">
          {hasChanges ? 'With them, a' : 'A'} target fails in {listSome([...missedIn], 3)}.
        </p>
      )}
      <footer>
        <p role="status" className={!solution.solved ? 'error' : isClear ? 'met' : 'soft'}>
          {describeSolution(props, hasChanges, Boolean(preview.scenario.document.type.scatter?.reroll?.(input, 0)))}
        </p>
        <div className="actions answers">
          {isBlockedElsewhere && (
            <Button
              small
              label="Untick Other Scenarios"
              title="Solves again, and lets their targets fail"
              onClick={() => untickOthers(preview, solving)}
            />
          )}
          {hasChanges && (
            <>
              <Button
                small
                primary={solution.solved}
                label={solution.solved ? 'Apply' : 'Apply Nearest'}
                onClick={apply}
              />
              <Button
                small
                label={
                  kept.length > 0
                    ? `Kept as ${kept[0]}${kept.length > 1 ? ` and ${kept.length - 1} more` : ''}`
                    : 'Keep as Variant'
                }
                title="Put these values in a copy, and pin it"
                disabled={kept.length > 0}
                onClick={() => keepSolution(preview, changes)}
              />
            </>
          )}
        </div>
      </footer>
    </>
  );
}

const ONCE = [null];

function Proposal({
  preview,
  input,
  name,
}: PanelProps & { readonly input: SimulationInput; readonly name: string }): ReactNode {
  const { results, work } = useStudy(preview.scenario.document.type, wholeRun, input, ONCE);
  const run = results[0]?.outcome;
  return run && <Paths name={name} paths={pathsOfRun(preview, run)} tint="client" stale={work.progress !== 'done'} />;
}
