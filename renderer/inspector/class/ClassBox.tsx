import type { ReactNode } from 'react';
import { fail, type Result } from '#core/base/result';
import type { Workspace } from '#core/document/workspace';
import type { ClassEdit } from '../../state/classes';
import { useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { usePendingEntry } from '../../ui/use-pending-entry';

interface Props {
  /** Its accessible name, and the name of the undo step. */
  readonly label: string;
  readonly text: string;
  readonly placeholder?: string;
  /** The id of a `datalist`. */
  readonly list?: string;
  readonly autoFocus?: boolean;
  readonly invalid?: boolean;
  /** The edit that this text asks for, or why it asks for none. */
  editFor(typed: string): ClassEdit | string;
  onEntered?(typed: string): void;
  onRefusal(reason: string | null): void;
}

/** A box that opens by itself holds the start of what is to be typed. */
const toEnd = (box: HTMLInputElement | null): void => box?.setSelectionRange(box.value.length, box.value.length);

/** A box of text that edits a class. What the class refuses stays in the box, to be mended. */
export function ClassBox({ label, text, invalid, editFor, onEntered, onRefusal, ...rest }: Props): ReactNode {
  const { inputProps } = usePendingEntry({
    label,
    text,
    parse(typed): Result<readonly [string, Workspace]> {
      const edit = editFor(typed.trim());
      const edited = typeof edit === 'string' ? fail(edit) : edit(useEditor.getState().history.committed);
      return edited.ok ? { ...edited, value: [typed.trim(), edited.value] } : edited;
    },
    accept([typed, edited]) {
      applyEdit(label, () => edited);
      onEntered?.(typed);
    },
    onRefusal,
  });
  return (
    <input
      {...inputProps}
      {...rest}
      className="input"
      aria-label={label}
      aria-invalid={invalid}
      ref={rest.autoFocus ? toEnd : undefined}
      title={text}
    />
  );
}
