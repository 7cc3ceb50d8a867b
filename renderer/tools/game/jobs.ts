import { fail, type Result, succeed } from '#core/base/result';
import type { GameProgress } from '#core/protocol/host';
import { host } from '../../state/backend';
import { openFolder } from '../../state/editor';
import { projectSignal } from '../../ui/project-scope';

/** ms between two questions about a job's progress. */
const INTERVAL = 200;

export interface JobWatch {
  readonly signal?: AbortSignal;
  onProgress?(progress: GameProgress): void;
}

/** Has the host read the game. Null once the job is cancelled, or its project has closed. */
export async function runJob<Value>(
  start: (named: { project: string; job: string }) => Promise<Result<Value | null>>,
  { signal, onProgress }: JobWatch = {},
): Promise<Result<Value> | null> {
  const named = { project: openFolder(), job: crypto.randomUUID() };
  const cancelled = AbortSignal.any([projectSignal(), ...(signal ? [signal] : [])]);
  let isOver = false;
  const cancel = (): void => void host('cancelGameJob', named);
  // A cancel may overtake the request that it is for, so it is repeated.
  const timer = setInterval(async () => {
    if (cancelled.aborted) return cancel();
    const progress = onProgress && (await host('gameProgress', named));
    if (progress?.ok && progress.value && !isOver && !cancelled.aborted) onProgress?.(progress.value);
  }, INTERVAL);
  cancelled.addEventListener('abort', cancel);
  const result = await start(named);
  isOver = true;
  clearInterval(timer);
  cancelled.removeEventListener('abort', cancel);
  if (cancelled.aborted) return null;
  if (!result.ok) return result;
  return result.value === null ? fail('The reading was cancelled.') : succeed(result.value);
}
