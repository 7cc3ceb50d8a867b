import { Maximize2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { sameData } from '#core/base/json';
import type { Rectangle } from '../scene/label-layout';
import { runCommand, titleOf } from '../state/commands';
import { projectStore } from '../ui/project-scope';

interface Inset {
  /** Null for one that follows something, and cannot be framed. */
  readonly name: string | null;
  readonly frame: Rectangle;
}

const useInset = projectStore<{ readonly inset: Inset | null }>(() => ({ inset: null }));

/** The canvas draws the picture, and says here where it has put it. */
export function showInset(inset: Inset | null): void {
  if (!sameData(inset, useInset.getState().inset)) useInset.setState({ inset });
}

export function InsetFrame(): ReactNode {
  const { inset } = useInset();
  if (!inset) return null;
  const { x: left, y: top, width, height } = inset.frame;
  if (inset.name === null)
    return (
      <div
        className="inset"
        role="img"
        aria-label="The grenade, followed"
        style={{ left, top, width, height, pointerEvents: 'none' }}
      />
    );
  return (
    <button
      type="button"
      className="inset"
      style={{ left, top, width, height }}
      aria-label={`${inset.name}, close up`}
      title={titleOf('frameOutcome')}
      onPointerDownCapture={(event) => event.stopPropagation()}
      onClick={() => runCommand('frameOutcome')}
    >
      <Maximize2 aria-hidden />
    </button>
  );
}
