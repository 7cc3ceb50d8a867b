import type { ReactNode } from 'react';
import { countOf, formatMeasure, formatMetres } from '#core/fields/format';
import { asVolley } from '#core/kinds/volley/as-volley';
import { spreadAngle } from '#core/kinds/volley/fire';
import { runAtDummy, withLoneDummy } from '#core/kinds/volley/lone-dummy';
import { isRing, lineWidth } from '#core/kinds/volley/pattern';
import { enemyOf } from '#core/kinds/volley/time-to-kill';
import { CHARACTER } from '#core/level/character';
import type { LegendKey } from '../../charts/legend';
import { Legend } from '../../charts/legend';
import { Progress } from '../../charts/Progress';
import { applyEdit } from '../../state/edits';
import { Button } from '../../ui/Button';
import { useQuickStudy } from '../../workers/use-study';
import { chartReach, describeHole, useHitsByRange } from './range-studies';
import { type VolleyProps, volleyEditor } from './volley-preview';

const COUNTS = [1, 2, 5, 12];
const KEYS: readonly LegendKey[] = [
  { name: 'Hit', tint: 'kill', shape: 'line' },
  { name: 'Miss', tint: 'path', shape: 'line' },
  { name: 'Wall', tint: 'player', shape: 'line' },
];

/** What "+1 projectile" does: the same pattern at four counts, from above, with what each hits. */
export function CountComparison({ preview }: VolleyProps): ReactNode {
  return COUNTS.map((count) => <AtCount key={count} preview={preview} count={count} />);
}

function AtCount({ preview, count }: VolleyProps & { readonly count: number }): ReactNode {
  const own = asVolley(preview.input);
  const { assets, setup } = own;
  const { targetRange } = setup;
  const input = { ...own, assets: { ...assets, volley: { ...assets.volley, Count: count } } };
  const { points, work } = useHitsByRange(preview.scenario.document.type, input);

  const flown = useQuickStudy(preview.scenario.document.type, runAtDummy, withLoneDummy(input), [targetRange]);
  const shots = flown.results[0]?.outcome.trace.shots ?? [];
  const hitCount = shots.filter(({ hits }) => hits.length > 0).length;
  const angle = spreadAngle(input.assets.volley);
  const spread = angle === null ? formatMetres(lineWidth(input.assets.volley)) : formatMeasure(angle, '°');
  // One frame for all four, so that they compare. A ring needs room behind.
  const behind = isRing({ ...assets.volley, Count: Math.max(...COUNTS) }) ? 1.15 : 0.08;
  const frame = [-behind * targetRange, -0.3 * targetRange, (1.15 + behind) * targetRange, 0.6 * targetRange];
  const edit = volleyEditor(preview);
  const hole = describeHole(points, input);
  const reach = chartReach(input);

  return (
    <figure
      className="chart count"
      aria-label={`Count ${count}`}
      aria-busy={[work, flown.work].some(({ progress }) => progress !== 'done')}
    >
      <figcaption>
        <Button
          quiet
          small
          label={`Count ${count}`}
          aria-pressed={assets.volley.Count === count}
          disabled={!edit}
          title={`Set Count to ${count}`}
          onClick={() => edit && applyEdit('Count', edit('Count', count))}
        />
        <span className="grow figures">{spread}</span>
      </figcaption>
      <Legend keys={KEYS} />
      <Progress name={`Count ${count}`} work={work} />
      <div className="chart-plot chart-data">
        <svg viewBox={frame.join(' ')} role="img" aria-label={`${countOf(count, 'shot')} from above`}>
          {shots.map(({ path, hits }, index) => (
            <polyline
              key={index}
              data-hit={hits.length > 0}
              points={path.map(({ position: [x, y] }) => `${x},${y}`).join(' ')}
            />
          ))}
          <circle className="caster" r={CHARACTER.radius} />
          <circle className="dummy" cx={targetRange} r={enemyOf(preview.input).CapsuleRadius} />
        </svg>
      </div>
      <svg
        className="hit-strip chart-data"
        viewBox={`0 0 ${reach} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Hits by range"
      >
        <title>Hits by range, out to {formatMetres(reach, 0)}</title>
        {points.map(([distance, hits]) => {
          // By the square root, so that one hit and two can be told apart.
          const height = Math.sqrt(hits / Math.max(...COUNTS));
          return (
            <rect
              key={distance}
              x={distance - reach / points.length}
              width={reach / points.length}
              y={1 - height}
              height={height}
            />
          );
        })}
        <line x1={targetRange} x2={targetRange} y2={1} />
      </svg>
      <p className="figures chart-data" hidden={shots.length === 0}>
        <b>{countOf(hitCount, 'hit')}</b> at {formatMetres(targetRange, 0)}
        {hole && `, ${hole}`}
      </p>
    </figure>
  );
}
