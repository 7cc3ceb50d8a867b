import type { Primitive } from '@gltf-transform/core';
import { clamp } from '../math/scalar';

const FULL = 0xffff;

/** glTF's default, which a textured material keeps. */
const isWhite = (colour: readonly number[]): boolean => colour.slice(0, 3).every((channel) => channel === 1);

const factorOf = (primitive: Primitive): readonly number[] =>
  primitive.getMaterial()?.getBaseColorFactor() ?? [1, 1, 1];

export const hasColour = (primitive: Primitive): boolean =>
  primitive.getAttribute('COLOR_0') !== null || !isWhite(factorOf(primitive));

/** A material's base colour, times any colour that is painted on the vertices. */
export function writeColours(primitive: Primitive, vertices: number, into: Uint16Array): void {
  const [factor, painted] = [factorOf(primitive), primitive.getAttribute('COLOR_0')];
  const colour = [1, 1, 1, 1];
  for (let vertex = 0; vertex < vertices; vertex++) {
    if (painted && vertex < painted.getCount()) painted.getElement(vertex, colour);
    for (let channel = 0; channel < 3; channel++)
      into[4 * vertex + channel] = Math.round(FULL * clamp((factor[channel] ?? 1) * (colour[channel] ?? 1), 0, 1));
    into[4 * vertex + 3] = FULL;
  }
}
