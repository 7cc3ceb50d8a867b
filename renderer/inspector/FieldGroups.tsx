import { type ReactNode, useMemo } from 'react';
import { own } from '#core/base/json';
import { propertyAt } from '#core/document/classes/property';
import { classPullOf } from '#core/document/classes/pulled';
import { LINKS_KEY } from '#core/document/document';
import { readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import type { Field } from '#core/fields/field';
import { type FieldGroup, groupFields } from '#core/fields/groups';
import type { AssetKind } from '#core/kinds/kind';
import { useEditor, useOutline } from '../state/editor';
import type { InspectorRow } from './field-state';
import { GroupSection } from './GroupSection';

/** In a class of more fields than this, those that the preview does not use start folded. */
const FEW = 16;

function memberOf(kind: AssetKind | undefined, { path = [], label: whole }: Field): InspectorRow['member'] {
  const label = kind && path.length > 1 ? propertyAt(kind, path)?.label : undefined;
  return label === undefined ? undefined : { struct: whole.slice(0, -label.length - 1), label };
}

/** A large class shows what is previewed, or where nothing is, its first fields. */
function folded(groups: readonly FieldGroup<InspectorRow>[]): readonly FieldGroup<InspectorRow>[] {
  const rows = groups.flatMap(({ tuned }) => tuned);
  if (rows.length <= FEW) return groups;
  const mapped = rows.filter(({ field }) => field.simulated !== false);
  const shown = new Set(mapped.length > 0 ? mapped : rows.slice(0, FEW));
  return groups.map(({ title, tuned, rest }) => ({
    title,
    tuned: tuned.filter((row) => shown.has(row)),
    rest: [...tuned.filter((row) => !shown.has(row)), ...rest],
  }));
}

/** A game declares its properties in no order that suits tuning. So a pulled class leads with what its preview's kind leads with. */
function mostTunedFirst(
  kind: AssetKind,
  groups: readonly FieldGroup<InspectorRow>[],
): readonly FieldGroup<InspectorRow>[] {
  const preview = kind.class?.preview;
  if (!preview || !classPullOf(kind)) return groups;
  const leading = Object.entries(preview.kind.fields).flatMap(([key, { tuned }]) =>
    tuned ? (own(preview.mapping.sources, key)?.reads ?? []) : [],
  );
  const rankOf = ({ tuned }: FieldGroup<InspectorRow>): number =>
    Math.min(
      leading.length + Number(tuned.length === 0),
      ...tuned.flatMap(({ key }) => (leading.includes(key) ? leading.indexOf(key) : [])),
    );
  return groups.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Every field of a document but the game's rules, by group. It selects no value, so an edit never renders it again. */
export function FieldGroups({ id }: { readonly id: FileId }): ReactNode {
  const fields = useEditor(({ history }) => readableIn(history.present, id)?.fields);
  const root = useOutline(({ history }) => readableIn(history.present, id)?.root ?? []);
  const kind = useEditor(({ history }) => {
    const document = readableIn(history.present, id);
    return document?.role === 'asset' ? document.kind : undefined;
  });
  const groups = useMemo(() => {
    const all = groupFields<InspectorRow>([
      ...Object.entries(fields ?? {}).flatMap(([key, field]) =>
        !kind && field.rule ? [] : { key, field, path: [...root, key], member: memberOf(kind, field) },
      ),
      ...Object.entries(kind?.links ?? {}).map(([key, field]) => ({ key, field, path: [LINKS_KEY, key] })),
    ]);
    return kind?.class ? mostTunedFirst(kind, folded(all)) : all;
  }, [fields, root, kind]);

  return groups.map((group) => <GroupSection key={group.title} id={id} group={group} />);
}
