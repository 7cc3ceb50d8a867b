import { isObject, type Json, type JsonObject } from '../../base/json';
import { parsePropertyText } from '../../fields/property-text';
import { plainName } from '../../fields/suggest';

// A struct is read as a column for each of its members.

/** An object with one of these keys is a value. Any other only groups values, as BodyInstance does. */
const STRUCT_KEY =
  /^(x|pitch|tagname|gameplaytags|translation|rotation|scale3d|objectpath|assetpathname|editorcurvedata|externalcurve)$/i;

export const isGroup = (value: Json | undefined): value is JsonObject =>
  isObject(value) && !Object.keys(value).some((key) => STRUCT_KEY.test(key));

/** The engine skips a null, and so it is blank here. */
export function cellsOf(properties: JsonObject, prefix = ''): [string, Json][] {
  return Object.entries(properties).flatMap(([key, value]): [string, Json][] => {
    if (isGroup(value)) return cellsOf(value, `${prefix}${key}.`);
    return value === null || value === '' ? [] : [[prefix + key, value]];
  });
}

/** Every leaf of property text is text. A number in it has a decimal point, whatever the sheet's own mark is. */
const withNumbers = (value: Json): Json =>
  typeof value === 'string' && /^-?\d+\.\d+$/.test(value) ? Number(value) : value;

/** The members of a cell such as `(ThrowForce=1800,FuseTime=2.5)`. A vector or a tag is one value, and no such struct. */
export function membersIn(cell: string, heading: string): [string, Json][] | undefined {
  const parsed = /^\(\s*\w+\s*=/.test(cell) ? parsePropertyText(cell) : undefined;
  return parsed?.ok && isGroup(parsed.value)
    ? cellsOf(parsed.value, `${heading}.`).map(([member, value]) => [member, withNumbers(value)])
    : undefined;
}

const COMPONENT =
  /^(projectilemovement|(collision)?sphere|collision|(static|skeletal)?mesh|physicshandle|bodyinstance)(comp(onent)?)?\d*$/;

/** Whether a struct goes by the usual name of an engine component, where the file does not give its class. */
export const isComponentName = (name: string): boolean => COMPONENT.test(plainName(name));
