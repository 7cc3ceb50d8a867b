// biome-ignore-all lint/a11y/useSemanticElements: the rows are virtual, and so cannot be a table's
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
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
import { type Cell, cellText } from '#core/document/cells';
import { isSet } from '#core/document/document';
import type { FileId } from '#core/document/workspace';
import { isVisible } from '#core/fields/field';
import { formatAxes, formatNumber, formatValue } from '#core/fields/format';
import { sameData, valueAt } from '#core/json';
import { savedValueAt } from '../state/derived';
import { type EditorState, useEditor } from '../state/editor';
import { select } from '../state/selection';
import { IconButton } from '../ui/IconButton';
import { keysOf } from '../ui/keys';
import { dropPending, enterPending, keepPending, usePendingEntries } from '../ui/pending-entries';
import { CELL_ENTRY, cellAt, copyCells, pasteCells, startCellEntry, type Table, unset } from './cell-edits';
import { afterKey, followRows, holds, only, rowsOf, type Selection, type Spot, within } from './selection';

export interface Sort {
  readonly column: number;
  readonly descending: boolean;
}

interface Props {
  readonly label: string;
  readonly table: Table;
  readonly sort: Sort | null;
  onSort(column: number): void;
}

/** px */
const ROW = 24;
const NAMES = 140;
const HEADINGS = 34;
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

/** A heading takes two lines. */
const widthOf = ({ type, label }: Cell['field']): number =>
  Math.max(['number', 'boolean'].includes(type) ? 92 : 170, label.length * 3.6 + 56);

function marksOf(state: EditorState, { asset: { id, document }, key, field }: Cell) {
  const path = [...document.root, key];
  return {
    'data-type': field.type,
    'data-origin': isSet(document, key) ? undefined : field.origin,
    'data-unused': !isVisible(field, document.values),
    'data-unsaved': !sameData(valueAt(document.json, path), savedValueAt(state, { id, path })),
    'aria-invalid': document.findings.some((finding) => finding.severity === 'error' && sameData(finding.path, path)),
  };
}

/** One that is refused has been quoted in a notice, and has no cell to stay in. */
function leaveEntry(): void {
  enterPending(CELL_ENTRY);
  dropPending(CELL_ENTRY);
}

export function Grid({ label, table, sort, onSort }: Props): ReactNode {
  const state = useEditor();
  const grid = useRef<HTMLDivElement>(null);
  const cellId = useId();
  const last: Spot = { row: table.assets.length - 1, column: table.fields.length };
  const withIds = (chosen: Selection): [Selection, FileId[]] => [
    chosen,
    rowsOf(chosen).flatMap((row) => table.assets[row]?.id ?? []),
  ];
  const [chosen, setChosen] = useState(() => withIds(only({ row: 0, column: 1 })));
  const setSelection = (next: Selection): void => setChosen(withIds(next));
  const wanted = followRows(...chosen, table.assets);
  const selection = { anchor: within(wanted.anchor, last), end: within(wanted.end, last) };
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
  const widths = [NAMES, ...table.fields.map(([, field]) => widthOf(field))];
  const rows = useVirtualizer({
    count: table.assets.length,
    getScrollElement: () => grid.current,
    estimateSize: () => ROW,
    paddingStart: HEADINGS,
    scrollPaddingStart: HEADINGS,
    overscan: 4,
  });

  function moveTo(next: Selection): void {
    setSelection(next);
    rows.scrollToIndex(next.end.row);
    grid.current
      ?.querySelectorAll('[role="columnheader"]')
      [next.end.column]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  function startTyping(text?: string): void {
    const cell =
      cellAt(table, selection.anchor) ?? cellAt(table, { ...selection.anchor, column: selection.end.column });
    if (!cell) return;
    rows.scrollToIndex(selection.anchor.row);
    startCellEntry(table, selection, text ?? cellText(cell));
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
    if (move && sameData(selection.anchor, selection.end)) moveTo(afterKey(selection, move, last) ?? selection);
  }

  function press(event: PointerEvent, spot: Spot): void {
    if (event.button !== 0 || event.target instanceof HTMLInputElement) return;
    leaveEntry();
    setSelection(event.shiftKey ? { ...selection, end: spot } : only(spot));
    if (!event.shiftKey) select(table.assets[spot.row]?.id ?? null);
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
      className="grid figures"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable
      aria-rowcount={table.assets.length + 1}
      aria-activedescendant={cellId}
      style={{ '--columns': widths.map((width) => `${width}px`).join(' '), scrollPaddingLeft: NAMES }}
      onKeyDown={onKeyDown}
      onCopy={onClipboard}
      onPaste={onClipboard}
    >
      <div style={{ height: rows.getTotalSize(), width: widths.reduce((sum, width) => sum + width) }}>
        <div role="row" className="headings" aria-rowindex={1}>
          {[undefined, ...table.fields.map(([, field]) => field)].map((field, column) => {
            const name = field?.label ?? 'Name';
            const order = sort?.column === column ? (sort.descending ? 'descending' : 'ascending') : undefined;
            return (
              <div key={name} role="columnheader" aria-sort={order}>
                <button
                  type="button"
                  className="grow"
                  tabIndex={-1}
                  title={field?.help}
                  onClick={(event) => selectColumn(column, event.shiftKey)}
                >
                  {name} <span className="faint">{field && 'unit' in field && field.unit}</span>
                </button>
                <IconButton
                  small
                  icon={order ? (sort?.descending ? ArrowDown : ArrowUp) : ChevronsUpDown}
                  label={`Sort by ${name}`}
                  tabIndex={column === selection.anchor.column ? 0 : -1}
                  onClick={() => onSort(column)}
                />
              </div>
            );
          })}
        </div>
        {rows.getVirtualItems().map(({ index: row, start }) => (
          <div
            key={table.assets[row]?.id}
            role="row"
            aria-rowindex={row + 2}
            aria-label={table.assets[row]?.document.name}
            style={{ top: start }}
          >
            {widths.map((_, column) => {
              const spot = { row, column };
              const cell = cellAt(table, spot);
              const active = sameData(spot, selection.anchor);
              return (
                <div
                  key={column}
                  id={active ? cellId : undefined}
                  role="gridcell"
                  aria-selected={holds(selection, spot)}
                  data-active={active}
                  {...(cell && marksOf(state, cell))}
                  onPointerDown={(event) => press(event, spot)}
                  onPointerEnter={({ buttons }) =>
                    buttons === 1 &&
                    document.activeElement === grid.current &&
                    setSelection({ ...selection, end: spot })
                  }
                  onDoubleClick={() => startTyping()}
                >
                  {active && typed !== null ? (
                    <input
                      // biome-ignore lint/a11y/noAutofocus: it opens because the user began to type
                      autoFocus
                      className="input"
                      aria-label="Cell Entry"
                      spellCheck={false}
                      value={typed}
                      onChange={({ target }) =>
                        entry && keepPending(CELL_ENTRY, { ...entry, typed: target.value, refusal: undefined })
                      }
                      onKeyDown={onEntryKey}
                    />
                  ) : cell ? (
                    shown(cell)
                  ) : (
                    table.assets[row]?.document.name
                  )}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}

/** The unit is in the heading. */
function shown(cell: Cell): string {
  const { field, asset, key } = cell;
  const value = asset.document.values[key] ?? null;
  if (field.type === 'vector') return formatAxes(value);
  return field.type === 'number' && typeof value === 'number' && value !== field.sentinel?.value
    ? formatNumber(value)
    : formatValue(field, value);
}
