import { useLayoutEffect } from 'react';
import { useDrag } from '../ui/drag';
import { perProject } from '../ui/project-scope';
import { useSteady } from '../ui/use-steady';

// Sending a job to a worker and drawing its result cost the page as much as a step of a drag. So during a drag, jobs
// are sent together on a beat. Whatever waits for one must look out of date meanwhile.

/** A beat comes at a drag's first step, then after so many more, at its end, and whenever the hand rests. */
export const BEAT_STEPS = 20;

/** The hand rests once no step has come for this long. Frames are counted too, since on a slow display every step is a long pause. */
const REST = { ms: 100, frames: 10 };

const stepNow = (): number | undefined => useDrag.getState().drag?.steps;

const pacing = perProject(() => {
  useDrag.subscribe(({ drag }) => drag ?? beat());
  return { waiting: new Set<() => void>(), beatAt: -Infinity, isWatching: false };
});

function beat(): void {
  const due = [...pacing().waiting];
  pacing().waiting.clear();
  pacing().beatAt = stepNow() ?? -Infinity;
  for (const send of due) send();
}

/** Looks at the drag now and then, for as long as anything waits. A timer for each step would be dearer. */
function watchForRest(): void {
  const [step, kept] = [stepNow(), pacing()];
  function look(frames: number): void {
    if (stepNow() !== step) watchForRest();
    else if (frames > 0) requestAnimationFrame(() => look(frames - 1));
    else {
      kept.isWatching = false;
      beat();
    }
  }
  kept.isWatching = kept.waiting.size > 0;
  if (kept.isWatching) setTimeout(look, REST.ms, REST.frames);
}

/** Calls `send` now, or during a drag at the next beat, however often it is asked for until then. */
export function onBeat(send: () => void): void {
  const [step, kept] = [stepNow(), pacing()];
  if (step !== undefined && step - kept.beatAt >= BEAT_STEPS) {
    kept.beatAt = step;
    // Most of what waits asks again as this step is rendered, and with newer input.
    requestAnimationFrame(() => stepNow() === step && beat());
  }
  if (step === undefined || step === kept.beatAt) {
    kept.waiting.delete(send);
    send();
    return;
  }
  kept.waiting.add(send);
  if (!kept.isWatching) watchForRest();
}

/** Calls the latest `send` on the beat after each render, and `stop` when the component goes. */
export function useOnBeat(send: () => void, stop: () => void): void {
  const [sendLatest, stopLatest] = [useSteady(send), useSteady(stop)];
  useLayoutEffect(() => onBeat(sendLatest));
  useLayoutEffect(
    () => () => {
      pacing().waiting.delete(sendLatest);
      stopLatest();
    },
    [sendLatest, stopLatest],
  );
}
