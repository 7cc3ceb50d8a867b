import { type Json, type JsonObject, own } from '../../base/json';
import { memoize } from '../../base/memoize';
import { type Field, isVisible } from '../../fields/field';
import { type Finding, isError } from '../../fields/finding';
import type { AssetKind } from '../../kinds/kind';
import { mappedValues, scaled } from '../../kinds/mapping';
import { clamp } from '../../math/scalar';
import type { AssetDocument } from '../document';
import type { Place } from '../edit/fields';

// An asset as a simulation sees it. Each of these serves an asset of a built-in kind too, which is seen as it is.

/** The kind whose slots an asset of this one fits. A class with no preview is its own, and no slot has that. */
export const simulatedKind = (kind: AssetKind): AssetKind => kind.class?.preview?.kind ?? kind;

/** By the keys of its `simulatedKind`. */
export const simulatedValues = memoize(({ kind, values }: AssetDocument): JsonObject => {
  const preview = kind.class?.preview;
  return preview ? mappedValues(preview.mapping, values) : values;
});

/** The keys of the asset's own fields that a simulated one is worked out from. */
export function keysBehind(kind: AssetKind, simulatedKey: string): readonly string[] {
  const preview = kind.class?.preview;
  if (preview) return own(preview.mapping.sources, simulatedKey)?.reads ?? [];
  return Object.hasOwn(kind.fields, simulatedKey) ? [simulatedKey] : [];
}

/** The asset's own field that holds a simulated one. */
export interface OwnField {
  readonly key: string;
  readonly field: Field;
  /** From the top of the asset's file. */
  readonly path: Place['path'];
  /** The value to give it, so that the simulated field gets this one, or as near as its limits allow. */
  toOwn(simulated: Json): Json;
}

/** Undefined where the field is neutral, a constant or a formula, and so cannot be set through the asset. */
export function holderOf({ kind, root }: AssetDocument, simulatedKey: string): OwnField | undefined {
  const preview = kind.class?.preview;
  const source = preview ? own(preview.mapping.sources, simulatedKey) : { from: simulatedKey, factor: 1 };
  const field = source && 'from' in source ? own(kind.fields, source.from) : undefined;
  if (!field || !source || !('from' in source)) return undefined;
  function toOwn(simulated: Json): Json {
    if (!preview || !field || !source || !('from' in source)) return simulated;
    const value = scaled(field, simulated, 1 / source.factor);
    if (field.type !== 'number') return value;
    return clamp(field.integer ? Math.round(Number(value)) : Number(value), ...field.limit);
  }
  return { key: source.from, field, path: [...root, source.from], toOwn };
}

/** A simulated field that a class does not map, with the value that the preview gives it. */
export interface Assumption {
  readonly key: string;
  readonly field: Field;
  readonly value: Json;
}

/**
 * The neutral fields that shape an asset's runs: those that act in its present state, and are either often tuned or
 * stand at an amount of their own. One that is rarely used and merely off would only make the list long.
 */
export function assumptionsOf(asset: AssetDocument): Assumption[] {
  const preview = asset.kind.class?.preview;
  if (!preview) return [];
  const values = simulatedValues(asset);
  const { sources } = preview.mapping;
  const switchedOn = Object.values(sources).flatMap(({ field }) => Object.keys(field.turnsOn ?? {}));
  return Object.entries(preview.kind.fields).flatMap(([key, field]) => {
    const value = values[key] ?? null;
    const isNeutral = !Object.hasOwn(sources, key) && !switchedOn.includes(key);
    const acts = field.simulated === undefined && isVisible(field, values);
    return isNeutral && acts && (field.tuned || (typeof value === 'number' && value !== 0))
      ? { key, field, value }
      : [];
  });
}

/** The keys of a class's fields that no mapping reads. */
export const unmodelledKeys = (kind: AssetKind): string[] =>
  kind.class ? Object.keys(kind.fields).filter((key) => kind.fields[key]?.simulated === false) : [];

/**
 * A finding about a simulated field, as one about the asset's own. A warning about a field that its class does not take
 * from the asset is dropped, since the designer never chose that value. An error stays, on the asset as a whole.
 */
export function asOwnFinding(kind: AssetKind, finding: Finding): Finding | undefined {
  const [simulatedKey] = finding.path;
  if (!kind.class || typeof simulatedKey !== 'string') return finding;
  const [key] = keysBehind(kind, simulatedKey);
  if (key === undefined) return isError(finding) ? { ...finding, path: [] } : undefined;
  return { ...finding, path: [key] };
}
