import { max } from 'd3-array';
import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import { damageAt, falloffPoints, killRadius } from '#core/kinds/grenade/blast';
import { blastHealthOf, enemyOf } from '#core/kinds/grenade/lethality';
import { Chart, METRES, type Point } from '../../charts/Chart';
import { Curve, Marker } from '../../charts/marks';
import type { KillChartProps } from '../feature';
import type { ThrowPreview } from './throw-preview';

/** The damage that one enemy takes from each grenade, against its health. */
export function KillChart({ preview, lines, enemy: name }: KillChartProps<ThrowPreview>): ReactNode {
  const enemy = enemyOf(lines[0]?.input ?? preview.input);
  const curves = lines.map(({ input, ...line }) => ({
    ...line,
    grenade: input.assets.grenade,
    points: falloffPoints(input.assets.grenade).map(
      ([distance, damage]): Point => [distance, damage * enemy.BlastMultiplier],
    ),
  }));
  const all = curves.flatMap(({ points }) => points);
  const end = Math.max(100, 1.1 * (max(all, ([distance]) => distance) ?? 0));
  const describe = (distance: number): string =>
    `${formatMeasure(distance, 'cm')}: ${curves.map(({ grenade }) => Math.round(damageAt(grenade, distance) * enemy.BlastMultiplier)).join(', ')} hp`;

  return (
    <Chart
      title={`Damage to ${name ?? 'it'} by distance`}
      x={{ ...METRES, domain: [0, end] }}
      y={{ unit: ' hp', domain: [0, 1.05 * Math.max(enemy.Health, max(all, ([, damage]) => damage) ?? 0)] }}
      describe={describe}
    >
      {(scales) => (
        <>
          {curves.map(({ name: asset, tint, points, grenade }) => {
            const radius = killRadius(grenade, blastHealthOf(enemy));
            return (
              <g key={asset}>
                <Curve name={asset} scales={scales} tint={tint} points={points} />
                {radius !== null && <Marker scales={scales} tint={tint} at={[radius, enemy.Health]} />}
              </g>
            );
          })}
          <Curve
            name="Health"
            scales={scales}
            tint="kill"
            variant="dashed"
            points={[
              [0, enemy.Health],
              [end, enemy.Health],
            ]}
          />
        </>
      )}
    </Chart>
  );
}
