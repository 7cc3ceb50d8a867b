import { findMergeMarkers } from '../../document/parse-json';
import type { Settings } from '../../document/settings';
import { ASSET_KINDS } from '../../kinds/catalog';
import { fail, type Result, succeed } from '../../result';
import { matcherOf } from './mapping';
import { readCsv } from './read-csv';
import { readJson } from './read-json';
import type { Sheet } from './sheet';

/** The rows in a file, by what it holds and not by its extension. Only a pull has a sheet for each of several kinds. */
export function readSheets(
  text: string,
  fileName: string,
  settings: Settings,
  mapped: readonly string[] = [],
): Result<Sheet[]> {
  if (text.trim() === '') return fail('The file is empty.');
  const markers = findMergeMarkers(text);
  if (markers) return fail(markers);

  const read =
    /\.jsonc?$/i.test(fileName) || /^\s*(\{\s*["/]|\[\s*[{/])/.test(text)
      ? readJson(text, fileName.replace(/\.[^.]*$/, ''))
      : readTable(text, settings, mapped);
  return read.ok && read.value.every(({ rows }) => rows.length === 0) ? fail('The file has no rows to import.') : read;
}

function readTable(text: string, settings: Settings, mapped: readonly string[]): Result<Sheet[]> {
  const matchers = ASSET_KINDS.map((kind) => matcherOf(kind, settings));
  const given = mapped.map((column) => column.toLowerCase());
  const sheet = readCsv(
    text,
    (heading) => given.includes(heading.toLowerCase()) || matchers.some((match) => match(heading)),
  );
  return sheet.ok ? succeed([sheet.value]) : sheet;
}
