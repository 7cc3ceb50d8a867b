import { isWhole } from '#core/analysis/preview-run';
import { wholeRun } from '#core/analysis/studies';
import { succeed } from '#core/base/result';
import type { Simulation } from '#core/kinds/kind';
import { onProjectClose, perProject, projectStore } from '../ui/project-scope';
import type { Follower } from '../workers/follower';
import { createFollower, type Following, NOT_STARTED } from '../workers/follower';
import { onBeat } from '../workers/pacing';
import { type Work, workOf } from '../workers/use-study';
import { workers } from '../workers/workers';
import { previewOf } from './derived';
import { useEditor } from './editor';

/** A follower of the shared workers that stops when the project closes. */
export const projectFollower = (onChange: (following: Following) => void): (() => Follower) =>
  perProject(() => {
    const follower = createFollower(workers, onChange);
    onProjectClose(follower.stop);
    return follower;
  });

const useFollowing = projectStore<Following>(() => NOT_STARTED);

const follower = projectFollower((following) => {
  useFollowing.setState(following);
  const { finished } = following;
  const { type, input } = finished?.tasks[0] ?? {};
  if (!finished || !type || !input || input === useEditor.getState().fullRun?.input) return;
  const { outcomes } = finished;
  useEditor.setState({
    fullRun: { type, input, run: outcomes.ok ? succeed(outcomes.value[0] as Simulation) : outcomes },
  });
});

/** While the preview is only coarse or lacks some figures, computes the whole run in the worker pool. */
export function completeCoarseRuns(): void {
  function catchUp(): void {
    const preview = previewOf(useEditor.getState());
    void preview?.scenario.document.type.prepare?.();
    if (preview && !isWhole(preview))
      follower().want([
        { type: preview.scenario.document.type.id, study: wholeRun.id, input: preview.input, part: null },
      ]);
    else follower().stop();
  }
  useEditor.subscribe(() => onBeat(catchUp));
}

export const useBackgroundWork = (): Work => workOf(useFollowing(), follower());
