import { Flame, Shield, Skull, Volume2 } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { damageForKillRadius } from '#core/damage/falloff';
import { isLethal } from '#core/damage/kills';
import { hasRole } from '#core/document/project';
import { entryIn } from '#core/document/stage/stage';
import { formatMeasure, formatMetres } from '#core/fields/format';
import { positionAt } from '#core/flight/trace';
import { dummiesOf } from '#core/kinds/enemy';
import { falloffOf, radiiOf } from '#core/kinds/grenade/blast';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { blastHealthOf, enemyOf } from '#core/kinds/grenade/lethality';
import type { ThrowTrace } from '#core/kinds/grenade/throw';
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
import { simulatedLabel } from '../../state/classes';
import type { Edit } from '../../state/edits';
import { itemIdsOf } from '../../state/lists';
import { announce, useView } from '../../state/view';
import type { Tint } from '../../ui/tint';
import { JudgedEnemyLabel } from '../JudgedEnemy';
import { DummyHandle, DummyTag, PlayerHandles, useFirstPerson } from '../Player';
import { assetEditor } from '../stage-edits';
import { NoEscapeLabels } from './Counterplay';
import { blastOf } from './throw-framing';
import {
  drawnPath,
  endingName,
  fateOf,
  killEdgeOf,
  lookOf,
  markedContacts,
  OUTCOME_TINTS,
  pathByArming,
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
  const { detonation } = preview.run.trace;
  const survives = killRadius === null;
  const isFatal = isLethal(selfDamage ?? 0, preview.input.setup.health);
  return (
    <>
      {!firstPerson && <Focus {...blastOf(preview)} />}
      <PathLabels preview={preview} />
      <Dummies preview={preview} releasedAt={releasedAt} />
      {!firstPerson && selfDamage ? (
        <Label spot={preview.input.setup.eye} tint={isFatal ? 'kill' : 'outer'} variant="callout" weight={1}>
          Thrower {isFatal && <Skull role="img" aria-label="Killed" />}
          <b>−{formatMeasure(selfDamage, 'hp')}</b>
        </Label>
      ) : null}
      <NoEscapeLabels preview={preview} />
      {detonation && (
        <Shown as="guides">
          <JudgedEnemyLabel preview={preview} spot={killEdgeOf(preview)} survives={survives}>
            {survives ? 'survives one blast' : 'dies this far out'}
          </JudgedEnemyLabel>
        </Shown>
      )}
      <PlayerHandles preview={preview} stance={stanceOf(preview)} name="Thrower" field="eye" />
      {detonation && !firstPerson && !scattering && <Radii preview={preview} />}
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
  const { detonation, end, armedAt } = trace;
  const [, [arming]] = pathByArming(trace);
  const isUsual = detonation !== null && !detonation.airburst && detonation.cause !== 'cook';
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
      {armedAt !== 0 && arming && (
        <Label spot={arming.position} tint="path" variant="tag" fields={['ArmingTime', 'ArmingDistance']}>
          Armed
        </Label>
      )}
      <Label
        spot={end.position}
        tint={detonation ? 'blast' : 'text-soft'}
        variant="callout"
        below={isUsual}
        detail={isUsual}
        fields={['FuseTime', 'bDetonateOnImpact', 'bDetonateOnPawn', 'bDetonateAtRest', 'cookTime']}
      >
        {endingName(preview)}
        {detonation?.airburst && `, ${formatMetres(end.position[2])} up`}
        {isUsual && ` at ${formatMeasure(end.t, 's')}`}
      </Label>
    </>
  );
}

function Dummies({ preview, releasedAt = 0 }: ThrowProps): ReactNode {
  const { setup } = preview.input;
  const { trace } = preview.run;
  return dummiesOf(preview.input).map((dummy, index) => {
    const fate = fateOf(trace, index);
    const center = dummyAt(dummy, fate.t);
    return (
      <Fragment key={itemIdsOf(preview.scenario).dummies?.[index]}>
        <DummyHandle preview={preview} index={index} dummy={dummy} />
        {trace.detonation && (
          <Label
            spot={overBar(center, dummy.capsule)}
            from={feetOf(center, dummy.capsule)}
            detail={trace.damage[index] === 0}
            inset
            when={() => (sinceBlast(trace, releasedAt) ?? Infinity) >= fate.t - trace.end.t}
            tint={OUTCOME_TINTS[fate.outcome]}
            variant="callout"
            weight={1}
          >
            <DummyTag dummy={setup.dummies[index]} index={index} />
            <Verdict trace={trace} dummy={index} />
          </Label>
        )}
      </Fragment>
    );
  });
}

