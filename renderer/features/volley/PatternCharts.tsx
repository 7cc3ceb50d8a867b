import { least, max, range } from 'd3-array';
import { memo, type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import { sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { countOf, formatCount, formatMetres, formatShare } from '#core/fields/format';
import type { ScenarioType } from '#core/kinds/kind';
import { asVolley } from '#core/kinds/volley/as-volley';
import { isRandom } from '#core/kinds/volley/hit-sample';
import { addTallies, hitsOverSeeds, type SeedSpan, type SeedTally, withLoneDummy } from '#core/kinds/volley/lone-dummy';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, GhostCurves, Marker, type Point } from '../../charts/marks';
import { type Ghost, useGhostsOf } from '../../state/ghosts';
import type { Setter } from '../../ui/drag';
import { type Studied, useStudy } from '../../workers/use-study';
import { CALLED_OUT, calledOutAmong, RangeLine, usePickingRange } from './range-marks';
import { chartReach, describeHole, useHitsByRange } from './range-studies';
import type { VolleyPreview, VolleyProps } from './volley-preview';
import { WallChart } from './WallChart';

/** What a lone character straight ahead would meet, in open air. */
export function PatternCharts({ preview }: VolleyProps): ReactNode {
  return (
    <>
      <WallChart preview={preview} />
      <HitsChart preview={preview} />
      {isRandom(asVolley(preview.input)) && <ChanceChart preview={preview} />}
    </>
  );
}

const nearest = (points: readonly Point[], distance: number): Point =>
  least(points, ([x]) => Math.abs(x - distance)) ?? [0, 0];

/** Only the corners, since most ranges have the hits of the one before. */
const asSteps = memoize((points: readonly Point[]): Point[] => {
  const ends = points.filter(([, hits], index) => index === 0 || hits !== points[index + 1]?.[1]);
  return ends.flatMap(([distance, hits], index): Point[] => [
    [ends[index - 1]?.[0] ?? distance, hits],
    [distance, hits],
  ]);
});

const peakOf = (points: readonly Point[]): number => max(points, ([, hits]) => hits) ?? 0;

const GhostHits = memo(function GhostHits({
  type,
  ghost,
  onPeak,
}: {
  readonly type: ScenarioType;
  readonly ghost: Ghost<VolleyPreview['input'], object>;
  /** The chart makes room for its most hits. */
  onPeak(key: string, hits: number): void;
}): ReactNode {
  const { points, work } = useHitsByRange(type, ghost.input);
  const peak = peakOf(points);
  useEffect(() => onPeak(ghost.key, peak), [onPeak, ghost.key, peak]);
  return (
    <GhostCurves ghosts={[{ ...ghost, stale: ghost.stale || work.progress !== 'done', points: asSteps(points) }]} />
  );
}, sameData);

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
      note={describeHole(points, asVolley(input))}
      work={work}
      describe={describe}
      picking={usePickingRange(preview)}
    >
      {ghosts.map((ghost) => (
        <GhostHits key={ghost.tint} type={scenario.document.type} ghost={ghost} onPeak={notePeak} />
      ))}
      <Curve name="Hits" tint="kill" filled points={steps} />
      <RangeLine at={input.setup.targetRange} />
    </Chart>
  );
}

/** A part is about this many shots, so that progress moves and other jobs get their turn. */
const SHOTS_A_PART = 4000;
const MAX_PARTS = 400;

function ChanceChart({ preview }: VolleyProps): ReactNode {
  const { input, scenario } = preview;
  const { seedCount, targetRange } = input.setup;
  const { Count, RandomSeed } = asVolley(input).assets.volley;
  const reach = chartReach(input);
  const parts = useMemo(() => {
    const ranges = calledOutAmong(reach, 25);
    const size = Math.ceil(Math.max(SHOTS_A_PART / Count, seedCount / MAX_PARTS));
    return range(0, seedCount, size).map((done) => ({
      ranges,
      firstSeed: done + 1,
      count: Math.min(size, seedCount - done),
      total: seedCount,
    }));
  }, [reach, Count, seedCount]);
  // It tries seeds of its own, so a re-roll changes nothing here.
  const lone = withLoneDummy(input);
  const unseeded = {
    ...lone,
    assets: { ...lone.assets, volley: { ...lone.assets.volley, RandomSeed: 0 } },
    setup: { ...lone.setup, previewSeed: 0 },
  };
  const studied = useStudy(scenario.document.type, hitsOverSeeds, unseeded, parts);
  return (
    <Chances
      studied={studied}
      picking={usePickingRange(preview)}
      reach={reach}
      targetRange={targetRange}
      isSeeded={RandomSeed !== 0}
    />
  );
}

interface ChancesProps {
  readonly studied: Studied<SeedSpan, SeedTally>;
  readonly picking: Setter<number>;
  readonly reach: number;
  readonly targetRange: number;
  readonly isSeeded: boolean;
}

/** In a drag it renders only as results arrive. */
const Chances = memo(function Chances({
  studied: { results, work },
  picking,
  reach,
  targetRange,
  isSeeded,
}: ChancesProps): ReactNode {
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
      x={{ ...METRES, domain: [0, reach] }}
      y={{ unit: '%', domain: [0, 100] }}
      note={seeds === 0 ? undefined : isSeeded ? 'If the seed were not fixed' : `${formatCount(seeds)} seeds`}
      work={work}
      describe={describe}
      picking={picking}
    >
      <RangeLine at={targetRange} />
      <Curve name="At least one hit" tint="kill" points={rows.map(({ distance, chance }) => [distance, chance])} />
      {calledOut.map(({ distance, chance }) => (
        <Marker key={distance} tint="kill" at={[distance, chance]} />
      ))}
    </Chart>
  );
});
