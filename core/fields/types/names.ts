import { z } from 'zod';
import { isList, isObject, type Json, own } from '../../base/json';
import { succeed } from '../../base/result';
import { type LeafField, NONE } from '../field';
import { memberOf, structIn } from '../foreign';
import { withArticle } from '../format';
import { barePath, classPathOf } from '../object-path';
import { plainName } from '../suggest';
import type { CppMember, FieldOfType, FieldType } from './field-type';

/** Spreadsheets translate TRUE and FALSE. */
const TRUTHS = ['true', 'on', 'yes', 'y', '1', 'wahr', 'vrai', 'verdadero', 'vero', 'waar'];
const FALSEHOODS = ['false', 'off', 'no', 'n', '0', 'falsch', 'faux', 'falso', 'onwaar'];

export const booleanType: FieldType<FieldOfType<'boolean'>> = {
  schema: () => z.boolean(),
  expectation: () => 'true or false',
  translate(_, foreign) {
    const written = isList(foreign) ? '' : String(foreign).trim().toLowerCase();
    const word = written.replace(/[.,]0+$/, '');
    return TRUTHS.includes(word) || (FALSEHOODS.includes(word) ? false : foreign);
  },
  cpp: (field) => ({ type: 'bool', initial: String(field.default) }),
};

/** `EPattern::RandomCone`, `RANDOM_CONE` and `Random Cone` are all one. */
const memberName = (text: string): string => plainName(text.replace(/^.*::/, ''));

export const choiceType: FieldType<FieldOfType<'choice'>> = {
  schema: ({ options }) => z.enum(Object.keys(options)),
  expectation: ({ options }) => `one of ${Object.keys(options).join(', ')}`,
  show: ({ options }, value) => (typeof value === 'string' ? own(options, value) : undefined),
  translate: ({ options }, foreign) =>
    Object.entries(options).find(
      (names) => typeof foreign === 'string' && names.map(plainName).includes(memberName(foreign)),
    )?.[0] ?? foreign,
  cpp(field, type) {
    const members = Object.keys(field.options).map((option) => `\t${option},`);
    const declaration = ['UENUM(BlueprintType)', `enum class ${type} : uint8`, '{', ...members, '};', ''];
    return { type, initial: `${type}::${field.default}`, declaration };
  },
};

/** `Visibility` or `ECC_Visibility` as `TraceTypeQuery1`, which is all that the engine's own readers can load. */
export function toEngineName(field: LeafField, value: Json): Json {
  if (field.type !== 'text' || !field.engineNames || typeof value !== 'string') return value;
  const shown = value.trim().replace(/^ECC_/i, '').toLowerCase();
  return Object.entries(field.engineNames).find(([name]) => name.toLowerCase() === shown)?.[1] ?? value;
}

const cppString = ({ default: text }: { readonly default: string }): CppMember => ({
  type: 'FString',
  initial: ['', NONE].includes(text) ? undefined : `TEXT("${text}")`,
});

export const textType: FieldType<FieldOfType<'text'>> = {
  schema: () => z.string(),
  expectation: () => 'text',
  translate({ engineNames = {} }, foreign) {
    if (typeof foreign === 'object') return foreign;
    const text = String(foreign);
    return Object.entries(engineNames).find(([, name]) => plainName(name) === memberName(text))?.[0] ?? text;
  },
  sameInGame: (field, ours, theirs) => toEngineName(field, ours) === toEngineName(field, theirs),
  cpp: (field) =>
    field.engineEnum
      ? {
          type: `TEnumAsByte<E${field.engineEnum}>`,
          initial: String(toEngineName(field, field.default)),
          include: 'Engine/EngineTypes.h',
        }
      : cppString(field),
};

/** The name of a document or a file. */
const FILE_NAME = {
  schema: () => z.string(),
  translate: (_: LeafField, foreign: Json) => (typeof foreign === 'number' ? String(foreign) : foreign),
  cpp: cppString,
};

export const assetType: FieldType<FieldOfType<'asset'>> = {
  ...FILE_NAME,
  expectation: ({ kind }) => `the name of ${withArticle(kind)}`,
};

export const meshType: FieldType<FieldOfType<'mesh'>> = {
  ...FILE_NAME,
  expectation: () => 'the path of a .glb or .gltf file',
};

const name = z
  .string()
  .nullable()
  .transform((text) => text || NONE);

function pathIn(foreign: Json): Json {
  if (typeof foreign === 'string') return /^(none|null)$/i.test(foreign.trim()) ? NONE : barePath(foreign);
  if (!isObject(foreign)) return foreign;
  // An asset viewer gives the file, the object's number in it, and its name.
  const { ObjectName: name, ObjectPath: file } = foreign;
  if (typeof name !== 'string' || typeof file !== 'string') return own(foreign, 'AssetPathName') ?? foreign;
  const mounted = file.replace(/^\w+\/Content\//, '/Game/').replace(/\.\d+$/, '');
  return `${mounted}.${barePath(name)}`;
}

export const referenceType: FieldType<FieldOfType<'reference'>> = {
  schema: () => name,
  expectation: () => `an Unreal object path, or "${NONE}"`,
  parse: (_, text) => succeed(text || NONE),
  translate: (_, foreign) => pathIn(foreign),
  toGame: ({ isClass }, value) => (isClass && typeof value === 'string' ? classPathOf(value) : undefined),
  sameInGame: (_, ours, theirs) => classPathOf(String(ours)) === classPathOf(String(theirs)),
  scriptType: ({ isClass }) => isClass && 'class',
  cpp: ({ isClass }) => ({ type: isClass ? 'TSoftClassPtr<UObject>' : 'TSoftObjectPtr<UObject>' }),
};

const tag = z.union([z.object({ TagName: name }).transform(({ TagName }) => TagName), name]);

const tagIn = (struct: Json): Json =>
  isList(struct) && struct.length === 0 ? NONE : (memberOf(struct, 'TagName') ?? struct);

const GAMEPLAY_TAGS = { include: 'GameplayTagContainer.h', module: 'GameplayTags' };

export const tagType: FieldType<FieldOfType<'tag'>> = {
  schema: () => tag,
  expectation: () => 'a gameplay tag such as {"TagName": "A.B"}',
  translate: (_, foreign) => tagIn(structIn(foreign)),
  store: (_, value, before) => (isObject(value) || typeof before === 'string' ? value : { TagName: value }),
  cpp: () => ({ ...GAMEPLAY_TAGS, type: 'FGameplayTag' }),
};

export const tagsType: FieldType<FieldOfType<'tags'>> = {
  schema: () =>
    z
      .union([z.object({ GameplayTags: z.array(tag) }).transform(({ GameplayTags }) => GameplayTags), z.array(tag)])
      .transform((tags) => [...new Set(tags)].filter((one) => one !== NONE)),
  expectation: () => 'a list of gameplay tags such as {"GameplayTags": [{"TagName": "A.B"}]}',
  show: (_, value) => (isList(value) ? value.join(', ') || 'no tags' : undefined),
  translate(_, foreign) {
    const struct = structIn(foreign);
    const tags = memberOf(struct, 'GameplayTags') ?? struct;
    if (typeof tags === 'string') return tags.split(/[\s,]+/);
    return isList(tags) ? tags.map(tagIn) : [tagIn(tags)];
  },
  store: (_, value) => (isList(value) ? { GameplayTags: value.map((TagName) => ({ TagName })) } : undefined),
  cpp: () => ({ ...GAMEPLAY_TAGS, type: 'FGameplayTagContainer' }),
};
