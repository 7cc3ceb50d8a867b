import { clamp } from '../math/scalar';
import { CLEAR_GAP, CONTACT_DISTANCE } from '../math/tolerances';
import { dot, length, scale, subtract, type Vector, ZERO } from '../math/vector';
import { type Arc, firstTouching, strideOf, touches } from './arc';
import { Chord } from './chord';
import { type Member, Nearby, TriangleList } from './nearby';
import { LANDS, MAY_TOUCH, MISSES, Probe } from './probe';
import type { Shape } from './shape';
import { type Hit, type Sweep, sweepShape } from './sweep';

export interface Overlap {
  readonly depth: number;
  readonly normal: Vector;
  readonly shape: Shape;
}

/** All that a simulation may ask of its surroundings. */
export interface World {
  /** cm. Nothing can be touched below this Z, unless it is the inside of the floor. */
  readonly bottom: number;
  /** The first thing that a moving sphere touches. */
  sweep(sweep: Sweep): Hit | null;
  /** The thing that a still sphere is deepest inside. */
  overlap(center: Vector, radius: number): Overlap | null;
  /** How many of an arc's first segments surely touch nothing. It may say fewer than are clear, and never more. */
  clearSegments?(arc: Arc): number;
}

/** The length of an arc's chords, in grains of the level and in segments. Longer ones make fewer walks, but gather more from beyond a hit. */
const CHORD = { grains: 6, least: 4, most: 32 };

/** cm. A long sweep is looked at in stretches, each twice the last, so that little beyond its hit is gathered. */
const FIRST_STRETCH = 600;

// Scratch. No question is asked during another.
const [chord, probe] = [new Chord(), new Probe()];

class TreeWorld implements World {
  /** The triangles that need a closer look, and for an arc, the segment that came near each. */
  private readonly close = new TriangleList();
  private readonly closeAt: number[] = [];
  /** The two ends of the segment that stopped the last arc, and its radius, while `nearby` still holds what it may touch. */
  private readonly stopped = new Float64Array(7).fill(Number.NaN);

  constructor(
    private readonly nearby: Nearby,
    readonly bottom: number,
  ) {}

  /** Whether a sweep is the segment at which the last arc stopped. A flight's next one is, and needs no second walk. */
  private takeStopped({ from, delta, radius }: Sweep): boolean {
    const { stopped } = this;
    let isStopped = radius === stopped[6];
    for (let axis = 0; axis < 3 && isStopped; axis++) {
      const off = (from[axis] as number) + (delta[axis] as number) - (stopped[3 + axis] as number);
      isStopped = from[axis] === stopped[axis] && Math.abs(off) < CLEAR_GAP / 4;
    }
    stopped[6] = Number.NaN;
    return isStopped;
  }

  sweep(sweep: Sweep): Hit | null {
    if (this.takeStopped(sweep)) return this.firstHit(sweep, null);
    let hit: Hit | null = null;
    let share = clamp(FIRST_STRETCH / length(sweep.delta), Number.EPSILON, 1);
    for (let start = 0; start < (hit?.fraction ?? 1); start += share, share *= 2) {
      chord.holdSweep(sweep, start, Math.min(1, start + share));
      this.nearby.gather(chord);
      hit = this.firstHit(sweep, hit);
    }
    return hit;
  }

  /** Among what is nearby, unless `known` is sooner. */
  private firstHit(sweep: Sweep, known: Hit | null): Hit | null {
    const { close, nearby } = this;
    const { triangles } = nearby;
    let hit = known;
    probe.setSweep(sweep);
    probe.fraction = known?.fraction ?? 1;
    close.count = 0;
    for (let at = 0; at < triangles.count; at++) {
      triangles.load(at, probe);
      const meeting = probe.meet();
      if (meeting === MAY_TOUCH) close.addFrom(triangles, at);
      if (meeting !== LANDS) continue;
      const shape = triangles.face(at, probe);
      hit = {
        fraction: probe.fraction,
        normal: scale(shape.normal, dot(shape.normal, sweep.delta) > 0 ? -1 : 1),
        shape,
      };
    }
    for (let at = 0; at < nearby.solidCount; at++)
      hit = earlier(hit, sweepShape(nearby.solids[at] as Shape, sweep, hit?.fraction));
    // Edges cost the most, so they come last, when a hit has ruled most of them out.
    for (let at = 0; at < close.count; at++) {
      close.load(at, probe);
      probe.fraction = hit?.fraction ?? 1;
      if (probe.meet() !== MISSES) hit = earlier(hit, sweepShape(close.face(at, probe), sweep, hit?.fraction));
    }
    return hit;
  }

