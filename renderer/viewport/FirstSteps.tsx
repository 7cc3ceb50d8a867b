import { X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { type FirstStep, firstStepOn } from '#core/analysis/first-step';
import { entriesOn, subjectOf } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { featureOf } from '../features/features';
import { runCommand, shortcutOf } from '../state/commands';
import { previewOf } from '../state/derived';
import { useEditor, useOutline } from '../state/editor';
import { playFrom, usePlayback } from '../state/playback';
import { inspectedId, reveal } from '../state/selection';
import { useSettings } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { useAnswer } from '../ui/use-answer';

/** ms at the outcome, between one playing and the next. */
const PAUSE = 900;

/** Plays again and again, until the user does anything. The run that is then under way goes on to its end. */
function playUntilTouched(): () => void {
  const listening = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const playIn = (delay: number): void => {
    timer = setTimeout(() => playFrom(usePlayback.getState().span.start), delay);
  };
  const unsubscribe = usePlayback.subscribe((now, before) => before.playing && !now.playing && playIn(PAUSE));
  function stop(): void {
    clearTimeout(timer);
    unsubscribe();
    listening.abort();
  }
  for (const type of ['pointerdown', 'keydown', 'drop'])
    window.addEventListener(type, stop, { capture: true, signal: listening.signal });
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches) playIn(0);
  return stop;
}

/** It runs the simulation several times, so it is looked for only when other documents come on stage. */
function useFirstStep(isWanted: boolean): FirstStep | undefined {
  const staged = useOutline((state) => {
    const preview = previewOf(state);
    return preview ? [subjectOf(preview), ...entriesOn(preview)].map((entry) => entry?.id).join() : '';
  });
  return useAnswer(
    async (outdated) => {
      if (!isWanted || !staged) return undefined;
      // Whoever runs the scenario reports an engine that does not load.
      await Promise.allSettled([previewOf(useEditor.getState())?.scenario.document.type.prepare?.()]);
      const preview = previewOf(useEditor.getState());
      if (!preview || outdated.aborted) return undefined;
      const shown = featureOf(preview).readout.map(({ metric }) => metric);
      return firstStepOn(preview, shown);
    },
    [staged, isWanted],
  );
}

function whereIs({ place, owner, field }: FirstStep, inspected: FileId | null): string {
  if (place.id !== inspected) return `in ${owner}`;
  return field.tuned ? 'on the right' : `under ${field.group}`;
}

/** On a first launch: the preview plays, and a note says what to try. It stays until it is dismissed. */
export function FirstSteps(): ReactNode {
  const hasEdited = useOutline(({ history }) => history.past.length > 0);
  useEffect(playUntilTouched, []);
  const inspected = useOutline(inspectedId);
  const first = useFirstStep(!hasEdited);

  return (
    <div className="hud first-steps" role="note" aria-label="First steps" data-hud>
      {first ? (
        <p>
          Drag the number beside{' '}
          <button type="button" onClick={() => reveal(first.place)}>
            {first.label}
          </button>{' '}
          {whereIs(first, inspected)}, and watch {first.metric ? <strong>{first.metric.label}</strong> : 'the preview'}.
          Then{' '}
          <button type="button" onClick={() => runCommand('enterPlay')}>
            Play
          </button>{' '}
          it.
        </p>
      ) : (
        <p>
          {shortcutOf('undo')} undoes, and {shortcutOf('save')} saves.{' '}
          <button type="button" onClick={() => runCommand('enterPlay')}>
            Play
          </button>{' '}
          to feel it, or see the{' '}
          <button type="button" onClick={() => runCommand('shortcuts')}>
            shortcuts
          </button>
          .
        </p>
      )}
      <IconButton small icon={X} label="Dismiss First Steps" onClick={() => useSettings.setState({ welcomed: true })} />
    </div>
  );
}
