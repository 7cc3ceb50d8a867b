import { subtract } from '../math/vector';
import type { Pieces } from './pieces';
import type { Bounds } from './shape';
import { boundsOf } from './shapes';

/** One thing in a world, such as a box or a placed mesh. */
export interface Member {
  readonly bounds: Bounds;
  /** Adds it, as one piece. */
  addTo(pieces: Pieces): void;
}

const MOST_UNGROUPED = 4;

export const boundsOfMembers = (members: readonly Member[]): Bounds =>
  boundsOf(members.flatMap(({ bounds }) => [bounds.min, bounds.max]));

/** Many go into two groups, halved along their longest axis, so that the depth is logarithmic whatever their layout. */
export function addMembers(pieces: Pieces, members: readonly Member[], { min, max } = boundsOfMembers(members)): void {
  if (members.length <= MOST_UNGROUPED) {
    for (const member of members) member.addTo(pieces);
    return;
  }
  const size = subtract(max, min);
  const axis = size.indexOf(Math.max(...size));
  const place = ({ bounds }: Member): number => (bounds.min[axis] as number) + (bounds.max[axis] as number);
  const sorted = members.toSorted((a, b) => place(a) - place(b));
  for (const half of [sorted.slice(0, sorted.length >> 1), sorted.slice(sorted.length >> 1)]) {
    const bounds = boundsOfMembers(half);
    pieces.addGroup(bounds, () => addMembers(pieces, half, bounds), 0);
  }
}
