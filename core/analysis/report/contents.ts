import { sameData } from '../../base/json';
import type { Result } from '../../base/result';
import type { Document } from '../../document/document';
import { changedSince } from '../../document/merge/baseline';
import { entryOf, projectWith } from '../../document/project';
import { diagnosticsOf } from '../../document/read/diagnostics';
import { isError } from '../../fields/finding';
import type { Catalog } from '../../kinds/catalog';
import type { ReviewRow } from '../field-rows';
import { type OtherChange, otherChanges } from '../other-changes';
import { figureRows, type ScenarioOutcome, type TargetChange, targetChanges, urgencyOf } from '../outcome-change';
import { documentRows } from '../review';
import { type Ranking, rankingOf } from './rankings';
import type { ComparedRun, Comparison, ProjectVersion, RunOutline } from './runs';

// What a report says, apart from how it looks.

export interface DocumentChange {
  readonly name: string;
  readonly before: Document | undefined;
  readonly after: Document | undefined;
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
}

export interface ScenarioChange {
  readonly name: string;
  /** Why it has no figures to compare. */
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
  readonly paths?: readonly [before: RunOutline['paths'], after: RunOutline['paths']];
}

/** A scenario that cannot be run, or a file with an error. */
export interface Fault {
  readonly name: string;
  readonly role: Document['role'];
  readonly reason: string;
  /** The baseline did not have it. */
  readonly isNew: boolean;
}

export type ScenarioTarget = TargetChange & { readonly scenario: string };

export interface ReportContents {
  readonly faults: readonly Fault[];
  /** Every target of both sides. */
  readonly targets: readonly ScenarioTarget[];
  readonly documents: readonly DocumentChange[];
  readonly others: readonly OtherChange[];
  readonly scenarios: readonly ScenarioChange[];
  readonly rankings: readonly Ranking[];
}

/** Assets go by kind, and scenarios and levels after them. */
function kindRank({ before, after }: DocumentChange, { kinds }: Catalog): number {
  const document = after ?? before;
  return document?.role === 'asset' ? kinds.findIndex(({ id }) => id === document.kind.id) : kinds.length;
}

function documentChanges({ before, after, pairing }: Comparison): DocumentChange[] {
  const changes = changedSince(before.workspace, after.workspace).flatMap((id) => {
    const [was, now] = [before, after].map(({ workspace }) => entryOf(workspace, id)?.document);
    const change = documentRows(was, now, pairing);
    return change.remark || change.rows.length > 0
      ? { ...change, name: (now ?? was)?.name ?? '', before: was, after: now }
      : [];
  });
  return changes.sort((a, b) => kindRank(a, after.workspace.catalog) - kindRank(b, after.workspace.catalog));
}

/** A scenario's own errors are told of as why it cannot be run. */
function fileFaults({ before, after }: Comparison): Fault[] {
  function errorIn({ workspace, meshes }: ProjectVersion, id: number): string | undefined {
    const entry = entryOf(workspace, id);
    return entry && diagnosticsOf(projectWith(workspace)(meshes), entry).find(isError)?.message;
  }
  return projectWith(after.workspace)(after.meshes).entries.flatMap(({ id, document: { name, role } }) => {
    const reason = role === 'scenario' ? undefined : errorIn(after, id);
    return reason === undefined ? [] : { name, role, reason, isNew: errorIn(before, id) === undefined };
  });
}

/** `outlines` are what `outlining` gave for each of the comparison's runs. */
export function contentsOf(comparison: Comparison, outlines: readonly unknown[]): ReportContents {
  const { pairing, runs } = comparison;
  const byRun = new Map(runs.map((run, index) => [run, outlines[index]]));
  function outcomeOf({ scenario, run }: ComparedRun): ScenarioOutcome & { paths: RunOutline['paths']; fault?: string } {
    const outline = run.ok ? (byRun.get(run.value) as Result<RunOutline>) : run;
    return outline.ok
      ? { scenario, ...outline.value }
      : { scenario, metrics: undefined, paths: [], fault: outline.error };
  }
  const compared = comparison.pairs.map(({ before, after, wasUnreadable }) => {
    const [was, now] = [before && outcomeOf(before), after && outcomeOf(after)];
    const earlierFault = wasUnreadable ? 'Its file could not be read.' : was?.fault;
    return { name: (now ?? was)?.scenario.name ?? '', was, now, earlierFault };
  });

  const scenarios = compared.flatMap(({ name, was, now, earlierFault }): ScenarioChange | [] => {
    if (!now?.metrics) return [];
    if (earlierFault !== undefined) return { name, remark: `It has no earlier figures. ${earlierFault}`, rows: [] };
    const rows = figureRows(was, now, pairing);
    if (!was || rows.length === 0) return [];
    return { name, rows, ...(!sameData(was.paths, now.paths) && { paths: [was.paths, now.paths] }) };
  });
  const stopped = compared.flatMap(({ name, now, earlierFault }): Fault | [] =>
    now?.fault === undefined ? [] : { name, role: 'scenario', reason: now.fault, isNew: earlierFault === undefined },
  );
  return {
    faults: [...stopped, ...fileFaults(comparison)],
    targets: compared.flatMap(({ name, was, now }) =>
      targetChanges(was, now, pairing).map((change) => ({ ...change, scenario: name })),
    ),
    documents: documentChanges(comparison),
    others: otherChanges(comparison.before.workspace, comparison.after.workspace, comparison.changedMeshes),
    scenarios: scenarios.sort((a, b) => urgencyOf(b.rows[0]) - urgencyOf(a.rows[0])),
    rankings: comparison.rankings.flatMap((plan) => rankingOf(plan, (run) => byRun.get(run) as Result<RunOutline>)),
  };
}
