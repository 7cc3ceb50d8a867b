import type { JsonObject } from '../../base/json';
import type { FieldSet } from '../../fields/field';
import { jsonSchemaOf, toStored } from '../../fields/values';
import { type Catalog, documentKinds } from '../../kinds/catalog';
import type { ScenarioType } from '../../kinds/kind';
import { levelFields } from '../../level/level';
import { classDefinitions, classKeySchemas, previewSchema } from '../classes/class-schema';
import { PREVIEW_AS_KEY } from '../classes/read-preview';
import {
  CLASS_ASSET_KIND,
  CLASS_KEY,
  CLASS_KIND,
  EXTRA_KEY,
  FORMATS,
  KEPT_KEY,
  LINKS_KEY,
  NOTES_KEY,
  PARENT_KEY,
} from '../document';
import { RULES_KEY, ruleFields } from './rules';

const TEXT = { type: 'string' };
const NAME = { type: ['string', 'null'] };
const NUMBER = { type: 'number' };

const object = (properties: JsonObject, rest: JsonObject = {}): JsonObject => ({ type: 'object', properties, ...rest });
const closed = (properties: JsonObject): JsonObject => object(properties, { additionalProperties: false });

const propertiesOf = (fields: FieldSet): JsonObject =>
  Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      {
        title: 'unit' in field && field.unit ? `${field.label} (${field.unit})` : field.label,
        description: field.help,
        default: toStored(field, field.default),
        ...(field.type === 'struct'
          ? closed(propertiesOf(field.members))
          : field.type === 'list'
            ? { type: 'array', items: closed(propertiesOf(field.item)) }
            : jsonSchemaOf(field)),
      },
    ]),
  );

const ifThen = (condition: JsonObject, properties: JsonObject): JsonObject =>
  Object.fromEntries([
    ['if', condition],
    ['then', object({ format: { enum: FORMATS }, ...properties })],
  ]);

function when(keys: Readonly<Record<string, string>>, properties: JsonObject): JsonObject {
  const constants = Object.fromEntries(Object.entries(keys).map(([key, value]) => [key, { const: value }]));
  return ifThen(object(constants, { required: Object.keys(keys) }), properties);
}

/** The settings file has one of our formats, and no kind. */
const IS_SETTINGS = object({ format: { enum: FORMATS } }, { required: ['format'], not: { required: ['kind'] } });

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
export function documentSchema(catalog: Catalog): JsonObject {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Arcbench document',
    properties: { kind: { examples: documentKinds(catalog) } },
    definitions: classDefinitions(),
    allOf: [
      ...catalog.kinds.map(({ id, fields, links = {}, class: declared }) =>
        when(declared ? { kind: CLASS_ASSET_KIND, [CLASS_KEY]: id } : { kind: id }, {
          ...ASSET_KEYS,
          values: closed(propertiesOf(declared?.properties ?? fields)),
          [LINKS_KEY]: closed(propertiesOf(links)),
        }),
      ),
      when(
        { kind: CLASS_ASSET_KIND },
        { [CLASS_KEY]: { ...TEXT, examples: catalog.kinds.flatMap((kind) => (kind.class ? kind.id : [])) } },
      ),
      when({ kind: CLASS_KIND }, classKeySchemas(catalog)),
      ...(catalog.builtIn ?? catalog).kinds.map(({ id, fields }) =>
        when({ kind: CLASS_KIND, [PREVIEW_AS_KEY]: id }, previewSchema(Object.keys(fields))),
      ),
      ifThen(IS_SETTINGS, { [RULES_KEY]: closed(propertiesOf(ruleFields(catalog))) }),
      when({ kind: 'level' }, propertiesOf(levelFields)),
      when({ kind: 'scenario' }, { type: { enum: catalog.scenarioTypes.map(({ id }) => id) }, level: NAME }),
      ...catalog.scenarioTypes.map((type) => {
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
