import type { Json, JsonObject } from '../../base/json';
import { type Field, type FieldSet, type Quantity, TRANSFORM_AXES, toStored } from '../../fields/field';
import { ASSET_KINDS } from '../../kinds/catalog';
import type { ScenarioType } from '../../kinds/kind';
import { levelFields } from '../../level/level';
import { SCENARIO_TYPES } from '../../play/catalog';
import { EXTRA_KEY, FORMATS, KEPT_KEY, LINKS_KEY, NOTES_KEY, PARENT_KEY } from '../document';
import { DOCUMENT_KINDS } from './read-document';

const TEXT = { type: 'string' };
const NAME = { type: ['string', 'null'] };
const NUMBER = { type: 'number' };

const object = (properties: JsonObject, rest: JsonObject = {}): JsonObject => ({ type: 'object', properties, ...rest });
const closed = (properties: JsonObject): JsonObject => object(properties, { additionalProperties: false });
const tuple = (items: Json, length: number): JsonObject => ({
  type: 'array',
  items,
  minItems: length,
  maxItems: length,
});

const struct = (axes: readonly string[], axis: Json): JsonObject => ({
  anyOf: [object(Object.fromEntries(axes.map((name) => [name, axis])), { required: axes }), tuple(axis, 3)],
});

const amount = ({ integer, limit }: Quantity): JsonObject => ({
  type: integer ? 'integer' : 'number',
  minimum: limit[0],
  maximum: limit[1],
});

const TAG = { anyOf: [object({ TagName: NAME }, { required: ['TagName'] }), NAME] };

function shapeOf(field: Field): JsonObject {
  switch (field.type) {
    case 'number':
      return amount(field);
    case 'vector':
      return field.struct ? struct(field.axes, amount(field)) : tuple(amount(field), 3);
    case 'boolean':
      return { type: 'boolean' };
    case 'choice':
      return { enum: Object.keys(field.options) };
    case 'reference':
      return NAME;
    case 'tag':
      return TAG;
    case 'tags': {
      const list = { type: 'array', items: TAG };
      return { anyOf: [object({ GameplayTags: list }, { required: ['GameplayTags'] }), list] };
    }
    case 'transform':
      return closed(
        Object.fromEntries(Object.entries(TRANSFORM_AXES).map(([part, axes]) => [part, struct(axes, NUMBER)])),
      );
    case 'track':
      return { type: 'array', items: tuple(NUMBER, 4) };
    case 'list':
      return { type: 'array', items: closed(propertiesOf(field.item)) };
    case 'text':
    case 'asset':
    case 'mesh':
      return TEXT;
  }
}

const propertiesOf = (fields: FieldSet): JsonObject =>
  Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      {
        title: 'unit' in field && field.unit ? `${field.label} (${field.unit})` : field.label,
        description: field.help,
        default: toStored(field, field.default),
        ...shapeOf(field),
      },
    ]),
  );

function when(keys: Readonly<Record<string, string>>, properties: JsonObject): JsonObject {
  const constants = Object.fromEntries(Object.entries(keys).map(([key, value]) => [key, { const: value }]));
  return Object.fromEntries([
    ['if', object(constants, { required: Object.keys(keys) })],
    ['then', object({ format: { enum: FORMATS }, ...properties })],
  ]);
}

/** Those that a switch in the set-up adds. */
function optionalMetrics({ setup, moreMetrics }: ScenarioType): string[] {
  const values = Object.entries(setup).map(([key, field]) => [key, field.type === 'boolean' || field.default]);
  return Object.keys(moreMetrics?.(Object.fromEntries(values)) ?? {});
}

const ASSET_KEYS = {
  [PARENT_KEY]: {
    ...NAME,
    description: 'The asset that gives every value which this one does not set. A file of format 1 has none.',
  },
  [KEPT_KEY]: { type: 'boolean', description: 'This variant keeps its values when the solver changes its parent.' },
  [NOTES_KEY]: { ...TEXT, description: 'Your own notes. They are never inherited or exported.' },
  [EXTRA_KEY]: { type: 'object', description: 'Your own columns. They are never inherited or exported.' },
};

/** One schema for every document. It says nothing of JSON that is not ours, so it can be laid over a whole folder. */
export function documentSchema(): JsonObject {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Arcbench document',
    properties: { kind: { examples: DOCUMENT_KINDS } },
    allOf: [
      ...ASSET_KINDS.map(({ id, fields, links = {} }) =>
        when(
          { kind: id },
          { ...ASSET_KEYS, values: closed(propertiesOf(fields)), [LINKS_KEY]: closed(propertiesOf(links)) },
        ),
      ),
      when({ kind: 'level' }, propertiesOf(levelFields)),
      when({ kind: 'scenario' }, { type: { enum: SCENARIO_TYPES.map(({ id }) => id) }, level: NAME }),
      ...SCENARIO_TYPES.map((type) => {
        const { id, assets, setup, metrics } = type;
        return when(
          { kind: 'scenario', type: id },
          {
            assets: closed(Object.fromEntries(Object.keys(assets).map((kind) => [kind, TEXT]))),
            setup: closed(propertiesOf(setup)),
            expect: {
              type: 'array',
              items: object(
                {
                  metric: {
                    anyOf: [
                      { enum: [...Object.keys(metrics), ...optionalMetrics(type)] },
                      { type: 'string', pattern: '^[a-z]+[0-9]+[A-Z]' },
                    ],
                  },
                  never: { const: true },
                  min: NUMBER,
                  max: NUMBER,
                },
                { required: ['metric'] },
              ),
            },
          },
        );
      }),
    ],
  };
}
