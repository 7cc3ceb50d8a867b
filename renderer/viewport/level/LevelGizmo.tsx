import type { ReactNode } from 'react';
import { fromRotator, type Pose, toRotator } from '#core/math/quaternion';
import { roundTo } from '#core/math/scalar';
import { mapVector } from '#core/math/vector';
import { BoxOutline } from '../../scene/BoxOutline';
import { Gizmo } from '../../scene/Gizmo';
import type { Ray } from '../../scene/lens';
import { useSceneClick } from '../../scene/use-scene-click';
import { useEditor } from '../../state/editor';
import { useSettings, useView } from '../../state/view';
import { editedLevelId, pieceAlong, previewPiece, usePicked } from './picked';

/** As Unreal's viewport starts. */
export const GRID = { move: 10, turn: 5 } as const;

const pick = (ray: Ray): void => useView.setState({ picked: pieceAlong(ray) });

/** While a level is selected, a click picks one of its pieces, and the gizmo moves or turns that. */
export function LevelGizmo(): ReactNode {
  const editing = useEditor((state) => editedLevelId(state) !== null);
  const firstPerson = useSettings((settings) => settings.camera === 'firstPerson');
  const tool = useView((view) => view.tool);
  const piece = usePicked();

  const aiming = useView((view) => view.aimingAtSpot);
  useSceneClick(editing && !firstPerson && !aiming ? pick : null);

  if (!piece || firstPerson) return null;
  const mode = tool === 'turn' ? 'turn' : 'move';

  const change = ({ position, rotation }: Pose): void =>
    previewPiece(
      piece,
      mode === 'turn'
        ? { rotation: mapVector(toRotator(rotation), (angle) => roundTo(angle, 0.1)) }
        : { [piece.isBox ? 'center' : 'position']: mapVector(position, (value) => roundTo(value, 0.1)) },
    );

  return (
    <>
      {piece.bounds && <BoxOutline box={piece.bounds} tint="accent" width={2} />}
      {(tool !== 'size' || !piece.isBox) && (
        <Gizmo
          label={`${mode === 'turn' ? 'Turn' : 'Move'} ${piece.name}`}
          pose={{ position: piece.position, rotation: fromRotator(piece.rotation) }}
          mode={mode}
          space="world"
          snap={GRID}
          onChange={change}
        />
      )}
    </>
  );
}
