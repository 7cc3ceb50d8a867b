import type { Member } from '../collision/members';
import type { Pieces } from '../collision/pieces';
import type { Bounds } from '../collision/shape';
import { axesOf, type Rotator, toWorld } from '../math/rotator';
import { add, addScaled, lerp, mapVector, subtract, type Vector } from '../math/vector';
import { CONTACT_DISTANCE } from '../tolerances';
import { boundsOfNode, cornerOf, type Mesh } from './mesh';

export interface Placement {
  readonly position: Vector;
  readonly rotation: Rotator;
  readonly scale: number;
}

/** From a mesh's own space to the level's. */
export function placer({ position, rotation, scale: size }: Placement): (point: Vector) => Vector {
  const axes = axesOf(rotation);
  return (point) => addScaled(position, toWorld(axes, point), size);
}

/** A placed mesh as a member of a world, whose groups are the nodes of its hierarchy. `name` is for a part that has none. */
export function meshMember(mesh: Mesh, name: string, placement: Placement): Member {
  const { past, first, owners, parts } = mesh;
  const place = placer(placement);
  const { forward, right, up } = axesOf(placement.rotation);

  function placedBounds({ min, max }: Bounds): Bounds {
    const [center, [x, y, z]] = [place(lerp(min, max, 0.5)), subtract(max, min)];
    const reach = mapVector(
      center,
      (_, axis) =>
        (placement.scale / 2) * (Math.abs(forward[axis]) * x + Math.abs(right[axis]) * y + Math.abs(up[axis]) * z) +
        CONTACT_DISTANCE,
    );
    return { min: subtract(center, reach), max: add(center, reach) };
  }

  const addNode = (pieces: Pieces, node: number): void =>
    pieces.addGroup(placedBounds(boundsOfNode(mesh, node)), open, node);

  function open(pieces: Pieces, node: number): void {
    if (past[node] !== node + 1) {
      addNode(pieces, node + 1);
      addNode(pieces, past[node + 1] as number);
      return;
    }
    for (let at = first[node] as number; at < (first[node + 1] as number); at++) {
      const corner = (which: number): Vector => place(cornerOf(mesh, at, which));
      pieces.addTriangle(parts[owners[at] as number]?.name || name, corner(0), corner(1), corner(2));
    }
  }

  return { bounds: placedBounds(boundsOfNode(mesh)), addTo: (pieces) => addNode(pieces, 0) };
}
