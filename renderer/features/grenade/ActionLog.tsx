import { type ReactNode, useEffect, useRef } from 'react';
import { formatMeasure } from '#core/fields/format';
import { playhead, seek, usePlayback } from '../../state/playback';
import { type ActionsProps, linesOf } from './actions-preview';

const MAX_LOGGED = 300;

/** A line for each thing that came of the inputs. It scrolls with the playhead. */
export function ActionLog({ preview }: ActionsProps): ReactNode {
  const lines = linesOf(preview).slice(0, MAX_LOGGED);
  const current = usePlayback(() => lines.findLastIndex(({ event }) => event.t <= playhead()));
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.children[Math.max(0, current)]?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  return (
    <ul ref={list} className="panel-text figures" aria-label="What happened">
      {lines.map(({ event: { t }, says, failed }, index) => (
        <li key={index}>
          <button
            type="button"
            className={failed ? 'log-line error' : 'log-line'}
            aria-current={index === current}
            onClick={() => seek(t)}
          >
            <span className="faint">{formatMeasure(t, 's')}</span>
            {says}
          </button>
        </li>
      ))}
      {lines.length === 0 && <li>Press G to throw. Each key in the viewport adds an input at the playhead.</li>}
    </ul>
  );
}
