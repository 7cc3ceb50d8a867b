import { LIMITS } from '../../base/limits';
import { tooManyValues, tryReading } from '../packages/bytes';
import type { UnrealGame } from './game';
import { forgotten, type GameValue, plain, sizeOf, structOf } from './value';

// What C++ and Blueprints both make their types from.

export const FLOAT: GameValue = { ...plain('number', 0), typeName: 'float' };
export const CLASS_REFERENCE = plain('reference', 'None', { isClass: true });
export const NOT_MODELLED = 'Arcbench does not know the default of this type.';

export const listOf = (item: GameValue): GameValue => ({ ...plain('list', []), item });
export const mapOf = (key: GameValue, item: GameValue): GameValue => ({ ...plain('map', {}), key, item });

/** A type whose shape only a saved value can show. */
export const unknownType = (reason: string, typeName?: string): GameValue =>
  forgotten({ ...plain('json', null), typeName }, reason);

export const engineStruct = (name: string): GameValue =>
  forgotten(structOf(new Map(), 'tunable', name), `The declaration of ${name} is not in the project.`);

/** A struct or an enum of the game, which is made once. One that cannot be read costs only the properties of its type. */
export function sharedType(game: UnrealGame, name: string, make: () => GameValue): GameValue {
  function orUnknown(read: () => GameValue): GameValue {
    const type = tryReading(read);
    return type.ok ? type.value : unknownType(`Its type, ${name}, cannot be read. ${type.error}`);
  }
  function limited(): GameValue {
    const type = make();
    return sizeOf(type) <= LIMITS.properties ? type : tooManyValues(LIMITS.properties);
  }
  return orUnknown(() => game.memo.of(`type ${name}`, () => orUnknown(limited)));
}
