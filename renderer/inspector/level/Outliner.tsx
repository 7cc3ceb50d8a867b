import './outliner.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import type { FileId } from '#core/document/workspace';
import { clamp } from '#core/math/scalar';
import { useEditor, useEditorData } from '../../state/editor';
import { keysOf } from '../../ui/keys';
import { Menu } from '../../ui/Menu';
import { OutlinerRow, RenamePiece } from './OutlinerRow';
import { pieceActions } from './piece-actions';
import { piecesIn, selectedPieces, selectPieces, togglePiece, usePieceView, useSelectedPieces } from './pieces';

/** px */
const ROW = 22;

const allPieces = () => piecesIn(useEditor.getState());

/** The boxes and meshes of a level, by name. Ctrl adds one to the selection, and Shift a range. */
export function Outliner({ id }: { readonly id: FileId }): ReactNode {
  const rows = useEditorData((state) =>
    piecesIn(state).map(({ id: key, list, index, name, seeThrough }) => ({ key, list, index, name, seeThrough })),
  );
  const selected = useSelectedPieces().map((piece) => piece.id);
  const renaming = usePieceView((view) => rows.findIndex(({ key }) => key === view.renaming));
  const active = rows.findIndex(({ key }) => key === selected[0]);
  const [scroller, list] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  /** The id of the piece that a range starts from. */
  const anchor = useRef<number>(null);
  const prefix = useId();
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW,
    overscan: 8,
  });

  const inView = renaming < 0 ? active : renaming;
  useEffect(() => {
    if (inView >= 0) virtual.scrollToIndex(inView);
  }, [inView, virtual]);

  function choose(at: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    const pieces = allPieces();
    const piece = pieces[at];
    if (!piece) return;
    if (shiftKey && active >= 0) {
      if (!selected.includes(anchor.current ?? -1)) anchor.current = selected[0] ?? null;
      const from = pieces.findIndex((other) => other.id === anchor.current);
      const range = pieces.slice(Math.min(from, at), Math.max(from, at) + 1);
      selectPieces([piece, ...range]);
      return;
    }
    anchor.current = piece.id;
    if (ctrlKey || metaKey) togglePiece(piece);
    else selectPieces([piece]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const to = { ArrowUp: active - 1, ArrowDown: active + 1, Home: 0, End: rows.length }[event.key];
    if (to !== undefined) choose(clamp(to, 0, rows.length - 1), event);
    else if (keysOf(event.nativeEvent) === 'Mod+A') selectPieces(allPieces());
    else return;
    event.preventDefault();
  }

  if (rows.length === 0)
    return (
      <p className="empty">This level is empty. Add a box or a room in the viewport, or drop a GLB on the window.</p>
    );
  const isSelected = new Set(selected);
  const items = virtual.getVirtualItems();
  const renamed = rows[renaming];
  return (
    <div ref={scroller} className="scroll outliner">
      <Menu on="right-click" items={() => pieceActions(selectedPieces())}>
        <div
          ref={list}
          role="listbox"
          aria-label="Outliner"
          aria-multiselectable
          aria-activedescendant={items.some(({ index }) => index === active) ? `${prefix}${active}` : undefined}
          tabIndex={0}
          style={{ height: virtual.getTotalSize() }}
          onKeyDown={onKeyDown}
        >
          {items.map(({ index: at, start }) => {
            const row = rows[at];
            return (
              row && (
                <OutlinerRow
                  key={row.key}
                  fileId={id}
                  piece={row}
                  id={`${prefix}${at}`}
                  aria-selected={isSelected.has(row.key)}
                  aria-posinset={at + 1}
                  aria-setsize={rows.length}
                  style={{ top: start, height: ROW }}
                  onClick={(event) => choose(at, event)}
                  onContextMenu={(event) => isSelected.has(row.key) || choose(at, event)}
                  onDoubleClick={(event) =>
                    event.ctrlKey || event.metaKey || usePieceView.setState({ renaming: row.key })
                  }
                />
              )
            );
          })}
        </div>
      </Menu>
      {renamed && (
        <RenamePiece
          key={renamed.key}
          id={renamed.key}
          name={renamed.name}
          top={renaming * ROW}
          onKeyboardExit={() => list.current?.focus({ preventScroll: true })}
        />
      )}
    </div>
  );
}
