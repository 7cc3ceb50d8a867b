// biome-ignore-all lint/a11y/useSemanticElements: the rows are virtual, and so cannot be a table's
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell
import { type ComponentProps, type KeyboardEvent, memo, type PointerEvent, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { steady } from '../../ui/steady';
import { RowName } from './RowName';
import type { GridPosition } from './selection';

export interface CellLook {
  /** The first cell has none, and shows the asset's name. */
  readonly text: string | undefined;
  readonly marks: object | undefined;
  readonly isSelected: boolean;
  readonly isActive: boolean;
}

interface Props extends ComponentProps<typeof RowName> {
  readonly row: number;
  /** px */
  readonly top: number;
  readonly cells: readonly CellLook[];
  readonly activeId: string;
  /** What is being typed into its active cell. */
  readonly typed: string | null;
  onPress(event: PointerEvent, spot: GridPosition): void;
  onMove(event: PointerEvent, spot: GridPosition): void;
  onOpen(): void;
  onType(text: string): void;
  onEntryKey(event: KeyboardEvent): void;
}

const GridCell = memo(
  function GridCell({
    look: { text, marks, isSelected, isActive },
    column,
    activeId,
    children,
  }: Pick<Props, 'activeId'> & {
    readonly look: CellLook;
    readonly column: number;
    readonly children?: ReactNode;
  }): ReactNode {
    return (
      <div
        id={isActive ? activeId : undefined}
        role="gridcell"
        aria-colindex={column + 1}
        aria-selected={isSelected}
        data-active={isActive}
        {...marks}
      >
        {children ?? text}
      </div>
    );
  },
  (before, now) => before.children === now.children && sameData(before, now),
);

/** A step of a drag changes few of the rows and few of their cells, and renders only those. */
export const GridRow = steady(function GridRow({ asset, row, top, cells, activeId, typed, ...on }: Props): ReactNode {
  const inCell = (act: Props['onPress']) => (event: PointerEvent) => {
    const cell = event.target instanceof Element && event.target.closest('[role="gridcell"]');
    if (cell) act(event, { row, column: Number(cell.ariaColIndex) - 1 });
  };
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      aria-label={asset.document.name}
      style={{ top }}
      onPointerDown={inCell(on.onPress)}
      onPointerMove={inCell(on.onMove)}
      onDoubleClick={() => on.onOpen()}
    >
      {cells.map((look, column) => (
        <GridCell key={column} look={look} column={column} activeId={activeId}>
          {look.isActive && typed !== null ? (
            <input
              // biome-ignore lint/a11y/noAutofocus: it opens because the user began to type
              autoFocus
              className="input"
              aria-label="Cell Entry"
              spellCheck={false}
              value={typed}
              onChange={({ target }) => on.onType(target.value)}
              onKeyDown={on.onEntryKey}
            />
          ) : column === 0 ? (
            <RowName asset={asset} />
          ) : undefined}
        </GridCell>
      ))}
    </div>
  );
});
