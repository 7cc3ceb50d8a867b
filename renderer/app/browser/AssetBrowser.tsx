import { Menu } from '../../ui/Menu';
import './browser.css';
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { Copy, GitFork, History, Pencil, Plus, Scale, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { slotKindOf } from '#core/document/document';
import { entryOf, rulesOf } from '#core/document/project';
import type { Diagnostic } from '#core/document/read/diagnostics';
import { entriesOn } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import type { Severity } from '#core/fields/finding';
import type { CommandId } from '#core/protocol/commands';
import { ASSET_ACTIONS } from '../../features/features';
import { iconOf } from '../../features/KindIcon';
import { diagnosticsIn, previewOf, unsavedIn } from '../../state/derived';
import { creators } from '../../state/documents';
import { useEditor, useEditorData, useOutline } from '../../state/editor';
import { RULES_NAME } from '../../state/rules';
import { showRules, useView } from '../../state/view';
import { Button } from '../../ui/Button';
import type { MenuItem } from '../../ui/Menu';
import { CommandButton } from '../../viewport/CommandButton';
import { commandItem } from '../command-items';
import { documentKey, listingOf, matches, outlineOf } from './outline';
import { type Marks, TreeRow } from './TreeRow';
import { useAssetTree } from './use-asset-tree';
import { useExpansion } from './use-expansion';

/** px */
const ROW_HEIGHT = 24;

const faultyAmong = memoize((diagnostics: readonly Diagnostic[]) => {
  const having = (wanted: Severity): FileId[] =>
    diagnostics.flatMap(({ entry, severity }) => (severity === wanted ? entry.id : []));
  return { error: having('error'), warning: having('warning') };
});

function useMarks(): Marks {
  const marked = useEditorData((state) => {
    const preview = previewOf(state);
    return {
      unsaved: unsavedIn(state),
      staged: preview ? entriesOn(preview).map(({ id }) => id) : [],
      ...faultyAmong(diagnosticsIn(state)),
    };
  });
  return useMemo(() => {
    const { unsaved, staged, error, warning } = marked;
    return { unsaved: new Set(unsaved), staged: new Set(staged), error: new Set(error), warning: new Set(warning) };
  }, [marked]);
}

/** The commands that the selected document's kind adds. */
function kindItems(): MenuItem[] {
  const { history, selectedId } = useEditor.getState();
  const selected = entryOf(history.present, selectedId);
  return Object.entries(ASSET_ACTIONS).flatMap(([id, { kind, icon }]) =>
    selected && slotKindOf(selected.document) === kind ? commandItem(id as CommandId, icon) : [],
  );
}

const rowItems = (): MenuItem[] => [
  commandItem('newVariant', GitFork),
  commandItem('duplicate', Copy),
  commandItem('rename', Pencil),
  commandItem('revert', History),
  commandItem('delete', Trash2),
  ...kindItems(),
];

function RulesButton(): ReactNode {
  const isOpen = useView((view) => view.isRulesOpen);
  const unsaved = useOutline(({ saved, history }) => !sameData(rulesOf(saved), rulesOf(history.committed)));
  return (
    <Button quiet className="browser-rules" icon={Scale} aria-pressed={isOpen} onClick={() => showRules(!isOpen)}>
      <span className="grow">{RULES_NAME}</span>
      {unsaved && <span className="unsaved-mark" aria-hidden />}
    </Button>
  );
}

/** The project's documents, by kind and folder. Only the rows in view are made. */
export function AssetBrowser(): ReactNode {
  // No drag renames or deletes, so the last commit will do, and a scrub costs nothing here.
  const listing = useOutline(({ saved, history }) => listingOf(saved)(history.committed));
  const catalog = useEditor(({ history }) => history.committed.catalog);
  const selectedId = useEditor((state) => state.selectedId);
  const renamingId = useView((view) => view.renamingId);
  const searchRequest = useView((view) => view.searchRequest);
  const marks = useMarks();
  const [typed, setTyped] = useState('');
  const searchBox = useRef<HTMLInputElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (searchRequest) searchBox.current?.select();
  }, [searchRequest]);

  const query = typed.trim();
  const outline = useMemo(
    () => outlineOf(listing, catalog, (listed) => listed.id === renamingId || matches(listed, query)),
    [listing, catalog, query, renamingId],
  );
  const revealed = selectedId === null ? null : documentKey(selectedId);
  const [expanded, setExpanded] = useExpansion({
    outline,
    documentCount: listing.length,
    query,
    revealed,
    isForced: renamingId !== null,
  });
  const tree = useAssetTree({ outline, expanded, setExpanded, scrollTo: (index) => rows.scrollToIndex(index) });
  const items = tree.getItems();
  const revealedAt = items.findIndex((item) => item.getId() === revealed);
  const focusedAt = Math.max(
    0,
    items.findIndex((item) => item.isFocused()),
  );
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    // The row with the cursor, and one that is being renamed, must outlast a scroll.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), focusedAt, Math.max(0, revealedAt)])].sort((a, b) => a - b),
  });

  // Opening another row moves the selected one, which is no reason to scroll to it.
  const scrolledFor = useRef<string>(null);
  useEffect(() => {
    const reason = JSON.stringify([revealed, query, renamingId, outline.get(revealed ?? '')?.name]);
    if (revealedAt < 0 || scrolledFor.current === reason) return;
    scrolledFor.current = reason;
    rows.scrollToIndex(revealedAt);
  });

  function onSearchKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') setTyped('');
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const found = items.filter((item) => !item.isFolder());
    const best = found.find((item) => item.getItemName().toLowerCase() === query.toLowerCase()) ?? found[0];
    if (!best) return;
    tree.setSelectedItems([best.getId()]);
    best.setFocused();
    if (best.getElement()) best.getElement()?.focus();
    else tree.updateDomFocus();
  }

  return (
    <nav className="pane browser" aria-label="Assets">
      <div className="browser-tools">
        <Menu items={() => creators().map(({ label, kind, create }) => ({ label, icon: iconOf(kind), run: create }))}>
          <Button quiet icon={Plus} label="New" />
        </Menu>
        <span className="grow" />
        <CommandButton command="newVariant" icon={GitFork} />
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
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onSearchKey}
      />
      <div ref={scroller} className="scroll browser-list">
        <Menu on="right-click" items={rowItems}>
          <div
            {...tree.getContainerProps('Documents')}
            role="tree"
            aria-multiselectable
            hidden={items.length === 0}
            style={{ height: rows.getTotalSize() }}
          >
            {rows.getVirtualItems().map(({ index, start }) => {
              const item = items[index];
              return (
                item && <TreeRow key={item.getId()} item={item} top={start} marks={marks} renamingId={renamingId} />
              );
            })}
          </div>
        </Menu>
        {outline.size === 1 && (
          <p className="browser-note">
            {listing.length > 0 ? `Nothing matches “${query}”.` : 'No assets yet. Start with New.'}
          </p>
        )}
      </div>
      <RulesButton />
    </nav>
  );
}
