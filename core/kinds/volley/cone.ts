import { bisect } from '../../math/bisect';

// Two ways from a random fraction to an angle off the aim, in radians. They give the same spread.

/**
 * Unreal's VRandCone: an angle on the whole sphere, folded into the cone. The fold crowds the middle, and makes a
 * shot jump to a new place whenever the cone's angle changes at all.
 */
export const foldedAngle = (fraction: number, halfAngle: number): number => Math.acos(2 * fraction - 1) % halfAngle;

/** Each halves the error, and this many leave less than a billionth of the cone. */
const BISECTIONS = 30;

/** The angle that this fraction of folded angles lies within. A shot then moves smoothly as the cone widens. */
export const steadyAngle = (fraction: number, halfAngle: number): number =>
  bisect(0, halfAngle, BISECTIONS, (angle) => shareWithin(angle, halfAngle) < fraction);

/** The area of the sphere's bands that fold to within an angle. A band from a to b holds (cos a - cos b) / 2 of it. */
function shareWithin(angle: number, halfAngle: number): number {
  const cosineSum = (count: number, first: number): number =>
    (Math.sin((count * halfAngle) / 2) / Math.sin(halfAngle / 2)) * Math.cos(first + ((count - 1) * halfAngle) / 2);
  const bands = Math.ceil(Math.PI / halfAngle);
  // The last band may be cut off at the far pole, where the cosine is -1.
  const wholeBands = Math.ceil((Math.PI - angle) / halfAngle);
  return (cosineSum(bands, 0) - cosineSum(wholeBands, angle) + bands - wholeBands) / 2;
}
