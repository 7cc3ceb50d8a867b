import { type ReactNode, useEffect } from 'react';
import { boxCorners } from '#core/collision/shapes';
import { BOX_EDGES } from '#core/level/section';
import { fromRotator, type Pose, toRotator } from '#core/math/quaternion';
import { roundTo } from '#core/math/scalar';
import { mapVector, ZERO } from '#core/math/vector';
import { useEditor } from '../../state/editor';
import { useSettings, useView } from '../../state/view';
import { CLICK_SLOP } from '../../ui/drag';
import { currentLens } from '../anchors';
import { Gizmo } from '../Gizmo';
import { Lines } from '../Lines';
import { editedLevelId, pieceAlong, previewPiece, usePicked } from './picked';

/** As Unreal's viewport starts. */
export const GRID = { move: 10, turn: 5 } as const;

/** While a level is selected, a click picks one of its pieces, and the gizmo moves or turns that. */
export function LevelGizmo({ surface }: { readonly surface: HTMLElement }): ReactNode {
  const editing = useEditor((state) => editedLevelId(state) !== null);
  const firstPerson = useSettings((settings) => settings.camera === 'firstPerson');
  const tool = useView((view) => view.tool);
  const piece = usePicked();

  useEffect(() => {
    if (!editing || firstPerson) return undefined;
    function press(down: PointerEvent): void {
      if (down.button !== 0 || !(down.target instanceof HTMLCanvasElement)) return;
      function release({ clientX, clientY }: PointerEvent): void {
        const { x, y } = surface.getBoundingClientRect();
        const ray = currentLens()?.ray({ x: clientX - x, y: clientY - y });
        if (!ray || Math.hypot(clientX - down.clientX, clientY - down.clientY) > CLICK_SLOP) return;
        useView.setState({ picked: pieceAlong(ray) });
      }
      window.addEventListener('pointerup', release, { once: true, capture: true });
    }
    surface.addEventListener('pointerdown', press);
    return () => surface.removeEventListener('pointerdown', press);
  }, [editing, firstPerson, surface]);

  if (!piece || firstPerson) return null;
  const corners = piece.bounds ? boxCorners(piece.bounds) : [];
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
      {piece.bounds && (
        <Lines
          segments={BOX_EDGES.map(([from, to]) => [corners[from] ?? ZERO, corners[to] ?? ZERO])}
          tint="accent"
          width={2}
          throughWalls
        />
      )}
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
