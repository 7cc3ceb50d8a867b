import { clamp } from '../math/scalar';
import { CLEAR_GAP } from '../math/tolerances';
import type { Arc } from './arc';
import type { Sweep } from './sweep';
import { NODE, SLOT, type Tree } from './tree';

/** cm. Motion along an axis is taken to be at least this, so that it can be divided by. */
const LEAST_MOTION = 1e-9;

// Scratch: the nodes that a walk has reached.
let nodes = new Int32Array(0);

// Scratch: on each axis, the least and then the most that an arc strays from its chord.
const strays = new Float64Array(6);

function noteStray(axis: number, stray: number): void {
  if (stray < (strays[axis] as number)) strays[axis] = stray;
  if (stray > (strays[3 + axis] as number)) strays[3 + axis] = stray;
}

/** A straight line with room around it, which holds a sweep or a stretch of an arc. One walk of a tree finds what is near it. */
export class Chord {
  /** X, Y and Z of the line's middle, of the way from there to its end, and of the room. */
  private readonly numbers = new Float64Array(9);
  /** What the last walk found is at the start of this. */
  items = new Int32Array(0);
  /** The part of the room that is round, and so is the same however the axes are turned. */
  private radius = 0.5;

  /** From one share of it to a later one. */
  holdSweep({ from, delta, radius }: Sweep, start = 0, end = 1): void {
    this.radius = radius + CLEAR_GAP;
    const { numbers } = this;
    for (let axis = 0; axis < 3; axis++) {
      numbers[axis] = (from[axis] as number) + ((delta[axis] as number) * (start + end)) / 2;
      numbers[3 + axis] = ((delta[axis] as number) * (end - start)) / 2;
      numbers[6 + axis] = this.radius;
    }
  }

  /** From one of its points to a later one. */
  holdArc({ points, times, radius, acceleration }: Arc, first: number, last: number): void {
    const { numbers } = this;
    this.radius = radius + CLEAR_GAP;
    const duration = (times[last] as number) - (times[first] as number);
    // For each cm/s², how far a parabola bows from its chord.
    const bow = (-duration * duration) / 8;
    for (let axis = 0; axis < 3; axis++) {
      const start = points[3 * first + axis] as number;
      const half = ((points[3 * last + axis] as number) - start) / 2;
      const lift = acceleration ? (bow * (acceleration[axis] as number)) / 2 : 0;
      numbers[axis] = start + half + lift;
      numbers[3 + axis] = half;
      numbers[6 + axis] = this.radius + Math.abs(lift);
    }
    if (!acceleration) this.widenTo(points, first, last);
  }

  /**
   * Makes room for the points between its two ends, by measuring each from the nearest spot on the line. The room is
   * convex, so it then holds the segments between them too, whatever bent the arc.
   */
  private widenTo(points: Float64Array, first: number, last: number): void {
    const { numbers } = this;
    const line = numbers as unknown as Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8, number>;
    const halfX = line[3];
    const halfY = line[4];
    const halfZ = line[5];
    const perSquare = 1 / Math.max(halfX * halfX + halfY * halfY + halfZ * halfZ, LEAST_MOTION);
    strays.fill(0);
    for (let at = 3 * first + 3; at < 3 * last; at += 3) {
      const x = (points[at] as number) - line[0];
      const y = (points[at + 1] as number) - line[1];
      const z = (points[at + 2] as number) - line[2];
      const along = clamp((x * halfX + y * halfY + z * halfZ) * perSquare, -1, 1);
      noteStray(0, x - along * halfX);
      noteStray(1, y - along * halfY);
      noteStray(2, z - along * halfZ);
    }
    for (let axis = 0; axis < 3; axis++) {
      const least = strays[axis] as number;
      const most = strays[3 + axis] as number;
      numbers[axis] = (numbers[axis] as number) + (least + most) / 2;
      numbers[6 + axis] = this.radius + (most - least) / 2;
    }
  }

  /** Becomes another chord as a placed mesh sees it. `frame` is the mesh's three axes, its position and its scale. */
  seeFrom(frame: Float64Array, { numbers: world, radius }: Chord): void {
    const { numbers } = this;
    const shrink = 1 / (frame[12] as number);
    for (let axis = 0; axis < 3; axis++) {
      let middle = 0;
      let half = 0;
      let room = radius;
      for (let other = 0; other < 3; other++) {
        const share = frame[3 * axis + other] as number;
        middle += share * ((world[other] as number) - (frame[9 + other] as number));
        half += share * (world[3 + other] as number);
        room += Math.abs(share) * ((world[6 + other] as number) - radius);
      }
      numbers[axis] = middle * shrink;
      numbers[3 + axis] = half * shrink;
      numbers[6 + axis] = room * shrink;
    }
  }

  /**
   * Fills `items` with those whose boxes it passes through, and returns how many. Whether a box is met is a toss-up, and a
   * wrong guess costs a processor more than the test, so the answer is added to a count and never branched on.
   */
  walk(tree: Tree): number {
    if (NODE * nodes.length < tree.length + NODE) nodes = new Int32Array(tree.length / NODE + 1);
    if (SLOT * this.items.length < tree.length + SLOT) this.items = new Int32Array(tree.length / SLOT + 1);
    const { items } = this;
    const queue = nodes;
    const numbers = this.numbers as unknown as Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8, number>;
    const x = numbers[0];
    const y = numbers[1];
    const z = numbers[2];
    const perX = 1 / (Math.abs(numbers[3]) > LEAST_MOTION ? numbers[3] : LEAST_MOTION);
    const perY = 1 / (Math.abs(numbers[4]) > LEAST_MOTION ? numbers[4] : LEAST_MOTION);
    const perZ = 1 / (Math.abs(numbers[5]) > LEAST_MOTION ? numbers[5] : LEAST_MOTION);
    const roomX = numbers[6];
    const roomY = numbers[7];
    const roomZ = numbers[8];

    let found = 0;
    queue[0] = 0;
    for (let next = 0, reached = 1; next < reached; next++) {
      const node = NODE * (queue[next] as number);
      for (let slot = node; slot < node + NODE; slot += SLOT) {
        const content = (tree[slot + 6] as number) | 0;
        if (content === 0) break;
        // The line runs from -1 to 1. On each axis it is within the box around some point, and for so far either side.
        const atX = ((tree[slot] as number) - x) * perX;
        const atY = ((tree[slot + 1] as number) - y) * perY;
        const atZ = ((tree[slot + 2] as number) - z) * perZ;
        const forX = Math.abs(((tree[slot + 3] as number) + roomX) * perX);
        const forY = Math.abs(((tree[slot + 4] as number) + roomY) * perY);
        const forZ = Math.abs(((tree[slot + 5] as number) + roomZ) * perZ);
        const isMet =
          +(Math.abs(atX) <= forX + 1) &
          +(Math.abs(atY) <= forY + 1) &
          +(Math.abs(atZ) <= forZ + 1) &
          +(Math.abs(atX - atY) <= forX + forY) &
          +(Math.abs(atY - atZ) <= forY + forZ) &
          +(Math.abs(atZ - atX) <= forZ + forX);

        const isItem = content >>> 31;
        queue[reached] = content;
        reached += isMet & (1 - isItem);
        items[found] = ~content;
        found += isMet & isItem;
      }
    }
    return found;
  }
}
