import { least, max, range } from 'd3-array';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { countOf, formatMetres, formatShare } from '#core/fields/format';
import { addTallies, hitsOverSeeds, withLoneDummy } from '#core/kinds/volley/lone-dummy';
import { Chart, METRES, type Point, type Scales } from '../../charts/Chart';
import { Curve, GhostCurves, Marker } from '../../charts/marks';
import { type Ghost, useGhostsOf } from '../../state/ghosts';
import { useStudy } from '../../workers/use-study';
import { CALLED_OUT, pickingRange, RangeLine } from './range-marks';
import { chartReach, describeHole, rangesUpTo, useHitsByRange } from './range-studies';
import type { VolleyPreview, VolleyProps } from './volley-preview';
import { WallChart } from './WallChart';

/** What a lone character straight ahead would meet, in open air. */
export function PatternCharts({ preview }: VolleyProps): ReactNode {
  return (
    <>
      <WallChart preview={preview} />
      <HitsChart preview={preview} />
      {preview.input.assets.volley.Pattern === 'RandomCone' && <ChanceChart preview={preview} />}
    </>
  );
}

const nearest = (points: readonly Point[], distance: number): Point =>
  least(points, ([x]) => Math.abs(x - distance)) ?? [0, 0];

const asSteps = (points: readonly Point[]): Point[] =>
  points.flatMap(([distance, hits], index): Point[] => [
    [points[index - 1]?.[0] ?? distance, hits],
    [distance, hits],
  ]);

const peakOf = (points: readonly Point[]): number => max(points, ([, hits]) => hits) ?? 0;

function GhostHits({
  preview,
  ghost,
  scales,
  onPeak,
}: VolleyProps & {
  readonly ghost: Ghost<VolleyPreview['input'], object>;
  readonly scales: Scales;
  /** The chart makes room for its most hits. */
  onPeak(key: string, hits: number): void;
}): ReactNode {
  const { points, work } = useHitsByRange(preview.scenario.document.type, ghost.input);
  const peak = peakOf(points);
  useEffect(() => onPeak(ghost.key, peak), [onPeak, ghost.key, peak]);
  return (
    <GhostCurves
      scales={scales}
      ghosts={[{ ...ghost, stale: ghost.stale || work.progress !== 'done', points: asSteps(points) }]}
    />
  );
}

function HitsChart({ preview }: VolleyProps): ReactNode {
  const { input, scenario } = preview;
  const { points, work } = useHitsByRange(scenario.document.type, input);
  const steps = asSteps(points);
  const ghosts = useGhostsOf(preview);
  const [peaks, setPeaks] = useState<Readonly<Record<string, number>>>({});
  const notePeak = useCallback((key: string, hits: number) => setPeaks((known) => ({ ...known, [key]: hits })), []);

  function describe(distance: number): string {
    const [at, hits] = nearest(points, distance);
    return `${countOf(hits, 'shot hits', 'shots hit')} at ${formatMetres(at, 2)}`;
  }

  return (
    <Chart
      title="Hits by range"
      x={{ ...METRES, domain: [0, chartReach(input)] }}
      y={{
        unit: '',
        whole: true,
        domain: [0, Math.max(1, peakOf(points), ...ghosts.map(({ key }) => peaks[key] ?? 0))],
      }}
      note={describeHole(points, input.assets)}
      work={work}
      describe={describe}
      picking={pickingRange(preview)}
    >
      {(scales) => (
        <>
          <Curve
            name="Hits"
            scales={scales}
            tint="kill"
            variant="area"
            points={[[points[0]?.[0] ?? 0, 0], ...steps, [points.at(-1)?.[0] ?? 0, 0]]}
          />
          {ghosts.map((ghost) => (
            <GhostHits key={ghost.tint} preview={preview} ghost={ghost} scales={scales} onPeak={notePeak} />
          ))}
          <Curve name="Hits" scales={scales} tint="kill" points={steps} />
          <RangeLine scales={scales} at={input.setup.targetRange} />
        </>
      )}
    </Chart>
  );
}

/** A part is about this many shots, so that progress moves and other jobs get their turn. */
const SHOTS_A_PART = 1000;
const MAX_PARTS = 400;

function ChanceChart({ preview }: VolleyProps): ReactNode {
  const { input, scenario } = preview;
  const { seedCount, targetRange } = input.setup;
  const ranges = [...new Set([...rangesUpTo(chartReach(input), 25), ...CALLED_OUT])].sort((a, b) => a - b);
  const size = Math.ceil(Math.max(SHOTS_A_PART / input.assets.volley.Count, seedCount / MAX_PARTS));
  const parts = range(0, seedCount, size).map((done) => ({
    ranges,
    firstSeed: done + 1,
    count: Math.min(size, seedCount - done),
    total: seedCount,
  }));
  // It tries seeds of its own, so a re-roll changes nothing here.
  const lone = withLoneDummy(input);
  const unseeded = {
    ...lone,
    assets: { ...lone.assets, volley: { ...lone.assets.volley, RandomSeed: 0 } },
    setup: { ...lone.setup, previewSeed: 0 },
  };
  const { results, work } = useStudy(scenario.document.type, hitsOverSeeds, unseeded, parts);

  const { seeds, volleysThatHit, hits } = addTallies(results.map(({ outcome }) => outcome));
  const rows = (results[0]?.part.ranges ?? []).map((distance, index) => ({
    distance,
    chance: (100 * (volleysThatHit[index] ?? 0)) / seeds,
    mean: (hits[index] ?? 0) / seeds,
  }));
  const calledOut = rows.filter(({ distance }) => CALLED_OUT.includes(distance));
  const percent = (chance: number): string => formatShare(chance / 100);

  function describe(distance: number): string {
    const row = least(rows, (candidate) => Math.abs(candidate.distance - distance));
    return row
      ? `${formatMetres(row.distance, 0)}: ${percent(row.chance)}, ${row.mean.toFixed(2)} hits on average`
      : '';
  }

  return (
    <Chart
      title="Hit chance"
      footer={
        <ul className="chances figures">
          {calledOut.map(({ distance, chance, mean }) => (
            <li key={distance}>
              {formatMetres(distance, 0)} <b>{percent(chance)}</b>
              <br />
              {mean.toFixed(1)} hits
            </li>
          ))}
        </ul>
      }
      x={{ ...METRES, domain: [0, chartReach(input)] }}
      y={{ unit: '%', domain: [0, 100] }}
      note={
        seeds === 0
          ? undefined
          : input.assets.volley.RandomSeed === 0
            ? `${seeds.toLocaleString('en-US')} seeds`
            : 'If the seed were not fixed'
      }
      work={work}
      describe={describe}
      picking={pickingRange(preview)}
    >
      {(scales) => (
        <>
          <RangeLine scales={scales} at={targetRange} />
          <Curve
            name="At least one hit"
            scales={scales}
            tint="kill"
            points={rows.map(({ distance, chance }) => [distance, chance])}
          />
          {calledOut.map(({ distance, chance }) => (
            <Marker key={distance} scales={scales} tint="kill" at={[distance, chance]} />
          ))}
        </>
      )}
    </Chart>
  );
}
