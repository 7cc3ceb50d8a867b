import type { Camera } from 'three';
import { MOUSE, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { axesOf, type Rotator } from '#core/math/rotator';
import { degrees, radians } from '#core/math/scalar';
import { addScaled, type Vector } from '#core/math/vector';
import type { Viewpoint } from '../features/feature';
import { directionFromScene, directionToScene, fromScene, METRES_PER_CM, toScene } from '../scene/coordinates';
import type { EyeFor } from '../scene/sight';
import type { CameraMode } from '../state/view';
import type { Size } from '../ui/use-size';
import { fitOrthographic, fitPerspective } from './framing';

/** Degrees, from top to bottom. */
export const ORBIT_FIELD_OF_VIEW = 20;
/** The share of the view's width that framing fills. */
const FILL = 0.88;
/** cm. A vertex that lies in a camera's own plane can be drawn black, and an eye at round numbers has many. */
const EYE_SET_BACK = 1.3;
/** m. What a player holds is drawn small and this near, so that it never pokes into a wall. */
const NEAREST_HELD = 0.03;
/** cm. An orthographic camera stands this far back, outside any level. */
const STAND_OFF = 50_000;

export interface CameraRig {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly controls: OrbitControls;
}

export function createRig(mode: CameraMode): CameraRig {
  const flat = mode === 'top' || mode === 'side';
  const camera = flat
    ? new OrthographicCamera(0, 0, 0, 0, 0, 1000)
    : new PerspectiveCamera(ORBIT_FIELD_OF_VIEW, 1, mode === 'firstPerson' ? NEAREST_HELD : 0.1, 3000);
  // From above, +X runs to the right, which suits a wide viewport. The controls read `up` once, when they are made.
  if (mode === 'top') camera.up.copy(directionToScene([0, -1, 0]));
  const controls = new OrbitControls(camera);
  controls.zoomToCursor = true;
  controls.minDistance = 0.5;
  controls.maxDistance = 1000;
  controls.minZoom = 0.2;
  controls.maxZoom = 2000;
  controls.enableRotate = !flat;
  // In perspective, the right button is for flying.
  controls.mouseButtons = flat
    ? { LEFT: MOUSE.PAN, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.PAN }
    : { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.PAN };
  return { camera: Object.assign(camera, { manual: true }), controls };
}

export function resizeCamera({ camera }: CameraRig, mode: CameraMode, { width, height }: Size): void {
  if (camera instanceof OrthographicCamera) {
    // One unit to a pixel, so that the zoom is in pixels to a metre.
    Object.assign(camera, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 });
  } else {
    camera.aspect = width / height;
    // Unreal's default: 90 degrees from side to side.
    if (mode === 'firstPerson') camera.fov = 2 * degrees(Math.atan(height / width));
  }
  camera.updateProjectionMatrix();
}

/** cm ahead of a player that shadows are sharpest. */
const GAZE_REACH = 700;

export function lookFrom({ camera, controls }: CameraRig, { eye, pitch, yaw }: Viewpoint): void {
  const { forward, up } = axesOf([pitch, yaw, 0]);
  camera.position.copy(toScene(addScaled(eye, forward, -EYE_SET_BACK)));
  camera.up.copy(directionToScene(up));
  controls.target.copy(toScene(addScaled(eye, forward, GAZE_REACH)));
  camera.lookAt(controls.target);
}

export const eyeOf = (camera: Camera): EyeFor => {
  const forward = directionFromScene(camera.getWorldDirection(new Vector3()));
  const eye = fromScene(camera.position);
  return camera instanceof OrthographicCamera ? (spot) => addScaled(spot, forward, -STAND_OFF) : () => eye;
};

/** The shares of the view's height that panels take, at its top and its bottom. */
export interface Margins {
  readonly top: number;
  readonly bottom: number;
}

export function fitInPerspective(
  camera: PerspectiveCamera,
  points: readonly Vector[],
  rotation: Rotator,
  { top, bottom }: Margins,
) {
  const tangent = Math.tan(radians(camera.fov / 2));
  const spread = {
    across: tangent * camera.aspect * FILL,
    up: tangent * (1 - 2 * top),
    down: tangent * (1 - 2 * bottom),
  };
  return fitPerspective(points, axesOf(rotation), spread);
}

export function framePoints(
  { camera, controls }: CameraRig,
  points: readonly Vector[],
  rotation: Rotator,
  margins: Margins,
): void {
  if (camera instanceof OrthographicCamera) {
    const axes = axesOf(rotation);
    const { target, width, height } = fitOrthographic(points, axes);
    const pixelsPerCm =
      2 * Math.min((camera.right * FILL) / width, (camera.top * (1 - margins.top - margins.bottom)) / height);
    const middle = addScaled(target, axes.up, (camera.top * (margins.top - margins.bottom)) / pixelsPerCm);
    camera.zoom = pixelsPerCm / METRES_PER_CM;
    camera.position.copy(toScene(addScaled(middle, axes.forward, -STAND_OFF)));
    controls.target.copy(toScene(middle));
    camera.updateProjectionMatrix();
  } else {
    const { eye, target } = fitInPerspective(camera, points, rotation, margins);
    camera.position.copy(toScene(eye));
    controls.target.copy(toScene(target));
  }
  controls.update();
}
