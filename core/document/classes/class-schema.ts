import type { JsonObject } from '../../base/json';
import type { Catalog } from '../../kinds/catalog';
import { PROPERTIES_KEY, PROPERTY_TYPES, plainKeySchemas } from './property';
import { PREVIEW_AS_KEY, PREVIEW_KEY } from './read-preview';

const PROPERTY = { $ref: '#/definitions/property' };
const PROPERTIES = { type: 'object', additionalProperties: PROPERTY };

/** What the schemas below refer to. */
export const classDefinitions = (): JsonObject => ({
  property: {
    type: 'object',
    required: ['type'],
    properties: {
      type: { enum: Object.keys(PROPERTY_TYPES) },
      default: { description: 'The value of an asset that sets none.' },
      ...plainKeySchemas(),
      [PROPERTIES_KEY]: PROPERTIES,
      item: PROPERTY,
    },
  },
  source: {
    type: 'object',
    minProperties: 1,
    maxProperties: 1,
    additionalProperties: false,
    properties: {
      from: { type: 'string', description: 'A property, such as Damage.Base. Its unit is converted.' },
      formula: { type: 'string', description: 'Arithmetic over the properties, such as [Explosion Radius] * 2.' },
      value: { description: 'A constant.' },
    },
  },
});

/** The keys of any class's file. */
export const classKeySchemas = ({ kinds }: Catalog): JsonObject => ({
  [PREVIEW_AS_KEY]: { enum: [...kinds.flatMap((kind) => (kind.class ? [] : kind.id)), null] },
  [PROPERTIES_KEY]: PROPERTIES,
});

/** The `preview` of a class that is previewed as a kind with these fields. */
export const previewSchema = (keys: readonly string[]): JsonObject => ({
  [PREVIEW_KEY]: {
    type: 'object',
    additionalProperties: false,
    properties: Object.fromEntries(keys.map((key) => [key, { $ref: '#/definitions/source' }])),
  },
});
