import { create } from 'zustand';
import type { Ghost } from '#core/kinds/grab/scenario';
import type { Studied } from '../../analysis/use-study';
import { usePlayback } from '../../state/playback';
import type { Tint } from '../../ui/tint';

/** The saved drag at each of the scenario's other masses. One study feeds the scene, its labels and the charts. */
export const useGhosts = create<{ readonly studied: Studied<number, Ghost> | null }>(() => ({ studied: null }));

const TINTS: readonly Tint[] = ['path', 'contact', 'outer', 'inner', 'kill', 'player'];

export const ghostTint = (index: number): Tint => TINTS[index % TINTS.length] ?? 'path';

export const useReplaying = (): boolean => usePlayback(({ time }) => time !== null);

/** The tick that the playhead is in. */
export function atPlayhead<Sample>(samples: readonly Sample[], tickRate: number): Sample | undefined {
  return samples[Math.min(samples.length - 1, Math.round((usePlayback.getState().time ?? 0) * tickRate))];
}
