import '../features.css';
import './actions.css';
import type { ReactNode } from 'react';
import { hurtRadius } from '#core/damage/falloff';
import { formatMeasure, formatNumber } from '#core/fields/format';
import { ENEMY_SLOT } from '#core/kinds/enemy';
import { falloffOf } from '#core/kinds/grenade/blast';
import { breakEvenFuse, verdictOf } from '#core/kinds/grenade/counterplay';
import { runStart } from '#core/kinds/grenade/escape';
import { canCook, isTimerOnly, windUpOf } from '#core/kinds/grenade/fuse';
import { enemyOf } from '#core/kinds/grenade/lethality';
import { throwMetrics } from '#core/kinds/grenade/throw-metrics';
import { throwSetup } from '#core/kinds/grenade/throw-setup';
import { assetIn } from '#core/kinds/slots';
import { groundBelow } from '#core/level/character';
import { worldOf } from '#core/level/level';
import type { Vector } from '#core/math/vector';
import { Label } from '../../scene/Label';
import { circleAround, Lines, segmentsAlong } from '../../scene/Lines';
import { applyEdit } from '../../state/edits';
import { Button } from '../../ui/Button';
import { optionsOf, Select } from '../../ui/choices';
import type { Tint } from '../../ui/tint';
import { type Lane, Lanes } from '../Lanes';
import { LabelledFigure, MetricFigure } from '../MetricFigure';
import { SetupNumber } from '../SetupNumber';
import { assetEditor, setupEdit } from '../stage-edits';
import { endingName, lastsUntil, lookOf, type ThrowPreview, type ThrowProps } from './throw-preview';

/** cm. It lies just clear of the ground. */
const LIFT = 2;

