import { defaultsOf, NONE } from '../../fields/field';
import { shortName } from '../../fields/short-name';
import { type Equipment, equipmentFields } from './fields';
import { hasActor } from './wearing';

/** What the chooser gives for a slot that it has no row for. */
export const UNEQUIP = {
  ...defaultsOf(equipmentFields),
  SpawnedActor: NONE,
  OverlayPoseTP: 'ABP_Overlay_Default',
  OverlayPoseFP: NONE,
} as Equipment;

/** The world's speed while the slot menu is open. */
export const MENU_SPEED = 0.35;

export interface SwitchStep {
  readonly step: 'destroy' | 'choose' | 'link' | 'spawn' | 'copy' | 'handIk';
  /** False where there is nothing for it to do. */
  readonly acts: boolean;
  readonly says: string;
}

/** The six steps of a change of slot, in the game's order. With no `next`, the chooser falls back to Unequip. */
export function switchSteps(previous: Equipment, next: Equipment | undefined): SwitchStep[] {
  const item = next ?? UNEQUIP;
  const held = hasActor(item);
  const arms =
    item.OverlayPoseFP === NONE
      ? 'The arms go back to their default layers'
      : `${shortName(item.OverlayPoseFP)} on the arms`;
  const sockets = [item.HasHandIK && 'HandIK', item.HasADS && 'ADS'].filter(Boolean).join(' and ');
  const step = (name: SwitchStep['step'], acts: boolean, does: string, otherwise = ''): SwitchStep => ({
    step: name,
    acts,
    says: acts ? does : otherwise,
  });

  return [
    step('destroy', hasActor(previous), `Destroys ${shortName(previous.SpawnedActor)}.`, 'No actor to destroy.'),
    step(
      'choose',
      true,
      next ? 'The chooser gives the slot’s data asset.' : 'The chooser has no row for the slot, and gives Unequip.',
    ),
    step('link', true, `Links ${shortName(item.OverlayPoseTP)} on the body. ${arms}.`),
    step('spawn', held, `Spawns ${shortName(item.SpawnedActor)} at ${item.AttachSocketTP}.`, 'No actor to spawn.'),
    step('copy', held, `Attaches its first-person copy at ${item.AttachSocketFP}.`, 'No copy to make.'),
    step(
      'handIk',
      true,
      held && sockets ? `Sets the hand targets from ${sockets}.` : 'Resets the six hand transforms.',
    ),
  ];
}
