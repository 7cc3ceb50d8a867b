import { axesOf, yawOf } from '#core/math/rotator';
import { addScaled, ZERO } from '#core/math/vector';
import { featureOf } from '../../features/features';
import { currentLens } from '../../scene/anchors';
import type { Ray } from '../../scene/lens';
import { shownRoof } from '../../scene/look/cut';
import { previewOf } from '../../state/derived';
import { useEditor } from '../../state/editor';
import type { Outlook } from './stamping';

/** cm. With no picture to look at, a stamp lands this far ahead of the player. */
const AHEAD = 800;

/** The designer's view along a ray through the pointer, or else through the middle of the picture. */
export function currentOutlook(pointed?: Ray): Outlook {
  const preview = previewOf(useEditor.getState());
  const { eye, yaw } = preview ? featureOf(preview).viewpoint(preview) : { eye: ZERO, yaw: 0 };
  const action = addScaled(eye, axesOf([0, yaw, 0]).forward, AHEAD);
  const [lens, canvas] = [currentLens(), document.querySelector('.surface canvas')];
  if (!lens || !canvas) return { sight: { from: action, direction: [0, 0, -1] }, isPointed: false, yaw, action };
  return {
    sight: { ...(pointed ?? lens.ray({ x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 })), roof: shownRoof() },
    isPointed: pointed !== undefined,
    // By its right, since a camera that looks straight down has no heading.
    yaw: yawOf(lens.axes.right) - 90,
    action,
  };
}
