import type { ReactNode } from 'react';
import { changedOutcome, changedValues } from '#core/analysis/differences';
import { entryOf } from '#core/document/project';
import { countOf, listSome } from '#core/fields/format';
import { editedJobs } from '../../state/checks';
import { fileName, unsavedIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { outcomeOf, useMeasurements } from '../../state/measurements';
import { select } from '../../state/selection';
import { VerdictIcon } from '../../ui/VerdictIcon';
import { FailingTargets } from '../targets/FailingTargets';

/** A table can edit thousands at once. */
const MAX_DOCUMENTS = 50;

/** What a save would change: the targets that it turns, the values, and what those do in each scenario. */
export function Review(): ReactNode {
  const state = useEditor();
  const { known } = useMeasurements();
  const unsaved = unsavedIn(state);
  const outcomes = editedJobs(state).flatMap(({ now, saved }) => {
    const { id, document } = now.stage.scenario;
    if (saved?.stage.scenario.document.type !== document.type) return [];
    const [before, after] = [outcomeOf(known, saved), outcomeOf(known, now)];
    const change =
      before?.ok && after?.ok ? changedOutcome(before.value, { scenario: document, metrics: after.value }) : null;
    const fault =
      after?.ok === false ? `cannot be run. ${after.error}` : before?.ok === false && 'could not be run as saved';
    const says = change ? change.metrics.map((metric) => metric.says).join('; ') : fault || '…';
    return { id, name: document.name, says, turned: change?.targets ?? [] };
  });
  const unmoved = outcomes.filter(({ says }) => says === '').map(({ name }) => name);

  return (
    <section aria-label="Review changes" className="review">
      <h3>Review changes</h3>
      {unsaved.length === 0 && (
        <p className="faint">Nothing is unsaved. What an edit does to each scenario is listed here.</p>
      )}
      <FailingTargets />
      <ul>
        {outcomes
          .flatMap(({ turned }) => turned)
          .map(({ met, says }) => (
            <li key={says} className={met ? 'actions' : 'actions error'}>
              <VerdictIcon met={met} />
              {says}
            </li>
          ))}
        {unsaved.slice(0, MAX_DOCUMENTS).map((id) => {
          const [before, after] = [state.saved, state.history.present].map((files) => entryOf(files, id)?.document);
          const says = changedValues(before, after).map((difference) => difference.says);
          return (
            <li key={id}>
              <b>{fileName(state, id)}</b> {says.join('; ') || 'has a new name or layout'}
            </li>
          );
        })}
        {unsaved.length > MAX_DOCUMENTS && <li>and {countOf(unsaved.length - MAX_DOCUMENTS, 'more document')}</li>}
        {outcomes.map(
          ({ id, name, says }) =>
            says && (
              <li key={id}>
                <button type="button" title="Put it on stage" onClick={() => select(id)}>
                  In {name}:
                </button>{' '}
                {says}
              </li>
            ),
        )}
        {unmoved.length > 0 && <li className="faint">No figure changes in {listSome(unmoved)}.</li>}
      </ul>
    </section>
  );
}