  overlap(center: Vector, radius: number): Overlap | null {
    const still = { from: center, delta: ZERO, radius };
    this.stopped[6] = Number.NaN;
    chord.holdSweep(still);
    this.nearby.gather(chord);
    probe.setSweep(still);
    const { triangles, solids, solidCount } = this.nearby;
    let deepest: Overlap | null = null;
    for (let at = 0; at < solidCount; at++) deepest = deeper(deepest, overlapOf(solids[at] as Shape, center, radius));
    for (let at = 0; at < triangles.count; at++) {
      triangles.load(at, probe);
      if (probe.meet() !== MISSES) deepest = deeper(deepest, overlapOf(triangles.face(at, probe), center, radius));
    }
    return deepest;
  }

  clearSegments(arc: Arc): number {
    if (arc.segments === 0) return 0;
    const { stopped, close, nearby } = this;
    stopped[6] = Number.NaN;
    const wanted = clamp((CHORD.grains * nearby.grain) / strideOf(arc), CHORD.least, CHORD.most);
    const size = Math.ceil(arc.segments / Math.ceil(arc.segments / wanted));
    for (let first = 0; first < arc.segments; first += size) {
      const end = Math.min(arc.segments, first + size);
      chord.holdArc(arc, first, end);
      nearby.gather(chord);
      const clear = this.firstTouching(arc, first, end);
      if (clear === end) continue;

      nearby.triangles.count = 0;
      for (let at = 0; at < close.count; at++) if (this.closeAt[at] === clear) nearby.triangles.addFrom(close, at);
      for (let at = 0; at < 6; at++) stopped[at] = arc.points[3 * clear + at] as number;
      stopped[6] = arc.radius;
      return clear;
    }
    return arc.segments;
  }

  /** The first segment from `first` on that touches anything nearby, or `end`. */
  private firstTouching(arc: Arc, first: number, end: number): number {
    const { close, closeAt } = this;
    const { triangles, solids, solidCount } = this.nearby;
    let clear = end;
    for (let at = 0; at < solidCount; at++) clear = firstTouching(solids[at] as Shape, arc, first, clear);
    close.count = 0;
    for (let at = 0; at < triangles.count; at++) {
      triangles.load(at, probe);
      const past = Math.min(end, clear + 1);
      for (
        let segment = probe.nearPlane(arc, first, past);
        segment < past;
        segment = probe.nearPlane(arc, segment + 1, past)
      ) {
        probe.setSegment(arc, segment);
        const meeting = probe.meet();
        if (meeting === MISSES) continue;
        closeAt[close.count] = segment;
        close.addFrom(triangles, at);
        if (meeting === LANDS) clear = Math.min(clear, segment);
      }
    }
    for (let at = 0; at < close.count; at++) {
      if ((closeAt[at] as number) >= clear) continue;
      close.load(at, probe);
      if (touches(probe.face(''), arc, closeAt[at] as number)) clear = closeAt[at] as number;
    }
    return clear;
  }
}

function overlapOf(shape: Shape, center: Vector, radius: number): Overlap | null {
  const { distance, normal } = shape.separation(center);
  return radius - distance > CONTACT_DISTANCE ? { depth: radius - distance, normal, shape } : null;
}

export const createWorld = (members: readonly Member[], endless: readonly Shape[] = []): World =>
  new TreeWorld(
    new Nearby(members, endless),
    members.reduce((lowest, { bounds }) => Math.min(lowest, bounds.min[2]), endless.length > 0 ? 0 : Infinity),
  );

/** The name of the first solid on the straight way from one point to another. */
export const solidBetween = (world: World, from: Vector, to: Vector): string | undefined =>
  world.sweep({ from, delta: subtract(to, from), radius: 0 })?.shape.name;

/** Two worlds as one, so that a few shapes can join a level without rebuilding it. */
export const joinWorlds = (a: World, b: World): World => ({
  bottom: Math.min(a.bottom, b.bottom),
  sweep: (sweep) => earlier(a.sweep(sweep), b.sweep(sweep)),
  overlap: (center, radius) => deeper(a.overlap(center, radius), b.overlap(center, radius)),
  clearSegments: (arc) => b.clearSegments?.({ ...arc, segments: a.clearSegments?.(arc) ?? 0 }) ?? 0,
});

const earlier = (a: Hit | null, b: Hit | null): Hit | null => (a && (!b || a.fraction <= b.fraction) ? a : b);

const deeper = (a: Overlap | null, b: Overlap | null): Overlap | null => (a && (!b || a.depth >= b.depth) ? a : b);
