import type { ReactNode } from 'react';
import { isList } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import type { Field } from '#core/fields/field';
import { countOf } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import { useOutline } from '../state/editor';
import { applyToRules, RULES_NAME } from '../state/rules';
import { applyOverrides, revertOverrides } from '../state/variants';
import { inheritanceAt } from './field-state';

/** Under a field that a variant sets itself, or a rule that a scenario does: the value that it would follow, and the two ways to agree again. */
export function Override({ place, field }: { readonly place: Place; readonly field: Field }): ReactNode {
  // As committed, or the line would appear under a scrub and move the rows below it.
  const inheritance = useOutline(({ history }) => inheritanceAt(history.committed, place));
  if (!inheritance?.isOverridden) return null;
  const { parent, value } = inheritance;
  const isRule = parent === RULES_NAME && field.rule !== undefined;
  const keys = [String(place.path.at(-1))];
  const text =
    field.type === 'list' && isList(value)
      ? countOf(value.length, field.itemLabel.toLowerCase())
      : formatValue(field, value);
  return (
    <p className="override">
      <span className="grow clip figures" title={`${parent} has ${text}`}>
        {parent}: {text}
      </span>
      <button
        type="button"
        aria-label={`Revert ${field.label} to ${parent}`}
        onClick={() => revertOverrides(place.id, keys)}
      >
        Revert
      </button>
      <button
        type="button"
        aria-label={`Apply ${field.label} to ${isRule ? 'Rules' : 'Parent'}`}
        onClick={() => (isRule ? applyToRules(place) : applyOverrides(place.id, keys))}
      >
        Apply to {isRule ? 'Rules' : 'Parent'}
      </button>
    </p>
  );
}
