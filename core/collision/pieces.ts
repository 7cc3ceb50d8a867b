import { cross, dot, subtract, unit, type Vector } from '../math/vector';
import type { BoundedShape, Bounds, Separation, Shape } from './shape';
import { triangleNormal, triangleSeparation } from './shapes';

// A level is one tree of pieces: convex solids, triangles, and groups of those. A group makes its parts only when a
// question first comes near it, so neither opening a level nor moving a mesh in it touches many triangles.

/** Adds the parts of one of its groups. */
export type Opener = (pieces: Pieces, node: number) => void;

export const SOLID = 0;
export const TRIANGLE = 1;
export const GROUP = 2;

/** Numbers for each piece: in `bounds`, in `planes` and in `links`. */
export const BOUNDS = 6;
export const PLANES = 25;
export const LINKS = 4;
/** Among a triangle's planes, where its corners start. */
export const CORNERS = 16;

const EVERYWHERE: Bounds = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };

export class Face implements Shape {
  readonly normal: Vector;

  constructor(
    readonly name: string,
    private readonly a: Vector,
    private readonly b: Vector,
    private readonly c: Vector,
  ) {
    this.normal = triangleNormal(a, b, c);
  }

  separation(point: Vector): Separation {
    return triangleSeparation(this.a, this.b, this.c, point, this.normal);
  }
}

/** The same numbers, with room for at least `size`. */
export function withRoom<Numbers extends Float64Array | Int32Array>(numbers: Numbers, size: number): Numbers {
  if (size <= numbers.length) return numbers;
  const longer = new (numbers.constructor as new (size: number) => Numbers)(2 * size);
  longer.set(numbers);
  return longer;
}

/** The pieces that have been made so far, by number, in flat arrays. An array is replaced as it grows. */
export class Pieces {
  count = 0;
  /** The least X, Y and Z, and then the greatest. */
  bounds = new Float64Array(BOUNDS);
  /** A piece's sort. For a group, then its node, and the start and the end of its parts. For a triangle, its place in `planes`. */
  links = new Int32Array(LINKS);
  /** A triangle's plane and the outward plane of each edge, each as a unit normal and an offset, and then its corners. */
  planes = new Float64Array(0);
  private triangles = 0;
  /** A solid, a group's opener, or a triangle's name. */
  private readonly things: (Shape | Opener | string)[] = [];

  private add(sort: number, thing: Shape | Opener | string, link: number, { min, max }: Bounds): void {
    const piece = this.count++;
    this.bounds = withRoom(this.bounds, BOUNDS * this.count);
    this.links = withRoom(this.links, LINKS * this.count);
    for (let axis = 0; axis < 3; axis++) {
      this.bounds[BOUNDS * piece + axis] = min[axis] as number;
      this.bounds[BOUNDS * piece + 3 + axis] = max[axis] as number;
    }
    this.links[LINKS * piece] = sort;
    this.links[LINKS * piece + 1] = link;
    this.things.push(thing);
  }

  addSolid(shape: Shape | BoundedShape): void {
    this.add(SOLID, shape, 0, 'bounds' in shape ? shape.bounds : EVERYWHERE);
  }

  addGroup(bounds: Bounds, opener: Opener, node: number): void {
    this.add(GROUP, opener, node, bounds);
  }

  addTriangle(name: string, a: Vector, b: Vector, c: Vector): void {
    const start = PLANES * this.triangles++;
    this.add(TRIANGLE, name, start, {
      min: [Math.min(a[0], b[0], c[0]), Math.min(a[1], b[1], c[1]), Math.min(a[2], b[2], c[2])],
      max: [Math.max(a[0], b[0], c[0]), Math.max(a[1], b[1], c[1]), Math.max(a[2], b[2], c[2])],
    });
    this.planes = withRoom(this.planes, start + PLANES);
    const normal = triangleNormal(a, b, c);
    this.put(start, normal, a);
    this.put(start + 4, unit(cross(subtract(b, a), normal)), a);
    this.put(start + 8, unit(cross(subtract(c, b), normal)), b);
    this.put(start + 12, unit(cross(subtract(a, c), normal)), c);
    this.put(start + CORNERS, a);
    this.put(start + CORNERS + 3, b);
    this.put(start + CORNERS + 6, c);
  }

  private put(at: number, vector: Vector, through?: Vector): void {
    this.planes[at] = vector[0];
    this.planes[at + 1] = vector[1];
    this.planes[at + 2] = vector[2];
    if (through) this.planes[at + 3] = dot(vector, through);
  }

  /** Makes a group's parts, if it has none yet. */
  open(group: number): void {
    const at = LINKS * group;
    if (this.links[at + 3] !== 0) return;
    this.links[at + 2] = this.count;
    (this.things[group] as Opener)(this, this.links[at + 1] as number);
    this.links[at + 3] = this.count;
  }

  /** Of a solid, or of a triangle, for which it is a `Face`. */
  shapeOf(piece: number): Shape {
    const thing = this.things[piece];
    if (typeof thing !== 'string') return thing as Shape;
    const { planes } = this;
    const corner = (at: number): Vector => [planes[at] as number, planes[at + 1] as number, planes[at + 2] as number];
    const at = (this.links[LINKS * piece + 1] as number) + CORNERS;
    return new Face(thing, corner(at), corner(at + 3), corner(at + 6));
  }
}
