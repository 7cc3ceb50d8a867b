import { link } from '../../fields/common';
import type { Finding } from '../../fields/finding';
import type { AssetKind, NamedValues } from '../kind';
import { weaponEquipFields } from './fields';
import { classRule, rulesOf, toWarnings } from './rules';
import { likelyRivals } from './shared-classes';
import { weaponNameOf, wiringFor } from './wiring';

/** A class that is named for another weapon has its warning already. */
function checkTogether(assets: readonly NamedValues<typeof weaponEquipFields>[]): Finding[][] {
  const weapons = assets.map(({ name, values }) => ({ name, weapon: values }));
  const rivals = { TP: likelyRivals(weapons, 'TP'), FP: likelyRivals(weapons, 'FP') };
  return weapons.map(({ weapon }) =>
    toWarnings(
      (['TP', 'FP'] as const)
        .filter((view) => !classRule(weapon, view, []).broken)
        .map((view) => classRule(weapon, view, rivals[view](weapon))),
    ),
  );
}

export const weaponEquipKind: AssetKind<typeof weaponEquipFields> = {
  id: 'weapon-equip',
  label: 'Weapon Equip',
  plural: 'Weapon Equips',
  fields: weaponEquipFields,
  links: {
    DataAsset: link('Data Asset', 'This weapon’s data asset.'),
    TPAbility: link('TP Ability', 'The Blueprint of its third-person equip ability.'),
    FPAbility: link('FP Ability', 'The Blueprint of its first-person equip ability.'),
  },
  fromName: (name) => wiringFor(weaponNameOf(name)),
  check: (weapon) => toWarnings(rulesOf(weapon)),
  checkTogether,
};
