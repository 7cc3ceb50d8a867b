import { fail, type Result, succeed } from '../base/result';
import { formatMeasure } from '../fields/format';
import { axesOf, toLocal, toWorld } from '../math/rotator';
import { clamp, roundTo } from '../math/scalar';
import { add, lerp, mapVector, roundVector, subtract, type Vector } from '../math/vector';
import type { LevelBox } from './level';

// Each stamp gives ordinary boxes. They meet but never overlap, so no two of their faces fight over a pixel.

/** Where a stamp lands: a point on the ground, and the way that it faces, in quarter turns from +X. */
export interface Site {
  readonly at: Vector;
  readonly quarterTurns: number;
}

/** cm. Depth runs the way that the site faces, and width across it. */
export interface Extent {
  readonly width: number;
  readonly depth: number;
  readonly height: number;
}

/** cm */
const WALL = 20;
/** cm. The most that one step rises. */
const RISER = 18;
/** cm. A thinner remnant of a wall is left out. */
const SLIVER = 1;

const rounded = (vector: Vector): Vector => roundVector(vector, 0.001);

/** A box between two corners that are given as forward, right and up of a site. It needs no rotation. */
function between({ at, quarterTurns }: Site, name: string, from: Vector, to: Vector): LevelBox {
  const axes = axesOf([0, 90 * quarterTurns, 0]);
  return {
    name,
    center: rounded(add(at, toWorld(axes, lerp(from, to, 0.5)))),
    size: rounded(mapVector(toWorld(axes, subtract(to, from)), Math.abs)),
    rotation: [0, 0, 0],
    seeThrough: false,
  };
}

/** Four walls and a see-through ceiling around a site. The extent is of the space inside. */
export function roomAt(site: Site, name: string, { width, depth, height }: Extent): LevelBox[] {
  const [x, y] = [depth / 2, width / 2];
  const [outerX, outerY] = [x + WALL, y + WALL];
  return [
    between(site, `${name} front wall`, [-outerX, -y, 0], [-x, y, height]),
    between(site, `${name} back wall`, [x, -y, 0], [outerX, y, height]),
    between(site, `${name} left wall`, [-outerX, -outerY, 0], [outerX, -y, height]),
    between(site, `${name} right wall`, [-outerX, y, 0], [outerX, outerY, height]),
    {
      ...between(site, `${name} ceiling`, [-outerX, -outerY, height], [outerX, outerY, height + WALL]),
      seeThrough: true,
    },
  ];
}

/** Even steps that start at a site and rise away from it. */
export function stairsAt(site: Site, name: string, { width, depth, height }: Extent): LevelBox[] {
  const count = Math.ceil(height / RISER);
  // In whole millimetres, so that neighbours meet exactly.
  const share = (whole: number, steps: number): number => roundTo((whole * steps) / count, 0.1);
  return Array.from({ length: count }, (_, step) =>
    between(
      site,
      `${name} step ${step + 1}`,
      [share(depth, step), -width / 2, 0],
      [share(depth, step + 1), width / 2, share(height, step + 1)],
    ),
  );
}

/** A low wall across a site. */
export const coverAt = (site: Site, name: string, { width, depth, height }: Extent): LevelBox[] => [
  between(site, name, [-depth / 2, -width / 2, 0], [depth / 2, width / 2, height]),
];

/** What is left of a wall around a doorway at its foot, as near to a point as fits: up to two sides, and a lintel. */
export function cutDoorway(wall: LevelBox, near: Vector, door: Omit<Extent, 'depth'>): Result<LevelBox[]> {
  const { center, size, rotation } = wall;
  const called = wall.name || 'This box';
  const along = size[0] > size[1] ? 0 : 1;
  const [length, thickness, height] = [size[along], Math.min(size[0], size[1]), size[2]];
  if (rotation[0] !== 0 || rotation[2] !== 0) return fail(`${called} is tilted. A doorway needs an upright wall.`);
  if (height <= thickness) return fail(`${called} is not a wall. Choose a box that is taller than it is thick.`);
  if (length < door.width + SLIVER)
    return fail(`${called} is only ${formatMeasure(length, 'cm')} long. Choose a longer wall, or a narrower doorway.`);

  const axes = axesOf(rotation);
  const play = (length - door.width) / 2;
  const middle = clamp(roundTo(toLocal(axes, subtract(near, center))[along], 10), -play, play);
  const [left, right] = [middle - door.width / 2, middle + door.width / 2];
  function part(name: string, from: number, to: number, above: number): LevelBox[] {
    if (to - from < SLIVER / 2 || height - above < SLIVER) return [];
    const offset = mapVector([0, 0, above / 2], (value, axis) => (axis === along ? (from + to) / 2 : value));
    const extent = mapVector([thickness, thickness, height - above], (value, axis) =>
      axis === along ? to - from : value,
    );
    return [{ ...wall, name, center: rounded(add(center, toWorld(axes, offset))), size: rounded(extent) }];
  }
  return succeed([
    ...part(wall.name, -length / 2, left, 0),
    ...part(
      wall.name && left + length / 2 >= SLIVER / 2 ? `${wall.name} past the door` : wall.name,
      right,
      length / 2,
      0,
    ),
    ...part(`${wall.name || 'Door'} lintel`, left, right, door.height),
  ]);
}

/** `Room 2`, where a box of `Room 1` is there already. */
export function unusedName(stem: string, boxes: readonly Pick<LevelBox, 'name'>[]): string {
  const numbers = boxes.map(
    ({ name }) => (name.startsWith(`${stem} `) && Number.parseInt(name.slice(stem.length), 10)) || 0,
  );
  return `${stem} ${numbers.reduce((most, number) => Math.max(most, number), 0) + 1}`;
}
