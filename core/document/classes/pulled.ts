import { z } from 'zod';
import { isObject, type Json, type JsonObject, own } from '../../base/json';
import { memoize } from '../../base/memoize';
import type { Finding } from '../../fields/finding';
import type { AssetKind } from '../../kinds/kind';
import { type AssetDocument, isSet } from '../document';
import { shapeFindings } from './tables';

// What a class and its assets record of the game's packages as they were last pulled. It is the base of the next merge.

export const PULLED_KEY = 'pulled';

const texts = z.record(z.string(), z.string());
const json = z.custom<Json>((value) => value !== undefined);
const objects = z.record(
  z.string(),
  z.custom<JsonObject>((value) => isObject(value as Json), 'expected an object'),
);

/** Each is by the key of a field. */
const ofAsset = z.object({
  /** The package of the Blueprint that it inherits from in the game, where it is a variant of that. */
  parent: z.string().optional(),
  /** As its file would hold them. */
  values: z.record(z.string(), json),
  /** Where a value came from, in a sentence. One that is not here is saved in the asset's own package. */
  sources: texts.optional(),
  /** Why there is no value. */
  unknown: texts.optional(),
});

const ofClass = z.object({
  /** Of the class or the row struct, such as `/Game/BP_Frag.BP_Frag_C`. */
  path: z.string(),
  /** By the key of a field, the game's declaration, with an `id` that outlasts a change of name. */
  properties: objects,
  /** The mappings that the engine's own properties gave, and the kind that they were for. */
  previewAs: z.string().optional(),
  preview: objects.optional(),
});

export type AssetPull = Readonly<z.output<typeof ofAsset>>;
export type ClassPull = Readonly<z.output<typeof ofClass>>;

export const assetPullFindings = memoize((file: JsonObject): Finding[] => shapeFindings(file, PULLED_KEY, ofAsset));
export const classPullFindings = memoize((file: JsonObject): Finding[] => shapeFindings(file, PULLED_KEY, ofClass));

/** From an asset's own file. One that was made here has none. */
export const pullOf = ({ json }: Pick<AssetDocument, 'json'>): AssetPull | undefined =>
  assetPullFindings(json).length === 0 ? (json[PULLED_KEY] as AssetPull | undefined) : undefined;

export const classPullOf = ({ class: declared }: AssetKind): ClassPull | undefined =>
  declared && classPullFindings(declared.json).length === 0
    ? (declared.json[PULLED_KEY] as ClassPull | undefined)
    : undefined;

/** Its own, or else that of the nearest asset that it inherits from. */
export function nearestPull(asset: AssetDocument): AssetPull | undefined {
  let at: AssetDocument | undefined = asset;
  while (at && !pullOf(at)) at = at.base?.document;
  return at && pullOf(at);
}

export const NOT_SAVED = 'Its package does not save it, and its default cannot be read.';

/** By key, why each field has no value: the game's could not be read, and the designer has not typed one. */
export const unknownsOf = memoize((asset: AssetDocument): ReadonlyMap<string, string> => {
  const { values, unknown = {} } = nearestPull(asset) ?? {};
  if (!values) return new Map();
  const keys = [...Object.keys(classPullOf(asset.kind)?.properties ?? {}), ...Object.keys(unknown)];
  return new Map(
    keys
      .filter((key) => Object.hasOwn(asset.fields, key) && !Object.hasOwn(values, key) && !isSet(asset, key))
      .map((key) => [key, own(unknown, key) ?? NOT_SAVED]),
  );
});
