import type { ReactNode } from 'react';
import { axesOf, toWorld } from '#core/math/rotator';
import { roundTo } from '#core/math/scalar';
import { AXES, addScaled, dot, mapVector, subtract, type Vector, ZERO } from '#core/math/vector';
import { changeOf, changing, useSelectedPieces } from '../../inspector/level/pieces';
import { currentLens } from '../../scene/anchors';
import { Handle } from '../../scene/Handle';
import type { Edit } from '../../state/edits';
import { useView } from '../../state/view';
import { GRID } from './picked';
import { useStamping } from './stamping';

const FACES = [
  ['Back', 'Front'],
  ['Left', 'Right'],
  ['Bottom', 'Top'],
] as const;
const TINTS = ['axis-x', 'axis-y', 'axis-z'] as const;

/** A grip on each face of the picked box. Dragging one leaves the opposite face where it is. */
export function SizeGrips(): ReactNode {
  const sizing = useView((view) => view.tool === 'size');
  const stamping = useStamping(({ held }) => held !== null);
  const [piece, another] = useSelectedPieces();
  if (!sizing || stamping || another || piece?.list !== 'boxes' || !piece.bounds) return null;
  const { center, size, rotation } = piece.bounds;

  return AXES.flatMap((axis) =>
    FACES[axis].map((face, side) => {
      const outward = toWorld(
        axesOf(rotation),
        mapVector(ZERO, (_, which) => (which === axis ? 2 * side - 1 : 0)),
      );
      const spot = addScaled(center, outward, size[axis] / 2);

      function move(to: Vector): Edit | undefined {
        // The grip slides across the view, where the axis is foreshortened.
        const acrossView = Math.max(0.1, 1 - dot(outward, currentLens()?.axes.forward ?? ZERO) ** 2);
        const wanted = size[axis] + roundTo(dot(subtract(to, spot), outward) / acrossView, GRID.move);
        const extent = Math.max(Math.min(GRID.move, size[axis]), wanted);
        const sized = mapVector(size, (old, which) => (which === axis ? roundTo(extent, 0.01) : old));
        const moved = mapVector(addScaled(center, outward, (extent - size[axis]) / 2), (value) => roundTo(value, 0.01));
        return piece ? changing([changeOf(piece, 'size', sized), changeOf(piece, 'center', moved)]) : undefined;
      }
      return (
        <Handle
          key={face}
          label={`${face} Face`}
          hint={`${face} face: drag to size`}
          tint={TINTS[axis]}
          spot={spot}
          moveTo={move}
        />
      );
    }),
  );
}
