import type { GrabInput } from '#core/kinds/grab/grab-setup';
import type { WeightRun } from '#core/kinds/grab/scenario';
import { axesOf } from '#core/math/rotator';
import { scale, type Vector } from '#core/math/vector';
import { usePlayback } from '../../state/playback';
import { projectStore } from '../../ui/project-scope';
import type { Tint } from '../../ui/tint';
import type { Studied } from '../../workers/use-study';
import { startingView } from './walker';

/** The saved drag at each of the scenario's other masses. One study feeds the scene, its labels and the charts. */
export const useTestWeights = projectStore<{
  readonly studied: Studied<number, WeightRun> | null;
  readonly inLanes: boolean;
}>(() => ({
  studied: null,
  inLanes: false,
}));

/** cm between lanes. */
const LANE_WIDTH = 70;

/** How far aside a test weight is drawn: nowhere, or in a lane of its own to the carrier's right. It still met the level where it was. */
export function useLanes(input: GrabInput): (index: number) => Vector {
  const inLanes = useTestWeights((weights) => weights.inLanes);
  const { right } = axesOf([0, startingView(input).yaw, 0]);
  return (index) => scale(right, inLanes ? LANE_WIDTH * (index + 1) : 0);
}

const TINTS: readonly Tint[] = ['path', 'contact', 'outer', 'inner', 'kill', 'player'];

export const weightTint = (index: number): Tint => TINTS[index % TINTS.length] ?? 'path';

export const useReplaying = (): boolean => usePlayback(({ time }) => time !== null);

/** The tick that the playhead is in. */
export function atPlayhead<Sample>(samples: readonly Sample[], tickRate: number): Sample | undefined {
  return samples[Math.min(samples.length - 1, Math.round((usePlayback.getState().time ?? 0) * tickRate))];
}
