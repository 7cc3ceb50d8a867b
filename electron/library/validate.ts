import { projectOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { faultInSettings } from '#core/unreal/names';
import { diagnose, refusal } from './failure';
import { type Snapshot, withMeshes } from './open-project';
import type { ValidateResult } from './types';

export interface Validated {
  readonly result: ValidateResult;
  readonly documents: number;
}

export async function runValidate(snapshot: Snapshot): Promise<Validated> {
  const project = await withMeshes(snapshot, projectOf(snapshot.workspace));
  const fault = faultInSettings(snapshot.workspace);
  const diagnostics = [
    ...(fault ? [refusal(fault)] : []),
    ...diagnose(projectDiagnostics(project)),
    ...snapshot.notices,
  ];
  return { result: { diagnostics }, documents: project.entries.length };
}
