import { isObject, type Json, type JsonObject, type JsonPath, quote, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { parseJson } from '../../base/parse-json';
import { error, firstFindings, warning } from '../../fields/finding';
import { readFields } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import { type Catalog, documentKinds, kindNamed } from '../../kinds/catalog';
import { type Level, levelFields } from '../../level/level';
import {
  type BrokenDocument,
  COMMON_KEYS,
  type Document,
  FORMAT,
  FORMATS,
  type LevelDocument,
  type ParsedFile,
} from '../document';
import { nameOf, type SourceFile } from '../workspace';
import { readAsset } from './read-asset';
import { readScenario } from './read-scenario';
import { losesTarget } from './read-targets';

const brokenFile = (file: SourceFile, path: JsonPath, message: string): BrokenDocument => ({
  role: 'broken',
  name: nameOf(file.path),
  file,
  findings: [error(path, message)],
});

/** All that can be told of a file without knowing any kind. It is null for JSON that is not ours. */
const readSource = memoize((file: SourceFile): ParsedFile | BrokenDocument | null => {
  if (file.unreadable) return brokenFile(file, [], file.unreadable);
  const parsed = parseJson(file.text);
  if (!parsed.ok) return brokenFile(file, [], parsed.error);
  const { value: json, repeatedKeys } = parsed.value;
  if (!isObject(json) || json.kind === undefined) return null;

  const { format = FORMAT } = json;
  if (typeof format === 'number' && format > FORMAT) {
    return brokenFile(
      file,
      ['format'],
      `A newer Arcbench wrote this file in format ${format}; this one reads up to format ${FORMAT}. Update Arcbench.`,
    );
  }
  if (!FORMATS.some((known) => known === format))
    return brokenFile(file, ['format'], `The format must be a whole number from 1 to ${FORMAT}, not ${quote(format)}.`);

  const findings = repeatedKeys.map((path) =>
    json.kind === 'scenario' && losesTarget(path)
      ? error(path, `“${path.at(-1)}” is in the file more than once, so not every target can be checked. Keep one.`)
      : warning(path, `“${path.at(-1)}” is in the file more than once, and only the last counts. Remove the others.`),
  );
  return { name: nameOf(file.path), file, json, findings: firstFindings(findings) };
});

/** A broken one counts. */
export const holdsDocument = (file: SourceFile): boolean => readSource(file) !== null;

/** Undefined unless the file can be parsed, and has a `kind` and a format that this release reads. */
export function documentJson(file: SourceFile): JsonObject | undefined {
  const source = readSource(file);
  return source && 'json' in source ? source.json : undefined;
}

const readerOf = memoize((catalog: Catalog) =>
  memoize((file: SourceFile): Document | null => {
    const source = readSource(file);
    if (!source || 'role' in source) return source;
    const { json } = source;
    const notKnown = (key: string, known: readonly string[]) =>
      brokenFile(file, [key], notOneOf(key, json[key], known));
    if (json.kind === 'level') return readLevel(source);
    if (json.kind === 'scenario') {
      const types = catalog.scenarioTypes.map(({ id }) => id);
      const type = catalog.scenarioTypes.find(({ id }) => id === json.type);
      return type ? readScenario(source, type) : notKnown('type', types);
    }
    const kind = kindNamed(catalog, json.kind);
    return kind ? readAsset(source, kind) : notKnown('kind', documentKinds(catalog));
  }),
);

/** The document in a file, or null for JSON that is not ours. */
export const readDocument = (file: SourceFile, catalog: Catalog): Document | null => readerOf(catalog)(file);

export function isNewer({ text }: SourceFile): boolean {
  const parsed = parseJson(text);
  const format = parsed.ok ? valueAt(parsed.value.value, ['format']) : undefined;
  return typeof format === 'number' && format > FORMAT;
}

function notOneOf(key: string, found: Json | undefined, known: readonly string[]): string {
  const instead = found === undefined ? 'but it is missing' : `not ${quote(found)}`;
  return `The ${key} must be one of ${known.join(', ')}, ${instead}.${typeof found === 'string' ? didYouMean(found, known) : ''}`;
}

function readLevel(source: ParsedFile): LevelDocument {
  const { value, findings } = readFields(levelFields, source.json, COMMON_KEYS);
  return {
    ...source,
    role: 'level',
    fields: levelFields,
    root: [],
    values: value as Level & JsonObject,
    findings: [...source.findings, ...findings],
  };
}