function ringsOf({ input, run }: ThrowPreview): { name: string; tint: Tint; radius: number; points: Vector[] }[] {
  const rings = [
    { name: 'Kills a runner', tint: 'kill', radius: run.metrics.noEscapeRadius ?? 0 },
    { name: 'Hurts a runner', tint: 'client', radius: run.metrics.noEscapeHurtRadius ?? 0 },
  ] as const;
  const { position } = run.trace.end;
  return rings
    .filter(({ radius }) => radius > 0)
    .map((ring) => {
      const center: Vector = [
        position[0],
        position[1],
        (groundBelow(worldOf(input.level), position) ?? position[2]) + LIFT,
      ];
      return { ...ring, points: circleAround(center, ring.radius, 72, input.setup.yaw + 90) };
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
        <Label
          key={name}
          spot={spot}
          tint={tint}
          variant="callout"
          below
          detail
          inset
          fields={['runSpeed', 'reactionTime', 'noticesAt']}
        >
          {name} {formatMeasure(radius, 'cm')}
        </Label>
      ),
  );

function NoticesAt({ preview }: ThrowProps): ReactNode {
  const { label, help, options } = throwSetup.noticesAt;
  return (
    <label className="network-field" title={help}>
      <span className="soft">{label}</span>
      <Select
        value={preview.input.setup.noticesAt}
        options={optionsOf(options).map(([key, text]) => [
          key,
          text.replace(/^The (.)/, (_, first: string) => first.toUpperCase()),
        ])}
        onChange={(chosen) => applyEdit(label, setupEdit(preview, ['noticesAt'], chosen))}
      />
    </label>
  );
}

function Verdict({ preview }: ThrowProps): ReactNode {
  const fuse = breakEvenFuse(preview.input, preview.run);
  const edit = assetEditor(preview, 'grenade');
  return (
    <div className="row verdict">
      <p className="grow">
        <span className="faint">On open ground: </span>
        <output aria-label="Verdict" aria-live="off">
          {verdictOf(preview.input, preview.run)}
        </output>
      </p>
      {fuse !== null && edit && (
        <Button
          small
          label={`Use the break-even fuse, ${formatMeasure(fuse, 's')}`}
          title="Sets the shortest fuse that lets a dummy at the very spot run clear, unhurt"
          disabled={fuse === preview.input.assets.grenade.FuseTime}
          onClick={() => applyEdit('Break-Even Fuse', edit('FuseTime', fuse))}
        />
      )}
    </div>
  );
}

/** The throw against a dummy's reaction and run, on one timeline. */
export function CounterplayPanel({ preview, releasedAt }: ThrowProps & { readonly releasedAt?: number }): ReactNode {
  const { assets, setup } = preview.input;
  const { trace } = preview.run;
  const [press, blastTime] = [-windUpOf(assets.grenade, setup.cookTime), trace.end.t];
  const { firstContactTime, killRadius, escapeMargin } = preview.run.metrics;
  const enemy = assetIn(preview.input, ENEMY_SLOT);
  const runs = runStart(assets.grenade, setup, firstContactTime, blastTime);
  const [armedAt, { area }] = [trace.armedAt ?? blastTime, trace];
  const exits = (
    [
      { name: 'To survive', label: 'Survives', says: 'Out of the kill radius', tint: 'kill', radius: killRadius },
      {
        name: 'To be unhurt',
        label: 'Clear',
        says: 'Out of the outer radius',
        tint: 'outer',
        radius: escapeMargin === null ? null : hurtRadius(falloffOf(assets.grenade)),
      },
      {
        name: 'To get out',
        label: 'Out',
        says: 'Out of the fire',
        tint: 'fire',
        radius: area?.damagePerSecond ? area.radius : null,
      },
    ] as const
  ).flatMap(({ radius, ...exit }) => {
    const t = runs + (radius ?? 0) / enemyOf(preview.input).RunSpeed;
    return radius === null ? [] : { ...exit, t, failed: t > blastTime };
  });
  const end = Math.max(lastsUntil(trace), ...exits.map(({ t }) => t));

  return (
    <div className="panel-pair">
      <div className="counterplay">
        <Lanes
          timed
          title="Counterplay"
          zero={releasedAt}
          span={{ start: press, end, outcome: blastTime, tick: 1 / setup.tickRate }}
          lanes={[
            {
              name: 'Grenade',
              bars: [
                { from: press, to: 0, label: canCook(assets.grenade) ? 'Cook' : 'Wind-up', tint: 'player' },
                ...(armedAt > 0 ? [{ from: 0, to: armedAt, label: 'Unarmed', tint: 'text-soft' } as const] : []),
                { from: armedAt, to: blastTime, label: isTimerOnly(assets.grenade) ? 'Fuse' : 'Armed', tint: 'path' },
                ...(area ? [{ from: area.from, to: area.to, label: lookOf(area).name, tint: lookOf(area).tint }] : []),
              ],
              marks: [
                {
                  t: blastTime,
                  says: endingName(preview),
                  label: trace.detonation ? 'Blast' : trace.end.isCutShort ? 'Contact' : 'Dud',
                  tint: 'blast',
                  failed: !trace.detonation,
                },
                { t: press, says: 'Press', tint: 'player' },
                { t: 0, says: 'Release', tint: 'path' },
                ...(firstContactTime === null || firstContactTime === blastTime
                  ? []
                  : [{ t: firstContactTime, says: 'First contact', label: 'Contact', tint: 'contact' } as const]),
              ],
            },
            ...exits.map(
              ({ name, ...exit }): Lane => ({
                name,
                bars: [
                  { from: runs - setup.reactionTime, to: runs, label: 'Reacts', tint: 'text-soft' },
                  { from: runs, to: exit.t, label: 'Runs', tint: 'client' },
                ],
                marks: [exit, { t: runs - setup.reactionTime, says: 'Notices', tint: 'text-soft' }],
              }),
            ),
          ]}
        />
        <Verdict preview={preview} />
      </div>
      <div className="chart network">
        <NoticesAt preview={preview} />
        <SetupNumber preview={preview} name="reactionTime" />
        {enemy ? (
          <p className="soft">
            {preview.input.names?.[ENEMY_SLOT.name]} runs at {formatNumber(enemy.RunSpeed)} cm/s.
          </p>
        ) : (
          <SetupNumber preview={preview} name="runSpeed" />
        )}
        <div className="network-figures">
          <LabelledFigure
            metric={{ ...throwMetrics.escapeMargin, label: 'Time left to escape' }}
            text={escapeMargin === null ? '–' : formatMeasure(escapeMargin, 's')}
          />
          <MetricFigure preview={preview} metric="noEscapeRadius" />
        </div>
      </div>
    </div>
  );
}
