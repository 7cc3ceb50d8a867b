import type { SlotReference } from '#core/document/document';
import { removeValue } from '#core/document/edit/fields';
import { findEntry, hasRole } from '#core/document/project';
import { changesToKeep } from '#core/document/stage/keep-stage';
import type { Stage } from '#core/document/stage/stage';
import { stageOf, triedNames } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { projectIn, selectedEntry } from './derived';
import { useEditor } from './editor';
import { applyChanges, applyEdit, setting } from './edits';
import { select } from './selection';

/** Makes what is being tried the scenario's own. */
export function adoptTrial(stage: Stage, label = `Use ${triedNames(stage)}`): void {
  applyChanges(label, changesToKeep(stage));
}

/** Puts the document of this name into one of a scenario's own slots, with the set-up that suits it. */
export function fillSlot(scenarioId: FileId, { slot, kind, path }: SlotReference, name: string, label: string): void {
  // A selected asset would go on being tried, and hide the choice.
  select(scenarioId);
  const project = projectIn(useEditor.getState());
  const [scenario, found] = [selectedEntry(useEditor.getState()), findEntry(project, name, kind)];
  const place = { id: scenarioId, path };
  if (name === '') applyEdit(label, (workspace) => removeValue(workspace, place));
  else if (found.ok && hasRole('scenario')(scenario))
    adoptTrial(stageOf(project, scenario, { [slot]: found.value }), label);
  else applyEdit(label, setting(place, name));
}
