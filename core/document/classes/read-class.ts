import { type Json, type JsonObject, orderedObject, quote, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { link } from '../../fields/common';
import type { FieldSet, LeafField, Members, Quantity } from '../../fields/field';
import { error, type Finding, firstFindings, isError, under, warning } from '../../fields/finding';
import { flatten } from '../../fields/members';
import { type ReadResult, unknownKeys } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import { type Catalog, documentKinds, kindNamed } from '../../kinds/catalog';
import type { AssetKind, ClassPreview } from '../../kinds/kind';
import { type PreviewMapping, type Source, sourceValue } from '../../kinds/mapping';
import { clamp, tidy } from '../../math/scalar';
import { type ClassDocument, COMMON_KEYS, NOTES_KEY, type ParsedFile } from '../document';
import { declarationPath, PROPERTIES_KEY, readProperties } from './property';
import { classPullFindings, PULLED_KEY } from './pulled';
import { PREVIEW_AS_KEY, PREVIEW_KEY, readPreview } from './read-preview';
import { recordFindings, TABLES_KEY } from './tables';

const CLASS_KEYS = [PREVIEW_AS_KEY, PROPERTIES_KEY, PREVIEW_KEY, TABLES_KEY, PULLED_KEY, NOTES_KEY];

/** The one link of a class's asset. */
export const OBJECT_LINK = 'Object';

const LINKS = {
  [OBJECT_LINK]: link(
    'Object',
    'The data asset, Blueprint or DataTable that holds its values. Paste it from Copy Reference.',
  ),
};

/** Why a class cannot have a name, if it cannot. */
export const whyReserved = (catalog: Catalog, name: string): string | undefined =>
  [...documentKinds(catalog), 'broken'].includes(name)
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

/** A number whose class gives it no scale takes that of the simulated field which it feeds. */
function scaleFor(field: LeafField, declared: Json | undefined, source: Source): Partial<Quantity> {
  const hasScale = ['slider', 'max'].some((key) => valueAt(declared, [key]) !== undefined);
  if (hasScale || field.type !== 'number' || source.field.type !== 'number' || !('from' in source)) return {};
  const [low = 0, high = 0] = source.field.slider.map((end) => clamp(tidy(end / source.factor), ...field.limit));
  const step =
    field.integer || valueAt(declared, ['step'])
      ? field.step
      : Number((source.field.step / source.factor).toPrecision(1));
  return low < high && field.default <= high ? { slider: [low, high], step } : {};
}

/** Marks the fields that no mapping reads, and gives the others a scale. */
function withUse(json: JsonObject, fields: Members, preview: ClassPreview | undefined): Members {
  const sources = Object.values(preview?.mapping.sources ?? {});
  return orderedObject(
    Object.entries(fields).map(([key, field]) => {
      const source = sources.find(({ reads }) => reads.includes(key));
      const use = source
        ? scaleFor(field, valueAt(json, declarationPath(field.path ?? [])), source)
        : { simulated: false };
      return [key, { ...field, ...use } as LeafField];
    }),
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
    ...recordFindings(json, TABLES_KEY),
    ...classPullFindings(json),
    ...firstFindings(previewFindings).map((finding): Finding => ({ ...finding, previewOnly: true })),
    ...unknownKeys(json, [...COMMON_KEYS, ...CLASS_KEYS]),
  ];
  const kind: AssetKind = {
    id: name,
    label: name,
    plural: name,
    links: LINKS,
    fields: withUse(json, fields, preview),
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
