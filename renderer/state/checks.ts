import { isKnown } from '#core/analysis/preview-run';
import { judge, type Verdict } from '#core/analysis/targets';
import { memoize } from '#core/base/memoize';
import { fail, type Result, succeed } from '#core/base/result';
import { entriesOfKind, type Project, projectOf, projectWith } from '#core/document/project';
import { hasTargets } from '#core/document/read/read-targets';
import type { Stage } from '#core/document/stage/stage';
import { entriesOn, metricsOn, stagesIn } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import type { Metrics } from '#core/kinds/kind';
import { perProject } from '../ui/project-scope';
import { onBeat } from '../workers/pacing';
import { baselineProjectIn, changedIn, isMidDrag, type Preview, previewOf, projectIn } from './derived';
import { type EditorState, useEditor } from './editor';
import { type Job, jobOf, type Measurements, measure, outcomeOf } from './measurements';
import { stagesNow } from './reach';
import { useView } from './view';

/** Every scenario of a project. */
export const jobsIn = memoize((project: Project): Job[] => stagesIn(project).map((stage) => jobOf(project, stage)));

const settledJobs = memoize((project: Project) => new Map(jobsIn(project).map((job) => [job.stage, job])));

/** As `jobsIn` for the present project. A step of a drag makes only those anew that it reaches. */
export const jobsNow = memoize((state: EditorState): readonly Job[] => {
  const settled = settledJobs(projectWith(state.history.committed)(state.meshes));
  return stagesNow(state).map((stage) => settled.get(stage) ?? jobOf(projectIn(state), stage));
});

