import type { Task } from '#core/analysis/studies';
import { sameData } from '#core/base/json';
import type { Result } from '#core/base/result';
import { useDrag } from '../ui/drag';
import type { Pool } from './pool';

/** ms that an outdated job is left to finish. In a drag the next would soon be outdated too, and none would ever arrive. */
const PATIENCE = { atRest: 300, inDrag: 2000 };

/** ms that news of progress waits for more. Each report redraws a chart, and a quick job needs none. */
const PROGRESS_DELAY = 200;

export interface Following {
  /** The last job that ran to its end. */
  readonly finished: { readonly tasks: readonly Task[]; readonly outcomes: Result<unknown[]> } | null;
  /** From 0 to 1 while it works, or what else became of the job that is wanted. */
  readonly progress: number | 'done' | 'cancelled';
  /** What has come of the job that is wanted, while that is not all of it. */
  readonly soFar: readonly unknown[];
}

export const NOT_STARTED: Following = { finished: null, progress: 0, soFar: [] };

export interface Follower {
  /** Asking again for what is already wanted changes nothing. */
  want(tasks: readonly Task[]): void;
  cancel(): void;
  resume(): void;
  /** Ends all work, and forgets what was wanted. */
  stop(): void;
}

/** Keeps one result up with changing input. Of the requests that arrive during a job, only the last is run. */
export function createFollower(pool: Pool, onChange: (following: Following) => void): Follower {
  let state = NOT_STARTED;
  let wanted: readonly Task[] | null = null;
  let abandon: (() => void) | null = null;
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let nextReport: typeof deadline;

  function report(change: Partial<Following>): void {
    state = { ...state, ...change };
    onChange(state);
  }

  function halt(): void {
    clearTimeout(deadline);
    clearTimeout(nextReport);
    abandon?.();
    [abandon, deadline, nextReport] = [null, undefined, undefined];
  }

  function start(): void {
    const tasks = wanted;
    halt();
    if (!tasks) return;
    report({ progress: 0, soFar: NOT_STARTED.soFar });
    let latest: Partial<Following> = {};
    function reportProgress(): void {
      nextReport = undefined;
      if (tasks === wanted) report(latest);
    }
    abandon = pool.start(tasks, {
      onProgress(progress, soFar) {
        latest = { progress, soFar };
        nextReport ??= setTimeout(reportProgress, PROGRESS_DELAY);
      },
      onFinished(outcomes) {
        halt();
        report({ finished: { tasks, outcomes }, progress: tasks === wanted ? 'done' : 0, soFar: NOT_STARTED.soFar });
        if (tasks !== wanted) start();
      },
    });
  }

  return {
    want(tasks) {
      if (sameData(tasks, wanted)) return;
      wanted = tasks;
      if (!abandon) return start();
      deadline ??= setTimeout(start, useDrag.getState().drag ? PATIENCE.inDrag : PATIENCE.atRest);
      if (state.soFar.length > 0) report({ soFar: NOT_STARTED.soFar });
    },
    cancel() {
      halt();
      report({ progress: 'cancelled' });
    },
    resume: start,
    stop() {
      halt();
      wanted = null;
    },
  };
}
