import { type JsonObject, orderedObject, quote } from '../../base/json';
import { memoize } from '../../base/memoize';
import { link } from '../../fields/common';
import type { FieldSet, Members } from '../../fields/field';
import { error, type Finding, firstFindings, isError, under, warning } from '../../fields/finding';
import { flatten } from '../../fields/members';
import { type ReadResult, unknownKeys } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import { type Catalog, documentKinds, kindNamed } from '../../kinds/catalog';
import type { AssetKind, ClassPreview } from '../../kinds/kind';
import { type PreviewMapping, sourceValue } from '../../kinds/mapping';
import { type ClassDocument, COMMON_KEYS, NOTES_KEY, type ParsedFile } from '../document';
import { PROPERTIES_KEY, readProperties } from './property';
import { PREVIEW_AS_KEY, PREVIEW_KEY, readPreview } from './read-preview';
import { recordFindings, TABLES_KEY } from './tables';

const CLASS_KEYS = [PREVIEW_AS_KEY, PROPERTIES_KEY, PREVIEW_KEY, TABLES_KEY, NOTES_KEY];

/** The one link of a class's asset. */
export const OBJECT_LINK = 'Object';

const LINKS = {
  [OBJECT_LINK]: link(
    'Object',
    'The data asset, Blueprint or DataTable that holds its values. Paste it from Copy Reference.',
  ),
};

/** Why a class cannot have a name, if it cannot. `builtIn` has no classes. */
export const whyReserved = (builtIn: Catalog, name: string): string | undefined =>
  [...documentKinds(builtIn), 'broken'].includes(name)
    ? `A class cannot be named “${name}”, which is a built-in kind. Rename it.`
    : undefined;

function readPreviewAs(builtIn: Catalog, json: JsonObject, fields: FieldSet): ReadResult<ClassPreview | undefined> {
  const { [PREVIEW_AS_KEY]: id = null, [PREVIEW_KEY]: stored } = json;
  const kind = kindNamed(builtIn, id);
  if (kind) {
    const { value, findings } = readPreview(fields, kind, stored);
    return { value: { kind, mapping: value }, findings: under([PREVIEW_KEY], findings) };
  }
  if (id === null) {
    const unused = warning([PREVIEW_KEY], `Nothing is previewed until “${PREVIEW_AS_KEY}” names a kind.`);
    return { value: undefined, findings: Object.keys(stored ?? {}).length > 0 ? [unused] : [] };
  }
  const known = builtIn.kinds.map((one) => one.id);
  const hint = typeof id === 'string' ? didYouMean(id, known) : '';
  const message = `A class is previewed as one of ${known.join(', ')}, not ${quote(id)}.${hint}`;
  return { value: undefined, findings: [error([PREVIEW_AS_KEY], message)] };
}

/** Each fault is filed under the first property that it comes of. */
const mappingErrors = ({ sources }: PreviewMapping, values: JsonObject): Finding[] =>
  Object.values(sources).flatMap((source) => {
    const value = sourceValue(source, values);
    if (value.ok) return [];
    const key = source.reads.find((read) => values[read] === 0) ?? source.reads[0] ?? '';
    return { ...error([key], `${source.reads.join(', ')} cannot be previewed. ${value.error}`), previewOnly: true };
  });

/** Marks the fields that no mapping reads. */
function withUse(fields: Members, preview: ClassPreview | undefined): Members {
  const read = new Set(Object.values(preview?.mapping.sources ?? {}).flatMap(({ reads }) => reads));
  return orderedObject(
    Object.entries(fields).map(([key, field]) => [key, read.has(key) ? field : { ...field, simulated: false }]),
  );
}

function read(source: ParsedFile, builtIn: Catalog): ClassDocument {
  const { name, json } = source;
  const properties = readProperties(json);
  const fields = flatten(properties.value);
  const { value: preview, findings: previewFindings } = readPreviewAs(builtIn, json, fields);
  const reserved = whyReserved(builtIn, name);
  const findings = [
    ...source.findings,
    ...(reserved ? [error([], reserved)] : []),
    ...firstFindings(properties.findings),
    ...firstFindings(previewFindings).map((finding): Finding => ({ ...finding, previewOnly: true })),
    ...recordFindings(json, TABLES_KEY),
    ...unknownKeys(json, [...COMMON_KEYS, ...CLASS_KEYS]),
  ];
  const kind: AssetKind = {
    id: name,
    label: name,
    plural: name,
    fields: withUse(fields, preview),
    links: LINKS,
    class: { json, properties: properties.value, preview, fault: findings.find(isError) },
    check: (values) => (preview ? mappingErrors(preview.mapping, values as JsonObject) : []),
  };
  return { ...source, role: 'class', declares: kind, fields: NO_FIELDS, root: [], values: {}, findings };
}

const NO_FIELDS: FieldSet = {};

const readerOf = memoize((builtIn: Catalog) => memoize((source: ParsedFile) => read(source, builtIn)));

/** The same object for as long as its file is, so that its assets are not read again. */
export const readClass = (source: ParsedFile, catalog: Catalog): ClassDocument =>
  readerOf(catalog.builtIn ?? catalog)(source);
