import { ChevronRight, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { sameData } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import { useEditor } from '../state/editor';
import { removeItem } from '../state/lists';
import { setExpanded, useView } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { FoldMarks } from './FoldMarks';
import { isUnsavedAt, severityWithin } from './field-state';
import { useUnfolded } from './use-fold';

interface Props {
  readonly place: Place;
  readonly title: string;
  /** Such as "Dummy 2". Whether it is unfolded is remembered under this. */
  readonly owner: string;
  readonly children: ReactNode;
}

/** One item of a list. It unfolds when it is picked in the viewport, and while it has an error. */
export function ItemSection({ place, title, owner, children }: Props): ReactNode {
  const severity = useEditor((state) => severityWithin(state, place.id, [place.path]));
  const unsaved = useEditor((state) => isUnsavedAt(state, place));
  const picked = useView((view) => sameData(view.picked, place));
  const open = useUnfolded(owner, place.id, [place.path]) || severity === 'error';
  const section = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!picked || section.current?.contains(document.activeElement)) return;
    setExpanded(owner, true);
    requestAnimationFrame(() => section.current?.scrollIntoView({ block: 'nearest' }));
  }, [picked, owner]);

  return (
    <div
      ref={section}
      className="section item"
      data-current={picked}
      onFocusCapture={() => useView.setState({ picked: place })}
    >
      <h3>
        <button type="button" className="row tight grow" aria-expanded={open} onClick={() => setExpanded(owner, !open)}>
          <ChevronRight aria-hidden />
          <span className="clip">{title}</span>
        </button>
        {!open && (
          <span className="fold-summary">
            <FoldMarks severity={severity} unsaved={unsaved} />
          </span>
        )}
        <IconButton small icon={Trash2} label={`Remove ${owner}`} onClick={() => removeItem(place, title)} />
      </h3>
      {open && children}
    </div>
  );
}
