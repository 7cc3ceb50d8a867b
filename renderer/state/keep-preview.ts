import type { Stage } from '#core/document/stage/stage';
import type { FileId, Workspace } from '#core/document/workspace';
import { applyEdit } from './edits';
import { requestFor, useRequests } from './goals';
import { shareItemIds } from './lists';
import { copyPins } from './pins';
import { useSweepChoices } from './study-choices';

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
    const sweep = useSweepChoices.getState()[document.type.id];
    if (sweep?.metric?.scenarioId === from)
      useSweepChoices.setState({ [document.type.id]: { ...sweep, metric: { ...sweep.metric, scenarioId: id } } });
  }
  applyEdit(label, () => workspace);
}
