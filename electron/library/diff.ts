import { changedValues, type Difference, describeRow } from '#core/analysis/differences';
import { measureOf } from '#core/analysis/measure';
import { otherChanges } from '#core/analysis/other-changes';
import { type FigureChange, pairFigures, type ScenarioOutcome, targetChanges } from '#core/analysis/outcome-change';
import type { ComparedRun, Comparison, Run } from '#core/analysis/report/runs';
import { memoize } from '#core/base/memoize';
import { fail } from '#core/base/result';
import { type Document, kindOf } from '#core/document/document';
import { entryOf, projectOf } from '#core/document/project';
import type { Diagnostic } from '#core/document/read/diagnostics';
import { distinct, runWithinLimits } from '#core/document/stage/stage-diagnostics';
import { decimalsOf } from '#core/fields/format';
import { withUnit } from '#core/fields/units';
import { compareWithFolder } from './compare';
import { diagnose } from './failure';
import type { Snapshot } from './open-project';
import type { OnProgress } from './types';

type DiffValue = Difference & { readonly document: string };

/** The game knows an asset by its name, so a script still sees one name go and another come. */
const renaming = (was: Document, now: Document): DiffValue[] => [
  { document: was.name, key: '', before: kindOf(was), after: null, says: `is renamed to ${now.name}` },
  { document: now.name, key: '', before: null, after: kindOf(now), says: `is the new name of ${was.name}` },
];

function valuesOf({ before, after, pairing, changedMeshes }: Comparison): DiffValue[] {
  const ids = new Set([before, after].flatMap(({ workspace }) => projectOf(workspace).entries.map(({ id }) => id)));
  const documents = [...ids].flatMap((id) => {
    const [was, now] = [before, after].map(({ workspace }) => entryOf(workspace, id)?.document);
    return [
      ...(was && now && was.name !== now.name ? renaming(was, now) : []),
      ...changedValues(was, now, pairing).map((difference) => ({ document: (now ?? was)?.name ?? '', ...difference })),
    ];
  });
  const others = otherChanges(before.workspace, after.workspace, changedMeshes).flatMap(({ path, remark, rows }) => [
    ...(remark ? [{ document: path, key: '', before: 'file', after: 'file', says: remark }] : []),
    ...rows.map((row) => ({
      document: path,
      key: row.label,
      before: row.before,
      after: row.after,
      says: describeRow(row),
    })),
  ]);
  return [...documents, ...others];
}

/** `kill radius 208 to 188 cm`. What rounds alike is no change to a player. */
function describeFigure({ name, metric: { label, unit, small }, before, after }: FigureChange): Difference | [] {
  const [from = '', to = ''] = [before, after].map((value) =>
    value === null ? 'none' : String(Number(value.toFixed(decimalsOf(unit, small)))),
  );
  if (from === to) return [];
  const range = after === null ? `${withUnit(from, unit)} to none` : `${from} to ${withUnit(to, unit)}`;
  return {
    key: name,
    before,
    after,
    says: `${label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())} ${range}`,
  };
}

export async function runDiff(earlier: Snapshot, later: Snapshot, onProgress?: OnProgress) {
  const comparison = await compareWithFolder(later, earlier);
  const { pairs, pairing } = comparison;
  for (const { before, after } of pairs) for (const side of [before, after]) await side?.scenario.type.prepare?.();

  const faults: Diagnostic[] = [];
  const measure = memoize(({ stage }: Run) => runWithinLimits(stage, measureOf));
  function outcomeOf({ scenario, run, errors }: ComparedRun): ScenarioOutcome {
    const measured = run.ok ? measure(run.value) : fail(errors);
    if (!measured.ok) faults.push(...measured.error);
    return { scenario, metrics: measured.ok ? measured.value.metrics : undefined };
  }
  const scenarios = pairs.flatMap(({ before, after }, done) => {
    onProgress?.(done, pairs.length);
    if (!after) return [];
    const [was, now, { name }] = [before && outcomeOf(before), outcomeOf(after), after.scenario];
    const metrics = pairFigures(was, now, pairing).flatMap(describeFigure);
    const targets = targetChanges(was, now, pairing).flatMap(({ after: target, turned: met }) =>
      met === undefined ? [] : { met, says: `${name} now ${met ? 'meets' : 'fails'} “${target?.wants}”` },
    );
    return metrics.length + targets.length > 0 ? { name, metrics, targets } : [];
  });

  const diagnostics = [...diagnose(distinct(faults)), ...earlier.notices, ...later.notices];
  const values = valuesOf(comparison);
  const lines = [
    ...values.map(({ document, key, says }) => `${document}${key ? ':' : ''} ${says}`),
    ...scenarios.map(
      ({ name, metrics, targets }) => `${name}: ${[...metrics, ...targets].map(({ says }) => says).join('; ')}`,
    ),
  ];
  return {
    result: { values, scenarios, diagnostics },
    describe: () => (lines.length > 0 ? lines : ['Nothing differs.']),
  };
}
