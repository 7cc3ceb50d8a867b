import type { FoundObject } from '../game/game';
import type { ByteReader } from '../packages/bytes';
import { readExport } from '../packages/read-properties';
import { VERSION } from '../packages/summary';
import { fromMatrix, type ScaledPose } from './transform';

// An instanced mesh saves its instances after its properties: the size of one, their count, and a matrix for each.
// What comes before them varies with the version and with baked lighting, so they are found by their form.

/** Undefined unless so many matrices follow, each with the last column of a transform. */
function matricesAt(reader: ByteReader, count: number, isDouble: boolean): ScaledPose[] | undefined {
  const found: ScaledPose[] = [];
  while (found.length < count) {
    const matrix = Array.from({ length: 16 }, () => (isDouble ? reader.float64() : reader.float32()));
    if (matrix[3] !== 0 || matrix[7] !== 0 || matrix[11] !== 0 || matrix[15] !== 1) return undefined;
    found.push(fromMatrix(matrix));
  }
  return found;
}

/** A crafted file could have a near miss at every place. */
const MOST_TRIES = 16;

/** In the component's frame. Undefined where it saves no list of its own. */
export function instancesIn({ file, object }: FoundObject): ScaledPose[] | undefined {
  const { rest } = readExport(file, object, () => false);
  const isDouble = file.version >= VERSION.doubleVectors;
  const size = isDouble ? 128 : 64;
  let [tries, isEmpty] = [0, false];
  while (rest.left >= 8 && tries < MOST_TRIES) {
    const reader = rest.from(rest.skip(1));
    if (reader.int32() !== size) continue;
    const count = reader.int32();
    isEmpty ||= count === 0;
    if (count <= 0 || count * size > reader.left) continue;
    const found = matricesAt(reader, count, isDouble);
    if (found) return found;
    tries++;
  }
  return isEmpty && tries === 0 ? [] : undefined;
}
