import type { mat4 } from '@gltf-transform/core';
import { mapVector, type Vector } from '../math/vector';

// glTF's 4 × 4 matrices, which are stored column by column.

export const product = (a: mat4, b: mat4): mat4 =>
  a.map((_, at) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + (a[4 * k + (at % 4)] as number) * (b[at - (at % 4) + k] as number), 0),
  ) as mat4;

/** One coordinate of a transformed point. */
export function transformedOn(row: number, matrix: mat4, point: readonly number[]): number {
  let sum = matrix[12 + row] as number;
  for (let column = 0; column < 3; column++) sum += (matrix[4 * column + row] as number) * (point[column] as number);
  return sum;
}

export const transformed = (matrix: mat4, point: Vector): Vector =>
  mapVector(point, (_, row) => transformedOn(row, matrix, point));
