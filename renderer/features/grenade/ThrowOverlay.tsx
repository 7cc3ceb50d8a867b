import { Shield, Skull, Volume2 } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { formatMeasure, formatMetres } from '#core/fields/format';
import { positionAt } from '#core/flight/trace';
import { damageForKillRadius, type Exposure } from '#core/kinds/grenade/blast';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { throwSetup } from '#core/kinds/grenade/throw-setup';
import { CHARACTER, centerFromEye, dummyName } from '#core/level/character';
import { axesOf, yawOf } from '#core/math/rotator';
import { clamp, degrees, radians, roundTo } from '#core/math/scalar';
import { addScaled, distance, dot, subtract, UP, type Vector } from '#core/math/vector';
import { type Edit, previewEdit } from '../../state/edits';
import { removeItem } from '../../state/lists';
import { useSettings } from '../../state/view';
import type { Tint } from '../../ui/tint';
import type { Spot } from '../../viewport/anchors';
import { FigureHandle } from '../../viewport/FigureHandle';
import { Focus } from '../../viewport/Focus';
import { Handle } from '../../viewport/Handle';
import { Label } from '../../viewport/Label';
import { distanceMarks, feetOf, headingOf, pitchGrip, RULER_HALF_WIDTH, yawGrip } from './throw-geometry';
import {
  drawnPath,
  grenadeEditor,
  markedContacts,
  OUTCOME_TINTS,
  roundTimes,
  setupEdit,
  setupPlace,
  type ThrowProps,
} from './throw-preview';

const MAX_SOUND_LABELS = 12;

export function ThrowOverlay({ preview }: ThrowProps): ReactNode {
  const firstPerson = useSettings((settings) => settings.camera === 'firstPerson');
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
      <Dummies preview={preview} />
      {!firstPerson && <Thrower preview={preview} />}
      {!firstPerson && <Radii preview={preview} />}
    </>
  );
}

function PathLabels({ preview }: ThrowProps): ReactNode {
  const { trace } = preview.run;
  const { detonation } = trace;
  const { right } = axesOf([0, preview.input.setup.yaw, 0]);
  const heard = markedContacts(trace).filter(({ sound }) => sound);
  return (
    <>
      {distanceMarks(preview).map((mark) => (
        <Label
          key={mark.distance}
          spot={addScaled(mark.position, right, RULER_HALF_WIDTH)}
          tint="text-soft"
          variant="caption"
          below
        >
          {mark.distance / 100} m
        </Label>
      ))}
      {roundTimes(trace, 5).map((t) => (
        <Label key={t} spot={positionAt(drawnPath(trace), t)} tint="path" variant="caption" weight={0.5}>
          {t} s
        </Label>
      ))}
      {heard.slice(0, MAX_SOUND_LABELS).map(({ position }, index) => (
        <Label key={index} spot={position} tint="contact" variant="caption" weight={1}>
          <Volume2 role="img" aria-label="Bounce sound" />
          {index + 1}
        </Label>
      ))}
      <Label spot={detonation.position} tint="blast" variant="callout" below={!detonation.airburst}>
        {detonation.airburst
          ? `Airburst, ${formatMetres(detonation.position[2])} up`
          : `Blast at ${formatMeasure(detonation.t, 's')}`}
      </Label>
    </>
  );
}

function Thrower({ preview }: ThrowProps): ReactNode {
  const { setup, level } = preview.input;
  const { eye, yaw } = setup;

  function pitchToward(point: Vector): number {
    const offset = subtract(point, eye);
    return roundTo(
      clamp(degrees(Math.atan2(offset[2], dot(offset, headingOf(setup)))), ...throwSetup.pitch.limit),
      0.1,
    );
  }

  return (
    <>
      <FigureHandle
        label="Thrower"
        tint="player"
        center={centerFromEye(eye)}
        level={level}
        onMove={([x, y, z]) =>
          previewEdit(setupEdit(preview, ['eye'], [x, y, roundTo(z + CHARACTER.eyesAboveCenter, 0.1)]))
        }
      />
      <Handle
        label="Aim Pitch"
        hint="Aim Pitch: drag up or down"
        tint="player"
        spot={pitchGrip(setup)}
        plane={axesOf([0, yaw, 0]).right}
        onMove={(to) => previewEdit(setupEdit(preview, ['pitch'], pitchToward(to)))}
      />
      <Handle
        label="Aim Yaw"
        hint="Aim Yaw: drag to turn"
        tint="player"
        spot={yawGrip(setup)}
        plane={UP}
        onMove={(to) => previewEdit(setupEdit(preview, ['yaw'], roundTo(yawOf(subtract(to, feetOf(setup))), 0.1)))}
      />
    </>
  );
}

