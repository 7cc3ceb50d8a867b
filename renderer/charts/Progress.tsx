import { Play, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/IconButton';
import type { Work } from '../workers/use-study';

/** A bar and a way to cancel. It shows only once the work has taken long enough to notice. */
export function Progress({
  name,
  work: { progress, failure, cancel, resume },
}: {
  readonly name: string;
  readonly work: Work;
}): ReactNode {
  if (progress === 'done') return failure && <span className="progress error">{failure}</span>;
  if (progress === 'cancelled') {
    return (
      <span className="progress">
        Cancelled
        <IconButton small icon={Play} label={`Compute ${name}`} onClick={resume} />
      </span>
    );
  }
  return (
    <span className="progress working">
      <progress aria-label={name} value={progress || undefined} />
      <IconButton small icon={X} label={`Cancel ${name}`} onClick={cancel} />
    </span>
  );
}
