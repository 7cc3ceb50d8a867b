import type { GrabInput } from '#core/kinds/grab/grab-setup';
import type { WeightRun } from '#core/kinds/grab/scenario';
import { startingView } from '#core/kinds/grab/taking';
import type { Pose } from '#core/math/quaternion';
import { axesOf } from '#core/math/rotator';
import { scale, type Vector, ZERO } from '#core/math/vector';
import { usePlayback } from '../../state/playback';
import { projectStore } from '../../ui/project-scope';
import type { Tint } from '../../ui/tint';
import type { Studied } from '../../workers/use-study';

/** The saved drag at each of the scenario's other masses. One study feeds the scene, its labels and the charts. */
export const useTestWeights = projectStore<{
  readonly studied: Studied<number, WeightRun> | null;
  /** In a weight ladder, the saved drag on each object. */
  readonly ladder: Studied<number, WeightRun> | null;
  readonly inLanes: boolean;
}>(() => ({
  studied: null,
  ladder: null,
  inLanes: false,
}));

/** cm between lanes. */
const LANE_WIDTH = 70;

/** How far aside a test weight's lane is, to the carrier's right. It still met the level where it was. */
export const laneOf = (input: GrabInput, index: number): Vector =>
  scale(axesOf([0, startingView(input).yaw, 0]).right, LANE_WIDTH * (index + 1));

/** Where each test weight is drawn: with the object itself, or in its lane. */
export function useLanes(input: GrabInput): (index: number) => Vector {
  const inLanes = useTestWeights((weights) => weights.inLanes);
  return (index) => (inLanes ? laneOf(input, index) : ZERO);
}

const TINTS: readonly Tint[] = ['path', 'contact', 'outer', 'inner', 'kill', 'player'];

export const weightTint = (index: number): Tint => TINTS[index % TINTS.length] ?? 'path';

export const useReplaying = (): boolean => usePlayback(({ time }) => time !== null);

/** The tick that the playhead is in. */
export function atPlayhead<Sample>(samples: readonly Sample[], tickRate: number): Sample | undefined {
  return samples[Math.min(samples.length - 1, Math.round((usePlayback.getState().time ?? 0) * tickRate))];
}

/** In the replay of a weight ladder, each object makes the saved drag by itself. Undefined for any other. */
export function ladderPose({ setup }: GrabInput, body: number): Pose | undefined {
  const samples = setup.ladder ? useTestWeights.getState().ladder?.results[body]?.outcome.samples : undefined;
  return samples && usePlayback.getState().time !== null ? atPlayhead(samples, setup.tickRate) : undefined;
}

/** Lanes are there only in a replay. */
export const isSideBySide = (): boolean => useTestWeights.getState().inLanes && usePlayback.getState().time !== null;
