import { radians } from './scalar';
import type { Vector } from './vector';

/** From 0 up to 1, and a function of its arguments alone, so that no run depends on which worker does it. */
export function chance(seed: number, draw: number): number {
  let bits = Math.imul(seed, 0x9e3779b1) ^ draw;
  for (let round = 0; round < 2; round++) {
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97) + seed;
  }
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** A direction as forward, right and up of a cone's axis. Two even fractions fill the cone evenly. */
export function withinCone(halfAngle: number, outward: number, round: number): Vector {
  const forward = 1 - outward * 2 * Math.sin(radians(halfAngle) / 2) ** 2;
  const [aside, around] = [Math.sqrt(1 - forward * forward), 2 * Math.PI * round];
  return [forward, aside * Math.cos(around), aside * Math.sin(around)];
}
