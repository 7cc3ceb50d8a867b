import { type ReactNode, useRef } from 'react';
import { boundsAround, POSITION_KEYS, pieceAlong, turnedAbout } from '#core/level/pieces';
import { fromRotator, inverse, multiply, type Pose } from '#core/math/quaternion';
import { roundTo } from '#core/math/scalar';
import { mapVector, subtract, type Vector } from '#core/math/vector';
import { useFirstPerson } from '../../features/Player';
import {
  changeOf,
  changing,
  describePieces,
  editedLevel,
  type LevelPiece,
  moving,
  piecesIn,
  selectPieces,
  togglePiece,
  useSelectedPieces,
} from '../../inspector/level/pieces';
import { BoxOutline } from '../../scene/BoxOutline';
import { Gizmo } from '../../scene/Gizmo';
import type { Ray } from '../../scene/lens';
import { shownRoof } from '../../scene/look/cut';
import { useSceneClick } from '../../scene/use-scene-click';
import { isMidDrag } from '../../state/derived';
import { useEditor } from '../../state/editor';
import type { Edit } from '../../state/edits';
import { useView } from '../../state/view';
import { GRID, useEditingLevel } from './picked';
import { StampGhost } from './StampGhost';
import { useStamping } from './stamping';

function pick(ray: Ray, { ctrlKey, metaKey, shiftKey }: PointerEvent): void {
  const state = useEditor.getState();
  const level = editedLevel(state);
  const met = level && pieceAlong(level, { ...ray, roof: shownRoof() })?.piece;
  const piece = piecesIn(state).find(({ list, index }) => list === met?.list && index === met.index);
  if (!(ctrlKey || metaKey || shiftKey)) selectPieces(piece ? [piece] : []);
  else if (piece) togglePiece(piece);
}

/** While a level is selected, a click picks its pieces or places a stamp, and the gizmo moves or turns what is picked. */
export function LevelGizmo(): ReactNode {
  const editing = useEditingLevel();
  const firstPerson = useFirstPerson();
  const aiming = useView((view) => view.aimingAtSpot);
  const tool = useView((view) => view.tool);
  const stamp = useStamping(({ held }) => held);
  const pieces = useSelectedPieces();
  useSceneClick(editing && !firstPerson && !aiming && !stamp ? pick : null);

  if (editing && stamp) return <StampGhost stamp={stamp} />;
  const [first] = pieces;
  if (!first || firstPerson) return null;
  const isSizing = tool === 'size' && pieces.length === 1 && first.list === 'boxes';
  return (
    <>
      <BoxOutline tint="accent" width={2} boxes={pieces.flatMap(({ bounds }) => bounds ?? [])} />
      {!isSizing && <PiecesGizmo pieces={pieces} first={first} mode={tool === 'turn' ? 'turn' : 'move'} />}
    </>
  );
}

interface Props {
  readonly pieces: readonly LevelPiece[];
  readonly first: LevelPiece;
  readonly mode: 'move' | 'turn';
}

/** Several pieces pivot on the grid, so that a snapped move keeps each of them on it. */
function pivotOf({ pieces, first }: Props): Vector {
  const middle = pieces.length > 1 && boundsAround(pieces)?.center;
  return middle ? mapVector(middle, (value) => roundTo(value, GRID.move)) : first.position;
}

function PiecesGizmo(now: Props): ReactNode {
  const { mode } = now;
  // Each step of a drag starts from where the pieces were before it.
  const isDragging = useEditor(isMidDrag);
  const rested = useRef(now);
  if (!isDragging) rested.current = now;
  const { pieces, first } = rested.current;
  const pivot = pivotOf(rested.current);

  function change({ position, rotation }: Pose): Edit {
    if (mode === 'move') {
      return moving(
        pieces,
        mapVector(subtract(position, pivot), (value) => roundTo(value, 0.1)),
      );
    }
    const turn = multiply(rotation, inverse(fromRotator(first.rotation)));
    const changes = pieces.flatMap((piece) => {
      const turned = turnedAbout(piece, pivot, turn);
      return [
        changeOf(piece, POSITION_KEYS[piece.list], turned.position),
        changeOf(piece, 'rotation', turned.rotation),
      ];
    });
    return changing(changes);
  }

  return (
    <Gizmo
      label={`${mode === 'turn' ? 'Turn' : 'Move'} ${describePieces(pieces)}`}
      pose={{ position: mode === 'turn' ? pivot : pivotOf(now), rotation: fromRotator(now.first.rotation) }}
      mode={mode}
      space="world"
      snap={GRID}
      moveTo={change}
    />
  );
}
