import type { FileId } from '#core/document/workspace';
import { projectStore } from '../ui/project-scope';
import type { FieldChoice } from './field-choice';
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
