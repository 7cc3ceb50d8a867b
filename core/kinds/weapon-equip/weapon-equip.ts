import { link } from '../../fields/common';
import { NONE } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import type { AssetKind } from '../kind';
import { type WeaponEquip, weaponEquipFields } from './fields';
import { EQUIPPING, TAG_PREFIX, weaponNameOf, wiringFor } from './wiring';

/** A rule, whether it is broken, and what to say then. */
export interface Rule {
  readonly title: string;
  readonly field: keyof WeaponEquip;
  readonly broken: boolean;
  readonly message: string;
}

const rule = (title: string, field: Rule['field'], broken: boolean, message: string): Rule => ({
  title,
  field,
  broken,
  message,
});

/** Tags ignore case. */
export const holdsTag = (tags: readonly string[], wanted: string): boolean =>
  tags.some((tag) => tag.toLowerCase() === wanted.toLowerCase());

const weaponIn = (tag: string): string => tag.slice(tag.lastIndexOf('.') + 1).toLowerCase();

function triggerRules(weapon: WeaponEquip, view: 'TP' | 'FP'): Rule[] {
  const [tag, prefix] = [weapon[`${view}TriggerTag`], TAG_PREFIX[view]];
  return [
    rule(
      `${view} trigger is an event`,
      `${view}TriggerSource`,
      weapon[`${view}TriggerSource`] !== 'GameplayEvent',
      'Only an event is sent, so the ability never starts. Use Gameplay Event.',
    ),
    rule(
      `${view} trigger is ${prefix}…`,
      `${view}TriggerTag`,
      !tag.toLowerCase().startsWith(prefix.toLowerCase()),
      tag === NONE
        ? 'With no trigger, the ability never starts. Give it its own tag.'
        : `By convention it is ${prefix} and the weapon’s name.`,
    ),
    rule(
      `${view} tags hold the trigger`,
      `${view}AbilityTags`,
      tag !== NONE && !holdsTag(weapon[`${view}AbilityTags`], tag),
      `They do not hold the trigger’s tag, ${tag}. Make the two agree.`,
    ),
  ];
}

/** The montage's two times are given apart, since a scenario may try others. */
export function timingRules(weapon: WeaponEquip, montageLength: number, attachTime: number): Rule[] {
  const { FPAttachTime, FPMontageLength, CueTime } = weapon;
  const armsAttach = FPAttachTime < 0 ? attachTime : FPAttachTime;
  return [
    rule(
      'TP attaches within its montage',
      'TPAttachTime',
      attachTime > montageLength,
      `The attach at ${attachTime} s comes after the montage has ended at ${montageLength} s, so server and owner never attach the weapon. Move it earlier.`,
    ),
    rule(
      'FP attaches within its montage',
      'FPAttachTime',
      armsAttach > FPMontageLength,
      `The attach at ${armsAttach} s comes after the first-person montage has ended at ${FPMontageLength} s, so the owner’s hands stay empty. Give it an earlier notify of its own.`,
    ),
    rule(
      'The cue is within the montage',
      'CueTime',
      weapon.EquipCueTag !== NONE && CueTime > montageLength,
      `The ability has ended by ${CueTime} s, so the cue never plays. Move it earlier.`,
    ),
  ];
}

