import { isObject, type Json, type JsonObject, type JsonPath, quote, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { error, firstFindings, warning } from '../../fields/finding';
import { readFields } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import { ASSET_KINDS } from '../../kinds/catalog';
import { type Level, levelFields } from '../../level/level';
import { SCENARIO_TYPES } from '../../play/catalog';
import {
  type AssetDocument,
  type BrokenDocument,
  type Document,
  FITTED_KEY,
  FORMAT,
  FORMATS,
  KEPT_KEY,
  type LevelDocument,
} from '../document';
import { nameOf, type SourceFile } from '../workspace';
import { parseJson } from './parse-json';
import { readAsset } from './read-asset';
import { readScenario } from './read-scenario';
import { losesTarget } from './read-targets';

/** Every `kind` that a file can have. */
export const DOCUMENT_KINDS: readonly string[] = [...ASSET_KINDS.map(({ id }) => id), 'level', 'scenario'];

const COMMON_KEYS = ['$schema', 'format', 'kind', FITTED_KEY, KEPT_KEY];

/** The document in a file, or null for JSON that is not ours. */
export const readDocument = memoize((file: SourceFile): Document | null => {
  const name = nameOf(file.path);
  const broken = (path: JsonPath, message: string): BrokenDocument => ({
    role: 'broken',
    name,
    file,
    findings: [error(path, message)],
  });

  if (file.unreadable) return broken([], file.unreadable);
  const parsed = parseJson(file.text);
  if (!parsed.ok) return broken([], parsed.error);
  const { value: json, repeatedKeys } = parsed.value;
  if (!isObject(json) || json.kind === undefined) return null;

  const { format = FORMAT } = json;
  if (typeof format === 'number' && format > FORMAT) {
    return broken(
      ['format'],
      `A newer Arcbench wrote this file in format ${format}; this one reads up to format ${FORMAT}. Update Arcbench.`,
    );
  }
  if (!FORMATS.some((known) => known === format))
    return broken(['format'], `The format must be a whole number from 1 to ${FORMAT}, not ${quote(format)}.`);

  const findings = repeatedKeys.map((path) =>
    json.kind === 'scenario' && losesTarget(path)
      ? error(path, `“${path.at(-1)}” is in the file more than once, so not every target can be checked. Keep one.`)
      : warning(path, `“${path.at(-1)}” is in the file more than once, and only the last counts. Remove the others.`),
  );
  const source = { name, file, json, findings: firstFindings(findings) };
  if (json.kind === 'level') return readLevel(source);
  if (json.kind === 'scenario') {
    const type = SCENARIO_TYPES.find(({ id }) => id === json.type);
    const types = SCENARIO_TYPES.map(({ id }) => id);
    return type ? readScenario(source, type, COMMON_KEYS) : broken(['type'], notOneOf('type', json.type, types));
  }
  const kind = ASSET_KINDS.find(({ id }) => id === json.kind);
  return kind ? readAsset(source, kind, COMMON_KEYS) : broken(['kind'], notOneOf('kind', json.kind, DOCUMENT_KINDS));
});

export function isNewer({ text }: SourceFile): boolean {
  const parsed = parseJson(text);
  const format = parsed.ok ? valueAt(parsed.value.value, ['format']) : undefined;
  return typeof format === 'number' && format > FORMAT;
}

type Source = Pick<AssetDocument, 'name' | 'file' | 'json' | 'findings'>;

function notOneOf(key: string, found: Json | undefined, known: readonly string[]): string {
  const instead = found === undefined ? 'but it is missing' : `not ${quote(found)}`;
  return `The ${key} must be one of ${known.join(', ')}, ${instead}.${typeof found === 'string' ? didYouMean(found, known) : ''}`;
}

function readLevel(source: Source): LevelDocument {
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
