/** The tag that only the third-person ability may own. */
export const EQUIPPING = 'SLTags.States.Weapon.Equipping';

export const TAG_PREFIX = { TP: 'SLTags.Abilities.Equip.', FP: 'SLTags.Abilities.EquipFP.' } as const;

/** `Rocket Launcher Equip` is the weapon `RocketLauncher`. A tag can hold nothing else. */
export function weaponNameOf(documentName: string): string {
  const words =
    documentName
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const named = words.filter((word) => !/^(equip|new)$/i.test(word));
  return named.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('') || 'Weapon';
}

/** Every value that the game's convention derives from a weapon's name. */
export const wiringFor = (weapon: string) => ({
  EquipAbilityClass: `BP_GA_SL_${weapon}_EquipTP`,
  FPEquipAbilityClass: `BP_GA_SL_${weapon}_EquipFP`,
  TPAbilityTags: [TAG_PREFIX.TP + weapon],
  TPTriggerTag: TAG_PREFIX.TP + weapon,
  FPAbilityTags: [TAG_PREFIX.FP + weapon],
  FPTriggerTag: TAG_PREFIX.FP + weapon,
});
