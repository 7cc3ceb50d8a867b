import { changedValues } from '#core/analysis/differences';
import { describeTarget, isMetBy } from '#core/analysis/targets';
import type { ScenarioDocument } from '#core/document/document';
import { LINKS_KEY } from '#core/document/document';
import { entryOf } from '#core/document/project';
import type { Stage } from '#core/document/stage';
import { metricsOn } from '#core/document/stage';
import type { FileId } from '#core/document/workspace';
import { toShown } from '#core/fields/entry';
import type { Field } from '#core/fields/field';
import { formatNumber, formatValue, titleOfItem } from '#core/fields/format';
import { withUnit } from '#core/fields/units';
import type { Json } from '#core/json';
import { isList, own, sameData, valueAt } from '#core/json';
import type { Metric, Metrics } from '#core/kinds/kind';
import { metricsOf } from '#core/kinds/kind';
import { tidy } from '#core/math/scalar';
import { editedJobs } from './checks';
import { fileName } from './derived';
import type { EditorState } from './editor';
import { metricNamesOn } from './lists';
import type { Measurements } from './measurements';
import { outcomeOf } from './measurements';
// The table of Review changes: what a save would change, as it is on disk and as it is now.

export interface ReviewRow {
  readonly label: string;
  readonly saved: string;
  readonly now: string;
  /** Signed, for a number that is there on both sides. All three are in one unit. */
  readonly change?: string;
  /** Where a target on this figure turns: whether it is met now, and its words. */
  readonly turned?: { readonly met: boolean; readonly target: string };
}

export interface ReviewGroup {
  readonly id: FileId;
  readonly title: string;
  /** In place of rows. */
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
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
          saved: String(was.length),
          now: String(now.length),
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
    const amount = (value: number): string =>
      withUnit(formatNumber(toShown(field, value)), field.shownIn ?? field.unit);
    const text = (value: number): string => (value === field.sentinel?.value ? field.sentinel.label : amount(value));
    const isSpan = from !== field.sentinel?.value && to !== field.sentinel?.value;
    return [
      {
        label,
        saved: text(from),
        now: text(to),
        change: isSpan ? signed(to - from, amount(tidy(Math.abs(to - from)))) : undefined,
      },
    ];
  }
  const [saved, now] = [formatValue(field, from), formatValue(field, to)];
  if (saved !== now) return [{ label, saved, now }];
  return [
    {
      label,
      saved: before === null ? 'Not set' : saved,
      now: after === null ? 'Not set' : before === null ? now : 'Changed',
    },
  ];
}

function slotRows(before: ScenarioDocument, after: ScenarioDocument): ReviewRow[] {
  return after.slots.flatMap(({ slot, kind, name }) => {
    const was = before.slots.find((other) => other.slot === slot)?.name ?? null;
    return slot !== kind || was === name
      ? []
      : { label: after.type.assets[kind]?.label ?? 'Level', saved: was ?? NONE, now: name ?? NONE };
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
    return saved === current ? [] : { label, saved: saved || NONE, now: current || NONE };
  });
}

/** The values of one document that a save would change. */
export function editsOf(state: EditorState, id: FileId): ReviewGroup {
  const [before, after] = [state.saved, state.history.present].map((files) => entryOf(files, id)?.document);
  const group = { id, title: fileName(state, id) };
  const differences = changedValues(before, after);
  const whole = differences.find(({ key }) => key === '');
  if (whole || !before || !after || after.role === 'broken')
    return { ...group, remark: whole?.says ?? 'has changed', rows: [] };
  const rows = [
    ...(before.name === after.name ? [] : [{ label: 'Name', saved: before.name, now: after.name }]),
    ...differences.flatMap(({ key, before: was, after: now }) => {
      const field = own(after.fields, key);
      if (field) return fieldRows(field.label, field, was, now);
      return key === LINKS_KEY ? { label: 'Paths in Unreal', saved: NONE, now: 'Changed' } : [];
    }),
    ...(before.role === 'scenario' && after.role === 'scenario'
      ? [...slotRows(before, after), ...targetRows(before, after)]
      : []),
  ];
  return { ...group, remark: rows.length === 0 ? 'changes in no value' : undefined, rows };
}

/** A length stays in its metric's unit however short it is, so that a row can be read across. */
function inOneUnit({ unit, small }: Metric): { round(value: number): number; text(rounded: number): string } {
  const isMetres = unit === 'cm' && !small;
  const decimals = isMetres || unit === 's' ? 2 : 1;
  return {
    round: (value) => Number((isMetres ? value / 100 : value).toFixed(decimals)) + 0,
    text: (rounded) =>
      withUnit(unit === 'cm' || unit === 's' ? rounded.toFixed(decimals) : tidy(rounded), isMetres ? 'm' : unit),
  };
}

/** A dummy's row holds that same dummy on both sides, wherever it was in its list. */
function figureRows(saved: Stage, before: Metrics, stage: Stage, after: Metrics): ReviewRow[] {
  const [{ lasting }, { current }] = [metricNamesOn(stage), metricNamesOn(saved)];
  return Object.entries(metricsOn(stage)).flatMap(([name, metric]) => {
    const former = current(lasting(name));
    if (former === undefined) return [];
    const [was, now] = [before[former] ?? null, after[name] ?? null];
    const target = stage.scenario.document.targets.find(
      (one) => one.metric === name && isMetBy(one, metric, was) !== isMetBy(one, metric, now),
    );
    const { round, text } = inOneUnit(metric);
    const [from = null, to = null] = [was, now].map((value) => (value === null ? null : round(value)));
    if (from === to && !target) return [];
    return {
      label: metric.label,
      saved: from === null ? 'none' : text(from),
      now: to === null ? 'none' : text(to),
      change: from === null || to === null || from === to ? undefined : signed(to - from, text(Math.abs(to - from))),
      turned: target && { met: isMetBy(target, metric, now), target: describeTarget(target, metric) },
    };
  });
}

const turns = ({ turned }: ReviewRow): number => (turned ? (turned.met ? 1 : 2) : 0);

/** What the edits do in each scenario. Targets that now fail come first. A group with no rows and no remark is unmoved. */
export const effectsIn = (state: EditorState, known: Measurements): ReviewGroup[] =>
  editedJobs(state)
    .flatMap(({ now, saved }): ReviewGroup | [] => {
      const { id, document } = now.stage.scenario;
      if (saved?.stage.scenario.document.type !== document.type) return [];
      const group = { id, title: document.name, rows: [] };
      const [before, after] = [outcomeOf(known, saved), outcomeOf(known, now)];
      if (after?.ok === false) return { ...group, remark: `cannot be run. ${after.error}` };
      if (before?.ok === false) return { ...group, remark: 'could not be run as saved' };
      if (!before || !after) return { ...group, remark: '…' };
      return {
        ...group,
        rows: figureRows(saved.stage, before.value, now.stage, after.value).sort((a, b) => turns(b) - turns(a)),
      };
    })
    .sort((a, b) => (b.rows[0] ? turns(b.rows[0]) : 0) - (a.rows[0] ? turns(a.rows[0]) : 0));
