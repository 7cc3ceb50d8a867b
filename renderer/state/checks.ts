import { isKnown } from '#core/analysis/preview-run';
import { judge, type Verdict } from '#core/analysis/targets';
import { memoize } from '#core/base/memoize';
import { fail, type Result, succeed } from '#core/base/result';
import { hasRole, type Project } from '#core/document/project';
import { hasTargets } from '#core/document/read/read-targets';
import type { Stage } from '#core/document/stage/stage';
import { entriesOn, metricsOn, stagesIn } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import type { Metrics } from '#core/kinds/kind';
import type { Preview } from './derived';
import { baselineProjectIn, changedIn, previewOf, projectIn } from './derived';
import { type EditorState, onTrailChange, useEditor } from './editor';
import { type Job, jobOf, type Measurements, measure, outcomeOf } from './measurements';
import { useView } from './view';

/** Every scenario of a project. */
export const jobsIn = memoize((project: Project): Job[] => stagesIn(project).map((stage) => jobOf(project, stage)));

/** The scenarios that use a changed document or used to, each as it is and as it is in the baseline. */
export const editedJobs = memoize((state: EditorState): { readonly now: Job; readonly saved: Job | undefined }[] => {
  const changed = new Set(changedIn(state));
  if (changed.size === 0) return [];
  const before = new Map(jobsIn(baselineProjectIn(state)).map((job) => [job.stage.scenario.id, job]));
  return jobsIn(projectIn(state))
    .map((now) => ({ now, saved: before.get(now.stage.scenario.id) }))
    .filter(({ now, saved }) =>
      [now, saved].some((job) => job && entriesOn(job.stage).some(({ id }) => changed.has(id))),
    );
});

/** As `arcbench check` chooses them: a scenario whose targets cannot be read is checked too, and fails. */
const isChecked = ({ stage }: Job): boolean => hasTargets(stage.scenario.document);

export interface Check {
  readonly stage: Stage;
  /** Undefined while it is not known. */
  readonly outcome: Result<Metrics> | undefined;
}

/** The preview's figures serve for its scenario only where it is that scenario's own run. */
const isRunBy = (preview: Preview | null, { stage }: Job): boolean =>
  preview?.scenario.id === stage.scenario.id && preview.tried.length === 0;

const hasFigures = (preview: Preview): boolean =>
  !preview.isCoarse && preview.scenario.document.targets.every(({ metric }) => isKnown(preview, metric));

function checkOf(job: Job, preview: Preview | null, known: Measurements): Check {
  const isOnScreen = preview && isRunBy(preview, job) && job.isLoaded && job.fault === undefined;
  if (isOnScreen && preview.refusal !== undefined) return { stage: job.stage, outcome: fail(preview.refusal) };
  return {
    stage: job.stage,
    outcome: isOnScreen && hasFigures(preview) ? succeed(preview.run.metrics) : outcomeOf(known, job),
  };
}

/** Every scenario that has targets, with its own assets, whatever is selected. */
export const checksIn = (state: EditorState, known: Measurements): Check[] =>
  jobsIn(projectIn(state))
    .filter(isChecked)
    .map((job) => checkOf(job, previewOf(state), known));

const ownJobOf = (state: EditorState, preview: Preview): Job =>
  jobsIn(projectIn(state)).find(({ stage }) => stage.scenario.id === preview.scenario.id) ??
  jobOf(projectIn(state), preview);

/** The scenario on stage, with its own assets. */
export const ownCheckIn = (state: EditorState, preview: Preview, known: Measurements): Check =>
  checkOf(ownJobOf(state, preview), preview, known);

export const verdictsOf = ({ stage, outcome }: Check): Verdict[] =>
  outcome?.ok
    ? stage.scenario.document.targets.map((target) => judge(target, metricsOn(stage)[target.metric], outcome.value))
    : [];

export const fails = (check: Check): boolean =>
  check.outcome?.ok === false || verdictsOf(check).some(({ met }) => !met);

export type ScenarioVerdict = 'pass' | 'fail' | 'running' | 'no-targets';

/** The scenarios that use a document, each judged with its own assets. */
export const verdictsUsing = (
  state: EditorState,
  known: Measurements,
  id: FileId,
): { id: FileId; name: string; verdict: ScenarioVerdict }[] =>
  jobsIn(projectIn(state))
    .filter(({ stage }) => stage.slots.some(({ entry }) => entry?.id === id))
    .map((job) => {
      const { scenario } = job.stage;
      return { id: scenario.id, name: scenario.document.name, verdict: verdictOfJob(job, previewOf(state), known) };
    });

function verdictOfJob(job: Job, preview: Preview | null, known: Measurements): ScenarioVerdict {
  if (!isChecked(job)) return 'no-targets';
  const check = checkOf(job, preview, known);
  if (check.outcome?.ok !== false && job.stage.scenario.document.targets.length === 0) return 'no-targets';
  return check.outcome === undefined ? 'running' : fails(check) ? 'fail' : 'pass';
}

/** What `arcbench check` would say of the project, as far as that is known yet. */
export interface Standing {
  /** For each target that is missed, its scenario's name. */
  readonly missed: readonly string[];
  /** The scenarios that cannot be run, and the files that cannot be read. */
  readonly unchecked: readonly string[];
  readonly isRunning: boolean;
}

export function standingIn(state: EditorState, known: Measurements): Standing {
  const checks = checksIn(state, known);
  const nameOf = ({ stage }: Check): string => stage.scenario.document.name;
  return {
    missed: checks.flatMap((check) => verdictsOf(check).flatMap(({ met }) => (met ? [] : nameOf(check)))),
    unchecked: [
      ...checks.filter(({ outcome }) => outcome?.ok === false).map(nameOf),
      ...projectIn(state)
        .entries.filter(hasRole('broken'))
        .map(({ document }) => document.name),
    ],
    isRunning: checks.some(({ outcome }) => outcome === undefined),
  };
}

/** The scenarios with targets whose files are sound, but whose run was given up, such as at a limit on work. */
export const refusedRunsIn = (
  state: EditorState,
  known: Measurements,
): { id: FileId; path: string; message: string }[] =>
  jobsIn(projectIn(state))
    .filter((job) => isChecked(job) && job.fault === undefined)
    .flatMap((job) => {
      const { outcome } = checkOf(job, previewOf(state), known);
      const { id, document } = job.stage.scenario;
      return outcome?.ok === false ? { id, path: document.file.path, message: outcome.error } : [];
    });

/** Keeps every target's verdict up to date, and the figures that Compare reviews while it is open. */
export function keepChecking(): void {
  function catchUp(): void {
    const state = useEditor.getState();
    const preview = previewOf(state);
    const isTrial = preview !== null && preview.tried.length > 0;
    const checked = jobsIn(projectIn(state)).filter((job) => isChecked(job) && !isRunBy(preview, job));
    const reviewed =
      useView.getState().tab === 'compare'
        ? editedJobs(state).flatMap(({ now, saved }) => (saved ? [now, saved] : now))
        : [];
    measure([...new Set([...(isTrial ? [ownJobOf(state, preview)] : []), ...reviewed, ...checked])]);
  }
  onTrailChange(catchUp);
  useView.subscribe((now, before) => now.tab !== before.tab && catchUp());
}
