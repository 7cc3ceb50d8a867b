import { type Json, type JsonObject, quote, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { parseJson } from '../../base/parse-json';
import { readFields } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import { type Catalog, documentKinds, kindNamed } from '../../kinds/catalog';
import type { AssetKind, ScenarioType } from '../../kinds/kind';
import { type Level, levelFields } from '../../level/level';
import { PULLED_KEY } from '../classes/pulled';
import { readClass } from '../classes/read-class';
import {
  CLASS_ASSET_KIND,
  CLASS_KEY,
  CLASS_KIND,
  COMMON_KEYS,
  type Document,
  FORMAT,
  type LevelDocument,
  type ParsedFile,
} from '../document';
import { levelPullFindings } from '../pulled-level';
import type { SourceFile } from '../workspace';
import { readAsset } from './read-asset';
import { readScenario } from './read-scenario';
import { brokenFile, parsedFile, readSource } from './read-source';

/** A broken one counts. */
export const holdsDocument = (file: SourceFile): boolean => readSource(file) !== null;

export const documentJson = (file: SourceFile): JsonObject | undefined => parsedFile(file)?.json;

// A change to a class makes a new catalog. A document of any other kind stays the same object through that.
const assetsOf = memoize((kind: AssetKind) => memoize((source: ParsedFile) => readAsset(source, kind)));
const scenariosOf = memoize((type: ScenarioType) => memoize((source: ParsedFile) => readScenario(source, type)));

function readOfClass(source: ParsedFile, catalog: Catalog): Document {
  const { [CLASS_KEY]: name = null } = source.json;
  const kind = typeof name === 'string' ? kindNamed(catalog, name.normalize()) : undefined;
  if (kind?.class) return assetsOf(kind)(source);
  const classes = catalog.kinds.flatMap((one) => (one.class ? one.id : []));
  const message =
    typeof name === 'string'
      ? `There is no class named “${name}” that can be used. Restore or mend ${name}.json: this asset’s values are kept.${didYouMean(name, classes)}`
      : `An asset must name its class under “${CLASS_KEY}”, not ${quote(name)}.`;
  return brokenFile(source.file, [CLASS_KEY], message);
}

const readerOf = memoize((catalog: Catalog) =>
  memoize((file: SourceFile): Document | null => {
    const source = readSource(file);
    if (!source || 'role' in source) return source;
    const { json } = source;
    const notKnown = (key: string, known: readonly string[]) =>
      brokenFile(file, [key], notOneOf(key, json[key], known));
    if (json.kind === CLASS_KIND) return readClass(source, catalog);
    if (json.kind === CLASS_ASSET_KIND) return readOfClass(source, catalog);
    if (json.kind === 'level') return readLevel(source);
    if (json.kind === 'scenario') {
      const types = catalog.scenarioTypes.map(({ id }) => id);
      const type = catalog.scenarioTypes.find(({ id }) => id === json.type);
      return type ? scenariosOf(type)(source) : notKnown('type', types);
    }
    const kind = kindNamed(catalog, json.kind);
    return kind && !kind.class ? assetsOf(kind)(source) : notKnown('kind', documentKinds(catalog));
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

const readLevel = memoize((source: ParsedFile): LevelDocument => {
  const { value, findings } = readFields(levelFields, source.json, [...COMMON_KEYS, PULLED_KEY]);
  return {
    ...source,
    role: 'level',
    fields: levelFields,
    root: [],
    values: value as Level & JsonObject,
    findings: [...source.findings, ...findings, ...levelPullFindings(source.json)],
  };
});
