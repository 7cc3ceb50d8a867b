import { projectOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { faultInSettings } from '#core/unreal/names';
import { diagnose, refusal } from './failure';
import { type Snapshot, withMeshes } from './open-project';

export async function runValidate(snapshot: Snapshot) {
  const project = await withMeshes(snapshot, projectOf(snapshot.workspace));
  const fault = faultInSettings(snapshot.workspace);
  const diagnostics = [
    ...(fault ? [refusal(fault)] : []),
    ...diagnose(projectDiagnostics(project)),
    ...snapshot.notices,
  ];
  const errors = diagnostics.filter(isError).length;
  const counts = `${countOf(errors, 'error')}, ${countOf(diagnostics.length - errors, 'warning')}`;
  return { result: { diagnostics }, describe: () => [`${countOf(project.entries.length, 'document')}, ${counts}`] };
}
