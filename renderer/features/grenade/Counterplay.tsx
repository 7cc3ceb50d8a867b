import '../features.css';
import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import { runStart } from '#core/kinds/grenade/escape';
import { groundBelow } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { axesOf } from '#core/math/rotator';
import { addScaled, type Vector } from '#core/math/vector';
import { Lanes } from '../../analysis/Lanes';
import type { Tint } from '../../ui/tint';
import { Label } from '../../viewport/Label';
import { Lines, segmentsAlong } from '../../viewport/Lines';
import { MetricFigure } from '../MetricFigure';
import { SetupNumber } from '../SetupNumber';
import { FLASH_TIME, type ThrowPreview, type ThrowProps } from './throw-preview';

/** cm. It lies just clear of the ground. */
const LIFT = 2;

function ringsOf({ input, run }: ThrowPreview): { name: string; tint: Tint; radius: number; points: Vector[] }[] {
  const rings = [
    { name: 'No escape', tint: 'kill', radius: run.metrics.noEscapeRadius ?? 0 },
    { name: 'Hurt for sure', tint: 'client', radius: run.metrics.noEscapeHurtRadius ?? 0 },
  ] as const;
  const { position } = run.trace.detonation;
  return rings
    .filter(({ radius }) => radius > 0)
    .map((ring) => {
      const center: Vector = [
        position[0],
        position[1],
        (groundBelow(worldOf(input.level), position) ?? position[2]) + LIFT,
      ];
      return {
        ...ring,
        points: range(0, 361, 5).map((turn) =>
          addScaled(center, axesOf([0, input.setup.yaw + 90 + turn, 0]).forward, ring.radius),
        ),
      };
    });
}

/** Dashed rings on the ground. Whoever starts inside one cannot outrun the blast. */
export const NoEscape = ({ preview }: ThrowProps): ReactNode =>
  ringsOf(preview).map(({ name, tint, points }) => (
    <Lines
      key={name}
      segments={segmentsAlong(points).filter((_, index) => index % 3 !== 2)}
      tint={tint}
      width={2.5}
      throughWalls
    />
  ));

export const NoEscapeLabels = ({ preview }: ThrowProps): ReactNode =>
  ringsOf(preview).map(
    ({ name, tint, radius, points: [spot] }) =>
      spot && (
        <Label key={name} spot={spot} tint={tint} variant="callout" below>
          {name} {formatMeasure(radius, 'cm')}
        </Label>
      ),
  );

function verdictOf({ run: { metrics } }: ThrowPreview): string {
  const { noEscapeRadius, noEscapeHurtRadius, escapeMargin } = metrics;
  if (noEscapeRadius) return `Within ${formatMeasure(noEscapeRadius, 'cm')}, nobody gets away alive.`;
  if (noEscapeHurtRadius)
    return `Everyone can survive, but within ${formatMeasure(noEscapeHurtRadius, 'cm')} not unhurt.`;
  return (escapeMargin ?? 0) > 0 ? 'Anyone can run clear.' : 'Nobody on the ground is caught.';
}

/** The throw against a target's reaction and run, on one timeline. */
export function CounterplayPanel({ preview, releasedAt }: ThrowProps & { readonly releasedAt?: number }): ReactNode {
  const { assets, setup } = preview.input;
  const { ThrowReleaseTime, FuseTime, DamageOuterRadius } = assets.grenade;
  const { firstContactTime, killRadius } = preview.run.metrics;
  const runs = runStart(assets.grenade, setup, firstContactTime);
  const exits = [
    ...(killRadius === null
      ? []
      : [{ label: 'Survives', says: 'Out of the kill radius', tint: 'kill', radius: killRadius } as const]),
    { label: 'Clear', says: 'Out of the outer radius', tint: 'outer', radius: DamageOuterRadius } as const,
  ].map(({ radius, ...exit }) => ({
    ...exit,
    t: runs + radius / setup.runSpeed,
    failed: runs + radius / setup.runSpeed > FuseTime,
  }));
  const end = Math.max(FuseTime + FLASH_TIME, ...exits.map(({ t }) => t));

  return (
    <div className="panel-pair">
      <Lanes
        title="Counterplay"
        zero={releasedAt}
        span={{ start: -ThrowReleaseTime, end, outcome: FuseTime, tick: 1 / setup.tickRate }}
        lanes={[
          {
            name: 'Grenade',
            bars: [
              { from: -ThrowReleaseTime, to: 0, label: 'Wind-up', tint: 'player' },
              { from: 0, to: FuseTime, label: 'Fuse', tint: 'path' },
            ],
            marks: [
              { t: FuseTime, says: 'Blast', tint: 'blast' },
              { t: -ThrowReleaseTime, says: 'Press', tint: 'player' },
              { t: 0, says: 'Release', tint: 'path' },
              ...(firstContactTime === null
                ? []
                : [{ t: firstContactTime, says: 'First contact', tint: 'contact' } as const]),
            ],
          },
          {
            name: 'Target on it',
            bars: [
              { from: runs - setup.reactionTime, to: runs, label: 'Reacts', tint: 'text-soft' },
              { from: runs, to: exits.at(-1)?.t ?? runs, label: 'Runs', tint: 'client' },
            ],
            marks: [...exits, { t: runs - setup.reactionTime, says: 'Notices', tint: 'text-soft' }],
          },
        ]}
      />
      <div className="chart network">
        <SetupNumber preview={preview} name="reactionTime" />
        <SetupNumber preview={preview} name="runSpeed" />
        <div className="network-figures">
          <MetricFigure preview={preview} metric="escapeMargin" />
          <MetricFigure preview={preview} metric="noEscapeRadius" />
        </div>
        <output aria-label="Verdict" aria-live="off">
          {verdictOf(preview)}
        </output>
      </div>
    </div>
  );
}
