import { type AssetDocument, type Document, LINKS_KEY, type ScenarioDocument } from '../document/document';
import { extraColumnsOf, extraText } from '../document/extra';
import type { Field } from '../fields/field';
import { decimalsOf, formatBriefly, formatNumber, formatValue, titleOfItem } from '../fields/format';
import { withUnit } from '../fields/units';
import { isList, type Json, own, sameData, valueAt } from '../json';
import { type Metric, type Metrics, metricsOf } from '../kinds/kind';
import { tidy } from '../math/scalar';
import { changedValues, type Difference } from './differences';
import { describeTarget, isMetBy } from './targets';

// What changed since a baseline, as rows of a table. The editor's review and the report both show these.

export interface ReviewRow {
  readonly label: string;
  readonly before: string;
  readonly after: string;
  /** Signed, for a number that is there on both sides. All three are in one unit. */
  readonly change?: string;
  /** The numbers behind the two sides, for a bar. */
  readonly amounts?: readonly [before: number, after: number];
  /** The ancestor whose edit reached this variant. */
  readonly inheritedFrom?: string | undefined;
  /** Where a target on this figure turns: whether it is met now, and its words. */
  readonly turned?: { readonly met: boolean; readonly target: string };
}

const NONE = '–';

const signed = (amount: number, text: string): string => `${amount < 0 ? '−' : '+'}${text}`;

function fieldRows(label: string, field: Field, before: Json, after: Json): ReviewRow[] {
  if (field.type === 'list') {
    const [was = [], now = []] = [before, after].map((items) => (isList(items) ? items : []));
    if (was.length !== now.length)
      return [
        {
          label,
          before: String(was.length),
          after: String(now.length),
          change: signed(now.length - was.length, String(Math.abs(now.length - was.length))),
        },
      ];
    return now.flatMap((item, index) =>
      Object.entries(field.item).flatMap(([key, inner]) => {
        const [from = null, to = null] = [was[index], item].map((values) => valueAt(values, [key]));
        return sameData(from, to)
          ? []
          : fieldRows(`${titleOfItem(field, item, index)} ${inner.label}`, inner, from, to);
      }),
    );
  }
  const [from, to] = [before ?? field.default, after ?? field.default];
  if (field.type === 'number' && typeof from === 'number' && typeof to === 'number' && from !== to) {
    const amount = (value: number): string => withUnit(formatNumber(value), field.unit);
    const text = (value: number): string => (value === field.sentinel?.value ? field.sentinel.label : amount(value));
    const isSpan = from !== field.sentinel?.value && to !== field.sentinel?.value;
    return [
      {
        label,
        before: text(from),
        after: text(to),
        ...(isSpan && { amounts: [from, to] }),
        change: isSpan ? signed(to - from, amount(tidy(Math.abs(to - from)))) : undefined,
      },
    ];
  }
  const [saved, now] = [formatValue(field, from), formatValue(field, to)];
  if (saved !== now) return [{ label, before: saved, after: now }];
  return [
    {
      label,
      before: before === null ? 'Not set' : saved,
      after: after === null ? 'Not set' : before === null ? now : 'Changed',
    },
  ];
}

function slotRows(before: ScenarioDocument, after: ScenarioDocument): ReviewRow[] {
  return after.slots.flatMap(({ slot, kind, name }) => {
    const was = before.slots.find((other) => other.slot === slot)?.name ?? null;
    return slot !== kind || was === name
      ? []
      : { label: after.type.assets[kind]?.label ?? 'Level', before: was ?? NONE, after: name ?? NONE };
  });
}

function targetRows(before: ScenarioDocument, after: ScenarioDocument): ReviewRow[] {
  const [was = [], now = []] = [before, after].map(({ type, values, targets }) =>
    targets.flatMap((target) => {
      const metric = metricsOf(type, values)[target.metric];
      return metric
        ? {
            label: `Target: ${metric.label}`,
            bounds: describeTarget(target, { ...metric, label: '' }).replace(/^:? /, '') || 'Holds',
          }
        : [];
    }),
  );
  return [...new Set([...was, ...now].map(({ label }) => label))].flatMap((label) => {
    const [saved = '', current = ''] = [was, now].map((all) =>
      all.flatMap((one) => (one.label === label ? one.bounds : [])).join(', '),
    );
    return saved === current ? [] : { label, before: saved || NONE, after: current || NONE };
  });
}

