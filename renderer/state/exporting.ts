import { type ExportSettings, settingsOf } from '#core/document/settings';
import { listSome } from '#core/fields/format';
import { relativePath } from '#core/paths';
import { fail, type Result, succeed } from '#core/result';
import { faultyNames, planUnattendedExport } from '#core/unreal/export';
import { describeLeftovers } from '#core/unreal/export-plan';
import { host } from './backend';
import { noteExport } from './baseline';
import { openFolder, useEditor } from './editor';
import { announce, complain } from './view';

/** How to write a folder in the settings: from the project's own where it can be, so that it suits every colleague. */
export function portableFolder(project: string, folder: ExportSettings['folder']): string {
  const [from = [], to = []] = [project, folder].map((path) => path.split(/[/\\]/));
  return from[0] === to[0] && to.length > 1 ? relativePath(`${from.join('/')}/.`, to.join('/')) || '.' : folder;
}

/** Returns the files that renamed and deleted assets left behind. Null if the project does not export on every save. */
export async function exportAfterSave(): Promise<Result<readonly string[]> | null> {
  const { saved } = useEditor.getState();
  const settings = settingsOf(saved);
  if (!settings.ok) return settings;
  const remembered = settings.value.export;
  if (!remembered?.onSave) return null;

  const plan = planUnattendedExport(saved, remembered.as);
  if (!plan.ok) return plan;
  const written = await host('export', {
    project: openFolder(),
    folder: remembered.folder,
    files: plan.value.files,
    format: remembered.as,
  });
  const faulty = faultyNames(plan.value);
  if (!written.ok) return written;
  void noteExport(saved, plan.value);
  const { leftovers } = written.value;
  if (faulty.length === 0) return succeed(leftovers);
  return fail(
    `It leaves out ${listSome(faulty)}, for the errors under Problems.${leftovers.length > 0 ? ` ${describeLeftovers(leftovers)}` : ''}`,
  );
}

export async function setUpCompletion(): Promise<void> {
  const written = await host('writeSchema', { project: openFolder() });
  if (written.ok) announce(`Wrote ${listSome(written.value)}. Open this folder in VS Code.`);
  else complain(written.error);
}
