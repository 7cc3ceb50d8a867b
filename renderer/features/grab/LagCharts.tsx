import { max } from 'd3-array';
import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { formatFixed, formatNumber } from '#core/fields/format';
import { heldIndex } from '#core/kinds/grab/bodies';
import { type Feel, feelOf, handLagOf, whileHeld } from '#core/kinds/grab/feel';
import { grabMetrics } from '#core/kinds/grab/grab-metrics';
import type { GrabTrace, WeightRun } from '#core/kinds/grab/scenario';
import { Chart } from '../../charts/Chart';
import { Curve, Marker, type Point } from '../../charts/marks';
import { useGhostsOf } from '../../state/ghosts';
import { Table } from '../../ui/Table';
import { type Tint, tinted } from '../../ui/tint';
import type { Work } from '../../workers/use-study';
import { describeDrag, type GrabProps, lastDragIn, namesOf, useLive } from './live';
import { useTestWeights, weightTint } from './test-weights';

/** s. The live chart scrolls, and shows this much. */
const LIVE_WINDOW = 6;

interface WeightRow {
  readonly name: string;
  readonly tint: Tint;
  readonly feel: Feel;
  readonly samples: WeightRun['samples'];
  /** The assumed limit on lift acted. */
  readonly limited?: boolean;
}

const feltIn = memoize(({ samples }: GrabTrace) => ({ feel: feelOf(samples), samples }));

export function LagCharts({ preview }: GrabProps): ReactNode {
  const drag = lastDragIn(useLive());
  const studied = useTestWeights((weights) => weights.studied);
  const live: WeightRow[] = drag
    ? [{ name: 'Your drag', tint: 'kill', feel: feelOf(drag.samples), samples: [...drag.samples] }]
    : [];
  const weights = (studied?.results ?? []).map(
    ({ part, outcome }, index): WeightRow => ({
      ...outcome,
      name: `${formatNumber(part)} kg`,
      tint: weightTint(index),
    }),
  );
  const ghosts = useGhostsOf(preview);
  const compared = ghosts.map(({ name, tint, run }): WeightRow => ({ name, tint, ...feltIn(run.trace) }));
  const saved: WeightRow = {
    name: namesOf(preview)[heldIndex(preview.input)] ?? '',
    tint: 'blast',
    ...feltIn(preview.run.trace),
  };
  const isStale = preview.isStale || ghosts.some(({ stale }) => stale);
  const now = whileHeld(drag?.samples ?? []).at(-1)?.t ?? 0;

  return (
    <>
      {drag ? (
        <LagChart
          title={`Hand lag, your drag of ${describeDrag(preview, drag)}`}
          rows={live}
          from={Math.max(0, now - LIVE_WINDOW)}
          to={Math.max(2, now)}
        />
      ) : (
        <p className="chart empty">Hold the left button on an object and move it. Its lag is drawn here.</p>
      )}
      <LagChart
        title="Hand lag, saved drag"
        rows={[...weights, ...compared, saved]}
        from={0}
        to={Math.max(0.1, preview.input.setup.duration)}
        work={studied?.work}
        isStale={isStale}
      />
      <FeelTable
        rows={[...live, ...(preview.isCoarse ? [] : [saved]), ...compared, ...weights]}
        stale={isStale || studied?.work.progress !== 'done'}
      />
    </>
  );
}

const LagChart = memo(function LagChart({
  title,
  rows,
  from,
  to,
  work,
  isStale,
}: {
  readonly title: string;
  readonly rows: readonly WeightRow[];
  readonly from: number;
  readonly to: number;
  readonly work?: Work;
  readonly isStale?: boolean;
}): ReactNode {
  const curves = rows.map(({ name, tint, samples, feel }) => ({
    name,
    tint,
    dropped: feel.dropTime !== null,
    points: whileHeld(samples)
      .filter(({ t }) => t >= from)
      .map((sample): Point => [sample.t, handLagOf(sample)]),
  }));
  return (
    <Chart
      title={title}
      x={{ unit: ' s', domain: [from, to] }}
      y={{
        unit: ' cm',
        domain: [0, Math.max(20, ...curves.map(({ points }) => max(points, ([, lag]) => lag) ?? 0))],
      }}
      work={work}
      isStale={isStale}
    >
      {curves.map(({ name, tint, points, dropped }, index) => (
        <g key={index}>
          <Curve name={name} tint={tint} points={points} />
          {dropped && <Marker tint={tint} at={points.at(-1) ?? [0, 0]} />}
        </g>
      ))}
    </Chart>
  );
}, sameData);

const COLUMNS = {
  handLag: 'Lag',
  contactLag: 'Swing',
  settleTime: 'Settle',
  overshoot: 'Over',
  sag: 'Sag',
  dropTime: 'Drop',
} as const;

const FeelTable = memo(function FeelTable({
  rows,
  stale,
}: {
  readonly rows: readonly WeightRow[];
  readonly stale: boolean;
}): ReactNode {
  const keys = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  const headings = keys.map((key) => ({ ...grabMetrics[key], label: `${COLUMNS[key]}\n${grabMetrics[key].unit}` }));
  const cell = (value: number | null, unit: string): string =>
    value === null ? '–' : unit === 'cm' ? formatFixed(value, Math.abs(value) < 10 ? 1 : 0) : formatFixed(value, 2);
  return (
    <div className="chart feel figures" aria-busy={stale}>
      <Table className="chart-data" aria-label="How each drag felt" headings={[undefined, ...headings]}>
        {rows.map(({ name, tint, feel, limited }, index) => (
          <tr key={index} style={tinted(tint)}>
            <th className="clip" title={name}>
              <span className="swatch" />
              {name}
              {limited && '*'}
            </th>
            {keys.map((key) => (
              <td
                key={key}
                title={
                  feel[key] !== null
                    ? undefined
                    : key === 'dropTime'
                      ? 'It never dropped'
                      : 'It did not come to rest in the hand'
                }
              >
                {cell(feel[key], grabMetrics[key].unit)}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      {rows.some(({ limited }) => limited) && <p className="faint">* Held down by our assumed Lift Limit.</p>}
    </div>
  );
}, sameData);
