import { useLayoutEffect } from 'react';
import { useDrag } from '../ui/drag';
import { perProject } from '../ui/project-scope';
import { useSteady } from '../ui/use-steady';

// Sending a job to a worker and drawing its result cost the page as much as a step of a drag. So during a drag, jobs
// are sent together on a beat. Whatever waits for one must look out of date meanwhile.

/** A beat comes at a drag's first step, then after so many more, at its end, and whenever the hand rests. */
export const BEAT_STEPS = 20;

/** The hand rests once a step is this old. Frames are counted too, since on a slow display every step is a long pause. */
const REST = { ms: 120, frames: 10 };

const pacing = perProject(() => {
  useDrag.subscribe(({ drag }) => drag ?? beat());
  return { waiting: new Set<() => void>(), beatAt: -Infinity, restingAt: 0 };
});

function beat(): void {
  const due = [...pacing().waiting];
  pacing().waiting.clear();
  Object.assign(pacing(), { beatAt: useDrag.getState().drag?.steps ?? -Infinity, restingAt: 0 });
  for (const send of due) send();
}

/** It gives up as soon as the drag takes another step. */
function beatAfter(frames: number, step: number): void {
  if (pacing().restingAt !== step) return;
  if (frames === 0) beat();
  else requestAnimationFrame(() => beatAfter(frames - 1, step));
}

/** Calls `send` now, or during a drag at the next beat, however often it is asked for until then. */
export function onBeat(send: () => void): void {
  const [step, kept] = [useDrag.getState().drag?.steps, pacing()];
  if (step !== undefined && step - kept.beatAt >= BEAT_STEPS) {
    Object.assign(kept, { beatAt: step, restingAt: step });
    // Most of what waits asks again as this step is rendered, and with newer input.
    beatAfter(1, step);
  }
  if (step === undefined || step === kept.beatAt) {
    kept.waiting.delete(send);
    send();
    return;
  }
  kept.waiting.add(send);
  if (kept.restingAt === step) return;
  kept.restingAt = step;
  setTimeout(beatAfter, REST.ms, REST.frames, step);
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
