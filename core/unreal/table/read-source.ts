import { groupBy } from '../../base/group-by';
import { findMergeMarkers } from '../../base/parse-json';
import { fail, messageOf, type Result } from '../../base/result';
import { listSome } from '../../fields/format';
import type { Tab } from '../../sheets/sheet';
import { isJson, tableNameOf } from '../import/read-sheets';
import { readCsvSource } from './csv-source';
import { readJsonSource } from './json-source';
import type { SourceChoices, SourceTable } from './source';

function faultInRows({ rows }: SourceTable): string | undefined {
  if (rows.length === 0) return 'The file has no rows to import.';
  const nameless = rows.find(({ name }) => name.trim() === '');
  if (nameless) return `${nameless.where} has no name. Give it one in the column that names the rows, or remove it.`;
  const namesakes = [...groupBy(rows, ({ name }) => name).values()].find(({ length }) => length > 1);
  const places = listSome(namesakes?.map(({ where }) => where) ?? []);
  return (
    namesakes &&
    `${places} are all named “${namesakes[0]?.name}”, and a table has one row of a name. Rename or remove the others.`
  );
}

/** A file as a table, whether or not its rows' names will do. */
export function readSource(tab: Tab, choices: SourceChoices = {}): Result<SourceTable> {
  if ('text' in tab && tab.readings)
    return fail('Its text may be garbled, as the file does not show its encoding. Choose the encoding.');
  const markers = 'text' in tab && findMergeMarkers(tab.text);
  if (markers) return fail(markers);
  const name = tableNameOf(tab);
  try {
    return isJson(tab) ? readJsonSource(tab.text, name, choices) : readCsvSource(tab, name, choices);
  } catch (problem) {
    return fail(messageOf(problem));
  }
}

/** A file as the table of a class. It is read whole or not at all, since its export would lack whatever stayed out. */
export function readSourceTable(tab: Tab, choices?: SourceChoices): Result<SourceTable> {
  const read = readSource(tab, choices);
  const fault = read.ok && faultInRows(read.value);
  return fault ? fail(fault) : read;
}
