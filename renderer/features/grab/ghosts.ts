import { create } from 'zustand';
import type { GrabInput } from '#core/kinds/grab/grab-setup';
import type { Ghost } from '#core/kinds/grab/scenario';
import { axesOf } from '#core/math/rotator';
import { scale, type Vector } from '#core/math/vector';
import type { Studied } from '../../analysis/use-study';
import { usePlayback } from '../../state/playback';
import type { Tint } from '../../ui/tint';
import { startingView } from './walker';

/** The saved drag at each of the scenario's other masses. One study feeds the scene, its labels and the charts. */
export const useGhosts = create<{ readonly studied: Studied<number, Ghost> | null; readonly inLanes: boolean }>(() => ({
  studied: null,
  inLanes: false,
}));

/** cm between lanes. */
const LANE_WIDTH = 70;

/** How far aside a ghost is drawn: nowhere, or in a lane of its own to the carrier's right. It still met the level where it was. */
export function useLanes(input: GrabInput): (index: number) => Vector {
  const inLanes = useGhosts((ghosts) => ghosts.inLanes);
  const { right } = axesOf([0, startingView(input).yaw, 0]);
  return (index) => scale(right, inLanes ? LANE_WIDTH * (index + 1) : 0);
}

const TINTS: readonly Tint[] = ['path', 'contact', 'outer', 'inner', 'kill', 'player'];

export const ghostTint = (index: number): Tint => TINTS[index % TINTS.length] ?? 'path';

export const useReplaying = (): boolean => usePlayback(({ time }) => time !== null);

/** The tick that the playhead is in. */
export function atPlayhead<Sample>(samples: readonly Sample[], tickRate: number): Sample | undefined {
  return samples[Math.min(samples.length - 1, Math.round((usePlayback.getState().time ?? 0) * tickRate))];
}
