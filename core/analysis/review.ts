import { formatPath, isObject, type Json, type JsonPath, own, quote, sameData, valueAt } from '../base/json';
import { folderOf } from '../base/paths';
import { PROPERTIES_KEY } from '../document/classes/property';
import { PREVIEW_AS_KEY, PREVIEW_KEY } from '../document/classes/read-preview';
import { IMPORTED_KEY, ROW_KEY, TABLES_KEY } from '../document/classes/tables';
import {
  type AssetDocument,
  CLASS_KEY,
  type Document,
  EXTRA_KEY,
  isOwn,
  LINKS_KEY,
  NOTES_KEY,
  PARENT_KEY,
  type ReadableDocument,
  type ScenarioDocument,
  type Target,
} from '../document/document';
import { extraColumnsOf, extraText } from '../document/extra';
import { TARGETS_KEY } from '../document/read/read-targets';
import { isError } from '../fields/finding';
import { formatValue } from '../fields/values';
import { type Metric, metricsOf } from '../kinds/kind';
import { classChanges } from './class-differences';
import { changedValues, type Difference, rowsOfField, textOf } from './differences';
import { NONE, namesSame, type ReviewRow, textRow } from './field-rows';
import { BY_CONTENT, haveSameBounds, type Pairing, pairTargets } from './pairing';
import { describeTarget } from './targets';

// What changed in a document since a baseline, as rows of a table.

function slotRows(before: ScenarioDocument | undefined, after: ScenarioDocument | undefined, { renames }: Pairing) {
  const { slots = [], type } = after ?? before ?? {};
  return slots.flatMap(({ slot, kind }) => {
    const [was = '', now = ''] = [before, after].map(
      (side) => side?.slots.find((one) => one.slot === slot)?.name ?? '',
    );
    return slot !== kind || namesSame(was, now, renames) ? [] : textRow(type?.assets[kind]?.label ?? 'Level', was, now);
  });
}

function targetRows(before: ScenarioDocument | undefined, after: ScenarioDocument | undefined, pairing: Pairing) {
  function describe(scenario: ScenarioDocument | undefined, target: Target | undefined) {
    if (!scenario || !target) return undefined;
    const metric = metricsOf(scenario.type, scenario.values)[target.metric] as Metric;
    return { ...metric, bounds: describeTarget(target, { ...metric, label: '' }).replace(/^:? /, '') || 'Holds' };
  }
  return pairTargets(before, after, pairing).flatMap((pair): ReviewRow | [] => {
    if (pair.before && pair.after && haveSameBounds(pair.before, pair.after)) return [];
    const [was, now] = [describe(before, pair.before), describe(after, pair.after)];
    return { label: `Target: ${(now ?? was)?.label}`, before: was?.bounds ?? NONE, after: now?.bounds ?? NONE };
  });
}

/** What is no field: its parent, its paths in Unreal, and the designer's own notes and columns. */
function assetRows(before: AssetDocument | undefined, after: AssetDocument | undefined, { renames }: Pairing) {
  function row(label: string, textOf: (asset: AssetDocument) => string): ReviewRow[] {
    const [was = '', now = ''] = [before, after].map((asset) => (asset ? textOf(asset) : ''));
    return textRow(label, was, now);
  }
  return [
    ...(namesSame(before?.parent ?? null, after?.parent ?? null, renames)
      ? []
      : row('Parent', ({ parent }) => parent ?? '')),
    ...Object.entries((after ?? before)?.kind.links ?? {}).flatMap(([key, field]) =>
      row(`In Unreal: ${field.label}`, ({ links: { [key]: link = null } }) =>
        sameData(link, field.default) ? '' : formatValue(field, link),
      ),
    ),
    ...extraColumnsOf([before ?? [], after ?? []].flat()).flatMap((column) =>
      row(column, ({ extra }) => extraText(own(extra, column))),
    ),
    ...row('Notes', ({ notes }) => notes),
  ];
}

function besideFields(before: Document | undefined, after: Document | undefined, pairing: Pairing): ReviewRow[] {
  const [wasAsset, asset] = [before, after].map((side) => (side?.role === 'asset' ? side : undefined));
  const [wasScenario, scenario] = [before, after].map((side) => (side?.role === 'scenario' ? side : undefined));
  const [wasClass, declared] = [before, after].map((side) => (side?.role === 'class' ? side : undefined));
  return [
    ...classChanges(wasClass, declared).map(({ label, before, after }) => ({ label, before, after })),
    ...assetRows(wasAsset, asset, pairing),
    ...slotRows(wasScenario, scenario, pairing),
    ...targetRows(wasScenario, scenario, pairing),
  ];
}

