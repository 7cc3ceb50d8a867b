import { type ReactNode, useEffect, useRef } from 'react';
import { formatMeasure } from '#core/fields/format';
import { playhead, seek, usePlayback } from '../state/playback';

export interface LoggedLine {
  readonly t: number;
  readonly says: string;
  /** It is a refusal. */
  readonly failed?: boolean;
}

const MAX_LOGGED = 300;

/** A line for each thing that happened. It scrolls with the playhead. `empty` stands in where there is none. */
export function EventLog({
  lines: all,
  empty,
}: {
  readonly lines: readonly LoggedLine[];
  readonly empty?: string;
}): ReactNode {
  const lines = all.slice(0, MAX_LOGGED);
  const current = usePlayback(() => lines.findLastIndex(({ t }) => t <= playhead()));
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.children[Math.max(0, current)]?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  return (
    <ul ref={list} className="panel-text figures chart-data" aria-label="What happened">
      {lines.map(({ t, says, failed }, index) => (
        <li key={index}>
          <button
            type="button"
            className={`list-row log-line ${failed ? 'error' : ''}`}
            aria-current={index === current}
            onClick={() => seek(t)}
          >
            <span className="faint">{formatMeasure(t, 's')}</span> {says}
          </button>
        </li>
      ))}
      {all.length > lines.length && (
        <li className="faint">And {all.length - lines.length} more, which are not listed.</li>
      )}
      {lines.length === 0 && empty && <li>{empty}</li>}
    </ul>
  );
}
