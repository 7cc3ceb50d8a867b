import { PerspectiveCamera } from 'three';
import { axesOf, yawOf } from '#core/math/rotator';
import { clamp, radians } from '#core/math/scalar';
import { addScaled } from '#core/math/vector';
import type { CloseUp } from '../features/feature';
import type { Pane } from '../scene/anchors';
import { toScene } from '../scene/coordinates';
import { holds, overlaps, type Rectangle } from '../scene/label-layout';
import type { View } from '../scene/look/view';
import { ORBIT_FIELD_OF_VIEW } from './cameras';

/** An outcome whose ground is seen this high, as a share of the inset's height, needs no inset. */
const LARGE_ENOUGH = 0.55;
/** From the side the ground has no height, but what stands on it has. */
const FLATTEST = 0.3;
/** Degrees. From here the ground reads well, and figures still stand. */
const PITCH = -42;
/** px */
const EDGE = 8;
const ABOVE_TOOLS = 44;
const LEAST_HEIGHT = 110;

/** Where the inset goes: a bottom corner, away from the outcome itself. Null where it is not needed, or has no room. */
export function insetFrame({ lens, frame }: Pane, { center, radius }: CloseUp): Rectangle | null {
  const height = Math.round(Math.min(0.4 * frame.height, 0.23 * frame.width));
  if (height < LEAST_HEIGHT) return null;
  const width = Math.round(1.45 * height);
  const right = {
    x: Math.floor(frame.width) - EDGE - width,
    y: Math.floor(frame.height) - ABOVE_TOOLS - height,
    width,
    height,
  };

  const [middle, rim] = [lens.project(center), lens.project(addScaled(center, lens.axes.right, radius))];
  if (!middle || !rim || !holds(frame, middle)) return right;
  const reach = Math.abs(rim.x - middle.x);
  const rise = reach * Math.max(FLATTEST, Math.abs(lens.axes.forward[2]));
  if (2 * rise > LARGE_ENOUGH * height) return null;
  const outcome = { x: middle.x - reach, y: middle.y - rise / 2, width: 2 * reach, height: rise };
  return overlaps(right, outcome) ? { ...right, x: EDGE } : right;
}

const camera = new PerspectiveCamera(ORBIT_FIELD_OF_VIEW, 1, 1, 3000);

/** It looks along the main view's heading, so that left and right agree in the two. */
export function insetView({ lens }: Pane, { center, radius }: CloseUp, frame: Rectangle): View {
  const { forward, up } = axesOf([PITCH, yawOf(lens.axes.right) - 90, 0]);
  const halfHeight = 0.86 * clamp(radius, 200, 5000);
  const focus = addScaled(center, up, 0.03 * halfHeight);
  camera.aspect = frame.width / frame.height;
  camera.updateProjectionMatrix();
  camera.position.copy(toScene(addScaled(focus, forward, -halfHeight / Math.tan(radians(camera.fov / 2)))));
  camera.lookAt(toScene(focus));
  return { camera, frame, focus: toScene(focus) };
}
