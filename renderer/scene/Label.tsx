import type { ReactNode } from 'react';
import { type Tint, tinted } from '../ui/tint';
import { type Spot, useAnchor } from './anchors';

/** From the least to the most important. Only a callout moves aside where it is crowded; the others are left out. */
const VARIANTS = ['caption', 'tag', 'callout'] as const;

interface Props {
  readonly spot: Spot;
  readonly tint: Tint;
  readonly variant: (typeof VARIANTS)[number];
  /** From 0 to 1, among labels of one variant. */
  readonly weight?: number;
  readonly below?: boolean;
  readonly children: ReactNode;
}

export function Label({ spot, tint, variant, weight = 0, below = false, children }: Props): ReactNode {
  const priority = 2 * VARIANTS.indexOf(variant) + weight;
  const ref = useAnchor<HTMLDivElement>({ role: 'label', spot, priority, movesAside: variant === 'callout', below });
  return (
    <div ref={ref} className={`label ${variant} figures`} style={tinted(tint)}>
      {children}
    </div>
  );
}
