import { ChevronRight } from 'lucide-react';
import { Fragment, memo, type ReactNode, useMemo } from 'react';
import { readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { type FieldGroup, isInUse } from '#core/fields/groups';
import { useEditorData, useOutline } from '../state/editor';
import { setExpanded } from '../state/view';
import { FieldRow } from './FieldRow';
import { FoldMarks } from './FoldMarks';
import { foldedState, type InspectorRow } from './field-state';
import { ListEditor } from './ListEditor';
import { useUnfolded } from './use-fold';

interface Props {
  readonly id: FileId;
  readonly group: FieldGroup<InspectorRow>;
}

/** One that is put back to its default stays until the group is next unfolded, so that no row goes from under the pointer. */
function useRowsInUse(id: FileId, rows: readonly InspectorRow[], open: boolean): readonly InspectorRow[] {
  const keys = useOutline(({ history }) => {
    const document = readableIn(history.committed, id);
    return document ? rows.flatMap(({ key }) => (isInUse(document.fields, key, document.values) ? key : [])) : [];
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it starts again with each document and each fold
  const seen = useMemo(() => new Set<string>(), [id, open]);
  return useMemo(() => {
    for (const key of keys) seen.add(key);
    return rows.filter(({ key }) => seen.has(key));
  }, [rows, keys, seen]);
}

/** A group's tuned fields and those in use, under a heading that unfolds the rest. */
export function GroupSection({ id, group }: Props): ReactNode {
  const open = useUnfolded(
    group.title,
    id,
    group.rest.map(({ path }) => path),
  );
  const inUse = useRowsInUse(id, group.rest, open);
  const folded = useMemo(
    () => ({
      title: group.title,
      tuned: [...group.tuned, ...inUse],
      rest: group.rest.filter((row) => !inUse.includes(row)),
    }),
    [group, inUse],
  );
  return (
    <div className="section group">
      <Heading id={id} group={open ? group : folded} open={open} />
      <Rows id={id} rows={group.tuned} />
      <Rows id={id} rows={open ? group.rest : inUse} />
    </div>
  );
}

function Heading({ id, group: { title, tuned, rest }, open }: Props & { readonly open: boolean }): ReactNode {
  const { labels, custom, isVariant, ...marks } = useEditorData((state) => foldedState(state, id, rest));
  if (labels.length === 0) return <h3 className="plain">{title}</h3>;

  return (
    <h3>
      <button
        type="button"
        className="row tight grow"
        aria-expanded={open}
        title={open ? undefined : `Show ${listSome(labels)}`}
        onClick={() => setExpanded(title, !open)}
      >
        <ChevronRight aria-hidden />
        <span className="clip">{title}</span>
      </button>
      {!open && (
        <span className="fold-summary">
          <FoldMarks {...marks} />
          {tuned.length > 0 ? `${labels.length} more` : countOf(labels.length, 'field')}
          {custom > 0 &&
            (isVariant || !rest[0]?.field.path) &&
            `, ${custom} ${isVariant ? 'overridden' : 'not default'}`}
        </span>
      )}
    </h3>
  );
}

const Rows = memo(function Rows({
  id,
  rows,
}: {
  readonly id: FileId;
  readonly rows: readonly InspectorRow[];
}): ReactNode {
  return rows.map(({ key, field, path, member }, index) =>
    field.type === 'list' ? (
      <ListEditor key={key} place={{ id, path }} field={field} />
    ) : (
      <Fragment key={key}>
        {member && member.struct !== rows[index - 1]?.member?.struct && (
          <h4 className="struct-name clip">{member.struct}</h4>
        )}
        <FieldRow place={{ id, path }} field={field} shortLabel={member?.label} />
      </Fragment>
    ),
  );
});
