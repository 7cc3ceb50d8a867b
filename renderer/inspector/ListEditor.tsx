import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isList, startsWithPath } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import { readableIn } from '#core/document/project';
import type { ListField } from '#core/fields/field';
import { formatCount } from '#core/fields/format';
import { titleOfItem } from '#core/fields/values';
import { addToStage } from '../features/add-to-stage';
import { useEditorData } from '../state/editor';
import { itemIdsIn } from '../state/lists';
import { reveal } from '../state/selection';
import { useView } from '../state/view';
import { Button } from '../ui/Button';
import { Remarks } from '../ui/Remarks';
import { FieldRow } from './FieldRow';
import { fieldState, remarksAt } from './field-state';
import { ItemSection } from './ItemSection';
import { Override } from './Override';
import { useReveal } from './use-reveal';

/** So many items are shown at a time. A saved play has thousands. */
const PAGE = 100;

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

  const [pages, setPages] = useState(1);
  // Wherever it is in the list, an item that is picked or asked for is shown.
  const wanted = useView(({ picked, revealed }) =>
    [picked, revealed]
      .map((one) => (one?.id === id && startsWithPath(one.path, path) ? one.path[path.length] : null))
      .join(),
  ).split(',');
  const hidden = Math.max(0, items.length - pages * PAGE);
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
        if (index >= pages * PAGE && !wanted.includes(String(index))) return null;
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
      {hidden > 0 && (
        <Button
          quiet
          small
          className="add-item"
          label={`Show ${Math.min(PAGE, hidden)} More of ${formatCount(hidden)}`}
          onClick={() => setPages(pages + 1)}
        />
      )}
      <Button
        quiet
        small
        className="add-item"
        icon={Plus}
        label={`Add ${field.itemLabel}`}
        title={field.help}
        onClick={add}
      />
    </div>
  );
}
