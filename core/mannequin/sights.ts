import type { Vector } from '../math/vector';
import type { ModelName } from './poses';

/** Where the stand-in shapes have their own sights. */
export const SIGHTS = {
  Rifle: [2, 0, 16],
  Launcher: [2, -2, 20],
  Pistol: [-2, 0, 10],
  Bow: [0, 3, 10],
} as const satisfies Partial<Record<ModelName, Vector>>;
