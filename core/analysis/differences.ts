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
  type ScenarioDocument,
} from '../document/document';
import { sourcesOf } from '../document/inherit';
import type { Field } from '../fields/field';
import { decimalsOf, formatBriefly, formatValue } from '../fields/format';
import { withUnit } from '../fields/units';
import { isList, type Json, sameData } from '../json';
import { type Metric, type Metrics, metricsOf } from '../kinds/kind';
import { describeTarget, judge } from './targets';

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

function describeField(field: Field, before: Json, after: Json): string {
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

function changedFields(before: ReadableDocument, after: ReadableDocument): Difference[] {
  return Object.entries(after.fields).flatMap(([key, field]) => {
    const [was = null, now = null] = [before, after].map((document) =>
      isSet(document, key) ? document.values[key] : null,
    );
    if (sameData(was, now)) return [];
    const [says, inheritedFrom] = [describeField(field, was, now), ancestorBehind(before, after, key)];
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
    ...Object.entries(asset.fields).flatMap(([key, field]) => {
      const value = asset.values[key] ?? null;
      const text = formatBriefly(field, value);
      return isOwn(asset, key) ? valued(key, value, `${field.label} ${text}`) : [];
    }),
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
export function changedValues(before: Document | undefined, after: Document | undefined): Difference[] {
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
  if (before.role === 'broken' || after.role === 'broken') return whole('cannot be read on one side');
  if (before.fields !== after.fields) return whole('is now of another kind');
  return [
    ...changedFields(before, after),
    ...Object.entries(OTHER_KEYS).flatMap(([key, says]) =>
      sameData(before.json[key], after.json[key])
        ? []
        : { key, before: before.json[key] ?? null, after: after.json[key] ?? null, says },
    ),
  ];
}

/** What rounds alike is no change to a player. */
const figure = ({ unit, small }: Metric, value: number | null): string =>
  value === null ? 'none' : String(Number(value.toFixed(decimalsOf(unit, small))));

export interface Outcome {
  readonly scenario: ScenarioDocument;
  readonly metrics: Metrics;
}

export interface OutcomeChange {
  readonly metrics: readonly Difference[];
  /** The targets that it now meets or misses, and did not before. */
  readonly targets: readonly { readonly met: boolean; readonly says: string }[];
}

/** `kill radius 208 to 188 cm`. The targets are the later version's, judged on both. */
export function changedOutcome(before: Metrics, { scenario, metrics: after }: Outcome): OutcomeChange {
  const described = metricsOf(scenario.type, scenario.values);
  const metrics = Object.entries(described).flatMap(([key, metric]) => {
    const [was, now] = [before[key] ?? null, after[key] ?? null];
    if (!(key in before) || figure(metric, was) === figure(metric, now)) return [];
    const [from, to] = [figure(metric, was), figure(metric, now)];
    const range = now === null ? `${withUnit(from, metric.unit)} to none` : `${from} to ${withUnit(to, metric.unit)}`;
    return {
      key,
      before: was,
      after: now,
      says: `${metric.label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())} ${range}`,
    };
  });
  const targets = scenario.targets.flatMap((target) => {
    const metric = described[target.metric];
    const { met } = judge(target, metric, after);
    // The target of a new dummy or zone had no verdict, so it is news only if it fails.
    const wasMet = !(target.metric in before) || judge(target, metric, before).met;
    if (!metric || met === wasMet) return [];
    return { met, says: `${scenario.name} now ${met ? 'meets' : 'fails'} “${describeTarget(target, metric)}”` };
  });
  return { metrics, targets };
}
