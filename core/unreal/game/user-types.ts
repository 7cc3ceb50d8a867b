import { isObject, own } from '../../base/json';
import { damaged, tooManyValues } from '../packages/bytes';
import { isExport } from '../packages/package';
import { guidIn, jsonOf, type Properties, structIn, structsIn, textIn } from '../packages/property';
import { readExport } from '../packages/read-properties';
import { readUserEnum, readUserStruct } from '../packages/type-exports';
import { nameIn } from './config';
import type { UnrealGame } from './game';
import { aboutFrom } from './labels';
import { nativeEnum, nativeStruct } from './native-types';
import { overlayAll, type SavedLayer, USER_MEMBER, withoutEnum } from './overlay';
import { CLASS_REFERENCE, FLOAT, listOf, mapOf, NOT_MODELLED, sharedType, unknownType } from './types';
import { declared, type GameValue, plain, structOf, type ValueSource } from './value';

// The types and variables that were made in the editor, as values.

const isNative = (path: string): boolean => path.startsWith('/Script/');

/** In the rows of one table, or the lists and maps of one object. */
const MOST_ITEM_VALUES = 2_000_000;

export function layerOf(game: UnrealGame, path: string, classes: readonly string[] = []): SavedLayer {
  let made = 0;
  return {
    source: { from: 'package', path },
    renamed: (struct, name) => game.redirects.property(struct ? [struct] : classes, name),
    count(values) {
      made += values;
      if (made > MOST_ITEM_VALUES) tooManyValues(MOST_ITEM_VALUES);
    },
  };
}

function userEnum(game: UnrealGame, path: string): GameValue {
  const { file, object } = game.find(path);
  const { properties, members } = readUserEnum(file, object);
  const labels = properties.get('DisplayNameMap');
  const shown = labels && jsonOf(labels);
  // The last member is the count of the others.
  const names = [...members.keys()].slice(0, -1).map(withoutEnum);
  const shownNames = new Map(names.map((name) => [name, String((isObject(shown) && own(shown, name)) || name)]));
  const options = [...new Set(shownNames.values())];
  if (options[0] === undefined) damaged('it has no members');
  return { ...plain('choice', options[0], { options }), typeName: object.name, shownNames };
}

function userStruct(game: UnrealGame, path: string): GameValue {
  const { file, object } = game.find(path);
  const { properties, defaults } = readUserStruct(file, object);
  const editorData = properties.get('EditorData');
  if (editorData?.type !== 'reference' || !isExport(editorData.object)) damaged('it does not describe its members');
  const layer = layerOf(game, file.path);
  const members = structsIn(readExport(file, editorData.object).properties, 'VariablesDescriptions').map((member) => {
    const [, name = '', guid] = USER_MEMBER.exec(textIn(member, 'VarName') ?? '') ?? [];
    const type = pinType(game, member, '', 'Terminal');
    const saved = member.get('MetaData');
    const meta = saved?.type === 'map' ? saved.entries.map((entry) => entry.map((part) => String(jsonOf(part)))) : [];
    const about = aboutFrom(metadata([...meta, ['tooltip', textIn(member, 'ToolTip')]]), type.about);
    return [textIn(member, 'FriendlyName') || name, declared(type, layer.source, { guid }, about)] as const;
  });
  const struct = structOf(new Map(members), 'dropped', object.name);
  return { ...struct, members: overlayAll(new Map(members), defaults, { ...layer, isWhole: true }, struct) };
}

/** A struct of the engine, of the game's C++ or of its content, by its path. */
export const structAt = (game: UnrealGame, path: string): GameValue =>
  isNative(path) ? nativeStruct(game, path) : sharedType(game, path, () => userStruct(game, path));

const PIN_TYPES: ReadonlyMap<string, GameValue> = new Map(
  Object.entries({
    bool: plain('boolean', false),
    byte: plain('integer', 0, { min: 0, max: 255 }),
    int: plain('integer', 0),
    int64: plain('integer', 0),
    float: FLOAT,
    double: plain('number', 0),
    real: plain('number', 0),
    name: plain('text', 'None'),
    string: plain('text', ''),
    text: plain('text', ''),
    object: plain('reference', 'None'),
    softobject: plain('reference', 'None'),
    interface: plain('reference', 'None'),
    class: CLASS_REFERENCE,
    softclass: CLASS_REFERENCE,
  }),
);

function terminalType(game: UnrealGame, pin: Properties | undefined, keys: readonly string[]): GameValue {
  const [category = '', subCategory, object = 'None'] = keys.map((key) => textIn(pin, key));
  const kind = category.toLowerCase();
  if (kind === 'struct') return structAt(game, object);
  if ((kind === 'byte' || kind === 'enum') && object !== 'None')
    return isNative(object) ? nativeEnum(game, nameIn(object)) : sharedType(game, object, () => userEnum(game, object));
  return kind === 'real' && subCategory === 'float' ? FLOAT : (PIN_TYPES.get(kind) ?? unknownType(NOT_MODELLED));
}

/** A variable and a struct's member spell the same parts of a type with other prefixes. */
function pinType(game: UnrealGame, pin: Properties | undefined, prefix: string, valuePrefix: string): GameValue {
  const keys = (start: string): string[] => ['Category', 'SubCategory', 'SubCategoryObject'].map((key) => start + key);
  const [type, container] = [
    terminalType(game, pin, keys(prefix)),
    withoutEnum(textIn(pin, 'ContainerType') ?? 'None'),
  ];
  if (container === 'Map') return mapOf(type, terminalType(game, structIn(pin, 'PinValueType'), keys(valuePrefix)));
  return container === 'None' ? type : listOf(type);
}

const metadata = (entries: readonly (readonly (string | undefined)[])[]): Map<string, string> =>
  new Map(entries.flatMap(([key, value]) => (key && value ? [[key.toLowerCase(), value]] : [])));

/** Each of a Blueprint's own variables. Until its default object sets it, it holds its type's default. */
export function variablesOf(
  game: UnrealGame,
  blueprint: Properties,
  source: ValueSource,
  declaredBy: string,
): [string, GameValue][] {
  return structsIn(blueprint, 'NewVariables').flatMap((variable) => {
    const [name, pin] = [textIn(variable, 'VarName'), structIn(variable, 'VarType')];
    if (name === undefined || /delegate$/i.test(textIn(pin, 'PinCategory') ?? '')) return [];
    const type = pinType(game, pin, 'Pin', 'Pin');
    const meta = structsIn(variable, 'MetaDataArray').map((entry) => [
      textIn(entry, 'DataKey'),
      textIn(entry, 'DataValue'),
    ]);
    const category = textIn(variable, 'Category')?.replace(/^Default$/, '');
    const about = aboutFrom(metadata([...meta, ['category', category]]), type.about);
    // A variable that points to an actor or a timer is filled in while the game runs.
    const isState =
      type.typeName === 'TimerHandle' ||
      (textIn(pin, 'PinSubCategoryObject') === '/Script/Engine.Actor' && !type.about.isClass);
    return [
      [name, declared(type, source, { guid: guidIn(variable, 'VarGuid'), declaredBy, isTunable: !isState }, about)],
    ];
  });
}
