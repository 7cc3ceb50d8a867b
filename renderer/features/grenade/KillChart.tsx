import { max } from 'd3-array';
import type { ReactNode } from 'react';
import { damageAt, falloffPoints, scaledFalloff } from '#core/damage/falloff';
import { damageTaken } from '#core/damage/taken';
import { formatMeasure } from '#core/fields/format';
import { falloffOf } from '#core/kinds/grenade/blast';
import { enemyOf, lethalBandsOf } from '#core/kinds/grenade/lethality';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, Marker, Threshold } from '../../charts/marks';
import type { KillChartProps } from '../feature';
import type { ThrowPreview } from './throw-preview';

/** The damage that one enemy takes from each grenade, against its health. */
export function KillChart({ preview, lines, enemy: name }: KillChartProps<ThrowPreview>): ReactNode {
  const enemy = enemyOf(lines[0]?.input ?? preview.input);
  const curves = lines.map(({ input: { assets }, ...line }) => {
    const falloff = scaledFalloff(falloffOf(assets.grenade), damageTaken(enemy, 'blast', 1));
    return {
      ...line,
      falloff,
      points: falloffPoints(falloff),
      radius: lethalBandsOf(assets.grenade)(enemy).at(-1)?.[1] ?? null,
    };
  });
  const all = curves.flatMap(({ points }) => points);
  const end = Math.max(100, 1.1 * (max(all, ([distance]) => distance) ?? 0));
  const describe = (distance: number): string =>
    `${formatMeasure(distance, 'cm')}: ${curves.map(({ falloff }) => Math.round(damageAt(falloff, distance))).join(', ')} hp`;

  return (
    <Chart
      title={`Damage to ${name ?? 'it'} by distance`}
      x={{ ...METRES, domain: [0, end] }}
      y={{ unit: ' hp', domain: [0, 1.05 * Math.max(enemy.Health, max(all, ([, damage]) => damage) ?? 0)] }}
      describe={describe}
    >
      {curves.map(({ name: asset, tint, points, radius }) => (
        <g key={asset}>
          <Curve name={asset} tint={tint} points={points} />
          {radius !== null && <Marker tint={tint} at={[radius, enemy.Health]} />}
        </g>
      ))}
      <Threshold name="Health" tint="kill" at={enemy.Health} />
    </Chart>
  );
}
