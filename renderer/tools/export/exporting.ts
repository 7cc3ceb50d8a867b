import { relativePath } from '#core/base/paths';
import { fail, type Result, succeed } from '#core/base/result';
import { type ExportSettings, settingsOf } from '#core/document/settings';
import type { Workspace } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import type { ExportCheck, HostReplies } from '#core/protocol/host';
import { describeOmissions, planExport } from '#core/unreal/export/export';
import { describeLeftovers, type ExportedFile, type ProjectExport } from '#core/unreal/export/plan';
import { host } from '../../state/backend';
import { openFolder, useEditor } from '../../state/editor';
import { onSaved } from '../../state/files';
import { announce, complain } from '../../state/view';
import { noteExport } from '../compare/baseline';

/** How to write a folder in the settings: from the project's own where it can be, so that it suits every colleague. */
export function portableFolder(project: string, folder: ExportSettings['folder']): string {
  const [from = [], to = []] = [project, folder].map((path) => path.split(/[/\\]/));
  return from[0] === to[0] && to.length > 1 ? relativePath(`${from.join('/')}/.`, to.join('/')) || '.' : folder;
}

type Destination = Pick<ExportSettings, 'as' | 'folder'>;

const jobOf = ({ as, folder }: Destination, files: readonly ExportedFile[]) => ({
  project: openFolder(),
  folder: folder.trim(),
  format: as,
  files: files.map(({ name, text }) => ({ name, text })),
});

export const checkExport = (to: Destination, files: readonly ExportedFile[]): Promise<Result<ExportCheck>> =>
  host('checkExport', jobOf(to, files));

/** `workspace` is what the plan was made from. The leftovers are the files of renamed and deleted assets. */
export async function writeExport(
  workspace: Workspace,
  to: Destination,
  plan: ProjectExport,
  force = false,
): Promise<Result<HostReplies['export']>> {
  const written = await host('export', { ...jobOf(to, plan.files), force });
  if (!written.ok) return written;
  void noteExport(workspace, plan);
  return succeed({ ...written.value, leftovers: written.value.leftovers.filter((name) => !plan.isStillWanted(name)) });
}

export function exportOnSave(): void {
  onSaved().exportAll = exportAfterSave;
}

async function exportAfterSave(): Promise<Result<readonly string[]> | null> {
  const { saved } = useEditor.getState();
  const settings = settingsOf(saved);
  if (!settings.ok) return settings;
  const remembered = settings.value.export;
  if (!remembered?.onSave) return null;

  const plan = planExport(saved, remembered.as);
  if (!plan.ok) return plan;
  const written = await writeExport(saved, remembered, plan.value);
  if (!written.ok) {
    const found = await checkExport(remembered, plan.value.files);
    const names = found.ok ? found.value.inTheWay.map(({ name }) => name) : [];
    return names.length > 0
      ? fail(`It would lose what is in ${listSome(names, 3)}. Press Export to see what.`)
      : written;
  }
  const { leftovers } = written.value;
  const omissions = describeOmissions(plan.value);
  if (!omissions) return succeed(leftovers);
  return fail(`${omissions} See Problems.${leftovers.length > 0 ? ` ${describeLeftovers(leftovers)}` : ''}`);
}

export async function setUpCompletion(): Promise<void> {
  const written = await host('writeSchema', { project: openFolder() });
  if (written.ok) announce(`Wrote ${listSome(written.value)}. Open this folder in VS Code.`);
  else complain(written.error);
}
