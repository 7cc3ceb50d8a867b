import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Place } from '#core/document/edit/fields';
import { retypeProperty } from '#core/document/edit/properties';
import { parseQuantity } from '#core/fields/entry';
import type { FieldOfType } from '#core/fields/types/field-type';
import { applyClassEdit, classIdOf } from '../state/classes';
import { useEditor } from '../state/editor';
import { assetAt } from '../state/variants';
import { enterPending, usePendingEntries } from '../ui/pending-entries';

interface Props {
  readonly place: Place;
  readonly field: FieldOfType<'number'>;
  readonly value: number;
  /** Of the entry that was refused. */
  readonly entryKey: string;
}

/** A table does not show whether a column of whole numbers is a float in the game, so the designer can say so here. */
export function AllowFractions({ place, field, value, entryKey }: Props): ReactNode {
  const typed = usePendingEntries(({ entries }) => entries.get(entryKey)?.typed);
  const kind = assetAt(place.id)?.document.kind;
  const id = kind && classIdOf(useEditor.getState().history.committed, kind);
  const { path, integer, ...quantity } = field;
  if (!path || !integer || id === undefined || !parseQuantity(quantity, typed ?? '', value).ok) return null;

  const allow = (): void => {
    // The input must have the new type before it reads its entry again.
    flushSync(() =>
      applyClassEdit(`Allow Fractions in ${field.label}`, (now) => retypeProperty(now, id, path, { type: 'number' })),
    );
    enterPending(entryKey);
  };
  return (
    <p className="remark idle-hint" role="note">
      <Info aria-hidden />
      <span>
        If it is a float in your game,{' '}
        <button type="button" aria-label={`Allow fractions in ${field.label}`} onClick={allow}>
          allow fractions
        </button>
        .
      </span>
    </p>
  );
}
