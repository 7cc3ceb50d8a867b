import type { ReactNode } from 'react';
import type { Solution } from '#core/analysis/solve';
import { slotsOf, type Variable, withValues } from '#core/analysis/variables';
import { setValues } from '#core/document/edit-fields';
import { keepAsVariant } from '#core/document/variant';
import { listSome } from '#core/fields/format';
import type { SimulationInput } from '#core/kinds/kind';
import { nextFileId, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { announce } from '../../state/view';
import { pin } from '../compare/ghosts';
import { metricsOn, type PanelProps } from '../fields';
import { Paths } from '../Paths';
import { useOtherRun } from '../use-other-run';
import type { Offer } from './offers';

interface AnswerProps extends PanelProps {
  readonly variables: readonly Variable[];
  readonly solution: Solution;
  /** The scenarios in which an unticked target then fails. */
  readonly missedIn: readonly string[];
  readonly offers: readonly Offer[];
}

/** What the solver found: drawn as a ghost, and ready to be applied or kept. */
export function Answer({ preview, variables, solution, offers, missedIn }: AnswerProps): ReactNode {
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

  const isRolled = Boolean(preview.scenario.document.type.reroll?.(input, 0));

  function keep(): void {
    const keptAs = nextFileId();
    const variant = keepAsVariant(useEditor.getState().history.committed, preview, changes, keptAs);
    applyEdit('Keep as Variant', () => variant.workspace);
    pin(preview, variant.names[0] ?? '', { input, keptAs });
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
            ? `These values meet what is ticked${isRolled ? ', for this one roll of the spread. Scatter tries many' : ''}.`
            : 'Everything holds as it is.'
          : `No values were found that meet ${listSome(conflict)}${conflict.length > 1 ? ' together' : ''}. Loosen or untick, or let more change.`}
      </p>
      {changes.length > 0 && missedIn.length > 0 && (
        <p className="warning">With them, a target fails in {listSome(missedIn, 3)}.</p>
      )}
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

function Proposal({
  preview,
  input,
  name,
}: PanelProps & { readonly input: SimulationInput; readonly name: string }): ReactNode {
  const { paths, stale } = useOtherRun(preview, input);
  return <Paths name={name} paths={paths} tint="client" stale={stale} />;
}
