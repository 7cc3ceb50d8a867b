import { z } from 'zod';
import { sameData } from '#core/base/json';
import { type Result, succeed } from '#core/base/result';
import { alignedWith } from '#core/document/merge/baseline';
import type { SourceFile, Workspace } from '#core/document/workspace';
import { workspaceOf } from '#core/document/workspace';
import type { KeptSnapshot } from '#core/protocol/host';
import { filesAfterExport, isWhole } from '#core/unreal/export/last-export';
import type { ExportPlan } from '#core/unreal/export/plan';
import { host } from '../../state/backend';
import { newFileId, openFolder, useEditor } from '../../state/editor';
import { shareItemIds } from '../../state/lists';
import { rememberedStore } from '../../state/remembered';
import { announce, caution, complain, dismissLoss, openDialog, tellOfLoss } from '../../state/view';
import { perProject, projectStore } from '../../ui/project-scope';

// What the edits are held against. The last save moves on with each save; the others stay where they are.

const choiceSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['save', 'commit']) }),
  z.object({ type: z.literal('snapshot'), name: z.string().nullable() }),
]);
export type BaselineChoice = z.output<typeof choiceSchema>;

export const LAST_SAVE: BaselineChoice = { type: 'save' };

export const useBaselineChoice = rememberedStore('baseline', z.object({ choice: choiceSchema }), () => ({
  choice: LAST_SAVE,
}));

/** The last export and the checkpoints, newest first. */
export const useSnapshots = projectStore<{ readonly snapshots: readonly KeptSnapshot[] }>(() => ({ snapshots: [] }));

export function labelOf(choice: BaselineChoice): string {
  if (choice.type === 'snapshot') return choice.name ?? 'Last Export';
  return choice.type === 'save' ? 'Last Save' : 'Last Commit';
}

async function filesOf(
  choice: BaselineChoice,
): Promise<Result<{ name: string; title: string; files: readonly SourceFile[] }>> {
  const project = openFolder();
  if (choice.type === 'snapshot') {
    const read = await host('readSnapshot', { project, name: choice.name });
    return read.ok
      ? succeed({ name: choice.name ?? 'Exported', title: choice.name ?? 'the last export', files: read.value })
      : read;
  }
  const read = await host('readCommit', { project });
  return read.ok ? succeed({ name: 'Committed', title: `commit ${read.value.title}`, files: read.value.files }) : read;
}

/** `turn` counts the requests, so that a slow one cannot overtake a later one. */
const loaded = perProject((): { turn: number; from?: unknown } => ({ turn: 0 }));

/** Returns why it could not be read, or null. */
async function load(choice: BaselineChoice): Promise<string | null> {
  const last = loaded();
  const turn = ++last.turn;
  const read = choice.type === 'save' ? null : await filesOf(choice);
  if (last !== loaded() || turn !== last.turn) return null;
  if (read?.ok === false) return read.error;
  useBaselineChoice.setState({ choice });
  const { saved, history } = useEditor.getState();
  const from = [read?.value, [...saved.keys()]];
  if (sameData(from, last.from)) return null;
  last.from = from;
  const aligned = (files: readonly SourceFile[]): Workspace =>
    alignedWith([...history.committed, ...saved], files, newFileId, saved.catalog);
  const baseline = read && { name: read.value.name, title: read.value.title, workspace: aligned(read.value.files) };
  for (const [id, file] of baseline?.workspace ?? []) {
    const current = history.committed.get(id);
    if (current) shareItemIds(current, file);
  }
  useEditor.setState({ baseline });
  return null;
}

export async function chooseBaseline(choice: BaselineChoice): Promise<void> {
  const fault = await load(choice);
  const others =
    choice.type === 'commit' ? 'the last save, the last export or a checkpoint' : 'the last save or a checkpoint';
  if (fault !== null)
    caution(
      `${fault} You can compare with ${others}.`,
      () => useBaselineChoice.getState().choice !== choice && !useEditor.getState().baseline,
    );
}

export async function listSnapshots(): Promise<void> {
  const listed = await host('snapshots', { project: openFolder() });
  if (listed.ok) useSnapshots.setState({ snapshots: listed.value });
}

/** A commit or an export may have been made since. One that can no longer be read stays as it was, if it ever was. */
export async function refreshBaseline(): Promise<void> {
  if (!openFolder()) return;
  const { choice } = useBaselineChoice.getState();
  const fault = choice.type === 'save' ? null : await load(choice);
  if (fault === null || useEditor.getState().baseline) return;
  useBaselineChoice.setState({ choice: LAST_SAVE });
  caution(`${fault} Changes are compared with the last save.`);
}

async function keep(name: KeptSnapshot['name'], workspace: Workspace | null): Promise<Result<unknown>> {
  const files = workspace && [...workspace.values()].filter(({ scratch }) => !scratch);
  const kept = await host('keepSnapshot', { project: openFolder(), name, files });
  await listSnapshots();
  return kept;
}

/** The export itself has worked, so a failure here is not reported as its own. */
export async function noteExport(workspace: Workspace, plan: ExportPlan): Promise<void> {
  await keep(
    null,
    workspaceOf(
      filesAfterExport(isWhole(workspace, plan) ? null : await readLastExport(), workspace, plan),
      workspace.catalog,
    ),
  );
  await refreshBaseline();
}

/** Null where there has been none. */
async function readLastExport(): Promise<readonly SourceFile[] | null> {
  const read = await host('readSnapshot', { project: openFolder(), name: null });
  return read.ok ? read.value : null;
}

async function createCheckpoint(name: string): Promise<void> {
  const kept = await keep(name, useEditor.getState().history.committed);
  if (!kept.ok) return tellOfLoss(`The checkpoint was not kept. ${kept.error}`, { tone: 'error', topic: 'checkpoint' });
  dismissLoss('checkpoint');
  await chooseBaseline({ type: 'snapshot', name });
  announce(`Changes are now compared with ${name}, also after a save.`);
}

export async function askForCheckpoint(): Promise<void> {
  await listSnapshots();
  const taken = useSnapshots.getState().snapshots.map(({ name }) => name);
  let number = 1;
  while (taken.includes(`Checkpoint ${number}`)) number++;
  openDialog({
    type: 'name',
    title: 'New checkpoint',
    description:
      'It keeps every value as it is now, to compare with later. It is on this computer only, and not in the project.',
    name: `Checkpoint ${number}`,
    accept(name) {
      if (taken.includes(name)) return `There is a checkpoint named “${name}” already.`;
      void createCheckpoint(name);
      return null;
    },
  });
}

export async function deleteCheckpoint(name: string): Promise<void> {
  const gone = await keep(name, null);
  if (gone.ok) await chooseBaseline(LAST_SAVE);
  else complain(gone.error);
}
