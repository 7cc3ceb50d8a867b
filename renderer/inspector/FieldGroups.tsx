import type { ReactNode } from 'react';
import { LINKS_KEY } from '#core/document/document';
import type { FileId } from '#core/document/workspace';
import { readableIn } from '../state/derived';
import { useEditor, useEditorData } from '../state/editor';
import { FieldRow } from './FieldRow';
import { ListEditor } from './ListEditor';
import { Section } from './Section';

/** Every field of a document, by group. It selects no value, so an edit never renders it again. */
export function FieldGroups({ id }: { readonly id: FileId }): ReactNode {
  const fields = useEditor(({ history }) => readableIn(history.present, id)?.fields);
  const root = useEditorData(({ history }) => readableIn(history.present, id)?.root ?? []);
  const links = useEditor(({ history }) => {
    const document = readableIn(history.present, id);
    return document?.role === 'asset' ? document.kind.links : undefined;
  });
  const rows = [
    ...Object.entries(fields ?? {}).map(([key, field]) => ({ key, field, path: [...root, key] })),
    ...Object.entries(links ?? {}).map(([key, field]) => ({ key, field, path: [LINKS_KEY, key] })),
  ];

  return [...new Set(rows.map(({ field }) => field.group))].map((group) => {
    const members = rows.filter(({ field }) => field.group === group);
    return (
      <Section
        key={group}
        variant="group"
        title={group}
        memory={group}
        startsOpen
        id={id}
        paths={members.map(({ path }) => path)}
      >
        {members.map(({ key, field, path }) =>
          field.type === 'list' ? (
            <ListEditor key={key} place={{ id, path }} field={field} />
          ) : (
            <FieldRow key={key} place={{ id, path }} field={field} />
          ),
        )}
      </Section>
    );
  });
}
