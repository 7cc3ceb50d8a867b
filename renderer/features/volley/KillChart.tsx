import { max, median, min } from 'd3-array';
import { Fragment, type ReactNode } from 'react';
import { crossingsOf } from '#core/analysis/ranking';
import { formatMetric } from '#core/analysis/targets';
import { countOf, formatFixed, formatMetres } from '#core/fields/format';
import { type HitStep, timeOn } from '#core/kinds/volley/range-profile';
import { volleyMetrics } from '#core/kinds/volley/volley-metrics';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, type Point, Scatter } from '../../charts/marks';
import { Stretches } from '../../charts/Stretches';
import { tinted } from '../../ui/tint';
import type { Work } from '../../workers/use-study';
import type { KillChartProps } from '../feature';
import { CALLED_OUT, RangeLine, usePickingRange } from './range-marks';
import { killReach, rangesUpTo } from './range-studies';
import { type ProfiledLine, type RangeLineSource, useProfiles } from './use-profiles';
import type { VolleyPreview, VolleyProps } from './volley-preview';

/** Where the hits are sampled, besides the ranges that are called out. */
const EVEN_RANGES = 20;

/** Over the highest line, for the ruler of steps. */
export const HEADROOM = 1.2;

export interface RangeCharts {
  readonly lines: readonly ProfiledLine[];
  readonly work: Work;
  /** cm */
  readonly reach: number;
  readonly calledOut: readonly number[];
}

/** With `isTabled`, the times at the ranges that are called out are exact, which is dearer. */
export function useRangeCharts(
  preview: VolleyPreview,
  sources: readonly RangeLineSource[],
  isTabled = false,
): RangeCharts {
  const { type } = preview.scenario.document;
  const reach = max([preview, ...sources], ({ input }) => killReach(input)) ?? 0;
  const calledOut = type.combat?.ranges?.length ? type.combat.ranges : CALLED_OUT;
  const ranges = [...new Set([...rangesUpTo(reach, EVEN_RANGES), ...calledOut])].sort((a, b) => a - b);
  return { ...useProfiles(type, sources, ranges, isTabled ? calledOut : []), reach, calledOut };
}

const nameStep = ({ from, hits }: HitStep) => ({
  from,
  texts: hits === null ? ['No kill', '–'] : [countOf(hits, 'hit'), String(hits)],
});

interface LinesProps {
  readonly lines: readonly ProfiledLine[];
  readonly targetRange: number;
  pointsOf(line: ProfiledLine): readonly (Point | null)[];
  heightOn(line: ProfiledLine, range: number): number | null | undefined;
  readonly children?: ReactNode;
}

/** Each weapon's line, with a dot at each step in its hits to kill. A ruler names those of the weapon on stage. */
export function SteppedLines({ lines, targetRange, pointsOf, heightOn, children }: LinesProps): ReactNode {
  const stepsOn = (line: ProfiledLine): Point[] =>
    line.steps.slice(1).flatMap(({ from }): Point[] => {
      const height = heightOn(line, from);
      return typeof height === 'number' ? [[from, height]] : [];
    });
  return (
    // The legend lists marks as they enter it, so all enter anew when a colour changes hands.
    <g key={lines.map(({ name, tint }) => name + tint).join()}>
      {lines.map((line) => (
        <Fragment key={line.name + line.tint}>
          <Curve
            name={line.name}
            tint={line.tint}
            variant={line.isBaseline ? 'dashed' : 'line'}
            points={pointsOf(line)}
          />
          {!line.isBaseline && <Scatter tint={line.tint} points={stepsOn(line)} />}
        </Fragment>
      ))}
      <RangeLine at={targetRange} />
      <Stretches tint="path" stretches={lines.find(({ tint }) => tint === 'path')?.steps.map(nameStep) ?? []} />
      {children}
    </g>
  );
}

