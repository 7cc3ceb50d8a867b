import { changedValues } from '#core/analysis/differences';
import { sameData } from '#core/base/json';
import { createQueue } from '#core/base/queue';
import { fail, type Result, succeed } from '#core/base/result';
import { startHistory } from '#core/document/edit/history';
import { displacedIn } from '#core/document/merge/distinct-paths';
import {
  type ConflictAnswer,
  findOutsideChanges,
  type OutsideChange,
  settle,
  takeTheirs,
} from '#core/document/merge/outside-changes';
import { entryOf } from '#core/document/project';
import { holdsDocument } from '#core/document/read/read-document';
import { quickPreviews } from '#core/document/stage/choose-scenario';
import { changedIds, changesToSave, nameOf, workspaceFrom, workspaceOf } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { describeLeftovers } from '#core/unreal/export/plan';
import { enterAllPending, isAnyRefused } from '../ui/pending-entries';
import { beginScope, perProject } from '../ui/project-scope';
import { host } from './backend';
import { fileName, unsavedIn } from './derived';
import { fileIds, newFileId, useEditor } from './editor';
import { repairSelection } from './selection';
import {
  announce,
  caution,
  closeDialog,
  complain,
  dismissLoss,
  instruct,
  type OpenDialog,
  openDialog,
  tellOfLoss,
  useView,
} from './view';

/** A save of more takes long enough to need a word. */
const MANY_FILES = 100;

/** A read that overlapped a save would take our own writing for someone else's. It outlives a project, as the next one's opening waits too. */
const inTurn = createQueue();

/** Drops the open project, and reads the host's in its place. `start` runs once that is in the editor. */
export const readProject = (start: () => Promise<void>): Promise<void> =>
  inTurn(async () => {
    const read = await host('read', null);
    beginScope();
    if (!read.ok) return useEditor.setState({ project: { phase: 'failed', reason: read.error } });
    if (!read.value) return useEditor.setState({ project: { phase: 'none' } });

    const { files, meshFiles, otherJson, recovered, ...folder } = read.value;
    const saved = workspaceOf(files);
    const history = startHistory(workspaceOf([...files, ...quickPreviews(saved.catalog)], saved.catalog));
    useEditor.setState({
      project: { phase: 'open', ...folder },
      saved,
      history,
      meshFiles,
      otherJson,
    });
    if (recovered) tellOfLoss(recovered);
    fileIds();
    await start();
  });

/** Takes in what changed on disk, and returns the changes that clash with unsaved edits. */
async function catchUp(): Promise<Result<{ folder: string; reloaded: number; conflicts: OutsideChange[] }>> {
  const read = await host('read', null);
  if (!read.ok) return read;
  const state = useEditor.getState();
  if (state.project.phase !== 'open' || read.value?.folder !== state.project.folder)
    return fail('The project is no longer open.');

  const { files, recovered } = read.value;
  for (const key of ['meshFiles', 'otherJson'] as const)
    if (!sameData(read.value[key], state[key])) useEditor.setState({ [key]: read.value[key] });
  const changes = findOutsideChanges(state, files, newFileId);
  const harmless = changes.filter(({ conflicts }) => !conflicts);
  if (harmless.length > 0) {
    useEditor.setState(takeTheirs(state, harmless));
    repairSelection();
  }
  // The settings file is no document, and no news.
  const documents = harmless.filter(({ id, onDisk }) => (onDisk ? holdsDocument(onDisk) : entryOf(state.saved, id)));
  if (documents.length > 0) {
    const [only] = documents.length === 1 ? documents : [];
    const what = only?.onDisk ? nameOf(only.onDisk.path) : countOf(documents.length, 'file');
    announce(`Reloaded ${what} from disk${harmless.some(({ merge }) => merge) ? ', and kept your edits' : ''}`);
  }
  const taken = new Set(harmless.map(({ id }) => id));
  const gaveWay = changedIds(state.history.committed, useEditor.getState().history.committed)
    .filter((id) => !taken.has(id) && fileName(state, id) !== fileName(useEditor.getState(), id))
    .map(
      (id) =>
        `A file named ${fileName(state, id)} has appeared on disk, so yours is now ${fileName(useEditor.getState(), id)}.`,
    );
  if (recovered) tellOfLoss(recovered);
  if (gaveWay.length > 0) caution(gaveWay.join(' '));
  return succeed({
    folder: read.value.folder,
    reloaded: harmless.length,
    conflicts: changes.filter(({ conflicts }) => conflicts),
  });
}

/** The versions on disk that the user was last asked about. */
const asked = perProject((): { versions: unknown } => ({ versions: [] }));

/** It says nothing unless something was reloaded, and asks about a conflict once. False if the disk could not be read. */
export const reloadQuietly = (): Promise<boolean> =>
  inTurn(async () => {
    const outcome = await catchUp();
    if (!outcome.ok) return false;
    const { conflicts } = outcome.value;
    const { dialog } = useView.getState();
    const versions = conflicts.map(({ id, onDisk }) => [id, onDisk]);
    if (dialog?.type === 'conflict') {
      if (conflicts.length === 0) closeDialog();
      else if (!sameData(dialog.changes, conflicts)) openDialog({ ...dialog, changes: conflicts });
    } else if (dialog) return true;
    else if (conflicts.length > 0 && !sameData(versions, asked().versions))
      openDialog({ type: 'conflict', changes: conflicts, thenSave: false });
    asked().versions = versions;
    return true;
  });

