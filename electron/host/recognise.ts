import { basename, join } from 'node:path';
import { isObject, type JsonObject } from '#core/base/json';
import { parseJson } from '#core/base/parse-json';
import { FORMATS } from '#core/document/document';
import type { SourceFile } from '#core/document/workspace';
import { type Catalog, documentKinds } from '#core/kinds/catalog';
import { readSample } from './read-files';

/**
 * Whose a JSON file is, by its own text.
 * - `document`: it has one of our kinds, or another `kind` or none in a document's layout, or cannot be parsed and has the marks of a document.
 * - `foreign`: it is another program's, whether or not it can be parsed.
 * - `blank` and `unclear`: nothing in it tells. A preset that was emptied, cut off early or given a wrong kind looks so.
 */
export type Owner = 'document' | 'foreign' | 'blank' | 'unclear';

const isKind = (word: unknown, catalog: Catalog): boolean => documentKinds(catalog).some((kind) => kind === word);

/** As in the starter project. Such a folder is for documents even when its only one has been emptied. */
export function isNamedForKind(folder: string, catalog: Catalog): boolean {
  const name = basename(folder);
  const plurals = ['Scenarios', ...catalog.kinds.map(({ plural }) => plural.toLowerCase())];
  return isKind(name, catalog) || isKind(name.replace(/s$/, ''), catalog) || plurals.includes(name);
}

/** How nearly every document starts. It spares a parse. */
const USUAL_START = /^\s*\{\s*(?:"format"\s*:\s*\d+\s*,\s*)?"kind"\s*:\s*"([\w-]+)"/;
const ANY_KIND = /\bkind["'”]?\s*:\s*["'“]?(?=([\w-]+))/g;
const OUR_LAYOUT = /^\s*\{\s*"format"\s*:\s*(?:\d|$)|"(?:values|setup)"\s*:\s*\{|arcbench\.schema/;
const LAYOUT_KEYS = ['format', 'values', 'setup', 'boxes'];
const ANY_KEY = /"[\w$ ./-]+"\s*:|^\s*\[/;

/** A log with one JSON value on each line. Two whole lines tell. */
function isJsonLines(text: string): boolean {
  const lines = text.trimStart().split('\n', 2);
  return lines.length === 2 && lines.every((line) => /^[[{].*[\]}]\s*$/.test(line) && parseJson(line).ok);
}

function ownerOfUnparsed(text: string, catalog: Catalog): Owner {
  if (text.trim() === '') return 'blank';
  const words = new Set(Array.from(text.matchAll(ANY_KIND), ([, word]) => word));
  const hasOurKind = documentKinds(catalog).some((kind) => words.has(kind));
  if (isJsonLines(text)) return hasOurKind && OUR_LAYOUT.test(text) ? 'document' : 'foreign';
  if (hasOurKind && !/^\s*\[/.test(text)) return 'document';
  return OUR_LAYOUT.test(text) || /^\s*\{\s*"kind"/.test(text) || !ANY_KEY.test(text) ? 'unclear' : 'foreign';
}

const CONTENT_KEYS = ['values', 'setup', 'expect', 'boxes', 'meshes', 'floor', 'parent'];

/** The key `kind` may have been lost or mistyped. A game's own row, such as `{"Kind":"Grenade","Damage":5}`, is foreign. */
function ownerOfKindless(json: JsonObject, catalog: Catalog): Owner {
  const folded = Object.fromEntries(Object.entries(json).map(([key, value]) => [key.trim().toLowerCase(), value]));
  const { kind, format, values, type, assets } = folded;
  const hasKind = typeof kind === 'string' && isKind(kind.toLowerCase(), catalog);
  const hasFormat = FORMATS.some((known) => known === format);
  const hasContent = CONTENT_KEYS.some((key) => key in folded);
  if ([hasKind, hasFormat, hasContent].filter(Boolean).length > 1) return 'document';
  if (isObject(assets) && catalog.scenarioTypes.some(({ id }) => id === type)) return 'document';
  const hasFields =
    isObject(values) &&
    catalog.kinds.some(({ fields }) => Object.keys(fields).some((key) => Object.hasOwn(values, key)));
  return hasFields || (hasKind && Object.keys(json).length === 1) ? 'unclear' : 'foreign';
}

/** Why JSON that is laid out as a document cannot be read as one. */
export function describeMissingKind({ text }: SourceFile, catalog: Catalog): string {
  const [, written] = /"(\s*kind\s*)"\s*:/i.exec(text) ?? [];
  return written && written !== 'kind'
    ? `The key “${written}” must be written “kind”.`
    : `The file is laid out as a document, but has no “kind”. Give it one of ${documentKinds(catalog).join(', ')}.`;
}

export const startsAsUsual = ({ text }: SourceFile, catalog: Catalog): boolean =>
  isKind(USUAL_START.exec(text)?.[1], catalog);

export function ownerOf(folder: string, file: SourceFile, catalog: Catalog): Owner {
  const { path, text, unreadable } = file;
  if (unreadable) {
    const sample = readSample(join(folder, path));
    return sample === null ? 'unclear' : ownerOfUnparsed(sample, catalog);
  }
  if (startsAsUsual(file, catalog) && !isJsonLines(text)) return 'document';
  const owner = ownerOfUnparsed(text, catalog);
  // Without these words, plain or escaped, parsing could find no sign of a document. Most foreign JSON ends here.
  if (owner === 'foreign' && !/kind|\\u006[b9e4]|"(assets|boxes|meshes)"/i.test(text)) return owner;
  const parsed = parseJson(text);
  if (!parsed.ok) return owner;
  const json = parsed.value.value;
  if (!isObject(json)) return 'foreign';
  if (json.kind === undefined) return ownerOfKindless(json, catalog);
  return isKind(json.kind, catalog) || LAYOUT_KEYS.some((key) => key in json) ? 'document' : 'unclear';
}
