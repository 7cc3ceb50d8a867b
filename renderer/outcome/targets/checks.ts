import { judge, type Verdict } from '#core/analysis/targets';
import { hasRole, type Project } from '#core/document/project';
import { entriesOn, stageOf } from '#core/document/stage';
import type { Metrics } from '#core/kinds/kind';
import { memoize } from '#core/memoize';
import { fail, type Result, succeed } from '#core/result';
import { previewOf, projectIn, savedProjectIn, unsavedIn } from '../../state/derived';
import { type EditorState, useEditor } from '../../state/editor';
import { useView } from '../../state/view';
import { metricsOn } from '../fields';
import { type Job, jobOf, type Measurements, measure, outcomeOf } from './measurements';

/** Every scenario of a project. */
export const jobsIn = memoize((project: Project): Job[] =>
  project.entries.filter(hasRole('scenario')).map((scenario) => jobOf(project, stageOf(project, scenario))),
);

/** The scenarios that use a document with unsaved changes, each as it is and as it was saved. */
export const editedJobs = memoize((state: EditorState): { readonly now: Job; readonly saved: Job | undefined }[] => {
  const unsaved = new Set(unsavedIn(state));
  if (unsaved.size === 0) return [];
  const before = new Map(jobsIn(savedProjectIn(state)).map((job) => [job.stage.scenario.id, job]));
  return jobsIn(projectIn(state))
    .filter(({ stage }) => entriesOn(stage).some(({ id }) => unsaved.has(id)))
    .map((now) => ({ now, saved: before.get(now.stage.scenario.id) }));
});

const hasTargets = ({ stage }: Job): boolean => stage.scenario.document.targets.length > 0;

export interface Check {
  readonly stage: Job['stage'];
  /** Undefined while it is not known. */
  readonly outcome: Result<Metrics> | undefined;
}

/** The scenario on stage, as the preview ran it, and then every other one that has targets. */
export function checksIn(state: EditorState, known: Measurements): Check[] {
  const preview = previewOf(state);
  const others = jobsIn(projectIn(state))
    .filter((job) => hasTargets(job) && job.stage.scenario.id !== preview?.scenario.id)
    .map((job) => ({ stage: job.stage, outcome: outcomeOf(known, job) }));
  if (!preview) return others;
  const { fault, isLoaded } = jobOf(projectIn(state), preview);
  const ran = isLoaded && !preview.isDraft ? succeed(preview.run.metrics) : undefined;
  // A quick preview names no assets, which would be a fault in a file.
  const faulty = fault !== undefined && !preview.scenario.document.file.scratch;
  return [{ stage: preview, outcome: faulty ? fail(fault) : ran }, ...others];
}

export const verdictsOf = ({ stage, outcome }: Check): Verdict[] =>
  outcome?.ok
    ? stage.scenario.document.targets.map((target) => judge(target, metricsOn(stage)[target.metric], outcome.value))
    : [];

/** An edit reruns the targets that it may have moved. The rest wait until they are looked at, or for an export. */
export function keepChecking(): void {
  function catchUp(): void {
    const [state, { dock, dialog }] = [useEditor.getState(), useView.getState()];
    const edited = editedJobs(state);
    const watched =
      dock === 'Targets' || dialog?.type === 'export' ? jobsIn(projectIn(state)) : edited.map(({ now }) => now);
    const reviewed = dock === 'Compare' ? edited.flatMap(({ now, saved }) => (saved ? [now, saved] : [])) : [];
    const staged = previewOf(state)?.scenario.id;
    measure([
      ...new Set([...watched.filter((job) => hasTargets(job) && job.stage.scenario.id !== staged), ...reviewed]),
    ]);
  }
  useEditor.subscribe(catchUp);
  useView.subscribe((now, before) => (now.dock !== before.dock || now.dialog !== before.dialog) && catchUp());
}
