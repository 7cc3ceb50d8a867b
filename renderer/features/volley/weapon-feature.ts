import type { Field } from '#core/fields/field';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { weaponFields } from '#core/kinds/volley/weapon';
import type { Feature } from '../feature';
import { volleyFeature } from './volley-feature';
import type { VolleyPreview } from './volley-preview';
import { WeaponCharts } from './WeaponCharts';

/** A weapon's descriptors are its own, since some are shown only for some weapons. */
const PATTERN_TINTS = Object.entries<Field>(volleyFields).flatMap(([key, field]) =>
  volleyFeature.tints
    .filter(([tinted]) => tinted === field)
    .map(([, tint]) => [weaponFields[key as keyof typeof volleyFields], tint] as const),
);

/** A weapon is shown as a volley is, and leads with how it kills. */
export const weaponFeature: Feature<VolleyPreview> = {
  ...volleyFeature,
  readout: [
    { metric: 'timeToKill', tint: 'path', otherwise: 'Cannot kill' },
    { metric: 'volleysToKill', otherwise: null },
    { metric: 'sustainedDps' },
    { metric: 'hitCount', tint: 'kill' },
    { metric: 'clientOvershoot', tint: 'client', otherwise: null },
  ],
  tints: [
    ...PATTERN_TINTS,
    [weaponFields.DamageByRange, 'path'],
    [weaponFields.Spread, 'outer'],
    [weaponFields.SplashInnerRadius, 'inner'],
    [weaponFields.SplashOuterRadius, 'outer'],
  ],
  tabs: [
    { id: 'charts', label: 'Kills', Panel: WeaponCharts },
    ...volleyFeature.tabs.map((tab) => (tab.id === 'charts' ? { ...tab, id: 'own-pattern' as const } : tab)),
  ],
  keys: [
    'On a curve’s key',
    [
      ['Arrows', 'Move it. Shift is coarser, and Alt finer.'],
      ['Enter', 'Type its exact values'],
      ['Insert', 'Add a key after it'],
      ['Delete', 'Remove it'],
    ],
  ],
  setupShare: 36,
  unknowns: [weaponFields.ProjectileGravityScale],
};
