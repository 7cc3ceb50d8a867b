import type { FileId } from '#core/document/workspace';
import type { FieldChoice } from '../state/field-choice';
import { keptListeners } from '../state/keep-preview';
import { projectStore } from '../ui/project-scope';
// What the Sweep and Engine panels were set to. Both are by type of scenario.

export interface SweepChoice {
  readonly field?: FieldChoice;
  /** By its lasting name, and with the scenario that it was chosen in. */
  readonly metric?: { readonly scenarioId: FileId; readonly name: string };
  readonly range?: readonly [number, number];
}

export const useSweepChoices = projectStore<Readonly<Record<string, SweepChoice>>>(() => ({}));

/** The fields that a recording is fitted with. */
export const useUnknowns = projectStore<Readonly<Record<string, readonly FieldChoice[]>>>(() => ({}));

export function followKeptPreviews(): void {
  keptListeners().push((preview, scenarioId) => {
    for (const [type, sweep] of Object.entries(useSweepChoices.getState()))
      if (sweep.metric?.scenarioId === preview)
        useSweepChoices.setState({ [type]: { ...sweep, metric: { ...sweep.metric, scenarioId } } });
  });
}
