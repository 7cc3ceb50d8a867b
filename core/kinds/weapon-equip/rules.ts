import { sameData } from '../../base/json';
import { NONE } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { formatNumber } from '../../fields/format';
import { shortName } from '../../fields/short-name';
import { isStrayCue, STRAY_CUE } from '../cue-tag';
import type { WeaponEquip } from './fields';
import { areRivals, CLASS_FIELD, type OtherWeapon, type Perspective } from './shared-classes';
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

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Tags ignore case. */
export const holdsTag = (tags: readonly string[], wanted: string): boolean => tags.some((tag) => sameName(tag, wanted));

const weaponIn = (tag: string): string => tag.slice(tag.lastIndexOf('.') + 1);
const hasPrefix = (tag: string, view: Perspective): boolean =>
  tag.toLowerCase().startsWith(TAG_PREFIX[view].toLowerCase());
const holdsTrigger = (weapon: WeaponEquip, view: Perspective): boolean =>
  holdsTag(weapon[`${view}AbilityTags`], weapon[`${view}TriggerTag`]);

/** The tag that a trigger should have, going by the other ability's. */
function wantedTrigger(weapon: WeaponEquip, view: Perspective): string {
  const other = view === 'TP' ? 'FP' : 'TP';
  const tag = weapon[`${other}TriggerTag`];
  return hasPrefix(tag, other) ? TAG_PREFIX[view] + weaponIn(tag) : `${TAG_PREFIX[view]} and the weapon’s name`;
}

/** Where the two triggers name different weapons, the one to blame: that which its own tags do not back. */
function strayTrigger(weapon: WeaponEquip): Perspective | null {
  const { TPTriggerTag: third, FPTriggerTag: first } = weapon;
  if (!hasPrefix(third, 'TP') || !hasPrefix(first, 'FP') || sameName(weaponIn(third), weaponIn(first))) return null;
  return !holdsTrigger(weapon, 'TP') && holdsTrigger(weapon, 'FP') ? 'TP' : 'FP';
}

/** A wrong trigger breaks one rule, which gives the right tag. What follows from it is not told again. */
function triggerRules(weapon: WeaponEquip, view: Perspective): Rule[] {
  const tag = weapon[`${view}TriggerTag`];
  return [
    rule(
      `${view} trigger is an event`,
      `${view}TriggerSource`,
      weapon[`${view}TriggerSource`] !== 'GameplayEvent',
      'Only an event is sent, so the ability never starts. Use Gameplay Event.',
    ),
    rule(
      `${view} trigger is ${TAG_PREFIX[view]}…`,
      `${view}TriggerTag`,
      !hasPrefix(tag, view),
      `${tag === NONE ? 'With no trigger, the ability never starts.' : 'It breaks the convention.'} Use ${wantedTrigger(weapon, view)}.`,
    ),
    rule(
      `${view} tags hold the trigger`,
      `${view}AbilityTags`,
      hasPrefix(tag, view) && strayTrigger(weapon) !== view && !holdsTrigger(weapon, view),
      `They do not hold the trigger’s tag. Add ${tag}.`,
    ),
  ];
}

export function classRule(weapon: WeaponEquip, view: Perspective, others: readonly OtherWeapon[]): Rule {
  const field = CLASS_FIELD[view];
  const [name, tag] = [shortName(weapon[field]), weapon[`${view}TriggerTag`]];
  const rival = others.find((other) => areRivals(weapon, other.weapon, view));
  const namedFor = /^BP_GA_SL_(.+)_Equip[TF]P$/i.exec(name)?.[1];
  const tagIsSound = hasPrefix(tag, view) && holdsTrigger(weapon, view) && strayTrigger(weapon) !== view;
  const misnamed = tagIsSound && namedFor !== undefined && !sameName(namedFor, weaponIn(tag));
  const advice = misnamed ? `Use ${wiringFor(weaponIn(tag))[field]}.` : 'Give each weapon its own.';
  return rule(
    `${view} class is this weapon’s own`,
    field,
    rival !== undefined || misnamed,
    rival
      ? `${rival.name} gives ${name} other tags or policies, and a class has only one set. ${advice}`
      : `It is ${namedFor}’s class, and this weapon’s tags would replace those that it has. ${advice}`,
  );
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
      `The attach at ${formatNumber(attachTime)} s comes after the montage has ended at ${formatNumber(montageLength)} s, so server and owner never attach the weapon. Move it earlier.`,
    ),
    rule(
      'FP attaches within its montage',
      'FPAttachTime',
      armsAttach > FPMontageLength,
      `The attach at ${formatNumber(armsAttach)} s comes after the first-person montage has ended at ${formatNumber(FPMontageLength)} s, so the owner’s hands stay empty. Give it an earlier notify of its own.`,
    ),
    rule(
      'The cue is within the montage',
      'CueTime',
      weapon.EquipCueTag !== NONE && CueTime > montageLength,
      `The ability has ended by ${formatNumber(CueTime)} s, so the cue never plays. Move it earlier.`,
    ),
  ];
}

/** Every rule of the game's equip system that can be told from an asset, and from the project's `others`. */
export function rulesOf(weapon: WeaponEquip, others: readonly OtherWeapon[] = []): Rule[] {
  const { EquipAbilityClass: third, FPEquipAbilityClass: first, EquipCueTag } = weapon;
  const stray = strayTrigger(weapon);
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
      `${stray ?? 'FP'}TriggerTag`,
      stray !== null,
      `It names another weapon than the other ability’s does. Use ${wantedTrigger(weapon, stray ?? 'FP')}.`,
    ),
    classRule(weapon, 'TP', others),
    classRule(weapon, 'FP', others),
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
    rule('The cue is a cue tag', 'EquipCueTag', isStrayCue(EquipCueTag), STRAY_CUE),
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

/** What it takes to wire a weapon by the convention: its classes, and each default of theirs that differs. */
export function rewiring(weapon: WeaponEquip, documentName: string): Partial<WeaponEquip> {
  const owned = weapon.TPActivationOwnedTags;
  const wanted: Partial<WeaponEquip> = {
    ...wiringFor(weaponNameOf(documentName)),
    TPNetExecutionPolicy: 'ServerInitiated',
    TPTriggerSource: 'GameplayEvent',
    TPActivationOwnedTags: holdsTag(owned, EQUIPPING) ? owned : [...owned, EQUIPPING],
    FPNetExecutionPolicy: 'LocalOnly',
    FPNetSecurityPolicy: 'ClientOrServer',
    FPTriggerSource: 'GameplayEvent',
    FPActivationOwnedTags: [],
  };
  return Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) => !sameData(weapon[key as keyof WeaponEquip], value)),
  );
}

export const toWarnings = (rules: readonly Rule[]): Finding[] =>
  warningsFrom(rules.map(({ broken, field, message }) => [broken, field, message]));
