import { Copy, History, Pencil, Plus, Trash2, Undo2 } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef, useState } from 'react';
import { kindOf } from '#core/document/document';
import { projectOf } from '#core/document/project';
import { entriesOn } from '#core/document/stage';
import type { FileId } from '#core/document/workspace';
import type { Severity } from '#core/fields/finding';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { iconOf, KindIcon } from '../features/KindIcon';
import { runCommand } from '../state/commands';
import { diagnosticsIn, fileName, previewOf, unsavedIn } from '../state/derived';
import { CREATORS, revert } from '../state/documents';
import { type EditorState, useEditor, useEditorData } from '../state/editor';
import { select } from '../state/selection';
import { useView } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { Menu } from '../ui/Menu';
import { SeverityIcon } from '../ui/SeverityIcon';
import { CommandButton } from '../viewport/CommandButton';
import { commandItem } from './command-items';
import { RenameBox } from './RenameBox';

const SHELVES = [
  ...ASSET_KINDS.map(({ id, plural }) => ({ kind: id, title: plural })),
  { kind: 'scenario', title: 'Scenarios' },
  { kind: 'level', title: 'Levels' },
  { kind: 'broken', title: 'Unreadable' },
];

interface Item {
  readonly id: FileId;
  readonly name: string;
  readonly kind: string;
  readonly path: string;
  readonly unsaved: boolean;
  readonly onStage: boolean;
  readonly severity: Severity | undefined;
}

function itemsOf(state: EditorState): Item[] {
  const unsaved = new Set(unsavedIn(state));
  // Errors come first, so reversed, they are what remains.
  const severities = new Map(
    diagnosticsIn(state)
      .map(({ entry, severity }) => [entry.id, severity] as const)
      .reverse(),
  );
  const preview = previewOf(state);
  const staged = new Set(preview ? entriesOn(preview).map(({ id }) => id) : []);
  return projectOf(state.history.present).entries.map(({ id, document }) => ({
    id,
    name: document.name,
    kind: kindOf(document),
    path: document.file.path,
    unsaved: unsaved.has(id),
    onStage: staged.has(id),
    severity: severities.get(id),
  }));
}

export function AssetBrowser(): ReactNode {
  const items = useEditorData(itemsOf);
  const selectedId = useEditor((state) => state.selectedId);
  const renamingId = useView((view) => view.renamingId);
  const searchRequest = useView((view) => view.searchRequest);
  const [query, setQuery] = useState('');
  const searchBox = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (searchRequest) searchBox.current?.select();
  }, [searchRequest]);

  const words = query.toLowerCase().split(/\s+/);
  const matches = ({ id, name, kind }: Item): boolean =>
    id === renamingId || words.every((word) => `${name} ${kind}`.toLowerCase().includes(word));
  const shelves = SHELVES.map((shelf) => ({
    ...shelf,
    items: items.filter((item) => item.kind === shelf.kind && matches(item)),
  })).filter((shelf) => shelf.items.length > 0);
  const shown = shelves.flatMap((shelf) => shelf.items);
  const tabStop = shown.find(({ id }) => id === selectedId) ?? shown[0];

  function goTo(item: Item | undefined): void {
    if (!item) return;
    select(item.id);
    list.current?.querySelector<HTMLElement>(`[data-id="${item.id}"]`)?.focus();
  }

  function onListKey(event: KeyboardEvent): void {
    if (event.target instanceof HTMLInputElement) return;
    const offset = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (offset) goTo(shown[shown.findIndex(({ id }) => id === selectedId) + offset]);
    else if (event.key === 'Delete' && !event.repeat) runCommand('delete');
    else return;
    event.preventDefault();
  }

  function onSearchKey({ key }: KeyboardEvent): void {
    if (key === 'Enter' || key === 'ArrowDown') goTo(shown[0]);
    else if (key === 'Escape') setQuery('');
  }

  const rowItems = () => [
    commandItem('duplicate', Copy),
    commandItem('rename', Pencil),
    commandItem('revert', History),
    commandItem('delete', Trash2),
  ];
  return (
    <nav className="browser" aria-label="Assets" onKeyDown={onListKey}>
      <div className="browser-tools">
        <Menu items={() => CREATORS.map(({ label, kind, create }) => ({ label, icon: iconOf(kind), run: create }))}>
          <button type="button" className="button quiet">
            <Plus aria-hidden />
            New
          </button>
        </Menu>
        <span className="grow" />
        <CommandButton command="duplicate" icon={Copy} />
        <CommandButton command="rename" icon={Pencil} />
        <CommandButton command="delete" icon={Trash2} />
      </div>
      <input
        ref={searchBox}
        className="input"
        type="search"
        aria-label="Search Assets"
        placeholder="Search"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={onSearchKey}
      />
      <div ref={list} className="browser-list">
        {shelves.map(({ kind, title, items: shelved }) => (
          <section key={kind} aria-label={title}>
            <h2>{title}</h2>
            <Menu on="right-click" items={rowItems}>
              <ul>
                {shelved.map((item) => (
                  <Row
                    key={item.id}
                    {...item}
                    selected={item.id === selectedId}
                    tabStop={item === tabStop}
                    renaming={item.id === renamingId}
                  />
                ))}
              </ul>
            </Menu>
          </section>
        ))}
        {shown.length === 0 && (
          <p className="faint browser-note">
            {items.length > 0 ? `Nothing is named “${query}”.` : 'No assets yet. Start with New.'}
          </p>
        )}
        <Deleted />
      </div>
    </nav>
  );
}

const Row = memo(function Row(
  props: Item & { readonly selected: boolean; readonly tabStop: boolean; readonly renaming: boolean },
): ReactNode {
  const { id, name, kind, path, unsaved, onStage, severity, selected, tabStop, renaming } = props;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (selected) button.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);

  return (
    <li>
      {renaming && <RenameBox id={id} name={name} onKeyboardExit={() => button.current?.focus()} />}
      <button
        ref={button}
        type="button"
        className="browser-row"
        hidden={renaming}
        data-id={id}
        data-on-stage={onStage}
        aria-label={name}
        aria-current={selected}
        title={path}
        tabIndex={tabStop ? 0 : -1}
        onClick={() => select(id)}
        onContextMenu={() => select(id)}
        onDoubleClick={() => runCommand('rename')}
      >
        <KindIcon kind={kind} />
        <span className="grow clip">{name}</span>
        {severity && <SeverityIcon severity={severity} />}
        {unsaved && <span className="unsaved-mark" role="img" aria-label="Unsaved" />}
      </button>
    </li>
  );
});

/** A deletion waits for the save like any edit, and stays in sight until then. */
function Deleted(): ReactNode {
  const deleted = useEditorData((state) =>
    unsavedIn(state)
      .filter((id) => !state.history.present.has(id))
      .map((id) => ({ id, name: fileName(state, id) })),
  );
  if (deleted.length === 0) return null;
  return (
    <section aria-label="Deleted when you save">
      <h2>Deleted when you save</h2>
      {deleted.map(({ id, name }) => (
        <div key={id} className="browser-row">
          <s className="grow clip">{name}</s>
          <IconButton small icon={Undo2} label={`Restore ${name}`} onClick={() => revert(id)} />
        </div>
      ))}
    </section>
  );
}
