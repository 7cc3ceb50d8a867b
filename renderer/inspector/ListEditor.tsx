import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '#core/document/edit-fields';
import type { ListField } from '#core/fields/field';
import { isList, valueAt } from '#core/json';
import { addToStage } from '../features/add-to-stage';
import { readableIn } from '../state/derived';
import { useEditorData } from '../state/editor';
import { removeItem } from '../state/lists';
import { reveal } from '../state/selection';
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
      const name = valueAt(item, ['name']) ?? valueAt(item, ['asset']);
      return typeof name === 'string' && name !== '' ? name : `${field.itemLabel} ${index + 1}`;
    });
  });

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
