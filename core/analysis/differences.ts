import { formatPath, isList, type Json, own, quote, sameData, startsWithPath } from '../base/json';
import {
  type AssetDocument,
  type Document,
  EXTRA_KEY,
  isOwn,
  isSet,
  kindOf,
  LINKS_KEY,
  NOTES_KEY,
  PARENT_KEY,
  type ReadableDocument,
  storedAt,
} from '../document/document';
import { sourcesOf } from '../document/read/inherit';
import type { Field } from '../fields/field';
import { isError } from '../fields/finding';
import { listSome } from '../fields/format';
import { isNested } from '../fields/types/nested';
import { formatBriefly, formatValue } from '../fields/values';
import { classChanges } from './class-differences';
import { fieldRows, NONE, namesSame, type ReviewRow, textRow } from './field-rows';
import { BY_CONTENT, type Pairing } from './pairing';

// What changed between two versions, in a designer's words.

export interface Difference {
  /** A field's key, or a metric's name. */
  readonly key: string;
  /** Null is not set, or did not occur. */
  readonly before: Json;
  readonly after: Json;
  readonly says: string;
  /** The ancestor whose edit reached this variant. */
  readonly inheritedFrom?: string;
}

/** A bad value is given as it is written, and not as the default that stands in for it. Null is not set. */
function valueIn(document: ReadableDocument, key: string): { readonly value: Json; readonly isBad: boolean } {
  const path = [...document.root, key];
  const isBad = document.findings.some(
    (finding) => isError(finding) && !finding.previewOnly && startsWithPath(finding.path, path),
  );
  const stored = storedAt(document, path);
  return { value: (isBad || stored === undefined ? stored : document.values[key]) ?? null, isBad };
}

export function textOf(document: ReadableDocument, key: string): string {
  const [field, { value, isBad }] = [own(document.fields, key), valueIn(document, key)];
  if (!field) return NONE;
  if (!isBad) return formatBriefly(field, value ?? field.default);
  return `${field.type === 'list' && isList(value) ? formatBriefly(field, value) : quote(value)} (invalid)`;
}

/** A scenario that does not set a rule has the project's value, and not the field's own default. */
function comparedField(before: ReadableDocument, after: ReadableDocument, key: string): Field | undefined {
  const field = own(after.fields, key);
  return field?.rule ? ({ ...field, default: (isSet(before, key) ? after : before).values[key] } as Field) : field;
}

export function rowsOfField(before: ReadableDocument, after: ReadableDocument, key: string, pairing: Pairing) {
  const field = comparedField(before, after, key);
  const label = (field ?? own(before.fields, key))?.label;
  if (label === undefined) return [];
  // The class has gained or lost the property.
  if (!field || !own(before.fields, key)) return textRow(label, textOf(before, key), textOf(after, key));
  const [was, now] = [valueIn(before, key), valueIn(after, key)];
  const places = field.type === 'list' ? pairing.pairItems(before, after, key) : undefined;
  const [from = null, to = null] = [before, after].map((side) => (isSet(side, key) ? side.values[key] : null));
  const rows = fieldRows(field.label, field, from, to, pairing.renames, places);
  if (!was.isBad && !now.isBad) return rows;
  const row: ReviewRow = { label: field.label, before: textOf(before, key), after: textOf(after, key) };
  return field.type === 'list' ? [row, ...rows] : [row];
}

export const describeRow = ({ label, before, after }: ReviewRow): string =>
  before === NONE && ['Added', 'Removed', 'Reordered'].includes(after)
    ? `${label} ${after.toLowerCase()}`
    : `${label} ${before} to ${after}`;

function describeField(field: Field, before: Json, after: Json, rows: readonly ReviewRow[]): string {
  const isInParts = field.type === 'list' || field.type === 'json' || isNested(field);
  if (rows.length > 0 && (isInParts || rows.some((row) => [row.before, row.after].includes(NONE))))
    return listSome(rows.map(describeRow));
  if (field.type === 'list' || field.type === 'track') {
    const [was, now] = [before, after].map((value) => (isList(value) ? value.length : 0));
    return was === now ? `${field.label} changed` : `${field.label} ${was} to ${now}`;
  }
  const [was, now] = [before, after].map((value) =>
    value === null ? `${formatValue(field, field.default)} (not set)` : formatValue(field, value),
  );
  return `${field.label} ${was} to ${now}`;
}