/** The keys whose changes have rows of their own, or say nothing of the design. */
const TOLD_KEYS = [
  'format',
  '$schema',
  'assets',
  'level',
  TARGETS_KEY,
  LINKS_KEY,
  PARENT_KEY,
  NOTES_KEY,
  EXTRA_KEY,
  CLASS_KEY,
  // What an import records is no part of the design.
  ROW_KEY,
  IMPORTED_KEY,
];

/** What Arcbench does not read, or cannot: a key of the user's own or a misspelt one, and a bad value that is no field's. */
function unreadRows(before: ReadableDocument, after: ReadableDocument): ReviewRow[] {
  const paths = [before, after].flatMap(({ role, json, root, fields, findings }): JsonPath[] => {
    const told =
      role === 'class' ? [PREVIEW_AS_KEY, PROPERTIES_KEY, PREVIEW_KEY, TABLES_KEY, 'format', '$schema'] : TOLD_KEYS;
    const isField = (path: JsonPath): boolean =>
      Object.hasOwn(fields, String(path[root.length])) && path[0] === (root[0] ?? path[0]);
    return [
      ...Object.keys(json).flatMap((key) => (told.includes(key) || key === root[0] || isField([key]) ? [] : [[key]])),
      ...findings.flatMap((finding) =>
        role !== 'class' &&
        finding.path.length > 1 &&
        (finding.unknownKey || (isError(finding) && !isField(finding.path)))
          ? [finding.path]
          : [],
      ),
    ];
  });
  const written = (value: Json | undefined): string => (value === undefined ? NONE : quote(value));
  return [...new Map(paths.map((path) => [formatPath(path), path]))].flatMap(([label, path]) => {
    const [was, now] = [valueAt(before.json, path), valueAt(after.json, path)];
    if (sameData(was, now)) return [];
    return { label, before: written(was), after: isObject(was) && isObject(now) ? 'Changed' : written(now) };
  });
}

/** A variant's values that are the same, and that have begun or ceased to follow its parent. */
function overrideRows(before: ReadableDocument, after: ReadableDocument, differences: readonly Difference[]) {
  if (before.role !== 'asset' || after.role !== 'asset' || before.parent === null || after.parent === null) return [];
  return Object.entries(after.fields).flatMap(([key, { label }]) => {
    const [was = '', now = ''] = [before, after].map((side) => (isOwn(side, key) ? 'Overridden' : 'Inherited'));
    return differences.some((difference) => difference.key === key) ? [] : textRow(label, was, now);
  });
}

/** The values of a document that is on one side only. */
const loneRows = (document: ReadableDocument, isNew: boolean): ReviewRow[] =>
  Object.entries(document.fields).flatMap(([key, { label }]) => {
    const text = isOwn(document, key) ? textOf(document, key) : '';
    return isNew ? textRow(label, '', text) : textRow(label, text, '');
  });

/** Where it is, and what it is called. */
export const placeRows = (before: Document, after: Document): ReviewRow[] => [
  ...textRow('Name', before.name, after.name),
  ...textRow('Folder', folderOf(before.file.path), folderOf(after.file.path)),
];

/** `remark` completes a sentence about the document, such as “is new”. */
export function documentRows(
  before: Document | undefined,
  after: Document | undefined,
  pairing = BY_CONTENT,
): { remark?: string; rows: ReviewRow[] } {
  const differences = changedValues(before, after, pairing);
  const remark = differences.find(({ key }) => key === '')?.says;
  if (!before || !after) {
    const lone = before ?? after;
    const values = lone && lone.role !== 'broken' ? loneRows(lone, lone === after) : [];
    return { remark, rows: [...values, ...besideFields(before, after, pairing)] };
  }
  if (remark || before.role === 'broken' || after.role === 'broken') return { remark, rows: placeRows(before, after) };
  return {
    rows: [
      ...placeRows(before, after),
      ...differences.flatMap(({ key, inheritedFrom }) =>
        rowsOfField(before, after, key, pairing).map((row) => ({ ...row, inheritedFrom })),
      ),
      ...overrideRows(before, after, differences),
      ...besideFields(before, after, pairing),
      ...unreadRows(before, after),
    ],
  };
}
