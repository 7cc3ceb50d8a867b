import { type Document, isSet, kindOf, type ScenarioDocument } from '../document/document';
import type { Field } from '../fields/field';
import { formatValue } from '../fields/format';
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

/** A document that is new or gone is absent on one side. */
export function changedValues(before: Document | undefined, after: Document | undefined): Difference[] {
  const whole = (says: string): Difference[] => [
    { key: '', before: before ? kindOf(before) : null, after: after ? kindOf(after) : null, says },
  ];
  if (!before || !after) return whole(after ? 'is new' : 'is gone');
  if (before.file.text === after.file.text) return [];
  if (before.role === 'broken' || after.role === 'broken') return whole('cannot be read on one side');
  if (before.fields !== after.fields) return whole('is now of another kind');

  const fields = Object.entries(after.fields).flatMap(([key, field]) => {
    const [was = null, now = null] = [before, after].map((document) =>
      isSet(document, key) ? document.values[key] : null,
    );
    return sameData(was, now) ? [] : { key, before: was, after: now, says: describeField(field, was, now) };
  });
  const others = {
    assets: 'Its assets changed',
    level: 'Its level changed',
    expect: 'Its targets changed',
    unreal: 'Its paths in Unreal changed',
  };
  return [
    ...fields,
    ...Object.entries(others).flatMap(([key, says]) =>
      sameData(before.json[key], after.json[key])
        ? []
        : { key, before: before.json[key] ?? null, after: after.json[key] ?? null, says },
    ),
  ];
}

/** Whole centimetres and hundredths of a second. What rounds alike is no change to a player. */
function figure({ unit, small }: Metric, value: number | null): string {
  if (value === null) return 'none';
  return String(Number(value.toFixed(unit === 's' ? 2 : unit === 'cm' && !small ? 0 : 1)) + 0);
}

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
    if (!metric || met === judge(target, metric, before).met) return [];
    return { met, says: `${scenario.name} now ${met ? 'meets' : 'fails'} “${describeTarget(target, metric)}”` };
  });
  return { metrics, targets };
}
