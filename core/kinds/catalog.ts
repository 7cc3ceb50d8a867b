import { grabHandleKind } from './grab/grab-handle';
import { grabbableKind } from './grab/grabbable';
import { grabScenario } from './grab/scenario';
import { grenadeKind } from './grenade/grenade';
import { throwScenario } from './grenade/throw';
import type { AssetKind, ScenarioType } from './kind';
import { projectileKind } from './volley/projectile';
import { volleyScenario } from './volley/scenario';
import { volleyKind } from './volley/volley';

// The one list of kinds. Files, inspector, command line and export learn of a kind from here.

export const ASSET_KINDS: readonly AssetKind[] = [
  grenadeKind,
  volleyKind,
  projectileKind,
  grabbableKind,
  grabHandleKind,
];

export const SCENARIO_TYPES: readonly ScenarioType[] = [throwScenario, volleyScenario, grabScenario];
