import { type Result, succeed } from '#core/base/result';
import { LINKS_KEY } from '#core/document/document';
import { type ExportSettings, settingsOrNone, withSetting } from '#core/document/settings';
import type { FileId, Workspace } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import type { ExportCheck } from '#core/protocol/host';
import { SCRIPT } from '#core/unreal/export/editor-script';
import { describeOmissions, planExport } from '#core/unreal/export/export';
import { describeLeftovers, type ExportPlan, narrowedTo } from '#core/unreal/export/plan';
import { newFileId, openFolder, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { settleWithDisk } from '../../state/files';
import { announce, caution, closeDialog, dismissLoss, instruct, tellOfLoss, useSettings } from '../../state/view';
import { checkExport, portableFolder, writeExport } from './exporting';

export type InTheWay = ExportCheck['inTheWay'];

export interface ExportRequest {
  readonly choice: ExportSettings;
  /** In the project's settings. */
  readonly remember: boolean;
  /** Undefined is all of them. */
  readonly only?: readonly FileId[];
  /** The notice counts only what had to be written. */
  readonly changedOnly?: boolean;
  /** What the user has seen, and has agreed to replace. */
  readonly replacing?: InTheWay;
}

/** Exports what is in the editor now, and closes the dialog. If files are in the way, it returns them and writes nothing. */
export async function sendExport(request: ExportRequest): Promise<Result<InTheWay>> {
  const { choice, only, changedOnly, replacing = [] } = request;
  const settled = await settleWithDisk('export');
  if (!settled.ok) return settled;
  if (!settled.value) return succeed([]);

  const workspace = useEditor.getState().history.committed;
  const plan = planExport(workspace, choice.as, only);
  if (!plan.ok) return plan;
  const found = await checkExport(choice, plan.value.files);
  if (!found.ok) return found;
  const { changed, inTheWay } = found.value;
  const agreed = new Set(replacing.map(({ why }) => why));
  if (inTheWay.some(({ why }) => !agreed.has(why))) return succeed(inTheWay);
  const written = await writeExport(workspace, choice, plan.value, inTheWay.length > 0);
  if (!written.ok) return written;

  closeDialog();
  keepChoice(request);
  const { folder, leftovers } = written.value;
  const { assets } = changedOnly ? narrowedTo(plan.value, changed) : plan.value;
  const isUnsaved = useEditor.getState().history.committed !== workspace;
  const summary = `Exported ${countOf(assets.length, 'asset')} to ${folder}${isUnsaved ? '. Save to keep the settings' : ''}`;
  const omissions = describeOmissions(plan.value);
  if (omissions) tellOfLoss(omissions, { topic: 'export' });
  else if (!only && makesUpForSaves(workspace, choice)) dismissLoss('export');
  if (choice.as === 'unreal-python') instruct(howToRun(folder, plan.value));
  else if (leftovers.length === 0) announce(summary);
  else caution(`${summary}. ${describeLeftovers(leftovers)}`);
  return succeed([]);
}

/** A failed export on save stands until that very export has been made. */
function makesUpForSaves(workspace: Workspace, { as, folder }: ExportSettings): boolean {
  const remembered = settingsOrNone(workspace).export;
  return !remembered?.onSave || (remembered.as === as && remembered.folder === folder.trim());
}

function keepChoice({ choice, remember }: ExportRequest): void {
  const project = openFolder();
  const kept = { ...choice, folder: portableFolder(project, choice.folder.trim()) };
  useSettings.setState(({ lastExport }) => ({ lastExport: { ...lastExport, [project]: { ...kept, onSave: false } } }));
  applyEdit('Export Settings', (current) => withSetting(current, ['export'], remember ? kept : undefined, newFileId));
}

function howToRun(folder: string, { unlinked = [], problems }: ExportPlan): string {
  const partlyLinked = problems.filter(({ path }) => path[0] === LINKS_KEY).map(({ entry }) => entry);
  const names = [...new Set([...unlinked, ...partlyLinked].map(({ document }) => document.name))];
  const run = `Exported. In Unreal’s Output Log, run py "${folder.replaceAll('\\', '/')}/${SCRIPT}" with --dry-run, with --pull, or with neither to apply.`;
  return names.length > 0
    ? `${run} It cannot reach all of ${listSome(names, 3)} until their paths are filled in under In Unreal.`
    : run;
}
