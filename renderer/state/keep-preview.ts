import type { Stage } from '#core/document/stage/stage';
import type { FileId, Workspace } from '#core/document/workspace';
import { perProject } from '../ui/project-scope';
import { applyEdit } from './edits';
import { requestFor, useRequests } from './goals';
import { shareItemIds } from './lists';
import { copyPins } from './pins';

/** Each is told when a quick preview has become a scenario. */
export const keptListeners = perProject((): ((preview: FileId, scenario: FileId) => void)[] => []);

/**
 * Takes on a workspace in which the scenario `id` was made of this run. If the run was a quick preview, the scenario takes
 * its place, and so gets its pins, its goals and the figure being swept. The preview keeps them too, for an undo.
 */
export function applyNewScenario(
  label: string,
  workspace: Workspace,
  id: FileId,
  stage: Pick<Stage, 'scenario'>,
): void {
  const { id: from, document } = stage.scenario;
  const file = workspace.get(id);
  if (document.file.scratch && file) {
    shareItemIds(document.file, file);
    copyPins(from, id);
    useRequests.setState({ [id]: requestFor(stage) });
    for (const follow of keptListeners()) follow(from, id);
  }
  applyEdit(label, () => workspace);
}
