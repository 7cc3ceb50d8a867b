import { Play, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useIsDragging } from '../ui/drag';
import { IconButton } from '../ui/IconButton';
import { useHasLasted } from '../ui/use-has-lasted';
import type { Work } from '../workers/use-study';

/** ms */
const NOTICEABLE = 500;

/** A bar and a way to cancel. It shows once the work has taken long enough to notice, and the hand is free. */
export const Progress = memo(function Progress({
  name,
  work: { progress, failure, cancel, resume },
}: {
  readonly name: string;
  readonly work: Work;
}): ReactNode {
  const isAwaited = useHasLasted(!useIsDragging() && typeof progress === 'number', NOTICEABLE);
  if (progress === 'done') return failure && <span className="progress error">{failure}</span>;
  if (progress === 'cancelled') {
    return (
      <span className="progress">
        Cancelled
        <IconButton small icon={Play} label={`Compute ${name}`} onClick={resume} />
      </span>
    );
  }
  if (!isAwaited) return null;
  return (
    <span className="progress">
      <progress aria-label={name} value={progress || undefined} />
      <IconButton small icon={X} label={`Cancel ${name}`} onClick={cancel} />
    </span>
  );
});
