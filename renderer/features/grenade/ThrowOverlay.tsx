import { Shield, Skull, Volume2 } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { damageForKillRadius } from '#core/damage/falloff';
import { isLethal } from '#core/damage/kills';
import { formatMeasure, formatMetres } from '#core/fields/format';
import { positionAt } from '#core/flight/trace';
import { dummiesOf } from '#core/kinds/enemy';
import { type Exposure, falloffOf } from '#core/kinds/grenade/blast';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { blastHealthOf, enemyOf } from '#core/kinds/grenade/lethality';
import { feetOf } from '#core/level/character';
import { dummyAt } from '#core/level/dummies';
import { clamp, radians, roundTo } from '#core/math/scalar';
import { addScaled, distance } from '#core/math/vector';
import type { Spot } from '../../scene/anchors';
import { Focus } from '../../scene/Focus';
import { Handle } from '../../scene/Handle';
import { overBar } from '../../scene/HealthBar';
import { Label } from '../../scene/Label';
import { Shown } from '../../scene/Shown';
import type { Edit } from '../../state/edits';
import { itemIdsOf } from '../../state/lists';
import { announce, useView } from '../../state/view';
import type { Tint } from '../../ui/tint';
import { JudgedEnemyLabel } from '../JudgedEnemy';
import { DummyHandle, DummyTag, PlayerHandles, useFirstPerson } from '../Player';
import { assetEditor } from '../stage-edits';
import { NoEscapeLabels } from './Counterplay';
import {
  drawnPath,
  killEdgeOf,
  markedContacts,
  OUTCOME_TINTS,
  roundTimes,
  sinceBlast,
  stanceOf,
  type ThrowProps,
} from './throw-preview';
import { ZoneHandles } from './Zones';

const MAX_SOUND_LABELS = 12;

export function ThrowOverlay({ preview, releasedAt }: ThrowProps): ReactNode {
  const firstPerson = useFirstPerson();
  const scattering = useView((view) => view.tab === 'scatter');
  const { selfDamage, killRadius } = preview.run.metrics;
  const survives = killRadius === null;
  const isFatal = isLethal(selfDamage ?? 0, preview.input.setup.health);
  return (
    <>
      {!firstPerson && (
        <Focus
          name="The blast"
          center={preview.run.trace.detonation.position}
          radius={preview.input.assets.grenade.DamageOuterRadius}
        />
      )}
      <PathLabels preview={preview} />
      <Dummies preview={preview} releasedAt={releasedAt} />
      {!firstPerson && selfDamage ? (
        <Label spot={preview.input.setup.eye} tint={isFatal ? 'kill' : 'outer'} variant="callout" weight={1}>
          Thrower {isFatal && <Skull role="img" aria-label="Killed" />}
          <b>−{formatMeasure(selfDamage, 'hp')}</b>
        </Label>
      ) : null}
      <NoEscapeLabels preview={preview} />
      <Shown as="guides">
        <JudgedEnemyLabel preview={preview} spot={killEdgeOf(preview)} survives={survives}>
          {survives ? 'survives one blast' : 'dies this far out'}
        </JudgedEnemyLabel>
      </Shown>
      <PlayerHandles preview={preview} stance={stanceOf(preview)} name="Thrower" field="eye" />
      {!firstPerson && !scattering && <Radii preview={preview} />}
      {!firstPerson && preview.input.setup.zones.length > 0 ? (
        <Shown as="zones">
          <ZoneHandles preview={preview} />
        </Shown>
      ) : null}
    </>
  );
}

function PathLabels({ preview }: ThrowProps): ReactNode {
  const { trace } = preview.run;
  const { detonation } = trace;
  const heard = markedContacts(trace).filter(({ sound }) => sound);
  return (
    <>
      {roundTimes(trace, 5).map((t) => (
        <Label key={t} spot={positionAt(drawnPath(trace), t)} tint="path" variant="caption" weight={0.5} detail>
          {t} s
        </Label>
      ))}
      {heard.slice(0, MAX_SOUND_LABELS).map(({ position }, index) => (
        <Label
          key={index}
          spot={position}
          tint="contact"
          variant="caption"
          weight={1}
          detail
          fields={['MaxBounceSounds']}
        >
          <Volume2 role="img" aria-label="Bounce sound" />
          {index + 1}
        </Label>
      ))}
      <Label
        spot={detonation.position}
        tint="blast"
        variant="callout"
        below={!detonation.airburst}
        detail={!detonation.airburst}
        fields={['FuseTime']}
      >
        {detonation.airburst
          ? `Airburst, ${formatMetres(detonation.position[2])} up`
          : `Blast at ${formatMeasure(detonation.t, 's')}`}
      </Label>
    </>
  );
}

