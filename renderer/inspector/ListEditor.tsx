import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '#core/document/edit-fields';
import type { ListField } from '#core/fields/field';
import { formatValue } from '#core/fields/format';
import { isList, startsWithPath, valueAt } from '#core/json';
import { addToStage } from '../features/add-to-stage';
import { readableIn } from '../state/derived';
import { useEditorData } from '../state/editor';
import { removeItem } from '../state/lists';
import { reveal } from '../state/selection';
import { useView } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { FieldRow } from './FieldRow';
import { fieldState, remarksAt } from './field-state';
import { Remarks } from './Remarks';
import { Section } from './Section';
import { useReveal } from './use-reveal';

export function ListEditor({ place, field }: { readonly place: Place; readonly field: ListField }): ReactNode {
  const { id, path } = place;
  const ref = useReveal(place);
  const remarks = useEditorData((state) => remarksAt(state, place));
  const titles = useEditorData((state) => {
    const items = valueAt(readableIn(state.history.present, id)?.json, path);
    return (isList(items) ? items : []).map((item, index) => {
      const action =
        field.item.action && formatValue(field.item.action, valueAt(item, ['action']) ?? field.item.action.default);
      if (action) return `${valueAt(item, ['t']) ?? 0} s: ${action}`;
      const name = valueAt(item, ['name']) ?? valueAt(item, ['asset']) ?? valueAt(item, ['file']);
      return typeof name === 'string' && name !== '' ? name : `${field.itemLabel} ${index + 1}`;
    });
  });

  const picked = useView((view) =>
    view.picked?.id === id && startsWithPath(view.picked.path, path) ? view.picked.path.at(-1) : null,
  );
  const visible = useEditorData((state) => fieldState(state, place, field).visible);
  if (!visible) return null;

  function add(): void {
    const item = addToStage(place, field);
    reveal({ id, path: [...item.path, ...Object.keys(field.item).slice(0, 1)] });
  }

  return (
    <div ref={ref}>
      <Remarks remarks={remarks} />
      {titles.map((title, index) => {
        const itemPath = [...path, index];
        const owner = `${field.itemLabel} ${index + 1}`;
        const remove = (): void => removeItem({ id, path: itemPath }, title);
        return (
          <Section
            key={owner}
            variant="item"
            title={title}
            memory={owner}
            startsOpen={false}
            id={id}
            paths={[itemPath]}
            current={picked === index}
            onEnter={() => useView.setState({ picked: { id, path: itemPath } })}
            actions={<IconButton small icon={Trash2} label={`Remove ${owner}`} onClick={remove} />}
          >
            {Object.entries(field.item).map(
              ([key, member]) =>
                member.type !== 'list' && (
                  <FieldRow key={key} place={{ id, path: [...itemPath, key] }} field={member} owner={owner} />
                ),
            )}
          </Section>
        );
      })}
      <button type="button" className="button small quiet add-item" title={field.help} onClick={add}>
        <Plus aria-hidden />
        Add {field.itemLabel}
      </button>
    </div>
  );
}
