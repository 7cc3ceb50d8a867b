import { isWhole } from '#core/analysis/preview-run';
import { type Task, taskOf, wholeRun } from '#core/analysis/studies';
import { type Result, succeed } from '#core/base/result';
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
const projectFollower = (onChange: (following: Following) => void): (() => Follower) =>
  perProject(() => {
    const follower = createFollower(workers, onChange);
    onProjectClose(follower.stop);
    return follower;
  });

/**
 * Works through many tasks, whose studies give a `Result`, a batch at a time so that results keep coming in. `nextBatch`
 * is asked again after each, until it is empty. The function that this returns asks it at once.
 */
export function inBatches<Batched extends Task, Value>(
  nextBatch: () => readonly Batched[],
  keep: (results: (readonly [Batched, Result<Value>])[]) => void,
): () => void {
  let kept: Following['finished'] = null;
  const follower = projectFollower(({ finished }) => {
    if (!finished || finished === kept) return;
    kept = finished;
    const { tasks, outcomes } = finished;
    // The casts are the worker's boundary: these are the tasks of `nextBatch`, and their outcomes.
    keep(
      tasks.map((task, index) => [task as Batched, outcomes.ok ? (outcomes.value[index] as Result<Value>) : outcomes]),
    );
    runNext();
  });
  function runNext(): void {
    const tasks = nextBatch();
    if (tasks.length > 0) follower().want(tasks);
    else follower().stop();
  }
  return runNext;
}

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
    if (preview && !isWhole(preview)) follower().want([taskOf(wholeRun, preview, null)]);
    else follower().stop();
  }
  useEditor.subscribe(() => onBeat(catchUp));
}

export const useBackgroundWork = (): Work => workOf(useFollowing(), follower());
