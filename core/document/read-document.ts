import { NONE } from '../fields/field';
import { error, type Finding, firstFindings, isError, under, warning } from '../fields/finding';
import { type Reading, readFields, unknownKeys } from '../fields/read';
import { didYouMean } from '../fields/suggest';
import { isObject, type Json, type JsonObject, type JsonPath, own, quote, valueAt } from '../json';
import { ASSET_KINDS, SCENARIO_TYPES } from '../kinds/catalog';
import type { AssetKind } from '../kinds/kind';
import { type Level, levelFields } from '../level/level';
import { memoize } from '../memoize';
import {
  type AssetDocument,
  type BrokenDocument,
  type Document,
  FITTED_KEY,
  FORMAT,
  type LevelDocument,
  LINKS_KEY,
} from './document';
import { parseJson } from './parse-json';
import { readScenario } from './read-scenario';
import { nameOf, type SourceFile } from './workspace';

const COMMON_KEYS = ['$schema', 'format', 'kind', FITTED_KEY];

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
  const source = { name, file, json, findings: firstFindings(findings) };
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

function readAsset(source: Source, kind: AssetKind): AssetDocument {
  const root = ['values'];
  const { value: values, findings } = readFields(kind.fields, source.json.values);
  const links = readLinks(kind, source.json[LINKS_KEY]);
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
    links: links.value,
    findings: [
      ...source.findings,
      ...under(root, [...findings, ...advice, ...partialPaths(kind, source.json.values, values)]),
      ...under([LINKS_KEY], links.findings),
      ...unknownKeys(source.json, [...COMMON_KEYS, 'values', LINKS_KEY]),
    ],
  };
}

/** Only the editor script needs the links, so a fault in them stops nothing else. */
function readLinks(kind: AssetKind, stored: Json | undefined): Reading {
  const { value, findings } = readFields(kind.links ?? {}, stored);
  const partial = Object.values(stored === undefined ? {} : kind.fields)
    .flatMap(({ unreal }) => unreal?.object ?? [])
    .filter((key, index, all) => value[key] && !isFullPath(String(value[key])) && all.indexOf(key) === index)
    .map((key) => warning([key], notFullPath(kind.links?.[key]?.label)));
  return {
    value,
    findings: [...findings.map((finding): Finding => ({ ...finding, severity: 'warning' })), ...partial],
  };
}

export const isFullPath = (path: string): boolean => path.startsWith('/') || path.includes("'/");

const notFullPath = (label: string | undefined): string =>
  `${label} is not a full object path. In Unreal, use Copy Reference on the asset, and paste it here.`;

/** Only a full path is sure to be found when the game loads the export. */
function partialPaths(kind: AssetKind, stored: Json | undefined, values: JsonObject): Finding[] {
  return Object.keys(isObject(stored) ? stored : {}).flatMap((key) => {
    const [field, value] = [own(kind.fields, key), values[key]];
    if (
      field?.type !== 'reference' ||
      field.byName ||
      typeof valueAt(stored, [key]) !== 'string' ||
      typeof value !== 'string'
    )
      return [];
    return value === NONE || isFullPath(value) ? [] : [warning([key], notFullPath(field.label))];
  });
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
