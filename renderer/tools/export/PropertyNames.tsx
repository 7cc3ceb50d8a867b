import { type ReactNode, useState } from 'react';
import { succeed } from '#core/base/result';
import { type Settings, withSetting } from '#core/document/settings';
import { gameKinds } from '#core/kinds/catalog';
import { columnsOf, type GameColumn } from '#core/unreal/names';
import { KindIcon } from '../../features/KindIcon';
import { newFileId } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { Table } from '../../ui/Table';
import { usePendingEntry } from '../../ui/use-pending-entry';

/** Where the game keeps a built-in kind's field under another name, or on another component. */
export function PropertyNames({ settings }: { readonly settings: Settings }): ReactNode {
  const kinds = gameKinds(settings.catalog).filter((kind) => !kind.class);
  const [shown, setShown] = useState(kinds[0]);
  return (
    <div className="panes">
      <ul className="sheet file-list" aria-label="Kinds">
        {kinds.map((kind) => (
          <li key={kind.id}>
            <button type="button" className="list-row" aria-current={kind === shown} onClick={() => setShown(kind)}>
              <KindIcon kind={kind.id} />
              {kind.plural}
            </button>
          </li>
        ))}
      </ul>
      <div className="sheet">
        <Table headings={['Field', 'Lives on', 'The game calls it']}>
          {shown &&
            columnsOf(shown, settings).map((column) => (
              <NameRow key={`${shown.id} ${column.key}`} kind={shown.id} column={column} />
            ))}
        </Table>
      </div>
    </div>
  );
}

function NameRow({
  kind,
  column: { key, field, override },
}: {
  readonly kind: string;
  readonly column: GameColumn;
}): ReactNode {
  const { inputProps } = usePendingEntry({
    label: field.label,
    text: override ?? '',
    parse: (text) => succeed(text.trim() || undefined),
    accept: (name) =>
      applyEdit(`Name ${field.label}`, (workspace) => withSetting(workspace, ['names', kind, key], name, newFileId)),
    onRefusal: () => undefined,
  });
  return (
    <tr>
      <td>{field.label}</td>
      <td className="faint">{field.unreal?.owner ?? 'Nothing yet: it is set by hand'}</td>
      <td>
        <input
          {...inputProps}
          className="input"
          aria-label={`The game’s name for ${field.label}`}
          placeholder={field.unreal?.property ?? key}
          onKeyDown={(event) => {
            // Enter here ends the name, and must not send the form.
            if (event.key === 'Enter') event.preventDefault();
            inputProps.onKeyDown(event);
          }}
        />
      </td>
    </tr>
  );
}
