import { link } from '../../fields/common';
import { type Finding, warningsFrom } from '../../fields/finding';
import { projectileLinks } from '../../flight/movement-fields';
import type { AssetKind } from '../kind';
import { type Grenade, grenadeFields } from './fields';

/** s. The shortest release that the game's design advises. */
const MIN_RELEASE_TIME = 0.3;

function check(grenade: Grenade): Finding[] {
  const { ThrowReleaseTime, DamageInnerRadius, DamageOuterRadius, StartingCount, MaxCount, MaxSpeed, ThrowForce } =
    grenade;
  return warningsFrom<keyof Grenade>([
    [
      ThrowReleaseTime < MIN_RELEASE_TIME,
      'ThrowReleaseTime',
      `A release at ${ThrowReleaseTime} s is sooner than the design allows. Raise it to ${MIN_RELEASE_TIME} s or more.`,
    ],
    [
      DamageInnerRadius >= DamageOuterRadius,
      'DamageInnerRadius',
      `The inner radius (${DamageInnerRadius} cm) reaches the outer (${DamageOuterRadius} cm), so damage drops from full to none in one step. Make the inner radius the smaller.`,
    ],
    [
      StartingCount > MaxCount,
      'StartingCount',
      `Players would start with ${StartingCount} but can carry only ${MaxCount}. Lower Starting Count or raise Max Count.`,
    ],
    [
      MaxSpeed > 0 && MaxSpeed < ThrowForce,
      'MaxSpeed',
      `Max Speed cuts the throw from ${ThrowForce} to ${MaxSpeed} cm/s at once. Raise it, or set 0 for no limit.`,
    ],
    [
      grenade.Bounciness > 1,
      'Bounciness',
      'Above 1, every bounce adds speed. Use 1 or less for a grenade that settles.',
    ],
    [
      grenade.FuseTime === 0,
      'FuseTime',
      'An Unreal timer of 0 s never fires, although the preview explodes at once. Use a small time above 0.',
    ],
  ]);
}

export const grenadeKind: AssetKind<typeof grenadeFields> = {
  id: 'grenade',
  label: 'Grenade',
  plural: 'Grenades',
  fields: grenadeFields,
  links: { DataAsset: link('Data Asset', 'This grenade’s data asset.'), ...projectileLinks },
  check,
};
