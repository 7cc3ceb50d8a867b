// biome-ignore-all lint/a11y/useSemanticElements: the rows are virtual, and so cannot be a table's
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell
import type { ComponentProps, KeyboardEvent, PointerEvent, ReactNode } from 'react';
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
  onEnter(event: PointerEvent, spot: GridPosition): void;
  onOpen(): void;
  onType(text: string): void;
  onEntryKey(event: KeyboardEvent): void;
}

/** A step of a drag changes few of the rows, and renders only those. */
export const GridRow = steady(function GridRow({ asset, row, top, cells, activeId, typed, ...on }: Props): ReactNode {
  return (
    <div role="row" aria-rowindex={row + 2} aria-label={asset.document.name} style={{ top }}>
      {cells.map(({ text, marks, isSelected, isActive }, column) => (
        <div
          key={column}
          id={isActive ? activeId : undefined}
          role="gridcell"
          aria-selected={isSelected}
          data-active={isActive}
          {...marks}
          onPointerDown={(event) => on.onPress(event, { row, column })}
          onPointerEnter={(event) => on.onEnter(event, { row, column })}
          onDoubleClick={() => on.onOpen()}
        >
          {isActive && typed !== null ? (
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
          ) : (
            (text ?? <RowName asset={asset} />)
          )}
        </div>
      ))}
    </div>
  );
});