/** The ancestor that a variant has a value from, on either side, where its own file has no part in it. */
function ancestorBehind(before: ReadableDocument, after: ReadableDocument, key: string): string | undefined {
  if (isOwn(before, key) || isOwn(after, key)) return undefined;
  const variant = isSet(after, key) ? after : before;
  return variant.role === 'asset' && variant.base ? sourcesOf(variant.base, key).at(-1)?.document.name : undefined;
}

function changedFields(before: ReadableDocument, after: ReadableDocument, pairing: Pairing): Difference[] {
  const lost = Object.entries(before.fields === after.fields ? {} : before.fields).filter(
    ([key]) => !own(after.fields, key),
  );
  return [...Object.entries(after.fields), ...lost].flatMap(([key, field]) => {
    const [was = null, now = null] = [before, after].map((side) =>
      own(side.fields, key) ? valueIn(side, key).value : null,
    );
    if (sameData(was, now)) return [];
    const says = describeField(
      comparedField(before, after, key) ?? field,
      was,
      now,
      rowsOfField(before, after, key, pairing),
    );
    const inheritedFrom = ancestorBehind(before, after, key);
    return {
      key,
      before: was,
      after: now,
      ...(inheritedFrom ? { says: `${says}, from ${inheritedFrom}`, inheritedFrom } : { says }),
    };
  });
}

/** What an asset that is on one side only sets there. */
function valuesAlone(asset: AssetDocument, isNew: boolean): Difference[] {
  const valued = (key: string, value: Json, says: string): Difference => ({
    key,
    before: isNew ? null : value,
    after: isNew ? value : null,
    says,
  });
  return [
    ...(asset.parent === null ? [] : [valued(PARENT_KEY, asset.parent, `Variant of ${asset.parent}`)]),
    ...Object.entries(asset.fields).flatMap(([key, { label }]) =>
      isOwn(asset, key) ? valued(key, valueIn(asset, key).value, `${label} ${textOf(asset, key)}`) : [],
    ),
  ];
}

const OTHER_KEYS = {
  assets: 'Its assets changed',
  level: 'Its level changed',
  expect: 'Its targets changed',
  [LINKS_KEY]: 'Its paths in Unreal changed',
  [PARENT_KEY]: 'Its parent changed',
  [NOTES_KEY]: 'Its notes changed',
  [EXTRA_KEY]: 'Its own columns changed',
};

/** A document that is new or gone is absent on one side. The first difference then says so, under an empty key. */
export function changedValues(
  before: Document | undefined,
  after: Document | undefined,
  pairing = BY_CONTENT,
): Difference[] {
  const whole = (says: string): Difference[] => [
    { key: '', before: before ? kindOf(before) : null, after: after ? kindOf(after) : null, says },
  ];
  if (!before || !after) {
    const alone = before ?? after;
    return [
      ...whole(after ? 'is new' : 'is gone'),
      ...(alone?.role === 'asset' ? valuesAlone(alone, alone === after) : []),
    ];
  }
  if (before.file.text === after.file.text && (after.role !== 'asset' || after.parent === null)) return [];
  if (after.role === 'broken') return whole('cannot be read');
  if (before.role === 'broken') return whole('can be read again');
  const isOfOneClass =
    after.role === 'asset' && before.role === 'asset' && namesSame(before.kind.id, after.kind.id, pairing.renames);
  if (before.fields !== after.fields && !isOfOneClass) return whole('is now of another kind');
  return [
    ...(before.role === 'class' && after.role === 'class' ? classChanges(before, after) : []).map((change) => ({
      key: formatPath(change.path),
      before: change.values[0],
      after: change.values[1],
      says: describeRow(change),
    })),
    ...changedFields(before, after, pairing),
    ...Object.entries(OTHER_KEYS).flatMap(([key, says]) =>
      sameData(before.json[key], after.json[key])
        ? []
        : { key, before: before.json[key] ?? null, after: after.json[key] ?? null, says },
    ),
  ];
}
