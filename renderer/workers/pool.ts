import type { Task } from '#core/analysis/studies';
import { fail, messageOf, type Result, succeed } from '#core/base/result';

export interface PoolWorker {
  run(task: Task): Promise<unknown>;
  /** At once, even in mid-task. That task then never settles. */
  stop(): void;
}

export interface JobEvents {
  /** From 0 to 1, with the outcomes so far in the order of their tasks. */
  onProgress(done: number, outcomes: readonly unknown[]): void;
  /** The outcomes are in the order of the tasks, whichever worker ran each. It is not called after a cancel. */
  onFinished(outcomes: Result<unknown[]>): void;
}

export interface Pool {
  /** Returns a function that cancels the job. */
  start(tasks: readonly Task[], events: JobEvents): () => void;
}

interface PoolJob extends JobEvents {
  readonly waiting: [number, Task][];
  readonly outcomes: unknown[];
  readonly size: number;
  done: number;
}

/** Workers are started as they are needed. Jobs take turns task by task, so a long one does not hold up a short one. */
export function createPool(startWorker: () => PoolWorker, size: number): Pool {
  const idle: PoolWorker[] = [];
  const busy = new Map<PoolWorker, PoolJob>();
  let turns: PoolJob[] = [];

  function dispatch(): void {
    for (let job = turns[0]; job && busy.size < size; job = turns[0]) {
      const next = job.waiting.shift();
      turns = job.waiting.length > 0 ? [...turns.slice(1), job] : turns.slice(1);
      if (next) void work(idle.pop() ?? startWorker(), job, ...next);
    }
  }

  async function work(worker: PoolWorker, job: PoolJob, index: number, task: Task): Promise<void> {
    busy.set(worker, job);
    const outcome = await worker.run(task).then(succeed, (problem) => fail(messageOf(problem)));
    if (busy.get(worker) !== job) return;
    if (!outcome.ok) {
      cancel(job);
      job.onFinished(outcome);
      return;
    }
    busy.delete(worker);
    idle.push(worker);
    job.outcomes[index] = outcome.value;
    job.done++;
    if (job.done === job.size) job.onFinished(succeed(job.outcomes));
    else job.onProgress(job.done / job.size, Object.values(job.outcomes));
    dispatch();
  }

  function cancel(job: PoolJob): void {
    turns = turns.filter((other) => other !== job);
    for (const [worker, owner] of busy) {
      if (owner !== job) continue;
      worker.stop();
      busy.delete(worker);
    }
    dispatch();
  }

  return {
    start(tasks, events) {
      // Not at once: the caller must first have its means to cancel.
      if (tasks.length === 0) queueMicrotask(() => events.onFinished(succeed([])));
      const job: PoolJob = { ...events, waiting: [...tasks.entries()], outcomes: [], size: tasks.length, done: 0 };
      turns.unshift(job);
      dispatch();
      return () => cancel(job);
    },
  };
}
