import { type DirectionalLight, Quaternion, type Vector3 } from 'three';
import { heightSeenAt, type View } from './view';

/** The shadowed area grows in steps of this, and moves by whole texels, so that edges hold still as the camera moves. */
const GROWTH = 1.2;
/** m above and below the focus within which things cast shadows. */
const DEPTH = 60;

/** Spends the shadow map on what a view looks at. `toSun` has a length of 1. */
export function aimSun(sun: DirectionalLight, toSun: Vector3, { camera, frame, focus }: View): void {
  const wanted = 0.85 * heightSeenAt(camera, focus) * Math.max(1.3, frame.width / frame.height);
  const radius = GROWTH ** Math.ceil(Math.log(wanted) / Math.log(GROWTH));
  const texel = (2 * radius) / sun.shadow.mapSize.x;
  const depth = DEPTH + radius;

  const lens = sun.shadow.camera;
  Object.assign(lens, { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 2 * depth });
  lens.updateProjectionMatrix();
  lens.position.copy(toSun);
  lens.lookAt(0, 0, 0);
  const unturn = new Quaternion().copy(lens.quaternion).invert();
  const middle = focus.clone().applyQuaternion(unturn).divideScalar(texel).round().multiplyScalar(texel);
  sun.target.position.copy(middle.applyQuaternion(lens.quaternion));
  sun.position.copy(sun.target.position).addScaledVector(toSun, depth);
  sun.target.updateMatrixWorld();
  sun.shadow.bias = (-1.2 * texel) / (2 * depth);
  sun.shadow.normalBias = 1.5 * texel;
}
