import { NONE } from '../fields/field';
import { error, type Finding, isError, under, warning } from '../fields/finding';
import { readFields, unknownKeys } from '../fields/read';
import { didYouMean } from '../fields/suggest';
import { isList, isObject, type Json, type JsonObject, type JsonPath, quote, valueAt } from '../json';
import { ASSET_KINDS, SCENARIO_TYPES } from '../kinds/catalog';
import type { AssetKind } from '../kinds/kind';
import { type Level, levelFields } from '../level/level';
import { memoize } from '../memoize';
import { type AssetDocument, type BrokenDocument, type Document, FORMAT, type LevelDocument } from './document';
import { parseJson } from './parse-json';
import { readScenario } from './read-scenario';
import { nameOf, type SourceFile } from './workspace';

const COMMON_KEYS = ['$schema', 'format', 'kind'];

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
      `A newer Arcbench wrote this file in format ${format}; this one reads format ${FORMAT}. Update Arcbench.`,
    );
  }
  if (format !== FORMAT) return broken(['format'], `The format must be the number ${FORMAT}, not ${quote(format)}.`);

  const findings = repeatedKeys.map((path) =>
    warning(path, `“${path.at(-1)}” is in the file more than once, and only the last counts. Remove the others.`),
  );
  const source = { name, file, json, findings };
  if (json.kind === 'level') return readLevel(source);
  if (json.kind === 'scenario') {
    const type = SCENARIO_TYPES.find(({ id }) => id === json.type);
    const types = SCENARIO_TYPES.map(({ id }) => id);
    return type ? readScenario(source, type, COMMON_KEYS) : broken(['type'], notOneOf('type', json.type, types));
  }
  const kind = ASSET_KINDS.find(({ id }) => id === json.kind);
  const kinds = [...ASSET_KINDS.map(({ id }) => id), 'level', 'scenario'];
  return kind ? readAsset(source, kind) : broken(['kind'], notOneOf('kind', json.kind, kinds));
});

type Source = Pick<AssetDocument, 'name' | 'file' | 'json' | 'findings'>;

function notOneOf(key: string, found: Json | undefined, known: readonly string[]): string {
  const instead = found === undefined ? 'but it is missing' : `not ${quote(found)}`;
  return `The ${key} must be one of ${known.join(', ')}, ${instead}.${typeof found === 'string' ? didYouMean(found, known) : ''}`;
}

function readAsset(source: Source, kind: AssetKind): AssetDocument {
  const root = ['values'];
  const { value: values, findings } = readFields(kind.fields, source.json.values);
  // A bad value has been replaced by its default, and a warning about that default would only mislead.
  const advice = kind
    .check(values as Parameters<AssetKind['check']>[0])
    .filter(({ path }) => !findings.some((finding) => isError(finding) && finding.path[0] === path[0]));
  return {
    ...source,
    role: 'asset',
    kind,
    fields: kind.fields,
    root,
    values,
    findings: [
      ...source.findings,
      ...under(root, [...findings, ...advice, ...partialPaths(kind, source.json.values, values)]),
      ...unknownKeys(source.json, [...COMMON_KEYS, 'values']),
    ],
  };
}

/** Only a full path is sure to be found when the game loads the export. */
function partialPaths(kind: AssetKind, stored: Json | undefined, values: JsonObject): Finding[] {
  return Object.entries(kind.fields).flatMap(([key, { type, label }]) => {
    const value = values[key];
    if (type !== 'reference' || typeof valueAt(stored, [key]) !== 'string' || typeof value !== 'string') return [];
    if (value === NONE || value.startsWith('/') || value.includes("'/")) return [];
    return [
      warning(
        [key],
        `${label} is not a full object path. In Unreal, use Copy Reference on the asset, and paste it here.`,
      ),
    ];
  });
}

function readLevel(source: Source): LevelDocument {
  const { json } = source;
  const { value, findings } = readFields(levelFields, json, [...COMMON_KEYS, 'meshes']);
  const meshes =
    isList(json.meshes) && json.meshes.length > 0
      ? [warning(['meshes'], 'This release does not load meshes, so only the floor and the boxes are solid.')]
      : [];
  return {
    ...source,
    role: 'level',
    fields: levelFields,
    root: [],
    values: value as Level,
    findings: [...source.findings, ...findings, ...meshes],
  };
}
