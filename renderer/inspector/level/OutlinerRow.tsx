import { Box, Shapes } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { succeed } from '#core/base/result';
import type { ItemId } from '#core/document/item-ids';
import type { FileId } from '#core/document/workspace';
import type { Piece } from '#core/level/pieces';
import { useEditor } from '../../state/editor';
import { keepsCursor } from '../../ui/focus';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { usePendingEntry } from '../../ui/use-pending-entry';
import { severityWithin } from '../field-state';
import { piecesIn, renamePiece, usePieceView } from './pieces';

interface RowProps extends ComponentProps<'div'> {
  readonly fileId: FileId;
  readonly piece: Pick<Piece, 'list' | 'index' | 'name' | 'seeThrough'>;
}

export function OutlinerRow({ fileId, piece: { list, index, name, seeThrough }, ...rest }: RowProps): ReactNode {
  const severity = useEditor((state) => severityWithin(state, fileId, [[list, index]]));
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active row
    <div className="list-row" role="option" aria-label={name} {...rest}>
      {list === 'boxes' ? <Box aria-hidden /> : <Shapes aria-hidden />}
      <span className="grow clip">{name}</span>
      {seeThrough && <span className="soft">see-through</span>}
      {severity && <SeverityIcon severity={severity} />}
    </div>
  );
}

interface RenameProps {
  readonly id: ItemId;
  readonly name: string;
  /** px, of the row that it covers. */
  readonly top: number;
  /** Enter or Escape has closed it, so the focus needs a new home. */
  onKeyboardExit(): void;
}

export function RenamePiece({ id, name, top, onKeyboardExit }: RenameProps): ReactNode {
  const { inputProps } = usePendingEntry({
    label: `the name of ${name}`,
    text: name,
    parse: (text) => succeed(text.trim()),
    accept(typed) {
      const piece = piecesIn(useEditor.getState()).find((other) => other.id === id);
      if (piece && typed !== piece.name) renamePiece(piece, typed);
    },
    onRefusal: () => undefined,
  });
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus({ preventScroll: true }), []);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    inputProps.onKeyDown(event);
    if (event.key === 'Enter' || event.key === 'Escape') onKeyboardExit();
  }

  return (
    <input
      {...inputProps}
      ref={input}
      className="input"
      aria-label="Name"
      style={{ top }}
      onKeyDown={onKeyDown}
      onBlur={(event) => {
        inputProps.onBlur?.(event);
        if (!keepsCursor(event.target)) usePieceView.setState({ renaming: null });
      }}
    />
  );
}
