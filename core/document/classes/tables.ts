import { z } from 'zod';
import { formatPath, isObject, type Json, type JsonObject, type JsonPath } from '../../base/json';
import { memoize } from '../../base/memoize';
import { error, type Finding } from '../../fields/finding';

// What a class and its assets record of the tables that they came from, so that those go back as they came. None of it
// changes a value.

export const TABLES_KEY = 'tables';
export const ROW_KEY = 'row';
export const IMPORTED_KEY = 'imported';

/** Among a table's columns, it stands for the one that names the rows. */
export const KEY_COLUMN = '---';

const texts = z.record(z.string(), z.string());
const space = z.string().regex(/^[ \t\r\n]*$/);

const table = z.object({
  format: z.enum(['csv', 'json']),
  newline: z.enum(['\n', '\r\n']).optional(),
  /** What the file ends with, after its last row or bracket. */
  end: space.optional(),
  /** In a CSV, the cells that have quotes although they need none. */
  quotes: z.enum(['values', 'all']).optional(),
  /** In a CSV, whether it starts with a byte order mark. */
  hasMark: z.boolean().optional(),
  /** In JSON: one level, and what parts a column's colon from a struct. */
  indent: space.optional(),
  beforeBrace: space.optional(),
  /** By column, its heading, where that is not its name. */
  headings: texts.optional(),
  /** Its columns in order, each with a cell that shows how the others are written. */
  columns: texts,
  /** The names of its rows, in order. */
  rows: z.array(z.string()).readonly(),
});

const row = z.object({
  table: z.string(),
  name: z.string(),
  /** By column, a cell as it came, where that is not how its column is written. */
  cells: texts.optional(),
  /** In JSON, its columns, where they came in another order than the table's. */
  order: z.array(z.string()).readonly().optional(),
});

export type TableRecord = Readonly<z.output<typeof table>>;
export type RowRecord = Readonly<z.output<typeof row>>;

const SCHEMAS = { [TABLES_KEY]: z.record(z.string(), table), [ROW_KEY]: row };

export const recordFindings = (json: JsonObject, key: keyof typeof SCHEMAS): Finding[] =>
  shapeFindings(json, key, SCHEMAS[key]);

/** What is wrong with a file's record, if it has one. */
export function shapeFindings(json: JsonObject, key: string, schema: z.ZodType): Finding[] {
  const [issue] = (json[key] !== undefined && schema.safeParse(json[key]).error?.issues) || [];
  if (!issue) return [];
  const path = [key, ...(issue.path as JsonPath)];
  return [error(path, `${formatPath(path)} cannot be read: ${issue.message}. Restore it, or delete “${key}”.`)];
}

/** The file's own objects, which keep the order of keys such as `10`. */
const recordIn = (json: JsonObject, key: keyof typeof SCHEMAS): Json | undefined =>
  recordFindings(json, key).length === 0 ? json[key] : undefined;

/** By name, from a class's file. */
export const tablesOf = memoize(
  (json: JsonObject): ReadonlyMap<string, TableRecord> =>
    new Map(Object.entries((recordIn(json, TABLES_KEY) ?? {}) as Record<string, TableRecord>)),
);

/** From an asset's own file: its values as the last import read them, by which the next tells what has been tuned. */
export const importedOf = ({ [IMPORTED_KEY]: values }: JsonObject): JsonObject | undefined =>
  isObject(values) ? values : undefined;

/** From an asset's own file. An asset that was made here has none. */
export const rowOf = memoize((json: JsonObject) => recordIn(json, ROW_KEY) as RowRecord | undefined);
