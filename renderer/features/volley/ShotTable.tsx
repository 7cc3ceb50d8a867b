import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import { formatMeasure } from '#core/fields/format';
import { asVolley } from '#core/kinds/volley/as-volley';
import { aimOf } from '#core/kinds/volley/launches';
import { volleySetup } from '#core/kinds/volley/volley-setup';
import { pitchOf, toLocal, yawOf } from '#core/math/rotator';
import { distance } from '#core/math/vector';
import { addItem } from '../../state/lists';
import { reveal } from '../../state/selection';
import { Button } from '../../ui/Button';
import { tinted } from '../../ui/tint';
import { setupPlace } from '../stage-edits';
import { describeEnd, ENDINGS, type VolleyProps } from './volley-preview';

/** px */
const ROW_HEIGHT = 24;
const MAX_LISTED_HITS = 20;

/** Every shot: where it went, what it hit, and why it ended. Only the rows in view are made. */
export function ShotTable({ preview }: VolleyProps): ReactNode {
  const { setup, assets } = asVolley(preview.input);
  const { shots } = preview.run.trace;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: shots.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  if (preview.isCoarse) return <p className="empty">The shots are listed once the whole run is done.</p>;

  const aim = aimOf(setup);
  const visible = rows.getVirtualItems();
  const overrideOf = (shot: number): number => setup.overrides.findLastIndex((override) => override.shot === shot);

  function editOverride(shot: number): void {
    const list = setupPlace(preview, ['overrides']);
    const item =
      overrideOf(shot) < 0
        ? addItem(list, volleySetup.overrides, { shot })
        : { ...list, path: [...list.path, overrideOf(shot)] };
    reveal({ ...item, path: [...item.path, 'speedScale'] });
  }

  return (
    <div ref={scroller} className="shot-table figures">
      <table aria-label="Shots" aria-rowcount={shots.length + 1}>
        <thead>
          <tr>
            {['Shot', 'Right, up', 'Dummies hit', 'From start', 'After', 'Ended', 'Differs'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody
          style={{
            '--above': `${visible[0]?.start ?? 0}px`,
            '--below': `${rows.getTotalSize() - (visible.at(-1)?.end ?? 0)}px`,
          }}
        >
          {visible.map(({ index }) => {
            const shot = shots[index];
            if (!shot) return null;
            const { volley, firedAt, origin, velocity, hits, end } = shot;
            const number = (index % assets.volley.Count) + 1;
            const overridden = overrideOf(number) >= 0;
            return (
              <tr key={index} aria-rowindex={index + 2}>
                <td>{setup.volleys > 1 ? `${number} of volley ${volley + 1}` : number}</td>
                <td>
                  {[yawOf, pitchOf].map((angleOf) => formatMeasure(angleOf(toLocal(aim, velocity)), '°')).join(', ')}
                </td>
                <td className="clip">
                  {hits
                    .slice(0, MAX_LISTED_HITS)
                    .map((dummy) => dummy + 1)
                    .join(', ') || '–'}
                </td>
                <td>{formatMeasure(distance(origin, end.position), 'cm')}</td>
                <td>{formatMeasure(end.t - firedAt, 's')}</td>
                <td className="clip">
                  <span
                    className="ending"
                    data-hollow={ENDINGS[end.reason].hollow}
                    style={tinted(ENDINGS[end.reason].tint)}
                  >
                    {describeEnd(end)}
                  </span>
                </td>
                <td>
                  <Button
                    quiet
                    small
                    label={overridden ? 'Overridden' : 'Override…'}
                    aria-label={`Override Shot ${number}`}
                    aria-pressed={overridden}
                    onClick={() => editOverride(number)}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
