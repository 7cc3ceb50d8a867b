import { type Camera, OrthographicCamera, type Vector3 } from 'three';
import type { Rectangle } from '../label-layout';

/** One picture of the scene. A canvas may hold several. */
export interface View {
  readonly camera: Camera;
  /** px from the canvas's top left corner. */
  readonly frame: Rectangle;
  /** What it looks at. Shadows are sharp and the air is clear around here. */
  readonly focus: Vector3;
  /** m. The air is clear at least this far, wherever the focus is. */
  readonly clearFor?: number;
}

/** m. Past the longest usual throw, so that a player sees the cover that they throw at. */
export const PLAYER_SIGHT = 70;

/** The metres from the bottom of a camera's picture to its top, at a point. */
export const heightSeenAt = (camera: Camera, point: Vector3): number =>
  (2 / (camera.projectionMatrix.elements[5] ?? 1)) *
  (camera instanceof OrthographicCamera ? 1 : camera.position.distanceTo(point));
