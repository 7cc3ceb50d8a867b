import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import { blastHealthOf, enemyOf } from '#core/kinds/grenade/lethality';
import { dummyTitle } from '#core/level/character';
import { Chart } from '../../charts/Chart';
import { Curve, Marker, type Point } from '../../charts/marks';
import type { Tint } from '../../ui/tint';
import { damageBy, type ThrowProps } from './throw-preview';

const TINTS: readonly Tint[] = ['pin-1', 'pin-2', 'pin-3', 'pin-4'];

/** What the first few dummies that a fire reaches have taken, beside someone who stays in it. */
export function FireChart({ preview: { input, run } }: ThrowProps): ReactNode {
  const { trace } = run;
  const { area } = trace;
  if (!area?.damagePerSecond) return null;
  const burnt = area.burns.flatMap((burn, dummy) => (burn.damage > 0 ? { ...burn, dummy } : [])).slice(0, TINTS.length);
  const lines = burnt.map(({ spans, killedAt, dummy }) => ({
    name: dummyTitle(input.setup.dummies[dummy] ?? {}, dummy),
    dummy,
    killedAt,
    points: [area.from, ...spans.flat(), ...(killedAt === null ? [area.to] : [])].map(
      (t): Point => [t, damageBy(trace, dummy, t)],
    ),
  }));
  const staying = Math.min(
    blastHealthOf(input.assets.grenade, enemyOf(input)),
    area.damagePerSecond * (area.to - area.from),
  );
  const top = Math.max(staying, ...lines.map(({ dummy }) => damageBy(trace, dummy, area.to)));

  return (
    <Chart
      title="Damage in the fire"
      x={{ unit: ' s', domain: [0, area.to] }}
      y={{ unit: ' hp', domain: [0, 1.05 * top] }}
      describe={(t) =>
        [
          formatMeasure(t, 's'),
          ...lines.map(({ dummy }) => `#${dummy + 1} ${formatMeasure(damageBy(trace, dummy, t), 'hp')}`),
        ].join(', ')
      }
    >
      {lines.map(({ name, dummy, points, killedAt }, index) => (
        <g key={dummy}>
          <Curve name={name} tint={TINTS[index] ?? 'fire'} points={points} />
          {killedAt !== null && <Marker name="Dies" tint="kill" at={[killedAt, damageBy(trace, dummy, killedAt)]} />}
        </g>
      ))}
      <Curve
        name="Staying in it"
        tint="fire"
        variant="dashed"
        points={[
          [area.from, 0],
          [area.from + staying / area.damagePerSecond, staying],
        ]}
      />
    </Chart>
  );
}
