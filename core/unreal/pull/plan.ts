import { RULES_KEY } from '../../document/read/rules';
import type { FileId, Workspace } from '../../document/workspace';
import type { PreviewChoices } from '../import/class-of-table';
import type { MergedValue, Settlement } from './merge-asset';
import type { GameReading } from './reading';

// What a pull is told, and what it comes to.

export interface PullChoices {
  /** The packages that the user has named. A `previewAs` is for the class, and null is no preview. */
  readonly picked?: readonly { readonly path: string; readonly previewAs?: string | null }[];
  /** From a property to a simulated field, for each picked class that has the property. */
  readonly maps?: PreviewChoices['maps'];
  /** The first that fits counts. One that names a field can also take the game's value where there is no conflict. */
  readonly settle?: readonly Settlement[];
}

/** Where the project, before the pull, was not as the game. For a row that one side lacks, `field` is empty. */
export interface PullDifference extends MergedValue {
  readonly asset: string;
  /** Absent for a row that the project lacks, and for a rule. */
  readonly id?: FileId;
}

export interface PullPlan {
  /** With all of the pull in it. */
  readonly workspace: Workspace;
  readonly classes: readonly { readonly id: FileId; readonly isNew: boolean }[];
  /** Each asset that was read, and the path of its package. */
  readonly assets: readonly { readonly id: FileId; readonly isNew: boolean; readonly path: string }[];
  readonly differences: readonly PullDifference[];
  /** The packages that were left as they are, and why. */
  readonly skipped: GameReading['unread'];
  /** What the designer may not expect. */
  readonly notes: readonly string[];
  /** Of those, the ones about values that could not be read again, and so were not compared. */
  readonly stale: readonly string[];
}

/** What a difference in the game's rules gives as its `asset`. */
export const RULES = RULES_KEY;

export const sideFor = (settle: PullChoices['settle'] = [], asset: string, field: string): Settlement | undefined =>
  settle.find((one) => (one.asset ?? asset) === asset && (one.field ?? field) === field);
