import { sameData } from '../../base/json';
import { type Field, NONE } from '../../fields/field';
import { shortName } from '../../fields/short-name';
import { type WeaponEquip, weaponEquipFields } from './fields';

// An ability class has one set of defaults, so two weapons cannot each give it their own.

export type Perspective = 'TP' | 'FP';

/** Another weapon of the project. */
export interface OtherWeapon {
  readonly name: string;
  readonly weapon: WeaponEquip;
}

export const CLASS_FIELD = { TP: 'EquipAbilityClass', FP: 'FPEquipAbilityClass' } as const;

const keysOn = (object: string): (keyof WeaponEquip)[] =>
  (Object.keys(weaponEquipFields) as (keyof WeaponEquip)[]).filter(
    (key) => (weaponEquipFields[key] as Field).unreal?.object === object,
  );
const CLASS_DEFAULTS = { TP: keysOn('TPAbility'), FP: keysOn('FPAbility') };

const classOf = (weapon: WeaponEquip, view: Perspective): string => shortName(weapon[CLASS_FIELD[view]]).toLowerCase();

/** They name one class, and give it different defaults. */
export const areRivals = (a: WeaponEquip, b: WeaponEquip, view: Perspective): boolean =>
  a[CLASS_FIELD[view]] !== NONE &&
  classOf(a, view) === classOf(b, view) &&
  CLASS_DEFAULTS[view].some((key) => !sameData(a[key], b[key]));

/**
 * For a weapon, at most two of `weapons`, with a rival among them if it has any: the first that names its class, and
 * the first that disagrees with that one. So no weapon is compared with all the others.
 */
export function likelyRivals(
  weapons: readonly OtherWeapon[],
  view: Perspective,
): (weapon: WeaponEquip) => OtherWeapon[] {
  const byClass = new Map<string, [first: OtherWeapon, ...dissenter: OtherWeapon[]]>();
  for (const other of weapons) {
    const name = classOf(other.weapon, view);
    const known = byClass.get(name);
    if (!known) byClass.set(name, [other]);
    else if (known.length === 1 && areRivals(known[0].weapon, other.weapon, view)) known.push(other);
  }
  return (weapon) => byClass.get(classOf(weapon, view)) ?? [];
}
