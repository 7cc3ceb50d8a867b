import { max } from 'd3-array';
import type { ReactNode } from 'react';
import { subjectOf } from '#core/document/stage/stage';
import { formatFixed, formatMeasure, formatMetres } from '#core/fields/format';
import { ENEMY_SLOT } from '#core/kinds/enemy';
import { asVolley, type FiringInput } from '#core/kinds/volley/as-volley';
import { damagePoints } from '#core/kinds/volley/range-profile';
import { hitDamage } from '#core/kinds/volley/shot-damage';
import { weaponFields } from '#core/kinds/volley/weapon';
import type { Curve as Keys } from '#core/math/curve';
import { Chart, METRES } from '../../charts/Chart';
import { editSetter } from '../../state/edits';
import { useGhostSources } from '../../state/ghosts';
import { EngagementChart } from './EngagementChart';
import { HEADROOM, type RangeCharts, SteppedLines, TimeChart, useRangeCharts } from './KillChart';
import { usePickingRange } from './range-marks';
import type { ProfiledLine, RangeLineSource } from './use-profiles';
import { type VolleyProps, volleyEditor } from './volley-preview';

/** The charts that players make for themselves. The other selected weapons and the pins each have a line. */
export function WeaponCharts({ preview }: VolleyProps): ReactNode {
  const ghosts = useGhostSources().flatMap(({ name, tint, stage, fault, isBaseline }): RangeLineSource | [] =>
    // The cast holds because a ghost is always of the preview's own type.
    fault === undefined ? { name, tint, isBaseline, input: stage.input as unknown as FiringInput } : [],
  );
  const own = { name: subjectOf(preview)?.document.name ?? 'Defaults', tint: 'path', input: preview.input } as const;
  const charts = useRangeCharts(preview, [own, ...ghosts]);
  return (
    <>
      <DamageChart preview={preview} charts={charts} />
      <TimeChart preview={preview} charts={charts} enemy={preview.input.names?.[ENEMY_SLOT.name]} />
      <EngagementChart preview={preview} />
    </>
  );
}

const FIELD = weaponFields.DamageByRange;

/** With no keys, range changes nothing. */
const LEVEL: Keys = [[0, 1]];

const damageOn = ({ input }: ProfiledLine, range: number): number =>
  hitDamage(asVolley(input).assets.projectile, range);

function DamageChart({ preview, charts: { lines, reach } }: VolleyProps & { readonly charts: RangeCharts }): ReactNode {
  const { assets, setup } = asVolley(preview.input);
  const { DamageByRange, DamagePerHit, SplashDamage } = assets.projectile;
  const edit = volleyEditor(preview, 'projectile');
  const pointsOf = ({ input }: ProfiledLine) => damagePoints(input, reach);
  const top = max(lines.flatMap(pointsOf), ([, damage]) => damage) ?? 0;
  const besides = [
    assets.volley.Count > 1 && `× ${assets.volley.Count} shots`,
    SplashDamage > 0 && `+ ${formatMeasure(SplashDamage, 'hp')} splash`,
  ];

  return (
    <Chart
      title="Damage by range"
      note={besides.filter(Boolean).join(' ')}
      x={{ ...METRES, domain: [0, reach] }}
      y={{ unit: ' hp', domain: [0, HEADROOM * Math.max(1, top, DamagePerHit)] }}
      describe={(range) =>
        `${formatMetres(range)}: ${lines.map((line) => formatFixed(damageOn(line, range), 1)).join(', ')} hp`
      }
      picking={usePickingRange(preview)}
      editing={
        edit
          ? {
              label: FIELD.label,
              axes: FIELD,
              curve: DamageByRange,
              seed: LEVEL,
              tint: 'path',
              setter: editSetter(FIELD.label, (keys: Keys) => edit('DamageByRange', keys)),
              plotted: { y: [0, DamagePerHit] },
            }
          : undefined
      }
    >
      <SteppedLines lines={lines} targetRange={setup.targetRange} pointsOf={pointsOf} heightOn={damageOn} />
    </Chart>
  );
}
