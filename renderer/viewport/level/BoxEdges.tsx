import type { ReactNode } from 'react';
import { type Box, boxCorners } from '#core/collision/shapes';
import { BOX_EDGES } from '#core/level/section';
import { ZERO } from '#core/math/vector';
import { Lines, type Segment } from '../../scene/Lines';

function edgesOf(box: Box): Segment[] {
  const corners = boxCorners(box);
  return BOX_EDGES.map(([from, to]) => [corners[from] ?? ZERO, corners[to] ?? ZERO]);
}

/** The outlines of any number of boxes, at the cost of one. */
export const BoxEdges = ({ boxes }: { readonly boxes: readonly Box[] }): ReactNode =>
  boxes.length > 0 && <Lines segments={boxes.flatMap(edgesOf)} tint="accent" width={2} throughWalls />;
