import { extent } from 'd3-array';
import { memo, type ReactNode } from 'react';
import { formatMetres } from '#core/fields/format';
import { capsuleOf } from '#core/kinds/enemy';
import { patternOnWall, withLoneDummy } from '#core/kinds/volley/lone-dummy';
import { enemyOf } from '#core/kinds/volley/time-to-kill';
import { type Capsule, CHARACTER } from '#core/level/character';
import { Chart, METRES } from '../../charts/Chart';
import { type Point, Scatter, useScales } from '../../charts/marks';
import { useQuickStudy } from '../../workers/use-study';
import type { VolleyProps } from './volley-preview';

/** cm. Shots further off than this would shrink the dummy to a speck. */
const MAX_WALL = 1500;

export function WallChart({ preview: { input, scenario } }: VolleyProps): ReactNode {
  const { targetRange } = input.setup;
  const capsule = capsuleOf(enemyOf(input));
  const { results, work } = useQuickStudy(scenario.document.type, patternOnWall, withLoneDummy(input), [targetRange]);
  const { marks, hits, fired } = results[0]?.outcome ?? { marks: [], hits: 0, fired: 0 };
  const bounds = (values: readonly number[], body: number): [number, number] => {
    const [low = 0, high = 0] = extent([-body, body, ...values.filter((value) => Math.abs(value) <= MAX_WALL)]);
    return [low * 1.12, high * 1.12];
  };
  const where = (hit: boolean): Point[] => marks.filter((mark) => mark.hit === hit).map(({ right, up }) => [right, up]);
  const arrived = marks.length < fired ? `, ${marks.length} cross it` : '';

  return (
    <Chart
      title={`Wall at ${formatMetres(targetRange)}`}
      x={{
        ...METRES,
        domain: bounds(
          marks.map(({ right }) => right),
          capsule.radius,
        ),
      }}
      y={{
        ...METRES,
        domain: bounds(
          marks.map(({ up }) => up),
          capsule.halfHeight,
        ),
      }}
      note={results.length > 0 ? `${hits} of ${fired} hit${arrived}` : undefined}
      work={work}
      trueShape
    >
      <Silhouette {...capsule} />
      <Scatter name="Miss" tint="path" points={where(false)} />
      <Scatter name="Hit" tint="kill" points={where(true)} />
    </Chart>
  );
}

/** A person, in cm about their centre, inside the capsule that really counts. */
const Silhouette = memo(function Silhouette({ radius, halfHeight }: Capsule): ReactNode {
  const { x, y } = useScales();
  return (
    <g className="silhouette" transform={`translate(${x(0)} ${y(0)}) scale(${x(1) - x(0)})`}>
      <rect x={-radius} y={-halfHeight} width={2 * radius} height={2 * halfHeight} rx={radius} />
      <g transform={`scale(${radius / CHARACTER.radius} ${halfHeight / CHARACTER.halfHeight})`}>
        <circle cy={-74} r={12} />
        <path d="M-18-58h36q9 0 10 9l4 54h-9l-5-46-1 128H4L0 12-4 87h-13l-1-128-5 46h-9l4-54q1-9 10-9z" />
      </g>
    </g>
  );
});
