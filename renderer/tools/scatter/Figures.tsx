import { type ReactNode, useMemo } from 'react';
import type { Batch } from '#core/analysis/scatter';
import { createTally, sharesMeeting, spreadOf } from '#core/analysis/tally';
import { formatMetric } from '#core/analysis/targets';
import { metricsOn } from '#core/document/stage/stage';
import { formatShare, percentOf } from '#core/fields/format';
import { featureOf } from '../../features/features';
import { Table } from '../../ui/Table';
import type { PanelProps } from '../panel';

interface FiguresProps extends PanelProps {
  readonly batches: readonly Batch[];
  readonly runs: number;
  readonly count: number;
}

/** The share of runs that meets each target, and the percentiles of each metric. */
export function Figures({ preview, batches, runs, count }: FiguresProps): ReactNode {
  const { tally, spreads } = useMemo(() => {
    const gathered = createTally();
    for (const batch of batches) gathered.add(batch);
    return {
      tally: gathered,
      spreads: new Map(gathered.names().map((name) => [name, spreadOf(gathered.valuesOf(name))])),
    };
  }, [batches]);
  const described = metricsOn(preview);
  const names = new Set([...featureOf(preview).readout.map(({ metric }) => metric), ...spreads.keys()]);
  const shares = runs > 0 ? sharesMeeting(tally, runs, described, preview.scenario.document.targets) : [];
  const inFigures = (number: number): string => number.toLocaleString('en-US');

  return (
    <>
      <section aria-label="Shares" className="result">
        <h3 className="figures">
          Of {inFigures(runs)} runs{runs < count && `, toward ${inFigures(count)}`}
        </h3>
        {shares.length === 0 && (
          <p className="faint">Add a target, or a zone, to see the share of runs that meets it.</p>
        )}
        <ul>
          {shares.map(({ says, share }, index) => (
            <li key={index} className="share" style={{ '--fill': `${100 * share}%` }}>
              <output aria-label={says}>{percentOf(share)}%</output>
              <span className="soft">{says}</span>
            </li>
          ))}
        </ul>
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and has no control that could take the focus */}
      <section aria-label="Percentiles" className="result" tabIndex={0}>
        <Table className="figures" headings={[undefined, '5%', 'Median', '95%']}>
          {[...names].map((name) => {
            const [metric, spread] = [described[name], spreads.get(name)];
            if (!metric || !spread || spread.count === 0) return null;
            const some = spread.count < runs ? ` (${formatShare(spread.count / runs, 0)} of runs)` : '';
            return (
              <tr key={name} title={`From ${formatMetric(metric, spread.min)} to ${formatMetric(metric, spread.max)}`}>
                <th scope="row">
                  {metric.label}
                  {metric.isMargin && ', by'}
                  {some}
                </th>
                {[spread.p5, spread.median, spread.p95].map((value, column) => (
                  <td key={column}>{formatMetric(metric, value)}</td>
                ))}
              </tr>
            );
          })}
        </Table>
      </section>
    </>
  );
}
