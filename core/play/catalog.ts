import { KIND_SCENARIOS } from '../kinds/catalog';
import type { ScenarioType } from '../kinds/kind';
import { playScenario } from './scenario';

export const SCENARIO_TYPES: readonly ScenarioType[] = [...KIND_SCENARIOS, playScenario];
