import { Copy, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { levelFields } from '#core/level/level';
import { addToStage } from '../../features/add-to-stage';
import { ToolPicker } from '../../scene/ToolPicker';
import { useEditor } from '../../state/editor';
import { useView } from '../../state/view';
import { IconButton } from '../../ui/IconButton';
import { useToolKeys } from '../../ui/use-tool-keys';
import { duplicatePiece, editedLevelId, type Piece, removePiece, usePicked } from './picked';

export function LevelTools(): ReactNode {
  const id = useEditor(editedLevelId);
  const piece = usePicked();
  if (id === null) return null;

  return (
    <div className="hud view-tools" role="toolbar" aria-label="Level tools" data-hud>
      <button
        type="button"
        className="button quiet"
        aria-label="Add a Box to the Level"
        onClick={() => addToStage({ id, path: ['boxes'] }, levelFields.boxes)}
      >
        <Plus aria-hidden />
        Box
      </button>
      <span className="divider" />
      {piece ? <PieceTools piece={piece} /> : <span className="tool-note">Click a box or a mesh to move it</span>}
    </div>
  );
}

function PieceTools({ piece }: { readonly piece: Piece }): ReactNode {
  const [duplicate, remove] = [() => duplicatePiece(piece), () => removePiece(piece)];
  useToolKeys({ 'Mod+D': duplicate, Delete: remove, Escape: () => useView.setState({ picked: null }) });
  return (
    <>
      <ToolPicker tools={piece.isBox ? ['move', 'turn', 'size'] : ['move', 'turn']} />
      <span className="divider" />
      <IconButton icon={Copy} label={`Duplicate ${piece.name}`} onClick={duplicate} />
      <IconButton icon={Trash2} label={`Delete ${piece.name}`} onClick={remove} />
      <span className="tool-note figures">
        <b>{piece.name}</b> {piece.bounds && `${piece.bounds.size.map(Math.round).join(' × ')} cm`}
      </span>
    </>
  );
}