/** Every rule of the game's equip system that can be told from an asset. */
export function rulesOf(weapon: WeaponEquip): Rule[] {
  const { EquipAbilityClass: third, FPEquipAbilityClass: first, TPTriggerTag, FPTriggerTag, EquipCueTag } = weapon;
  const named = [TPTriggerTag, FPTriggerTag].every((tag) => tag !== NONE);
  return [
    rule(
      'There is a TP ability',
      'EquipAbilityClass',
      third === NONE,
      'With none, the weapon is equipped but server and owner never attach it. Name its ability.',
    ),
    rule(
      'There is an FP ability',
      'FPEquipAbilityClass',
      first === NONE,
      'With none, the owner’s own hands stay empty. Name its ability.',
    ),
    rule(
      'Each ability is in its own slot',
      'FPEquipAbilityClass',
      first !== NONE && (first === third || /EquipTP/i.test(first) || /EquipFP/i.test(third)),
      'The two abilities are swapped, or are the same one. Each view needs its own.',
    ),
    rule(
      'TP is Server Initiated',
      'TPNetExecutionPolicy',
      weapon.TPNetExecutionPolicy !== 'ServerInitiated',
      'The server’s event starts it, and the owner must run it too. Use Server Initiated.',
    ),
    rule(
      'FP is Local Only',
      'FPNetExecutionPolicy',
      weapon.FPNetExecutionPolicy !== 'LocalOnly',
      'It is started on the owner’s machine, and concerns no other. Use Local Only.',
    ),
    rule(
      'A client may start FP',
      'FPNetSecurityPolicy',
      weapon.FPNetSecurityPolicy !== 'ClientOrServer',
      'The owner both starts and ends it. Use Client or Server.',
    ),
    ...triggerRules(weapon, 'TP'),
    ...triggerRules(weapon, 'FP'),
    rule(
      'Both tags name one weapon',
      'FPTriggerTag',
      named && weaponIn(TPTriggerTag) !== weaponIn(FPTriggerTag),
      `It names another weapon than ${TPTriggerTag} does. It may be left over from a copy.`,
    ),
    rule(
      'TP owns Equipping',
      'TPActivationOwnedTags',
      !holdsTag(weapon.TPActivationOwnedTags, EQUIPPING),
      `Without ${EQUIPPING}, IsEquipping is never true. Add it.`,
    ),
    rule(
      'FP owns no tag',
      'FPActivationOwnedTags',
      weapon.FPActivationOwnedTags.length > 0,
      holdsTag(weapon.FPActivationOwnedTags, EQUIPPING)
        ? 'Only the third-person ability may own Equipping. On both, it makes a prediction collision. Remove it here.'
        : 'The server never learns of a tag that is owned here. Leave these empty.',
    ),
    ...timingRules(weapon, weapon.TPMontageLength, weapon.TPAttachTime),
    rule(
      'The cue is a cue tag',
      'EquipCueTag',
      EquipCueTag !== NONE && !/^GameplayCues?\./i.test(EquipCueTag),
      'A cue’s tag starts with GameplayCue, or no cue answers it.',
    ),
    rule(
      'The parent is the equip ability',
      'ParentClass',
      !/^U?SLGameplayAbility_Equip$/i.test(weapon.ParentClass),
      'Both abilities must derive from SLGameplayAbility_Equip.',
    ),
    rule(
      'The weapon is the equipped one',
      'WeaponSource',
      weapon.WeaponSource !== 'GetEquippedWeapon',
      'OptionalObject can be null on the owner, until the asset is loaded there. Use GetEquippedWeapon.',
    ),
    rule(
      'TP starts FP',
      'SendsFPEvent',
      !weapon.SendsFPEvent,
      'Nothing else starts the first-person ability, so the owner’s hands stay empty.',
    ),
    rule(
      'The attach happens once',
      'AttachesOnce',
      !weapon.AttachesOnce,
      'A second notify of the same tag would attach again, and repeat the cue.',
    ),
    rule(
      'An interrupt ends the ability',
      'EndsOnInterrupt',
      !weapon.EndsOnInterrupt,
      'An interrupted montage would leave the ability running, and Equipping held for good.',
    ),
    rule(
      'The actor makes its materials',
      'MaterialSetup',
      weapon.MaterialSetup !== 'WeaponActor',
      'Observers run no ability, and would miss them. Use the actor’s OnAttachedToCharacter.',
    ),
  ];
}

export const toWarnings = (rules: readonly Rule[]): Finding[] =>
  warningsFrom(rules.map(({ broken, field, message }) => [broken, field, message]));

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
};
