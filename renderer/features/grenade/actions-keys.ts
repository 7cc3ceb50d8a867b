import { type PlayerAction, TAGS } from '#core/kinds/grenade/actions-setup';

/** Each key, and what it does while a tag is held, where that differs. */
export const KEYS: readonly {
  key: string;
  label: string;
  action: PlayerAction;
  held?: readonly [tag: string, label: string, action: PlayerAction];
}[] = [
  { key: 'G', label: 'Throw', action: 'throw' },
  { key: 'C', label: 'Fire', action: 'fire' },
  { key: 'V', label: 'Melee', action: 'melee' },
  { key: 'Q', label: 'Equip', action: 'equip' },
  { key: 'H', label: 'Sidearm', action: 'drawSidearm', held: [TAGS.sidearm, 'Holster', 'holsterSidearm'] },
  { key: 'T', label: 'Type', action: 'switchType' },
  { key: 'U', label: 'Pick up', action: 'pickup' },
  { key: 'K', label: 'Die', action: 'die', held: [TAGS.dead, 'Respawn', 'respawn'] },
];

export const keyOf = (wanted: PlayerAction): string | undefined =>
  KEYS.find(({ action, held }) => action === wanted || held?.[2] === wanted)?.key;
