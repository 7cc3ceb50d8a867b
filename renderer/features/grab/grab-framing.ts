import { max, min } from 'd3-array';
import { atMost } from '#core/base/at-most';
import { memoize } from '#core/base/memoize';
import { boxCorners } from '#core/collision/shapes';
import { bodiesOf, heldIndex, partsOf } from '#core/kinds/grab/bodies';
import type { Grabbable } from '#core/kinds/grab/grabbable';
import { firstSample } from '#core/kinds/grab/rig';
import { startingView } from '#core/kinds/grab/taking';
import { centerFromEye, feetAndHead, groundBelow } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { type Pose, place } from '#core/math/quaternion';
import { pitchOf, yawOf } from '#core/math/rotator';
import { add, scale, subtract, type Vector, ZERO } from '#core/math/vector';
import type { Sight } from '../../scene/sight';
import { usePlayback } from '../../state/playback';
import { useSettings } from '../../state/view';
import type { Viewpoint } from '../feature';
import { type GrabPreview, liveSample } from './live';
import { atPlayhead, isSideBySide, laneOf } from './test-weights';

/** The corners of an object's parts and their middle, in its own frame. */
export const outlineOf = memoize((grabbable: Grabbable): { corners: Vector[]; middle: Vector } => {
  const corners = partsOf(grabbable).flatMap(({ Offset, Size }) =>
    boxCorners({ center: Offset, size: Size, rotation: ZERO }),
  );
  return { corners, middle: scale(corners.reduce(add), 1 / corners.length) };
});

/** An object's middle, and how many cm it reaches below that. */
export function hangOf(grabbable: Grabbable, pose: Pose): { middle: Vector; depth: number } {
  const outline = outlineOf(grabbable);
  const middle = place(pose, outline.middle);
  return { middle, depth: middle[2] - (min(outline.corners, (corner) => place(pose, corner)[2]) ?? middle[2]) };
}

const cornersAt = (grabbable: Grabbable, pose: Pose): Vector[] =>
  outlineOf(grabbable).corners.map((corner) => place(pose, corner));

/** The objects, the carrier and the saved drag. Side by side, it is only the drag in every lane. */
export function grabFraming({ input }: GrabPreview, subject: 'action' | 'outcome'): Vector[] {
  const { setup } = input;
  const { bodies } = subject === 'outcome' ? liveSample(input) : firstSample(input);
  const objects = bodiesOf(input).map(({ grabbable, home }, index) => cornersAt(grabbable, bodies[index] ?? home));
  const held = objects[heldIndex(input)] ?? [];
  if (subject === 'outcome') return held;
  const aims = setup.path.map(([, ...aim]) => aim);
  // What is dropped, or cannot be lifted, ends on the ground.
  const below = aims.slice(-1).map((aim): Vector => [aim[0], aim[1], groundBelow(worldOf(input.level), aim) ?? aim[2]]);
  const drag = [...held, ...aims, ...below];
  if (setup.ladder) {
    const lift = (max(aims, (aim) => aim[2]) ?? 0) - (aims[0]?.[2] ?? 0);
    return [...objects.flat(), ...objects.flat().map((corner) => add(corner, [0, 0, lift]))];
  }
  const lanes = isSideBySide() && setup.ghosts.length > 0 ? [laneOf(input, setup.ghosts.length - 1)] : [];
  if (lanes.length > 0) return [...drag, ...lanes.flatMap((lane) => drag.map((point) => add(point, lane)))];
  return [...objects.flat(), ...feetAndHead(centerFromEye(setup.eye)), ...drag];
}

/** cm */
const AROUND = 120;
const MOST_SIGHTS = 8;

/** Each object where it starts, and the saved drag. */
export function grabSights({ input }: GrabPreview): Sight[] {
  const objects = bodiesOf(input)
    .slice(0, MOST_SIGHTS)
    .map(({ grabbable, home }) => hangOf(grabbable, home).middle);
  const drag = atMost(MOST_SIGHTS, input.setup.path).map(([, ...aim]) => aim);
  return [...objects, ...drag].map((spot) => ({ spot, radius: AROUND }));
}

/** In a replay, the eyes walk as they did and follow the aim. The other cameras frame the scene from where the carrier starts. */
export function grabViewpoint({ input, run }: GrabPreview): Viewpoint {
  if (useSettings.getState().camera !== 'firstPerson') return startingView(input);
  const sample = usePlayback.getState().time === null ? undefined : atPlayhead(run.trace.samples, input.setup.tickRate);
  if (!sample) return startingView(input);
  const gaze = subtract(sample.aim, sample.eye);
  return { eye: sample.eye, pitch: pitchOf(gaze), yaw: yawOf(gaze) };
}
