import { grenadeKind } from './grenade/grenade';
import { throwScenario } from './grenade/throw';
import type { AssetKind, ScenarioType } from './kind';

// The one list of kinds. Files, inspector, command line and export learn of a kind from here.

export const ASSET_KINDS: readonly AssetKind[] = [grenadeKind];

export const SCENARIO_TYPES: readonly ScenarioType[] = [throwScenario];
