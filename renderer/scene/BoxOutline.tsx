import type { ReactNode } from 'react';
import { type Box, boxCorners } from '#core/collision/shapes';
import { BOX_EDGES } from '#core/level/section';
import { ZERO } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { Lines, type Segment } from './Lines';

interface Props {
  readonly boxes: readonly Box[];
  readonly tint: Tint;
  /** px */
  readonly width: number;
}

function edgesOf(box: Box): Segment[] {
  const corners = boxCorners(box);
  return BOX_EDGES.map(([from, to]) => [corners[from] ?? ZERO, corners[to] ?? ZERO]);
}

/** The outlines of any number of boxes, at the cost of one. */
export const BoxOutline = ({ boxes, tint, width }: Props): ReactNode =>
  boxes.length > 0 && <Lines segments={boxes.flatMap(edgesOf)} tint={tint} width={width} throughWalls />;
