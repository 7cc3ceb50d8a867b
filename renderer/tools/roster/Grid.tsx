// biome-ignore-all lint/a11y/useSemanticElements: the rows are virtual, and so cannot be a table's
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useId,
  useRef,
  useState,
} from 'react';
import { sameData } from '#core/base/json';
import type { AssetEntry } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { useEditor } from '../../state/editor';
import { announce } from '../../state/view';
import { keysOf } from '../../ui/keys';
import { dropPending, enterPending, keepPending, usePendingEntries } from '../../ui/pending-entries';
import { CELL_ENTRY, cellAt, copyCells, editableIn, isEditable, pasteCells, startCellEntry, unset } from './cell-edits';
import { createMarker, createScales } from './cell-marks';
import { exactText, type RosterTable, shownText } from './columns';
import { type CellLook, GridRow } from './GridRow';
import { Headings, type Sort, widthOf } from './Headings';
import { type RosterRun, selectRows, toggleRow, useRosterResults } from './roster';
import {
  afterKey,
  followColumns,
  followRows,
  type GridPosition,
  holds,
  only,
  rowsOf,
  type Selection,
  within,
} from './selection';
import { useKeptInDrag, useRowResults } from './use-rows';

interface Props {
  readonly label: string;
  readonly table: RosterTable;
  readonly run: RosterRun | undefined;
  readonly sort: Sort | undefined;
  readonly isShaded: boolean;
  onSort(key: string | undefined): void;
}

/** px */
const ROW = 24;
const NAMES = 140;
const HEADINGS = { usual: 34, withEnemies: 46 };
/** In a table of more rows than this, shades and ranks wait for the end of a drag. */
const FEW_ROWS = 200;
/** The keys that enter what is typed in a cell, and where each then moves. */
const AFTER_ENTRY: Readonly<Record<string, string>> = {
  Enter: 'ArrowDown',
  'Shift+Enter': 'ArrowUp',
  Tab: 'ArrowRight',
  'Shift+Tab': 'ArrowLeft',
  ArrowUp: 'ArrowUp',
  ArrowDown: 'ArrowDown',
  PageUp: 'PageUp',
  PageDown: 'PageDown',
};

/** One that is refused has been quoted in a notice, and has no cell to stay in. */
function leaveEntry(): void {
  enterPending(CELL_ENTRY);
  dropPending(CELL_ENTRY);
}