/** Beside the breakpoints: a line for each tier or weapon, over a table of their times. */
export function KillChart({ preview, lines, enemy }: KillChartProps<VolleyPreview>): ReactNode {
  const charts = useRangeCharts(preview, lines, true);
  return (
    <TimeChart
      preview={preview}
      charts={charts}
      enemy={enemy}
      note={`Grid at ${formatMetres(preview.input.setup.targetRange)}`}
      footer={<KillTimes {...charts} />}
    />
  );
}

/** Far off, a time grows without bound, and would flatten the others. Its line then leaves by the top. */
function topOf(lines: readonly ProfiledLine[], targetRange: number): number {
  const timesOf = ({ times }: ProfiledLine) => times.map(([, time]) => time);
  const longest = max(lines.flatMap(timesOf), (time) => time) ?? 0;
  const usual = median(lines, (line) => median(timesOf(line), (time) => time) || null) ?? longest;
  // Every line starts in sight, and a weapon on its own is still in sight at Dummy Range.
  const isAlone = lines.filter(({ isBaseline }) => !isBaseline).length === 1;
  const inSight = max(lines, (line) => (isAlone ? timeOn(line, targetRange) : min(timesOf(line), (time) => time)));
  return Math.max(0.5, HEADROOM * Math.min(longest, Math.max(3 * usual, 1.2 * (inSight ?? 0))));
}

interface TimeChartProps extends VolleyProps {
  readonly charts: RangeCharts;
  readonly enemy: string | undefined;
  readonly note?: string;
  readonly footer?: ReactNode;
}

/** Time to kill against range, with each step in the hits to kill, and where one line overtakes another. */
export function TimeChart({ preview, charts: { lines, work, reach }, enemy, note, footer }: TimeChartProps): ReactNode {
  const { targetRange } = preview.input.setup;
  const rivals = lines.filter(({ isBaseline }) => !isBaseline);
  const ranges = rivals.length > 1 ? [...new Set(rivals.flatMap(({ times }) => times.map(([range]) => range)))] : [];
  const crossings = crossingsOf(
    ranges.sort((a, b) => a - b),
    rivals.map((line) => ranges.map((range) => timeOn(line, range) ?? null)),
  );

  function describe(distance: number): string {
    const crossing = crossings.find(({ range }) => Math.abs(range - distance) < reach / 60);
    if (crossing)
      return `${formatMetres(crossing.range)}: ${rivals[crossing.index]?.name} overtakes ${rivals[crossing.overtakes]?.name}`;
    const times = lines.map((line) => timeOn(line, distance));
    return `${formatMetres(distance)}: ${times.map((time) => (typeof time === 'number' ? formatFixed(time, 2) : '–')).join(', ')} s`;
  }

  return (
    <Chart
      title={`Time to kill${enemy ? ` ${enemy}` : ''}`}
      note={note}
      x={{ ...METRES, domain: [0, reach] }}
      y={{ unit: ' s', domain: [0, topOf(lines, targetRange)] }}
      work={work}
      describe={describe}
      picking={usePickingRange(preview)}
      footer={footer}
    >
      <SteppedLines
        lines={lines}
        targetRange={targetRange}
        pointsOf={({ times }) => times.map(([range, time]) => (time === null ? null : [range, time]))}
        heightOn={timeOn}
      >
        <Scatter name="Overtakes" tint="blast" points={crossings.map(({ range, time }) => [range, time])} />
      </SteppedLines>
    </Chart>
  );
}

function KillTimes({ lines, calledOut }: RangeCharts): ReactNode {
  /** Tiers start alike, so `Shotgun Mk2` beside `Shotgun` is `Mk2`. */
  function shortOf(name: string): string {
    const stem = `${name.split(' ')[0]} `;
    return lines.length > 1 && name.startsWith(stem) && lines.every((line) => `${line.name} `.startsWith(stem))
      ? name.slice(stem.length)
      : name;
  }
  const inFull = (time: number | null | undefined): string =>
    time === undefined ? '…' : formatMetric(volleyMetrics.timeToKill, time);

  return (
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
        {calledOut.map((range) => (
          <tr key={range}>
            <th scope="row">{formatMetres(range, 0)}</th>
            {lines.map((line) => (
              <td key={line.name}>{inFull(timeOn(line, range))}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
