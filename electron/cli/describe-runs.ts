import { describeShot } from '#core/analysis/aim';
import { type Agreement, DIVERGED } from '#core/analysis/fit';
import type { Variable } from '#core/analysis/variables';
import { countOf, percentOf } from '#core/fields/format';
import { withUnit } from '#core/fields/units';
import type { Aimed } from '../library/aim';
import type { Checked } from '../library/check';
import type { Compared } from '../library/diff';
import type { Fitted } from '../library/fit';
import type { Scattered } from '../library/scatter';
import type { Simulated } from '../library/simulate';
import type { Solved } from '../library/solve';
import type { Swept } from '../library/sweep';
import { describeSave } from './describe-files';
import { figureCell, printTable, roundFigure } from './table';

// What the commands that simulate print for a person.

export function describeSimulate({ result: { metrics }, described }: Simulated): string[] {
  const width = Object.keys(described).reduce((most, metric) => Math.max(most, metric.length), 0);
  return Object.entries(described).map(([metric, about]) => {
    const value = metrics[metric] ?? null;
    return `${metric.padEnd(width)}  ${value === null ? 'none' : withUnit(roundFigure(about, value), about.unit)}`;
  });
}

export const describeCheck = ({ result: { targets }, cases, scenariosWithTargets }: Checked): string[] => [
  ...cases.map(
    ({ suite, name, detail, failure, error }) =>
      `${(failure ?? error) ? 'FAIL' : 'pass'}  ${suite}: ${name}${detail ? ` (${detail})` : ''}`,
  ),
  `${countOf(targets.length, 'target')} in ${countOf(scenariosWithTargets, 'scenario')}, ${targets.filter(({ met }) => !met).length} missed`,
];

export function describeDiff({ result: { values, scenarios } }: Compared): string[] {
  const lines = [
    ...values.map(({ document, key, says }) => `${document}${key ? ':' : ''} ${says}`),
    ...scenarios.map(
      ({ name, metrics, targets }) => `${name}: ${[...metrics, ...targets].map(({ says }) => says).join('; ')}`,
    ),
  ];
  return lines.length > 0 ? lines : ['Nothing differs.'];
}

export const describeAim = ({ shots }: Aimed): string[] => shots.map(describeShot);

export function describeScatter({ result: { metrics, shares }, described }: Scattered): string[] {
  const rows = Object.entries(metrics).map(([name, { min, p5, median, p95, max, count }]) => [
    name,
    ...[min, p5, median, p95, max].map((value) => figureCell(described[name], value)),
    count,
  ]);
  return [
    ...printTable([['', 'min', '5%', 'median', '95%', 'max', 'runs'], ...rows]),
    ...shares.map(({ says, share }) => `${percentOf(share)}%  ${says}`),
  ];
}

export const describeSweep = ({ result: { field, runs }, shown, described }: Swept): string[] =>
  shown.length > 0
    ? printTable([
        [field, ...shown],
        ...runs.map(({ value, metrics }) => [
          value,
          ...shown.map((metric) => figureCell(described[metric], metrics[metric])),
        ]),
      ])
    : [`${field} changes no metric.`];

const describeMoves = (variables: readonly Variable[], values: Readonly<Record<string, unknown>>): string[] =>
  variables.map(({ name, value }) => `${name}: ${value} to ${values[name]}`);

export function describeSolve({ result: { solved, values }, variables, verdicts, saved }: Solved): string[] {
  if (verdicts.length === 0) return [];
  const moved = variables.filter(({ name, value }) => values[name] !== value);
  const ifUnmoved = solved ? 'The present values already meet the targets.' : 'The present values come nearest.';
  const ifMoved = [...(solved ? [] : ['The nearest that was found:']), ...describeMoves(moved, values)];
  return [
    ...(moved.length > 0 ? ifMoved : [ifUnmoved]),
    ...verdicts.map(({ met, wants, got }) => `${met ? 'pass' : 'FAIL'}  ${wants} (${got})`),
    ...describeSave(saved),
  ];
}

const describeAgreement = ({ rmsError, firstDivergence }: Agreement): string =>
  `${rmsError.toFixed(2)} cm RMS, and ${firstDivergence ? `over ${DIVERGED} cm apart from ${firstDivergence.t.toFixed(2)} s` : `never ${DIVERGED} cm apart`}`;

export const describeFit = ({ result: { launch, values }, variables, before, after, saved }: Fitted): string[] => [
  `Launched as the ${launch} says. As it is: ${describeAgreement(before)}`,
  ...describeMoves(variables, values),
  ...(variables.length > 0 ? [`Fitted: ${describeAgreement(after)}`] : []),
  ...describeSave(saved),
];
