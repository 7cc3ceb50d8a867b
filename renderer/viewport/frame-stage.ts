import { PerspectiveCamera } from 'three';
import type { Rotator } from '#core/math/rotator';
import { distance, type Vector } from '#core/math/vector';
import type { Feature } from '../features/feature';
import { featureOf } from '../features/features';
import { countHidden } from '../scene/sight';
import type { Preview } from '../state/derived';
import type { CameraMode } from '../state/view';
import { type CameraRig, fitInPerspective, framePoints, type Margins } from './cameras';
import { sideThatSees } from './framing';

/** Degrees from the action's heading that the orbit camera looks along, so that the action runs from left to right. */
export const openingYaw = ({ orbitYaw = 0 }: Feature): number => orbitYaw - 76;

/** px. The toolbar, with room to spare; and room for a label under the readout. */
const BOTTOM = 50;
const UNDER_PANELS = 10;
const MOST_COVERED = 0.3;

function marginsIn(surface: HTMLElement): Margins {
  const { top, height } = surface.getBoundingClientRect();
  const panels = surface.parentElement?.querySelector('.readout-row')?.getBoundingClientRect().bottom ?? top;
  const shareOf = (pixels: number): number => Math.min(MOST_COVERED, pixels / height);
  return { top: shareOf(panels - top + UNDER_PANELS), bottom: shareOf(BOTTOM) };
}

/** Fills the part of the picture that no panel covers with some points, from a side that can see the action. */
export function frameStage(
  rig: CameraRig,
  mode: CameraMode,
  preview: Preview,
  points: readonly Vector[],
  surface: HTMLElement,
): void {
  const feature = featureOf(preview);
  const { yaw } = feature.viewpoint(preview);
  const margins = marginsIn(surface);
  const { camera } = rig;

  function rotation(): Rotator {
    if (!(camera instanceof PerspectiveCamera)) return mode === 'top' ? [-90, -90, 0] : [0, yaw - 90, 0];
    const sights = feature.sights?.(preview) ?? [];
    const [down, round] = feature.orbitShift?.(preview) ?? [0, 0];
    return sideThatSees([feature.orbitPitch + down, yaw + openingYaw(feature) + round, 0], (side) => {
      const { eye, target } = fitInPerspective(camera, points, side, margins);
      const hidden = countHidden(preview.input.level, sights, () => eye) / Math.max(1, sights.length);
      return { hidden, distance: distance(eye, target) };
    });
  }
  framePoints(rig, points, rotation(), margins);
}
