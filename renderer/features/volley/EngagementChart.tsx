import { least } from 'd3-array';
import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { countOf, formatMeasure, formatMetres } from '#core/fields/format';
import { type Engagement, engagement } from '#core/kinds/volley/engagement';
import { Chart } from '../../charts/Chart';
import { Curve, type Point, Scatter } from '../../charts/marks';
import { useQuickStudy, type Work } from '../../workers/use-study';
import type { VolleyProps } from './volley-preview';

const ONE_PART = [null];

/** One fight at Dummy Range, on a timeline. */
export function EngagementChart({ preview: { input, scenario } }: VolleyProps): ReactNode {
  const { results, work } = useQuickStudy(scenario.document.type, engagement, input, ONE_PART);
  return <Fight fight={results[0]?.outcome ?? NO_FIGHT} range={input.setup.targetRange} work={work} />;
}

const NO_FIGHT: Engagement = { shield: 0, health: 0, volleys: [], reloads: [], killedAt: null };

/** s. A kill by the first volley still gets a timeline. */
const LEAST_SPAN = 0.5;
/** The volleys are a row of dots at this multiple of the enemy's whole shield and health. */
const ROW = 1.12;

type FiredVolley = Engagement['volleys'][number];

interface FightProps {
  readonly fight: Engagement;
  /** cm */
  readonly range: number;
  readonly work: Work;
}

const Fight = memo(function Fight({ fight, range, work }: FightProps): ReactNode {
  const { volleys, reloads, killedAt, shield, health } = fight;
  const span = Math.max(LEAST_SPAN, volleys.at(-1)?.t ?? 0);
  const [start, end, row] = [-0.06 * span, 1.06 * span, ROW * (shield + health || 1)];
  const stairs = (left: (state: FiredVolley | Engagement) => number): Point[] => [
    [start, left(fight)],
    ...volleys.flatMap((volley, index): Point[] => [
      [volley.t, left(volleys[index - 1] ?? fight)],
      [volley.t, left(volley)],
    ]),
    [end, left(volleys.at(-1) ?? fight)],
  ];
  const dots = (isOfSort: (volley: FiredVolley) => boolean): Point[] =>
    volleys.filter(isOfSort).map(({ t }) => [t, row]);
  const fired = countOf(volleys.length, 'volley');
  const healthLine = stairs((state) => state.health);

  function describe(time: number): string {
    const volley = least(volleys, ({ t }) => Math.abs(t - time));
    if (!volley) return '';
    const left = `${shield > 0 ? `${formatMeasure(volley.shield, '')} + ` : ''}${formatMeasure(volley.health, 'hp')}`;
    return `${formatMeasure(volley.t, 's')}: −${formatMeasure(volley.damage, 'hp')}, leaves ${left}`;
  }

  return (
    <Chart
      title={`One fight at ${formatMetres(range, range % 100 === 0 ? 0 : 1)}`}
      note={
        volleys.length === 0
          ? undefined
          : killedAt === null
            ? `No kill in ${fired}`
            : `${fired}, ${formatMeasure(killedAt, 's')}`
      }
      x={{ unit: ' s', domain: [start, end] }}
      y={{ unit: ' hp', domain: [0, row] }}
      work={work}
      describe={describe}
    >
      <Curve name="Health" tint="dummy" filled points={healthLine} />
      {shield > 0 && (
        <Curve
          name="Shield"
          tint="player"
          variant="solid"
          points={[...stairs((state) => state.health + state.shield), ...healthLine.toReversed()]}
        />
      )}
      <Curve
        name="Reload"
        tint="outer"
        variant="wide"
        points={reloads.flatMap(({ from, to }): (Point | null)[] => [[from, row], [to, row], null])}
      />
      <Scatter name="Hit" tint="kill" points={dots(({ hits, headshots }) => hits > 0 && headshots === 0)} />
      <Scatter name="Headshot" tint="client" points={dots(({ headshots }) => headshots > 0)} />
      <Scatter name="Miss" tint="text-faint" points={dots(({ hits }) => hits === 0)} />
    </Chart>
  );
}, sameData);
