import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileId } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { runCommand } from '../../state/commands';
import { changedIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { useMeasurements } from '../../state/measurements';
import { select } from '../../state/selection';
import { Button } from '../../ui/Button';
import { VerdictIcon } from '../../ui/VerdictIcon';
import { FailingTargets } from '../targets/FailingTargets';
import { BaselineMenu } from './BaselineMenu';
import type { ReviewGroup } from './review';
import { editsOf, effectsIn, otherChangesIn } from './review';
import { useChangedMeshes } from './use-changed-meshes';

/** A table can edit thousands at once. */
const MAX_GROUPS = 50;

/** What has changed since the baseline: the values, and what those do to the figures and targets of each scenario. */
export function Review(): ReactNode {
  const state = useEditor();
  const { known } = useMeasurements();
  const changed = changedIn(state);
  const edits = changed
    .slice(0, MAX_GROUPS)
    .map((id) => editsOf(state, id))
    .filter(({ rows, remark }) => rows.length > 0 || remark);
  const meshes = useChangedMeshes();
  const changedMeshes = meshes?.ok ? meshes.value : [];
  const others = otherChangesIn(state, changedMeshes);
  const effects = effectsIn(state, known, changedMeshes);
  const moved = effects.filter(({ rows, remark }) => rows.length > 0 || remark);
  const unmoved = effects.filter(({ rows, remark }) => rows.length === 0 && !remark).map(({ title }) => title);

  return (
    <section aria-label="Review changes" className="review">
      <header>
        <h3>Changes since</h3>
        <BaselineMenu />
        <span className="grow" />
        <Button
          small
          icon={FileText}
          label="Report"
          title="One web page of these changes, to send to someone"
          onClick={() => runCommand('report')}
        />
      </header>
      <FailingTargets keepsItsLine />
      {edits.length + others.length + moved.length === 0 ? (
        <p className="faint">No value has changed. What an edit does to each scenario is listed here.</p>
      ) : (
        <table className="figures" aria-label="Changes">
          <thead>
            <tr>
              <td />
              <th scope="col">{state.baseline ? 'Before' : 'Saved'}</th>
              <th scope="col">Now</th>
              <th scope="col">Change</th>
            </tr>
          </thead>
          {edits.map((group) => (
            <Group key={group.id} {...group} id={state.history.present.has(group.id) ? group.id : undefined} />
          ))}
          {others.map(({ path, ...change }) => (
            <Group key={path} {...change} title={path} />
          ))}
          {moved.slice(0, MAX_GROUPS).map((group) => (
            <Group
              key={`in ${group.id}`}
              {...group}
              title={group.remark && group.remark !== '…' ? group.title : `In ${group.title}`}
            />
          ))}
        </table>
      )}
      {changed.length > MAX_GROUPS && (
        <p className="faint">
          {countOf(changed.length - MAX_GROUPS, 'more document has', 'more documents have')} changed. The report lists
          them all.
        </p>
      )}
      {moved.length > MAX_GROUPS && (
        <p className="faint">Figures change in {countOf(moved.length - MAX_GROUPS, 'more scenario')}.</p>
      )}
      {unmoved.length > 0 && <p className="faint">No figure changes in {listSome(unmoved)}.</p>}
    </section>
  );
}

/** With an id, its title opens that document. */
function Group({ id, title, remark, rows }: Omit<ReviewGroup, 'id'> & { readonly id?: FileId }): ReactNode {
  return (
    <tbody>
      <tr>
        <th scope="rowgroup" colSpan={4}>
          {id !== undefined ? (
            <button type="button" title="Put it on stage" onClick={() => select(id)}>
              {title}
            </button>
          ) : (
            <b>{title}</b>
          )}{' '}
          {remark}
        </th>
      </tr>
      {rows.slice(0, MAX_GROUPS).map(({ label, detail, before, after, change, turned, inheritedFrom }, index) => (
        <tr
          key={index}
          data-met={turned?.met}
          title={turned && `It now ${turned.met ? 'meets' : 'fails'} “${turned.target}”`}
        >
          <th scope="row">
            {label} {inheritedFrom && <span className="faint">from {inheritedFrom}</span>}{' '}
            {turned && <VerdictIcon met={turned.met} />}
            {detail && <div className="faint">{detail}</div>}
          </th>
          <td className="soft">{before}</td>
          <td>{after}</td>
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
