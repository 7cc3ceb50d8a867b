import { z } from 'zod';
import type { Preview } from '../state/derived';
import { recall, remember } from '../state/remembered';
import type { CameraMode } from '../state/view';
import type { CameraRig } from './cameras';

const point = z.tuple([z.number(), z.number(), z.number()]);
const schema = z.object({ stage: z.string(), position: point, target: point, zoom: z.number().positive() });

/** By name, since an id does not outlive the page. */
const stageName = ({ scenario, trying }: Preview): string =>
  JSON.stringify([scenario.document.name, trying.level?.document.name]);

export function rememberCamera({ camera, controls }: CameraRig, mode: CameraMode, preview: Preview): void {
  const pose = {
    stage: stageName(preview),
    position: camera.position.toArray(),
    target: controls.target.toArray(),
    zoom: camera.zoom,
  };
  remember(`camera.${mode}`, () => pose);
}

/** A camera that only frames the action is framed again at the next launch, since the window may differ. */
export const forgetCamera = (mode: CameraMode): void => remember(`camera.${mode}`, () => null);

/** False if it was not left on this stage. */
export function restoreCamera({ camera, controls }: CameraRig, mode: CameraMode, preview: Preview): boolean {
  const pose = recall(`camera.${mode}`, schema);
  if (pose?.stage !== stageName(preview)) return false;
  camera.position.fromArray(pose.position);
  camera.zoom = pose.zoom;
  camera.updateProjectionMatrix();
  controls.target.fromArray(pose.target);
  controls.update();
  return true;
}
