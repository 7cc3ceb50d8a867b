import { join } from 'node:path';
import { parseJson } from '#core/document/parse-json';
import { DOCUMENT_KINDS } from '#core/document/read-document';
import type { SourceFile } from '#core/document/workspace';
import { isObject } from '#core/json';
import { readSample } from './read-files';

/**
 * Whose a JSON file is, by its own text.
 * - `document`: it has one of our kinds, or another `kind` in a document's layout, or cannot be parsed and has the marks of a document.
 * - `foreign`: it is another program's, whether or not it can be parsed.
 * - `blank` and `unclear`: nothing in it tells. A preset that was emptied, cut off early or given a wrong kind looks so.
 */
export type Owner = 'document' | 'foreign' | 'blank' | 'unclear';

const KINDS = DOCUMENT_KINDS.join('|');

const KIND_FOLDER = new RegExp(`(^|/)((${KINDS})s?|enemies)/$`);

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

/** Of JSON with no `kind`: whether it is otherwise laid out as a document. An export of the same name is not. */
export const lacksOnlyKind = ({ text }: SourceFile): boolean => OUR_LAYOUT.test(text);

export function ownerOf(folder: string, { path, text, unreadable }: SourceFile): Owner {
  if (unreadable) {
    const sample = readSample(join(folder, path));
    return sample === null ? 'unclear' : ownerOfUnparsed(sample);
  }
  if (USUAL_START.test(text) && !isJsonLines(text)) return 'document';
  const owner = ownerOfUnparsed(text);
  // Without the word, plain or escaped, parsing could find no `kind`. Most foreign JSON ends here.
  if (owner === 'foreign' && !/kind|\\u006[b9e4]/i.test(text)) return owner;
  const parsed = parseJson(text);
  if (!parsed.ok) return owner;
  const json = parsed.value.value;
  if (!isObject(json) || json.kind === undefined) return 'foreign';
  return DOCUMENT_KINDS.some((kind) => kind === json.kind) || LAYOUT_KEYS.some((key) => key in json)
    ? 'document'
    : 'unclear';
}
