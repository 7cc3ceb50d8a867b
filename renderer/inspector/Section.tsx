import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { FileId } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { type JsonPath, startsWithPath } from '#core/json';
import { diagnosticsIn } from '../state/derived';
import { useEditor } from '../state/editor';
import { setExpanded, useSettings } from '../state/view';
import { useRevealsWithin } from './use-reveal';

interface Props {
  readonly title: string;
  /** Whether it is open is remembered under this key. */
  readonly memory: string;
  readonly startsOpen: boolean;
  readonly id: FileId;
  /** What it holds. It opens when one of these is revealed. */
  readonly paths: readonly JsonPath[];
  readonly variant: 'group' | 'item';
  /** It is the item that the viewport has picked. */
  readonly current?: boolean;
  onEnter?(): void;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Section({
  title,
  memory,
  startsOpen,
  id,
  paths,
  variant,
  current,
  onEnter,
  actions,
  children,
}: Props): ReactNode {
  const revealing = useRevealsWithin(id, paths);
  // An error is not left hidden in a closed item.
  const faulty = useEditor(
    (state) =>
      variant === 'item' &&
      diagnosticsIn(state).some(
        (problem) =>
          isError(problem) && problem.entry.id === id && paths.some((path) => startsWithPath(problem.path, path)),
      ),
  );
  const open = useSettings(({ expanded }) => expanded[memory] ?? startsOpen) || revealing || faulty;
  const section = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (revealing) setExpanded(memory, true);
  }, [revealing, memory]);

  useEffect(() => {
    if (!current || section.current?.contains(document.activeElement)) return;
    setExpanded(memory, true);
    requestAnimationFrame(() => section.current?.scrollIntoView({ block: 'nearest' }));
  }, [current, memory]);

  return (
    <div ref={section} className={`section ${variant}`} data-current={current} onFocusCapture={onEnter}>
      <h3>
        <button type="button" className="grow" aria-expanded={open} onClick={() => setExpanded(memory, !open)}>
          <ChevronRight aria-hidden />
          <span className="clip">{title}</span>
        </button>
        {actions}
      </h3>
      {open && children}
    </div>
  );
}
