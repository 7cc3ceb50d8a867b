import { Command } from 'cmdk';
import { Plus, SlidersHorizontal } from 'lucide-react';
import { Dialog, VisuallyHidden } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { kindOf } from '#core/document/document';
import { projectOf, readableIn } from '#core/document/project';
import { subjectOf } from '#core/document/stage/stage';
import { COMMAND_LIST } from '#core/protocol/commands';
import { listsOf } from '../features/add-to-stage';
import { iconOf } from '../features/KindIcon';
import { shell } from '../state/backend';
import { previewOf } from '../state/derived';
import { creators } from '../state/documents';
import { type EditorState, useEditor } from '../state/editor';
import { inspectedId, reveal, select } from '../state/selection';
import { closeDialog } from '../state/view';
import { ItemFace, type MenuItem, useChosenItem } from '../ui/Menu';
import { commandItem } from './command-items';

const MAX_SHOWN = 60;

interface PaletteItem extends MenuItem {
  /** Searched, but not shown. */
  readonly help?: string;
}

function offers(state: EditorState): PaletteItem[] {
  const workspace = state.history.present;
  const preview = previewOf(state);
  const owners = new Set([inspectedId(state), preview && subjectOf(preview)?.id, preview?.scenario.id]);
  const fields = [...owners]
    .filter((id) => typeof id === 'number')
    .flatMap((id) => {
      const document = readableIn(workspace, id);
      if (!document) return [];
      const adders = listsOf({ id, document }).map(({ label, add }) => ({ label, icon: Plus, run: add }));
      const rows = Object.entries(document.fields).map(([key, { label, help }]) => ({
        label,
        help,
        icon: SlidersHorizontal,
        hint: `${document.name}.${key}`,
        run: () => reveal({ id, path: [...document.root, key] }),
      }));
      return [...adders, ...rows];
    });
  return [
    ...COMMAND_LIST.filter(({ id, desktopOnly }) => id !== 'palette' && (shell || !desktopOnly)).map(({ id }) =>
      commandItem(id),
    ),
    ...creators().map(({ label, create }) => ({ label: `New ${label}`, run: create })),
    ...projectOf(workspace).entries.map(({ id, document }) => ({
      label: document.name,
      icon: iconOf(kindOf(document)),
      hint: document.file.path,
      run: () => select(id),
    })),
    ...fields,
  ];
}

/** Every word must be there. A label that starts with the query comes first, and a match elsewhere last. */
function search(items: readonly PaletteItem[], query: string): PaletteItem[] {
  const wanted = query.trim().toLowerCase();
  const holds = (text: string): boolean => wanted.split(/\s+/).every((word) => text.toLowerCase().includes(word));
  const rank = ({ label }: MenuItem): number => (label.toLowerCase().startsWith(wanted) ? 0 : holds(label) ? 1 : 2);
  return items
    .filter(({ label, hint = '', help = '' }) => holds(`${label} ${hint} ${help}`))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_SHOWN);
}

export function Palette(): ReactNode {
  const [items] = useState(() => offers(useEditor.getState()));
  const [query, setQuery] = useState('');
  const { choose, runChosen } = useChosenItem();

  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content className="dialog palette" aria-describedby={undefined} onCloseAutoFocus={runChosen}>
          <VisuallyHidden.Root>
            <Dialog.Title>Command Palette</Dialog.Title>
          </VisuallyHidden.Root>
          <Command label="Command Palette" shouldFilter={false} vimBindings={false} loop>
            <Command.Input placeholder="Type a command, an asset or a field" value={query} onValueChange={setQuery} />
            <Command.List>
              <Command.Empty className="empty">Nothing matches “{query}”.</Command.Empty>
              {search(items, query).map((item) => (
                <Command.Item
                  key={items.indexOf(item)}
                  value={String(items.indexOf(item))}
                  className="menu-item"
                  disabled={item.disabled}
                  onSelect={() => {
                    choose(item);
                    closeDialog();
                  }}
                >
                  <ItemFace item={item} />
                </Command.Item>
              ))}
            </Command.List>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
