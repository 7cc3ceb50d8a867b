import { projectOf, rulesOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { faultInSettings } from '#core/unreal/names';
import { diagnose, refusal } from './failure';
import { type Snapshot, withMeshes } from './open-project';

export async function runValidate(snapshot: Snapshot) {
  const project = await withMeshes(snapshot, projectOf(snapshot.workspace));
  const fault = faultInSettings(snapshot.workspace);
  const found = diagnose(projectDiagnostics(project));
  // A bad rule is told of in each scenario that follows it, and there may be none.
  const unfollowed = rulesOf(snapshot.workspace).findings.filter(
    ({ message }) => !found.some((told) => told.message === message),
  );
  const diagnostics = [
    ...(fault ? [refusal(fault)] : []),
    ...unfollowed.map(({ message }) => refusal(message)),
    ...found,
    ...snapshot.notices,
  ];
  const errors = diagnostics.filter(isError).length;
  const counts = `${countOf(errors, 'error')}, ${countOf(diagnostics.length - errors, 'warning')}`;
  return { result: { diagnostics }, describe: () => [`${countOf(project.entries.length, 'document')}, ${counts}`] };
}
