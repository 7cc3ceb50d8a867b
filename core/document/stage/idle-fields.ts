import type { SlotField } from '../../kinds/kind';
import { keysBehind } from '../classes/simulated';
import type { Place } from '../edit/fields';
import { hasRole } from '../project';
import { entryIn, type Stage } from './stage';

export interface NamedPlace {
  readonly place: Place;
  readonly label: string;
}

/** Why a field has no effect on a stage, and the fields to change instead. */
export interface IdleNote {
  readonly place: Place;
  readonly reason: string;
  readonly instead: readonly NamedPlace[];
}

export function idleNotesOn(stage: Stage): IdleNote[] {
  function find({ slot, key }: SlotField): NamedPlace[] {
    const entry = entryIn(stage, slot);
    if (!hasRole('asset')(entry)) return [];
    const { kind, root, fields } = entry.document;
    return keysBehind(kind, key).map((own) => ({
      place: { id: entry.id, path: [...root, own] },
      label: fields[own]?.label ?? own,
    }));
  }
  return (stage.scenario.document.type.tuning?.idleFields(stage.input) ?? []).flatMap((idle) =>
    find(idle).map(({ place }) => ({ place, reason: idle.reason, instead: idle.instead.flatMap(find) })),
  );
}
