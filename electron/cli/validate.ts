import { projectOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { faultInSettings } from '#core/unreal/names';
import { openWorkspace, withMeshes } from './open-workspace';
import { diagnose, type Report, refusal } from './report';

export async function validate(folder: string): Promise<Report> {
  const workspace = await openWorkspace(folder);
  const project = await withMeshes(folder, projectOf(workspace));
  const fault = faultInSettings(workspace);
  const diagnostics = [...(fault ? [refusal(fault)] : []), ...diagnose(projectDiagnostics(project))];
  const errors = diagnostics.filter(isError).length;
  const counts = [
    countOf(project.entries.length, 'document'),
    countOf(errors, 'error'),
    countOf(diagnostics.length - errors, 'warning'),
  ];
  return { lines: [counts.join(', ')], diagnostics };
}
