import { formatPath, sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import type { Result } from '../../base/result';
import { fail, succeed } from '../../base/result';
import { LimitError, withinLimits } from '../../kinds/budget';
import type { ScenarioType, SimulationInput, StageFinding } from '../../kinds/kind';
import { asOwnFinding } from '../classes/simulated';
import { CLASS_KEY } from '../document';
import type { Project } from '../project';
import type { Diagnostic } from '../read/diagnostics';
import { diagnosticsOf } from '../read/diagnostics';
import type { Stage } from './stage';
import { entriesOn, entryIn, stagesIn, triedNames } from './stage';

/** What is wrong with a run's documents together. */
export const stageDiagnostics = memoize((stage: Stage): readonly Diagnostic[] =>
  fileUnder(stage, stage.scenario.document.type.check?.(stage.input) ?? []),
);

/** Each asset of a class that has an error says so. Where the class's own diagnostics are listed, those are enough. */
export const repeatsClass = ({ entry: { document }, path }: Diagnostic): boolean =>
  document.role === 'asset' && document.kind.class?.fault !== undefined && path[0] === CLASS_KEY;

/** All that is wrong with a run. With an error among them, it has no verdicts. */
export function runDiagnostics(project: Project, stage: Stage): Diagnostic[] {
  // A quick preview names no assets, and a slot that something is tried in does not use the name that it has.
  const isBeside = ({ entry, path }: Diagnostic): boolean =>
    entry.id === stage.scenario.id &&
    (entry.document.file.scratch ? stage.slots : stage.tried).some((slot) => sameData(slot.path, path));
  const classes = new Set(stage.slots.flatMap((slot) => slot.class ?? []));
  const own = [...entriesOn(stage), ...classes].flatMap((entry) => diagnosticsOf(project, entry));
  return [
    ...own.filter((diagnostic) => !isBeside(diagnostic) && !repeatsClass(diagnostic)),
    ...stageDiagnostics(stage),
  ];
}

/** Every diagnostic that can be found without running anything. */
export const projectDiagnostics = (project: Project): Diagnostic[] =>
  distinct([
    ...project.entries.flatMap((entry) => diagnosticsOf(project, entry)).filter((one) => !repeatsClass(one)),
    ...stagesIn(project).flatMap(stageDiagnostics),
  ]);

/** Scenarios that share their assets find the same fault in them. */
export const distinct = (diagnostics: readonly Diagnostic[]): Diagnostic[] => [
  ...new Map(diagnostics.map((one) => [`${one.entry.id} ${formatPath(one.path)} ${one.message}`, one])).values(),
];

/** Files each finding under the document that holds its field. One that comes of trying an asset says so. */
export function fileUnder(stage: Omit<Stage, 'input'>, findings: readonly StageFinding[]): Diagnostic[] {
  return findings.flatMap(({ about, ...found }) => {
    const entry = about === 'setup' ? stage.scenario : entryIn(stage, about);
    if (!entry || entry.document.role === 'broken') return [];
    const finding = entry.document.role === 'asset' ? asOwnFinding(entry.document.kind, found) : found;
    if (!finding) return [];
    const isOfTrial = stage.tried.length > 0 && !stage.tried.some(({ slot }) => slot === about);
    const message = isOfTrial ? `With ${triedNames(stage)}: ${finding.message}` : finding.message;
    return [{ ...finding, message, path: [...entry.document.root, ...finding.path], entry }];
  });
}

/** What `run` gives, or the diagnostics of the limit that stopped it. */
export function runWithinLimits<Value>(
  stage: Stage,
  run: (type: ScenarioType, input: SimulationInput) => Value,
): Result<Value, Diagnostic[]> {
  const value = withinLimits(() => run(stage.scenario.document.type, stage.input));
  return value instanceof LimitError ? fail(fileUnder(stage, [value.finding])) : succeed(value);
}
