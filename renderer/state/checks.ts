import { isKnown } from '#core/analysis/preview-run';
import { judge, type Verdict } from '#core/analysis/targets';
import { memoize } from '#core/base/memoize';
import { fail, type Result, succeed } from '#core/base/result';
import { entriesOfKind, type Project } from '#core/document/project';
import { hasTargets } from '#core/document/read/read-targets';
import type { Stage } from '#core/document/stage/stage';
import { entriesOn, metricsOn, stagesIn } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import type { Metrics } from '#core/kinds/kind';
import { lastValue, perProject } from '../ui/project-scope';
import { onBeat } from '../workers/pacing';
import { baselineProjectIn, changedIn, isMidDrag, type Preview, previewOf, projectIn, stageNow } from './derived';
import { type EditorState, useEditor } from './editor';
import { type Job, jobOf, type Measurements, measure, outcomeOf, useMeasurements } from './measurements';
import { reachIn, settledProjectIn } from './reach';
import { useView } from './view';

/** Every scenario of a project. */
export const jobsIn = memoize((project: Project): Job[] => stagesIn(project).map((stage) => jobOf(project, stage)));

/** As `jobsIn` for the present project. In a drag, only those that it reaches are made anew. */
export const jobsNow = memoize((state: EditorState): readonly Job[] => {
  const { scenarios } = reachIn(state);
  return jobsIn(settledProjectIn(state)).map((job) =>
    scenarios.has(job.stage.scenario.id) ? jobOf(projectIn(state), stageNow(state, job.stage)) : job,
  );
});

/** In a drag, the state of the last beat: what is off stage is shown as of then, and so costs a step nothing. */
export function atLastBeat(state: EditorState): EditorState {
  const { askedOf } = useMeasurements.getState();
  return isMidDrag(state) && askedOf?.history.committed === state.history.committed ? askedOf : state;
}

/** Whether a drag has moved on since the last beat. */
export const isPastBeat = (state: EditorState): boolean => atLastBeat(state).history.present !== state.history.present;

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
  /** It cannot be run because of an error in its files. */
  readonly isFaulty?: boolean;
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
const checkWith = memoize(({ stage, fault }: Job) =>
  memoize((outcome: Result<Metrics>): Check => ({ stage, outcome, isFaulty: fault !== undefined })),
);

function checkOf(job: Job, state: EditorState, known: Measurements): Check {
  const [{ stage }, preview] = [job, previewOf(state)];
  const isOnScreen = preview && isRunBy(preview, job) && job.isLoaded && job.fault === undefined;
  if (isOnScreen && preview.refusal !== undefined) return { stage, outcome: fail(preview.refusal) };
  const outcome = isOnScreen && hasFigures(preview) ? succeed(preview.run.metrics) : outcomeOf(known, job);
  const isOld = !isOnScreen && isPastBeat(state) && reachIn(state).scenarios.has(stage.scenario.id);
  if (outcome) return isOld ? { ...checkWith(job)(outcome), isStale: true } : checkWith(job)(outcome);
  if (!isMidDrag(state)) return { stage, outcome };

  const jobs = sent().get(stage.scenario.id) ?? [];
  const earlier = isOnScreen
    ? preview.earlier && succeed(preview.earlier)
    : known.get(jobs.find(({ key }) => known.has(key))?.key ?? '');
  return { stage, outcome: earlier, ...(earlier && { isStale: true }) };
}

const stagedJob = memoize((project: Project) => memoize((preview: Preview) => jobOf(project, preview)));

function ownJobOf(state: EditorState, preview: Preview): Job {
  const jobs = preview.tried.length > 0 ? jobsNow(atLastBeat(state)) : [];
  return jobs.find(({ stage }) => stage.scenario.id === preview.scenario.id) ?? stagedJob(projectIn(state))(preview);
}

/** The scenario on stage, with its own assets. */
export const ownCheckIn = (state: EditorState, preview: Preview, known: Measurements): Check =>
  checkOf(ownJobOf(state, preview), state, known);

const lastChecks = lastValue<ReadonlyMap<Job, Check>>();

