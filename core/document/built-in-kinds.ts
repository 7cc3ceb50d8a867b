import type { Catalog } from '../kinds/catalog';
import { enemyKind } from '../kinds/enemy';
import { equipmentKind } from '../kinds/equipment/equipment';
import { holdScenario } from '../kinds/equipment/hold';
import { grabHandleKind } from '../kinds/grab/grab-handle';
import { grabbableKind } from '../kinds/grab/grabbable';
import { grabScenario } from '../kinds/grab/scenario';
import { actionsScenario } from '../kinds/grenade/actions';
import { grenadeKind } from '../kinds/grenade/grenade';
import { throwScenario } from '../kinds/grenade/throw';
import { projectileKind } from '../kinds/volley/projectile';
import { volleyScenario, weaponScenario } from '../kinds/volley/scenario';
import { volleyKind } from '../kinds/volley/volley';
import { weaponKind } from '../kinds/volley/weapon';
import { equipScenario } from '../kinds/weapon-equip/equip';
import { weaponEquipKind } from '../kinds/weapon-equip/weapon-equip';
import { playScenario } from '../play/scenario';

/** What a project's catalog starts from. Only the code that opens a project reads this: all else asks the project. */
export const BUILT_IN: Catalog = {
  kinds: [
    grenadeKind,
    weaponKind,
    volleyKind,
    projectileKind,
    grabbableKind,
    grabHandleKind,
    equipmentKind,
    weaponEquipKind,
    enemyKind,
  ],
  scenarioTypes: [
    throwScenario,
    weaponScenario,
    volleyScenario,
    grabScenario,
    actionsScenario,
    holdScenario,
    equipScenario,
    playScenario,
  ],
};
