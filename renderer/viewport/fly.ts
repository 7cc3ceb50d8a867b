import { Spherical, Vector3 } from 'three';
import { clamp } from '#core/math/scalar';
import { everyFrame } from '../ui/frames';
import { pressOn, trackPointer } from '../ui/pointer';
import type { CameraRig } from './cameras';

/** Radians for each pixel of mouse travel. */
const LOOK_RATE = 0.003;
/** m/s */
const SPEED = 10;
const SHIFT_FACTOR = 3;

/** By key position, so that it suits any layout: along the camera's right, the world's up and the camera's back. */
const KEYS: Readonly<Record<string, readonly [right: number, up: number, back: number]>> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};

/** As in Unreal: while the right button is held, the mouse looks around and W, A, S, D, Q and E fly. */
export function fly({ camera, controls }: CameraRig, press: PointerEvent, surface: Element): void {
  const held = new Set<string>();
  const flying = new AbortController();
  let fast = false;
  let last = press;

  function onKey(event: KeyboardEvent): void {
    fast = event.shiftKey;
    if (!(event.code in KEYS)) return;
    event.preventDefault();
    if (event.type === 'keydown') held.add(event.code);
    else held.delete(event.code);
  }

  function glide(seconds: number): void {
    const distance = seconds * SPEED * (fast ? SHIFT_FACTOR : 1);
    for (const code of held) {
      const [right, up, back] = KEYS[code] ?? [0, 0, 0];
      const move = new Vector3(right, 0, back).applyQuaternion(camera.quaternion).add(new Vector3(0, up, 0));
      camera.position.addScaledVector(move, distance);
      controls.target.addScaledVector(move, distance);
      controls.update();
    }
  }

  function look(event: PointerEvent): void {
    const gaze = new Spherical().setFromVector3(controls.target.clone().sub(camera.position));
    gaze.theta -= (event.clientX - last.clientX) * LOOK_RATE;
    gaze.phi = clamp(gaze.phi + (event.clientY - last.clientY) * LOOK_RATE, 0.02, Math.PI - 0.02);
    last = event;
    controls.target.setFromSpherical(gaze).add(camera.position);
    controls.update();
  }

  const options = { signal: flying.signal, capture: true };
  window.addEventListener('keydown', onKey, options);
  window.addEventListener('keyup', onKey, options);
  window.addEventListener('blur', () => held.clear(), options);
  trackPointer(pressOn(surface, press), look, () => flying.abort());
  everyFrame(flying.signal, glide);
}