export const reload = (): Promise<void> =>
  inTurn(async () => {
    const outcome = await catchUp();
    if (!outcome.ok) complain(outcome.error);
    else if (outcome.value.conflicts.length > 0)
      openDialog({ type: 'conflict', changes: outcome.value.conflicts, thenSave: false });
    else if (outcome.value.reloaded === 0) announce('No file has changed on disk');
  });

/** What a conflict has interrupted. */
export type Interrupted = Pick<Extract<OpenDialog, { type: 'conflict' }>, 'thenSave' | 'thenOpen'>;

/**
 * A file in conflict holds none of the other side's changes, so nothing may be sent from it. False if the user must
 * answer first, even about a conflict that they have put off.
 */
export const settleWithDisk = (thenOpen: Interrupted['thenOpen']): Promise<Result<boolean>> =>
  inTurn(async () => {
    const outcome = await catchUp();
    if (!outcome.ok) return outcome;
    const { conflicts } = outcome.value;
    if (conflicts.length > 0) openDialog({ type: 'conflict', changes: conflicts, thenSave: false, thenOpen });
    return succeed(conflicts.length === 0);
  });

export async function openOnceSettled(type: NonNullable<Interrupted['thenOpen']>): Promise<void> {
  const settled = await settleWithDisk(type);
  if (!settled.ok) complain(settled.error);
  else if (settled.value) openDialog({ type });
}

/** Set by the export tool. It gives the leftovers, or null if the project does not export on every save. */
export const onSaved = perProject((): { exportAll?: () => Promise<Result<readonly string[]> | null> } => ({}));

/** True if everything is now on disk. After a failure, every edit is still here. */
export const save = (): Promise<boolean> =>
  inTurn(async () => {
    const [unmended] = enterAllPending();
    const outcome = await catchUp();
    if (!outcome.ok) return notSaved(outcome.error);
    const { folder, conflicts } = outcome.value;
    if (conflicts.length > 0) {
      openDialog({ type: 'conflict', changes: conflicts, thenSave: true });
      return false;
    }

    const { saved, history } = useEditor.getState();
    const [displaced] = displacedIn(history.committed, saved);
    if (displaced !== undefined)
      return notSaved(`Two documents would go to ${history.committed.get(displaced)?.path}. Rename one.`);
    const changes = changesToSave(saved, history.committed);
    if (changes.length > MANY_FILES) instruct(`Saving ${countOf(changes.length, 'file')}…`);
    const written = await host('save', { project: folder, changes });
    if (!written.ok) return notSaved(written.error);
    dismissLoss('save');
    useEditor.setState({
      saved: workspaceFrom(
        [...history.committed].filter(([, file]) => !file.scratch),
        history.committed.catalog,
      ),
    });
    const only = changes.length === 1 ? changes[0]?.after : null;
    const done =
      changes.length === 0
        ? 'Nothing to save'
        : `Saved ${only ? nameOf(only.path) : countOf(changes.length, 'change')}`;
    const exported = await onSaved().exportAll?.();
    if (unmended)
      tellOfLoss(
        `${done}, but not “${unmended.typed}”. Mend the entry in ${unmended.whose ? `${unmended.whose()}’s ` : ''}${unmended.label}, or press Escape there to drop it.`,
        { topic: 'entry', holds: isAnyRefused },
      );
    if (exported?.ok === false)
      tellOfLoss(`${done}, but the export failed. ${exported.error}`, { tone: 'error', topic: 'export' });
    else if (exported) dismissLoss('export');
    if (exported?.ok && exported.value.length > 0)
      caution(`${done}, and exported. ${describeLeftovers(exported.value)}`);
    else if (!unmended && exported?.ok !== false) announce(exported ? `${done}, and exported` : done);
    return !unmended;
  });

function notSaved(reason: string): false {
  tellOfLoss(`Not saved. ${reason} Your edits are still here.`, {
    tone: 'error',
    topic: 'save',
    holds: () => unsavedIn(useEditor.getState()).length > 0,
  });
  return false;
}

export function resolveConflicts(
  answers: readonly ConflictAnswer[],
  { thenSave, thenOpen }: Partial<Interrupted> = {},
): void {
  const before = useEditor.getState().history.present;
  useEditor.setState((state) => settle(state, answers, newFileId));
  repairSelection();
  const after = useEditor.getState().history.present;
  const taken = [...new Set(answers.map(({ change }) => change.id))].flatMap((id) => {
    const [was, now] = [before, after].map((files) => entryOf(files, id)?.document);
    return was && now ? changedValues(was, now).map(({ says }) => `${now.name}’s ${says}`) : [];
  });
  if (taken.length > 0) instruct(`Taken from disk: ${listSome(taken, 4)}.`);
  if (thenSave) void save();
  else if (thenOpen) void openOnceSettled(thenOpen);
}
