import { MOUSE, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { axesOf, type Rotator } from '#core/math/rotator';
import { degrees } from '#core/math/scalar';
import { addScaled, type Vector } from '#core/math/vector';
import type { Viewpoint } from '../features/feature';
import { directionToScene, METRES_PER_CM, toScene } from '../scene/coordinates';
import type { CameraMode } from '../state/view';
import type { Size } from '../ui/use-size';
import { fitOrthographic, fitPerspective } from './framing';

/** Degrees, from top to bottom. */
const ORBIT_FIELD_OF_VIEW = 26;
/** The share of the view's width and height that framing fills. The rest is for labels and tools. */
const FILL = [0.88, 0.68] as const;
/** cm. An orthographic camera stands this far back, outside any level. */
const STAND_OFF = 50_000;

export interface Rig {
  readonly camera: PerspectiveCamera | OrthographicCamera;
  readonly controls: OrbitControls;
}

export function createRig(mode: CameraMode): Rig {
  const flat = mode === 'top' || mode === 'side';
  const camera = flat
    ? new OrthographicCamera(0, 0, 0, 0, 0, 1000)
    : new PerspectiveCamera(ORBIT_FIELD_OF_VIEW, 1, 0.1, 3000);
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

export function resizeCamera({ camera }: Rig, mode: CameraMode, { width, height }: Size): void {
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

export function lookFrom({ camera }: Rig, { eye, pitch, yaw }: Viewpoint): void {
  const { forward, up } = axesOf([pitch, yaw, 0]);
  camera.position.copy(toScene(eye));
  camera.up.copy(directionToScene(up));
  camera.lookAt(new Vector3().addVectors(camera.position, directionToScene(forward)));
}

/** Where the action heads, and how steeply the orbit camera looks down on it. */
type Gaze = Omit<Viewpoint, 'eye'>;

/** How each view looks at the action: always so that it runs from left to right. */
function rotationFor(mode: CameraMode, { pitch, yaw }: Gaze): Rotator {
  if (mode === 'top') return [-90, -90, 0];
  return mode === 'side' ? [0, yaw - 90, 0] : [pitch, yaw - 76, 0];
}

export function framePoints({ camera, controls }: Rig, mode: CameraMode, points: readonly Vector[], gaze: Gaze): void {
  const axes = axesOf(rotationFor(mode, gaze));
  if (camera instanceof OrthographicCamera) {
    const { target, width, height } = fitOrthographic(points, axes);
    camera.zoom = (2 * Math.min((camera.right * FILL[0]) / width, (camera.top * FILL[1]) / height)) / METRES_PER_CM;
    camera.position.copy(toScene(addScaled(target, axes.forward, -STAND_OFF)));
    controls.target.copy(toScene(target));
    camera.updateProjectionMatrix();
  } else {
    const tangent = Math.tan((camera.fov * Math.PI) / 360);
    const { eye, target } = fitPerspective(points, axes, [tangent * camera.aspect * FILL[0], tangent * FILL[1]]);
    camera.position.copy(toScene(eye));
    controls.target.copy(toScene(target));
  }
  controls.update();
}
