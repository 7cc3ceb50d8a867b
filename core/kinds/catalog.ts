import { enemyKind } from './enemy';
import { equipmentKind } from './equipment/equipment';
import { holdScenario } from './equipment/hold';
import { grabHandleKind } from './grab/grab-handle';
import { grabbableKind } from './grab/grabbable';
import { grabScenario } from './grab/scenario';
import { actionsScenario } from './grenade/actions';
import { grenadeKind } from './grenade/grenade';
import { throwScenario } from './grenade/throw';
import type { AssetKind, ScenarioType } from './kind';
import { projectileKind } from './volley/projectile';
import { volleyScenario } from './volley/scenario';
import { volleyKind } from './volley/volley';
import { equipScenario } from './weapon-equip/equip';
import { weaponEquipKind } from './weapon-equip/weapon-equip';

// The one list of kinds. Files, inspector, command line and export learn of a kind from here.

export const ASSET_KINDS: readonly AssetKind[] = [
  grenadeKind,
  volleyKind,
  projectileKind,
  grabbableKind,
  grabHandleKind,
  equipmentKind,
  weaponEquipKind,
  enemyKind,
];

/** Those that the game is given. */
export const GAME_KINDS = ASSET_KINDS.filter(({ previewOnly }) => !previewOnly);

/** Those that run one kind. `play/catalog.ts` adds the one that runs them together. */
export const KIND_SCENARIOS: readonly ScenarioType[] = [
  throwScenario,
  volleyScenario,
  grabScenario,
  actionsScenario,
  holdScenario,
  equipScenario,
];
