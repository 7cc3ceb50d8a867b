import { formatPath } from '../../base/json';
import { isError } from '../../fields/finding';
import { entryOf, hasRole, projectOf } from '../project';
import type { Diagnostic } from '../read/diagnostics';
import { changedIds, type Workspace } from '../workspace';
import { entriesBehind, type Stage, stageOf } from './stage';
import { stageDiagnostics } from './stage-diagnostics';

/** An error between a scenario's documents, such as the limit on its shots, that an edit would cause. */
export interface Breach {
  readonly stage: Stage;
  readonly fault: Diagnostic;
}

/** Without the message, whose figures change while a fault is being mended in steps. */
const placeOf = ({ entry, path }: Diagnostic): string => `${entry.id} ${formatPath(path)}`;

/** A fault that was there already is no breach: it must not block other edits. */
export function breachesOf(before: Workspace, after: Workspace): Breach[] {
  const changed = new Set(changedIds(before, after));
  const project = projectOf(after);
  return project.entries.filter(hasRole('scenario')).flatMap((scenario) => {
    const stage = stageOf(project, scenario);
    const faults = entriesBehind(stage).some(({ id }) => changed.has(id))
      ? stageDiagnostics(stage).filter(isError)
      : [];
    if (faults.length === 0) return [];
    const was = entryOf(before, scenario.id);
    const known = hasRole('scenario')(was) ? stageDiagnostics(stageOf(projectOf(before), was)).filter(isError) : [];
    return faults
      .filter((fault) => !known.some((old) => placeOf(old) === placeOf(fault)))
      .map((fault) => ({
        stage,
        fault: { ...fault, message: `This would break ${scenario.document.name}. ${fault.message}` },
      }));
  });
}
