import { cross, least, max } from 'd3-array';
import type { ReactNode } from 'react';
import { formatMetric } from '#core/analysis/targets';
import { formatFixed, formatMetres } from '#core/fields/format';
import { killTime } from '#core/kinds/volley/time-to-kill';
import { volleyMetrics } from '#core/kinds/volley/volley-metrics';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, Marker, type Point } from '../../charts/marks';
import { tinted } from '../../ui/tint';
import { useStudy } from '../../workers/use-study';
import type { KillChartProps } from '../feature';
import { CALLED_OUT, calledOutAmong, RangeLine, usePickingRange } from './range-marks';
import { chartReach } from './range-studies';
import type { VolleyPreview } from './volley-preview';

/** Time to kill against range, with a line for each tier. */
export function KillChart({ preview, lines, enemy }: KillChartProps<VolleyPreview>): ReactNode {
  const { input, scenario } = preview;
  const reach = chartReach(input);
  const ranges = calledOutAmong(reach, 10);
  const parts = cross(lines, ranges, ({ name, input: { assets } }, range) => ({ name, assets, range }));
  const shared = { ...input, setup: { ...input.setup, targetRange: 0, dummies: [] } } as typeof input;
  const { results, work } = useStudy(scenario.document.type, killTime, shared, parts);
  /** Null where it cannot kill, and undefined until that is known. */
  const timeOf = (name: string, range: number): number | null | undefined =>
    results.find(({ part }) => part.name === name && part.range === range)?.outcome;
  const seconds = (time: number | null | undefined): string =>
    time === undefined ? '…' : time === null ? '–' : formatFixed(time, 2);
  const inFull = (time: number | null | undefined): string =>
    time === undefined ? '…' : formatMetric(volleyMetrics.timeToKill, time);
  // Far off, a time grows without bound, and would flatten the ranges that matter. Its line then leaves by the top.
  const near =
    max(results, ({ part, outcome }) =>
      part.range <= Math.max(input.setup.targetRange, 0.8 * reach) ? outcome : null,
    ) ?? 0;
  const longest = max(results, ({ outcome }) => outcome) ?? 0;
  const top = longest <= 1.5 * near ? longest : near;

  /** Tiers start alike, so `Shotgun Mk2` beside `Shotgun` is `Mk2`. */
  function shortOf(name: string): string {
    const stem = `${name.split(' ')[0]} `;
    return lines.length > 1 && name.startsWith(stem) && lines.every((line) => `${line.name} `.startsWith(stem))
      ? name.slice(stem.length)
      : name;
  }

  function describe(distance: number): string {
    const range = least(ranges, (candidate) => Math.abs(candidate - distance)) ?? 0;
    return `${formatMetres(range)}: ${lines.map(({ name }) => seconds(timeOf(name, range))).join(', ')} s`;
  }

  return (
    <Chart
      title={`Time to kill${enemy ? ` ${enemy}` : ''}`}
      note={`Grid at ${formatMetres(input.setup.targetRange)}`}
      x={{ ...METRES, domain: [0, reach] }}
      y={{ unit: ' s', domain: [0, Math.max(0.5, top)] }}
      work={work}
      describe={describe}
      picking={usePickingRange(preview)}
      footer={
        <table className="kill-times figures" aria-label="Seconds to kill by range">
          <thead>
            <tr>
              <td />
              {lines.map(({ name, tint }) => (
                <th key={name} scope="col" className="clip" style={tinted(tint)} title={name}>
                  <span className="swatch" /> {shortOf(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {CALLED_OUT.map((range) => (
              <tr key={range}>
                <th scope="row">{formatMetres(range, 0)}</th>
                {lines.map(({ name }) => (
                  <td key={name}>{inFull(timeOf(name, range))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      }
    >
      {lines.map(({ name, tint }) => {
        const pointAt = (range: number): Point | null => {
          const time = timeOf(name, range);
          return typeof time === 'number' ? [range, time] : null;
        };
        return (
          // The legend lists lines as they enter it, so all enter anew when a colour changes hands.
          <g key={`${name} ${lines.map((line) => line.tint)}`}>
            <Curve name={name} tint={tint} points={ranges.map(pointAt)} />
            {CALLED_OUT.map(pointAt).map((point) => point && <Marker key={point[0]} tint={tint} at={point} hollow />)}
          </g>
        );
      })}
      <RangeLine at={input.setup.targetRange} />
    </Chart>
  );
}