/** The scenarios that use a changed document or used to, each as it is and as it is in the baseline. */
export const editedJobs = memoize((state: EditorState): { readonly now: Job; readonly saved: Job | undefined }[] => {
  const changed = new Set(changedIn(state));
  if (changed.size === 0) return [];
  const before = new Map(jobsIn(baselineProjectIn(state)).map((job) => [job.stage.scenario.id, job]));
  return jobsNow(state)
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
  /** The outcome is of an earlier step of the drag that is under way. */
  readonly isStale?: true;
}

/** The preview's figures serve for its scenario only where it is that scenario's own run. */
const isRunBy = (preview: Preview | null, { stage }: Job): boolean =>
  preview?.scenario.id === stage.scenario.id && preview.tried.length === 0;

const hasFigures = (preview: Preview): boolean =>
  !preview.isCoarse &&
  !preview.isStale &&
  preview.scenario.document.targets.every(({ metric }) => isKnown(preview, metric));

/** By scenario, the jobs that were sent for it lately, the newest first. */
const sent = perProject(() => new Map<FileId, readonly Job[]>());
const KEPT_JOBS = 8;

/** It stays the same object while the job and the outcome do, so that it is judged once. */
const checkWith = memoize(({ stage }: Job) => memoize((outcome: Result<Metrics>): Check => ({ stage, outcome })));

function checkOf(job: Job, state: EditorState, known: Measurements): Check {
  const [{ stage }, preview] = [job, previewOf(state)];
  const isOnScreen = preview && isRunBy(preview, job) && job.isLoaded && job.fault === undefined;
  if (isOnScreen && preview.refusal !== undefined) return { stage, outcome: fail(preview.refusal) };
  const outcome = isOnScreen && hasFigures(preview) ? succeed(preview.run.metrics) : outcomeOf(known, job);
  if (outcome) return checkWith(job)(outcome);
  if (!isMidDrag(state)) return { stage, outcome };

  const jobs = sent().get(stage.scenario.id) ?? [];
  const earlier = isOnScreen
    ? preview.earlier && succeed(preview.earlier)
    : known.get(jobs.find(({ key }) => known.has(key))?.key ?? '');
  return { stage, outcome: earlier, ...(earlier && { isStale: true }) };
}

const checkedJobs = memoize((state: EditorState) => jobsNow(state).filter(isChecked));

const checksOf = memoize((state: EditorState) =>
  memoize((known: Measurements) => checkedJobs(state).map((job) => checkOf(job, state, known))),
);

/** Every scenario that has targets, with its own assets, whatever is selected. */
export const checksIn = (state: EditorState, known: Measurements): readonly Check[] => checksOf(state)(known);

const ownJobOf = (state: EditorState, preview: Preview): Job =>
  jobsNow(state).find(({ stage }) => stage.scenario.id === preview.scenario.id) ?? jobOf(projectIn(state), preview);

/** The scenario on stage, with its own assets. */
export const ownCheckIn = (state: EditorState, preview: Preview, known: Measurements): Check =>
  checkOf(ownJobOf(state, preview), state, known);

export const verdictsOf = memoize(({ stage, outcome }: Check): readonly Verdict[] =>
  outcome?.ok
    ? stage.scenario.document.targets.map((target) => judge(target, metricsOn(stage)[target.metric], outcome.value))
    : [],
);

export const fails = (check: Check): boolean =>
  check.outcome?.ok === false || verdictsOf(check).some(({ met }) => !met);

export type ScenarioVerdict = 'pass' | 'fail' | 'running' | 'no-targets';

/** The scenarios that use a document, each judged with its own assets. */
export const verdictsUsing = (
  state: EditorState,
  known: Measurements,
  id: FileId,
): { id: FileId; name: string; verdict: ScenarioVerdict; isStale: boolean }[] =>
  jobsNow(state)
    .filter((job) => usedBy(job).has(id))
    .map((job) => {
      const { scenario } = job.stage;
      const check = isChecked(job) ? checkOf(job, state, known) : undefined;
      return {
        id: scenario.id,
        name: scenario.document.name,
        verdict: verdictOf(check),
        isStale: check?.isStale ?? false,
      };
    });

const usedBy = memoize(({ stage }: Job) => new Set(stage.slots.map(({ entry }) => entry?.id)));

function verdictOf(check: Check | undefined): ScenarioVerdict {
  if (!check || (check.outcome?.ok !== false && check.stage.scenario.document.targets.length === 0))
    return 'no-targets';
  return check.outcome === undefined ? 'running' : fails(check) ? 'fail' : 'pass';
}

/** What `arcbench check` would say of the project, as far as that is known yet. */
export interface CheckStatus {
  /** For each target that is missed, its scenario's name. */
  readonly missed: readonly string[];
  /** The scenarios that cannot be run, and the files that cannot be read. */
  readonly unchecked: readonly string[];
  readonly isRunning: boolean;
}

export function standingIn(state: EditorState, known: Measurements): CheckStatus {
  const [missed, unchecked]: [string[], string[]] = [[], []];
  let isRunning = false;
  for (const check of checksIn(state, known)) {
    const { name } = check.stage.scenario.document;
    if (!check.outcome || check.isStale) isRunning = true;
    else if (!check.outcome.ok) unchecked.push(name);
    else for (const { met } of verdictsOf(check)) if (!met) missed.push(name);
  }
  const broken = entriesOfKind(projectOf(state.history.committed), 'broken');
  return { missed, unchecked: [...unchecked, ...broken.map(({ document }) => document.name)], isRunning };
}

/** The scenarios with targets whose files are sound, but whose run was given up, such as at a limit on work. */
export const refusedRunsIn = (
  state: EditorState,
  known: Measurements,
): { id: FileId; path: string; message: string }[] =>
  checksIn(state, known).flatMap(({ stage, outcome }, index) =>
    outcome?.ok === false && checkedJobs(state)[index]?.fault === undefined
      ? { id: stage.scenario.id, path: stage.scenario.document.file.path, message: outcome.error }
      : [],
  );

/** Keeps every target's verdict up to date, and the figures that Compare reviews while it is open. */
export function keepChecking(): void {
  function catchUp(): void {
    const state = useEditor.getState();
    const preview = previewOf(state);
    const isTrial = preview !== null && preview.tried.length > 0;
    const checked = checkedJobs(state).filter((job) => !isRunBy(preview, job));
    const own = isTrial ? [ownJobOf(state, preview)] : [];
    for (const job of [...own, ...checked]) {
      const before = sent().get(job.stage.scenario.id) ?? [];
      if (before[0]?.key !== job.key) sent().set(job.stage.scenario.id, [job, ...before].slice(0, KEPT_JOBS));
    }
    const reviewed =
      useView.getState().tab === 'compare'
        ? editedJobs(state).flatMap(({ now, saved }) => (saved ? [now, saved] : now))
        : [];
    measure([...new Set([...own, ...reviewed, ...checked])]);
  }
  useEditor.subscribe(() => onBeat(catchUp));
  useView.subscribe((now, before) => now.tab !== before.tab && catchUp());
}
