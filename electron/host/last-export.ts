import type { ExportFormat } from '#core/document/settings';
import { workspaceOf } from '#core/document/workspace';
import { planExport } from '#core/unreal/export/export';
import { userState } from './user-state';

/** Gives a file's text as the documents of this user's last export make it, if they make that file. */
export async function lastExportedText(
  project: string,
): Promise<(name: string, format: ExportFormat) => string | undefined> {
  const exported = workspaceOf((await userState().snapshot(project, null))?.files ?? []);
  const texts = new Map<ExportFormat, ReadonlyMap<string, string>>();
  return (name, format) => {
    if (!texts.has(format)) {
      const plan = planExport(exported, format);
      texts.set(format, new Map(plan.ok ? plan.value.files.map((file) => [file.name, file.text]) : []));
    }
    return texts.get(format)?.get(name);
  };
}
