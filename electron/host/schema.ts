import { isList, isObject, valueAt } from '#core/base/json';
import { parseJson } from '#core/base/parse-json';
import { newFile } from '#core/document/edit/documents';
import { setInText } from '#core/document/edit/text';
import { documentSchema } from '#core/document/read/json-schema';
import type { Catalog } from '#core/kinds/catalog';
import { confine } from './confine';
import { encode } from './encoding';
import { readSourceFile } from './read-files';
import { writeFiles } from './write-files';

const SCHEMA = '.vscode/arcbench.schema.json';
const SETTINGS = '.vscode/settings.json';
const ENTRY = { fileMatch: ['*.json'], url: `./${SCHEMA}` };

/** Writes the schema, and adds one entry to VS Code's settings for the folder. It returns the paths of both. */
export async function writeSchema(project: string, catalog: Catalog): Promise<string[]> {
  await confine(project, SETTINGS);
  const settings = readSourceFile(project, SETTINGS) ?? newFile(SETTINGS, { 'json.schemas': [] });
  const parsed = parseJson(settings.text);
  if (!parsed.ok || !isObject(parsed.value.value)) {
    throw new Error(
      `${SETTINGS} is left alone. ${settings.unreadable ?? (parsed.ok ? 'It is not an object.' : parsed.error)}`,
    );
  }
  const listed = parsed.value.value['json.schemas'];
  const schemas = isList(listed) ? listed : [];
  const files = [newFile(SCHEMA, documentSchema(catalog))];
  if (!schemas.some((entry) => valueAt(entry, ['url']) === ENTRY.url)) {
    files.push({ ...settings, text: setInText(settings.text, ['json.schemas', schemas.length], ENTRY) });
  }

  const writes = [];
  for (const { path, text, encoding } of files) {
    writes.push({ location: await confine(project, path), bytes: encode(text, encoding) });
  }
  await writeFiles(writes);
  return [SCHEMA, SETTINGS];
}
