import { falloffPoints } from '../../damage/falloff';
import { link } from '../../fields/common';
import { NONE } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { formatNumber } from '../../fields/format';
import { shortName } from '../../fields/short-name';
import { projectileLinks } from '../../flight/movement-fields';
import { isStrayCue, STRAY_CUE } from '../cue-tag';
import type { AssetKind } from '../kind';
import { falloffOf } from './blast';
import { type Grenade, grenadeFields } from './fields';
import { hasTrigger } from './fuse';

/** s. The shortest release that the game's design advises. */
const MIN_RELEASE_TIME = 0.3;

function checkFigures(grenade: Grenade): Finding[] {
  const { ThrowReleaseTime, DamageInnerRadius, DamageOuterRadius, StartingCount, MaxCount, MaxSpeed, ThrowForce } =
    grenade;
  return warningsFrom<keyof Grenade>([
    [
      ThrowReleaseTime < MIN_RELEASE_TIME,
      'ThrowReleaseTime',
      `A release at ${formatNumber(ThrowReleaseTime)} s is sooner than the design allows. Raise it to ${MIN_RELEASE_TIME} s or more.`,
    ],
    [
      DamageInnerRadius >= DamageOuterRadius,
      'DamageInnerRadius',
      `The inner radius (${formatNumber(DamageInnerRadius)} cm) reaches the outer (${formatNumber(DamageOuterRadius)} cm), so damage drops from full to none in one step. Make the inner radius the smaller.`,
    ],
    [
      StartingCount > MaxCount,
      'StartingCount',
      `Players would start with ${StartingCount} but can carry only ${MaxCount}. Lower Starting Count or raise Max Count.`,
    ],
    [
      MaxCount === 0 && StartingCount === 0,
      'MaxCount',
      'Nobody can carry one, so every pickup is refused and nothing is ever thrown. Raise it to 1 or more.',
    ],
    [
      MaxSpeed > 0 && MaxSpeed < ThrowForce,
      'MaxSpeed',
      `Max Speed cuts the throw from ${formatNumber(ThrowForce)} to ${formatNumber(MaxSpeed)} cm/s at once. Raise it, or set 0 for no limit.`,
    ],
    [
      grenade.Bounciness > 1,
      'Bounciness',
      'Above 1, every bounce adds speed. Use 1 or less for a grenade that settles.',
    ],
    [
      grenade.MinimumDamage > grenade.BaseDamage,
      'MinimumDamage',
      'It is above Base Damage, so the blast hurts more at its edge than at its middle. Lower it, or raise Base Damage.',
    ],
    [
      grenade.AreaRadius > 0 && grenade.AreaDuration === 0,
      'AreaDuration',
      'The area lasts no time, so the blast leaves none. Say how long it lasts.',
    ],
    [
      grenade.bTimedFuse && hasTrigger(grenade) && grenade.ArmingTime > 0 && grenade.ArmingTime >= grenade.FuseTime,
      'ArmingTime',
      'The timer always goes off before the grenade is armed. Lower Arming Time, or raise Fuse Time.',
    ],
    [
      grenade.bTimedFuse && grenade.FuseTime === 0,
      'FuseTime',
      'An Unreal timer of 0 s never fires, although the preview explodes at once. Use a small time above 0.',
    ],
  ]);
}

/** By the game's naming, as in `MC_FP_Grenade_Throw`. */
const isNamedFor = (view: 'FP' | 'TP', montage: string): boolean =>
  shortName(montage).toUpperCase().split('_').includes(view);

/** The preview needs none of these assets, so it would look right where the game does nothing. */
function checkGameAssets(grenade: Grenade): Finding[] {
  const { ThrowMontageFP, ThrowMontageTP } = grenade;
  return warningsFrom<keyof Grenade>([
    [
      grenade.ProjectileClass === NONE,
      'ProjectileClass',
      'With none, a throw in the game spawns nothing. Name the grenade’s projectile Blueprint.',
    ],
    [
      grenade.DamageEffect === NONE && grenade.BaseDamage > 0,
      'DamageEffect',
      'With none, nothing carries the damage, so the blast hurts nobody in the game. Name the effect.',
    ],
    [
      ThrowMontageTP === NONE && ThrowMontageFP !== NONE,
      'ThrowMontageTP',
      'Only the thrower has an animation, and the ability has no montage to wait for. Name the third-person one too.',
    ],
    [
      isNamedFor('FP', ThrowMontageTP),
      'ThrowMontageTP',
      'By its name, this is a first-person montage. Use the one for the whole body.',
    ],
    [
      isNamedFor('TP', ThrowMontageFP),
      'ThrowMontageFP',
      'By its name, this is a third-person montage. Use the one for the arms.',
    ],
    [isStrayCue(grenade.ExplosionCueTag), 'ExplosionCueTag', STRAY_CUE],
  ]);
}

export const grenadeKind: AssetKind<typeof grenadeFields> = {
  id: 'grenade',
  label: 'Grenade',
  plural: 'Grenades',
  fields: grenadeFields,
  curve: (grenade) => ({
    title: 'Damage by distance',
    units: ['cm', 'hp'],
    points: falloffPoints(falloffOf(grenade)),
  }),
  links: { DataAsset: link('Data Asset', 'This grenade’s data asset.'), ...projectileLinks },
  check: (grenade) => [...checkFigures(grenade), ...checkGameAssets(grenade)],
};