export function Grid({ label, table, run, sort, isShaded, onSort }: Props): ReactNode {
  const state = useEditor();
  const grid = useRef<HTMLDivElement>(null);
  const cellId = useId();
  const last: GridPosition = { row: table.assets.length - 1, column: table.columns.length };
  // It is kept by what its rows and columns are, since both can move.
  const withIds = ({ anchor, end }: Selection) => ({
    selection: { anchor, end },
    ids: rowsOf({ anchor, end }).flatMap((row) => table.assets[row]?.id ?? []),
    keys: table.columns.map(({ key }) => key),
    added: [] as readonly FileId[],
  });
  const [chosen, setChosen] = useState(() => {
    const row = table.assets.findIndex(({ id }) => id === state.selectedId);
    return withIds(
      only({ row: Math.max(0, row), column: table.columns.findIndex(({ type }) => type !== 'result') + 1 }),
    );
  });
  const setSelection = (next: Selection): void => setChosen(withIds(next));
  const wanted = followRows(followColumns(chosen.selection, chosen.keys, table.columns), chosen.ids, table.assets);
  const also = chosen.added.map((added) => table.assets.findIndex(({ id }) => id === added)).filter((row) => row >= 0);
  const selection = { anchor: within(wanted.anchor, last), end: within(wanted.end, last), also };
  const entry = usePendingEntries(({ entries }) => entries.get(CELL_ENTRY));
  const typed = entry?.typed ?? null;

  useEffect(() => leaveEntry, []);
  // A save enters it too, and the keys should go on working in the grid.
  const isTyping = entry !== undefined;
  useEffect(
    () =>
      isTyping
        ? () => void (document.activeElement === document.body && grid.current?.focus({ preventScroll: true }))
        : undefined,
    [isTyping],
  );
  const widths = useKeptInDrag(() => [NAMES, ...table.columns.map(widthOf)]);
  const headings = run?.enemies.length ? HEADINGS.withEnemies : HEADINGS.usual;
  const rows = useVirtualizer({
    count: table.assets.length,
    getScrollElement: () => grid.current,
    estimateSize: () => ROW,
    paddingStart: headings,
    scrollPaddingStart: headings,
    overscan: 4,
  });
  useRowResults(run, table.assets, rows.getVirtualItems());
  const { batches } = useRosterResults();
  const scales = useKeptInDrag(() => createScales(table, isShaded), table.assets.length <= FEW_ROWS && batches);
  const marksOf = createMarker(state, scales);
  const looks = useKeptInDrag(() => new WeakMap<object, readonly CellLook[]>());

  /** The rows of the selected cells go on stage together, that of the cursor first. */
  function choose(next: Selection): void {
    setSelection(next);
    selectRows([...new Set([next.anchor.row, ...rowsOf(next)])].flatMap((row) => table.assets[row]?.id ?? []));
  }

  function moveTo(next: Selection): void {
    choose(next);
    rows.scrollToIndex(next.end.row);
    grid.current
      ?.querySelectorAll('[role="columnheader"]')
      [next.end.column]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  function startTyping(text?: string): void {
    const [cell] = [cellAt(table, selection.anchor), ...editableIn(table, selection)].filter(isEditable);
    if (!cell) {
      if (cellAt(table, selection.anchor))
        announce('A result follows from the inputs. Change one of those, or use Solve.');
      return;
    }
    rows.scrollToIndex(selection.anchor.row);
    startCellEntry(table, selection, text ?? exactText(cell.column, cell.asset));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const keys = keysOf(event.nativeEvent);
    const moved = afterKey(selection, keys, last);
    if (moved) (keys === 'Mod+A' || keys === 'Mod+Space' ? setSelection : moveTo)(moved);
    else if (keys === 'Delete' || keys === 'Backspace') unset(table, selection);
    else if (keys === 'Enter' || keys === 'F2') startTyping();
    else if (/^\S$/.test(event.key) && !keys.startsWith('Mod')) startTyping(event.key);
    else return;
    event.preventDefault();
  }

  function onEntryKey(event: KeyboardEvent): void {
    const move = AFTER_ENTRY[keysOf(event.nativeEvent)];
    if (!move && event.key !== 'Escape') return;
    event.preventDefault();
    if (!move) dropPending(CELL_ENTRY);
    else if (enterPending(CELL_ENTRY) !== null) return;
    grid.current?.focus({ preventScroll: true });
    if (move && also.length === 0 && sameData(selection.anchor, selection.end))
      moveTo(afterKey(selection, move, last) ?? selection);
  }

  function press(event: PointerEvent, spot: GridPosition): void {
    if (event.button !== 0 || event.target instanceof HTMLInputElement) return;
    leaveEntry();
    const id = table.assets[spot.row]?.id;
    if ((event.ctrlKey || event.metaKey) && id !== undefined) {
      const { added } = chosen;
      setChosen({ ...chosen, added: added.includes(id) ? added.filter((other) => other !== id) : [...added, id] });
      toggleRow(id);
    } else choose(event.shiftKey ? { anchor: selection.anchor, end: spot } : only(spot));
  }

  function extend(event: PointerEvent, spot: GridPosition): void {
    if (event.buttons !== 1 || event.ctrlKey || event.metaKey || document.activeElement !== grid.current) return;
    // Otherwise the splitters lay the page out, to learn whether the pointer is over them.
    event.preventDefault();
    if (!sameData(spot, selection.end)) choose({ anchor: selection.anchor, end: spot });
  }

  function lookOf(spot: GridPosition): CellLook {
    const cell = cellAt(table, spot);
    return {
      text: cell && shownText(cell.column, cell.asset),
      marks: cell && marksOf(cell),
      isSelected: holds(selection, spot),
      isActive: spot.row === selection.anchor.row && spot.column === selection.anchor.column,
    };
  }

  /** In a drag, only the results can change in a row that it does not reach. */
  function cellsOf(row: number, { document }: AssetEntry): readonly CellLook[] {
    const known = looks.get(document);
    const cells = widths.map(
      (_, column) => (table.columns[column - 1]?.type !== 'result' && known?.[column]) || lookOf({ row, column }),
    );
    looks.set(document, cells);
    return cells;
  }

  function onClipboard(event: ClipboardEvent): void {
    if (typed !== null) return;
    event.preventDefault();
    if (event.type === 'copy') event.clipboardData.setData('text/plain', copyCells(table, selection));
    else pasteCells(table, selection, event.clipboardData.getData('text/plain'));
  }

  function selectColumn(column: number, extend: boolean): void {
    leaveEntry();
    setSelection({
      anchor: { row: 0, column: extend ? selection.anchor.column : column },
      end: { row: last.row, column },
    });
    grid.current?.focus({ preventScroll: true });
  }

  return (
    <div
      ref={grid}
      className="scroll cells grid figures"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable
      aria-rowcount={table.assets.length + 1}
      aria-activedescendant={cellId}
      style={{
        '--headings': `${headings}px`,
        '--columns': widths.map((width) => `${width}px`).join(' '),
        scrollPaddingLeft: NAMES,
      }}
      onKeyDown={onKeyDown}
      onCopy={onClipboard}
      onPaste={onClipboard}
    >
      <div style={{ height: rows.getTotalSize(), width: widths.reduce((sum, width) => sum + width) }}>
        <Headings
          columns={table.columns}
          sort={sort}
          current={selection.anchor.column}
          onSort={onSort}
          onSelect={selectColumn}
        />
        {rows.getVirtualItems().flatMap(({ index: row, start }) => {
          const asset = table.assets[row];
          if (!asset) return [];
          return (
            <GridRow
              key={asset.id}
              asset={asset}
              row={row}
              top={start}
              cells={cellsOf(row, asset)}
              activeId={cellId}
              typed={row === selection.anchor.row ? typed : null}
              onPress={press}
              onMove={extend}
              onOpen={startTyping}
              onType={(text) => entry && keepPending(CELL_ENTRY, { ...entry, typed: text, refusal: undefined })}
              onEntryKey={onEntryKey}
            />
          );
        })}
      </div>
    </div>
  );
}
