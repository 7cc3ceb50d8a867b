import { own } from '../../base/json';
import type { SlotField } from '../../kinds/kind';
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
    const field = own(entry.document.fields, key);
    return field ? [{ place: { id: entry.id, path: [...entry.document.root, key] }, label: field.label }] : [];
  }
  return (stage.scenario.document.type.tuning?.idleFields(stage.input) ?? []).flatMap((idle) =>
    find(idle).map(({ place }) => ({ place, reason: idle.reason, instead: idle.instead.flatMap(find) })),
  );
}