/** What is no field: its parent, and the designer's own notes and columns. */
function assetRows(before: AssetDocument | undefined, after: AssetDocument | undefined): ReviewRow[] {
  const row = (label: string, textOf: (asset: AssetDocument) => string): ReviewRow[] => {
    const [was = '', now = ''] = [before, after].map((asset) => (asset ? textOf(asset) : ''));
    return was === now ? [] : [{ label, before: was || NONE, after: now || NONE }];
  };
  return [
    ...row('Parent', ({ parent }) => parent ?? ''),
    ...extraColumnsOf([before ?? [], after ?? []].flat()).flatMap((column) =>
      row(column, ({ extra }) => extraText(own(extra, column))),
    ),
    ...row('Notes', ({ notes }) => notes),
  ];
}

/** The values of a document that is on one side only. */
function loneRows(document: Document, differences: readonly Difference[], isNew: boolean): ReviewRow[] {
  if (document.role !== 'asset') return [];
  const values = differences.flatMap(({ key, before, after }) => {
    const [field, value] = [own(document.fields, key), isNew ? after : before];
    if (!field) return [];
    const text = formatBriefly(field, value);
    return { label: field.label, before: isNew ? NONE : text, after: isNew ? text : NONE };
  });
  return [...values, ...(isNew ? assetRows(undefined, document) : assetRows(document, undefined))];
}

/** `remark` completes a sentence about the document, such as “is new”. */
export function documentRows(
  before: Document | undefined,
  after: Document | undefined,
): { remark?: string; rows: ReviewRow[] } {
  const differences = changedValues(before, after);
  const remark = differences.find(({ key }) => key === '')?.says;
  const lone = before && after ? undefined : (before ?? after);
  if (lone) return { remark, rows: loneRows(lone, differences, lone === after) };
  if (remark || !before || !after || after.role === 'broken') return { remark, rows: [] };
  return {
    rows: [
      ...(before.name === after.name ? [] : [{ label: 'Name', before: before.name, after: after.name }]),
      ...differences.flatMap(({ key, before: was, after: now, inheritedFrom }) => {
        const field = own(after.fields, key);
        if (field) return fieldRows(field.label, field, was, now).map((row) => ({ ...row, inheritedFrom }));
        return key === LINKS_KEY ? { label: 'Paths in Unreal', before: NONE, after: 'Changed' } : [];
      }),
      ...(before.role === 'asset' && after.role === 'asset' ? assetRows(before, after) : []),
      ...(before.role === 'scenario' && after.role === 'scenario'
        ? [...slotRows(before, after), ...targetRows(before, after)]
        : []),
    ],
  };
}

/** A length stays in its metric's unit however short it is, so that a row can be read across. */
function inOneUnit({ unit, small, isShare }: Metric): {
  round(value: number): number;
  text(rounded: number): string;
} {
  if (isShare) return { round: (value) => Number((100 * value).toFixed(1)), text: (rounded) => `${tidy(rounded)}%` };
  const isMetres = unit === 'cm' && !small;
  const decimals = isMetres ? 2 : decimalsOf(unit, small);
  return {
    round: (value) => Number((isMetres ? value / 100 : value).toFixed(decimals)) + 0,
    text: (rounded) =>
      withUnit(
        unit === 'cm' || unit === 's' ? rounded.toFixed(decimals) : tidy(rounded),
        isMetres ? 'm' : unit,
      ).replace('-', '−'),
  };
}

/** A target that now fails ranks above one that is now met, and that above none. */
export const urgencyOf = (row: ReviewRow | undefined): number => (row?.turned ? (row.turned.met ? 1 : 2) : 0);

/** The figures that changed, the most urgent first. `formerName` gives a metric's name in `before`, if it had one. */
export function figureRows(
  { type, values, targets }: ScenarioDocument,
  before: Metrics,
  after: Metrics,
  formerName = (name: string): string | undefined => (name in before ? name : undefined),
): ReviewRow[] {
  const rows = Object.entries(metricsOf(type, values)).flatMap(([name, metric]): ReviewRow | [] => {
    const former = formerName(name);
    if (former === undefined) return [];
    const [was, now] = [before[former] ?? null, after[name] ?? null];
    const [target] = targets
      .filter((one) => one.metric === name && isMetBy(one, metric, was) !== isMetBy(one, metric, now))
      .sort((a, b) => Number(isMetBy(a, metric, now)) - Number(isMetBy(b, metric, now)));
    const { round, text } = inOneUnit(metric);
    const [from = null, to = null] = [was, now].map((value) => (value === null ? null : round(value)));
    if (from === to && !target) return [];
    return {
      label: metric.label,
      before: from === null ? 'none' : text(from),
      after: to === null ? 'none' : text(to),
      ...(from !== null &&
        to !== null &&
        from !== to && { change: signed(to - from, text(Math.abs(to - from))), amounts: [from, to] }),
      turned: target && { met: isMetBy(target, metric, now), target: describeTarget(target, metric) },
    };
  });
  return rows.sort((a, b) => urgencyOf(b) - urgencyOf(a));
}