function Dummies({ preview, releasedAt = 0 }: ThrowProps): ReactNode {
  const { setup } = preview.input;
  const { trace } = preview.run;
  return dummiesOf(preview.input).map((dummy, index) => {
    const exposure = trace.exposures[index];
    const center = dummyAt(dummy, trace.detonation.t);
    return (
      <Fragment key={itemIdsOf(preview.scenario).dummies?.[index]}>
        <DummyHandle preview={preview} index={index} dummy={dummy} />
        {exposure && (
          <Label
            spot={overBar(center, dummy.capsule)}
            from={feetOf(center, dummy.capsule)}
            detail={exposure.damage === 0}
            inset
            when={() => (sinceBlast(trace, releasedAt) ?? 0) >= 0}
            tint={OUTCOME_TINTS[exposure.outcome]}
            variant="callout"
            weight={1}
          >
            <DummyTag dummy={setup.dummies[index]} index={index} />
            <Verdict exposure={exposure} />
          </Label>
        )}
      </Fragment>
    );
  });
}

function Verdict({ exposure: { outcome, damage, blocker } }: { readonly exposure: Exposure }): ReactNode {
  if (outcome === 'out-of-range') return 'Out of range';
  if (outcome === 'down') return 'Already down';
  if (blocker) {
    return (
      <>
        <Shield aria-hidden /> Behind {blocker.name}
      </>
    );
  }
  return (
    <>
      {outcome === 'killed' && <Skull role="img" aria-label="Killed" />}
      <b>−{formatMeasure(damage, 'hp')}</b>
    </>
  );
}

function Radii({ preview }: ThrowProps): ReactNode {
  const { grenade } = preview.input.assets;
  const center = preview.run.trace.detonation.position;
  const edit = assetEditor(preview, 'grenade');
  const setRadius = (key: 'DamageInnerRadius' | 'DamageOuterRadius') => (radius: number) =>
    edit?.(key, clamp(roundTo(radius, grenadeFields[key].step), ...grenadeFields[key].limit));

  // Each grip sits on its sphere's outline, at its own bearing on screen, so that equal radii do not stack.
  const spheres: {
    name: string;
    tint: Tint;
    radius: number | null;
    bearing: number;
    field: 'DamageOuterRadius' | 'DamageInnerRadius' | 'BaseDamage';
    resize(radius: number): Edit | undefined;
  }[] = [
    {
      name: 'Outer',
      tint: 'outer',
      radius: grenade.DamageOuterRadius,
      bearing: 50,
      field: 'DamageOuterRadius',
      resize: setRadius('DamageOuterRadius'),
    },
    {
      name: 'Inner',
      tint: 'inner',
      radius: grenade.DamageInnerRadius,
      bearing: 165,
      field: 'DamageInnerRadius',
      resize: setRadius('DamageInnerRadius'),
    },
    {
      name: 'Kill',
      tint: 'kill',
      radius: preview.run.metrics.killRadius,
      bearing: 10,
      field: 'BaseDamage',
      resize(radius) {
        const damage = Math.ceil(
          damageForKillRadius(falloffOf(grenade), blastHealthOf(enemyOf(preview.input)), radius),
        );
        // Its field may be scrolled out of sight, and nothing in the picture stands for it.
        announce(`${grenadeFields.BaseDamage.label} ${formatMeasure(damage, 'hp')} kills that far out`);
        return edit?.('BaseDamage', damage);
      },
    },
  ];

  return spheres.map(({ name, tint, radius, bearing, field, resize }) => {
    if (radius === null) return null;
    const spot: Spot = ({ right, up }) =>
      addScaled(addScaled(center, right, radius * Math.cos(radians(bearing))), up, radius * Math.sin(radians(bearing)));
    return (
      <Fragment key={name}>
        {edit && (
          <Handle
            label={`${name} Radius`}
            hint={`Drag to change ${grenadeFields[field].label}`}
            tint={tint}
            spot={spot}
            moveTo={(to) => resize(distance(to, center))}
          />
        )}
        <Label spot={spot} tint={tint} variant="tag" detail fields={[field]}>
          {name} {formatMeasure(radius, 'cm')}
        </Label>
      </Fragment>
    );
  });
}
