import { isList, type Json, type JsonObject, own, sameData, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { allowed, type Field, isVisible } from '../../fields/field';
import { type Finding, isError, warning } from '../../fields/finding';
import { listSome } from '../../fields/format';
import { formatValue, fromForeign } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { mappedValues, neutralOf, type PreviewMapping, scaled } from '../../kinds/mapping';
import type { AssetDocument } from '../document';
import type { Place } from '../edit/fields';
import { unknownsOf } from './pulled';
import { PREVIEW_KEY, readPreview } from './read-preview';

// An asset as a simulation sees it. Each of these serves an asset of a built-in kind too, which is seen as it is.

/** The kind whose slots an asset of this one fits. A class with no preview is its own, and no slot has that. */
export const simulatedKind = (kind: AssetKind): AssetKind => kind.class?.preview?.kind ?? kind;

/** Its class's, but a field is not mapped while it would come of a value that is unknown. */
export const mappingOf = memoize((asset: AssetDocument): PreviewMapping | undefined => {
  const { json = {}, preview } = asset.kind.class ?? {};
  const unknowns = unknownsOf(asset);
  if (!preview || unknowns.size === 0) return preview?.mapping;
  const known = Object.entries(preview.mapping.sources).flatMap(([key, { reads }]) =>
    reads.some((read) => unknowns.has(read)) ? [] : [[key, valueAt(json, [PREVIEW_KEY, key])]],
  );
  return readPreview(asset.fields, preview.kind, Object.fromEntries(known)).value;
});

/** By the keys of its `simulatedKind`. */
export const simulatedValues = memoize((asset: AssetDocument): JsonObject => {
  const mapping = mappingOf(asset);
  return mapping ? mappedValues(mapping, asset.values) : asset.values;
});

/** Its own, with a warning on each unknown value that its preview needs. What a default would do there is no fault. */
export const findingsWithUnknowns = memoize((asset: AssetDocument): readonly Finding[] => {
  const [unknowns, mapping] = [unknownsOf(asset), asset.kind.class?.preview?.mapping];
  if (unknowns.size === 0 || !mapping) return asset.findings;
  const [values, ifKnown] = [simulatedValues(asset), mappedValues(mapping, asset.values)];
  const warnings = [...unknowns].flatMap(([key, reason]) => {
    const assumed = Object.entries(mapping.sources)
      .filter(([, { reads, field }]) => reads.includes(key) && isVisible(field, ifKnown))
      .map(
        ([simulated, { field }]) =>
          `${field.label} to be ${isVisible(field, values) ? formatValue(field, values[simulated] ?? null) : 'unused'}`,
      );
    const message = `The game’s value is unknown, so the preview takes ${listSome(assumed)}. ${reason} Type the value, if you know it.`;
    return assumed.length > 0 ? warning([...asset.root, key], message) : [];
  });
  return [
    ...asset.findings.filter(({ previewOnly, path }) => !previewOnly || !unknowns.has(String(path[1]))),
    ...warnings,
  ];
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

/** The value nearest to this one that a property can hold. A choice may spell the same option in its own way. */
function nearestIn(field: Field, value: Json): Json {
  if (field.type === 'number') return allowed(field, Number(value));
  if (field.type === 'vector' && isList(value)) return value.map((axis) => allowed(field, Number(axis)));
  const chosen = field.type === 'choice' ? fromForeign(field, value) : undefined;
  return chosen?.ok ? chosen.value : value;
}

/** Undefined where the field is neutral, a constant or a formula, and so cannot be set through the asset. */
export function holderOf({ kind, root }: AssetDocument, simulatedKey: string): OwnField | undefined {
  const preview = kind.class?.preview;
  const source = preview ? own(preview.mapping.sources, simulatedKey) : { from: simulatedKey, factor: 1 };
  if (!source || !('from' in source)) return undefined;
  const { from: key, factor } = source;
  const field = own(kind.fields, key);
  const toOwn = (simulated: Json): Json =>
    preview && field ? nearestIn(field, scaled(field, simulated, 1 / factor)) : simulated;
  return field && { key, field, path: [...root, key], toOwn };
}

/** A simulated field that a class does not map, with the value that the preview gives it. */
export interface Assumption {
  readonly key: string;
  readonly field: Field;
  readonly value: Json;
}

/** A feature that is merely off, or a limit that is out of all reach, would only make the list long. */
function isTelling(field: Field, value: Json): boolean {
  if (field.type !== 'number') return Boolean(field.tuned) && !field.optIn && value !== false;
  if (Number(value) > field.slider[1] || field.optIn) return false;
  return Boolean(field.tuned) || (value !== field.sentinel?.value && (value !== 0 || field.default !== 0));
}

/** The neutral fields that shape an asset's runs, with the switches as its values have them. */
export function assumptionsOf(asset: AssetDocument): Assumption[] {
  const preview = asset.kind.class?.preview;
  if (!preview) return [];
  const values = simulatedValues(asset);
  return Object.entries(preview.kind.fields).flatMap(([key, field]) => {
    const value = values[key] ?? null;
    const isNeutral = !Object.hasOwn(mappingOf(asset)?.sources ?? {}, key) && sameData(value, neutralOf(field));
    const acts = field.simulated === undefined && isVisible(field, values);
    // A switch that is on by default and off here, as the timer is, tells most of all.
    const isSwitchedOff = field.default === true && value === false;
    return isNeutral && acts && (isSwitchedOff || isTelling(field, value)) ? { key, field, value } : [];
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
