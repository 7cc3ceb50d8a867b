import { isObject, type Json, type JsonObject, own, quote, valueAt } from '../../base/json';
import { NONE } from '../../fields/field';
import { error, type Finding, isError, under, warning } from '../../fields/finding';
import { readNested } from '../../fields/members';
import { type ReadResult, readFields, unknownKeys } from '../../fields/read';
import type { AssetKind } from '../../kinds/kind';
import { assetPullFindings, PULLED_KEY } from '../classes/pulled';
import { IMPORTED_KEY, ROW_KEY, recordFindings } from '../classes/tables';
import {
  type AssetDocument,
  CLASS_KEY,
  COMMON_KEYS,
  EXTRA_KEY,
  FORMAT,
  hasVariants,
  LINKS_KEY,
  NOTES_KEY,
  PARENT_KEY,
  type ParsedFile,
} from '../document';

const ROOT = ['values'];
const ASSET_KEYS = [...ROOT, LINKS_KEY, PARENT_KEY, NOTES_KEY, EXTRA_KEY];

/** An asset as its own file has it, before anything is inherited. */
export function readAsset(source: ParsedFile, kind: AssetKind): AssetDocument {
  const { json } = source;
  const { value: values, findings } = kind.class
    ? readNested(kind.class.properties, kind.fields, json.values)
    : readFields(kind.fields, json.values);
  const links = readLinks(kind, json[LINKS_KEY]);
  const parent = readParent(json);
  const [notes = '', extra = {}] = [json[NOTES_KEY], json[EXTRA_KEY]];
  const all = [
    ...source.findings,
    ...classFault(kind),
    ...(kind.class ? [...recordFindings(json, ROW_KEY), ...assetPullFindings(json)] : []),
    ...under(ROOT, findings),
    ...under([PARENT_KEY], parent.findings),
    ...(typeof notes === 'string' ? [] : [warning([NOTES_KEY], `Notes must be text, not ${quote(notes)}.`)]),
    ...(isObject(extra) ? [] : [warning([EXTRA_KEY], `Your own columns must be in { }, not ${quote(extra)}.`)]),
  ];
  return {
    ...source,
    role: 'asset',
    kind,
    fields: kind.fields,
    root: ROOT,
    values,
    links: links.value,
    parent: parent.value,
    base: null,
    flat: json,
    notes: typeof notes === 'string' ? notes : '',
    extra: isObject(extra) ? extra : {},
    findings: [
      ...all,
      // A variant's values are not all known yet.
      ...(parent.value === null ? adviceOn(kind, values, all) : []),
      ...under(ROOT, kind.class ? [] : partialPaths(kind, json.values, values)),
      ...under([LINKS_KEY], links.findings),
      ...unknownKeys(json, [
        ...COMMON_KEYS,
        ...ASSET_KEYS,
        ...(kind.class ? [CLASS_KEY, ROW_KEY, IMPORTED_KEY, PULLED_KEY] : []),
      ]),
    ],
  };
}

function classFault(kind: AssetKind): Finding[] {
  const fault = kind.class?.fault;
  return fault ? [{ ...fault, path: [CLASS_KEY], message: `Its class ${kind.id} has an error. ${fault.message}` }] : [];
}

/** The kind's warnings. A bad value has been replaced by its default, and one about that default would only mislead. */
export const adviceOn = (kind: AssetKind, values: JsonObject, known: readonly Finding[]): Finding[] =>
  under(ROOT, kind.check(values as Parameters<AssetKind['check']>[0])).filter(
    ({ path }) => !known.some((finding) => isError(finding) && finding.path[1] === path[1]),
  );

function readParent(json: JsonObject): ReadResult<string | null> {
  const { [PARENT_KEY]: name = null } = json;
  if (name === null || name === '') return { value: null, findings: [] };
  if (!hasVariants(json)) {
    const message = `A file of format 1 has no parent, so nothing is inherited. To make it a variant, set “format” to ${FORMAT}.`;
    return { value: null, findings: [warning([], message)] };
  }
  return typeof name === 'string'
    ? { value: name.normalize(), findings: [] }
    : { value: null, findings: [error([], `The parent must be the name of an asset, not ${quote(name)}.`)] };
}

/** Only the editor script needs the links, so a fault in them stops nothing else. */
function readLinks(kind: AssetKind, stored: Json | undefined): ReadResult {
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
