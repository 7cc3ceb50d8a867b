import type { ScenarioDocument, Target } from '../document/document';
import { decimalsOf, percentOf } from '../fields/format';
import { withUnit } from '../fields/units';
import { type Metric, type Metrics, metricsOf } from '../kinds/kind';
import { tidy } from '../math/scalar';
import { type ReviewRow, signed } from './field-rows';
import { formerNames, haveSameBounds, type Pairing, pairTargets } from './pairing';
import { describeTarget, describeVerdict, judge } from './targets';

// What an edit did to a scenario. Each side is judged by its own targets, just as `check` would judge it.

/** One version of a scenario. */
export interface ScenarioOutcome {
  readonly scenario: ScenarioDocument;
  /** Undefined where it could not be run. */
  readonly metrics: Metrics | undefined;
}

/** A target on one side. */
export interface Judged {
  /** The metric's name on this side. */
  readonly metric: string;
  /** `Kill radius at least 2.00 m` */
  readonly wants: string;
  /** Undefined where it was not run. */
  readonly verdict: { readonly met: boolean; readonly says: string } | undefined;
}

export interface TargetChange {
  readonly before: Judged | undefined;
  readonly after: Judged | undefined;
  readonly hasNewBounds: boolean;
  /** Whether it is met now, where that is news. A target with no earlier verdict is news only if it fails. */
  readonly turned: boolean | undefined;
}

function judged(outcome: ScenarioOutcome | undefined, target: Target | undefined): Judged | undefined {
  if (!outcome || !target) return undefined;
  const metric = metricsOf(outcome.scenario.type, outcome.scenario.values)[target.metric] as Metric;
  const verdict = outcome.metrics && judge(target, metric, outcome.metrics);
  return {
    metric: target.metric,
    wants: describeTarget(target, metric),
    verdict: verdict && { met: verdict.met, says: describeVerdict(verdict, metric) },
  };
}

export const targetChanges = (
  was: ScenarioOutcome | undefined,
  now: ScenarioOutcome | undefined,
  pairing: Pairing,
): TargetChange[] =>
  pairTargets(was?.scenario, now?.scenario, pairing).map((pair) => {
    const [before, after] = [judged(was, pair.before), judged(now, pair.after)];
    const met = after?.verdict?.met;
    const hasNewBounds = Boolean(pair.before && pair.after && !haveSameBounds(pair.before, pair.after));
    return { before, after, hasNewBounds, turned: met === (before?.verdict?.met ?? true) ? undefined : met };
  });

export interface FigureChange {
  /** The metric's present name. */
  readonly name: string;
  readonly metric: Metric;
  readonly before: number | null;
  readonly after: number | null;
}

/** Each figure that both sides have, whether it moved or not. A dummy's is that same dummy's, wherever it was in its list. */
export function pairFigures(was: ScenarioOutcome | undefined, now: ScenarioOutcome, pairing: Pairing): FigureChange[] {
  const [before, after] = [was?.metrics, now.metrics];
  if (!was || !before || !after) return [];
  const formerName = formerNames(was.scenario, now.scenario, pairing);
  return Object.entries(metricsOf(now.scenario.type, now.scenario.values)).flatMap(([name, metric]) => {
    const former = formerName(name);
    return former === undefined ? [] : { name, metric, before: before[former] ?? null, after: after[name] ?? null };
  });
}

/** A length stays in its metric's unit however short it is, so that a row can be read across. */
function inOneUnit({ unit, small, isShare }: Metric): {
  round(value: number): number;
  text(rounded: number): string;
} {
  if (isShare) return { round: (value) => Number(percentOf(value)), text: (rounded) => `${tidy(rounded)}%` };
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

/** The figures that moved, or whose target turned, the most urgent first. */
export function figureRows(was: ScenarioOutcome | undefined, now: ScenarioOutcome, pairing: Pairing): ReviewRow[] {
  const turns = targetChanges(was, now, pairing)
    .flatMap(({ after, turned: met }) => (after && met !== undefined ? { ...after, met } : []))
    .sort((a, b) => Number(a.met) - Number(b.met));
  const rows = pairFigures(was, now, pairing).flatMap(({ name, metric, before, after }): ReviewRow | [] => {
    const turn = turns.find((one) => one.metric === name);
    const { round, text } = inOneUnit(metric);
    const [from = null, to = null] = [before, after].map((value) => (value === null ? null : round(value)));
    if (from === to && !turn) return [];
    return {
      label: metric.label,
      before: from === null ? 'none' : text(from),
      after: to === null ? 'none' : text(to),
      ...(from !== null &&
        to !== null &&
        from !== to && { change: signed(to - from, text(Math.abs(to - from))), amounts: [from, to] }),
      turned: turn && { met: turn.met, target: turn.wants },
    };
  });
  return rows.sort((a, b) => urgencyOf(b) - urgencyOf(a));
}
