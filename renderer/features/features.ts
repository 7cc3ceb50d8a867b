import type { Field } from '#core/fields/field';
import { holdScenario } from '#core/kinds/equipment/hold';
import { grabScenario } from '#core/kinds/grab/scenario';
import { actionsScenario } from '#core/kinds/grenade/actions';
import { throwScenario } from '#core/kinds/grenade/throw';
import { volleyScenario, weaponScenario } from '#core/kinds/volley/scenario';
import { equipScenario } from '#core/kinds/weapon-equip/equip';
import { playScenario } from '#core/play/scenario';
import { type Preview, previewOf } from '../state/derived';
import type { EditorState } from '../state/editor';
import type { Tint } from '../ui/tint';
import { holdFeature } from './equipment/hold-feature';
import type { Feature } from './feature';
import { grabFeature } from './grab/grab-feature';
import { ladderAction } from './grab/lay-out-ladder';
import { actionsFeature } from './grenade/actions-feature';
import { throwFeature } from './grenade/throw-feature';
import { playFeature } from './play/play-feature';
import { volleyFeature } from './volley/volley-feature';
import { weaponFeature } from './volley/weapon-feature';
import { equipFeature } from './weapon-equip/equip-feature';

const FEATURES: Readonly<Record<string, Feature>> = {
  [throwScenario.id]: throwFeature,
  [volleyScenario.id]: volleyFeature,
  [weaponScenario.id]: weaponFeature,
  [grabScenario.id]: grabFeature,
  [actionsScenario.id]: actionsFeature,
  [holdScenario.id]: holdFeature,
  [equipScenario.id]: equipFeature,
  [playScenario.id]: playFeature,
};

/** By command. */
export const ASSET_ACTIONS = { ladder: ladderAction };

export function featureOf({ scenario }: Preview): Feature {
  const { id } = scenario.document.type;
  const feature = FEATURES[id];
  if (!feature) throw new Error(`No feature shows a ${id} scenario.`);
  return feature;
}

export const FIELD_TINTS: ReadonlyMap<Field, Tint> = new Map(Object.values(FEATURES).flatMap(({ tints }) => tints));

export const FEATURE_KEYS = Object.values(FEATURES).flatMap(({ keys }) => (keys ? [keys] : []));

export function stagedFeature(state: EditorState): Feature | null {
  const preview = previewOf(state);
  return preview && featureOf(preview);
}
