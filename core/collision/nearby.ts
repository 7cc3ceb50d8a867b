import { memoize } from '../base/memoize';
import { buildTree } from './build-tree';
import { Chord } from './chord';
import type { Probe } from './probe';
import type { BoundedShape, PlacedMesh, Shape } from './shape';
import type { Face } from './shapes';
import { grainOf, type Tree } from './tree';

export type Member = BoundedShape | PlacedMesh;

const inMesh = new Chord();

/** The built-in sort costs more to call than so many take to sort by insertion. */
const FEW = 16;

function sortFirst(numbers: Int32Array, count: number): void {
  if (count > FEW) return void numbers.subarray(0, count).sort();
  for (let next = 1; next < count; next++) {
    const number = numbers[next] as number;
    let at = next;
    for (; at > 0 && (numbers[at - 1] as number) > number; at--) numbers[at] = numbers[at - 1] as number;
    numbers[at] = number;
  }
}

const meshGrain = memoize(grainOf);

/** A list of placed triangles that is used again and again, and allocates nothing. */
export class TriangleList {
  count = 0;
  private readonly meshes: PlacedMesh[] = [];
  private readonly triangles: number[] = [];

  add(mesh: PlacedMesh, triangle: number): void {
    this.meshes[this.count] = mesh;
    this.triangles[this.count++] = triangle;
  }

  addFrom(other: TriangleList, at: number): void {
    this.add(other.meshes[at] as PlacedMesh, other.triangles[at] as number);
  }

  load(at: number, probe: Probe): void {
    probe.setTriangle(this.meshes[at] as PlacedMesh, this.triangles[at] as number);
  }

  /** Of the one that the probe has loaded. */
  face(at: number, probe: Probe): Face {
    return probe.face((this.meshes[at] as PlacedMesh).nameOf(this.triangles[at] as number));
  }
}

/** What of a level is near the last chord that it was asked about. A mesh has one tree, however often it is placed. */
export class Nearby {
  readonly triangles = new TriangleList();
  /** The first `solidCount` of these. */
  readonly solids: Shape[];
  solidCount = 0;
  /** cm. The usual size of a triangle in its finest mesh, or of a member if that is less. */
  readonly grain: number;
  private readonly tree: Tree;
  private readonly order: Uint32Array;

  constructor(
    private readonly members: readonly Member[],
    private readonly endless: readonly Shape[],
  ) {
    const { tree, order } = buildTree(
      Float64Array.from(members.flatMap(({ bounds }) => [...bounds.min, ...bounds.max])),
    );
    this.tree = tree;
    this.order = order;
    this.solids = [...endless];
    this.grain = members.reduce(
      (least, member) =>
        'tree' in member ? Math.min(least, meshGrain(member.tree) * (member.frame[12] as number)) : least,
      grainOf(tree),
    );
  }

  /** Puts their numbers in the chord's items, in the level's own order. The first wins a tie, whatever the tree's shape. */
  private membersNear(chord: Chord): number {
    const found = chord.walk(this.tree);
    const { items } = chord;
    for (let at = 0; at < found; at++) items[at] = this.order[items[at] as number] as number;
    sortFirst(items, found);
    return found;
  }

  gather(chord: Chord): void {
    this.solidCount = this.endless.length;
    this.triangles.count = 0;
    const found = this.membersNear(chord);
    for (let at = 0; at < found; at++) {
      const member = this.members[chord.items[at] as number] as Member;
      if (!('tree' in member)) {
        this.solids[this.solidCount++] = member;
        continue;
      }
      inMesh.seeFrom(member.frame, chord);
      for (let triangle = 0, triangles = inMesh.walk(member.tree); triangle < triangles; triangle++)
        this.triangles.add(member, inMesh.items[triangle] as number);
    }
  }
}
