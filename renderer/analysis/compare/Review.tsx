import type { ReactNode } from 'react';
import { countOf, listSome } from '#core/fields/format';
import { unsavedIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { useMeasurements } from '../../state/measurements';
import type { ReviewGroup } from '../../state/review';
import { editsOf, effectsIn } from '../../state/review';
import { select } from '../../state/selection';
import { VerdictIcon } from '../../ui/VerdictIcon';
import { FailingTargets } from '../targets/FailingTargets';

/** A table can edit thousands at once. */
const MAX_GROUPS = 50;

/** What a save would change: the values, and what those do to the figures and targets of each scenario. */
export function Review(): ReactNode {
  const state = useEditor();
  const { known } = useMeasurements();
  const unsaved = unsavedIn(state);
  const effects = effectsIn(state, known);
  const moved = effects.filter(({ rows, remark }) => rows.length > 0 || remark);
  const unmoved = effects.filter(({ rows, remark }) => rows.length === 0 && !remark).map(({ title }) => title);
  return (
    <section aria-label="Review changes" className="review">
      {unsaved.length === 0 ? (
        <>
          <h3>Review changes</h3>
          <p className="faint">Nothing is unsaved. What an edit does to each scenario is listed here.</p>
        </>
      ) : (
        <table className="figures" aria-label="Changes">
          <thead>
            <tr>
              <th scope="col">
                <h3>Review changes</h3>
              </th>
              <th scope="col">Saved</th>
              <th scope="col">Now</th>
              <th scope="col">Change</th>
            </tr>
          </thead>
          {unsaved.slice(0, MAX_GROUPS).map((id) => (
            <Group key={id} {...editsOf(state, id)} isOpenable={state.history.present.has(id)} />
          ))}
          {moved.slice(0, MAX_GROUPS).map((group) => (
            <Group key={`in ${group.id}`} {...group} title={`In ${group.title}`} isOpenable />
          ))}
        </table>
      )}
      {unsaved.length > MAX_GROUPS && (
        <p className="faint">
          {countOf(unsaved.length - MAX_GROUPS, 'more document is', 'more documents are')} unsaved.
        </p>
      )}
      {moved.length > MAX_GROUPS && (
        <p className="faint">Figures change in {countOf(moved.length - MAX_GROUPS, 'more scenario')}.</p>
      )}
      {unmoved.length > 0 && <p className="faint">No figure changes in {listSome(unmoved)}.</p>}
      <FailingTargets />
    </section>
  );
}

function Group({ id, title, remark, rows, isOpenable }: ReviewGroup & { readonly isOpenable: boolean }): ReactNode {
  return (
    <tbody>
      <tr>
        <th scope="rowgroup" colSpan={4}>
          {isOpenable ? (
            <button type="button" title="Put it on stage" onClick={() => select(id)}>
              {title}
            </button>
          ) : (
            <b>{title}</b>
          )}{' '}
          {remark}
        </th>
      </tr>
      {rows.slice(0, MAX_GROUPS).map(({ label, saved, now, change, turned }, index) => (
        <tr
          key={index}
          data-met={turned?.met}
          title={turned && `It now ${turned.met ? 'meets' : 'fails'} “${turned.target}”`}
        >
          <th scope="row">
            {label} {turned && <VerdictIcon met={turned.met} />}
          </th>
          <td className="soft">{saved}</td>
          <td>{now}</td>
          <td className="soft">{change}</td>
        </tr>
      ))}
      {rows.length > MAX_GROUPS && (
        <tr>
          <td colSpan={4} className="faint">
            and {rows.length - MAX_GROUPS} more
          </td>
        </tr>
      )}
    </tbody>
  );
}
