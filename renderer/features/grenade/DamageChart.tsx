import type { ReactNode } from 'react';
import { damageAt, type Falloff, falloffPoints, keysOfPower } from '#core/damage/falloff';
import { formatMeasure } from '#core/fields/format';
import { falloffOf } from '#core/kinds/grenade/blast';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { blastHealthOf, enemyOf, lethalBandsOf } from '#core/kinds/grenade/lethality';
import { dummyName, HEALTH } from '#core/level/character';
import type { Curve as Keys } from '#core/math/curve';
import { Chart, METRES } from '../../charts/Chart';
import type { CurveEditing } from '../../charts/CurveKeys';
import { Curve, GhostCurves, Marker, type Point, useScales } from '../../charts/marks';
import { editSetter } from '../../state/edits';
import { useGhostsOf } from '../../state/ghosts';
import { tinted } from '../../ui/tint';
import { assetEditor } from '../stage-edits';
import { OUTCOME_TINTS, type ThrowPreview, type ThrowProps } from './throw-preview';

function editingOf(
  preview: ThrowPreview,
  { inner, outer, minimum, damage, exponent }: Falloff,
): CurveEditing | undefined {
  const [edit, field] = [assetEditor(preview, 'grenade'), grenadeFields.FalloffCurve];
  if (!edit) return undefined;
  return {
    label: field.label,
    axes: field,
    curve: preview.input.assets.grenade.FalloffCurve,
    seed: keysOfPower(exponent),
    tint: 'outer',
    setter: editSetter(field.label, (curve: Keys) => edit('FalloffCurve', curve)),
    plotted: { x: [inner, outer], y: [minimum, damage] },
  };
}

/** Also a control: its line takes the keys of Falloff Curve. */
export function DamageChart({ preview }: ThrowProps): ReactNode {
  const { input } = preview;
  const { grenade } = input.assets;
  // Before any multiplier, as the curve is.
  const health = Math.min(blastHealthOf(grenade, enemyOf(input)), HEALTH.limit[1]);
  const ghosts = useGhostsOf(preview).map((ghost) => ({
    ...ghost,
    points: falloffPoints(falloffOf(ghost.input.assets.grenade)),
  }));
  const falloff = falloffOf(grenade);
  const own = falloffPoints(falloff);
  const all = [...own, ...ghosts.flatMap(({ points }) => points)];
  const end = Math.max(100, ...all.map(([distance]) => distance * 1.25));

  return (
    <Chart
      title="Damage by distance"
      x={{ ...METRES, domain: [0, end] }}
      y={{
        unit: ' hp',
        domain: [0, Math.max(health < 4 * grenade.BaseDamage ? health : 1, ...all.map(([, damage]) => damage)) * 1.05],
      }}
      describe={(distance) => `${formatMeasure(damageAt(falloff, distance), 'hp')} at ${formatMeasure(distance, 'cm')}`}
      editing={editingOf(preview, falloff)}
    >
      <GhostCurves ghosts={ghosts} />
      <DamageMarks preview={preview} points={own} health={health} />
    </Chart>
  );
}

function DamageMarks({
  preview: { input, run },
  points,
  health,
}: ThrowProps & { readonly points: readonly Point[]; readonly health: number }): ReactNode {
  const { x, y } = useScales();
  const [, end = 0] = x.domain();
  const bands = lethalBandsOf(input.assets.grenade)(enemyOf(input));
  // Each lethal band is boxed in at the height of the health.
  const kills = bands.flatMap(([from, to]): (Point | null)[] => [
    null,
    from > 0 ? [from, 0] : null,
    [from, health],
    [to, health],
    [to, 0],
  ]);
  return (
    <>
      <Curve name="Damage" tint="outer" filled points={[...points, [end, 0]]} />
      <Curve name="Full" tint="inner" points={points.slice(0, 2)} />
      <Curve
        name="Kills"
        tint="kill"
        variant="dashed"
        points={
          bands.length > 0
            ? kills
            : [
                [0, health],
                [end, health],
              ]
        }
      />
      {run.trace.exposures.map(
        ({ distance, damage, outcome }, index) =>
          distance < end * 0.96 && (
            <g key={dummyName(index)} style={tinted(OUTCOME_TINTS[outcome])}>
              <Marker tint={OUTCOME_TINTS[outcome]} at={[distance, damage]} hollow={damage === 0} />
              <text x={x(distance) + 4} y={y(damage) - 5}>
                #{index + 1}
              </text>
            </g>
          ),
      )}
    </>
  );
}
