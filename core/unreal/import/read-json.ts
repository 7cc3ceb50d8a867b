import { groupBy } from '../../base/group-by';
import { formatPath, isList, isObject, type Json, quote } from '../../base/json';
import { parseJson } from '../../base/parse-json';
import { fail, type Result, succeed } from '../../base/result';
import { FORMAT } from '../../document/document';
import { type JsonRow, rowsIn, sheetOfJson, tablesIn } from '../../sheets/json-rows';
import type { Vocabulary } from '../../sheets/vocabulary';
import type { GameSheet } from './game-sheet';
import { isComponentName, isGroup } from './members';
import { dumpedSheet, isDumped } from './read-dump';

/** A pull, a dump, plain JSON or rows. A file that holds one asset gives it its own `name`. */
export function readJson(text: string, name: string, vocabulary: Vocabulary, nameColumn?: string): Result<GameSheet[]> {
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const { value: json, repeatedKeys } = parsed.value;
  const [repeated] = repeatedKeys;
  if (repeated) return fail(`${formatPath(repeated)} is in the file more than once. Keep only the one that is right.`);
  const tableOf = (rows: Json): GameSheet => sheetOfJson(rowsIn(rows, nameColumn), vocabulary);
  const objectsOf = (rows: readonly JsonRow[], kind?: Json, place?: string, words = vocabulary): GameSheet => ({
    ...sheetOfJson(rows, words, place),
    kind: typeof kind === 'string' ? kind : undefined,
    isOfObjects: true,
  });

  if (isObject(json) && (json.kind !== undefined || isList(json.pulled))) {
    if (typeof json.format === 'number' && json.format > FORMAT) return fail('A newer Arcbench wrote this file.');
    if (isList(json.pulled)) {
      const byKind = [...groupBy(json.pulled.filter(isObject), ({ kind }) => kind)];
      return succeed(
        byKind.map(([kind, assets]) =>
          objectsOf(
            assets.map((one) => [one.name, one.values]),
            kind,
            undefined,
            // Each of a pull's values is one field's, even a map.
            { ...vocabulary, cellsOf: (values) => Object.entries(values).filter(([, value]) => value !== null) },
          ),
        ),
      );
    }
    if (isObject(json.values)) return succeed([objectsOf([[name, json.values]], json.kind, 'The file')]);
  }

  const objects = (isList(json) ? json : [json]).filter(isObject);
  const dumpedRows = objects.flatMap(({ Rows }) => (isObject(Rows) ? rowsIn(Rows) : []));
  if (dumpedRows.length > 0) return succeed([sheetOfJson(dumpedRows, vocabulary)]);
  if (objects.some(({ Type, Properties }) => Type !== undefined && isObject(Properties)))
    return succeed([dumpedSheet(objects.filter(isDumped), name)]);

  if (isList(json)) return succeed([tableOf(json)]);
  if (!isObject(json)) return fail(`Expected an object or a list of rows, not ${quote(json)}.`);
  const wrapped = tablesIn(json, vocabulary);
  if (wrapped.length > 0) return succeed(wrapped.map(tableOf));
  if (Object.values(json).every(isGroup) && !Object.keys(json).some(isComponentName)) return succeed([tableOf(json)]);
  return succeed([objectsOf([[rowsIn([json])[0]?.[0] ?? name, json]], undefined, 'The file')]);
}
