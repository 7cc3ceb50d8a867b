import { Copy, Pencil, Trash2 } from 'lucide-react';
import { showKeys } from '../../ui/keys';
import type { MenuItem } from '../../ui/Menu';
import { duplicatePieces, type LevelPiece, removePieces, usePieceView } from './pieces';

/** What can be done with the selected pieces. */
export const pieceActions = (pieces: readonly LevelPiece[]): Required<Omit<MenuItem, 'isOn'>>[] => [
  {
    label: 'Duplicate',
    icon: Copy,
    hint: showKeys('Mod+D'),
    disabled: pieces.length === 0,
    run: () => duplicatePieces(pieces),
  },
  {
    label: 'Rename',
    icon: Pencil,
    hint: 'F2',
    disabled: pieces.length !== 1,
    run: () => usePieceView.setState({ renaming: pieces[0]?.id ?? null }),
  },
  { label: 'Delete', icon: Trash2, hint: 'Delete', disabled: pieces.length === 0, run: () => removePieces(pieces) },
];
