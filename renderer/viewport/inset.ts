import { PerspectiveCamera } from 'three';
import { atMost } from '#core/base/at-most';
import { axesOf, yawOf } from '#core/math/rotator';
import { clamp, radians } from '#core/math/scalar';
import { addScaled, type Vector } from '#core/math/vector';
import type { CloseUp, Viewpoint } from '../features/feature';
import type { Pane } from '../scene/anchors';
import { toScene } from '../scene/coordinates';
import { holds, overlaps, type Rectangle } from '../scene/label-layout';
import { PLAYER_SIGHT, type View } from '../scene/look/view';
import { ORBIT_FIELD_OF_VIEW } from './cameras';

/** An outcome that is seen this wide, as a share of the inset's width, needs no inset. */
const LARGE_ENOUGH = 0.8;
/** From the side the ground has no height, but what stands on it has. */
const FLATTEST = 0.3;
/** Degrees. From here the ground reads well, and figures still stand. */
const PITCH = -42;
/** px */
const EDGE = 8;
const ABOVE_TOOLS = 44;
const LEAST_HEIGHT = 96;

/** Shares of the full height, tried in turn. */
const SIZES = [1, 0.85, 0.7];
const SHAPE = 1.45;
const ROUTE_POINTS = 60;
/** px around the player's eye. */
const PLAYER = { width: 40, height: 70 };

/**
 * Where the inset goes: a bottom corner that covers neither the outcome nor the player, and if it can, not the way between. Null where it is not needed, or has
 * no room.
 */
export function insetFrame(
  { lens, frame }: Pane,
  { center, radius }: CloseUp,
  eye: Vector,
  route: readonly Vector[],
): Rectangle | null {
  const fullHeight = Math.min(0.4 * frame.height, 0.23 * frame.width);
  const corners = SIZES.map((share) => Math.round(share * fullHeight))
    .filter((height) => height >= LEAST_HEIGHT)
    .flatMap((height) => {
      const [width, y] = [Math.round(SHAPE * height), Math.floor(frame.height) - ABOVE_TOOLS - height];
      return [Math.floor(frame.width) - EDGE - width, EDGE].map((x) => ({ x, y, width, height }));
    });

  const [middle, rim, head] = [center, addScaled(center, lens.axes.right, radius), eye].map((spot) =>
    lens.project(spot),
  );
  const keptClear = head ? [{ x: head.x - PLAYER.width / 2, y: head.y - PLAYER.height / 4, ...PLAYER }] : [];
  if (middle && rim) {
    const reach = Math.abs(rim.x - middle.x);
    if (holds(frame, middle) && 2 * reach > LARGE_ENOUGH * SHAPE * fullHeight) return null;
    const rise = reach * Math.max(FLATTEST, Math.abs(lens.axes.forward[2]));
    keptClear.push({ x: middle.x - reach, y: middle.y - rise, width: 2 * reach, height: 2 * rise });
  }
  const free = corners.filter((corner) => !keptClear.some((part) => overlaps(corner, part)));
  const way = atMost(ROUTE_POINTS, route).flatMap((point) => lens.project(point) ?? []);
  return free.find((corner) => !way.some((point) => holds(corner, point))) ?? free.at(-1) ?? null;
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

const chaser = new PerspectiveCamera(50, SHAPE, 0.1, 3000);

/** An inset that follows something, in the top right corner. */
export function chaseView({ eye, pitch, yaw }: Viewpoint, { width }: Rectangle): View {
  const size = Math.round(0.28 * width);
  const focus = toScene(addScaled(eye, axesOf([pitch, yaw, 0]).forward, 600));
  chaser.position.copy(toScene(eye));
  chaser.lookAt(focus);
  return {
    camera: chaser,
    focus,
    // It ends by standing back from the whole throw.
    clearFor: PLAYER_SIGHT,
    frame: { x: Math.floor(width) - EDGE - size, y: EDGE, width: size, height: Math.round(size / SHAPE) },
  };
}
