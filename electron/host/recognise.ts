import { join } from 'node:path';
import { isObject, type JsonObject } from '#core/base/json';
import { FORMATS } from '#core/document/document';
import { parseJson } from '#core/document/read/parse-json';
import { DOCUMENT_KINDS } from '#core/document/read/read-document';
import type { SourceFile } from '#core/document/workspace';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { SCENARIO_TYPES } from '#core/play/catalog';
import { readSample } from './read-files';

/**
 * Whose a JSON file is, by its own text.
 * - `document`: it has one of our kinds, or another `kind` or none in a document's layout, or cannot be parsed and has the marks of a document.
 * - `foreign`: it is another program's, whether or not it can be parsed.
 * - `blank` and `unclear`: nothing in it tells. A preset that was emptied, cut off early or given a wrong kind looks so.
 */
export type Owner = 'document' | 'foreign' | 'blank' | 'unclear';

const KINDS = DOCUMENT_KINDS.join('|');

const KIND_FOLDER = new RegExp(`(^|/)((${KINDS})s?|enemies|Scenarios)/$`);

/** As in the starter project. Such a folder is for documents even when its only one has been emptied. */
export const isNamedForKind = (folder: string): boolean => KIND_FOLDER.test(folder);

/** How nearly every document starts. It spares a parse. */
const USUAL_START = new RegExp(`^\\s*\\{\\s*(?:"format"\\s*:\\s*\\d+\\s*,\\s*)?"kind"\\s*:\\s*"(?:${KINDS})"`);
const OUR_KIND = new RegExp(`\\bkind["'”]?\\s*:\\s*["'“]?(?:${KINDS})(?![\\w-])`);
const OUR_LAYOUT = /^\s*\{\s*"format"\s*:\s*(?:\d|$)|"(?:values|setup)"\s*:\s*\{|arcbench\.schema/;
const LAYOUT_KEYS = ['format', 'values', 'setup', 'boxes'];
const ANY_KEY = /"[\w$ ./-]+"\s*:|^\s*\[/;

/** A log with one JSON value on each line. Two whole lines tell. */
function isJsonLines(text: string): boolean {
  const lines = text.trimStart().split('\n', 2);
  return lines.length === 2 && lines.every((line) => /^[[{].*[\]}]\s*$/.test(line) && parseJson(line).ok);
}

function ownerOfUnparsed(text: string): Owner {
  if (text.trim() === '') return 'blank';
  if (isJsonLines(text)) return OUR_KIND.test(text) && OUR_LAYOUT.test(text) ? 'document' : 'foreign';
  if (OUR_KIND.test(text) && !/^\s*\[/.test(text)) return 'document';
  return OUR_LAYOUT.test(text) || /^\s*\{\s*"kind"/.test(text) || !ANY_KEY.test(text) ? 'unclear' : 'foreign';
}

const CONTENT_KEYS = ['values', 'setup', 'expect', 'boxes', 'meshes', 'floor', 'parent'];
const FIELD_KEYS = new Set(ASSET_KINDS.flatMap(({ fields }) => Object.keys(fields)));

/** The key `kind` may have been lost or mistyped. A game's own row, such as `{"Kind":"Grenade","Damage":5}`, is foreign. */
function ownerOfKindless(json: JsonObject): Owner {
  const folded = Object.fromEntries(Object.entries(json).map(([key, value]) => [key.trim().toLowerCase(), value]));
  const { kind, format, values, type, assets } = folded;
  const hasKind = typeof kind === 'string' && DOCUMENT_KINDS.includes(kind.toLowerCase());
  const hasFormat = FORMATS.some((known) => known === format);
  const hasContent = CONTENT_KEYS.some((key) => key in folded);
  if ([hasKind, hasFormat, hasContent].filter(Boolean).length > 1) return 'document';
  if (isObject(assets) && SCENARIO_TYPES.some(({ id }) => id === type)) return 'document';
  const hasFields = isObject(values) && Object.keys(values).some((key) => FIELD_KEYS.has(key));
  return hasFields || (hasKind && Object.keys(json).length === 1) ? 'unclear' : 'foreign';
}

/** Why JSON that is laid out as a document cannot be read as one. */
export function describeMissingKind({ text }: SourceFile): string {
  const [, written] = /"(\s*kind\s*)"\s*:/i.exec(text) ?? [];
  return written && written !== 'kind'
    ? `The key “${written}” must be written “kind”.`
    : `The file is laid out as a document, but has no “kind”. Give it one of ${DOCUMENT_KINDS.join(', ')}.`;
}

export const startsAsUsual = ({ text }: SourceFile): boolean => USUAL_START.test(text);

export function ownerOf(folder: string, { path, text, unreadable }: SourceFile): Owner {
  if (unreadable) {
    const sample = readSample(join(folder, path));
    return sample === null ? 'unclear' : ownerOfUnparsed(sample);
  }
  if (USUAL_START.test(text) && !isJsonLines(text)) return 'document';
  const owner = ownerOfUnparsed(text);
  // Without these words, plain or escaped, parsing could find no sign of a document. Most foreign JSON ends here.
  if (owner === 'foreign' && !/kind|\\u006[b9e4]|"(assets|boxes|meshes)"/i.test(text)) return owner;
  const parsed = parseJson(text);
  if (!parsed.ok) return owner;
  const json = parsed.value.value;
  if (!isObject(json)) return 'foreign';
  if (json.kind === undefined) return ownerOfKindless(json);
  return DOCUMENT_KINDS.some((kind) => kind === json.kind) || LAYOUT_KEYS.some((key) => key in json)
    ? 'document'
    : 'unclear';
}