function Dummies({ preview }: ThrowProps): ReactNode {
  const { setup, level } = preview.input;
  return setup.dummies.map(({ position }, index) => {
    const exposure = preview.run.trace.exposures[index];
    return (
      <Fragment key={dummyName(index)}>
        <FigureHandle
          label={dummyName(index)}
          onRemove={() => removeItem(setupPlace(preview, ['dummies', index]), dummyName(index))}
          tint="dummy"
          center={position}
          level={level}
          onMove={(center) => previewEdit(setupEdit(preview, ['dummies', index, 'position'], center))}
        />
        {exposure && (
          <Label
            spot={addScaled(position, UP, CHARACTER.halfHeight)}
            tint={OUTCOME_TINTS[exposure.outcome]}
            variant="callout"
            weight={1}
          >
            <span className="faint">{index + 1}</span>
            <Verdict exposure={exposure} />
          </Label>
        )}
      </Fragment>
    );
  });
}

function Verdict({ exposure: { outcome, damage, blocker } }: { readonly exposure: Exposure }): ReactNode {
  if (outcome === 'out-of-range') return 'Out of range';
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
  const { assets, setup } = preview.input;
  const { grenade } = assets;
  const center = preview.run.trace.detonation.position;
  const edit = grenadeEditor(preview);
  const setRadius = (key: 'DamageInnerRadius' | 'DamageOuterRadius') => (radius: number) =>
    edit?.(key, clamp(roundTo(radius, grenadeFields[key].step), ...grenadeFields[key].limit));

  // Each grip sits on its sphere's outline, at its own bearing on screen, so that equal radii do not stack.
  const spheres: {
    name: string;
    tint: Tint;
    radius: number | null;
    bearing: number;
    changes: string;
    resize(radius: number): Edit | undefined;
  }[] = [
    {
      name: 'Outer',
      tint: 'outer',
      radius: grenade.DamageOuterRadius,
      bearing: 50,
      changes: grenadeFields.DamageOuterRadius.label,
      resize: setRadius('DamageOuterRadius'),
    },
    {
      name: 'Inner',
      tint: 'inner',
      radius: grenade.DamageInnerRadius,
      bearing: 165,
      changes: grenadeFields.DamageInnerRadius.label,
      resize: setRadius('DamageInnerRadius'),
    },
    {
      name: 'Kill',
      tint: 'kill',
      radius: preview.run.metrics.killRadius,
      bearing: 10,
      changes: grenadeFields.BaseDamage.label,
      resize: (radius) => edit?.('BaseDamage', Math.ceil(damageForKillRadius(grenade, setup.health, radius))),
    },
  ];

  return spheres.map(({ name, tint, radius, bearing, changes, resize }) => {
    if (radius === null) return null;
    const spot: Spot = ({ right, up }) =>
      addScaled(addScaled(center, right, radius * Math.cos(radians(bearing))), up, radius * Math.sin(radians(bearing)));
    function move(to: Vector): void {
      const resized = resize(distance(to, center));
      if (resized) previewEdit(resized);
    }
    return (
      <Fragment key={name}>
        {edit && (
          <Handle label={`${name} Radius`} hint={`Drag to change ${changes}`} tint={tint} spot={spot} onMove={move} />
        )}
        <Label spot={spot} tint={tint} variant="tag">
          {name} {formatMeasure(radius, 'cm')}
        </Label>
      </Fragment>
    );
  });
}