/**
 * Every scenario that has targets, with its own assets, whatever is selected. A step of a drag that changes no verdict
 * keeps them all, so the figures of the one on stage are to be had from `ownCheckIn`.
 */
export const checksIn = (state: EditorState, known: Measurements): ReadonlyMap<Job, Check> => {
  const [asked, preview] = [atLastBeat(state), previewOf(state)];
  const isOwnRun = preview?.tried.length === 0 && hasTargets(preview.scenario.document);
  const own = isOwnRun ? ownCheckIn(state, preview, known) : undefined;
  return lastChecks([asked, known, isPastBeat(state), own?.stage.scenario.id, own && gistOf(own)], () => {
    const jobs = jobsNow(asked).filter(isChecked);
    return new Map(jobs.map((job) => [job, own && isRunBy(preview, job) ? own : checkOf(job, state, known)]));
  });
};

const gistOf = memoize((check: Check): string =>
  [check.isStale, check.outcome?.ok || check.outcome?.error, ...verdictsOf(check).map(({ met }) => met)].join(),
);

export const verdictsOf = memoize(({ stage, outcome }: Check): readonly Verdict[] =>
  outcome?.ok
    ? stage.scenario.document.targets.map((target) => judge(target, metricsOn(stage)[target.metric], outcome.value))
    : [],
);

export const fails = (check: Check): boolean =>
  check.outcome?.ok === false || verdictsOf(check).some(({ met }) => !met);

export type ScenarioVerdict = 'pass' | 'fail' | 'running' | 'no-targets';

const lastUsers = lastValue<readonly { id: FileId; name: string; verdict: ScenarioVerdict; isStale: boolean }[]>();

/** The scenarios that use a document, each judged with its own assets. */
export function verdictsUsing(state: EditorState, known: Measurements, id: FileId) {
  const checks = checksIn(state, known);
  return lastUsers([checks, id], () =>
    jobsNow(atLastBeat(state))
      .filter(({ stage }) => stage.slots.some(({ entry }) => entry?.id === id))
      .map((job) => ({
        id: job.stage.scenario.id,
        name: job.stage.scenario.document.name,
        verdict: verdictOf(checks.get(job)),
        isStale: checks.get(job)?.isStale ?? false,
      })),
  );
}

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

const lastStanding = lastValue<CheckStatus>();

export function standingIn(state: EditorState, known: Measurements): CheckStatus {
  const checks = checksIn(state, known);
  return lastStanding([checks], () => {
    const [missed, unchecked]: [string[], string[]] = [[], []];
    let isRunning = false;
    for (const check of checks.values()) {
      const { name } = check.stage.scenario.document;
      if (!check.outcome || check.isStale) isRunning = true;
      else if (!check.outcome.ok) unchecked.push(name);
      else for (const { met } of verdictsOf(check)) if (!met) missed.push(name);
    }
    const broken = entriesOfKind(settledProjectIn(state), 'broken');
    return { missed, unchecked: [...unchecked, ...broken.map(({ document }) => document.name)], isRunning };
  });
}

const refusedAmong = memoize((checks: ReadonlyMap<Job, Check>) =>
  [...checks.values()].flatMap(({ stage: { scenario }, outcome, isFaulty }) =>
    outcome?.ok === false && !isFaulty
      ? { id: scenario.id, path: scenario.document.file.path, message: outcome.error }
      : [],
  ),
);

/** The scenarios with targets whose files are sound, but whose run was given up, such as at a limit on work. */
export const refusedRunsIn = (state: EditorState, known: Measurements) => refusedAmong(checksIn(state, known));

/** Keeps every target's verdict up to date, and the figures that Compare reviews while it is open. */
export function keepChecking(): void {
  function catchUp(): void {
    const state = useEditor.getState();
    const askedOf = isMidDrag(state) ? state : undefined;
    if (askedOf !== useMeasurements.getState().askedOf) useMeasurements.setState({ askedOf });
    const preview = previewOf(state);
    const isTrial = preview !== null && preview.tried.length > 0;
    const checked = jobsNow(state).filter((job) => isChecked(job) && !isRunBy(preview, job));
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
