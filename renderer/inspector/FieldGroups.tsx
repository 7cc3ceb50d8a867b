import { type ReactNode, useMemo } from 'react';
import { LINKS_KEY } from '#core/document/document';
import { readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { groupFields } from '#core/fields/groups';
import { useEditor, useEditorData } from '../state/editor';
import { GroupSection } from './GroupSection';

/** Every field of a document but the game's rules, by group. It selects no value, so an edit never renders it again. */
export function FieldGroups({ id }: { readonly id: FileId }): ReactNode {
  const fields = useEditor(({ history }) => readableIn(history.present, id)?.fields);
  const root = useEditorData(({ history }) => readableIn(history.present, id)?.root ?? []);
  const links = useEditor(({ history }) => {
    const document = readableIn(history.present, id);
    return document?.role === 'asset' ? document.kind.links : undefined;
  });
  const isScenario = useEditor(({ history }) => readableIn(history.present, id)?.role === 'scenario');
  const groups = useMemo(
    () =>
      groupFields([
        ...Object.entries(fields ?? {}).flatMap(([key, field]) =>
          isScenario && field.rule ? [] : { key, field, path: [...root, key] },
        ),
        ...Object.entries(links ?? {}).map(([key, field]) => ({ key, field, path: [LINKS_KEY, key] })),
      ]),
    [fields, root, links, isScenario],
  );

  return groups.map((group) => <GroupSection key={group.title} id={id} group={group} />);
}
