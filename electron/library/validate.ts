import { projectOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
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
  return { result: { diagnostics }, documents: project.entries.length };
}

export type Validated = Awaited<ReturnType<typeof runValidate>>;
