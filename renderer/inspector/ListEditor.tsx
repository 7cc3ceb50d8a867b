import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '#core/document/edit-fields';
import type { ListField } from '#core/fields/field';
import { titleOfItem } from '#core/fields/format';
import { isList } from '#core/json';
import { addToStage } from '../features/add-to-stage';
import { readableIn } from '../state/derived';
import { useEditorData } from '../state/editor';
import { itemIdsIn } from '../state/lists';
import { reveal } from '../state/selection';

import { FieldRow } from './FieldRow';
import { fieldState, remarksAt } from './field-state';
import { ItemSection } from './ItemSection';
import { Override } from './Override';
import { Remarks } from './Remarks';
import { useReveal } from './use-reveal';

export function ListEditor({ place, field }: { readonly place: Place; readonly field: ListField }): ReactNode {
  const { id, path } = place;
  const ref = useReveal(place);
  const remarks = useEditorData((state) => remarksAt(state, place));
  const items = useEditorData((state) => {
    const list = String(path.at(-1));
    const values = readableIn(state.history.present, id)?.values[list];
    const ids = itemIdsIn(state.history.present, id, list);
    return (isList(values) ? values : []).map((item, index) => ({
      key: ids[index],
      title: titleOfItem(field, item, index),
    }));
  });

  const visible = useEditorData((state) => fieldState(state, place, field).visible);
  if (!visible) return null;

  function add(): void {
    const item = addToStage(place, field);
    reveal({ id, path: [...item.path, ...Object.keys(field.item).slice(0, 1)] });
  }

  return (
    <div ref={ref}>
      <Override place={place} field={field} />
      <Remarks remarks={remarks} />
      {items.map(({ key: itemId, title }, index) => {
        const itemPath = [...path, index];
        const owner = `${field.itemLabel} ${index + 1}`;
        return (
          <ItemSection key={itemId} place={{ id, path: itemPath }} title={title} owner={owner}>
            {Object.entries(field.item).map(
              ([key, member]) =>
                member.type !== 'list' && (
                  <FieldRow key={key} place={{ id, path: [...itemPath, key] }} field={member} owner={owner} />
                ),
            )}
          </ItemSection>
        );
      })}
      <button type="button" className="button small quiet add-item" title={field.help} onClick={add}>
        <Plus aria-hidden />
        Add {field.itemLabel}
      </button>
    </div>
  );
}
