import { dot, scale, subtract, type Vector, ZERO } from '../math/vector';
import { CLEAR_GAP, CONTACT_DISTANCE } from '../tolerances';
import { Cells } from './cells';
import { addMembers, boundsOfMembers, type Member } from './members';
import { type Face, Pieces } from './pieces';
import { Probe } from './probe';
import type { BoundedShape, Shape } from './shape';
import { type Hit, type Sweep, sweepShape } from './sweep';

export interface Overlap {
  readonly depth: number;
  readonly normal: Vector;
  readonly shape: Shape;
}

/** All that a simulation may ask of its surroundings. */
export interface World {
  /** The first thing that a moving sphere touches. */
  sweep(sweep: Sweep): Hit | null;
  /** The thing that a still sphere is deepest inside. */
  overlap(center: Vector, radius: number): Overlap | null;
  /**
   * How many of the first segments through `points` a sphere surely passes without a touch. It may say fewer than are
   * clear, and never more. The points are X, Y and Z in turn.
   */
  clearSegments?(points: Float64Array, segments: number, radius: number): number;
}

/** Past this many pieces, or numbers in the cells' lists, a world forgets them all. Together they take about 100 MB. */
const MOST_REMEMBERED = { pieces: 400_000, listed: 4_000_000 };

class PieceWorld implements World {
  private probe: Probe;

  constructor(
    private readonly members: readonly Member[],
    private readonly endless: readonly Shape[],
  ) {
    this.probe = this.newProbe();
  }

  private newProbe(): Probe {
    const [pieces, bounds] = [new Pieces(), boundsOfMembers(this.members)];
    for (const shape of this.endless) pieces.addSolid(shape);
    addMembers(pieces, this.members, bounds);
    return new Probe(pieces, new Cells(pieces, bounds));
  }

  private boundedProbe(): Probe {
    const { pieces, cells } = this.probe;
    if (pieces.count > MOST_REMEMBERED.pieces || cells.used > MOST_REMEMBERED.listed) this.probe = this.newProbe();
    return this.probe;
  }

  private search(from: Vector, delta: Vector, radius: number): boolean {
    const probe = this.boundedProbe();
    probe.fromX = from[0];
    probe.fromY = from[1];
    probe.fromZ = from[2];
    probe.deltaX = delta[0];
    probe.deltaY = delta[1];
    probe.deltaZ = delta[2];
    probe.radius = radius;
    return probe.search();
  }

  sweep(sweep: Sweep): Hit | null {
    return this.search(sweep.from, sweep.delta, sweep.radius) ? this.firstTouch(sweep) : null;
  }

  /** Among what the probe has found. */
  private firstTouch(sweep: Sweep): Hit | null {
    const { pieces, others, count, fraction } = this.probe;
    const face = this.probe.face < 0 ? null : (pieces.shapeOf(this.probe.face) as Face);
    let hit: Hit | null = face && {
      fraction,
      normal: dot(face.normal, sweep.delta) > 0 ? scale(face.normal, -1) : face.normal,
      shape: face,
    };
    for (let at = 0; at < count; at++)
      hit = earlier(hit, sweepShape(pieces.shapeOf(others[at] as number), sweep, hit?.fraction));
    return hit;
  }

  overlap(center: Vector, radius: number): Overlap | null {
    this.search(center, ZERO, radius);
    let deepest: Overlap | null = null;
    for (let at = 0; at < this.probe.count; at++) {
      const shape = this.probe.pieces.shapeOf(this.probe.others[at] as number);
      const { distance, normal } = shape.separation(center);
      if (radius - distance > CONTACT_DISTANCE) deepest = deeper(deepest, { depth: radius - distance, normal, shape });
    }
    return deepest;
  }

  clearSegments(points: Float64Array, segments: number, radius: number): number {
    const probe = this.boundedProbe();
    probe.radius = radius;
    for (
      let segment = 0;
      segment < segments;
      segment = probe.cells.skim(probe.list, points, segment + 1, segments, radius + CLEAR_GAP)
    ) {
      const at = 3 * segment;
      probe.fromX = points[at] as number;
      probe.fromY = points[at + 1] as number;
      probe.fromZ = points[at + 2] as number;
      probe.deltaX = (points[at + 3] as number) - probe.fromX;
      probe.deltaY = (points[at + 4] as number) - probe.fromY;
      probe.deltaZ = (points[at + 5] as number) - probe.fromZ;
      if (!probe.search()) continue;
      if (probe.face >= 0) return segment;
      const { fromX, fromY, fromZ, deltaX, deltaY, deltaZ } = probe;
      if (this.firstTouch({ from: [fromX, fromY, fromZ], delta: [deltaX, deltaY, deltaZ], radius: radius + CLEAR_GAP }))
        return segment;
    }
    return segments;
  }
}

export const createWorld = (
  shapes: readonly BoundedShape[],
  endless: readonly Shape[] = [],
  meshes: readonly Member[] = [],
): World =>
  new PieceWorld(
    [
      ...shapes.map((shape): Member => ({ bounds: shape.bounds, addTo: (pieces) => pieces.addSolid(shape) })),
      ...meshes,
    ],
    endless,
  );

/** The name of the first solid on the straight way from one point to another. */
export const solidBetween = (world: World, from: Vector, to: Vector): string | undefined =>
  world.sweep({ from, delta: subtract(to, from), radius: 0 })?.shape.name;

/** Two worlds as one, so that a few shapes can join a level without rebuilding it. */
export const joinWorlds = (a: World, b: World): World => ({
  sweep: (sweep) => earlier(a.sweep(sweep), b.sweep(sweep)),
  overlap: (center, radius) => deeper(a.overlap(center, radius), b.overlap(center, radius)),
  clearSegments: (points, segments, radius) =>
    b.clearSegments?.(points, a.clearSegments?.(points, segments, radius) ?? 0, radius) ?? 0,
});

const earlier = (a: Hit | null, b: Hit | null): Hit | null => (a && (!b || a.fraction <= b.fraction) ? a : b);

const deeper = (a: Overlap | null, b: Overlap | null): Overlap | null => (a && (!b || a.depth >= b.depth) ? a : b);
