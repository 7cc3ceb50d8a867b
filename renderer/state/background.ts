import { create } from 'zustand';
import { wholeRun } from '#core/analysis/studies';
import type { Simulation } from '#core/kinds/kind';
import { createFollower, type Following, NOT_STARTED } from '../analysis/follower';
import { failureOf, type Work } from '../analysis/use-study';
import { workers } from '../analysis/workers';
import { previewOf } from './derived';
import { useEditor } from './editor';

const useFollowing = create<Following>(() => NOT_STARTED);

const follower = createFollower(workers, (following) => {
  useFollowing.setState(following);
  const { finished } = following;
  const input = finished?.tasks[0]?.input;
  if (input && finished.outcomes.ok && input !== useEditor.getState().fullRun?.input) {
    useEditor.setState({ fullRun: { input, run: finished.outcomes.value[0] as Simulation } });
  }
});

/** While the preview is only a draft, computes the whole run in the worker pool. */
export function completeDrafts(): void {
  useEditor.subscribe((state) => {
    const preview = previewOf(state);
    void preview?.scenario.document.type.prepare?.();
    if (preview?.isDraft)
      follower.want([
        { type: preview.scenario.document.type.id, study: wholeRun.id, input: preview.input, part: null },
      ]);
    else follower.stop();
  });
}

export function useBackgroundWork(): Work {
  const following = useFollowing();
  return {
    progress: following.progress,
    failure: failureOf(following),
    cancel: follower.cancel,
    resume: follower.resume,
  };
}
