import type { Field } from '#core/fields/field';
import { grabScenario } from '#core/kinds/grab/scenario';
import { throwScenario } from '#core/kinds/grenade/throw';
import { volleyScenario } from '#core/kinds/volley/scenario';
import type { Preview } from '../state/derived';
import type { Tint } from '../ui/tint';
import type { Feature } from './feature';
import { grabFeature } from './grab/grab-feature';
import { throwFeature } from './grenade/throw-feature';
import { volleyFeature } from './volley/volley-feature';

const FEATURES: Readonly<Record<string, Feature>> = {
  [throwScenario.id]: throwFeature,
  [volleyScenario.id]: volleyFeature,
  [grabScenario.id]: grabFeature,
};

export function featureOf({ scenario }: Preview): Feature {
  const { id } = scenario.document.type;
  const feature = FEATURES[id];
  if (!feature) throw new Error(`No feature shows a ${id} scenario.`);
  return feature;
}

export const FIELD_TINTS: ReadonlyMap<Field, Tint> = new Map(Object.values(FEATURES).flatMap(({ tints }) => tints));
