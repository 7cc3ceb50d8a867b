import type { ReactNode } from 'react';
import { type Box, boxCorners } from '#core/collision/shapes';
import { BOX_EDGES } from '#core/level/section';
import { ZERO } from '#core/math/vector';
import type { Tint } from '../ui/tint';
import { Lines } from './Lines';

interface Props {
  readonly box: Box;
  readonly tint: Tint;
  /** px */
  readonly width: number;
}

export function BoxOutline({ box, tint, width }: Props): ReactNode {
  const corners = boxCorners(box);
  const segments = BOX_EDGES.map(([from, to]) => [corners[from] ?? ZERO, corners[to] ?? ZERO] as const);
  return <Lines segments={segments} tint={tint} width={width} throughWalls />;
}