function Verdict({ trace, dummy }: { readonly trace: ThrowTrace; readonly dummy: number }): ReactNode {
  const [{ outcome }, blocker] = [fateOf(trace, dummy), trace.exposures[dummy]?.blocker];
  const burn = trace.area?.burns[dummy];
  if (trace.area && burn?.spans.length && !trace.damage[dummy])
    return `In the ${lookOf(trace.area).name.toLowerCase()}`;
  if (outcome === 'out-of-range') return 'Out of range';
  if (outcome === 'down') return 'Already down';
  if (blocker && outcome === 'blocked') {
    return (
      <>
        <Shield aria-hidden /> Behind {blocker.name}
      </>
    );
  }
  return (
    <>
      {outcome === 'killed' && <Skull role="img" aria-label="Killed" />}
      {burn?.damage ? <Flame role="img" aria-label="Burnt" /> : null}
      <b>−{formatMeasure(trace.damage[dummy] ?? 0, 'hp')}</b>
    </>
  );
}

type RadiusKey = 'DamageInnerRadius' | 'DamageOuterRadius' | 'AreaRadius';

function Radii({ preview }: ThrowProps): ReactNode {
  const { grenade } = preview.input.assets;
  const { end, area } = preview.run.trace;
  const center = end.position;
  const hurts = radiiOf(grenade).outer > 0 || grenade.BaseDamage > 0;
  const health = blastHealthOf(grenade, enemyOf(preview.input));
  // It then kills out to the edge at any Base Damage, so only the outer radius can move the kill radius.
  const minimumKills = isLethal(grenade.MinimumDamage, health);
  const [edit, entry] = [assetEditor(preview, 'grenade'), entryIn(preview, 'grenade')];
  const setRadius = (key: RadiusKey) => (radius: number) =>
    edit?.(key, clamp(roundTo(radius, grenadeFields[key].step), ...grenadeFields[key].limit));

  // Each grip sits on its sphere's outline, at its own bearing on screen, so that equal radii do not stack.
  const spheres: {
    name: string;
    tint: Tint;
    radius: number | null;
    bearing: number;
    field: RadiusKey | 'BaseDamage';
    resize(radius: number): Edit | undefined;
  }[] = [
    {
      name: 'Outer',
      tint: 'outer',
      radius: hurts ? grenade.DamageOuterRadius : null,
      bearing: 50,
      field: 'DamageOuterRadius',
      resize: setRadius('DamageOuterRadius'),
    },
    {
      name: 'Inner',
      tint: 'inner',
      radius: hurts ? grenade.DamageInnerRadius : null,
      bearing: 165,
      field: 'DamageInnerRadius',
      resize: setRadius('DamageInnerRadius'),
    },
    {
      name: 'Area',
      tint: area ? lookOf(area).tint : 'fire',
      radius: area?.radius ?? null,
      bearing: 115,
      field: 'AreaRadius',
      resize: (radius) => setRadius('AreaRadius')(Math.max(grenadeFields.AreaRadius.step, radius)),
    },
    {
      name: 'Kill',
      tint: 'kill',
      radius: preview.run.metrics.killRadius,
      bearing: 10,
      field: minimumKills ? 'DamageOuterRadius' : 'BaseDamage',
      resize(radius) {
        if (minimumKills) return setRadius('DamageOuterRadius')(radius);
        const damage = Math.ceil(damageForKillRadius(falloffOf(grenade), health, radius));
        // Its field may be scrolled out of sight, and nothing in the picture stands for it.
        if (hasRole('asset')(entry))
          announce(`${simulatedLabel(entry, 'BaseDamage')} ${formatMeasure(damage, 'hp')} kills that far out`);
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
            hint={edit.hint(field)}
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
