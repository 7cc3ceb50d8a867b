import { isList, isObject, type Json, type JsonObject, own, sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import { type Field, NONE } from '../../fields/field';
import { type Part, printFloat, printPropertyText, readPropertyText, type Written } from '../../fields/property-text';
import { checkValue, toGame, toPropertyText, toStored } from '../../fields/values';
import { isEngineStruct, pairsIn, partsOf, scalarOf, storedOf, type TableFormat } from './cells';

// A value is printed after an example: the cell that it came in, or another of its column. What is as in the example keeps
// its very text, and the rest follows the example's style. An example never changes what the text means.

/** A value, its property if that is known, and the example. */
interface Printing {
  readonly field: Field | undefined;
  readonly value: Json | undefined;
  readonly like: Written | undefined;
}

/** One example serves a whole column, so it is read once. A text is written in one format only. */
const readings = memoize((_like: Written) => new Map<Field, Json | undefined>());

function isAsWritten({ field, value, like }: Printing, format: TableFormat): boolean {
  if (!like) return false;
  if (!field) return like.form === 'leaf' && (scalarOf(like) === value || like.value === value);
  try {
    const known = readings(like);
    if (!known.has(field)) known.set(field, storedOf(field, like, format));
    return sameData(known.get(field), value);
  } catch {
    // The property's type has changed since the example was written.
    return false;
  }
}

/** An example with a trailing zero, or with the engine's six decimals, has a fixed number of them. */
function printNumber(value: number, { field, like }: Printing, format: TableFormat): string {
  const isFloat = field?.type === 'number' && !field.integer;
  const [, decimals = !like && isFloat && format === 'csv' ? '000000' : ''] =
    /\.(\d*0|\d{6})$/.exec(like?.text ?? '') ?? [];
  const padded = value.toFixed(Math.min(decimals.length, 20));
  if (Number(padded) === value && !(field?.type === 'number' && field.integer)) return padded;
  return format === 'csv' && String(value).includes('e') ? printFloat(value) : String(value);
}

const LOCALISED = /^(NSLOCTEXT|LOCTEXT|LOCTABLE|INVTEXT)\(/;

function canStandBare(text: string): boolean {
  const read = readPropertyText(`(${text},)`);
  const [part] = read.ok ? partsOf(read.value) : [];
  return text !== '' && !text.startsWith('"') && part?.written.text === text;
}

/** Inside a struct, the engine quotes a string, but not an enum's member or a localised text. */
function printText(text: string, { field, like }: Pick<Printing, 'field' | 'like'>): string {
  const isNamed = field?.type === 'choice' || (field?.type === 'reference' && text === NONE);
  const isLikeBare = like && /^[^"]/.test(like.text) && !LOCALISED.test(like.text);
  return (isNamed || isLikeBare || LOCALISED.test(text)) && canStandBare(text) ? text : printPropertyText(text);
}

function printBoolean(value: boolean, like = 'True'): string {
  if (/^[01]$/.test(like)) return String(Number(value));
  if (/^(true|false)$/.test(like)) return String(value);
  return /^(TRUE|FALSE)$/.test(like) ? String(value).toUpperCase() : printPropertyText(value);
}

/** Brackets around parts, spaced as in the example. */
function enclosed(
  texts: readonly string[],
  [open, close]: string,
  like: Written | undefined,
  format: TableFormat,
): string {
  const parts = partsOf(like);
  const [first, second] = parts;
  if (texts.length === 0) return `${open}${close}`;
  const between = second?.gap ?? (first?.gap || (format === 'json' ? ' ' : ''));
  const end = first && like?.form !== 'leaf' ? like?.end.slice(0, -1) : '';
  const spaced = texts.map((text, at) => (parts[at]?.gap ?? (at === 0 ? '' : between)) + text);
  return `${open}${spaced.join(',')}${end}${close}`;
}

function printList(items: readonly Json[], { field, like }: Printing, format: TableFormat): string {
  const parts = like?.form === 'list' ? like.parts : [];
  const item = field?.type === 'array' ? field.item : undefined;
  const texts = items.map(
    (value, at) => printValue({ field: item, value, like: (parts[at] ?? parts.at(-1))?.written }, format) || '()',
  );
  return enclosed(texts, format === 'json' ? '[]' : '()', parts.length > 0 ? like : undefined, format);
}

function printMembers(object: JsonObject, { field, like }: Printing, format: TableFormat): string {
  const isPaired = format === 'csv' && field?.type === 'map' && like?.form !== 'struct';
  const parts = (like?.form === 'struct' ? like.parts : isPaired && like ? pairsIn(like) : undefined) ?? [];
  const written = new Map<string, Part>(parts.map((part) => [part.key, part]));
  const fieldOf = (key: string): Field | undefined =>
    field?.type === 'map' ? field.item : field?.type === 'struct' ? own(field.members, key) : undefined;
  function labelOf(key: string): string {
    if (format === 'json') return `${JSON.stringify(key)}: `;
    if (isPaired) return `(${key.startsWith('(') && canStandBare(key) ? key : printPropertyText(key)}, `;
    return `${/^[^=,()"'\s]([^=,()"']*[^=,()"'\s])?$/.test(key) ? key : printPropertyText(key)}=`;
  }
  // Once a member has been renamed, only the class still knows its place.
  const members = field?.type === 'struct' ? Object.keys(field.members) : undefined;
  const order = members && parts.some(({ key }) => !fieldOf(key)) ? members : written.keys();
  const texts = [...new Set([...order, ...Object.keys(object)])].flatMap((key) => {
    const part = written.get(key);
    const example = part ?? (field?.type === 'map' ? parts[0] : undefined);
    const printing = { field: fieldOf(key), value: own(object, key), like: example?.written };
    // A member that came as a null has no value here, and goes back as it came.
    if (printing.value === undefined && !(printing.field && isAsWritten(printing, format))) return [];
    const text = printValue(printing, format);
    return `${part?.label ?? labelOf(key)}${isPaired ? `${text || '()'})` : text}`;
  });
  return enclosed(texts, format === 'json' ? '{}' : '()', parts.length > 0 ? like : undefined, format);
}

function printValue(printing: Printing, format: TableFormat): string {
  const { field, value = null, like } = printing;
  if (like && isAsWritten(printing, format)) return like.text;
  if (field && field.type !== 'list' && isEngineStruct(field)) {
    const checked = checkValue(field, value);
    const held = checked.ok ? checked.value : field.default;
    if (like && isAsWritten({ ...printing, value: toStored(field, held) }, format)) return like.text;
    if (format === 'csv' && (!like || field.type === 'curve')) return toPropertyText(field, held);
    return printValue({ field: undefined, value: toGame(field, held), like }, format);
  }
  // The engine writes nothing for an empty array or map.
  const isCollection = isList(value) || (isObject(value) && field?.type === 'map');
  if (format === 'csv' && isCollection && Object.keys(value).length === 0) return '';
  if (isList(value)) return printList(value, printing, format);
  if (isObject(value)) return printMembers(value, printing, format);
  if (typeof value === 'number') return printNumber(value, printing, format);
  if (format === 'json') return JSON.stringify(value);
  if (typeof value === 'boolean') return printBoolean(value, like?.text);
  return value === null ? '' : printText(value, printing);
}

/** A cell's text, for a value as an asset's file holds it. It is empty for no value, unless that came as a dash or a null. */
export function printCell(
  field: Field,
  value: Json | undefined,
  like: Written | undefined,
  format: TableFormat,
): string {
  const printing = { field, value, like };
  if (value === undefined) return like && isAsWritten(printing, format) ? like.text : '';
  const isText = format === 'csv' && typeof value === 'string' && !isEngineStruct(field);
  return isText && !isAsWritten(printing, format) ? value : printValue(printing, format);
}
