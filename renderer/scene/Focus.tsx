import { Maximize } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Vector } from '#core/math/vector';
import { runCommand, shortcutOf } from '../state/commands';
import { useAnchor } from './anchors';

interface Props {
  /** As in "The blast". */
  readonly name: string;
  readonly center: Vector;
  readonly radius: number;
}

const ICON = <Maximize aria-hidden />;

/** Keeps labels off the outcome. An edit never moves the camera, so this also offers the way back when it leaves the view. */
export function Focus({ name, center, radius }: Props): ReactNode {
  const ref = useAnchor<HTMLButtonElement>({ role: 'focus', spot: center, radius });
  return (
    <button
      ref={ref}
      type="button"
      className="hud out-of-view"
      data-hud
      onPointerDownCapture={(event) => event.stopPropagation()}
      onClick={() => runCommand('frame')}
    >
      {ICON}
      {name} is out of view
      <kbd>{shortcutOf('frame')}</kbd>
    </button>
  );
}
